/** The question that is up: answered by a pupil, run by the host, and revealed to all. */

import { h } from "../../core/dom.js";
import { prose } from "../../core/prose.js";
import { answerForm } from "./answer.js";
import { hostControls } from "./controls.js";
import { choiceResults, numberResults } from "./results.js";

/**
 * @typedef {object} Question
 * @property {number} id
 * @property {string} text
 * @property {string[] | null} choices
 * @property {string} unit
 * @property {number} answered
 * @property {boolean} revealed
 * @property {{counts: number[] | null, values: number[] | null, measured: number | null} | null} results
 */

/** @typedef {{element: HTMLElement, show(question: Question): void}} Part */

/** @param {import("../../core/session.js").Session} session @returns {Question | null} */
export const openQuestion = ({ connection }) => connection.last("question")?.question ?? null;

/**
 * Call `show` when a question is posed, revealed or taken down, but not for each answer.
 * @param {import("../../core/session.js").Session} session @param {(question: Question | null) => void} show
 */
export function onQuestionStage({ connection }, show) {
  let shownStage = "";
  connection.on("question", ({ question }) => {
    const stage = question ? `${question.id} ${question.revealed}` : "";
    if (stage !== shownStage) show(question);
    shownStage = stage;
  });
}

/** @param {import("../../core/session.js").Session} session */
export function questionCard(session) {
  const { connection, room } = session;
  const text = h("h2", { tabindex: -1, "aria-live": "polite" });
  const results = h("div");
  const controls = h("div");
  const card = h(
    "section",
    { class: "question", "aria-label": "Question for the class", hidden: true },
    text,
    results,
    controls,
  );
  /** @type {Part | null} */
  let part = null;
  let builtFor = "";

  function show() {
    const question = openQuestion(session);
    card.hidden = question === null;
    if (!question) return;
    // Built once for each question, so that others' answers never wipe a half-typed one.
    const purpose = `${question.id} ${question.text} ${room.isHost}`;
    if (!part || purpose !== builtFor) {
      builtFor = purpose;
      text.replaceChildren(prose(question.text));
      part = (room.isHost ? hostControls : answerForm)(session, question);
      controls.replaceChildren(part.element);
    }
    part.show(question);
    const chart = question.choices ? choiceResults : numberResults;
    results.hidden = !question.results;
    results.replaceChildren(question.results ? chart(question, room.me?.answer ?? null) : "");
  }

  connection.on("question", show);
  room.on("state", show);
  return card;
}
