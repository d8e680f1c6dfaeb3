/** The socket to a room: joining, acknowledging frames, and coming back after a break. */

import { batch, type Signal, signal } from "@preact/signals";
import { takeClaim, wantsDisplay } from "../core/address.ts";
import { deskKey } from "../core/desk-key.ts";
import { Emitter } from "../core/emitter.ts";
import { LANGUAGE } from "../core/language.ts";
import { observable } from "../core/observable.ts";
import { Refusal } from "../core/refusal.ts";
import { hostKey, saveHostKey, saveSeat, seat } from "../core/storage.ts";
import { t } from "../core/text.ts";
import type {
  AnswersReply,
  Command,
  CopiedReply,
  DoneReply,
  EditedReply,
  FileReply,
  Hello,
  HitsReply,
  InstrumentsReply,
  MeasuredReply,
  PastQuestionsReply,
  PointReply,
  ReadoutReply,
  SeriesReply,
  ServerMessage,
  TableReply,
  WelcomeMessage,
} from "../generated/protocol.ts";

const PROTOCOL = 1;
/** Close codes that trying again cannot mend: a bad hello, a seat taken over, no such room. */
const FINAL_CLOSES = [4000, 4001, 4004];
const FIRST_RETRY_MS = 150;
const SLOWEST_RETRY_MS = 1600;
const REFUSED_RETRY_MS = 3000;
/** Of the server's window, that leaves a quarter of a second for the round trip. */
const FRAMES_AN_ACK = 4;
const WATCH_MS = 1000;
/** How long a socket may take to bring its welcome, which then names the room's own limit. */
const JOIN_PATIENCE_MS = 4000;

/** Each message, by its type. */
export type Messages = { [Message in ServerMessage as Message["type"]]: Message };

/** The commands that are answered by more than "done". */
interface Replies {
  copy: CopiedReply;
  edit: EditedReply;
  export_answers: FileReply;
  export_table: FileReply;
  hits: HitsReply;
  instruments: InstrumentsReply;
  join_experiment: CopiedReply;
  measure: MeasuredReply;
  open_point: CopiedReply;
  past_questions: PastQuestionsReply;
  read_answers: AnswersReply;
  readout: ReadoutReply;
  series: SeriesReply;
  table: TableReply;
  take_point: PointReply;
}
export type ReplyTo<Sent extends Command> = Sent["type"] extends keyof Replies
  ? Replies[Sent["type"]]
  : DoneReply;

const offline = () => new Refusal("offline", t("The connection is down. Try again in a moment."));

/** Emits each message under its type. "error" is only for those without a `ref`. */
export class Connection extends Emitter<Messages> {
  @observable accessor status: "connecting" | "live" | "reconnecting" | "closed" = "connecting";
  /** Why the server turned us away, until it lets us in. */
  @observable accessor refusal: Refusal | null = null;
  readonly code: string;
  readonly view: "screen" | "phone";
  readonly away: boolean;

  #socket: WebSocket | null = null;
  #latest = new Map<string, Signal<ServerMessage | undefined>>();
  #waiting = new Map<
    number | undefined,
    { resolve(reply: ServerMessage): void; reject(error: Refusal): void }
  >();
  #lastRef = 0;
  #failures = 0;
  #frames = 0;
  #retryTimer = 0;
  #silentMs = 0;
  #claim = takeClaim();
  #key: string | undefined;
  #watchTimer: number;
  #listening = new AbortController();

