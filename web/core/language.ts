/** The page's language, which the server chose, and the way to another. */

const { lang, dataset } = document.documentElement;

export const LANGUAGE = lang || "en";
export const LANGUAGES = dataset.languages?.split(" ") ?? [LANGUAGE];
export const IS_UNREVIEWED = dataset.reviewed === "no";

const plain = (tag: string) => tag.split("-")[0].toLowerCase();
const isForWantOfOwn = LANGUAGE === "en" && dataset.chosen !== "yes";

/** For numbers and dates. `undefined` is the device's own, which knows its country. */
export const LOCALE =
  isForWantOfOwn || plain(navigator.language) === plain(LANGUAGE) ? undefined : LANGUAGE;

const YEAR_SECONDS = 365 * 86400;

/** Inside another site a cookie may not last, and the address then carries the choice. */
export function switchLanguage(tag: string) {
  const address = new URL(location.href);
  if (self === top) {
    // biome-ignore lint/suspicious/noDocumentCookie: iOS 15 has no cookie store.
    document.cookie = `lang=${tag};path=/;max-age=${YEAR_SECONDS};samesite=lax`;
  }
  if (self === top && document.cookie.includes(`lang=${tag}`)) address.searchParams.delete("lang");
  else address.searchParams.set("lang", tag);
  history.replaceState(history.state, "", address);
  location.reload();
}

/** In that language itself, so that its speakers find it. */
export function nameOfLanguage(tag: string) {
  const name = new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
  return name[0].toLocaleUpperCase(tag) + name.slice(1);
}
