/** Saving something as a spreadsheet. */

import { decimalComma, downloadReply } from "../core/files.ts";
import { t } from "../core/text.ts";
import type { FileReply } from "../generated/protocol.ts";
import { Button } from "./button.tsx";
import { DecimalCommaBox } from "./choices.tsx";
import { ICONS } from "./icons.ts";

type Wish = { format: "xlsx" | "csv"; decimal_comma: boolean };

export function SheetButtons({ ask }: { ask: (wish: Wish) => Promise<FileReply | null> }) {
  const save = (format: Wish["format"]) => async () => {
    const file = await ask({ format, decimal_comma: decimalComma.value });
    if (file) downloadReply(file);
  };
  return (
    <div class="row">
      <Button
        label={t("Download .xlsx")}
        icon={ICONS.download}
        kind="small"
        onClick={save("xlsx")}
      />
      <Button label={t("Download CSV")} icon={ICONS.download} kind="small" onClick={save("csv")} />
      <DecimalCommaBox />
    </div>
  );
}
