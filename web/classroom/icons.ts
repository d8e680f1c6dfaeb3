/** Icons of the classroom. */
export const CLASS_ICONS = {
  back: "M19 12H5m6-6-6 6 6 6",
  flask: "M9 3h6M10 3v6l-5.5 10a1.3 1.3 0 0 0 1.2 2h12.6a1.3 1.3 0 0 0 1.2-2L14 9V3M7 15h10",
  freeze: "M12 3v18M4.2 7.5l15.6 9M4.2 16.5l15.6-9M9.5 4.5 12 7l2.5-2.5M9.5 19.5 12 17l2.5 2.5",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  people:
    "M5.5 8a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0M2.5 20a6.5 5.5 0 0 1 13 0M16 4.8a3.5 3.5 0 0 1 0 6.4M18.5 15.2a6 6 0 0 1 3 4.8",
  question: "M4 4h16v13h-9l-4 4v-4H4zM9.8 8.8A2.2 2.2 0 1 1 12 11m0 3v.01",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM20 14v.01M14 20h.01M18 18h2v2h-2z",
};
