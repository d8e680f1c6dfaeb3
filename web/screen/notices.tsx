/** Says plainly when the picture is not live, or the room is in trouble. */

import { useEffect, useState } from "preact/hooks";
import { t } from "../core/text.ts";
import type { Session } from "../room/session.ts";

/** A break shorter than this shows only in the status badge. */
const PATIENCE_MS = 1500;

export function Notices({ session: { connection, room } }: { session: Session }) {
  const live = connection.status === "live";
  const [outOfPatience, setOutOfPatience] = useState(false);
  useEffect(() => {
    setOutOfPatience(false);
    if (live) return;
    const timer = setTimeout(() => setOutOfPatience(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [live]);

  const lost =
    connection.status === "connecting"
      ? t("There is no live connection yet. A web filter may be blocking websockets.")
      : t("The connection is lost, so the picture has stopped. Reconnecting…");
  const trouble = !live && outOfPatience ? lost : room.trouble;
  if (!trouble || connection.refusal) return null;
  return (
    <p class="notice danger" role="alert">
      {trouble}
    </p>
  );
}
