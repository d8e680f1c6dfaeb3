/** Handing in a pupil's work, through whatever passes by itself. */

import type { Refusal } from "../core/refusal.ts";
import { t } from "../core/text.ts";
import type { Command } from "../generated/protocol.ts";
import type { Session } from "./session.ts";

const PASSING = ["storage", "offline", "unavailable"];
const RESEND_MS = 1000;

/**
 * Keeps trying until it is stored or no longer wanted. Rejects if it is refused for good.
 * @param tell is given the reason for a wait, and then ""
 */
export async function handIn(
  { connection }: Session,
  message: Command,
  isWanted: () => boolean,
  tell: (text: string) => void,
) {
  while (isWanted()) {
    const error = await connection.request(message).then(
      () => null,
      (refusal: Refusal) => refusal,
    );
    if (!isWanted()) return;
    if (!error || !PASSING.includes(error.code)) {
      tell("");
      if (error) throw error;
      return;
    }
    tell(t("Not sent yet. Keep this page open: it is trying again."));
    await new Promise((resolve) => setTimeout(resolve, RESEND_MS));
  }
}
