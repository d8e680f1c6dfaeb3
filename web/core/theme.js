/** Light or dark, and the style sheets' colours for those who paint on a canvas. */
import { Emitter } from "./emitter.js";
import { readStored, writeStored } from "./storage.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");
const darkSheet = /** @type {HTMLLinkElement | null} */ (document.getElementById("dark-theme"));

/** @param {string} name */
const token = (name) =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

/** @param {string} name */
const palette = (name) => [1, 2, 3, 4, 5, 6, 7].map((index) => token(`${name}-${index}`));

/** Velocity has this one of the series colours, as an arrow and as a handle. */
export const VELOCITY_SERIES = 2;

const readColors = () => ({
  paper: token("paper"),
  canvas: token("canvas"),
  surface: token("surface"),
  grid: token("grid"),
  gridStrong: token("grid-strong"),
  ink: token("ink"),
  inkSoft: token("ink-soft"),
  accent: token("accent"),
  focus: token("focus"),
  fixed: token("fixed"),
  bodies: palette("body"),
  series: palette("series"),
});

/** Emits "change". */
class Theme extends Emitter {
  colors = readColors();
  font = token("font");

  constructor() {
    super();
    prefersDark.addEventListener("change", () => this.#apply());
    // A sheet whose media query did not match may still be on its way.
    darkSheet?.addEventListener("load", () => this.#repaint());
    this.#apply();
  }

  /** @returns {boolean} */
  get isDark() {
    return readStored("dark") ?? prefersDark.matches;
  }

  get reducedMotion() {
    return prefersStillness.matches;
  }

  /** Choosing what the system prefers goes back to following the system. */
  toggle() {
    const dark = !this.isDark;
    writeStored("dark", dark === prefersDark.matches ? null : dark);
    this.#apply();
  }

  #apply() {
    if (darkSheet) darkSheet.media = this.isDark ? "all" : "not all";
    this.#repaint();
  }

  #repaint() {
    this.colors = readColors();
    this.emit("change");
  }
}

export const theme = new Theme();
