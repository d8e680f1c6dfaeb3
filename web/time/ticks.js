/** Simulated time, which the server counts in steps. */
import { TICKS_PER_SECOND } from "../core/room.js";

/** @param {number} tick */
export const toSeconds = (tick) => tick / TICKS_PER_SECOND;

/** @param {number} tick @param {number} [decimals] */
export const formatTick = (tick, decimals = 2) => `${toSeconds(tick).toFixed(decimals)}\u00a0s`;
