/** Setting an assignment, and changing its terms. */

import { useState } from "preact/hooks";
import { api } from "../core/api.ts";
import { atDesk, deskKey, ensureDesk, withKey } from "../core/desk-key.ts";
import { codeOf } from "../core/refusal.ts";
import { t } from "../core/text.ts";
import type { DeskThing, Scene } from "../generated/protocol.ts";
import { Checkbox } from "../ui/choices.tsx";
import { openDialog } from "../ui/dialog.tsx";
import { Form, type FormField } from "../ui/form.tsx";
import { NamesField, type Pasted, readNames } from "./names.tsx";
import { askPassphrase } from "./new-room.tsx";
import { LONGEST_NAME } from "./things.ts";

export type Terms = {
  names: string[];
  names_shown: boolean;
  closes: number | null;
  own_values: boolean;
};

const MINUTE_MS = 60_000;

/** As a date field has it: this device's time, with the offset that holds on that day. */
function localTime(seconds: number) {
  const shift = new Date(1000 * seconds).getTimezoneOffset() * MINUTE_MS;
  return new Date(1000 * seconds - shift).toISOString().slice(0, "yyyy-mm-ddThh:mm".length);
}

interface TermsProps {
  terms: Terms;
  /** Given only for a new one. */
  title?: string;
  action: string;
  onSubmit(terms: Terms, name: string): Promise<unknown>;
}

export function TermsForm({ terms, title, action, onSubmit }: TermsProps) {
  const [first] = useState<Pasted>({ text: terms.names.join("\n") });
  const [pasted, setPasted] = useState(first);
  const [ownValues, setOwnValues] = useState(terms.own_values);
  const [namesShown, setNamesShown] = useState(terms.names_shown);
  const { timeZone: zone } = Intl.DateTimeFormat().resolvedOptions();
  const name: FormField = {
    name: "name",
    label: t("Name"),
    hidden: title === undefined,
    input: { placeholder: title, maxLength: LONGEST_NAME },
  };
  const closing: FormField = {
    name: "closes",
    label: t("Closing date and time ({zone})", { zone }),
    initial: terms.closes === null ? "" : localTime(terms.closes),
    input: { type: "datetime-local", min: "2000-01-01T00:00", max: "2999-12-31T23:59" },
  };

  async function submit({ closes: typed, name }: Record<string, string>) {
    const names = pasted === first ? terms.names : (await readNames(pasted)).names;
    const closes = typed ? new Date(typed).getTime() / 1000 : null;
    if (title !== undefined && closes !== null && closes < Date.now() / 1000)
      throw new Error(t("That closing date has passed already."));
    await onSubmit({ names, names_shown: namesShown, closes, own_values: ownValues }, name);
  }

  return (
    <Form
      parts={[
        name,
        closing,
        <Checkbox
          key="own"
          label={t("Other values for each pupil")}
          checked={ownValues}
          onChange={setOwnValues}
        />,
        <NamesField key="names" pasted={pasted} isShown={namesShown} onChange={setPasted} />,
        <div key="shown" hidden={!pasted.text.trim()}>
          <Checkbox
            label={t("Show the list, for pupils to pick from")}
            checked={namesShown}
            onChange={setNamesShown}
          />
        </div>,
      ]}
      action={action}
      kind="primary"
      onSubmit={submit}
    />
  );
}

interface Source {
  title: string;
  load(): Promise<Scene>;
  /** Those of a class's host, who needs no passphrase. */
  headers?: Record<string, string>;
}

/** @param done is given its id */
export function openSetting({ title, load, headers }: Source, done: (id: string) => void) {
  const action = t("Set as homework");

  async function set(terms: Terms, name: string) {
    const wish = { scene: await load(), name, terms };
    const send = () =>
      api<DeskThing>("/api/desk/assignments", wish, { ...headers, ...withKey(deskKey()) });
    done((await atDesk(send)).id);
  }

  const setOrAsk = (terms: Terms, name: string) =>
    set(terms, name).catch((error) => {
      if (codeOf(error) !== "passphrase") throw error;
      const onSubmit = (given: string) => ensureDesk(given).then(() => set(terms, name));
      askPassphrase({ action, onSubmit });
    });

  openDialog(action, (close) => (
    <TermsForm
      terms={{ names: [], names_shown: false, closes: null, own_values: true }}
      title={title}
      action={t("Make the link")}
      onSubmit={(terms, name) => setOrAsk(terms, name).then(close)}
    />
  ));
}
