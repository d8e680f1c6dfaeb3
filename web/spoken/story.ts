/** What has happened in the run: all of it as a list, and a little of it as it happens. */

import { roundTo } from "../core/math.ts";
import { observable } from "../core/observable.ts";
import { TICKS_PER_SECOND } from "../core/scale.ts";
import { t, tn } from "../core/text.ts";
import type { Hits, LoggedHit } from "../generated/protocol.ts";
import { METER_JOINT } from "../joints/joint.ts";
import { Watcher } from "../measure/data/watcher.ts";
import type { Body } from "../room/body.ts";
import type { Room } from "../room/room.ts";
import type { Session } from "../room/session.ts";
import { type Place, type Turn, Turns } from "./turns.ts";
import { coordinatesOf, extentOf, inOrderOfNote } from "./words.ts";

/** Nobody can follow more by ear. */
const FOLLOWED = 4;
/** ms: about what a screen reader needs for two short sentences. */
const BREATH = 3000;
const AT_ONCE = 2;
/** The same sentence is spoken so often until something stops, and after that only listed. */
const REPEATS = 2;
const LISTED = 100;
const HUNDREDTH = 0.01;
/** Seconds of watching within which a turn is a hit's rebound: two frames of a phone. */
const REBOUND = 0.2;

interface Happening {
  /** In seconds of watching. */
  time: number;
  sentence: string;
  place?: Place;
  bodies: string[];
  kind: Turn["kind"] | "hit" | "loss";
}

/** By axis, and then for motion down it and up it. */
const sentencesOf = (name: string) => ({
  start: [
    [t("{name} starts to move left.", { name }), t("{name} starts to move right.", { name })],
    [t("{name} starts to move down.", { name }), t("{name} starts to move up.", { name })],
    [t("{name} turns clockwise.", { name }), t("{name} turns counter-clockwise.", { name })],
  ],
  turn: [
    [t("{name} turns back to the left.", { name }), t("{name} turns back to the right.", { name })],
    [t("{name} is at its highest.", { name }), t("{name} is at its lowest.", { name })],
    [t("{name} turns clockwise.", { name }), t("{name} turns counter-clockwise.", { name })],
  ],
  stop: [[t("{name} stops.", { name })]],
});

const placeOf = ({ x, y, angle, outline }: Body): Place => [
  x,
  y,
  outline.round ? 0 : (angle * Math.max(outline.width, outline.height)) / 2,
];

class Story {
  /** For a live region. */
  @observable accessor latest = "";
  @observable accessor #all: Happening[] = [];
  #untold: Happening[] = [];
  #told = new Map<string, number>();
  #spokeAt = -Infinity;
  #silence = 0;
  #turns = new Map<string, Turns>();
  #names = new Map<string, string>();
  #known: Pick<Room, "bodies" | "joints"> | null = null;
  /** The scene's time of the last hit that is known. */
  #hitAt = 0;

  constructor(readonly session: Session) {}

  /** The latest first. */
  get lines() {
    return this.#all.map((one) => this.#line(one)).reverse();
  }

