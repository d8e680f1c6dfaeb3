/** The socket to a room: joining, acknowledging frames, and coming back after a break. */
import { takeClaim } from "./address.js";
import { Emitter } from "./emitter.js";
import { RequestError } from "./request-error.js";
import { hostKey, saveHostKey, saveSeat, seat } from "./storage.js";

const PROTOCOL = 1;
/** Close codes that trying again cannot mend: a bad hello, a seat taken over, no such room. */
const FINAL_CLOSES = [4000, 4001, 4004];
const FIRST_RETRY_MS = 150;
const SLOWEST_RETRY_MS = 1600;
const REFUSED_RETRY_MS = 3000;
const WATCH_MS = 1000;
/** How long a socket may take to bring its welcome, which then names the room's own limit. */
const JOIN_PATIENCE_MS = 4000;

/** @typedef {{type: string} & Record<string, any>} Message */

const offline = () => new RequestError("offline", "The connection is down. Try again in a moment.");

/** Emits "status", and each message under its type. "error" is only for those without a `ref`. */
export class Connection extends Emitter {
  /** @type {"connecting" | "live" | "reconnecting" | "closed"} */
  status = "connecting";
  /** Why the server turned us away, until it lets us in. @type {Message | null} */
  refusal = null;

  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, Message>} */
  #latest = new Map();
  /** @type {Map<number, {resolve: (reply: Message) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #lastRef = 0;
  #failures = 0;
  #retryTimer = 0;
  #silentMs = 0;
  #claim = takeClaim();

  /**
   * @param {{code: string, view: "screen" | "phone", away?: boolean}} options
   * `away` is for a pupil in a private copy, who listens to the class and wants no frames
   */
  constructor({ code, view, away = false }) {
    super();
    this.code = code;
    this.view = view;
    this.away = away;
    // Counting ticks instead of reading the clock: a busy page does not blame the network.
    setInterval(() => this.#watchForSilence(), WATCH_MS);
    document.addEventListener("visibilitychange", () => {
      this.send({ type: "subscribe", frames: this.#wantsFrames });
      if (!document.hidden) this.#hurry();
    });
    addEventListener("online", () => this.#hurry());
    addEventListener("pageshow", ({ persisted }) => {
      if (persisted && this.status !== "closed") this.open();
    });
  }

  /** Connect, in place of any socket there is. */
  open() {
    this.#drop();
    if (this.status !== "connecting") this.#setStatus("reconnecting");
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = new WebSocket(`${scheme}://${location.host}/ws/${this.code}`);
    socket.onopen = () => socket.send(JSON.stringify(this.#hello()));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.#lost(code);
    this.#socket = socket;
  }

  /** @param {Message} message @returns {boolean} false if there is no connection */
  send(message) {
    if (this.status !== "live" || this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** @param {Message} message @returns {Promise<Message>} rejects with a RequestError */
  request(message) {
    return new Promise((resolve, reject) => {
      const ref = ++this.#lastRef;
      if (this.send({ ...message, ref })) this.#waiting.set(ref, { resolve, reject });
      else reject(offline());
    });
  }

  /** The newest message of a type. @param {string} type @returns {any} */
  last(type) {
    return this.#latest.get(type);
  }

  get #wantsFrames() {
    return !this.away && !document.hidden;
  }

  #hello() {
    return {
      type: "hello",
      protocol: PROTOCOL,
      view: this.view,
      away: this.away,
      seat: this.last("welcome")?.seat ?? seat(this.code) ?? undefined,
      host_key: hostKey(this.code) ?? undefined,
      claim: this.#claim ?? undefined,
    };
  }

  /** @param {Message} message */
  #receive(message) {
    this.#silentMs = 0;
    this.#latest.set(message.type, message);
    if (message.type === "frame") this.send({ type: "ack", seq: message.seq });
    if (message.type === "welcome") this.#joined(message);
    if (message.type === "host_key") this.#becameHost(message.host_key);

    const request = this.#waiting.get(message.ref);
    this.#waiting.delete(message.ref);
    if (message.type !== "error") {
      request?.resolve(message);
      this.emit(message.type, message);
    } else if (request) {
      request.reject(new RequestError(message.code, message.message));
    } else if (this.status === "live") {
      this.emit("error", message);
    }
  }

  /** @param {Message} welcome */
  #joined(welcome) {
    // With a claim the seat is a host's, and is stored when the key arrives.
    if (!(this.#claim && welcome.you.host)) saveSeat(this.code, welcome.seat);
    this.#claim = null;
    this.#failures = 0;
    this.refusal = null;
    this.#latest.delete("error");
    this.#setStatus("live");
    if (!this.#wantsFrames) this.send({ type: "subscribe", frames: false });
  }

  /** @param {string} key */
  #becameHost(key) {
    saveHostKey(this.code, key);
    saveSeat(this.code, this.last("welcome").seat);
  }

  /** @param {number} closeCode */
  #lost(closeCode) {
    this.#drop();
    const refused = closeCode >= 4000;
    this.refusal = (refused && this.last("error")) || null;
    if (FINAL_CLOSES.includes(closeCode)) return this.#setStatus("closed");
    const backoff = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, SLOWEST_RETRY_MS);
    // The random part keeps a class from coming back in the same instant.
    const wait = (refused ? REFUSED_RETRY_MS : backoff) * (0.75 + Math.random() / 2);
    this.#retryTimer = window.setTimeout(() => this.open(), wait);
    this.#setStatus(this.last("welcome") ? "reconnecting" : "connecting");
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
    const patience = live ? this.last("welcome").limits.silence_ms : JOIN_PATIENCE_MS;
    if (this.#silentMs > patience) this.#lost(1006);
  }

  #hurry() {
    if (this.#failures > 0 && this.status !== "closed" && !this.#socket) this.open();
  }

  /** @param {Connection["status"]} status */
  #setStatus(status) {
    this.status = status;
    this.emit("status", status);
  }
}
