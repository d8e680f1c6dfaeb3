/** The phone page: a pad that blows, buttons that add bodies, and a small live view. */

import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { Gate } from "./classroom/gate.tsx";
import { Identity, TakeControl } from "./classroom/pupil/identity.tsx";
import { WayBack } from "./classroom/pupil/own-copy.tsx";
import { WaitingNotice } from "./classroom/share/embedded.tsx";
import { TeamBoard } from "./classroom/teams.tsx";
import { roomCode } from "./core/address.ts";
import { Refusal } from "./core/refusal.ts";
import { ofLesson, t } from "./core/text.ts";
import { keepOnDesk } from "./desk/remembered.ts";
import { BackToExperiment, isExperimentInFront, openExperiment } from "./experiment/turn.tsx";
import type { Spawn } from "./generated/protocol.ts";
import { followLink } from "./lesson/link.ts";
import { Sliders } from "./lesson/sliders.tsx";
import { LiveView, ViewNote } from "./phone/live-view.tsx";
import { WithExtras } from "./phone/on-demand.tsx";
import { OptionsButton } from "./phone/options.tsx";
import { WindPad } from "./phone/pad.tsx";
import { useQuestionSheet } from "./phone/question-sheet.tsx";
import { Spawner } from "./phone/spawner.tsx";
import { Tilt } from "./phone/tilt.ts";
import { keepAwake } from "./phone/wake-lock.ts";
import { Connection } from "./room/connection.ts";
import { Room } from "./room/room.ts";
import { WindSender } from "./room/wind.ts";
import { useTitle } from "./ui/hooks.ts";
import { showPage } from "./ui/page.tsx";
import { StatusBadge } from "./ui/parts.tsx";
import { toastError } from "./ui/toast.tsx";
import "./phone.css";

const connection = new Connection({ code: roomCode(), view: "phone" });
const room = new Room(connection);
export const phone = { connection, room, wind: new WindSender(connection) };
const tilt = new Tilt(phone);
/** What was added last; a tap on the live view adds another. */
const shape = signal<Spawn["shape"]>("disc");

function PhonePage() {
  const [experiment, isInFront] = [openExperiment(phone), isExperimentInFront(phone)];
  useLayoutEffect(() => {
    if (!isInFront) return;
    tilt.turn(false);
    phone.wind.release();
  }, [isInFront]);
  return (
    <>
      {experiment && (
        <WithExtras>
          {({ PupilExperiment }) => (
            <PupilExperiment
              session={phone}
              experiment={experiment}
              view="phone"
              hidden={!isInFront}
            />
          )}
        </WithExtras>
      )}
      <Controller hidden={isInFront} />
      <Gate connection={connection} />
    </>
  );
}

function Controller({ hidden }: { hidden: boolean }) {
  const sheet = useQuestionSheet(phone, tilt);
  useTitle(room.described ? ofLesson(room.settings.title) || connection.code : null);
  return (
    <div class={sheet.asking ? "phone asking" : "phone"} hidden={hidden}>
      <header>
        <h1 class="visually-hidden">{t("Gustlab controller")}</h1>
        <Identity session={phone} />
        <ViewNote session={phone} />
        <StatusBadge connection={connection} />
        <OptionsButton session={phone} tilt={tilt} />
      </header>
      <main>
        <LiveView phone={phone} shape={shape} />
        <div class="hand">
          <WayBack session={phone} />
          <WaitingNotice session={phone} />
          <TeamBoard session={phone} />
          {room.can("edit") && <Sliders session={phone} bare />}
          <BackToExperiment session={phone} />
          {sheet.reopen}
          <WindPad phone={phone} tilt={tilt} dial={sheet.dial} />
          {sheet.card}
        </div>
        <div class="actions">
          {room.isDisplay ? (
            <TakeControl session={phone} />
          ) : (
            <Spawner session={phone} shape={shape} />
          )}
          {room.isHost && <WithExtras>{({ HostBar }) => <HostBar session={phone} />}</WithExtras>}
        </div>
      </main>
    </div>
  );
}

connection.on("error", (failure) => toastError(Refusal.from(failure)));
keepOnDesk(phone);
followLink(phone);
keepAwake();
if (showPage(<PhonePage />)) connection.open();
