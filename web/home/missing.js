/** The page for an unknown room, saved scene or address. */
import { byId } from "../core/dom.js";
import { forget } from "../core/remembered.js";
import { joinForm } from "./join.js";
import "../core/theme.js";

const [, kind, name = ""] = location.pathname.split("/");

if (kind === "r") {
  const code = name.toUpperCase();
  byId("headline").textContent = /^\w{1,12}$/.test(code)
    ? `No room has the code ${code}`
    : "No room has this code";
  byId("advice").textContent =
    "Check the letters against the big screen. A room in which nothing was built or answered " +
    "closes after a time, so an old link may have run out.";
  forget(`/r/${code}`);
} else if (kind === "s") {
  byId("headline").textContent = "No scene is saved at this link";
  byId("advice").textContent =
    "The link may have been cut short, so ask for it again. If you have a room code, type it here.";
}
byId("join").append(joinForm());
