// What has happened, with each event under its cause.

import { cardOf } from "../cards/card.js";
import { showDetails } from "../cards/zoom.js";
import { classes, h } from "../dom.js";
import { seatColour } from "./scene.js";

/** @typedef {import("../cards/faces.js").Faces} Faces */

/** @type {Record<string, string>} */
const PIPS = { C: "♣", D: "♦", H: "♥", S: "♠" };

/** `10♦` for `TD`, and any other name as it is. @param {string} name */
export function withPip(name) {
  return name.replace(/^(10|[2-9TJQKA])([CDHScdhs])$/, (_, rank, suit) => (rank === "T" ? "10" : rank) + PIPS[suit.toUpperCase()]);
}

/** A card's name, which enlarges as the card does. @param {string} name @param {Faces} faces */
export function mention(name, faces) {
  const shown = withPip(name);
  const open = () => {
    const card = faces.get(name);
    if (card) showDetails(card);
  };
  const element = h(
    "span",
    { class: classes("mention", shown !== name && "suited", /[♦♥]$/.test(shown) && "red"), onclick: open, onpointerdown: () => faces.get(name) },
    shown,
  );
  cardOf.set(element, () => faces.get(name));
  return element;
}

/** A line, with its cards and its seats picked out. @param {Line} line @param {Faces} faces @param {(seat: Seat) => string} nameOf */
export function lineParts(line, faces, nameOf) {
  const cards = [...line.cards].sort((one, other) => other.length - one.length).filter(Boolean);
  const patterns = [...cards.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")), "p[1-8]"];
  const parts = line.text.split(new RegExp(`(?<![\\p{L}\\p{N}])(${patterns.join("|")})(?![\\p{L}\\p{N}])`, "u"));
  return parts.map((part, index) => {
    if (index % 2 === 0) return part;
    return cards.includes(part) ? mention(part, faces) : h("b", { class: "player", ...seatColour(part) }, nameOf(part));
  });
}

export class Log {
  element = h("ol", { class: "log", "aria-label": "What has happened", tabindex: 0 });
  /** @type {Line[]} */
  #lines = [];
  /** @type {HTMLElement[]} One for each line. */
  #items = [];
  #names = "";
  #faces;

  /** @param {Faces} faces */
  constructor(faces) {
    this.#faces = faces;
  }

  /** @param {Line[]} lines @param {import("./scene.js").Scene} scene */
  show(lines, scene) {
    const list = this.element;
    const names = scene.view.players.map(({ player }) => scene.nameOf(player)).join("\n");
    const wasAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
    let kept = 0;
    while (names === this.#names && kept < lines.length && lines[kept] === this.#lines[kept]) kept++;
    this.#items.splice(kept).forEach((item) => item.remove());
    [this.#lines, this.#names] = [lines, names];
    for (const line of lines.slice(kept)) {
      const isHeading = line.depth === 0 && /^(turn|round) start$/.test(line.kind);
      const item = h("li", classes(isHeading && "heading"), h("span", {}, lineParts(line, this.#faces, (seat) => scene.nameOf(seat))));
      const cause = line.depth > 0 && this.#items.findLast((_, index) => lines[index].depth < line.depth);
      (cause ? (cause.querySelector(":scope > ol") ?? cause.appendChild(h("ol"))) : list).append(item);
      this.#items.push(item);
    }
    if (wasAtEnd) this.toEnd();
  }

  toEnd() {
    this.element.scrollTop = this.element.scrollHeight;
  }
}
