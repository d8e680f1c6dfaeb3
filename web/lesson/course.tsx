/** The ready lessons by topic, with a search: for the home page, and for a room's picker. */

import { useState } from "preact/hooks";
import { ofLesson, t, tn } from "../core/text.ts";
import type { Preset } from "../generated/protocol.ts";
import { Checkbox, Select } from "../ui/choices.tsx";
import { ScenePicture } from "../view/scene-picture.tsx";
import { EVERYTHING, suits, type Wish } from "./search.ts";
import { agesOf, TOPICS, type Topic } from "./topics.ts";

type Props = { presets: Preset[]; onPick: (preset: Preset) => void };

const TOPIC_NAMES = Object.entries(TOPICS) as [Topic, string][];
/** What has no topic is the empty bench. */
const GROUPS = [...TOPIC_NAMES, [null, t("Your own")] as const];

export function Course({ presets, onPick }: Props) {
  const [wish, setWish] = useState(EVERYTHING);
  const change = (part: Partial<Wish>) => setWish({ ...wish, ...part });
  const found = presets.filter((preset) => suits(preset, wish));
  return (
    <div class="course">
      <div class="course-search" role="search">
        <input
          class="input"
          type="search"
          aria-label={t("Search the lessons")}
          placeholder={t("Search the lessons")}
          value={wish.words}
          onInput={({ currentTarget }) => change({ words: currentTarget.value })}
        />
        <Select<Topic | null>
          label={t("Topic")}
          options={[[null, t("All topics")], ...TOPIC_NAMES]}
          value={wish.topic}
          onChange={(topic) => change({ topic })}
        />
        <Select<number | null>
          label={t("Age")}
          options={[[null, t("All ages")], ...ageChoices(presets)]}
          value={wish.age}
          onChange={(age) => change({ age })}
        />
        <Checkbox
          label={t("Practicals only")}
          checked={wish.practical}
          onChange={(practical) => change({ practical })}
        />
        <span class="muted" role="status">
          {tn("{count} lesson", "{count} lessons", found.filter(({ topic }) => topic).length)}
        </span>
      </div>
      {found.length === 0 && <p>{t("No lesson fits. Try another word, topic or age.")}</p>}
      {/* What does not suit is only hidden, and so keeps its picture. */}
      {GROUPS.map(([topic, name]) => (
        <section key={topic} hidden={!found.some((preset) => preset.topic === topic)}>
          <h3>{name}</h3>
          <ul class="gallery">
            {presets
              .filter((preset) => preset.topic === topic)
              .map((preset) => (
                <li key={preset.name} class="card lesson-card" hidden={!found.includes(preset)}>
                  <Card preset={preset} onPick={onPick} />
                </li>
              ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

function ageChoices(presets: Preset[]) {
  const ages = presets.flatMap(({ ages }) => ages ?? []);
  const youngest = Math.min(...ages);
  const years = Array.from({ length: Math.max(...ages) - youngest + 1 }, (_, i) => youngest + i);
  return years.map((age) => [age, agesOf([age, age])] as const);
}

function Card({ preset, onPick }: { preset: Preset; onPick: Props["onPick"] }) {
  const { name, title, summary, ages, practical } = preset;
  return (
    <>
      <ScenePicture path={`/api/presets/${name}?answers=false`} />
      <h4>
        <button type="button" onClick={() => onPick(preset)}>
          {ofLesson(title)}
        </button>
      </h4>
      {summary && <p class="muted">{ofLesson(summary)}</p>}
      {ages && <span class="chip ages">{agesOf(ages)}</span>}
      {practical && <span class="chip practical">{t("Practical")}</span>}
    </>
  );
}
