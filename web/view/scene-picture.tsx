/** A still picture of a scene, for a gallery. A few arrows hint at what is going to happen. */

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Camera } from "../canvas/camera.ts";
import { drawArrow, freshContext, strokeLine } from "../canvas/draw.ts";
import { api } from "../core/api.ts";
import { multiples, type Point } from "../core/math.ts";
import { scaleOf } from "../core/scale.ts";
import { theme } from "../core/theme.ts";
import { drawForces } from "../forces/index.ts";
import type { Scene } from "../generated/protocol.ts";
import { drawJoints } from "../joints/index.ts";
import { Body } from "../room/body.ts";
import { useSize } from "../ui/hooks.ts";
import { drawBodies } from "./bodies.ts";
import { drawGates } from "./gates.ts";
import { Scenery } from "./scenery.ts";

/** With more bodies than this, arrows are only noise. */
const MOST_WITH_ARROWS = 16;
/** An arrow shows how far a body would move in so many seconds of watching. */
const ARROW_SECONDS = 0.5;
/** It is drawn so much larger and then shrunk, or its outlines would swallow the small parts. */
const SHRINK = 1.6;
const MARGIN = 8;

/** @param path of the scene in the API, which is asked for when the picture comes near the view */
export function ScenePicture({
  path,
  load = api,
}: {
  path: string;
  load?: (path: string) => Promise<Scene>;
}) {
  const ref = useRef<HTMLCanvasElement>(null);
  const { width, height } = useSize(ref);
  const [scene, setScene] = useState<Scene | null>(null);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
        observer.disconnect();
        // Its title still stands, and still opens it.
        load(path).then(setScene, () => {});
      },
      { rootMargin: "200px" },
    );
    observer.observe(ref.current as Element);
    return () => observer.disconnect();
  }, [path]);
  useLayoutEffect(() => {
    if (scene && ref.current && width) drawScene(ref.current, width, height, scene);
  }, [scene, width, height, theme.colors]);
  return (
    <span class="scene-picture">
      <canvas ref={ref} />
    </span>
  );
}

function drawScene(canvas: HTMLCanvasElement, width: number, height: number, scene: Scene) {
  const ctx = freshContext(canvas, width, height);
  const camera = new Camera(MARGIN);
  ctx.scale(1 / SHRINK, 1 / SHRINK);
  camera.resize(width * SHRINK, height * SHRINK);
  camera.fit(scene.size);
  const bodies = new Map<string, Body>();
  for (const [index, fields] of scene.bodies.entries()) {
    const body = new Body(fields.id ?? `${fields.shape}-${index + 1}`, fields);
    body.aim(...fields.position, fields.angle);
    bodies.set(body.id, body);
  }
  if (scene.walls && scene.gravity[1] < 0) {
    const floor = { color: theme.colors.ink, width: 2 };
    strokeLine(ctx, camera.toScreen([0, 0]), camera.toScreen([scene.size[0], 0]), floor);
  }
  const scenery = new Scenery(scene.scenery);
  scenery.drawBehind(ctx, camera, scene.joints, bodies);
  ctx.save();
  drawBodies(ctx, camera, bodies, canvas.width / camera.width, scenery);
  ctx.restore();
  drawJoints(ctx, camera, scenery.plain(scene.joints), bodies);
  drawGates(ctx, camera, scene.gates);
  const setting = { camera, bodies, settings: scene, scale: scaleOf(scene), time: 0 };
  drawForces(ctx, scene.forces, { ...setting, captioned: false });
  drawWinds(ctx, camera, scene);
  if (bodies.size > MOST_WITH_ARROWS) return;
  for (const body of bodies.values()) if (!body.fixed) drawMotion(ctx, camera, scene, body);
}

function hint(
  ctx: CanvasRenderingContext2D,
  camera: Camera,
  from: Point,
  to: Point,
  color?: string,
) {
  const style = color ? { color, width: 6 } : { color: theme.colors.accent, width: 3 };
  drawArrow(ctx, ...camera.toScreen(from), ...camera.toScreen(to), style);
}

/** Rising air, and the teams of a contest. */
function drawWinds(ctx: CanvasRenderingContext2D, camera: Camera, { size, air, lesson }: Scene) {
  const at = (x: number, y: number): Point => [x * size[0], y * size[1]];
  for (const x of air.velocity[1] > 0 ? [0.25, 0.5, 0.75] : [])
    hint(ctx, camera, at(x, 0.07), at(x, 0.28));
  for (const { side, color } of lesson?.teams ?? []) {
    const way = side === "right" ? 1 : -1;
    hint(ctx, camera, at(0.5 + 0.03 * way, 0.5), at(0.5 + 0.25 * way, 0.5), color);
  }
}

/** The flight path of a thrown body, the way that a dropped one goes, or a velocity. */
function drawMotion(ctx: CanvasRenderingContext2D, camera: Camera, scene: Scene, body: Body) {
  const { x, y, outline } = body;
  const [[vx, vy], [gx, gy]] = [body.fields.velocity, scene.gravity];
  const after = (time: number): Point => [
    x + (vx + (gx * time) / 2) * time,
    y + (vy + (gy * time) / 2) * time,
  ];
  const second = scaleOf(scene).time;
  const speed = Math.hypot(vx, vy);
  const flight = gy < 0 ? (-2 * vy) / gy : 0;
  if (flight > second) {
    ctx.beginPath();
    for (const time of multiples(flight / 24, flight, flight / 24))
      ctx.lineTo(...camera.toScreen(after(time)));
    Object.assign(ctx, { strokeStyle: theme.colors.accent, lineWidth: 4, lineCap: "round" });
    ctx.setLineDash([0.5, 9]);
    ctx.stroke();
    ctx.setLineDash([]);
  } else if (speed > 0 && gy === 0) {
    const edge = outline.radius / speed;
    hint(ctx, camera, after(edge), after(edge + ARROW_SECONDS * second));
  } else if (
    speed === 0 &&
    gy < 0 &&
    outline.round &&
    !scene.joints.length &&
    !scene.bodies.some(({ shape }) => shape === "track") &&
    !scene.forces.length &&
    !scene.air.velocity.some(Boolean)
  ) {
    const below = y - 1.5 * outline.radius;
    hint(ctx, camera, [x, below], [x, below - scene.size[1] / 4]);
  }
}
