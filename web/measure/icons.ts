/** Icons of the instruments and charts. */
export const MEASURE_ICONS = {
  enlarge: "m7 9 5-5 5 5M7 15l5 5 5-5",
  graph: "M4 4v16h16M8 15l3.5-5 3 3L19 6",
  picture: "M4 5h16v14H4zM4 16l5-5 4 4 2.5-2.5L20 17M15.5 8.5h.01",
  ruler: "M3 16 16 3l5 5L8 21zM7 12l2 2m1.5-5.5 2 2M14 5l2 2",
  zoomIn: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15.5 15.5 20 20M8 10.5h5M10.5 8v5",
  zoomOut: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15.5 15.5 20 20M8 10.5h5",
};
