/** The lessons, each a picture that starts a room. */

import { useLayoutEffect, useState } from "preact/hooks";
import { api } from "../core/api.ts";
import { explain } from "../core/refusal.ts";
import { t } from "../core/text.ts";
import type { Preset } from "../generated/protocol.ts";
import { Course } from "../lesson/course.tsx";
import { Button } from "../ui/button.tsx";
import { startRoom } from "./start.tsx";

export function goToGallery() {
  const heading = document.getElementById("gallery-title");
  heading?.focus();
  heading?.scrollIntoView();
}

export function Gallery() {
  const [presets, setPresets] = useState<Preset[]>([]);
  const [reason, setReason] = useState("");

  function load() {
    setReason("");
    api<Preset[]>("/api/presets").then(setPresets, (error) => setReason(explain(error)));
  }

  useLayoutEffect(load, []);
  return (
    <section aria-labelledby="gallery-title">
      <h2 id="gallery-title" tabIndex={-1}>
        {t("Or start from a lesson")}
      </h2>
      {reason && (
        <p class="notice warn row">
          {t("The lessons did not load. {reason}", { reason })}
          <Button label={t("Try again")} kind="small" onClick={load} />
        </p>
      )}
      {presets.length > 0 && (
        <Course presets={presets} onPick={({ name }) => startRoom({ preset: name })} />
      )}
    </section>
  );
}
