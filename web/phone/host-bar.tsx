/** A remote control for the teacher who walks about the room. */

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { HostPanel } from "../classroom/host/panel.tsx";
import { CLASS_ICONS } from "../classroom/icons.ts";
import { questionStage } from "../classroom/question/current.ts";
import { openShare } from "../classroom/share/dialog.tsx";
import { t } from "../core/text.ts";
import { ExperimentTab } from "../experiment/start.tsx";
import { command, type Session } from "../room/session.ts";
import { Button } from "../ui/button.tsx";
import { openDialog } from "../ui/dialog.tsx";
import { toast } from "../ui/toast.tsx";

export function HostBar({ session }: { session: Session }) {
  const { room } = session;
  const closePanel = useRef(() => {});
  // A question just posed is behind the panel, and control may move away.
  useLayoutEffect(() => () => closePanel.current(), [questionStage(session)]);
  useEffect(() => {
    if (room.trouble) toast(room.trouble, "error");
  }, [room.trouble]);

  function openPanel() {
    const content = () => (
      <>
        {room.trouble && (
          <p class="notice danger" role="alert">
            {room.trouble}
          </p>
        )}
        <HostPanel session={session} experiment={<ExperimentTab session={session} />} />
      </>
    );
    closePanel.current = openDialog(t("Class"), content, "class-dialog");
  }

  return (
    <div class="host-bar">
      <Button
        label={room.paused ? t("Play") : t("Pause")}
        onClick={() => command(session, { type: "pause", paused: !room.paused })}
      />
      <Button label={t("Reset")} onClick={() => command(session, { type: "reset" })} />
      <Button label={t("Class")} icon={CLASS_ICONS.people} onClick={openPanel} />
      <Button
        label={t("Share")}
        icon={CLASS_ICONS.qr}
        kind="primary"
        onClick={() => openShare(session)}
      />
    </div>
  );
}
