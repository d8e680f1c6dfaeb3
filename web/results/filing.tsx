/** A table's title and files, and the room's other tables. */

import { ofLesson, t, tn } from "../core/text.ts";
import type { OtherTable } from "../generated/protocol.ts";
import { updateLesson } from "../lesson/current.ts";
import { command, type Session } from "../room/session.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { openDialog } from "../ui/dialog.tsx";
import { TextField } from "../ui/entry.tsx";
import { ICONS } from "../ui/icons.ts";
import { Section } from "../ui/parts.tsx";
import { SheetButtons } from "../ui/sheet-buttons.tsx";
import { toast, toastError } from "../ui/toast.tsx";
import { mayChange, type TableProps, tableOf } from "./table.ts";

export function Filing({ session, table: { spec, rows, others } }: TableProps) {
  const { room, connection } = session;
  const files = (
    <SheetButtons ask={(wish) => command(session, { type: "export_table", ...wish })} />
  );
  if (!mayChange(session)) return files;

  const keep = () =>
    updateLesson(session, { table: spec }).then(
      () => toast(t("Copies and links of this scene now start with these columns.")),
      toastError,
    );
  return (
    <>
      <TextField
        label={t("Title")}
        value={ofLesson(spec.title ?? "")}
        onCommit={(title) => tableOf(session).changeSpec(() => ({ title: title || null }))}
      />
      {files}
      <div class="row">
        <Button
          label={t("Start a new table")}
          title={t("With the same columns. This one is kept.")}
          kind="small"
          disabled={rows.length === 0}
          onClick={() => command(session, { type: "new_table" })}
        />
        {/* A pupil's controller is not sent the lesson, and would wipe it. */}
        {(room.isHost || connection.view === "screen") && (
          <Button label={t("Keep these columns with the scene")} kind="small" onClick={keep} />
        )}
      </div>
      {others.length > 0 && (
        <Section title={t("Other tables")}>
          {others.map((other) => (
            <OtherRow key={other.id} session={session} other={other} />
          ))}
        </Section>
      )}
    </>
  );
}

function OtherRow({
  session,
  other: { id, title, rows },
}: {
  session: Session;
  other: OtherTable;
}) {
  const values = { title: title ? ofLesson(title) : t("Untitled") };
  const name = tn("{title}, {count} row", "{title}, {count} rows", rows, values);
  const confirm = () =>
    openDialog(t("Delete a table"), (close) => (
      <>
        <p>{t("{name}: this cannot be undone.", { name })}</p>
        <Button
          label={t("Delete it")}
          kind="primary"
          onClick={() => {
            close();
            command(session, { type: "remove_table", table: id });
          }}
        />
      </>
    ));
  return (
    <div class="row">
      <span class="grow">{name}</span>
      <Button
        label={t("Show")}
        aria-label={t("Show {name}", { name })}
        kind="small"
        onClick={() => command(session, { type: "show_table", table: id })}
      />
      <IconButton label={t("Delete {name}", { name })} icon={ICONS.trash} onClick={confirm} />
    </div>
  );
}