  /**
   * @param options `away` is for a pupil in a private copy, who listens to the class and wants no
   * frames. `key` is a host key that this browser does not keep among those of its rooms.
   */
  constructor({
    code,
    view,
    away = false,
    key,
  }: Pick<Connection, "code" | "view"> & { away?: boolean; key?: string }) {
    super();
    this.code = code;
    this.view = view;
    this.away = away;
    this.#key = key;
    // Counting ticks instead of reading the clock: a busy page does not blame the network.
    this.#watchTimer = window.setInterval(() => this.#watchForSilence(), WATCH_MS);
    const untilClosed = { signal: this.#listening.signal };
    const followSight = () => {
      this.send({ type: "subscribe", frames: this.#wantsFrames });
      if (!document.hidden) this.#hurry();
    };
    const resume = ({ persisted }: PageTransitionEvent) => {
      if (persisted && this.status !== "closed") this.open();
    };
    document.addEventListener("visibilitychange", followSight, untilClosed);
    addEventListener("online", () => this.#hurry(), untilClosed);
    addEventListener("pageshow", resume, untilClosed);
  }

  /** Connect, in place of any socket there is. */
  open() {
    this.#drop();
    if (this.status !== "connecting") this.status = "reconnecting";
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = new WebSocket(`${scheme}://${location.host}/ws/${this.code}?lang=${LANGUAGE}`);
    socket.onopen = () => socket.send(JSON.stringify(this.#hello()));
    socket.onmessage = ({ data }) => batch(() => this.#receive(JSON.parse(data)));
    socket.onclose = ({ code }) => this.#lost(code);
    this.#socket = socket;
  }

  /** For good. */
  close() {
    this.#drop();
    clearInterval(this.#watchTimer);
    this.#listening.abort();
    this.status = "closed";
  }

  /** @returns false if there is no connection */
  send(message: Command): boolean {
    if (this.status !== "live" || this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** Rejects with a Refusal. */
  request<Sent extends Command>(message: Sent) {
    return new Promise<ServerMessage>((resolve, reject) => {
      const ref = ++this.#lastRef;
      if (this.send({ ...message, ref })) this.#waiting.set(ref, { resolve, reject });
      else reject(offline());
    }) as Promise<ReplyTo<Sent>>;
  }

  /** The newest message of a type. It can be followed, like an observable. */
  last<Type extends keyof Messages>(type: Type) {
    return this.#newest(type).value as Messages[Type] | undefined;
  }

  /** The room's limits. Only for what cannot happen before the welcome. */
  get limits() {
    return (this.last("welcome") as WelcomeMessage).limits;
  }

  #newest(type: string) {
    const newest = this.#latest.get(type) ?? signal<ServerMessage>();
    this.#latest.set(type, newest);
    return newest;
  }

  get #wantsFrames() {
    return !this.away && !document.hidden;
  }

  #hello(): Hello {
    return {
      type: "hello",
      protocol: PROTOCOL,
      view: this.view,
      away: this.away,
      display: wantsDisplay,
      seat: this.last("welcome")?.seat ?? seat(this.code) ?? undefined,
      host_key: this.#key ?? hostKey(this.code) ?? undefined,
      claim: this.#claim ?? undefined,
      desk: deskKey() ?? undefined,
    };
  }

  #receive(message: ServerMessage) {
    this.#silentMs = 0;
    this.#newest(message.type).value = message;
    // An acknowledgement costs the server as much as a frame, and covers those before it.
    if (message.type === "frame" && this.#frames++ % FRAMES_AN_ACK === 0) {
      this.send({ type: "ack", seq: message.seq });
    }
    if (message.type === "welcome") this.#joined(message);
    if (message.type === "host_key") this.#becameHost(message.host_key);

    const ref = "ref" in message ? message.ref : undefined;
    const request = this.#waiting.get(ref);
    this.#waiting.delete(ref);
    if (message.type !== "error") {
      request?.resolve(message);
      this.emit(message.type, message);
    } else if (request) {
      request.reject(Refusal.from(message));
    } else if (this.status === "live") {
      this.emit("error", message);
    }
  }

  #joined(welcome: WelcomeMessage) {
    // A new host's seat is stored when its key arrives.
    if (!welcome.you.host || hostKey(this.code)) saveSeat(this.code, welcome.seat);
    this.#claim = null;
    this.#failures = 0;
    this.refusal = null;
    this.#newest("error").value = undefined;
    this.status = "live";
    if (!this.#wantsFrames) this.send({ type: "subscribe", frames: false });
  }

  #becameHost(key: string) {
    saveHostKey(this.code, key);
    saveSeat(this.code, this.last("welcome")?.seat ?? null);
  }

  #lost(closeCode: number) {
    this.#drop();
    const refused = closeCode >= 4000;
    const error = this.last("error");
    this.refusal = refused && error ? Refusal.from(error) : null;
    if (FINAL_CLOSES.includes(closeCode)) {
      this.status = "closed";
      return;
    }
    const backoff = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, SLOWEST_RETRY_MS);
    // The random part keeps a class from coming back in the same instant.
    const wait = (refused ? REFUSED_RETRY_MS : backoff) * (0.75 + Math.random() / 2);
    this.#retryTimer = window.setTimeout(() => this.open(), wait);
    this.status = this.last("welcome") ? "reconnecting" : "connecting";
  }

  #drop() {
    clearTimeout(this.#retryTimer);
    this.#silentMs = 0;
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    for (const { reject } of this.#waiting.values()) reject(offline());
    this.#waiting.clear();
  }

  /** After a locked screen or a change of network, a dead socket can still look open. */
  #watchForSilence() {
    const live = this.status === "live";
    if (!this.#socket || document.hidden || (live && !this.#wantsFrames)) return;
    this.#silentMs += WATCH_MS;
    const patience = live ? this.limits.silence_ms : JOIN_PATIENCE_MS;
    if (this.#silentMs > patience) this.#lost(1006);
  }

  #hurry() {
    if (this.#failures > 0 && this.status !== "closed" && !this.#socket) this.open();
  }
}
