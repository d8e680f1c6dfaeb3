/** The way into the spoken scene. It is all that a page loads until somebody uses it. */

import type { ComponentChildren } from "preact";
import { preference } from "../core/storage.ts";
import { t } from "../core/text.ts";
import { Button } from "../ui/button.tsx";
import { openDialog } from "../ui/dialog.tsx";

/** Null until the description has first been opened, which switches it on. */
export const narrating = preference<boolean | null>("narrating", null);
export const DESCRIBE = t("Describe the scene");

export function openDescription(content: () => ComponentChildren) {
  narrating.value ??= true;
  openDialog(t("The scene in words"), content);
}

export const DescribeButton = ({ content }: { content: () => ComponentChildren }) => (
  <Button label={DESCRIBE} kind="on-focus" onClick={() => openDescription(content)} />
);
