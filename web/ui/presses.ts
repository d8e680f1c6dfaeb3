/** What a mouse does that a page must allow for. */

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
