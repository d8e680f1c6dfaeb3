/** The tools: which exist, which are in sight, and which is in hand. */
import { button, h, setPressed } from "../core/dom.js";
import { Emitter } from "../core/emitter.js";
import { SCREEN_ICONS } from "./icons.js";

/**
 * @typedef {object} Pointer
 * @property {number} x in the world
 * @property {number} y
 * @property {number} px on the canvas
 * @property {number} py
 * @property {boolean} shift
 * @property {boolean} touch
 * @property {boolean} dragged whether it has left the place where it was pressed
 * @property {number} slack how near counts as a hit, in metres
 */

/**
 * What happens between a press and its release.
 * @typedef {object} Drag
 * @property {(pointer: Pointer) => void} [move]
 * @property {(pointer: Pointer) => void} [up]
 * @property {() => void} [cancel]
 * @property {import("../view/layers.js").Draw} [draw]
 */

/**
 * @typedef {object} Tool
 * @property {string} id
 * @property {string} label
 * @property {string} icon
 * @property {string} hint
 * @property {"play" | "build"} group build tools show only while building
 * @property {(pointer: Pointer) => Drag | null} press
 * @property {string} [key] its shortcut
 * @property {string} [cursor]
 * @property {string} [lessonTool] in sight only if the lesson's `tools`, when it has any, name this
 * @property {() => boolean} [available] whether this person may use it
 */

/** The first of these that is in sight is in hand when a scene opens. */
const FIRST_CHOICES = ["wind", "grab", "select"];

/** Emits "change", and for what the user did, "chosen" (a tool) and "build" (opened Build). */
export class Tools extends Emitter {
  /** @type {Tool | null} */
  current = null;
  building = false;
  #room;
  #shortcuts;
  /** @type {Map<Tool, HTMLButtonElement>} */
  #buttons = new Map();
  #rails = {
    play: h("div", { class: "rail", role: "group", "aria-label": "Tools" }),
    build: h("div", { class: "rail", role: "group", "aria-label": "Building tools" }),
  };
  #buildButton = button({
    label: "Build",
    icon: SCREEN_ICONS.build,
    kind: "quiet",
    title: "Ramps, walls and joints (E)",
    onClick: () => this.#toggleBuilding(),
  });

  /**
   * @param {HTMLElement} element @param {import("../core/room.js").Room} room
   * @param {import("./shortcuts.js").Shortcuts} shortcuts
   */
  constructor(element, room, shortcuts) {
    super();
    this.#room = room;
    this.#shortcuts = shortcuts;
    this.#rails.play.append(this.#buildButton);
    element.append(this.#rails.play, this.#rails.build);
    shortcuts.add({
      key: "e",
      label: "Show or hide the building tools",
      available: () => room.can("edit"),
      run: () => this.#toggleBuilding(),
    });
    room.on("state", () => this.refresh());
    // Its bodies come with the frame. With none, there is nothing to do but build.
    room.on("lesson", () =>
      room.once("frame", () => {
        this.building = room.bodies.size === 0 && Boolean(room.lesson.tools?.includes("build"));
        this.current = null;
        this.refresh();
      }),
    );
  }

  /** Whether something named in lessons' `tools` is in sight now. @param {string} lessonTool */
  wanted(lessonTool) {
    return this.building || this.#inLesson(lessonTool);
  }

  /** @param {string} [lessonTool] */
  #inLesson(lessonTool) {
    return !lessonTool || (this.#room.lesson.tools?.includes(lessonTool) ?? true);
  }

  /** @param {Tool} tool */
  add(tool) {
    const { id, label, icon, key } = tool;
    const title = key ? `${label} (${key.toUpperCase()})` : label;
    const element = button({ label, icon, title, kind: "quiet", onClick: () => this.choose(id) });
    this.#buttons.set(tool, element);
    this.#rails[tool.group].insertBefore(element, tool.group === "play" ? this.#buildButton : null);
    const available = () => this.#inSight(tool);
    if (key)
      this.#shortcuts.add({ key, label: `${label} tool`, available, run: () => this.choose(id) });
    this.refresh();
  }

  /** @param {string} id */
  choose(id) {
    this.current = this.#find(id) ?? this.current;
    this.refresh();
    this.emit("chosen");
  }

  /** @param {Pointer} pointer */
  press(pointer) {
    return this.current?.press(pointer) ?? null;
  }

  refresh() {
    const mayBuild = this.#room.can("edit");
    this.building &&= mayBuild;
    if (this.#room.me && !(this.current && this.#inSight(this.current))) {
      const choices = this.building ? ["select"] : FIRST_CHOICES;
      this.current = choices.map((id) => this.#find(id)).find(Boolean) ?? null;
    }
    for (const [tool, element] of this.#buttons) {
      element.hidden = !this.#inSight(tool);
      element.classList.toggle(
        "revealed",
        tool.group === "play" && !this.#inLesson(tool.lessonTool),
      );
      setPressed(element, tool === this.current);
    }
    this.#buildButton.hidden = !mayBuild;
    this.#buildButton.setAttribute("aria-expanded", String(this.building));
    this.#rails.play.hidden = !this.#room.me;
    this.#rails.build.hidden = !this.building;
    this.emit("change");
  }

  #toggleBuilding() {
    this.building = !this.building;
    this.current = null;
    this.refresh();
    this.emit("chosen");
    if (this.building) this.emit("build");
  }

  /** @param {string} id */
  #find(id) {
    return [...this.#buttons.keys()].find((tool) => tool.id === id && this.#inSight(tool));
  }

  /** @param {Tool} tool */
  #inSight({ available, group, lessonTool }) {
    if (available && !available()) return false;
    return this.building || (group === "play" && this.#inLesson(lessonTool));
  }
}
