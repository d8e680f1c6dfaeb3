/** The scene's title, its canvas, and the hint under it. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../core/text.ts";
import { sceneName } from "../room/saving.ts";
import { useTitle } from "../ui/hooks.ts";
import { BRAND } from "../ui/page.tsx";
import { StatusBadge } from "../ui/parts.tsx";
import type { App } from "./app.ts";
import type { KeyPointer } from "./key-pointer.ts";
import { listenToPointers } from "./pointer.ts";

export function Heading({ app: { room, connection, embedded } }: { app: App }) {
  const title = room.described ? sceneName(room.settings.title) : null;
  useTitle(title);
  return (
    <div class="heading">
      <a
        class="brand"
        href="/"
        title={t("Your desk and all lessons")}
        target={embedded ? "_blank" : undefined}
      >
        <span class="wide-only">{BRAND}</span>
      </a>
      <h1>{title ?? t("Joining…")}</h1>
      <StatusBadge connection={connection} />
    </div>
  );
}

/** @param children lie over the canvas */
export function Stage({
  app,
  pointer,
  children,
}: {
  app: App;
  pointer: KeyPointer;
  children: ComponentChildren;
}) {
  const { room, view, tools } = app;
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    view.attach(canvas.current as HTMLCanvasElement);
    listenToPointers(view, app.press);
    pointer.listen();
  }, []);
  return (
    <div class={room.described && !room.settings.walls ? "stage open" : "stage"}>
      <canvas
        ref={canvas}
        class={pointer.inUse ? "by-keyboard" : ""}
        style={{ cursor: tools.current?.cursor }}
        tabIndex={0}
        role="application"
        aria-label={t("The scene")}
        aria-describedby="hint"
      />
      {children}
    </div>
  );
}

export const Hint = ({ pointer }: { pointer: KeyPointer }) => (
  <p class="hint" id="hint">
    {pointer.hint}
  </p>
);
