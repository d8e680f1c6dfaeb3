/** A canvas that shows a room: it sizes itself, runs the frame loop and stacks the layers. */

import { computed, signal } from "@preact/signals";
import { Camera } from "../canvas/camera.ts";
import type { Box } from "../canvas/draw.ts";
import { Emitter } from "../core/emitter.ts";
import { plainMaths } from "../core/maths.ts";
import { observable, watch } from "../core/observable.ts";
import { theme } from "../core/theme.ts";
import { drawForces } from "../forces/index.ts";
import type { SceneMessage } from "../generated/protocol.ts";
import { drawJoints } from "../joints/index.ts";
import type { Room } from "../room/room.ts";
import type { WindSender } from "../room/wind.ts";
import { drawBackdrop, drawCoordinates, drawScaleBar, paperArea } from "./backdrop.ts";
import { CROWD, drawBodies } from "./bodies.ts";
import { drawBodyLabels, placeBodyLabels } from "./body-labels.ts";
import { drawGates } from "./gates.ts";
import { type Draw, LAYERS, type Layer } from "./layers.ts";
import { Scenery } from "./scenery.ts";
import { Streaks } from "./streaks.ts";
import { currentWind, WindSum } from "./wind-sum.ts";

/** Beyond this, more pixels cost time and show nothing. */
const MOST_PIXEL_RATIO = 2;
/** A paused picture that nobody touches is drawn less often, to spare the battery. */
const DROWSY_AFTER_MS = 600;
const DROWSY_GAP_MS = 120;
/** Pixels. A smaller picture is about two labels wide, so they would hide it. */
const THUMBNAIL = 180;
const WAKING_EVENTS = ["pointerdown", "pointermove", "pointerup", "wheel", "keydown", "input"];

/** Emits "pose" when the bodies stand for a picture, and "draw" after it. */
export class View extends Emitter<{ pose: undefined; draw: undefined }> {
  /** From `attach` on. */
  canvas!: HTMLCanvasElement;
  readonly camera: Camera;
  /** What the built-in layers show. */
  readonly show = { labels: signal(true), coordinates: signal(false) };
  /** The step in the last picture, for a clock to follow. */
  @observable accessor tick = 0;
  /** Bodies whose labels another layer places, clear of its arrows. */
  labelledElsewhere: Set<string> = new Set();
  /** Bodies whose free-body diagram is drawn. */
  diagrammed: ReadonlySet<string> = new Set();
  /** What the wind's arrow and reading cover in this picture. */
  windBoxes: Box[] = [];
  /** What the labels of the bodies' arrows covered in the last picture. */
  arrowLabels: Box[] = [];

  #layers: { height: number; draw: Draw }[] = [];
  #room: Room;
  #scenery = computed(() => new Scenery(this.#room.settings.scenery));
  #ctx!: CanvasRenderingContext2D;
  #ratio = 1;
  /** For a picture that is not for this screen. */
  #fixedRatio: number | undefined;
  #drawnAt = 0;
  #stirredAt = 0;
  /** Real time since the picture before. */
  #seconds = 0;

  constructor(
    room: Room,
    { wind, compact = false, ratio }: { wind?: WindSender; compact?: boolean; ratio?: number } = {},
  ) {
    super();
    this.camera = new Camera(compact ? 5 : 12);
    this.#room = room;
    this.#fixedRatio = ratio;
    this.#addOwnLayers(wind, compact);
    watch(
      () => String(room.settings.size),
      () => this.camera.fit(room.settings.size),
    );
  }

