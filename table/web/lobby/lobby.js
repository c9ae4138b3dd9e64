// The host's first page: pick a game, seat people and bots, or go back to an open table.

import { openGallery, refreshGallery } from "../cards/gallery.js";
import { button, capital, counted, fill, h, keepingFocus } from "../dom.js";
import { dialog, wordsOf } from "../overlays.js";
import { themeButton } from "../theme.js";
import { orderForm } from "./order.js";

export class Lobby {
  #packs = h("div", { class: "packs", role: "group", "aria-label": "Games" });
  #problem = h("pre", { class: "problem", role: "alert" });
  #form = h("div");
  #tables = h("section");
  #link;
  #pack = "";
  /** The description that the form was made from. */
  #described = "";
  /** @type {LobbyState | null} */
  #state = null;

  /** @param {HTMLElement} root @param {import("../link.js").Link} link */
  constructor(root, link) {
    this.#link = link;
    const header = h("header", {}, h("img", { src: "../page/icon.svg", alt: "" }), h("h1", {}, "Cardwright"), themeButton());
    fill(root, h("main", "lobby", header, h("section", {}, h("h2", {}, "A new game"), this.#packs, this.#problem, this.#form), this.#tables));
  }

  /** @param {LobbyState} state */
  show(state) {
    const edition = (/** @type {LobbyState | null} */ state) => state?.packs.find(({ name }) => name === this.#pack)?.edition;
    const hasChanged = edition(state) !== edition(this.#state);
    this.#state = state;
    if (!this.#pack || hasChanged) this.#choose(this.#pack || state.packs[0].name);
    if (hasChanged) refreshGallery();
    this.#showPacks();
    keepingFocus(this.#tables, () => fill(this.#tables, state.tables.length > 0 && [h("h2", {}, "Open tables"), h("ul", "tables", state.tables.map((table) => this.#table(table)))]));
  }

  #showPacks() {
    const packs = this.#state?.packs ?? [];
    const tile = (/** @type {{ name: string }} */ { name }) => button(name, () => this.#choose(name), { "aria-pressed": String(name === this.#pack), "data-id": name });
    keepingFocus(this.#packs, () => fill(this.#packs, packs.map(tile)));
    this.#problem.textContent = packs.find(({ name }) => name === this.#pack)?.problem ?? "";
  }

  /** @param {string} pack */
  async #choose(pack) {
    this.#pack = pack;
    this.#showPacks();
    try {
      const about = await this.#link.ask("lobby", "describe", { pack });
      // A saved script leaves alone what has been filled in, unless the form itself differs.
      if (pack !== this.#pack || this.#described === JSON.stringify([pack, about])) return;
      this.#described = JSON.stringify([pack, about]);
      const gallery = button(`See its ${counted(about.cards, "card")}`, () => openGallery(pack, () => this.#link.ask("lobby", "gallery", { pack })));
      const open = async (/** @type {object} */ order) => location.assign((await this.#link.ask("lobby", "open", { pack, ...order })).key);
      fill(this.#form, orderForm(pack, about, gallery, open));
    } catch (error) {
      this.#described = "";
      fill(this.#form, !this.#problem.textContent && h("pre", "problem", wordsOf(error)));
    }
  }

  /** @param {LobbyState["tables"][0]} table */
  #table({ number, pack, key, listing }) {
    const seats = listing.seats.map(({ name, bot }) => bot ?? (name || "a person")).join(", ");
    const facts = [seats, listing.over && "over", listing.notes > 0 && counted(listing.notes, "note")].filter(Boolean).join(" · ");
    const close = () => {
      const sure = button("Close it", () => this.#link.ask("lobby", "close", { table: number }).then(() => box.close()), { class: "main" });
      const box = dialog(`Close table ${number}?`, h("div", "column", h("p", {}, "Its game, its links and its notes are deleted."), sure));
    };
    const link = h("a", { href: key, "data-id": key }, h("b", {}, `${capital(pack)}, table ${number}`), h("span", "faint", facts));
    return h("li", {}, link, button("Close", close, { class: "quiet", "aria-label": `Close table ${number}`, "data-id": `close ${number}` }));
  }
}
