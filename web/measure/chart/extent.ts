/** The extent of a graph's values. Gaps (NaN), where a body did not exist, are skipped. */

/** The least and greatest value; `[Infinity, -Infinity]` when there is none. */
export function extent(columns: ArrayLike<number>[]): [number, number] {
  let low = Infinity;
  let high = -Infinity;
  for (const column of columns) {
    for (let i = 0; i < column.length; i++) {
      if (column[i] < low) low = column[i];
      if (column[i] > high) high = column[i];
    }
  }
  return [low, high];
}
