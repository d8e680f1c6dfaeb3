/** The teacher's choice of the quantities that pupils get, and of their digits. */

import { api } from "../core/api.ts";
import { t, translated } from "../core/text.ts";
import type { Lesson, Quantity } from "../generated/protocol.ts";
import type { Session } from "../room/session.ts";
import { Checkbox, Segmented, SelectField } from "../ui/choices.tsx";
import { openDialog } from "../ui/dialog.tsx";
import { usePending } from "../ui/hooks.ts";
import { toastError } from "../ui/toast.tsx";
import { updateLesson } from "./current.ts";

type Choice = Pick<Lesson, "readouts" | "digits">;

const FOR_THE_YOUNG = ["x", "y", "speed", "weight", "extension"];
const DIGITS = [1, 2, 3, 4, 5, 6];

export async function openReadouts(session: Session) {
  const lists = await api<Record<string, Quantity[]>>("/api/quantities").catch(toastError);
  if (!lists) return;
  const labels = new Map<string, string>();
  for (const { name, label } of Object.values(lists).flat()) {
    if (!labels.has(name)) labels.set(name, translated(label) ?? label);
  }
  openDialog(t("Readouts"), () => <Readouts session={session} labels={labels} />);
}

function Readouts({ session, labels }: { session: Session; labels: Map<string, string> }) {
  const { room } = session;
  const { lesson } = room;
  const [now, save] = usePending<Partial<Lesson>>(lesson, ({ readouts, digits }) =>
    updateLesson(session, { readouts, digits }),
  );
  const choice: Choice = { readouts: now.readouts ?? null, digits: now.digits ?? null };
  const inOrder = (keep: (name: string) => boolean) => [...labels.keys()].filter(keep);
  const shows = (name: string) => choice.readouts?.includes(name) ?? true;
  const graphed = (lesson.graphs ?? []).flatMap(({ channels, against }) => [...channels, against]);
  const young = inOrder(
    (name) => FOR_THE_YOUNG.includes(name) || graphed.some((one) => one?.quantity === name),
  );

  function toggle(changed: string, on: boolean) {
    const readouts = inOrder((name) => (name === changed ? on : shows(name)));
    return save({ ...choice, readouts: readouts.length < labels.size ? readouts : null });
  }

  return (
    <>
      <Segmented<Choice>
        label={t("Usual choices")}
        value={choice}
        options={[
          [{ readouts: null, digits: null }, t("Everything")],
          [{ readouts: young, digits: 2 }, t("Younger class")],
          [{ readouts: [], digits: null }, t("Instruments only")],
        ]}
        onChange={save}
      />
      <SelectField<number | null>
        label={t("Digits")}
        value={choice.digits}
        options={[
          [null, t("automatic")],
          ...DIGITS.map((count) => [count, String(count)] as const),
        ]}
        onChange={(digits) => save({ ...choice, digits })}
      />
      <p class="muted">{t("Pupils get only these, in tables, graphs, arrows and files.")}</p>
      <div class="readout-choices">
        {[...labels].map(([name, label]) => (
          <Checkbox
            key={name}
            label={label}
            checked={shows(name)}
            onChange={(on) => toggle(name, on)}
          />
        ))}
      </div>
    </>
  );
}
