/** Switches for labels, coordinates and contact points. */

import { effect } from "@preact/signals";
import type { Camera } from "../canvas/camera.ts";
import { drawArrow, drawKnob, strokeLine } from "../canvas/draw.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import type { App } from "./app.ts";

const NORMAL_PIXELS = 24;
/** With more contacts than this, plain marks read better than arrows. */
const MOST_ARROWS = 150;

export function mountOverlays({ connection, view, menu, selection }: App) {
  const labels = menu.addSwitch("overlays", "labels", t("Labels"), view.show.labels);
  menu.addSwitch("overlays", "grid", t("Coordinates"), view.show.coordinates);
  const wanted = menu.addSwitch("overlays", "contacts", t("Contact points"));

  /** Four numbers a contact: its place and its normal. */
  let contacts: number[] = [];
  effect(() => {
    contacts = [];
    connection.send({ type: "subscribe", contacts: wanted.value });
  });
  connection.on("contacts", ({ points }) => {
    contacts = points;
  });
  view.addLayer("contacts", (ctx, camera) => wanted.value && drawContacts(ctx, camera, contacts));

  // Whoever gives the selected body a label wants to see it.
  let before: { id?: string; label?: string | null } = {};
  effect(() => {
    const { id, label } = selection.present[0] ?? {};
    if (label && id === before.id && label !== before.label) labels.value = true;
    before = { id, label };
  });
}

function drawContacts(ctx: CanvasRenderingContext2D, camera: Camera, contacts: number[]) {
  const { ink, canvas } = theme.colors;
  const crowded = contacts.length / 4 > MOST_ARROWS;
  const length = crowded ? NORMAL_PIXELS / 3 : NORMAL_PIXELS;
  for (let i = 0; i < contacts.length; i += 4) {
    const [x, y] = [camera.x(contacts[i]), camera.y(contacts[i + 1])];
    const [tipX, tipY] = [x + contacts[i + 2] * length, y - contacts[i + 3] * length];
    if (crowded) strokeLine(ctx, [x, y], [tipX, tipY], { color: ink, width: 2 });
    else drawArrow(ctx, x, y, tipX, tipY, { color: ink, width: 2 });
    drawKnob(ctx, [x, y], crowded ? 2.5 : 4, canvas);
  }
}
