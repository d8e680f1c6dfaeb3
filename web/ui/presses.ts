/** What a mouse or a finger does that a page must allow for. */

/** While another button is held, letting go of the left one is only a `pointermove`. */
export const isLeftButtonUp = ({ pointerType, buttons }: PointerEvent) =>
  pointerType === "mouse" && buttons !== 0 && (buttons & 1) === 0;

/** A double click's second half must not press a button that its first half brought there. */
export function guardDoubleClicks() {
  let first: Element | null = null;
  addEventListener(
    "click",
    (event) => {
      const control = (event.target as Element).closest("button, a, label");
      if (event.detail === 1) first = control;
      if (event.detail < 2 || !control || !first || control === first) return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );
}

/** A press that moves less than this, in pixels, is a tap. */
export const DRAG_DISTANCE = 5;

/** A touch may turn out to be a scroll, so what it does waits until it lifts or goes sideways. */
export function holdTouches(element: HTMLElement) {
  let touch: PointerEvent | null = null;
  let waiting: (() => void) | null = null;
  function drop() {
    touch = waiting = null;
  }
  function release() {
    waiting?.();
    drop();
  }
  element.addEventListener("pointerdown", (event) => {
    drop();
    if (event.pointerType === "touch") touch = event;
  });
  element.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!touch) return;
    const [across, down] = [clientX - touch.clientX, clientY - touch.clientY].map(Math.abs);
    if (across >= Math.max(DRAG_DISTANCE, down)) release();
  });
  element.addEventListener("pointerup", release, { capture: true });
  element.addEventListener("pointercancel", drop);
  return {
    isUnsure: () => touch !== null,
    whenSure(action: () => void) {
      if (touch) waiting = action;
      else action();
    },
  };
}
