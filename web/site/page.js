// Loads the program, and shows its state. docs/browser.md lists the `quadcade:` events.

const NOTICE_DURATION_MS = 15_000;
/** One byte over the program's limit, so that it reports a larger file without it being read. */
const MAX_FILE_BYTES = 64 * 2 ** 20 + 1;
/** winit throws this to leave `main` once its event loop is running. */
const EVENT_LOOP_EXCEPTION = "Using exceptions for control flow";

/** @typedef {"notice" | "exit" | "error"} MessageKind */

/** @param {string} id */
function getElement(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`index.html has no element with the id ${id}`);
  return element;
}

const canvas = getElement("quadcade");
const message = getElement("message");
const fileInput = /** @type {HTMLInputElement} */ (getElement("replay-file"));
/** @type {MessageKind | undefined} */
let messageKind;
let noticeTimeout = 0;
let acceptsReplays = false;

/**
 * The first error stays, since later ones are its consequences. A notice does not replace an exit.
 * @param {MessageKind} kind
 * @param {string} text
 */
function showMessage(kind, text) {
  if (messageKind === "error" || (messageKind === "exit" && kind === "notice")) return;
  message.className = messageKind = kind;
  message.hidden = false;
  getElement("message-text").textContent = text;
  clearTimeout(noticeTimeout);
  if (kind === "notice") {
    noticeTimeout = window.setTimeout(() => (message.hidden = true), NOTICE_DURATION_MS);
    return;
  }
  acceptsReplays = false;
  for (const id of ["loading", "open-replay", "download-replay"]) getElement(id).hidden = true;
  // A fullscreen canvas would cover the message.
  if (document.fullscreenElement) void document.exitFullscreen();
  document.exitPointerLock?.();
}

/**
 * @param {string} name
 * @param {(detail: any) => void} listener
 */
function addProgramListener(name, listener) {
  addEventListener(`quadcade:${name}`, (event) =>
    listener(/** @type {CustomEvent} */ (event).detail),
  );
}

/**
 * @param {string} id
 * @param {() => void} listener
 */
function addButtonListener(id, listener) {
  // The canvas keeps the keyboard focus, so that the game does not pause.
  getElement(id).addEventListener("mousedown", (event) => event.preventDefault());
  getElement(id).addEventListener("click", () => {
    canvas.focus();
    listener();
  });
}

/** @param {File | undefined} file */
async function openReplay(file) {
  if (!file || !acceptsReplays) return;
  try {
    const bytes = await file.slice(0, MAX_FILE_BYTES).arrayBuffer();
    if (messageKind === "notice") message.hidden = true;
    dispatchEvent(new CustomEvent("quadcade:open-replay", { detail: { name: file.name, bytes } }));
    canvas.focus();
  } catch (error) {
    showMessage("notice", `Cannot read ${file.name}: ${error}`);
  }
}

/** @param {{ name: string, bytes: Uint8Array<ArrayBuffer> }} file */
function downloadFile({ name, bytes }) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

addProgramListener("ready", () => (getElement("loading").hidden = true));
addProgramListener("notice", (detail) => showMessage("notice", detail.message));
addProgramListener("error", (detail) => showMessage("error", `Error: ${detail.message}`));
addProgramListener("exit", () => {
  // A failure to save is reported just before the exit.
  const notice =
    messageKind === "notice" && !message.hidden
      ? `${getElement("message-text").textContent}\n`
      : "";
  showMessage("exit", `${notice}The program has ended.`);
});
addProgramListener("download", downloadFile);
addProgramListener("toolbar", ({ canOpen, canDownload }) => {
  acceptsReplays = messageKind !== "exit";
  getElement("open-replay").hidden = !canOpen;
  getElement("download-replay").hidden = !canDownload;
});

addButtonListener("dismiss", () => (message.hidden = true));
addButtonListener("restart", () => location.reload());
addButtonListener("open-replay", () => fileInput.click());
addButtonListener("download-replay", () => dispatchEvent(new Event("quadcade:download-replay")));
fileInput.addEventListener("change", async () => {
  await openReplay(fileInput.files?.[0]);
  fileInput.value = "";
});

// By default, a dropped file replaces the page.
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  void openReplay(event.dataTransfer?.files[0]);
});
// A trap without a panic, as when memory runs out.
addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) {
    showMessage(
      "error",
      `Error: the program crashed, possibly for lack of memory (${error.message})`,
    );
  }
});

try {
  const { default: initialize } = await import(new URL("app.js", import.meta.url).href);
  await initialize();
  showMessage("error", "Error: the program exited before it opened a window");
} catch (error) {
  if (!String(error).includes(EVENT_LOOP_EXCEPTION)) {
    const cause = error instanceof WebAssembly.RuntimeError ? "crashed" : "cannot be loaded";
    showMessage("error", `Error: the program ${cause} (${error})`);
  }
}
