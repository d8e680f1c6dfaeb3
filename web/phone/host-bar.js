/** A remote control for the teacher who walks about the room. */
import { hostPanel } from "../classroom/host/panel.js";
import { CLASS_ICONS } from "../classroom/icons.js";
import { onQuestionStage } from "../classroom/question/card.js";
import { shareDialog } from "../classroom/share/dialog.js";
import { button, h, setText } from "../core/dom.js";
import { keepRemembered } from "../core/remembered.js";
import { command, follow } from "../core/session.js";
import { toast } from "../core/toast.js";
import { dialog } from "../core/widgets.js";

/** @param {import("../core/session.js").Session} session */
export function hostBar(session) {
  const { room } = session;
  for (const sheet of ["host/host.css", "share/share.css"]) {
    document.head.append(h("link", { rel: "stylesheet", href: `/static/classroom/${sheet}` }));
  }
  keepRemembered(session);
  const share = shareDialog(session);
  const trouble = h("p", { class: "notice danger", role: "alert" });
  const panel = dialog({ title: "Class" }, trouble, hostPanel(session, share.open));
  panel.classList.add("class-dialog");
  const pause = button({
    label: "Pause",
    onClick: () => command(session, { type: "pause", paused: !room.paused }),
  });
  const bar = h(
    "div",
    { class: "host-bar" },
    pause,
    button({ label: "Reset", onClick: () => command(session, { type: "reset" }) }),
    button({ label: "Class", icon: CLASS_ICONS.people, onClick: () => panel.showModal() }),
    button({ label: "Share", icon: CLASS_ICONS.qr, kind: "primary", onClick: share.open }),
  );
  follow(session, () => {
    bar.hidden = !room.isHost;
    if (!room.isHost) panel.close();
    const problem = (room.isHost && (room.state.fault ?? room.state.storage_error)) || "";
    if (problem && problem !== trouble.textContent) toast(problem, "error");
    setText(trouble, problem);
    trouble.hidden = !problem;
    setText(pause, room.paused ? "Play" : "Pause");
  });
  // The question just posed is behind the panel.
  onQuestionStage(session, (question) => question && panel.close());
  return bar;
}
