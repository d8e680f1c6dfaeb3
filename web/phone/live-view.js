/** The small picture of the world. A tap adds a body there, and a drag carries one. */
import { byId, h, setText } from "../core/dom.js";
import { follow } from "../core/session.js";
import { theme } from "../core/theme.js";
import { throttle } from "../core/throttle.js";
import { traceBody } from "../view/bodies.js";
import { View } from "../view/view.js";

const RING_GAP_PIXELS = 3;
/** With more bodies than this, their labels pile up in so small a picture. */
const MOST_LABELLED = 12;
const THUMB_PIXELS = 20;
const DRAG_GAP_MS = 50;

/**
 * @param {import("../core/wind.js").Blower} phone @param {import("./spawner.js").Spawner} spawner
 * @returns {HTMLElement} a note on what the picture shows
 */
export function liveView(phone, spawner) {
  const { connection, room, wind } = phone;
  const canvas = /** @type {HTMLCanvasElement} */ (byId("world"));
  const view = new View(canvas, room, { wind, compact: true });
  const { camera } = view;
  view.addLayer("selection", (ctx) => ringOwnBodies(ctx, camera, room));
  const drags = throttle(DRAG_GAP_MS, (point) => connection.send({ type: "drag", point }));
  /** The finger that carries a body. @type {number | null} */
  let carrier = null;
  let grabbed = false;

  /** @param {MouseEvent} event */
  function pointOf({ clientX, clientY }) {
    const { left, top } = canvas.getBoundingClientRect();
    return camera.toWorld(clientX - left, clientY - top);
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (carrier !== null) return;
    const [x, y] = pointOf(event);
    const reach = THUMB_PIXELS / camera.scale;
    const body = room.can("grab") && room.bodyAt(x, y, reach, ({ fixed }) => !fixed);
    grabbed = Boolean(body);
    if (!body) return;
    carrier = event.pointerId;
    canvas.setPointerCapture(carrier);
    connection.send({ type: "grab", body: body.id, point: [body.x, body.y] });
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerId === carrier && room.can("grab")) drags.push(pointOf(event));
  });
  canvas.addEventListener("lostpointercapture", ({ pointerId }) => {
    if (pointerId !== carrier) return;
    carrier = null;
    drags.flush();
    connection.send({ type: "release" });
  });
  canvas.addEventListener("click", (event) => {
    const point = pointOf(event);
    const inside = point.every((value, axis) => value > 0 && value < room.settings.size[axis]);
    if (!grabbed && inside && room.can("spawn")) spawner.spawn(point);
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  const note = h("p", { class: "view-note", role: "status" });
  function showNote() {
    const total = connection.last("bodies")?.total ?? 0;
    const partial = room.frame && total > room.bodies.size;
    if (room.paused) setText(note, room.state.fault ? "Paused after a fault" : "Paused");
    else setText(note, partial ? `${room.bodies.size} of ${total} bodies shown` : "");
    note.classList.toggle("chip", room.paused);
    note.hidden = note.textContent === "";
  }
  follow(phone, showNote);
  room.on("bodies", () => {
    view.show.labels = room.bodies.size <= MOST_LABELLED;
    showNote();
  });
  return note;
}

/**
 * In so small a picture, and among thirty colours, colour alone does not find one's own.
 * @param {CanvasRenderingContext2D} ctx @param {import("../view/camera.js").Camera} camera
 * @param {import("../core/room.js").Room} room
 */
function ringOwnBodies(ctx, camera, room) {
  ctx.strokeStyle = theme.colors.ink;
  ctx.lineWidth = 1.5;
  for (const body of room.bodies.values()) {
    if (!body.placed || body.owner !== room.me?.id) continue;
    ctx.beginPath();
    traceBody(ctx, camera, body, RING_GAP_PIXELS);
    ctx.stroke();
  }
}
