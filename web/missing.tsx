/** The page for an unknown room, saved scene or address. */

import { t } from "./core/text.ts";
import { JoinForm } from "./home/join.tsx";
import { SmallPage } from "./home/small-page.tsx";
import { showPage } from "./ui/page.tsx";
import "./home.css";

const [, kind, name = ""] = location.pathname.split("/");
const code = name.toUpperCase();

function words() {
  if (kind === "r") {
    return {
      headline: /^\w{1,12}$/.test(code)
        ? t("No room has the code {code}", { code })
        : t("No room has this code"),
      advice: t(
        "Check the letters against the big screen. A room in which nothing was built or answered closes after a time, so an old link may have run out.",
      ),
    };
  }
  if (kind === "s") {
    return {
      headline: t("No scene is saved at this link"),
      advice: t(
        "The link may have been cut short, or its scene deleted, so ask for it again. If you have a room code, type it here.",
      ),
    };
  }
  return {
    headline: t("There is nothing at this address"),
    advice: t("The link may have been cut short. If you have a room code, type it here."),
  };
}

showPage(
  <SmallPage {...words()}>
    <JoinForm />
    <a href="/">{t("Start a room of your own")}</a>
  </SmallPage>,
);
