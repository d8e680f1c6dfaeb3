/** Icons of the building tools. */
export const EDIT_ICONS = {
  cut: "M3 6a3 3 0 1 0 6 0 3 3 0 1 0-6 0M3 18a3 3 0 1 0 6 0 3 3 0 1 0-6 0M8.3 8 21 19M8.3 16 21 5",
  follow: "M6 12a6 6 0 1 0 12 0 6 6 0 1 0-12 0M12 2v4m0 12v4M2 12h4m12 0h4M12 12h.01",
  inspect: "M4 7h9m4 0h3M4 17h3m4 0h9M13 4v6h4V4zM7 14v6h4v-6z",
  redo: "m15 5 5 5-5 5M20 10H9a5 5 0 0 0 0 10h3",
  select: "M5 3v16l4.5-4 3 6 2.5-1.2-3-5.8h6z",
  alone:
    "M9 15l-2.5 2.5a2.8 2.8 0 0 1-4-4L5 11M15 9l2.5-2.5a2.8 2.8 0 0 1 4 4L19 13M9 4v3M4 7l2 1M15 20v-3M20 17l-2-1",
  several: "M3 5V3h2m4 0h3m4 0h2v2M3 9v3m0 4v2h2M10 10v11l3.5-3.5H19z",
  snap: "M4 9h16M4 15h16M9 4v16m6-16v16",
  undo: "m9 5-5 5 5 5M4 10h11a5 5 0 0 1 0 10h-3",
  world: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
};
