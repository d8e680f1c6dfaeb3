/** Icons of the time bar. */
export const TIME_ICONS = {
  back: "M18 6v12l-9-6zM5.5 6v12",
  pause: "M7.5 5v14h1.5V5zM15 5v14h1.5V5z",
  play: "M7.5 5v14L19 12z",
  reset: "M4.5 4.5v5h5M5 9.5A7.6 7.6 0 1 1 5 15",
  step: "M6 6v12l9-6zM18.5 6v12",
};
