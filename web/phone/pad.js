/** The wind pad. It is drawn from the thumb, not from the server, so it answers at once. */
import { pointing } from "../classroom/teams.js";
import { ARROW_KEYS, steerWithArrows } from "../core/arrow-keys.js";
import { h, icon, isTyping, setText } from "../core/dom.js";
import { ICONS } from "../core/icons.js";
import { follow } from "../core/session.js";
import { WOBBLE_PIXELS, windReading } from "../core/wind.js";

/** A press this near the middle, as a share of the ring's radius, points nowhere. */
const MIDDLE = 0.3;

/** @param {import("../core/wind.js").Blower} phone @param {import("./tilt.js").Tilt} tilt */
export function windPad(phone, tilt) {
  const { connection, room, wind } = phone;
  const ring = h(
    "span",
    { class: "ring" },
    ["right", "up", "left", "down"].map((way) => h("span", { class: `chevron ${way}` })),
    h("span", { class: "shaft" }),
    h("span", { class: "knob" }, icon(ICONS.wind)),
  );
  const caption = h("span", { class: "caption number", id: "pad-caption" });
  const dial = h(
    "button",
    { type: "button", class: "dial", "aria-label": "Wind pad", "aria-describedby": caption.id },
    ring,
  );
  const pad = h("div", { class: "pad" }, dial, caption);

  /** Why the pad does nothing just now, if so. */
  function obstacle() {
    if (connection.status === "connecting") return "Connecting…";
    if (connection.status !== "live") return "No connection. Trying again…";
    if (room.can("wind")) return null;
    return room.state.frozen ? "Frozen. Eyes on your teacher!" : "The wind is switched off";
  }

  function invitation() {
    const team = room.team;
    if (team) return pointing(team.direction, "Hold to pull for your team");
    return tilt.active ? "Tilt to blow" : "Hold to blow, slide to steer";
  }

  function show() {
    const blocked = obstacle();
    const { style, classList } = pad;
    dial.setAttribute("aria-disabled", String(blocked !== null));
    classList.toggle("blocked", blocked !== null);
    classList.toggle("blowing", wind.blowing);
    style.setProperty("--x", String(wind.x));
    style.setProperty("--y", String(-wind.y));
    style.setProperty("--length", String(Math.hypot(wind.x, wind.y)));
    style.setProperty("--angle", `${Math.atan2(-wind.y, wind.x)}rad`);
    const team = room.team;
    if (room.me) style.setProperty("--own", (team ?? room.me).color);
    pad.dataset.pull = String(team?.direction ?? 0);
    const reading = wind.blowing && `Your wind: ${windReading(room.settings, [wind.x, wind.y])}`;
    setText(caption, blocked ?? (reading || invitation()));
  }

  /** On a team every press is a full pull, so that no sliding thumb lets its side down. @param {number} x @param {number} y */
  function blow(x, y) {
    if (obstacle() !== null || !room.settings.wind) return;
    const team = room.team;
    if (team) wind.set(team.direction, 0);
    else wind.set(x, y);
  }

  followThumb(pad, ring, tilt, { blow, release: () => wind.release() });
  followKeys(dial, wind, blow);

  for (const source of [wind, tilt]) source.on("change", show);
  connection.on("status", show);
  follow(phone, show);
  return pad;
}

/**
 * The wind points from the ring's middle to the thumb. A plain press in the middle blows to the
 * right at full strength, as on the big screen.
 * @param {HTMLElement} pad @param {HTMLElement} ring @param {import("./tilt.js").Tilt} tilt
 * @param {{blow(x: number, y: number): void, release(): void}} control
 */
function followThumb(pad, ring, tilt, { blow, release }) {
  /** @type {PointerEvent | null} */
  let press = null;
  let steering = false;

  /** @param {PointerEvent} event */
  function aim({ clientX, clientY }) {
    if (!press) return;
    const { left, top, width } = ring.getBoundingClientRect();
    const x = (2 * (clientX - left)) / width - 1;
    const y = 1 - (2 * (clientY - top)) / width;
    const slid = Math.hypot(clientX - press.clientX, clientY - press.clientY);
    steering ||= slid > WOBBLE_PIXELS || Math.hypot(x, y) > MIDDLE;
    if (steering) blow(x, y);
    else blow(1, 0);
  }

  function letGo() {
    if (!press) return;
    press = null;
    tilt.overruled = false;
    release();
  }

  pad.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    // The newest finger takes over, so a lost release cannot jam the pad.
    press = event;
    steering = false;
    tilt.overruled = true;
    pad.setPointerCapture(event.pointerId);
    aim(event);
  });
  pad.addEventListener(
    "pointermove",
    (event) => event.pointerId === press?.pointerId && aim(event),
  );
  for (const type of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
    pad.addEventListener(type, ({ pointerId }) => pointerId === press?.pointerId && letGo());
  }
  document.addEventListener("visibilitychange", letGo);
  // A long press would open a menu and swallow the release; a click would move the focus.
  for (const type of ["contextmenu", "mousedown"]) {
    pad.addEventListener(type, (event) => event.preventDefault());
  }
}

/**
 * Arrow keys steer. On the pad itself, Space or Enter is a plain press.
 * @param {HTMLElement} dial @param {import("../core/wind.js").WindSender} wind
 * @param {(x: number, y: number) => void} blow
 */
function followKeys(dial, wind, blow) {
  const steer = steerWithArrows(wind);
  addEventListener("keydown", (event) => {
    const usable = dial.offsetParent !== null && dial.getAttribute("aria-disabled") === "false";
    if (usable && event.key in ARROW_KEYS && !isTyping(event)) steer(event.key);
  });
  /** @param {KeyboardEvent} event */
  const presses = ({ key }) => key === " " || key === "Enter";
  dial.addEventListener("keydown", (event) => presses(event) && !event.repeat && blow(1, 0));
  dial.addEventListener("keyup", (event) => presses(event) && wind.release());
  dial.addEventListener("blur", () => wind.release());
}
