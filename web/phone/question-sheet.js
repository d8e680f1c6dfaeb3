/** A question takes the pad's place. The pupil can swap between the two until it is taken down. */
import { onQuestionStage, openQuestion, questionCard } from "../classroom/question/card.js";
import { button, setText } from "../core/dom.js";
import { ICONS } from "../core/icons.js";

/** @param {import("../core/wind.js").Blower} phone @param {HTMLElement} pad @param {import("./tilt.js").Tilt} tilt */
export function questionSheet(phone, pad, tilt) {
  const card = questionCard(phone);
  const back = button({
    label: "Back to the wind",
    icon: ICONS.wind,
    onClick: () => show(false),
  });
  card.classList.add("card");
  card.append(back);
  const reopen = button({ label: "", kind: "reopen", onClick: () => show(true) });

  /** @param {boolean} inFront */
  function show(inFront) {
    const question = openQuestion(phone);
    const asking = inFront && question !== null;
    const wasAsking = document.body.classList.contains("asking");
    document.body.classList.toggle("asking", asking);
    // What had the focus may just have gone out of sight.
    if (asking) card.querySelector("h2")?.focus();
    else if (wasAsking) pad.querySelector("button")?.focus();
    reopen.hidden = asking || question === null;
    setText(reopen, question?.revealed ? "See the answers" : "Back to the question");
    if (!asking) return;
    tilt.turn(false);
    phone.wind.release();
  }

  onQuestionStage(phone, () => show(true));
  show(false);
  return { sheet: card, reopen };
}
