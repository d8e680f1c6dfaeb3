/** Icons that several pages share, as strokes on a 24 by 24 grid. */
export const ICONS = {
  angle: "M20 19H4L16 5M12 19a8 8 0 0 0-2.8-6",
  check: "m5 12.5 4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  download: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 20h14",
  link: "M10 14a4 4 0 0 0 5.7 0l3-3A4 4 0 0 0 13 5.3l-1 1M14 10a4 4 0 0 0-5.7 0l-3 3A4 4 0 0 0 11 18.7l1-1",
  menu: "M4 7h16M4 12h16M4 17h16",
  minus: "M5 12h14",
  moon: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5",
  plus: "M5 12h14M12 5v14",
  slider: "M3 12h7m6 0h5M13 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5m4-5v5",
  upload: "M12 15V4M7.5 8.5 12 4l4.5 4.5M5 20h14",
  wind: "M3 8h9a2.5 2.5 0 1 0-2.4-3.2M3 12h15a3 3 0 1 0-2.9-3.8M3 16h11a2.5 2.5 0 1 1-2.4 3.2",
};
