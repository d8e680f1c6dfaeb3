/** Light or dark, and the style sheets' colours for those who paint on a canvas. */

import { observable } from "./observable.ts";
import { readStored, writeStored } from "./storage.ts";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");
const darkSheet = document.getElementById("dark-theme") as HTMLLinkElement | null;

const token = (name: string) =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

const palette = (name: string) => [1, 2, 3, 4, 5, 6, 7].map((index) => token(`${name}-${index}`));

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
  danger: token("danger"),
  fixed: token("fixed"),
  bodies: palette("body"),
  series: palette("series"),
});

class Theme {
  @observable accessor colors = readColors();
  @observable accessor isDark = false;
  font = token("font");

  constructor() {
    prefersDark.addEventListener("change", () => this.#apply());
    // A sheet whose media query did not match may still be on its way.
    darkSheet?.addEventListener("load", () => this.#repaint());
    this.#apply();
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

  /** Whatever `draw` paints at once gets the light colours, as for paper. */
  inLight(draw: () => void) {
    if (darkSheet) darkSheet.media = "not all";
    this.#repaint();
    try {
      draw();
    } finally {
      this.#apply();
    }
  }

  #apply() {
    this.isDark = readStored<boolean>("dark") ?? prefersDark.matches;
    if (darkSheet) darkSheet.media = this.isDark ? "screen" : "not all";
    this.#repaint();
  }

  #repaint() {
    this.colors = readColors();
  }
}

export const theme = new Theme();
