/** The words of a lesson, as the Lesson panel and the gallery show them. */

import { t } from "../core/text.ts";
import { TOPICS } from "../lesson/topics.ts";
import { SelectField } from "../ui/choices.tsx";
import { Section } from "../ui/parts.tsx";
import { Pick, Text, Tick, useField } from "./fields.tsx";
import { List } from "./list.tsx";
import { ITEMS, TEXTS } from "./places.ts";

const field = (name: keyof typeof TEXTS) => ({ path: ["lesson", name], label: TEXTS[name] });

export function TextPage() {
  const { value: sliders } = useField<object>(["parameters"]);
  return (
    <>
      <Text path={["title"]} label={TEXTS.title} />
      <Text {...field("question")} rows={1} hint={t("What the class is to find out.")} />
      <Text {...field("text")} rows={3} />
      <Section title={TEXTS.things_to_try}>
        <List<string>
          path={["lesson", "things_to_try"]}
          name={ITEMS.things_to_try}
          add={{ label: t("Add a thing to try"), make: () => "" }}
        >
          {(path, _, i) => <Text path={path} label={ITEMS.things_to_try(i + 1)} rows={1} bare />}
        </List>
      </Section>
      <Text
        {...field("formula")}
        rows={1}
        hint={t("{figure} gives a slider’s value with two digits, and {maths} is typeset.", {
          figure: `{${Object.keys(sliders)[0] ?? "mass"}:2}`,
          maths: "$v^2 = 2gh$",
        })}
      />
      <Text {...field("surprise")} rows={1} hint={t("It shows only when it is asked for.")} />
      <Section title={t("About this lesson")}>
        <Text {...field("summary")} rows={1} />
        <Pick {...field("topic")} options={[[null, t("None")], ...Object.entries(TOPICS)]} />
        <Ages />
        <Tick path={["lesson", "practical"]} label={t("It is a whole practical")} />
      </Section>
    </>
  );
}

/** One end takes the other along. */
function Ages() {
  const { draft, value, set } = useField<[number, number] | null>(["lesson", "ages"]);
  const { minimum = 0, maximum = 0 } = draft.rules(["lesson", "ages", 0]);
  const years = Array.from({ length: maximum - minimum + 1 }, (_, index) => minimum + index);
  const options = years.map((age) => [age, String(age)] as const);
  return (
    <>
      <SelectField<number | null>
        label={t("From age")}
        options={[[null, t("Any")], ...options]}
        value={value?.[0] ?? null}
        onChange={(from) => set(from && [from, Math.max(from, value?.[1] ?? from)])}
      />
      {value && (
        <SelectField
          label={t("To age")}
          options={options}
          value={value[1]}
          onChange={(to) => set([Math.min(value[0], to), to])}
        />
      )}
    </>
  );
}
