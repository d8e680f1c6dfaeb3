/** What the ruler and the protractor share: coming out, going away, and telling their reading. */
import { h, setText } from "../../core/dom.js";

/** @typedef {import("../../core/body.js").Point} Point */

/**
 * @param {import("../setup.js").Bench} bench
 * @param {object} instrument
 * @param {"ruler" | "protractor"} instrument.name
 * @param {import("./handle.js").Handle[]} instrument.handles
 * @param {() => void} instrument.lay puts the handles somewhere useful
 * @param {(ctx: CanvasRenderingContext2D, pixels: Point[]) => string} instrument.draw gives the reading
 */
export function mountInstrument({ app, setup }, { name, handles, lay, draw }) {
  const reading = h("output", { class: "visually-hidden", "aria-label": `Reading of the ${name}` });
  const element = h(
    "div",
    { class: `instrument ${name}`, hidden: true },
    handles.map((handle) => handle.element),
    reading,
  );
  app.view.canvas.after(element);

  let laid = false;
  let sceneArrived = app.room.frame !== null;
  setup.on("lesson", () => {
    laid = sceneArrived = false;
  });
  // A scene's settings come just before its bodies.
  app.room.on("frame", () => {
    sceneArrived = true;
  });
  setup.on("change", () => {
    element.hidden = !setup.shows(name);
    if (element.hidden) laid = false;
  });

  app.view.addLayer("instruments", (ctx) => {
    if (element.hidden || !sceneArrived) return;
    if (!laid) lay();
    laid = true;
    const pixels = handles.map((handle) => handle.follow());
    const text = draw(ctx, pixels);
    // It is a live region, and a moving body would keep a screen reader talking.
    if (app.room.paused || handles.every((handle) => !handle.body)) setText(reading, text);
  });
}
