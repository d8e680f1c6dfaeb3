/** The scene's parameters, each as a slider with a typed value. */

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { plainMaths } from "../core/maths.ts";
import { formatQuantity } from "../core/numbers.ts";
import { ofLesson, t } from "../core/text.ts";
import { plainUnit } from "../core/units.ts";
import type { Parameter } from "../generated/protocol.ts";
import type { Session } from "../room/session.ts";
import { IconButton } from "../ui/button.tsx";
import { usePending } from "../ui/hooks.ts";
import { UnitBox, useNumberEntry } from "../ui/number-field.tsx";
import { holdTouches } from "../ui/presses.ts";
import { RichText } from "../ui/rich-text.tsx";
import { toastError } from "../ui/toast.tsx";
import { allLeaves, namesIn } from "./bindings.ts";
import { LESSON_ICONS } from "./icons.ts";
import { openSliderSettings } from "./slider-settings.tsx";

/** Of a slider that names no step: about this many, each a power of ten. */
const FINE_STEPS = 100;
/** About a frame of the server's, as more would not be seen. */
const SEND_GAP_MS = 30;

/** @param bare whether the scene stands alone, with no panel beside it */
export function Sliders({ session, bare = false }: { session: Session; bare?: boolean }) {
  const parameters = session.room.settings.parameters.filter(({ tucked }) => !(bare && tucked));
  if (parameters.length === 0) return null;
  return (
    <div class="sliders" role="group" aria-label={t("Sliders")}>
      {parameters.map((parameter) => (
        <Slider key={parameter.name} session={session} parameter={parameter} />
      ))}
    </div>
  );
}

/** @param props a `plain` one cannot be set up */
export function Slider(props: { session: Session; parameter: Parameter; plain?: boolean }) {
  const { session, parameter, plain } = props;
  const { room } = session;
  const { name, unit, hidden } = parameter;
  const text = ofLesson(parameter.label || name);
  const label = plainMaths(text);
  // The teacher's screen is often the projector's.
  const peeking = useSignal(false);
  const told = !hidden || (room.isTeacher && peeking.value);
  const movable = told && room.can("edit");
  const idle =
    room.isTeacher && !allLeaves(room).some(({ value }) => namesIn(value).includes(name));
  return (
    <div class={movable ? "slider" : "slider still"}>
      <span class="slider-name">
        <RichText text={text} />
        {idle && <small>{t("moves nothing")}</small>}
      </span>
      {movable ? (
        <Controls session={session} parameter={parameter} label={label} />
      ) : (
        <b class="slider-value number">
          {told ? formatQuantity(parameter.value, unit, 6) : `? ${unit}`}
        </b>
      )}
      {hidden && room.isTeacher && (
        <IconButton
          label={t("Show {name} on this screen", { name: label })}
          icon={LESSON_ICONS.eye}
          pressed={peeking.value}
          onClick={() => Object.assign(peeking, { value: !peeking.value })}
        />
      )}
      {room.isTeacher && !plain && (
        <IconButton
          label={t("Set up the slider {name}", { name: label })}
          icon={LESSON_ICONS.pencil}
          onClick={() => openSliderSettings(session, name, label)}
        />
      )}
    </div>
  );
}

export const setParameter = (name: string, value: number) =>
  ({ op: "set_parameter", name, value }) as const;

/** Sends one value at a time, and of those that wait only the newest. */
function useSender({ connection }: Session, name: string) {
  const { current: state } = useRef({ gesture: "", turn: 0, queue: Promise.resolve() as unknown });
  function send(value: number) {
    state.gesture ||= Math.random().toString(36).slice(2);
    const [{ gesture }, turn] = [state, ++state.turn];
    const edits = [setParameter(name, value)];
    const sent = Promise.allSettled([state.queue]).then(
      (): unknown => turn === state.turn && connection.request({ type: "edit", gesture, edits }),
    );
    const pause = () => new Promise((resume) => setTimeout(resume, SEND_GAP_MS));
    state.queue = sent.then((reply) => reply && pause(), pause);
    return sent;
  }
  /** What comes next is another step for undo. */
  const finish = () => Object.assign(state, { gesture: "" });
  return { send, finish };
}

function Controls(props: { session: Session; parameter: Parameter; label: string }) {
  const { session, parameter, label } = props;
  const { name, unit, min, max } = parameter;
  const { send, finish } = useSender(session, name);
  const [pending, change] = usePending(parameter.value, send);
  // While it is held, the answer to an earlier move must not pull it back.
  const held = useSignal<number | null>(null);
  const value = held.value ?? pending;
  const { input, problem, type } = useNumberEntry({
    label,
    unit: plainUnit(unit),
    value,
    range: [min, max],
    unsigned: min >= 0,
    onCommit: (typed) => change(typed).finally(finish),
  });
  const track = useRef<HTMLInputElement>(null);
  const touch = useRef<ReturnType<typeof holdTouches>>(null);
  useLayoutEffect(() => {
    touch.current = holdTouches(track.current as HTMLElement);
  }, []);
  const letGo = () => {
    held.value = null;
    finish();
  };
  return (
    <>
      <input
        ref={track}
        type="range"
        aria-label={t("{name} slider", { name: label })}
        aria-valuetext={formatQuantity(value, unit, 6)}
        min={min}
        max={max}
        step={parameter.step || 10 ** Math.floor(Math.log10((max - min || 1) / FINE_STEPS))}
        value={value}
        onInput={({ currentTarget }) => {
          type(null);
          const slid = Number(currentTarget.valueAsNumber.toPrecision(12));
          held.value = slid;
          touch.current?.whenSure(() => change(slid).catch(toastError));
        }}
        onChange={letGo}
        onPointerUp={letGo}
        onPointerCancel={letGo}
      />
      <UnitBox symbol={unit}>
        <input {...input} aria-label={t("{name} value", { name: label })} />
      </UnitBox>
      {problem}
    </>
  );
}
