/** All the scene's sliders, and making one that no field has asked for. */

import { useLayoutEffect, useState } from "preact/hooks";
import { ofLesson, t } from "../core/text.ts";
import type { Parameter } from "../generated/protocol.ts";
import { TAKEN } from "../lesson/field-formula.ts";
import { RangeFields, retuned } from "../lesson/slider-settings.tsx";
import { freeName } from "../results/words.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { submitting, useFocusHeir } from "../ui/hooks.ts";
import { ICONS } from "../ui/icons.ts";
import { Text, useField } from "./fields.tsx";

/** Until the teacher types others. */
const FIRST_RANGE = { value: 1, min: 0, max: 10 };

export function SlidersPage() {
  const { draft, value: sliders, rules, set } = useField<Record<string, Parameter>>(["parameters"]);
  const all = Object.values(sliders);
  const [open, setOpen] = useState<unknown>(null);
  const ref = useFocusHeir<HTMLDivElement>((list) => list?.querySelector("[name=label]"));
  const { failure } = draft;
  useLayoutEffect(() => {
    if (failure?.path[0] === "parameters") setOpen(failure.path[1]);
  }, [failure]);

  function add(form: HTMLFormElement) {
    const label = String(new FormData(form).get("label")).trim();
    const name = freeName(label.toLowerCase(), [...TAKEN, ...Object.keys(sliders)]);
    set({
      ...sliders,
      [name]: draft.blank<Parameter>(["parameters", name], { name, label, ...FIRST_RANGE }),
    });
    setOpen(name);
    form.reset();
  }
  const remove = (gone: Parameter) =>
    set(Object.fromEntries(Object.entries(sliders).filter(([, one]) => one !== gone)));

  const most = rules.maxItems ?? Infinity;
  return (
    <div class="author-list" ref={ref}>
      <p class="muted">
        {t("To make a number follow a slider, type the slider’s name into it in Inspect or World.")}
      </p>
      <ol>
        {all.map((slider) => {
          const { name } = slider;
          const [path, label] = [["parameters", name], ofLesson(slider.label || name)];
          return (
            <li key={name} class="author-card">
              <div class="author-line">
                <button
                  type="button"
                  class="author-gist"
                  aria-expanded={name === open}
                  onClick={() => setOpen(name === open ? null : name)}
                >
                  <b>{label}</b> <code>{name}</code>
                </button>
                <IconButton
                  label={t("Delete {name}", { name: label })}
                  icon={ICONS.trash}
                  onClick={() => remove(slider)}
                />
              </div>
              {name === open && (
                <div class="stack" role="group" aria-label={label}>
                  <Text path={[...path, "label"]} label={t("Label")} />
                  <Text path={[...path, "unit"]} label={t("Unit")} isCode />
                  <RangeFields
                    parameter={slider}
                    save={(change) => draft.set(path, retuned(slider, change))}
                  />
                </div>
              )}
            </li>
          );
        })}
      </ol>
      <form class="row" onSubmit={submitting(add)}>
        <input
          class="input grow"
          name="label"
          required
          autocomplete="off"
          aria-label={t("Name of a new slider")}
          placeholder={t("Name of a new slider")}
        />
        <Button
          label={t("Add a slider")}
          icon={ICONS.plus}
          kind="small"
          disabled={all.length >= most}
          submits
        />
        <span class="muted">{t("{count} of {most}", { count: all.length, most })}</span>
      </form>
    </div>
  );
}
