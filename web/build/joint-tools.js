/** Tools that join bodies to each other or to the world. */

import { formatQuantity } from "../core/numbers.js";
import { theme } from "../core/theme.js";
import { toast } from "../core/toast.js";
import { traceBody } from "../view/bodies.js";
import { drawLabel } from "../view/draw.js";
import { drawJoint } from "../view/joints.js";
import { roundTo } from "./editor.js";
import { BUILD_ICONS } from "./icons.js";

/** @typedef {import("../core/body.js").Body} Body */
/** @typedef {import("../core/body.js").Point} Point */
/** @typedef {import("../screen/tools.js").Pointer} Pointer */
/** @typedef {import("./editor.js").Editor} Editor */
/** A point in a body's frame, or in the world. @typedef {{body: Body | null, anchor: Point}} End */

/** An end this near a free body's centre, as a share of its smaller side, goes to the centre. */
const CENTER_PULL = 0.3;
/** A new spring's stiffness per kilogram, in 1/s²: on Earth it sags a quarter of a metre. */
const STIFFNESS_PER_MASS = 40;
const LINK_HINT = "Drag from a body to another body, or to a point in the air.";
const HINGE_HINT = "Click a body to pin it, or click where two overlap to join them.";

/** @param {Editor} editor @param {Body | null} body @param {Pointer} pointer @returns {End} */
export function endAt(editor, body, pointer) {
  const snapped = editor.snap(pointer);
  if (!body) return { body, anchor: snapped };
  const pull = Math.max(2 * pointer.slack, CENTER_PULL * Math.min(body.width, body.height));
  const central = Math.hypot(pointer.x - body.x, pointer.y - body.y) <= pull;
  if (central) return { body, anchor: [0, 0] };
  const [x, y] = body.toLocal(
    body.distanceTo(...snapped) < 1e-6 ? snapped : [pointer.x, pointer.y],
  );
  return { body, anchor: [roundTo(x, 1e-6), roundTo(y, 1e-6)] };
}

/** @param {End} end */
const inWorld = ({ body, anchor }) => body?.toWorld(anchor) ?? anchor;

/** @param {End} end */
const canMove = ({ body }) => body?.fixed === false;

/** @param {import("../screen/app.js").App} app @param {Editor} editor */
export function mountJointTools({ tools, room }, editor) {
  /** @param {string} type @param {Pointer} start @returns {import("../screen/tools.js").Drag} */
  function link(type, start) {
    const first = endAt(editor, room.bodyAt(start.x, start.y, start.slack), start);
    /** @param {Pointer} at */
    const otherEnd = (at) =>
      endAt(
        editor,
        room.bodyAt(at.x, at.y, at.slack, (body) => body !== first.body),
        at,
      );
    let second = first;
    return {
      move(pointer) {
        second = otherEnd(pointer);
      },
      up(pointer) {
        second = otherEnd(pointer);
        const [a, b] = canMove(first) ? [first, second] : [second, first];
        if (!pointer.dragged || !a.body || !canMove(a)) return toast(LINK_HINT);
        const stiffness = Number((STIFFNESS_PER_MASS * a.body.fields.mass).toPrecision(1));
        const ends = { a: a.body.id, anchor_a: a.anchor, b: b.body?.id, anchor_b: b.anchor };
        editor.add({
          op: "add_joint",
          fields: { type, ...ends, ...(type === "spring" && { stiffness }) },
        });
      },
      draw: (ctx, camera) => drawLink(ctx, camera, type, first, second),
    };
  }

  /** @param {Pointer} pointer */
  function pin(pointer) {
    const { x, y, slack } = pointer;
    const a = room.bodyAt(x, y, slack, ({ fixed }) => !fixed);
    if (!a) return toast(HINGE_HINT);
    const b = room.bodyAt(x, y, slack, (body) => body !== a);
    const { anchor } = endAt(editor, a, pointer);
    const ends = { a: a.id, anchor_a: anchor, b: b?.id, anchor_b: b?.toLocal(a.toWorld(anchor)) };
    editor.add({ op: "add_joint", fields: { type: "hinge", ...ends } });
  }

  for (const [index, type] of /** @type {const} */ (["rod", "rope", "spring", "hinge"]).entries()) {
    tools.add({
      id: type,
      label: type[0].toUpperCase() + type.slice(1),
      icon: BUILD_ICONS[type],
      key: String(3 + index),
      group: "build",
      cursor: "crosshair",
      hint: type === "hinge" ? HINGE_HINT : LINK_HINT,
      available: () => room.can("edit"),
      press: (start) => (type === "hinge" ? { up: pin } : link(type, start)),
    });
  }
}

/**
 * @param {CanvasRenderingContext2D} ctx @param {import("../view/camera.js").Camera} camera
 * @param {string} type @param {End} first @param {End} second
 */
function drawLink(ctx, camera, type, first, second) {
  ctx.strokeStyle = theme.colors.focus;
  ctx.lineWidth = 3;
  for (const { body } of [first, second]) {
    if (!body) continue;
    traceBody(ctx, camera, body, 3);
    ctx.stroke();
  }
  const [a, b] = first.body ? [first, second] : [second, first];
  const [from, to] = [inWorld(a), inWorld(b)];
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  if (length === 0) return;
  drawJoint(ctx, camera, { type, length, b: b.body?.id }, [from, to]);
  const [x, y] = camera.toScreen([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
  drawLabel(ctx, formatQuantity(length, "m"), x + 16, y - 12, { align: "left" });
}
