/** The tools: which exist, which are in sight, and which is in hand. */

import { roomCode } from "../core/address.ts";
import { Emitter } from "../core/emitter.ts";
import { observable, watch } from "../core/observable.ts";
import { readStored, writeStored } from "../core/storage.ts";
import { t } from "../core/text.ts";
import type { Lesson } from "../generated/protocol.ts";
import type { Room } from "../room/room.ts";
import type { Draw } from "../view/layers.ts";
import { isAvailable, type Shortcuts } from "./shortcuts.tsx";

export interface Pointer {
  /** In the world. */
  x: number;
  y: number;
  /** On the canvas. */
  px: number;
  py: number;
  shift: boolean;
  touch: boolean;
  /** Whether it has left the place where it was pressed. */
  dragged: boolean;
  /** How near counts as a hit, in metres. */
  slack: number;
}

/** What happens between a press and its release. */
export interface Drag {
  move?: (pointer: Pointer) => void;
  up?: (pointer: Pointer) => void;
  cancel?: () => void;
  draw?: Draw;
}

type LessonTool = NonNullable<Lesson["tools"]>[number];

export type Drawer = "shapes" | "tracks" | "joints" | "forces" | "instruments";

export interface Tool {
  id: string;
  label: string;
  icon: string;
  hint: string;
  /** Its shortcut. */
  key?: string;
  /** All but the tools for play lie in drawers, which show only while building. */
  group: "play" | Drawer;
  press: (pointer: Pointer) => Drag | null;
  cursor?: string;
  /** In sight only if the lesson's `tools`, when it has any, name this. */
  lessonTool?: LessonTool;
  /** Whether this person may use it. */
  available?: () => boolean;
}

const BUILDING_IN = "building-in";
/** The first of these that is in sight is in hand when a scene opens. */
const FIRST_CHOICES = ["wind", "grab", "select"];

/** Emits what the user did: "chosen" (a tool) and "build" (opened Build). */
export class Tools extends Emitter<{ chosen: undefined; build: undefined }> {
  /** It outlasts a run and a reload. */
  @observable accessor buildWanted = readStored(BUILDING_IN, "sessionStorage") === roomCode();
  #isFirstLesson = true;
  @observable accessor #chosen = "";
  @observable accessor openDrawer: Drawer | null = null;
  readonly all: Tool[] = [];
  #shortcuts: Shortcuts;

  constructor(
    readonly room: Room,
    shortcuts: Shortcuts,
  ) {
    super();
    this.#shortcuts = shortcuts;
    watch(
      () => this.buildWanted,
      (wanted) => writeStored(BUILDING_IN, wanted ? roomCode() : null, "sessionStorage"),
    );
    shortcuts.add({
      key: "e",
      label: t("Show or hide the building tools"),
      available: () => room.can("edit"),
      run: () => this.toggleBuilding(),
    });
  }

  /** Whoever runs time builds at time zero alone: Play puts the tools away, until a reset. */
  get building() {
    const { room } = this;
    return this.buildWanted && room.can("edit") && (room.atStart || !room.can("time"));
  }

  get inSight() {
    return this.all.filter(
      (tool) =>
        isAvailable(tool) &&
        (this.building || (tool.group === "play" && this.inLesson(tool.lessonTool))),
    );
  }

  get current() {
    const { inSight } = this;
    const choices = [this.#chosen, ...(this.buildWanted ? ["select"] : FIRST_CHOICES)];
    return choices.map((id) => inSight.find((tool) => tool.id === id)).find(Boolean) ?? null;
  }

  inLesson(lessonTool?: LessonTool) {
    return !lessonTool || (this.room.lesson.tools?.includes(lessonTool) ?? true);
  }

  add(tool: Tool) {
    this.all.push(tool);
    if (!tool.key) return;
    this.#shortcuts.add({
      key: tool.key,
      label: t("{name} tool", { name: tool.label }),
      available: () => this.inSight.includes(tool),
      run: () => this.choose(tool.id),
    });
  }

  choose(id: string) {
    this.#chosen = id;
    this.openDrawer = null;
    this.emit("chosen");
  }

  press(pointer: Pointer) {
    return this.current?.press(pointer) ?? null;
  }

  /** For a new lesson. With no bodies, there is nothing to do but build. */
  startOver() {
    const { bodies, lesson } = this.room;
    const isEmpty = bodies.size === 0 && Boolean(lesson.tools?.includes("build"));
    this.buildWanted = isEmpty || (this.#isFirstLesson && this.buildWanted);
    this.#isFirstLesson = false;
    this.#chosen = "";
  }

  toggleBuilding() {
    this.buildWanted = !this.building;
    this.choose("");
    if (this.buildWanted) this.emit("build");
  }
}
