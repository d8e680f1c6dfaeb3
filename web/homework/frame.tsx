/** What the pupil's page and the teacher's both have around their content. */

import { t } from "../core/text.ts";
import { PRINT_ICON } from "../print/paper.tsx";
import { Button } from "../ui/button.tsx";
import { LanguageSwitch, TranslationNote } from "../ui/language-switch.tsx";

export const PrintReport = () => (
  <Button
    label={t("Print the report")}
    icon={PRINT_ICON}
    labelled="wide"
    kind="small"
    onClick={() => print()}
  />
);

export const Footer = () => (
  <footer class="row">
    <LanguageSwitch />
    <TranslationNote />
  </footer>
);
