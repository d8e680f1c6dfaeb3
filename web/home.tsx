/** The home page. */

import { useRef } from "preact/hooks";
import { t } from "./core/text.ts";
import { theme } from "./core/theme.ts";
import { Gallery } from "./home/gallery.tsx";
import { GustPicture } from "./home/gust.tsx";
import { JoinForm } from "./home/join.tsx";
import { Recent } from "./home/recent.tsx";
import { startFromFile, starting, startRoom } from "./home/start.tsx";
import { Button } from "./ui/button.tsx";
import { ICONS } from "./ui/icons.ts";
import { BRAND, showPage } from "./ui/page.tsx";
import { ScenePicker } from "./ui/parts.tsx";
import "./home.css";

function HomePage() {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <div class={starting.value ? "home busy" : "home"}>
      <header class="row spread">
        <a class="brand" href="/">
          {BRAND}
        </a>
        <Button
          label={t("Dark theme")}
          icon={ICONS.moon}
          labelled="never"
          kind="quiet"
          pressed={theme.isDark}
          onClick={() => theme.toggle()}
        />
      </header>
      <main>
        <section class="hero">
          <div class="pitch">
            <h1>{t("One world.\nEvery phone is a\u00a0fan.")}</h1>
            <p>
              {t(
                "A live physics lab for the whole class. Put it on the projector, share the code, and measure what happens.",
              )}
            </p>
            <div class="row">
              <Button
                label={t("Start a room")}
                kind="primary large"
                onClick={() => startRoom({})}
              />
              <Button
                label={t("Open a scene file")}
                kind="quiet"
                onClick={() => picker.current?.click()}
              />
              <ScenePicker ref={picker} onPick={startFromFile} />
            </div>
          </div>
          <div class="card join-card">
            <GustPicture />
            <JoinForm />
          </div>
        </section>
        <Recent />
        <Gallery />
      </main>
      <footer class="muted">
        {t("No accounts, no trackers and nothing to install on a phone.")}
      </footer>
    </div>
  );
}

document.title = t("Gustlab: a live physics lab for the whole class");
showPage(<HomePage />);
