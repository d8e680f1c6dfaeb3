/** What the pages know of one thing on a desk. */

import type { DeskThing } from "../generated/protocol.ts";
import { sceneName } from "../room/saving.ts";

export const labelOf = ({ name, title }: DeskThing) => name || sceneName(title);

export const pathOf = ({ id }: DeskThing, rest = "") => `/api/desk/things/${id}${rest}`;

export const teacherPath = (assignment: string) => `/a/${assignment}?view=desk`;

/** As the server counts. */
export const LONGEST_NAME = 200;
export const cutToFit = (name: string) => [...name].slice(0, LONGEST_NAME).join("");
