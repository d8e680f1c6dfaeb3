/** The screen page's shared parts. */

import { roomCode } from "../core/address.ts";
import { watch } from "../core/observable.ts";
import type { Lesson } from "../generated/protocol.ts";
import { Connection } from "../room/connection.ts";
import { Room } from "../room/room.ts";
import { WindSender } from "../room/wind.ts";
import { View } from "../view/view.ts";
import { Menu } from "./menu.tsx";
import { Panels } from "./panels.tsx";
import { Press } from "./pointer.ts";
import { Selection } from "./selection.ts";
import { Shortcuts } from "./shortcuts.tsx";
import { Tools } from "./tools.tsx";

export class App {
  /** Shown inside another page, with less around the scene. */
  embedded = new URLSearchParams(location.search).get("embed") === "1";
  connection = new Connection({ code: roomCode(), view: "screen" });
  room = new Room(this.connection);
  wind = new WindSender(this.connection);
  view = new View(this.room, { wind: this.wind });
  camera = this.view.camera;
  selection = new Selection(this.room);
  shortcuts = new Shortcuts();
  tools = new Tools(this.room, this.shortcuts);
  press = new Press(this.tools, this.view);
  panels = new Panels(this.view);
  menu = new Menu();

  /** Call `listener` for the first scene, and whenever this part of its lesson is another. */
  onLesson(
    part: (lesson: Partial<Lesson>) => unknown,
    listener: (lesson: Partial<Lesson>) => void,
  ) {
    const { room } = this;
    // A reset or a change of gravity describes the scene again, and must not undo the user's choices.
    watch(
      () => room.described && JSON.stringify(part(room.lesson)),
      (known) => known && listener(room.lesson),
    );
  }
}
