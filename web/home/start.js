/** Making a room and going there as its host. */
import { api } from "../core/api.js";
import { h } from "../core/dom.js";
import { remember } from "../core/remembered.js";
import { RequestError } from "../core/request-error.js";
import { readSceneFile } from "../core/scene-file.js";
import { saveHostKey } from "../core/storage.js";
import { toast, toastError } from "../core/toast.js";
import { dialog, errorLine, labelled } from "../core/widgets.js";

/** @typedef {{preset?: string, scene?: object, passphrase?: string}} Wish */

// The back button may bring this page back as it was left.
addEventListener("pageshow", () => setBusy(false));

/** @param {Wish} wish */
export async function startRoom(wish) {
  try {
    await create(wish);
  } catch (error) {
    if (error instanceof RequestError && error.code === "passphrase") askPassphrase(wish);
    else toastError(error);
  }
}

/** @param {File} file */
export async function startFromFile(file) {
  try {
    await startRoom({ scene: await readSceneFile(file) });
  } catch (error) {
    toast(`${file.name} cannot be opened. ${error.message}`, "error");
  }
}

/** A second click while the first is under way makes no second room. @param {Wish} wish */
async function create(wish) {
  if (document.body.classList.contains("busy")) return;
  setBusy(true);
  try {
    const { code, host_key, title } = await api("/api/rooms", wish);
    saveHostKey(code, host_key);
    remember(`/r/${code}`, title);
    location.assign(`/r/${code}`);
  } catch (error) {
    setBusy(false);
    throw error;
  }
}

/** @param {boolean} busy */
function setBusy(busy) {
  document.body.classList.toggle("busy", busy);
}

/** @param {Wish} wish */
function askPassphrase(wish) {
  const input = h("input", {
    class: "input",
    type: "password",
    autocomplete: "current-password",
    required: true,
  });
  const problem = errorLine();
  const form = h(
    "form",
    { class: "stack" },
    h("p", null, "Starting a room here takes your school’s passphrase. Pupils need none to join."),
    labelled("Passphrase", input),
    problem,
    h("button", { class: "button primary" }, "Start the room"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    create({ ...wish, passphrase: input.value }).catch((error) => {
      problem.textContent = error.message;
      input.select();
    });
  });
  const prompt = dialog({ title: "For teachers" }, form);
  prompt.addEventListener("close", () => prompt.remove());
  prompt.showModal();
  input.focus();
}
