/** The choice of language, for this device alone. */

import {
  IS_UNREVIEWED,
  LANGUAGE,
  LANGUAGES,
  nameOfLanguage,
  switchLanguage,
} from "../core/language.ts";
import { t } from "../core/text.ts";
import { Icon } from "./button.tsx";
import { Select } from "./choices.tsx";

const GLOBE =
  "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0M3 12h18M12 3c-5.3 5-5.3 13 0 18c5.3-5 5.3-13 0-18";

export const LanguageSwitch = () => (
  <label class="language">
    <Icon path={GLOBE} />
    <Select
      label={t("Language")}
      options={LANGUAGES.map((tag) => [tag, nameOfLanguage(tag)])}
      value={LANGUAGE}
      onChange={switchLanguage}
    />
  </label>
);

export const TranslationNote = () =>
  IS_UNREVIEWED ? (
    <p class="muted translation-note">
      {t("A language model made this translation, and nobody has reviewed it yet.")}
    </p>
  ) : null;