  /**
   * Start drawing.
   * @param canvas sized by CSS
   * @returns stops it
   */
  attach(canvas: HTMLCanvasElement) {
    const room = this.#room;
    this.canvas = canvas;
    this.#ctx = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
    const stir = () => {
      this.#stirredAt = performance.now();
    };
    for (const type of WAKING_EVENTS)
      addEventListener(type, stir, { passive: true, capture: true });
    const stops = [
      watch(() => [room.bodies, room.state, room.me, theme.colors], stir),
      room.on("jump", stir),
      room.on("frame", () => (room.winds.length > 0 || room.wind.some(Boolean)) && stir()),
    ];
    // Resizing clears a canvas, so it is painted again at once.
    const resizing = new ResizeObserver(() => this.draw(performance.now()));
    resizing.observe(canvas);

    const loop = (now: number) => {
      request = requestAnimationFrame(loop);
      const drowsy = room.paused && now - this.#stirredAt > DROWSY_AFTER_MS;
      if (!drowsy || now - this.#drawnAt > DROWSY_GAP_MS) this.draw(now);
    };
    let request = requestAnimationFrame(loop);
    return () => {
      cancelAnimationFrame(request);
      resizing.disconnect();
      for (const stop of stops) stop();
      for (const type of WAKING_EVENTS) removeEventListener(type, stir, { capture: true });
    };
  }

  /** @returns takes it away */
  addLayer(layer: Layer, draw: Draw) {
    this.#layers.push({ height: LAYERS.indexOf(layer), draw });
    this.#layers.sort((a, b) => a.height - b.height);
    return () => {
      this.#layers = this.#layers.filter((other) => other.draw !== draw);
    };
  }

  /** @param now as from `performance.now()` */
  draw(now: number) {
    this.#seconds = Math.max(0, now - this.#drawnAt) / 1000;
    this.#drawnAt = now;
    this.#room.advance(now);
    if (!this.#matchBox()) return;
    const { camera } = this;
    this.emit("pose");
    const followed = this.#room.bodies.get(camera.following ?? "");
    if (followed?.placed) camera.centerOn(followed.x, followed.y);
    else if (!followed) camera.following = null;

    const ctx = this.#ctx;
    for (const layer of this.#layers) {
      ctx.save();
      ctx.setTransform(this.#ratio, 0, 0, this.#ratio, 0, 0);
      try {
        layer.draw(ctx, camera);
      } finally {
        ctx.restore();
      }
    }
    this.tick = this.#room.tick;
    this.emit("draw");
  }

  /** The labels that this view writes, where they lie now. */
  bodyLabels() {
    const room = this.#room;
    if (this.isThumbnail) return [];
    return placeBodyLabels(
      this.#ctx,
      this.camera,
      room.bodies,
      this.labelledElsewhere,
      this.#scenery.value,
      (label) => plainMaths(room.fill(label)),
      this.show.labels.value,
    );
  }

  get isThumbnail() {
    const { left, right, top, bottom } = paperArea(this.camera, this.#room.settings);
    return Math.max(right - left, bottom - top) < THUMBNAIL;
  }

  /**
   * Give the canvas as many pixels as it covers.
   * @returns whether it covers any
   */
  #matchBox(): boolean {
    const { canvas, camera } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    const ratio = this.#fixedRatio ?? Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    if (width === 0 || height === 0) return false;
    if (width !== camera.width || height !== camera.height || ratio !== this.#ratio) {
      this.#ratio = ratio;
      canvas.width = Math.round(width * ratio);
      canvas.height = Math.round(height * ratio);
      camera.resize(width, height);
    }
    return true;
  }

  #addOwnLayers(ownWind: WindSender | undefined, compact: boolean) {
    const room = this.#room;
    const streaks = new Streaks();
    const windSum = new WindSum();
    /** As they lay in the last picture. */
    let labels: ReturnType<typeof placeBodyLabels> = [];

    this.addLayer("backdrop", (ctx, camera) => {
      drawBackdrop(ctx, camera, room.settings, this.#ratio, room.bodies.size > CROWD);
      if (this.show.coordinates.value) drawCoordinates(ctx, camera, room.settings);
      if (!compact && room.frame && !this.isThumbnail)
        drawScaleBar(ctx, camera, room.settings, [...labels, ...this.arrowLabels]);
    });
    this.addLayer("scenery", (ctx, camera) =>
      this.#scenery.value.drawBehind(ctx, camera, room.joints.values(), room.bodies),
    );
    this.addLayer("streaks", (ctx, camera) => {
      const [x, y] = currentWind(room, ownWind).total;
      const [airX, airY] = breeze(room.settings);
      const seconds = this.#seconds;
      streaks.draw(
        ctx,
        paperArea(camera, room.settings),
        [x + airX, y + airY],
        seconds,
        room.paused,
      );
    });
    this.addLayer("bodies", (ctx, camera) =>
      drawBodies(ctx, camera, room.bodies, this.#ratio, this.#scenery.value),
    );
    this.addLayer("joints", (ctx, camera) =>
      drawJoints(ctx, camera, this.#scenery.value.plain(room.joints.values()), room.bodies),
    );
    this.addLayer("joints", (ctx, camera) =>
      drawGates(ctx, camera, room.settings.gates, (id) => room.nameOf(id)),
    );
    this.addLayer("forces", (ctx, camera) => {
      const { bodies, settings, scale, time } = room;
      const shown = { captioned: !compact, diagrammed: this.diagrammed };
      drawForces(ctx, settings.forces, { camera, bodies, settings, scale, time, ...shown });
    });
    this.addLayer("labels", (ctx) => {
      labels = this.bodyLabels();
      drawBodyLabels(ctx, labels);
    });
    this.addLayer("wind", (ctx, camera) => {
      const wind = currentWind(room, ownWind);
      this.windBoxes = windSum.draw(
        ctx,
        paperArea(camera, room.settings),
        room,
        wind,
        this.#seconds,
      );
    });
  }
}

/** The air's own motion, on the scale of a wind control. */
function breeze({ air, wind }: SceneMessage) {
  if (!(air?.density > 0 && wind.speed > 0)) return [0, 0];
  return [air.velocity[0] / wind.speed, air.velocity[1] / wind.speed];
}
