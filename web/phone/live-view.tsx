/** The small picture of the world. A tap adds a body there, and a drag carries one. */

import type { Signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Camera } from "../canvas/camera.ts";
import type { Point } from "../core/math.ts";
import { watch } from "../core/observable.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import { throttle } from "../core/throttle.ts";
import type { Spawn } from "../generated/protocol.ts";
import { hasInstruments } from "../instruments/specs.ts";
import type { Room } from "../room/room.ts";
import { command, type Session } from "../room/session.ts";
import type { Blower } from "../room/wind.ts";
import { traceBody } from "../shapes/trace.ts";
import { DescribeButton, narrating } from "../spoken/button.tsx";
import { setter } from "../ui/choices.tsx";
import { isLeftButtonUp } from "../ui/presses.ts";
import { View } from "../view/view.ts";
import { extras, fetchExtras, WithExtras } from "./on-demand.tsx";

const RING_GAP_PIXELS = 3;
/** With more bodies than this, their labels pile up in so small a picture. */
const MOST_LABELLED = 12;
const THUMB_PIXELS = 20;
const DRAG_GAP_MS = 50;

export function LiveView({ phone, shape }: { phone: Blower; shape: Signal<Spawn["shape"]> }) {
  const { room, wind } = phone;
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const view = new View(room, { wind, compact: true });
    view.attach(canvas.current as HTMLCanvasElement);
    view.addLayer("selection", (ctx, camera) => ringOwnBodies(ctx, camera, room));
    watch(
      () => hasInstruments(room),
      (needed) => needed && fetchExtras(),
    );
    watch(
      () => extras.value,
      (loaded) => loaded?.drawInstrumentsIn(view, phone),
    );
    watch(() => room.bodies.size <= MOST_LABELLED, setter(view.show.labels));
    listenToFingers(phone, view, shape);
  }, []);
  return (
    <div class="live-view">
      <canvas id="world" ref={canvas} role="img" aria-label={t("Live view of the shared world")} />
      <DescribeButton
        content={() => (
          <WithExtras>{({ Description }) => <Description session={phone} />}</WithExtras>
        )}
      />
      {narrating.value && <WithExtras>{({ Narrator }) => <Narrator session={phone} />}</WithExtras>}
    </div>
  );
}

function listenToFingers(phone: Session, { canvas, camera }: View, shape: Signal<Spawn["shape"]>) {
  const { connection, room } = phone;
  const drags = throttle(DRAG_GAP_MS, (point: Point) => connection.send({ type: "drag", point }));
  /** The finger that carries a body. */
  let carrier: number | null = null;
  let grabbed = false;

  function pointOf({ clientX, clientY }: MouseEvent) {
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
    if (event.pointerId !== carrier) return;
    if (isLeftButtonUp(event)) canvas.releasePointerCapture(carrier);
    else if (room.can("grab")) drags.push(pointOf(event));
  });
  canvas.addEventListener("lostpointercapture", ({ pointerId }) => {
    if (pointerId !== carrier) return;
    carrier = null;
    drags.flush();
    connection.send({ type: "release" });
  });
  canvas.addEventListener("click", (event) => {
    const position = pointOf(event);
    const inside = position.every((value, axis) => value > 0 && value < room.settings.size[axis]);
    if (!grabbed && inside && room.canNow("spawn"))
      command(phone, { type: "spawn", shape: shape.value, position });
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** A note on what the picture shows. It gives way to any status but "Live". */
export function ViewNote({ session: { connection, room } }: { session: Session }) {
  const total = connection.last("bodies")?.total ?? 0;
  const shown = room.bodies.size;
  if (connection.status !== "live") return null;
  if (room.paused) {
    return (
      <p class="view-note chip" role="status">
        {room.state.fault ? t("Paused after a fault") : t("Paused")}
      </p>
    );
  }
  if (shown === 0 || total <= shown) return null;
  return (
    <p class="view-note" role="status">
      {t("{shown} of {total} bodies shown", { shown, total })}
    </p>
  );
}

/** In so small a picture, and among thirty colours, colour alone does not find one's own. */
function ringOwnBodies(ctx: CanvasRenderingContext2D, camera: Camera, room: Room) {
  ctx.strokeStyle = theme.colors.ink;
  ctx.lineWidth = 1.5;
  for (const body of room.bodies.values()) {
    if (!body.placed || body.owner !== room.me?.id) continue;
    traceBody(ctx, camera, body, RING_GAP_PIXELS);
    ctx.stroke();
  }
}
