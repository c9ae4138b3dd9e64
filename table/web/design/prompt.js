// The REPL's commands, typed at the table.

import { h } from "../dom.js";
import { wordsOf } from "../overlays.js";

export class Prompt {
  #printout = h("pre", { class: "printout", role: "log", tabindex: 0 }, h("span", "faint", "The REPL's commands work here, and see hidden cards. Try help.\n"));
  #input = h("input", { "aria-label": "A command", placeholder: "> help", autocapitalize: "off", autocomplete: "off", spellcheck: "false" });
  /** @type {string[]} The latest first. */
  #history = [];
  #recalled = -1;

  /** @param {import("../link.js").Link} link */
  constructor(link) {
    this.#input.addEventListener("keydown", (event) => {
      if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
      event.preventDefault();
      this.#recalled = Math.max(-1, Math.min(this.#history.length - 1, this.#recalled + (event.key === "ArrowUp" ? 1 : -1)));
      this.#input.value = this.#history[this.#recalled] ?? "";
    });
    const onsubmit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      const line = this.#input.value;
      [this.#input.value, this.#recalled] = ["", -1];
      this.#history.unshift(line);
      this.#print(h("b", {}, `> ${line}\n`));
      const { output, error } = await link.ask("design", "prompt", { line }).catch((error) => ({ output: "", error: wordsOf(error) }));
      this.#print(output, error ? h("span", "bad", `${error}\n`) : "");
    };
    this.element = h("form", { class: "column prompt", onsubmit }, this.#printout, this.#input);
  }

  /** @param {...(Node | string)} parts */
  #print(...parts) {
    this.#printout.append(...parts);
    this.#printout.scrollTop = this.#printout.scrollHeight;
  }
}
