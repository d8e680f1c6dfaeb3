/** A canvas that shows a room: it sizes itself, runs the frame loop and stacks the layers. */
import { Emitter } from "../core/emitter.js";
import { theme } from "../core/theme.js";
import { drawBackdrop, drawCoordinates, drawScaleBar, paperArea } from "./backdrop.js";
import { CROWD, drawBodies } from "./bodies.js";
import { drawBodyLabels, placeBodyLabels } from "./body-labels.js";
import { Camera } from "./camera.js";
import { drawJoints } from "./joints.js";
import { LAYERS } from "./layers.js";
import { Streaks } from "./streaks.js";
import { currentWind, WindSum } from "./wind-sum.js";

/** Beyond this, more pixels cost time and show nothing. */
const MOST_PIXEL_RATIO = 2;
/** A paused picture that nobody touches is drawn less often, to spare the battery. */
const DROWSY_AFTER_MS = 600;
const DROWSY_GAP_MS = 120;
const WAKING_EVENTS = ["pointerdown", "pointermove", "pointerup", "wheel", "keydown", "input"];

/** @typedef {import("./layers.js").Layer} Layer */
/** @typedef {import("./layers.js").Draw} Draw */

/** Emits "draw" after each picture. */
export class View extends Emitter {
  /** What the built-in layers show. */
  show = { labels: true, coordinates: false };
  /** Bodies whose labels another layer places, clear of its arrows. @type {Set<string>} */
  labelledElsewhere = new Set();
  /** What the wind's arrow and reading cover in this picture. @type {import("./draw.js").Box[]} */
  windBoxes = [];

  /** @type {{height: number, draw: Draw}[]} */
  #layers = [];
  #room;
  #ctx;
  #ratio = 1;
  #drawnAt = 0;
  #stirredAt = 0;
  /** Real time since the picture before. */
  #seconds = 0;

  /**
   * @param {HTMLCanvasElement} canvas sized by CSS
   * @param {import("../core/room.js").Room} room
   * @param {{wind?: import("../core/wind.js").WindSender, compact?: boolean}} [options]
   */
  constructor(canvas, room, { wind, compact = false } = {}) {
    super();
    this.canvas = canvas;
    this.camera = new Camera(compact ? 5 : 12);
    this.#room = room;
    this.#ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.#addOwnLayers(wind, compact);

    let size = "";
    room.on("settings", () => {
      if (size !== String(room.settings.size)) this.camera.fit(room.settings.size);
      size = String(room.settings.size);
    });
    const stir = () => {
      this.#stirredAt = performance.now();
    };
    for (const type of WAKING_EVENTS)
      addEventListener(type, stir, { passive: true, capture: true });
    for (const event of ["bodies", "jump", "state"]) room.on(event, stir);
    room.on("frame", () => (room.winds.length > 0 || room.wind.some(Boolean)) && stir());
    // Resizing clears a canvas, so it is painted again at once.
    new ResizeObserver(() => this.draw(performance.now())).observe(canvas);

    /** @param {number} now */
    const loop = (now) => {
      requestAnimationFrame(loop);
      const drowsy = room.paused && now - this.#stirredAt > DROWSY_AFTER_MS;
      if (!drowsy || now - this.#drawnAt > DROWSY_GAP_MS) this.draw(now);
    };
    requestAnimationFrame(loop);
  }

  /** @param {Layer} layer @param {Draw} draw */
  addLayer(layer, draw) {
    this.#layers.push({ height: LAYERS.indexOf(layer), draw });
    this.#layers.sort((a, b) => a.height - b.height);
  }

  /** @param {number} now as from `performance.now()` */
  draw(now) {
    this.#seconds = Math.max(0, now - this.#drawnAt) / 1000;
    this.#drawnAt = now;
    this.#room.advance(now);
    if (!this.#matchBox()) return;
    const { camera } = this;
    const followed = this.#room.bodies.get(camera.following ?? "");
    if (followed?.placed) camera.centerOn(followed.x, followed.y);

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
    this.emit("draw");
  }

  /** The labels that this view writes, where they lie now. */
  bodyLabels() {
    if (!this.show.labels) return [];
    return placeBodyLabels(this.#ctx, this.camera, this.#room.bodies, this.labelledElsewhere);
  }

  /** Give the canvas as many pixels as it covers. @returns {boolean} whether it covers any */
  #matchBox() {
    const { canvas, camera } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    if (width === 0 || height === 0) return false;
    if (width !== camera.width || height !== camera.height || ratio !== this.#ratio) {
      this.#ratio = ratio;
      canvas.width = Math.round(width * ratio);
      canvas.height = Math.round(height * ratio);
      camera.resize(width, height);
    }
    return true;
  }

  /** @param {import("../core/wind.js").WindSender | undefined} ownWind @param {boolean} compact */
  #addOwnLayers(ownWind, compact) {
    const room = this.#room;
    const streaks = new Streaks();
    const windSum = new WindSum();

    this.addLayer("backdrop", (ctx, camera) => {
      drawBackdrop(ctx, camera, room.settings, this.#ratio, room.bodies.size > CROWD);
      if (this.show.coordinates) drawCoordinates(ctx, camera, room.settings);
      if (!compact && room.frame) drawScaleBar(ctx, camera, room.settings);
    });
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
    this.addLayer("bodies", (ctx, camera) => drawBodies(ctx, camera, room.bodies, this.#ratio));
    this.addLayer("joints", (ctx, camera) => drawJoints(ctx, camera, room));
    this.addLayer("labels", (ctx) => drawBodyLabels(ctx, this.bodyLabels()));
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
    theme.on("change", () => this.draw(performance.now()));
  }
}

/** The air's own motion, on the scale of a wind control. @param {Record<string, any>} settings */
function breeze({ air, wind }) {
  if (!(air?.density > 0 && wind.speed > 0)) return [0, 0];
  return [air.velocity[0] / wind.speed, air.velocity[1] / wind.speed];
}
