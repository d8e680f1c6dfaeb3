/** Calling the HTTP API. */
import { RequestError } from "./request-error.js";
import { hostKey } from "./storage.js";

/** @typedef {import("./session.js").Session} Session */
/** A lesson of the gallery. @typedef {{name: string, title: string, summary: string | null, picture: string}} Preset */

/**
 * GET, or POST when there is a body. A Blob goes as it is, anything else as JSON.
 * @param {string} path @param {Blob | object} [body]
 * @returns {Promise<any>} the answer's JSON; rejects with a RequestError
 */
export const api = (path, body) => call(path, body && post(body), (response) => response.json());

/** A room's scene. Only a host's has the class questions. @param {Session} session @param {string} query */
export function roomScene(session, query) {
  const path = `/api/rooms/${session.connection.code}/scene${query}`;
  return call(path, { headers: credentials(session) }, (response) => response.json());
}

/** A room's record as a CSV file. @param {Session} session @param {object} wish @returns {Promise<Blob>} */
export function roomRecord(session, wish) {
  const path = `/api/rooms/${session.connection.code}/csv`;
  return call(path, post(wish, credentials(session)), (response) => response.blob());
}

/** Keep a scene under a link. A class's host may use the teachers' space. @param {Session} session @param {object} scene */
export const saveScene = (session, scene) =>
  call("/api/scenes", post({ scene }, credentials(session)), (response) => response.json());

/** Who is asking, and from which room. @param {Session} session @returns {Record<string, string>} */
function credentials({ connection, room }) {
  return {
    "Gustlab-Room": connection.code,
    "Gustlab-Seat": connection.last("welcome")?.seat ?? "",
    ...(room.isHost && { "Gustlab-Host-Key": hostKey(connection.code) ?? "" }),
  };
}

/** @param {string} path @param {RequestInit | undefined} request @param {(response: Response) => Promise<any>} read */
async function call(path, request, read) {
  const response = await fetch(path, request).catch(() => {
    throw new RequestError(
      "offline",
      "The server cannot be reached. Check the network and try again.",
    );
  });
  // A proxy's own error pages are not JSON.
  const answer = await (response.ok ? read(response) : response.json()).catch(() => null);
  if (response.ok && answer !== null) return answer;
  throw new RequestError(
    answer?.code ?? "unavailable",
    answer?.message ?? `The server is not ready (status ${response.status}). Try again shortly.`,
  );
}

/** @param {Blob | object} body @param {Record<string, string>} [extra] headers @returns {RequestInit} */
function post(body, extra) {
  if (body instanceof Blob) return { method: "POST", body };
  const headers = { "Content-Type": "application/json", ...extra };
  return { method: "POST", headers, body: JSON.stringify(body) };
}
