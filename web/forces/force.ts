/** What each force's file provides. */

import type { Looks } from "../edit/property-form.tsx";
import type { ForceSpec } from "../generated/protocol.ts";

export interface ForceKind {
  name: string;
  /** It acts on the whole world, so a switch with this label in the World panel places it. */
  switchLabel?: string;
  /** Its own fields, under that switch. */
  fields: Looks<ForceSpec>;
  /** Whether it has potential energy. */
  conservative: boolean;
}
