/** A lesson's teams, and how its page opens. */

import { t } from "../core/text.ts";
import type { Graph, Team } from "../generated/protocol.ts";
import { subjectName } from "../measure/data/channels.ts";
import { Checkbox } from "../ui/choices.tsx";
import { Section } from "../ui/parts.tsx";
import { Text, Tick, Ticks, useField } from "./fields.tsx";
import { List } from "./list.tsx";
import { ITEMS } from "./places.ts";

const TEAMS: Team[] = [
  { name: t("Blue"), color: "#0072b2", side: "left" },
  { name: t("Orange"), color: "#d55e00", side: "right" },
];
const SIDES = {
  left: t("The team that blows to the left"),
  right: t("The team that blows to the right"),
};
const TOOLS = { wind: t("Wind"), grab: t("Grab"), spawn: t("Disc and box"), build: t("Inspect") };

export function MorePage() {
  const path = ["lesson", "teams"];
  const { draft, value: teams = [], set } = useField<Team[] | undefined>(path);
  const gist = ({ channels }: Graph) =>
    [...new Set(channels.map((channel) => subjectName(draft.session.room, channel)))].join(" · ");
  return (
    <>
      <Section title={t("Teams")}>
        <Checkbox
          label={t("The class blows in two teams")}
          checked={teams.length > 0}
          onChange={(on) => set(on ? TEAMS : [])}
        />
        {teams.map(({ side, color, name }, index) => (
          <div key={side} class="author-line">
            <Text path={[...path, index, "name"]} label={SIDES[side]} />
            <input
              type="color"
              class="color-other"
              aria-label={t("Colour of {name}", { name })}
              value={color}
              style={{ "--swatch": color }}
              onChange={({ currentTarget }) =>
                draft.set([...path, index, "color"], currentTarget.value)
              }
            />
          </div>
        ))}
      </Section>
      <Section title={t("When it opens")}>
        <Tick path={["paused"]} label={t("It waits for Play, also after a reset")} />
        <Ticks
          path={["lesson", "tools"]}
          label={t("Tools in sight")}
          options={Object.entries(TOOLS)}
          unset={Object.keys(TOOLS)}
        />
      </Section>
      <Section title={t("Charts")}>
        <p class="muted">
          {t("Choose graphs and arrows under Measure, and press “Keep this view with the scene”.")}
        </p>
        <List path={["lesson", "graphs"]} name={ITEMS.graphs} gist={gist}>
          {(own) => <Text path={[...own, "title"]} label={t("Title")} />}
        </List>
      </Section>
    </>
  );
}
