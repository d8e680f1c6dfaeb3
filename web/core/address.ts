/** What the page's own address says. */

/** Whether this page is inside another, such as a slide. */
export const isFramed = self !== top;

/** Whether this window was opened to show the room and do nothing else. */
export const wantsDisplay = new URLSearchParams(location.search).get("view") === "display";

/** The code in an address such as /r/BKDTR. */
export function roomCode() {
  return decodeURIComponent(location.pathname.split("/")[2] ?? "").toUpperCase();
}

/** What stood after the `#` when the page opened. */
export const arrivedWith = new URLSearchParams(location.hash.slice(1));

/** The ticket in `#claim=TICKET`, wiped from the address bar, which may be projected. */
export function takeClaim() {
  const ticket = new URLSearchParams(location.hash.slice(1)).get("claim");
  if (ticket) history.replaceState(null, "", location.pathname + location.search);
  return ticket;
}

/** This page's query, with another view. */
export function queryWithView(view: "screen" | "phone" | "display") {
  const query = new URLSearchParams(location.search);
  query.set("view", view);
  return `?${query}`;
}
