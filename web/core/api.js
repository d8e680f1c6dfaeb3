/** Calling the HTTP API. */
import { RequestError } from "./request-error.js";
import { hostKey } from "./storage.js";

/** A lesson of the gallery. @typedef {{name: string, title: string, summary: string | null, picture: string}} Preset */

/**
 * GET, or POST when there is a body. A Blob goes as it is, anything else as JSON.
 * @param {string} path @param {Blob | object} [body]
 * @returns {Promise<any>} the answer's JSON; rejects with a RequestError
 */
export const api = (path, body) => call(path, body && post(body), (response) => response.json());

/** The same, for an answer that is a file. @param {string} path @param {object} body @returns {Promise<Blob>} */
export const apiFile = (path, body) => call(path, post(body), (response) => response.blob());

/**
 * A room's scene. Only a host's has the class questions.
 * @param {import("./session.js").Session} session @param {string} query
 */
export function roomScene({ connection: { code }, room: { isHost } }, query) {
  const request = isHost ? { headers: { "Gustlab-Host-Key": hostKey(code) ?? "" } } : {};
  return call(`/api/rooms/${code}/scene${query}`, request, (response) => response.json());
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

/** @param {Blob | object} body @returns {RequestInit} */
function post(body) {
  if (body instanceof Blob) return { method: "POST", body };
  const headers = { "Content-Type": "application/json" };
  return { method: "POST", headers, body: JSON.stringify(body) };
}
