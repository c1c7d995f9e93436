// Sends what is chosen, dropped or pasted on the first page, with progress. A refused file is
// kept, so that changing a reading option tries it again.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

const form = find("#upload", HTMLFormElement);
const picker = find("#upload [type=file]", HTMLInputElement);
const options = find("#upload details", HTMLDetailsElement);
const status = find("#upload [role=status]", HTMLElement);
const bar = find("#upload progress", HTMLProgressElement);
const refusal = find("#refusal", HTMLElement);
const cells = find("#paste textarea", HTMLTextAreaElement);

/** @type {File[]} */
let refused = [];

/** @param {File[]} files */
function send(files) {
  if (files.length === 0 || form.hasAttribute("aria-busy")) return;
  if (files.reduce((size, file) => size + file.size, 0) > Number(form.dataset.limit)) {
    refuse([], String(form.dataset.tooLarge));
    return;
  }
  const body = new FormData(form);
  body.delete("file");
  for (const file of files) body.append("file", file);

  const request = new XMLHttpRequest(); // fetch cannot report an upload's progress
  request.open("POST", "/api/v1/datasets");
  request.responseType = "json";
  request.upload.onprogress = (event) => show(event.loaded / event.total);
  request.onloadend = () => {
    if (request.status === 201) location.assign(new URL(request.response.url).pathname);
    else refuse(files, request.response?.detail ?? "The upload did not arrive. Check the connection, and that this is a file and not a folder.");
  };
  refusal.hidden = true;
  form.setAttribute("aria-busy", "true");
  show(0);
  request.send(body);
}

/** @param {number} share */
function show(share) {
  bar.value = share;
  status.textContent = share < 1 ? `Uploading, ${Math.floor(100 * share)}%` : "Reading your table…";
}

/**
 * @param {File[]} files
 * @param {string} message
 */
function refuse(files, message) {
  refused = files;
  form.removeAttribute("aria-busy");
  refusal.textContent = message;
  refusal.hidden = false;
  options.open ||= files.length > 0;
}

/** @param {string} text */
const asFile = (text) => new File([text], "Pasted cells");

picker.addEventListener("change", () => {
  send([...(picker.files ?? [])]);
  picker.value = ""; // so that choosing the same file again is a change
});

options.addEventListener("change", () => send(refused));

cells.form?.addEventListener("submit", (event) => {
  event.preventDefault();
  send([asFile(cells.value)]);
});

// A spreadsheet also puts a picture of its cells on the clipboard, so the text comes first.
addEventListener("paste", ({ target, clipboardData }) => {
  if (target === cells || !clipboardData) return;
  const text = clipboardData.getData("text/plain");
  send(text.includes("\n") ? [asFile(text)] : [...clipboardData.files]);
});

addEventListener("dragover", (event) => {
  event.preventDefault();
  form.classList.add("dragging");
});
addEventListener("dragleave", () => form.classList.remove("dragging"));
addEventListener("drop", (event) => {
  event.preventDefault();
  form.classList.remove("dragging");
  send([...(event.dataTransfer?.files ?? [])]);
});
