/** Asking before something that has no undo. */

import { t } from "../../core/text.ts";
import { openDialog } from "../../ui/dialog.tsx";
import { Form } from "../../ui/form.tsx";

/** @param action names the button, and with a question mark the dialog */
export function confirm(action: string, consequence: string, run: () => Promise<unknown>) {
  openDialog(t("{action}?", { action }), (close) => (
    <Form
      parts={[<p key="consequence">{consequence}</p>]}
      action={action}
      kind="primary"
      onSubmit={() => run().then(close)}
    />
  ));
}
