/** The tug of war's scoreboard: each team's pull, and what is left of the two. */

import type { ComponentChildren } from "preact";
import type { Point } from "../core/math.ts";
import { isolated, t, tn } from "../core/text.ts";
import type { Session } from "../room/session.ts";
import { windReading } from "../room/wind.ts";

/** A sum of controls below this is no pull at all. */
const CALM = 0.005;

/** The arrows mean the scene's left and right, in any language. */
export function pointing(direction: number, text: string) {
  if (Math.abs(direction) < CALM) return text;
  return direction < 0 ? `←\u00a0${isolated(text)}` : `${isolated(text)}\u00a0→`;
}

/** @param children say what the pull leaves out, on a page that can measure it */
export function TeamBoard({
  session: { room },
  children,
}: {
  session: Session;
  children?: ComponentChildren;
}) {
  const { teams } = room.state;
  if (!teams) return null;
  const { drives, limit } = room.settings.wind;
  const reading = (control: Point = [0, 0]) => pointing(control[0], windReading(room, control));
  const [first, second] = teams.map(({ name, color, direction, members }, index) => (
    <div key={index} style={{ "--swatch": color, order: direction }}>
      <span class="team-name">{name}</span>
      <strong class="number">{reading(room.frame?.teams?.[index])}</strong>
      <span class="muted">{tn("{count} pupil", "{count} pupils", members)}</span>
    </div>
  ));
  // Without this note a capped sum would look like bad arithmetic.
  const capped = limit !== null && Math.hypot(...room.wind) > limit - CALM;
  return (
    <section class="team-board" aria-label={t("Teams")}>
      {first}
      <div class="net">
        <span class="team-name">{drives === "air" ? t("Net wind") : t("Net pull")}</span>
        <strong class="number">{reading(room.wind)}</strong>
        <span class="muted">
          {capped
            ? t("at the scene’s limit")
            : drives === "air"
              ? t("on every body")
              : t("friction not counted")}
        </span>
        {children}
      </div>
      {second}
    </section>
  );
}
