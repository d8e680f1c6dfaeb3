/** The screen page's shared parts. Each feature gets them through its `mount(app)`. */
import { roomCode } from "../core/address.js";
import { Connection } from "../core/connection.js";
import { byId } from "../core/dom.js";
import { Room } from "../core/room.js";
import { WindSender } from "../core/wind.js";
import { View } from "../view/view.js";
import { Menu } from "./menu.js";
import { Panels } from "./panels.js";
import { Selection } from "./selection.js";
import { Shortcuts } from "./shortcuts.js";
import { Tools } from "./tools.js";

export class App {
  /** Shown inside another page, with less around the scene. */
  embedded = new URLSearchParams(location.search).get("embed") === "1";
  connection = new Connection({ code: roomCode(), view: "screen" });
  room = new Room(this.connection);
  wind = new WindSender(this.connection);
  view = new View(/** @type {HTMLCanvasElement} */ (byId("scene")), this.room, { wind: this.wind });
  camera = this.view.camera;
  selection = new Selection(this.room);
  shortcuts = new Shortcuts();
  tools = new Tools(byId("rails"), this.room, this.shortcuts);
  panels = new Panels(byId("tabs"), byId("side"), this.view.canvas, this.room);
  menu = new Menu(byId("actions"));
  slots = {
    /** In the header, beside the menu. */
    header: byId("slot-header"),
    /** Over the canvas, top centre. */
    banner: byId("slot-banner"),
    /** Over the canvas, top right. */
    cards: byId("slot-cards"),
    /** Under the canvas, before the hint. */
    context: byId("slot-context"),
    /** Under the canvas, which shrinks to make room. */
    dock: byId("slot-dock"),
    /** Along the bottom of the page. */
    bottom: byId("slot-bottom"),
  };
}
