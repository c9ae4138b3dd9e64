// Looking at earlier moments, which only this browser does, and going back to one, which everyone does.

import { button, field, fill, h } from "../dom.js";

export class Timeline {
  banner = h("div", "notice past");
  #slider = h("input", { type: "range", min: 1, max: 1, value: 1, oninput: () => this.#follow() });
  #link;
  #peek;
  #isAsking = false;

  /** @param {import("../link.js").Link} link @param {(past: Past | null) => void} peek */
  constructor(link, peek) {
    this.#link = link;
    this.#peek = peek;
    const step = (/** @type {"undo" | "redo"} */ way, /** @type {string} */ label) => button(label, () => link.ask("design", way));
    this.element = h("div", "column", field("Timeline", this.#slider), h("div", "row", step("undo", "↶ Undo"), step("redo", "Redo ↷")));
  }

  get #isNow() {
    return this.#slider.value === this.#slider.max;
  }

  /** @param {number} moments */
  show(moments) {
    const wasNow = this.#isNow;
    this.#slider.max = String(moments);
    if (wasNow) this.#slider.value = this.#slider.max;
    else if (this.#isNow) this.#return();
  }

  #return() {
    this.#slider.value = this.#slider.max;
    fill(this.banner);
    this.#peek(null);
  }

  /** One request at a time, however fast the slider moves. */
  async #follow() {
    if (this.#isNow) return this.#return();
    if (this.#isAsking) return;
    const moment = Number(this.#slider.value);
    this.#isAsking = true;
    const past = await this.#link.ask("design", "peek", { moment }).finally(() => (this.#isAsking = false));
    if (this.#isNow) return;
    const rewind = () => this.#link.ask("design", "rewind", { moment }).then(() => this.#return());
    const words = h("span", {}, `After move ${moment - 1} of ${Number(this.#slider.max) - 1}`);
    fill(this.banner, words, button("Play on from here", rewind, { class: "main" }), button("Back to now", () => this.#return()));
    this.#peek(past);
    if (Number(this.#slider.value) !== moment) this.#follow();
  }
}
