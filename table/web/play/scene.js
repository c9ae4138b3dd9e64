// What the parts of the board need while they are drawn, and how a thing on it becomes clickable.

import { cardElement } from "../cards/card.js";

export class Scene {
  /** The things that have a place on the page. */
  drawn = new Set();

  /**
   * @param {View} view
   * @param {Occupant[]} seats
   * @param {import("./choosing.js").Choosing | null} choosing
   * @param {import("../cards/faces.js").Faces} faces
   * @param {{ click: (id: string, card?: Card) => void, act: (upshot: import("./choosing.js").Upshot) => void }} handlers
   */
  constructor(view, seats, choosing, faces, handlers) {
    this.view = view;
    this.seats = seats;
    this.choosing = choosing;
    this.faces = faces;
    this.click = handlers.click;
    this.act = handlers.act;
    this.marks = choosing?.marks() ?? new Map();
  }

  /** The seat at the bottom of the page. */
  get near() {
    return this.view.viewer ?? "p1";
  }

  /** @param {Seat} seat */
  nameOf(seat) {
    return this.seats[indexOf(seat)]?.name || this.view.players[indexOf(seat)]?.name || seat;
  }

  /**
   * Only what is lit is a stop for Tab; the arrow keys reach the rest.
   * @template {HTMLElement} Thing
   * @param {Thing} element
   * @param {string} id
   * @param {Card} [card]
   */
  thing(element, id, card) {
    const mark = this.marks.get(id);
    this.drawn.add(id);
    element.dataset.id = id;
    element.tabIndex = mark ? 0 : -1;
    if (mark) {
      element.classList.add(mark);
      element.setAttribute("aria-pressed", String(mark === "chosen"));
    }
    element.addEventListener("click", () => this.click(id, card));
    return element;
  }

  /** @param {Card} card @param {string} zone What its movement is followed by. @param {boolean} [tile] */
  card(card, zone, tile = false) {
    const element = this.thing(cardElement(card, { tile }), card.path ?? `${zone} ${card.name}`, card);
    element.dataset.zone = zone;
    element.dataset.key = card.look?.key ?? "";
    return element;
  }
}

/** @param {Seat} seat */
export function indexOf(seat) {
  return Number(seat.slice(1)) - 1;
}

/** The style that gives an element a seat's colour. @param {Seat | null} seat */
export function seatColour(seat) {
  return { "--seat": seat && `var(--${seat})` };
}
