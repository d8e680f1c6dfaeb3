/** Calling the HTTP API. Every failure is a Refusal. */

import type { Failure, Scene, ServerFacts } from "../generated/protocol.ts";
import type { Session } from "../room/session.ts";
import { LANGUAGE } from "./language.ts";
import { formatQuantity } from "./numbers.ts";
import { Refusal } from "./refusal.ts";
import { hostKey } from "./storage.ts";
import { t } from "./text.ts";

/** GET, or POST when there is a body. A Blob goes as it is, anything else as JSON. */
export const api = <Answer>(path: string, body?: Blob | object, headers?: Record<string, string>) =>
  call<Answer>(path, body ? post(body, headers) : { headers }, (response) => response.json());

/** A room's scene. Only a host's has the class questions. */
export function roomScene(session: Session, query: string) {
  const path = `/api/rooms/${session.connection.code}/scene${query}`;
  return call<Scene>(path, { headers: credentials(session) }, (response) => response.json());
}

/** A room's record as a CSV file. */
export function roomRecord(session: Session, wish: object) {
  const path = `/api/rooms/${session.connection.code}/csv`;
  return call(path, post(wish, credentials(session)), (response) => response.blob());
}

/** The server reads the bytes, in whatever encoding, and names what is wrong. */
export async function readSceneFile(file: File) {
  const { max_scene_bytes: most } = await api<ServerFacts>("/api/server");
  if (file.size <= most) return api<Scene>("/api/scenes/check", file);
  const size = formatQuantity(most / 2 ** 20, "MB");
  throw new Refusal("too_large", t("A scene file can be at most {size}.", { size }));
}

/** Who is asking, and from which room. */
export function credentials({ connection, room }: Session): Record<string, string> {
  return {
    "Gustlab-Room": connection.code,
    "Gustlab-Seat": connection.last("welcome")?.seat ?? "",
    ...(room.isHost && { "Gustlab-Host-Key": hostKey(connection.code) ?? "" }),
  };
}

async function call<Answer>(
  path: string,
  request: RequestInit,
  read: (response: Response) => Promise<Answer>,
) {
  const headers = { ...request.headers, "Accept-Language": LANGUAGE };
  const response = await fetch(path, { ...request, headers }).catch(() => {
    throw new Refusal(
      "offline",
      t("The server cannot be reached. Check the network and try again."),
    );
  });
  const answer = response.ok ? await read(response).catch(() => null) : null;
  if (answer !== null) return answer;
  // A proxy's own error pages are not JSON.
  const failure: Failure | null = await response.json().catch(() => null);
  if (failure?.code) throw Refusal.from(failure);
  const { status } = response;
  throw new Refusal(
    "unavailable",
    t("The server is not ready (status {status}). Try again shortly.", { status }),
  );
}

function post(body: Blob | object, extra?: Record<string, string>): RequestInit {
  if (body instanceof Blob) return { method: "POST", body };
  const headers = { "Content-Type": "application/json", ...extra };
  return { method: "POST", headers, body: JSON.stringify(body) };
}
