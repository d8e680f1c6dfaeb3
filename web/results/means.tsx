/** A line for each set of repeats. */

import { formatNumber } from "../core/numbers.ts";
import { t } from "../core/text.ts";
import type { TableProps } from "./table.ts";
import { digitsOf, headingOf, plusMinus, sourceName } from "./words.ts";

export function Means({ table: { spec, groups } }: TableProps) {
  const isMixed = groups.some(({ real }) => real);
  return (
    <>
      {groups.length > 0 && (
        <div class="sheet" role="group" aria-label={t("Means")} tabIndex={0}>
          <table class="means">
            <thead>
              <tr>
                {spec.columns.map((column) => (
                  <th key={column.name} scope="col">
                    {headingOf(column)}
                  </th>
                ))}
                <th scope="col">{t("Repeats")}</th>
                {isMixed && <th scope="col">{t("Source")}</th>}
              </tr>
            </thead>
            <tbody>
              {groups.map(({ means, half_ranges: halves, count, real }, index) => (
                <tr key={index}>
                  {spec.columns.map((column) => (
                    <td key={column.name} class="number">
                      {halves[column.name]
                        ? plusMinus(means[column.name], halves[column.name])
                        : formatNumber(means[column.name] ?? NaN, digitsOf(column))}
                    </td>
                  ))}
                  <td class="number">{count}</td>
                  {isMixed && <td>{sourceName(real)}</td>}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      <p class="muted">
        {t("Mean ± half-range of the rows that agree in the first column and in every slider.")}
      </p>
    </>
  );
}
