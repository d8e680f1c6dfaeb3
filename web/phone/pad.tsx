/** The wind pad. It is drawn from the thumb, not from the server, so it answers at once. */

import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { pointing } from "../classroom/teams.tsx";
import type { Point } from "../core/math.ts";
import { t } from "../core/text.ts";
import { ARROW_KEYS, steerWithArrows } from "../room/arrow-keys.ts";
import type { Session } from "../room/session.ts";
import { type Blower, type WindSender, WOBBLE_PIXELS, windReading } from "../room/wind.ts";
import { Icon } from "../ui/button.tsx";
import { useSize, useWindowEvent } from "../ui/hooks.ts";
import { ICONS } from "../ui/icons.ts";
import { isLeftButtonUp } from "../ui/presses.ts";
import { isTyping } from "../ui/typing.ts";
import type { Tilt } from "./tilt.ts";

/** A press this near the middle, as a share of the ring's radius, points nowhere. */
const MIDDLE = 0.3;

/** Why the pad does nothing just now, if so. */
function obstacle({ connection, room }: Session) {
  if (connection.status === "live" && room.described) {
    if (room.canNow("wind")) return null;
    if (room.isDisplay) return t("This device is a display");
    if (room.can("wind")) return t("No wind while time is rewound");
    return room.state.frozen ? t("Frozen. Eyes on your teacher!") : t("The wind is switched off");
  }
  return room.described ? t("No connection. Trying again…") : t("Connecting…");
}

function invitationTo({ room }: Blower, tilt: Tilt) {
  if (room.team) return pointing(room.team.direction, t("Hold to pull for your team"));
  return tilt.active ? t("Tilt to blow") : t("Hold to blow, slide to steer");
}

export function WindPad({
  phone,
  tilt,
  dial,
}: {
  phone: Blower;
  tilt: Tilt;
  dial: RefObject<HTMLButtonElement | null>;
}) {
  const { room, wind } = phone;
  const pad = useRef<HTMLDivElement>(null);
  const ring = useRef<HTMLSpanElement>(null);
  const { width, height } = useSize(dial);
  const blocked = obstacle(phone);
  const invitation = invitationTo(phone, tilt);
  const caption = wind.blowing
    ? t("Your wind: {wind}", { wind: windReading(room, [wind.x, wind.y]) })
    : invitation;

  /** On a team every press is a full pull, so that no sliding thumb lets its side down. */
  function blow(aimed?: Point) {
    if (obstacle(phone) !== null) return;
    if (room.team) wind.set(room.team.direction, 0);
    else if (aimed) wind.set(...aimed);
    else wind.press(1, 0);
  }

  useLayoutEffect(
    () => followThumb(pad.current as HTMLElement, ring.current as HTMLElement, tilt, wind, blow),
    [],
  );
  const steer = useMemo(() => steerWithArrows(wind), []);
  useWindowEvent("keydown", (event) => {
    const usable = blocked === null && dial.current?.offsetParent;
    if (usable && event.key in ARROW_KEYS && !isTyping(event)) steer(event.key);
  });
  const presses = ({ key }: KeyboardEvent) => key === " " || key === "Enter";

  return (
    <div
      ref={pad}
      class={`pad ${blocked ? "blocked" : ""} ${wind.blowing ? "blowing" : ""}`}
      data-pull={room.team?.direction ?? 0}
      style={{
        "--unit": `${Math.min(width, height) / 100}px`,
        "--x": wind.x,
        "--y": -wind.y,
        "--length": Math.hypot(wind.x, wind.y),
        "--angle": `${Math.atan2(-wind.y, wind.x)}rad`,
        "--own": (room.team ?? room.me)?.color,
      }}
    >
      <button
        ref={dial}
        type="button"
        class="dial"
        aria-label={t("Wind pad")}
        aria-describedby="pad-caption"
        aria-disabled={blocked !== null}
        onKeyDown={(event) => presses(event) && !event.repeat && blow()}
        onKeyUp={(event) => presses(event) && wind.release()}
        onBlur={() => wind.release()}
      >
        <span class="ring" ref={ring}>
          {["right", "up", "left", "down"].map((way) => (
            <span key={way} class={`chevron ${way}`} />
          ))}
          <span class="shaft" />
          <span class="knob">
            <Icon path={ICONS.wind} />
          </span>
        </span>
      </button>
      <span class="caption number" id="pad-caption" data-invitation={invitation}>
        <span>{blocked ?? caption}</span>
      </span>
    </div>
  );
}

/**
 * The wind points from the ring's middle to the thumb. A plain press in the middle blows to the
 * right, as on the big screen.
 */
function followThumb(
  pad: HTMLElement,
  ring: HTMLElement,
  tilt: Tilt,
  wind: WindSender,
  blow: (aimed?: Point) => void,
) {
  let press: PointerEvent | null = null;
  let steering = false;

  function aim(event: PointerEvent) {
    const { clientX, clientY, pointerId } = event;
    if (pointerId !== press?.pointerId) return;
    if (isLeftButtonUp(event)) return letGo();
    const { left, top, width } = ring.getBoundingClientRect();
    const x = (2 * (clientX - left)) / width - 1;
    const y = 1 - (2 * (clientY - top)) / width;
    const slid = Math.hypot(clientX - press.clientX, clientY - press.clientY);
    steering ||= slid > WOBBLE_PIXELS || Math.hypot(x, y) > MIDDLE;
    blow(steering ? [x, y] : undefined);
  }

  function letGo() {
    if (!press) return;
    press = null;
    tilt.overruled = false;
    wind.release();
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
  pad.addEventListener("pointermove", aim);
  for (const type of ["pointerup", "pointercancel", "lostpointercapture"] as const) {
    pad.addEventListener(type, ({ pointerId }) => pointerId === press?.pointerId && letGo());
  }
  document.addEventListener("visibilitychange", letGo);
  // A long press would open a menu and swallow the release; a click would move the focus.
  for (const type of ["contextmenu", "mousedown"]) {
    pad.addEventListener(type, (event) => event.preventDefault());
  }
}
