/** Making another device the host. Nothing shown here would help an onlooker take control. */
import { button, h, setOptions } from "../../core/dom.js";
import { command, follow } from "../../core/session.js";
import { toast } from "../../core/toast.js";
import { dialog, labelled, switchField } from "../../core/widgets.js";

/** @param {import("../../core/session.js").Session} session */
export function handOverButton(session) {
  const { room } = session;
  const device = h("select", { class: "input", required: true });
  const keep = switchField({ label: "Keep control here too", checked: true, onChange() {} });

  function listDevices() {
    const candidates = [...room.people.values()].filter(
      ({ online, away, host }) => online && !away && !host,
    );
    candidates.sort((a, b) => a.name.localeCompare(b.name));
    setOptions(device, [
      ["", candidates.length > 0 ? "Choose a name" : "Nobody has joined yet"],
      ...candidates.map(({ id, name }) => [String(id), name]),
    ]);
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
      labelled("The name on that device", device),
      keep.element,
      h("p", { class: "muted" }, "With this off, every other device loses control, this one too."),
      h("button", { class: "button primary" }, "Give it control"),
    ),
  );
  follow(session, listDevices);
  return button({ label: "Move control to another device", onClick: () => prompt.showModal() });
}
