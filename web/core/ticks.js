/** Simulated time, which the server counts in steps. */

export const TICKS_PER_SECOND = 60;

/** @param {number} tick */
export const toSeconds = (tick) => tick / TICKS_PER_SECOND;

/** @param {number} tick @param {number} [decimals] */
export const formatTick = (tick, decimals = 2) => `${toSeconds(tick).toFixed(decimals)}\u00a0s`;
