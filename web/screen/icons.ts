/** Icons of the screen page's frame and its first tools. */
export const SCREEN_ICONS = {
  build: "M14 6l4 4M4 20l1-5L16 4l4 4L9 19zM13 20h7",
  fit: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5m5-5h6v4H9z",
  fullScreen: "M14 4h6v6m0-6-6 6M10 20H4v-6m0 6 6-6",
  grab: "M8 13V6a1.5 1.5 0 0 1 3 0v5-6.5a1.5 1.5 0 0 1 3 0V11 6a1.5 1.5 0 0 1 3 0v5-2a1.5 1.5 0 0 1 3 0v6a6 6 0 0 1-6 6h-1.5a6 6 0 0 1-5-2.7L4 13.5A1.5 1.5 0 0 1 6.3 11.7z",
  keyboard: "M3 6h18v12H3zM7 10h.01M11 10h.01M15 10h.01M17 10h.01M8 14h8",
  phone: "M7 3h10v18H7zM11 17.5h2",
};
