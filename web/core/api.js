/** Calling the HTTP API. */

/** A request that failed. Its message is for the user. */
export class ApiError extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * GET, or POST when there is a body. A Blob goes as it is, anything else as JSON.
 * @param {string} path @param {Blob | object} [body]
 * @returns {Promise<any>} the answer's JSON; rejects with an ApiError
 */
export const api = (path, body) => call(path, body, (response) => response.json());

/** The same, for an answer that is a file. @param {string} path @param {object} body @returns {Promise<Blob>} */
export const apiFile = (path, body) => call(path, body, (response) => response.blob());

/** @param {string} path @param {Blob | object | undefined} body @param {(response: Response) => Promise<any>} read */
async function call(path, body, read) {
  const response = await fetch(path, body && post(body)).catch(() => {
    throw new ApiError("offline", "The server cannot be reached. Check the network and try again.");
  });
  // A proxy's own error pages are not JSON.
  const answer = await (response.ok ? read(response) : response.json()).catch(() => null);
  if (response.ok && answer !== null) return answer;
  throw new ApiError(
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