  /** @returns stops it */
  listen() {
    const { connection, room } = this.session;
    const watcher = new Watcher<Hits>(
      connection,
      BREATH / 10,
      (cursor) => ({ type: "hits", cursor }),
      (reply) => {
        for (const hit of reply.hits ?? []) this.#hit(hit);
      },
    );
    this.#startAfresh();
    const stops = [
      watcher.stop,
      room.on("jump", () => this.#startAfresh()),
      room.on("frame", () => {
        this.#look();
        this.#speak();
      }),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }

  get #now() {
    return this.session.room.moment / TICKS_PER_SECOND;
  }

  #startAfresh() {
    const hadMoved = this.#all.length > 0;
    this.#all = this.#all.filter(({ time }) => time < this.#now);
    this.#untold = [];
    this.#told.clear();
    this.#turns.clear();
    this.#known = null;
    this.#hitAt = this.session.room.time;
    if (hadMoved && this.#now === 0) this.#say(t("Back at the start."));
  }

  #look() {
    const { room } = this.session;
    if (this.#known?.bodies !== room.bodies || this.#known.joints !== room.joints) this.#recast();
    for (const [id, turns] of this.#turns) {
      const body = room.bodies.get(id) as Body;
      for (const turn of turns.take({ time: this.#now, place: placeOf(body) })) {
        const { kind, axis, sign, place } = turn;
        // Its last bounces are too small to see.
        const before = kind === "stop" ? this.#all.filter(({ bodies }) => bodies.includes(id)) : [];
        const time = Math.max(turn.time, ...before.map((one) => one.time));
        const sentence = sentencesOf(room.nameOf(id))[kind][axis][sign > 0 ? 1 : 0];
        this.#add({ kind, time, sentence, bodies: [id], ...(kind !== "start" && { place }) });
      }
    }
  }

  /** Bodies or joints have come or gone. */
  #recast() {
    const { room } = this.session;
    const { bodies, joints } = room;
    const time = this.#now;
    const lose = (sentence: string) => this.#add({ kind: "loss", time, sentence, bodies: [] });
    for (const id of this.#turns.keys()) {
      if (!bodies.has(id)) lose(t("{name} is gone.", { name: this.#names.get(id) ?? id }));
    }
    for (const id of this.#known?.joints.keys() ?? []) {
      if (!joints.has(id) && id !== METER_JOINT) {
        lose(t("{name} no longer holds.", { name: room.nameOf(id) }));
      }
    }
    const movers = inOrderOfNote(room).filter(({ fixed, fields }) => !fixed || fields.motion);
    const followed = movers.slice(0, FOLLOWED).map((body) => {
      const known = time > 0 && this.#turns.get(body.id);
      return [body.id, known || new Turns(extentOf(room), { time, place: placeOf(body) })] as const;
    });
    this.#turns = new Map(followed);
    this.#names = new Map(followed.map(([id]) => [id, room.nameOf(id)]));
    this.#known = { bodies, joints };
  }

  #hit({ time, a, b }: LoggedHit) {
    const { room } = this.session;
    if (time <= this.#hitAt || !(this.#turns.has(a) || this.#turns.has(b))) return;
    this.#hitAt = time;
    const isStill = (id: string) => room.bodies.get(id)?.fixed !== false;
    const [name, other] = (isStill(a) ? [b, a] : [a, b]).map((id) => room.nameOf(id));
    const sentence = [a, b].some(isStill)
      ? t("{name} hits {other}.", { name, other })
      : t("{name} and {other} collide.", { name, other });
    this.#add({ kind: "hit", time: time / room.scale.time, sentence, bodies: [a, b] });
  }

  /** A hit says all that its rebound would, whichever of the two is heard of first. */
  #add(next: Happening) {
    const explains = (hit: Happening, turn: Happening) =>
      hit.kind === "hit" &&
      turn.kind === "turn" &&
      hit.bodies.includes(turn.bodies[0]) &&
      Math.abs(hit.time - turn.time) < REBOUND;
    if (this.#all.some((one) => explains(one, next))) return;
    const added = (list: Happening[]) =>
      [...list.filter((one) => !explains(next, one)), next].sort((a, b) => a.time - b.time);
    this.#all = added(this.#all).slice(-LISTED);
    this.#untold = added(this.#untold).slice(-LISTED);
  }

  #speak() {
    if (performance.now() - this.#spokeAt < BREATH) return;
    const fresh = this.#untold.splice(0).flatMap((one) => {
      const times = (this.#told.get(one.sentence) ?? 0) + 1;
      this.#told.set(one.sentence, times);
      if (one.kind === "stop") this.#told.clear();
      return times <= REPEATS ? one : [];
    });
    if (fresh.length === 0) return;
    // How it ends matters most, and then what struck it.
    const rank = ({ kind }: Happening) => ["loss", "stop", "hit", "turn", "start"].indexOf(kind);
    const isFirst = (one: Happening) => fresh.find((o) => o.sentence === one.sentence) === one;
    const chosen = fresh
      .filter(isFirst)
      .sort((one, other) => rank(one) - rank(other))
      .slice(0, AT_ONCE);
    const more = fresh.length - chosen.length;
    const lines = [
      ...fresh.filter((one) => chosen.includes(one)).map((one) => this.#line(one)),
      more > 0 ? tn("{count} more event.", "{count} more events.", more) : "",
    ];
    this.#say(lines.join(" ").trim());
    this.#spokeAt = performance.now();
  }

  /** It is taken down again, or it would be read as news later, and not be spoken a second time. */
  #say(words: string) {
    this.latest = words;
    clearTimeout(this.#silence);
    this.#silence = window.setTimeout(() => Object.assign(this, { latest: "" }), BREATH);
  }

  #line({ time, sentence, place, bodies }: Happening) {
    const { scale } = this.session.room;
    const line = t("{name}: {value}", {
      name: scale.format(roundTo(time, HUNDREDTH) * scale.time, "s", 3),
      value: sentence,
    });
    return place ? `${line} ${coordinatesOf(this.session, bodies[0], place)}`.trim() : line;
  }
}

const known = new WeakMap<Room, Story>();

export function storyOf(session: Session) {
  const story = known.get(session.room) ?? new Story(session);
  known.set(session.room, story);
  return story;
}
