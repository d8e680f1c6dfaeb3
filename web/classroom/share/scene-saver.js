/** Saving the scene on the server, and saying how far its link will reach. */
import { roomScene, saveScene } from "../../core/api.js";
import { button, h, setText } from "../../core/dom.js";
import { remember } from "../../core/remembered.js";
import { errorLine } from "../../core/widgets.js";

/** @typedef {import("../../core/session.js").Session} Session */
/** @typedef {import("./addresses.js").Addresses} Addresses */
/** @typedef {{id: string, url: string, qr: string, with_questions: {id: string} | null}} Saved */

/**
 * @param {Session} session
 * @param {(saved: Saved) => void} onSaved
 */
export function sceneSaver(session, onSaved) {
  const problem = errorLine();

  /** @param {string} query */
  async function save(query) {
    try {
      const scene = await roomScene(session, query);
      const saved = await saveScene(session, scene);
      remember(`/s/${(saved.with_questions ?? saved).id}`, scene.title);
      setText(problem, "");
      onSaved(saved);
    } catch (error) {
      setText(problem, `Not saved. ${error.message}`);
    }
  }

  return h(
    "div",
    null,
    h(
      "div",
      { class: "row" },
      button({ label: "Save from the start", kind: "primary", onClick: () => save("?at=start") }),
      button({ label: "Save as it is now", onClick: () => save("") }),
    ),
    problem,
  );
}

/** @param {Addresses} addresses */
export function laptopNotice(addresses) {
  const notice = h(
    "p",
    { class: "notice warn", hidden: true },
    "This works only on this network, while Gustlab runs on this computer. " +
      "For use at home, your school needs a hosted Gustlab.",
  );
  addresses.on("change", () => {
    notice.hidden = addresses.reach === "public";
  });
  return notice;
}
