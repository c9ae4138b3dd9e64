// Cards as they are printed, fetched by name when they are first needed.

import { learnArt } from "./card.js";

export class Faces {
  /** @type {Map<string, Card | null>} */
  #known = new Map();
  #link;
  #onArrival;

  /** @param {import("../link.js").Link} link @param {() => void} onArrival */
  constructor(link, onArrival) {
    this.#link = link;
    this.#onArrival = onArrival;
  }

  /** Null until it has come, and if there is no such card. @param {string} name */
  get(name) {
    if (!this.#known.has(name)) {
      this.#known.set(name, null);
      this.#link.ask("play", "face", { name }).then(
        (face) => {
          if (face?.card.name !== name) return;
          learnArt(face.art);
          this.#known.set(name, face.card);
          this.#onArrival();
        },
        () => this.#known.delete(name),
      );
    }
    return this.#known.get(name) ?? null;
  }

  forget() {
    this.#known.clear();
  }
}
