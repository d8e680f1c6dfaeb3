/** Switches for labels, coordinates and contact points. */
import { theme } from "../core/theme.js";
import { drawArrow, drawKnob, strokeLine } from "../view/draw.js";

const NORMAL_PIXELS = 24;
/** With more contacts than this, plain marks read better than arrows. */
const MOST_ARROWS = 150;

/** @param {import("./app.js").App} app */
export function mountOverlays({ connection, room, view, menu, selection }) {
  let wanted = false;
  /** Four numbers a contact: its place and its normal. @type {number[]} */
  let contacts = [];

  const subscribe = () => connection.send({ type: "subscribe", contacts: wanted });
  connection.on("welcome", subscribe);
  connection.on("contacts", ({ points }) => {
    contacts = points;
  });
  view.addLayer("contacts", (ctx, camera) => wanted && drawContacts(ctx, camera, contacts));

  /** @param {string} name @param {string} label @param {(shown: boolean) => void} onChange */
  const addSwitch = (name, label, onChange) =>
    menu.addSwitch({ list: "overlays", name, label, onChange });
  const showLabels = addSwitch("labels", "Labels", (shown) => {
    view.show.labels = shown;
  });
  addSwitch("grid", "Coordinates", (shown) => {
    view.show.coordinates = shown;
  });
  addSwitch("contacts", "Contact points", (shown) => {
    wanted = shown;
    contacts = [];
    subscribe();
  });

  // Whoever gives the selected body a label wants to see it.
  let label = "";
  const selectedLabel = () => selection.present[0]?.label ?? "";
  selection.on("change", () => {
    label = selectedLabel();
  });
  room.on("bodies", () => {
    if (selectedLabel() && selectedLabel() !== label) showLabels(true);
    label = selectedLabel();
  });
}

/**
 * @param {CanvasRenderingContext2D} ctx @param {import("../view/camera.js").Camera} camera
 * @param {number[]} contacts
 */
function drawContacts(ctx, camera, contacts) {
  const { ink, canvas } = theme.colors;
  const crowded = contacts.length / 4 > MOST_ARROWS;
  const length = crowded ? NORMAL_PIXELS / 3 : NORMAL_PIXELS;
  for (let i = 0; i < contacts.length; i += 4) {
    const [x, y] = [camera.x(contacts[i]), camera.y(contacts[i + 1])];
    const [tipX, tipY] = [x + contacts[i + 2] * length, y - contacts[i + 3] * length];
    if (crowded) strokeLine(ctx, [x, y], [tipX, tipY], { color: ink, width: 2 });
    else drawArrow(ctx, x, y, tipX, tipY, { color: ink, width: 2 });
    drawKnob(ctx, [x, y], crowded ? 2.5 : 4, canvas);
  }
}
