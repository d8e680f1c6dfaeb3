/** Threading a rope: a tap on each of its stops in order, or one drag from end to end. */

import { drawKnob, drawLabel } from "../canvas/draw.ts";
import { distanceBetween, type Point, roundTo } from "../core/math.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import type { Editor, Operation } from "../edit/editor.ts";
import type { JointSpec, Stop } from "../generated/protocol.ts";
import type { App } from "../screen/app.ts";
import type { Drag, Pointer } from "../screen/tools.tsx";
import { Taps } from "../ui/taps.ts";
import { toast } from "../ui/toast.tsx";
import type { JointKind } from "./joint.ts";
import { type End, endAt, outlineEnds, penFor, placeOf } from "./link.ts";

/** Of the usual disc's radius: the peg that holds a rope whose two ends are in the air. */
const PEG = 0.2;

interface Tap extends End {
  /** Where the pointer was, which tells the side of a wheel. */
  at: Point;
}

const isRound = ({ body }: End) => Boolean(body?.outline.round);

/** Above zero if the way from the first point through the second turns left to the third. */
const leftOf = ([x0, y0]: Point, [x1, y1]: Point, [x2, y2]: Point) =>
  (x1 - x0) * (y2 - y1) - (y1 - y0) * (x2 - x1);

const centreOf = (tap: Tap) => placeOf(isRound(tap) ? { ...tap, anchor: [0, 0] } : tap);

/** A rope goes round the far side of a wheel. If that is in line, it takes the side of the tap. */
function stopAt(tap: Tap, before: Point, after: Point): Stop {
  const none = { point: null, body: null, wheel: null, turn: null };
  if (!tap.body?.outline.round) return { ...none, point: tap.anchor, body: tap.body?.id ?? null };
  const centre = centreOf(tap);
  const bend = leftOf(before, centre, after) || -leftOf(before, centre, tap.at);
  return { ...none, wheel: tap.body.id, turn: bend > 0 ? "counterclockwise" : "clockwise" };
}

/** It is wound as far out as the tap was, or at the rim, and leaves on the side of the tap. */
function spoolAt(editor: Editor, tap: Tap, next: Point): Partial<JointSpec> {
  const [centre, rim] = [centreOf(tap), tap.body?.outline.radius ?? 0];
  const radius = Math.min(roundTo(distanceBetween(centre, tap.at), editor.step) || rim, rim);
  const side = leftOf(centre, next, tap.anchor.some(Boolean) ? tap.at : centre);
  return { anchor_a: [0, 0], spool_a: side > 0 ? -radius : radius };
}

function ropeThrough(editor: Editor, taps: Tap[], wound: boolean) {
  const [first, last] = [taps[0], taps[taps.length - 1]];
  // End a is the one that is measured, so it is on a free body if either is.
  const rank = ({ body }: Tap) => (body ? 2 - Number(body.fixed) : 0);
  const stops = !wound && rank(last) > rank(first) ? [...taps].reverse() : taps;
  const [a, b] = [stops[0], stops[stops.length - 1]];
  const places = stops.map((tap) => (tap === b || (tap === a && !wound) ? placeOf : centreOf)(tap));
  const via = stops.slice(1, -1).map((tap, index) => stopAt(tap, places[index], places[index + 2]));
  const joint = {
    type: "rope",
    a: a.body?.id,
    anchor_a: a.anchor,
    b: b.body?.id,
    anchor_b: b.anchor,
    ...(via.length > 0 && { via }),
    ...(wound && spoolAt(editor, a, places[1])),
  } as JointSpec;
  return { joint, ends: [places[0], places[places.length - 1]] as [Point, Point] };
}

/** @param wound whether it starts on a spool */
export function threading(
  rope: Required<Pick<JointKind, "route" | "draw">>,
  hint: string,
  wound: boolean,
) {
  return (editor: Editor, app: App) => {
    const { room } = editor;
    const taps = new Taps<Tap>(app);
    /** Those of a press that is under way. */
    let coming: Tap[] = [];

    function tapAt(pointer: Pointer, except?: Tap): Tap {
      const { x, y, slack } = pointer;
      const body = room.bodyAt(x, y, slack, (body) => body !== except?.body);
      return { ...endAt(editor, body, pointer), at: [x, y] };
    }

    async function tie(all: Tap[]) {
      if (!all.some(({ body }) => body?.fixed === false)) {
        toast(t("A rope must hold a body that can move."));
        return false;
      }
      const { joint } = ropeThrough(editor, all, wound);
      if (joint.a) return editor.add({ op: "add_joint", fields: joint });
      const [id, radius] = [editor.idFor("peg"), PEG * editor.usual.radius];
      const peg = { id, shape: "disc", radius, position: joint.anchor_a, fixed: true };
      const edit: Operation = { op: "add_joint", fields: { ...joint, a: id, anchor_a: [0, 0] } };
      return editor.add({ op: "add_body", fields: peg }, edit);
    }

    function place(tap: Tap, slack: number) {
      const { last } = taps;
      const isAgain =
        last &&
        last.body === tap.body &&
        (last.body?.fixed === false ||
          isRound(last) ||
          distanceBetween(placeOf(last), placeOf(tap)) <= slack ||
          distanceBetween(last.at, tap.at) <= slack);
      if (!isAgain) taps.all.push(tap);
      else if (taps.all.length > 1) taps.finish(tie);
    }

    app.view.addLayer("drag", (ctx, camera) => {
      const all = [...taps.all, ...coming];
      if (all.length === 0) return;
      outlineEnds(ctx, camera, all);
      if (all.length > 1) {
        const { joint, ends } = ropeThrough(editor, all, wound);
        const line = rope.route(joint, ends, room.bodies).map((point) => camera.toScreen(point));
        if (line.length > 0) rope.draw(penFor(ctx, camera, room.bodies), line, joint);
      }
      const [x, y] = camera.toScreen(placeOf(all[all.length - 1]));
      drawKnob(ctx, [x, y], 5, theme.colors.focus);
      if (coming.length > 0) return;
      const words = all.length > 1 ? t("Here again to finish") : t("Now the next stop");
      drawLabel(ctx, words, x, y - 22, { align: x < camera.width / 2 ? "left" : "right" });
    });

    return (start: Pointer): Drag => {
      const first = tapAt(start);
      const isFirst = taps.all.length === 0;
      if (isFirst && wound && !isRound(first)) return { up: () => toast(hint) };
      function move(pointer: Pointer) {
        const far = distanceBetween(first.at, [pointer.x, pointer.y]) > pointer.slack;
        coming = isFirst && far ? [first, tapAt(pointer, first)] : [tapAt(pointer)];
      }
      const cancel = () => {
        coming = [];
      };
      return {
        move,
        cancel,
        up(pointer) {
          move(pointer);
          if (coming.length > 1) tie(coming);
          else place(coming[0], pointer.slack);
          cancel();
        },
      };
    };
  };
}
