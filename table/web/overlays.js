// What appears over the page: dialogs, brief messages and downloads.

import { button, h } from "./dom.js";

/**
 * @param {string} title
 * @param {import("./dom.js").Child} content
 * @param {string} [kind] Its class.
 */
export function dialog(title, content, kind = "") {
  const close = button("✕", () => box.close(), { class: "quiet", "aria-label": "Close" });
  const box = h(
    "dialog",
    { class: kind, "aria-label": title, onclose: () => box.remove() },
    h("div", "sheet", h("header", {}, h("h2", {}, title), close), content),
  );
  box.addEventListener("pointerdown", (event) => event.target === box && box.close());
  document.body.append(box);
  box.showModal();
  return box;
}

/** @param {unknown} message */
export function toast(message) {
  const text = wordsOf(message);
  const note = h("div", { class: "toast", onclick: () => note.remove() }, text);
  document.getElementById("toasts")?.replaceChildren(note);
  setTimeout(() => note.remove(), 3000 + 40 * text.length);
}

/** @param {unknown} error */
export function wordsOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {Download[]} files */
export function download(files) {
  for (const [name, text] of files) {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
