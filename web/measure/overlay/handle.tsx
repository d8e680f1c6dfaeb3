/** A point of the ruler or the protractor: a button over the canvas, moved by drag or by keys. */

import type { TargetedPointerEvent } from "preact";
import { useRef } from "preact/hooks";
import { clamp, distanceBetween, niceStep, type Point } from "../../core/math.ts";
import { observable } from "../../core/observable.ts";
import { t } from "../../core/text.ts";
import { ARROW_KEYS } from "../../room/arrow-keys.ts";
import type { Room } from "../../room/room.ts";
import type { App } from "../../screen/app.ts";

/** Pixels. */
const SNAP_DISTANCE = 10;
const KEY_STEP = 6;

/** A point of the world. A body's centre names its body, which a handle then follows. */
interface Landmark {
  point: Point;
  body?: string;
  name?: () => string;
}

/** The points worth measuring from. */
function* landmarks(room: Room): Generator<Landmark> {
  for (const body of room.bodies.values()) {
    const values = () => ({ name: room.nameOf(body.id) });
    yield { point: [body.x, body.y], body: body.id, name: () => t("Centre of {name}", values()) };
    for (const [index, point] of body.corners.entries()) {
      yield {
        point,
        name: () => t("Corner {number} of {name}", { ...values(), number: index + 1 }),
      };
    }
  }
  for (const joint of room.joints.values()) {
    if (!joint.b && joint.anchor_b) {
      const name = () => t("Fixed end of {name}", { name: room.nameOf(joint.id) });
      yield { point: joint.anchor_b, name };
    }
  }
}

export class Handle {
  point: Point = [0, 0];
  /** The body whose centre it follows. */
  body?: string;
  /** Where its button is, as CSS. */
  @observable accessor translation = "0 0";
  /** The landmark that it was last put on, in words. */
  @observable accessor spot = "";
  #visited = -1;

  /** @param options `carries` move along with this one */
  constructor(
    readonly app: App,
    readonly label: string,
    readonly options: { carries?: Handle[]; isGrip?: boolean } = {},
  ) {}

  place(point: Point, body?: string) {
    this.point = point;
    this.body = body;
  }

  /** Catch up with the body and the camera. @returns in pixels */
  follow(): Point {
    const { room, camera } = this.app;
    const body = this.body ? room.bodies.get(this.body) : undefined;
    if (body) this.point = [body.x, body.y];
    const [x, y] = camera.toScreen(this.point);
    // One that is out of view waits at the edge, where it can still be reached.
    this.translation = `${clamp(x, 0, camera.width)}px ${clamp(y, 0, camera.height)}px`;
    return [x, y];
  }

  /** @param reach metres within which it snaps to a landmark */
  moveTo(point: Point, reach: number) {
    let nearest: Landmark = { point };
    let distance = this.options.isGrip ? 0 : reach;
    for (const landmark of landmarks(this.app.room)) {
      const gap = distanceBetween(landmark.point, point);
      if (gap < distance) [nearest, distance] = [landmark, gap];
    }
    this.#land(nearest);
  }

  /** To the next landmark, or with -1 the one before: the way to find them without sight. */
  visit(step: number) {
    const all = [...landmarks(this.app.room)];
    if (all.length === 0) return;
    this.#visited = (Math.max(this.#visited + step, -1) + all.length) % all.length;
    this.#land(all[this.#visited]);
  }

  #land(nearest: Landmark) {
    this.spot = nearest.name?.() ?? "";
    const [dx, dy] = [nearest.point[0] - this.point[0], nearest.point[1] - this.point[1]];
    for (const other of this.options.carries ?? [])
      other.place([other.point[0] + dx, other.point[1] + dy]);
    this.place(nearest.point, nearest.body);
  }
}

export function HandleButton({ handle }: { handle: Handle }) {
  const { view, camera } = handle.app;
  /** From the pointer to the handle's centre, so that it does not jump when taken. */
  const grip = useRef([0, 0]);

  function take({ currentTarget, clientX, clientY, pointerId }: TargetedPointerEvent<HTMLElement>) {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    grip.current = [left + width / 2 - clientX, top + height / 2 - clientY];
    currentTarget.setPointerCapture(pointerId);
  }

  function drag({
    currentTarget,
    clientX,
    clientY,
    pointerId,
    shiftKey,
  }: TargetedPointerEvent<HTMLElement>) {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { left, top } = view.canvas.getBoundingClientRect();
    const [dx, dy] = grip.current;
    handle.moveTo(
      camera.toWorld(clientX + dx - left, clientY + dy - top),
      shiftKey ? 0 : SNAP_DISTANCE / camera.scale,
    );
  }

  function nudge(event: KeyboardEvent) {
    const visits = { PageDown: 1, PageUp: -1 }[event.key];
    if (event.key !== "Enter" && !visits && !(event.key in ARROW_KEYS)) return;
    event.preventDefault();
    if (visits) return handle.visit(visits);
    const [dx, dy] = ARROW_KEYS[event.key] ?? [0, 0];
    const step = niceStep(KEY_STEP / camera.scale) / (event.shiftKey ? 10 : 1);
    const [x, y] = handle.point;
    handle.moveTo([x + dx * step, y + dy * step], event.key === "Enter" ? Infinity : 0);
  }

  return (
    <>
      <button
        type="button"
        class={handle.options.isGrip ? "measure-handle grip" : "measure-handle"}
        aria-label={handle.label}
        title={t(
          "Drag, or use the arrows, with Shift for fine steps. Enter snaps to the nearest body, and Page Down to the next.",
        )}
        style={{ translate: handle.translation }}
        onPointerDown={take}
        onPointerMove={drag}
        onKeyDown={nudge}
      />
      <span class="visually-hidden" aria-live="polite">
        {handle.spot}
      </span>
    </>
  );
}
