/** What a pupil needs less often, behind one button. */

import { useState } from "preact/hooks";
import { CopyButton } from "../classroom/pupil/own-copy.tsx";
import { isFramed, queryWithView } from "../core/address.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import { INSTRUMENT_ICONS } from "../instruments/icons.ts";
import { hasInstruments } from "../instruments/specs.ts";
import { RESULTS_ICON } from "../results/icons.ts";
import type { Session } from "../room/session.ts";
import { Button } from "../ui/button.tsx";
import { Switch, setter } from "../ui/choices.tsx";
import { openDialog } from "../ui/dialog.tsx";
import { ICONS } from "../ui/icons.ts";
import { LanguageSwitch, TranslationNote } from "../ui/language-switch.tsx";
import { Problem } from "../ui/parts.tsx";
import { WithExtras } from "./on-demand.tsx";
import type { Tilt } from "./tilt.ts";
import { hasWakeLock, stayAwake } from "./wake-lock.ts";

interface OptionsProps {
  session: Session;
  tilt: Tilt;
}

export function OptionsButton(props: OptionsProps) {
  const title = t("Room {code}", { code: props.session.connection.code });
  const open = () => openDialog(title, (close) => <Options {...props} close={close} />);
  return (
    <Button label={t("Options")} icon={ICONS.menu} labelled="never" kind="quiet" onClick={open} />
  );
}

function Options({ session, tilt, close }: OptionsProps & { close: () => void }) {
  const [refused, setRefused] = useState(false);

  function openResults() {
    close();
    openDialog(
      t("Results"),
      () => <WithExtras>{({ ResultsPanel }) => <ResultsPanel session={session} />}</WithExtras>,
      "class-dialog",
    );
  }

  function openInstruments() {
    close();
    openDialog(
      t("Instruments"),
      () => (
        <WithExtras>
          {({ InstrumentRack, RowTaker }) => (
            <InstrumentRack session={session}>
              <RowTaker session={session} />
            </InstrumentRack>
          )}
        </WithExtras>
      ),
      "class-dialog",
    );
  }

  async function turnTilt(on: boolean) {
    setRefused(!(await tilt.turn(on)));
    if (tilt.active) close();
  }

  return (
    <>
      {tilt.available && (
        <Switch label={t("Tilt to steer the wind")} checked={tilt.active} onChange={turnTilt} />
      )}
      {refused && (
        <Problem text={t("The browser did not allow the motion sensor. The pad still works.")} />
      )}
      {hasWakeLock && (
        <Switch
          label={t("Keep the screen awake")}
          checked={stayAwake.value}
          onChange={setter(stayAwake)}
        />
      )}
      <Switch label={t("Dark theme")} checked={theme.isDark} onChange={() => theme.toggle()} />
      <LanguageSwitch />
      <TranslationNote />
      {hasInstruments(session.room) && (
        <Button
          label={t("Instruments")}
          icon={INSTRUMENT_ICONS.stopwatch}
          onClick={openInstruments}
        />
      )}
      <Button label={t("Results")} icon={RESULTS_ICON} onClick={openResults} />
      <CopyButton session={session} />
      <a class="button" href={queryWithView("screen")}>
        {t("Open the full view")}
      </a>
      {!isFramed && (
        <a class="button" href="/">
          {t("Join another room")}
        </a>
      )}
    </>
  );
}
