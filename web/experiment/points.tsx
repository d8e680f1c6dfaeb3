/** Sending a point from one's own run, and seeing it among the class's. */

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { explain } from "../core/refusal.ts";
import { t } from "../core/text.ts";
import { plainUnit } from "../core/units.ts";
import type { ExperimentState } from "../generated/protocol.ts";
import { readingsFor } from "../instruments/readings.ts";
import { Graph } from "../results/graph.tsx";
import { tableOf, useTable } from "../results/table.ts";
import { pointText, titleOf } from "../results/words.ts";
import { handIn } from "../room/hand-in.ts";
import type { Session } from "../room/session.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { useFocusHeir } from "../ui/hooks.ts";
import { ICONS } from "../ui/icons.ts";
import { UnitBox, useNumberEntry } from "../ui/number-field.tsx";
import { Problem } from "../ui/parts.tsx";
import { toastError } from "../ui/toast.tsx";
import { openExperiment } from "./turn.tsx";
import { hasEnded } from "./workbench.tsx";

type Props = { session: Session; experiment: ExperimentState };

/** Each run has a sender of its own, so that no reading is left over from the one before. */
export function PointSender(props: Props & { bench: Session }) {
  const runs = useSignal(0);
  const { room } = props.bench;
  useLayoutEffect(() => room.on("jump", () => room.frame?.tick === 0 && runs.value++), []);
  return <RunSender key={runs.value} {...props} />;
}

function RunSender({ session, bench, experiment }: Props & { bench: Session }) {
  const { id, find, read, seconds } = experiment;
  const problem = useSignal("");
  const isSent = useSignal(false);
  const typed = useSignal<number | null>(null);
  const sendings = useRef(0);
  // The rule has a field of its own.
  const isTyped = read && find.reading !== "ruler";

  async function send(value: number | null) {
    const sending = ++sendings.current;
    const columns = tableOf(session).latest?.spec.columns ?? [];
    const readings = read ? readingsFor(bench, columns) : {};
    const isWanted = () => sending === sendings.current && openExperiment(session)?.id === id;
    const tell = (text: string) => {
      problem.value = text;
    };
    isSent.value = false;
    try {
      const { receipt } = await bench.connection.request({ type: "take_point", value, readings });
      await handIn(session, { type: "send_point", receipt }, isWanted, tell);
      isSent.value = isWanted();
      tableOf(session).reread();
    } catch (error) {
      tell(t("Not sent. {reason}", { reason: explain(error) }));
    }
  }

  const entry = useNumberEntry({
    label: titleOf(find),
    unit: plainUnit(find.unit),
    value: typed.value,
    placeholder: t("Your reading"),
    onCommit(value) {
      typed.value = value;
      send(value);
    },
  });
  const isDue = read ? Boolean(bench.room.frame?.tick) : hasEnded(bench, seconds);
  return (
    <div class="point-sender">
      {isTyped && (
        <div class="field-row">
          <label for={entry.input.id}>{titleOf(find)}</label>
          <UnitBox symbol={find.unit}>
            {/* Only Enter and the button hand it in, and not leaving the field. */}
            <input {...entry.input} enterKeyHint="send" onChange={undefined} />
          </UnitBox>
          {entry.problem}
        </div>
      )}
      <Button
        label={t("Send my point")}
        icon={isSent.value ? ICONS.check : undefined}
        kind={isDue && !isSent.value ? "primary" : ""}
        disabled={!isDue}
        onClick={() => (isTyped ? entry.submit() : send(null))}
      />
      <Problem text={problem.value} />
      <p class="muted" role="status">
        {isSent.value
          ? t("Sent. Your points have a ring on the graph.")
          : read
            ? t("Run it, take your reading, and send it.")
            : isDue
              ? t("Your run has been measured.")
              : t("Let it run to the end. It is measured for you.")}
      </p>
    </div>
  );
}

export function OwnPoints({ session, experiment }: Props) {
  const table = useTable(session);
  const ref = useFocusHeir<HTMLDivElement>((within) =>
    within?.parentElement?.querySelector<HTMLElement>(".run-buttons>button"),
  );
  const own = table?.rows.filter(({ point }) => point?.mine) ?? [];
  const withdraw = (row: number) =>
    session.connection
      .request({ type: "withdraw_point", row })
      .then(() => tableOf(session).reread(), toastError);
  return (
    <div class="stack results" ref={ref}>
      {own.length > 0 && (
        <ul class="own-points" aria-label={t("Your points")}>
          {own.map((row) => (
            <li key={row.id} class="number">
              {pointText(experiment, row)}
              <IconButton
                label={t("Withdraw {point}", { point: pointText(experiment, row) })}
                icon={ICONS.trash}
                onClick={() => withdraw(row.id)}
              />
            </li>
          ))}
        </ul>
      )}
      {table && table.rows.length > 0 && <Graph session={session} table={table} plain />}
    </div>
  );
}
