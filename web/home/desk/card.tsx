/** One room, scene or assignment on the desk, with what can be done to it. */

import { openHandOut } from "../../classroom/share/hand-out.tsx";
import { deskApi } from "../../core/desk-key.ts";
import { LOCALE } from "../../core/language.ts";
import { ofLesson, t, tn } from "../../core/text.ts";
import { openSetting } from "../../desk/terms.tsx";
import { LONGEST_NAME, labelOf, pathOf, teacherPath } from "../../desk/things.ts";
import type { DeskThing, Scene } from "../../generated/protocol.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { openDialog } from "../../ui/dialog.tsx";
import { Form, type FormField } from "../../ui/form.tsx";
import { usePopup, useWindowEvent } from "../../ui/hooks.ts";
import { ICONS } from "../../ui/icons.ts";
import { toastError } from "../../ui/toast.tsx";
import { ScenePicture } from "../../view/scene-picture.tsx";
import { startRoom } from "../start.tsx";
import { confirm } from "./confirm.tsx";
import { duplicate, erase, remove, rename, restore } from "./state.ts";

const CARD_ICONS = {
  more: "M5 11.5v1m7-1v1m7-1v1",
  pencil: "m4 20 1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  restore: "M4 10h11a5 5 0 0 1 0 10h-4M8 6l-4 4 4 4",
};

const TODAY = new Intl.DateTimeFormat(LOCALE, { timeStyle: "short" });
const THIS_YEAR = new Intl.DateTimeFormat(LOCALE, { day: "numeric", month: "short" });
const EARLIER = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium" });

function when({ used }: DeskThing) {
  const [then, now] = [new Date(1000 * used), new Date()];
  if (then.toDateString() === now.toDateString()) return TODAY.format(then);
  return (then.getFullYear() === now.getFullYear() ? THIS_YEAR : EARLIER).format(then);
}

function kindOf({ kind, personal, id: code }: DeskThing) {
  if (kind === "scene") return t("Scene");
  if (kind === "assignment") return t("Homework");
  return personal ? t("Personal room") : t("Room {code}", { code });
}

/** A double click in the menu closes it, and must not go on to open the card that lies under it. */
function ignoreSecondClick(event: MouseEvent) {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}

export function ThingCard({ thing }: { thing: DeskThing }) {
  const [name, title] = [labelOf(thing), ofLesson(thing.title)];
  return (
    <li class={`card lesson-card thing ${thing.kind} ${thing.deleted ? "deleted" : ""}`}>
      <ScenePicture key={thing.used} path={pathOf(thing, "/scene")} load={deskApi} />
      <span class="eyebrow">{kindOf(thing)}</span>
      <h3 title={name} onClickCapture={ignoreSecondClick}>
        {thing.deleted && name}
        {!thing.deleted && thing.kind === "room" && <a href={`/r/${thing.id}`}>{name}</a>}
        {!thing.deleted && thing.kind === "assignment" && (
          <a href={teacherPath(thing.id)}>{name}</a>
        )}
        {!thing.deleted && thing.kind === "scene" && (
          <button
            type="button"
            title={t("Teach from {name}", { name })}
            onClick={() => startRoom({ saved: thing.id })}
          >
            {name}
          </button>
        )}
      </h3>
      <div class="thing-foot">
        <span class="muted grow">
          {[when(thing), thing.kind === "room" && name !== title && title]
            .filter(Boolean)
            .join(" · ")}
        </span>
        {thing.kind === "scene" && !thing.deleted && (
          <IconButton
            label={t("Hand out {name}", { name })}
            icon={ICONS.link}
            onClick={() => openHandOut(thing)}
          />
        )}
        <Actions thing={thing} />
      </div>
    </li>
  );
}

type Action = [label: string, icon: string, run: () => unknown];

function actionsOn(thing: DeskThing): Action[] {
  if (thing.deleted) {
    return [
      [t("Restore"), CARD_ICONS.restore, () => restore(thing)],
      [t("Delete for good"), ICONS.trash, () => confirmErasing([thing])],
    ];
  }
  const source = { title: labelOf(thing), load: () => deskApi<Scene>(pathOf(thing, "/scene")) };
  const set = () => openSetting(source, (id) => location.assign(teacherPath(id)));
  return [
    [t("Rename"), CARD_ICONS.pencil, () => askName(thing)],
    thing.kind === "assignment"
      ? [t("Set for another class"), ICONS.copy, set]
      : [t("Duplicate"), ICONS.copy, () => duplicate(thing)],
    ...(thing.kind === "assignment" ? [] : [[t("Set as homework"), ICONS.check, set] as Action]),
    [t("Delete"), ICONS.trash, () => remove(thing)],
  ];
}

function Actions({ thing }: { thing: DeskThing }) {
  const { open, toggle, dismiss, whole, button } = usePopup();
  useWindowEvent("keydown", ({ key }) => open && key === "Escape" && dismiss());

  return (
    <div ref={whole}>
      <IconButton
        ref={button}
        label={t("More for {name}", { name: labelOf(thing) })}
        icon={CARD_ICONS.more}
        aria-expanded={open}
        onClick={toggle}
      />
      {open && (
        <div class="card thing-menu">
          {actionsOn(thing).map(([label, icon, run]) => (
            <Button
              key={label}
              label={label}
              icon={icon}
              kind="quiet"
              onClick={() => {
                dismiss();
                Promise.resolve(run()).catch(toastError);
              }}
            />
          ))}
        </div>
      )}
    </div>
  );
}

function askName(thing: DeskThing) {
  const field: FormField = {
    name: "name",
    label: t("Name"),
    initial: labelOf(thing),
    input: {
      autofocus: true,
      maxLength: LONGEST_NAME,
      onFocus: ({ currentTarget }) => currentTarget.select(),
    },
  };
  const note =
    thing.kind !== "room"
      ? t("Pupils who open its link see this name too.")
      : t("Only your desk shows this name.");
  openDialog(t("Rename"), (close) => (
    <Form
      parts={[
        field,
        <p key="note" class="muted">
          {note}
        </p>,
      ]}
      action={t("Rename")}
      kind="primary"
      onSubmit={({ name }) => rename(thing, name).then(close)}
    />
  ));
}

export function confirmErasing(things: DeskThing[]) {
  const consequence = tn(
    "“{name}” goes from this server, with any answers in it. This cannot be undone.",
    "All {count} go from this server, with any answers in them. This cannot be undone.",
    things.length,
    { name: labelOf(things[0]) },
  );
  confirm(t("Delete for good"), consequence, () => erase(things));
}
