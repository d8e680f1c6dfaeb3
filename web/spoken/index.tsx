/** The scene for a screen reader: a description to read, and a live region while it runs. */

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { t } from "../core/text.ts";
import type { Session } from "../room/session.ts";
import { Button } from "../ui/button.tsx";
import { Switch, setter } from "../ui/choices.tsx";
import { Section } from "../ui/parts.tsx";
import { DescribeButton, narrating } from "./button.tsx";
import { storyOf } from "./story.ts";
import { describe } from "./words.ts";

type Props = { session: Session };

export const SpokenScene = ({ session }: Props) => (
  <>
    <DescribeButton content={() => <Description session={session} />} />
    {narrating.value && <Narrator session={session} />}
  </>
);

export function Narrator({ session }: Props) {
  const story = storyOf(session);
  useLayoutEffect(() => story.listen(), [story]);
  return <Voice session={session} />;
}

const Voice = ({ session }: Props) => (
  <p class="visually-hidden" role="status" aria-label={t("What happens")}>
    {storyOf(session).latest}
  </p>
);

/** It holds still while it is read. */
export function Description({ session }: Props) {
  const [asked, setAsked] = useState(0);
  const { whole, things, lines } = useMemo(
    () => ({ ...describe(session), lines: storyOf(session).lines }),
    [asked, session.room.paused, session.room.settings, session.room.bodies.size > 0],
  );
  return (
    <>
      <p>{whole}</p>
      <ul class="stack in-words" aria-label={t("What is in it")}>
        {things.map(([name, sentences], index) => (
          <li key={index}>
            <b>{t("{name}: {value}", { name, value: "" })}</b>
            {sentences}
          </li>
        ))}
      </ul>
      <div class="row spread">
        <Switch
          label={t("Have a screen reader say what happens")}
          checked={narrating.value === true}
          onChange={setter(narrating)}
        />
        <Button label={t("Look again")} kind="small" onClick={() => setAsked(asked + 1)} />
      </div>
      {lines.length > 0 && (
        <Section title={t("What has happened")}>
          <ul class="in-words" aria-label={t("What has happened")}>
            {lines.map((line, index) => (
              <li key={index}>{line}</li>
            ))}
          </ul>
        </Section>
      )}
      {/* The page's own is silent behind a dialog. */}
      <Voice session={session} />
    </>
  );
}
