/** What each instrument's file provides. It needs a room and not the screen page. */

import type { ComponentChildren } from "preact";
import type { Camera } from "../canvas/camera.ts";
import { formatFixed, formatNumber, withUnit } from "../core/numbers.ts";
import type { Unit } from "../core/units.ts";
import type { Instruments } from "../generated/protocol.ts";
import type { Body } from "../room/body.ts";
import type { Room } from "../room/room.ts";
import type { Apparatus } from "./apparatus.ts";

/** One number that a results table can take, in SI. */
export interface Reading {
  name: string;
  label: string;
  unit: string;
  /** Null until it has been read in this run. */
  value: number | null;
}

export type Kind = keyof Instruments;
export type SpecOf<Of extends Kind> = NonNullable<Instruments[Of]>;

export interface Props<Spec> {
  apparatus: Apparatus;
  spec: Spec;
}

/** A number that the teacher can set. */
export interface Setting<Spec> {
  field: keyof Spec & string;
  label: string;
  /** In SI. */
  unit: string;
}

export interface Instrument<Spec> {
  label: string;
  icon: string;
  /** For its tool. */
  hint: string;
  settings: Setting<Spec>[];
  Face(props: Props<Spec>): ComponentChildren;
  /** Whether something else operates it, so that it needs no face. */
  isDriven?(props: Props<Spec>): boolean;
  readings(props: Props<Spec>): Reading[];
  /** On the scene. */
  draw?(ctx: CanvasRenderingContext2D, camera: Camera, props: Props<Spec>): void;
  /** One that suits a scene, for those that are put on a body by a tap. */
  forBody?(body: Body, room: Room): Spec;
}

/** With as many decimals as the resolution has, as a display shows it. */
export function display(value: number | null, resolution: number, { symbol, size }: Unit) {
  if (value === null) return withUnit("–", symbol);
  const [digits, power] = Number((resolution / size).toPrecision(3))
    .toExponential()
    .split("e");
  const decimals = Math.max(0, Math.max(0, digits.length - 2) - Number(power));
  const shown = value / size;
  return withUnit(decimals > 9 ? formatNumber(shown, 6) : formatFixed(shown, decimals), symbol);
}

/** The power of ten at or below a value. */
export const decade = (value: number) => Number(`1e${Math.floor(Math.log10(value) + 1e-9)}`);
