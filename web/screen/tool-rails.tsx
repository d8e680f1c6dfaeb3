/** The tools' buttons: a rail for play, and while building a rail of drawers with the rest. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../core/text.ts";
import { Button } from "../ui/button.tsx";
import { useWindowEvent } from "../ui/hooks.ts";
import { SCREEN_ICONS } from "./icons.ts";
import { withKey } from "./shortcuts.tsx";
import type { Drawer, Tool, Tools } from "./tools.tsx";

const DRAWERS: Record<Drawer, string> = {
  shapes: t("Shapes"),
  tracks: t("Tracks"),
  joints: t("Joints"),
  forces: t("Forces"),
  instruments: t("Lab kit"),
};

const toolsIn = (tools: Tools, group: Tool["group"]) =>
  tools.inSight.filter((tool) => tool.group === group);

function ToolButton({ tools, tool }: { tools: Tools; tool: Tool }) {
  const isRevealed = tool.group === "play" && !tools.inLesson(tool.lessonTool);
  return (
    <Button
      label={tool.label}
      icon={tool.icon}
      title={tool.key && withKey(tool.label, tool.key)}
      kind={isRevealed ? "quiet revealed" : "quiet"}
      pressed={tool === tools.current}
      onClick={() => tools.choose(tool.id)}
    />
  );
}

/** It shows the tool in hand if that is one of its own, and otherwise its first. */
function DrawerButton({ tools, drawer }: { tools: Tools; drawer: Drawer }) {
  const inside = toolsIn(tools, drawer);
  const inHand = inside.find((tool) => tool === tools.current);
  const isOpen = tools.openDrawer === drawer;
  if (inside.length === 0) return null;
  return (
    <Button
      label={DRAWERS[drawer]}
      icon={(inHand ?? inside[0]).icon}
      title={inside.map(({ label }) => label).join(" · ")}
      kind="quiet drawer-handle"
      pressed={Boolean(inHand)}
      aria-expanded={isOpen}
      onClick={() => {
        tools.openDrawer = isOpen ? null : drawer;
      }}
    />
  );
}

/** It lies over the scene, so that opening it moves nothing. */
function OpenDrawer({ tools, drawer }: { tools: Tools; drawer: Drawer }) {
  const ref = useRef<HTMLFieldSetElement>(null);
  const handle = useRef(document.activeElement as HTMLElement | null);
  useLayoutEffect(() => ref.current?.querySelector("button")?.focus(), []);
  for (const type of ["pointerdown", "focusin"] as const) {
    useWindowEvent(type, ({ target }) => {
      const isInside = target instanceof Element && target.closest(".drawer, .drawer-handle");
      if (!isInside) tools.openDrawer = null;
    });
  }
  function closeOnEscape(event: KeyboardEvent) {
    if (event.key !== "Escape") return;
    event.preventDefault();
    tools.openDrawer = null;
    handle.current?.focus();
  }
  return (
    <fieldset ref={ref} class="rail drawer" aria-label={DRAWERS[drawer]} onKeyDown={closeOnEscape}>
      {toolsIn(tools, drawer).map((tool) => (
        <ToolButton key={tool.id} tools={tools} tool={tool} />
      ))}
    </fieldset>
  );
}

export function ToolRails({ tools }: { tools: Tools }) {
  const { room, building, openDrawer } = tools;
  return (
    <>
      <div class="rails">
        {room.me && (
          <div class="rail" role="group" aria-label={t("Tools")}>
            {toolsIn(tools, "play").map((tool) => (
              <ToolButton key={tool.id} tools={tools} tool={tool} />
            ))}
            {room.can("edit") && (
              <Button
                label={t("Build")}
                icon={SCREEN_ICONS.build}
                kind="quiet"
                title={withKey(t("Ramps, walls and joints"), "e")}
                aria-expanded={building}
                onClick={() => tools.toggleBuilding()}
              />
            )}
          </div>
        )}
        {building && (
          <div class="rail" role="group" aria-label={t("Building tools")}>
            {(Object.keys(DRAWERS) as Drawer[]).map((drawer) => (
              <DrawerButton key={drawer} tools={tools} drawer={drawer} />
            ))}
          </div>
        )}
      </div>
      {building && openDrawer && <OpenDrawer key={openDrawer} tools={tools} drawer={openDrawer} />}
    </>
  );
}
