/** Icons of the instruments. */
export const INSTRUMENT_ICONS = {
  gate: "M9 3h6v4H9zM9 17h6v4H9zM15 5h4v14h-4M12 9v1.5m0 3V15",
  masses: "M12 3v8M6 11h12v3H6zM6 14h12v3H6zM6 17h12v3H6z",
  meter: "M2 12h4M6 8h11v8H6zM10 8v3m3-3v3M17 12h1a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
  next: "m9 6 6 6-6 6",
  previous: "m15 6-6 6 6 6",
  rule: "M8 2h8v20H8zM8 6h4M8 10h2.5M8 14h4M8 18h2.5",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M13 4v6h4V4zM7 14v6h4v-6z",
  stopwatch: "M5 14a7 7 0 1 0 14 0 7 7 0 1 0-14 0M12 14v-4M9 3h6M12 3v4",
  tape: "M2 8h20v8H2zM5 12h.01M8 12h.01M12 12h.01M18 12h.01",
};
