/** The home page. */

import { useRef } from "preact/hooks";
import { arrivedWith } from "./core/address.ts";
import { t } from "./core/text.ts";
import { theme } from "./core/theme.ts";
import { arriveAt, openDeskDialog } from "./home/desk/link.tsx";
import { DeskSection } from "./home/desk/section.tsx";
import { desk, loadDesk, loading, openDesk } from "./home/desk/state.ts";
import { Gallery, goToGallery } from "./home/gallery.tsx";
import { GustPicture } from "./home/gust.tsx";
import { JoinForm } from "./home/join.tsx";
import { lendControl } from "./home/lend.tsx";
import { startFromFile, starting, startRoom } from "./home/start.tsx";
import { Button } from "./ui/button.tsx";
import { ICONS } from "./ui/icons.ts";
import { LanguageSwitch, TranslationNote } from "./ui/language-switch.tsx";
import { BRAND, showPage } from "./ui/page.tsx";
import { ScenePicker } from "./ui/parts.tsx";
import "./home.css";

const DESK_ICON = "M3 7h18M5 7v12M19 7v12M12 7v7h7m-4-3.5h1";

function HomePage() {
  const picker = useRef<HTMLInputElement>(null);
  const atDesk = loading.value || Boolean(desk.value?.things.length);
  return (
    <div class={`home ${starting.value ? "busy" : ""} ${atDesk ? "at-desk" : ""}`}>
      <header class="row">
        <a class="brand" href="/">
          {BRAND}
        </a>
        <span class="grow" />
        <LanguageSwitch />
        <Button label={t("Desk")} icon={DESK_ICON} kind="quiet" onClick={openDeskDialog} />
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
              {atDesk && <Button label={t("Pick a lesson")} kind="quiet" onClick={goToGallery} />}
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
        <DeskSection />
        <Gallery />
        <TranslationNote />
      </main>
      <footer class="muted">
        {t("No accounts, no trackers and nothing to install on a phone.")}
      </footer>
    </div>
  );
}

/** A key must not stay in the address bar, which may be projected. */
function followLink() {
  const key = new URLSearchParams(location.hash.slice(1)).get("desk");
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  if (key !== null) arriveAt(key);
}

document.title = t("Gustlab: a live physics lab for the whole class");
const borrower = opener && arrivedWith.get("lend");
if (borrower) {
  lendControl(borrower);
} else if (showPage(<HomePage />)) {
  openDesk();
  followLink();
  // A link that is pasted over this page's address loads nothing.
  addEventListener("hashchange", followLink);
  // The back button may bring this page back as it was left, and another tab may have saved.
  addEventListener("pageshow", ({ persisted }) => persisted && openDesk());
  document.addEventListener("visibilitychange", () => document.hidden || loadDesk());
}
