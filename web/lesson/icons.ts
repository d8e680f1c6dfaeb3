/** Icons of the Lesson panel. */
export const LESSON_ICONS = {
  book: "M12 7c-2-2-5-2.5-8.5-2v13c3.5-.5 6.5 0 8.5 2 2-2 5-2.5 8.5-2V5C17 4.5 14 5 12 7v13",
  eye: "M2.5 12c2-4 5.5-6.5 9.5-6.5S19.5 8 21.5 12c-2 4-5.5 6.5-9.5 6.5S4.5 16 2.5 12M12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  gallery: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  pencil: "m4 20 1-4.5L16 4.5 19.5 8l-11 11zM13.5 7l3.5 3.5",
};
