/** The class around the scene: sharing, people, teams, questions and private copies. */

import type { ComponentChildren } from "preact";
import { isFramed } from "../core/address.ts";
import { t } from "../core/text.ts";
import { keepOnDesk } from "../desk/remembered.ts";
import type { Session } from "../room/session.ts";
import type { App } from "../screen/app.ts";
import { Button } from "../ui/button.tsx";
import { HostPanel } from "./host/panel.tsx";
import { CLASS_ICONS } from "./icons.ts";
import { findClass } from "./pupil/class-line.ts";
import { mountQuestionPanel } from "./question/panel.tsx";
import { openShare } from "./share/dialog.tsx";
import { takeControlHere } from "./share/embedded.tsx";

export function mountClassroom(app: App, experiment: ComponentChildren) {
  const { room, panels, menu } = app;
  keepOnDesk(app);
  panels.add({
    id: "class",
    label: t("Class"),
    icon: CLASS_ICONS.people,
    order: 50,
    content: () => <HostPanel session={app} experiment={experiment} />,
    available: () => room.isHost && !room.state.personal,
    keepsTyping: true,
  });
  menu.add({
    label: t("Share"),
    icon: CLASS_ICONS.qr,
    run: () => openShare(app),
    available: () => Boolean(room.state.parent),
  });
  menu.add({
    label: t("I am the teacher"),
    icon: CLASS_ICONS.people,
    run: () => takeControlHere(app.connection),
    available: () => isFramed && !room.isHost,
  });
  findClass(app);
  mountQuestionPanel(app);
}

/** In a private copy, the way back to the class takes its place. */
export function ShareButton({ session }: { session: Session }) {
  if (session.room.state.parent) return null;
  return (
    <Button
      label={t("Share")}
      icon={CLASS_ICONS.qr}
      kind="primary share-button"
      onClick={() => openShare(session)}
    />
  );
}
