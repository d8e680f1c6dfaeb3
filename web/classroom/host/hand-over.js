/** Making another device the host. Nothing shown here would help an onlooker take control. */
import { button, h } from "../../core/dom.js";
import { toast } from "../../core/toast.js";
import { dialog, switchField } from "../../core/widgets.js";
import { command, follow } from "../session.js";

/** @param {import("../session.js").Session} session */
export function handOverButton(session) {
  const { room } = session;
  const device = h("select", { class: "input", required: true });
  const keep = switchField({ label: "Keep control here too", checked: true, onChange() {} });
  let listed = "";

  function listDevices() {
    const candidates = [...room.people.values()].filter((person) => person.online && !person.host);
    const ids = candidates.map(({ id }) => id).join();
    if (ids === listed && device.length > 0) return;
    listed = ids;
    const chosen = device.value;
    device.replaceChildren(
      h("option", { value: "" }, candidates.length > 0 ? "Choose a name" : "Nobody has joined yet"),
      ...candidates
        .sort((a, b) => a.name.localeCompare(b.name))
        .map(({ id, name }) => h("option", { value: id, selected: String(id) === chosen }, name)),
    );
  }

  /** @param {SubmitEvent} event */
  async function handOver(event) {
    event.preventDefault();
    const name = device.selectedOptions[0].text;
    const wish = { type: "make_host", person: Number(device.value), keep: keep.input.checked };
    prompt.close();
    if (await command(session, wish)) toast(`${name} now has control.`);
  }

  const prompt = dialog(
    { title: "Move control" },
    h(
      "form",
      { class: "stack", onsubmit: handOver },
      h("p", null, "Join this room on the other device, as a pupil would. It shows a name."),
      h("label", { class: "field" }, "The name on that device", device),
      keep.element,
      h("p", { class: "muted" }, "With this off, every other device loses control, this one too."),
      h("button", { class: "button primary" }, "Give it control"),
    ),
  );
  follow(session, listDevices);
  return button({ label: "Move control to another device", onClick: () => prompt.showModal() });
}
