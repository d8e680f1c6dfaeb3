/** Sketching the graph that one expects: by finger or mouse, or at five places by keyboard. */

import { useRef, useState } from "preact/hooks";
import { clamp } from "../core/math.ts";
import { formatQuantity } from "../core/numbers.ts";
import { explain } from "../core/refusal.ts";
import { t } from "../core/text.ts";
import type { ExperimentState } from "../generated/protocol.ts";
import {
  type Axes,
  type Heights,
  SketchFrame,
  SketchLines,
  sketchesInWords,
} from "../results/sketches.tsx";
import { useTable } from "../results/table.ts";
import { handIn } from "../room/hand-in.ts";
import type { Session } from "../room/session.ts";
import { Button } from "../ui/button.tsx";
import { Problem } from "../ui/parts.tsx";
import { openExperiment } from "./turn.tsx";

/** A sketch is a height at each of these steps and at the left edge, as the server has it. */
const STEPS = 20;
const BLANK: Heights = new Array(STEPS + 1).fill(null);
const HANDLES = [0, 5, 10, 15, 20];

/** With a straight stroke between two places, each a step and a height. */
function stroked(heights: Heights, [step0, height0]: number[], [step1, height1]: number[]) {
  return heights.map((old, step) => {
    if (step < Math.min(step0, step1) || step > Math.max(step0, step1)) return old;
    const share = step1 === step0 ? 1 : (step - step0) / (step1 - step0);
    return Math.round(1000 * (height0 + share * (height1 - height0))) / 1000;
  });
}

function SketchPad({
  axes,
  heights,
  onChange,
}: {
  axes: Axes;
  heights: Heights;
  onChange(heights: Heights): void;
}) {
  const {
    vary,
    sketch_edges: [left, right],
  } = axes;
  /** Several moves may come before the next drawing. */
  const stroke = useRef<{ pointer: number; place: number[]; heights: Heights } | null>(null);

  function draw(event: PointerEvent) {
    const paper = event.currentTarget as HTMLElement;
    const { x, bottom, width, height } = paper.getBoundingClientRect();
    const place = [
      Math.round(STEPS * clamp((event.clientX - x) / width, 0, 1)),
      clamp((bottom - event.clientY) / height, 0, 1),
    ];
    if (event.type === "pointerdown" && event.button === 0) {
      paper.setPointerCapture(event.pointerId);
      stroke.current = { pointer: event.pointerId, place, heights };
    }
    const now = stroke.current;
    if (now?.pointer !== event.pointerId) return;
    Object.assign(now, { heights: stroked(now.heights, now.place, place), place });
    onChange(now.heights);
  }

  /** The line bends at that handle, and runs straight to its neighbours. */
  function raise(index: number, height: number) {
    const own = [HANDLES[index], height];
    const whole = heights.map((old) => old ?? 0);
    const join = (line: Heights, step?: number) =>
      step === undefined ? line : stroked(line, [step, whole[step]], own);
    onChange(join(join(whole, HANDLES[index - 1]), HANDLES[index + 1]));
  }

  return (
    <SketchFrame axes={axes}>
      <div
        class="sketch-pad"
        onPointerDown={draw}
        onPointerMove={draw}
        onLostPointerCapture={() => {
          stroke.current = null;
        }}
      >
        <SketchLines
          sketches={[heights]}
          label={t("Your sketch: {shape}", { shape: sketchesInWords([heights]) })}
        />
      </div>
      {HANDLES.map((step, index) => {
        const value = left + ((right - left) * step) / STEPS;
        const height = heights[step] ?? 0;
        return (
          <span
            key={step}
            class="sketch-handle"
            style={{ left: `${(100 * step) / STEPS}%`, bottom: `${100 * height}%` }}
          >
            <input
              type="range"
              class="visually-hidden"
              aria-label={t("Height of the line at {value}", {
                value: formatQuantity(value, vary.unit),
              })}
              max={100}
              step={5}
              value={100 * height}
              onInput={({ currentTarget }) => raise(index, currentTarget.valueAsNumber / 100)}
            />
          </span>
        );
      })}
    </SketchFrame>
  );
}

export function OwnSketch({
  session,
  experiment,
}: {
  session: Session;
  experiment: ExperimentState;
}) {
  const sent = useTable(session)?.sketches.find(({ mine }) => mine)?.heights;
  const [draft, setDraft] = useState<Heights | null>(null);
  const [stored, setStored] = useState<Heights | null>(null);
  const [problem, setProblem] = useState("");
  const sendings = useRef(0);
  const heights = draft ?? sent ?? BLANK;
  const isSent = draft ? draft === stored : Boolean(sent);

  function send() {
    const sending = ++sendings.current;
    const isWanted = () =>
      sending === sendings.current && openExperiment(session)?.id === experiment.id;
    handIn(session, { type: "send_sketch", heights }, isWanted, setProblem).then(
      () => isWanted() && setStored(heights),
      (error) => setProblem(t("Not sent. {reason}", { reason: explain(error) })),
    );
  }

  return (
    <div class="stack own-sketch">
      <p>{t("Draw the graph that you expect. Only its shape counts.")}</p>
      <SketchPad axes={experiment} heights={heights} onChange={setDraft} />
      <div class="row">
        <Button label={t("Start again")} onClick={() => setDraft(BLANK)} />
        <Button label={t("Send my sketch")} kind={isSent ? "" : "primary"} onClick={send} />
      </div>
      <Problem text={problem} />
      <p class="muted" role="status">
        {isSent
          ? t("Sent. You can still change it.")
          : t("Answers go on the big screen without names.")}
      </p>
    </div>
  );
}
