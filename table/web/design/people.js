// Who plays each seat, and the links to send.

import { button, field, fill, h, keepingFocus, select } from "../dom.js";
import { toast } from "../overlays.js";
import { seatColour } from "../play/scene.js";

/** @type {[string, string][]} */
const PACES = [["0", "at once"], ["300", "quickly"], ["700", "steadily"], ["1500", "slowly"]];

/** A person, or one of these bots. @param {string[]} bots @returns {[string, string][]} */
export function occupants(bots) {
  return [["", "a person"], ...[...new Set(bots)].map((bot) => /** @type {[string, string]} */ ([bot, `the bot ${bot}`]))];
}

/** @param {string} whose @param {string} link */
function linkToCopy(whose, link) {
  const input = h("input", { readonly: true, value: link, "aria-label": `The link for ${whose}`, "data-id": link, onfocus: () => input.select() });
  const copy = async () => {
    input.select();
    // A page that is not encrypted has no clipboard, unless it is on this machine.
    if (navigator.clipboard) await navigator.clipboard.writeText(link);
    else document.execCommand("copy");
    toast(`The link for ${whose} is copied.`);
  };
  return h("div", "row link", input, button("Copy", copy, { "aria-label": `Copy the link for ${whose}` }));
}

export class People {
  element = h("div", "column people");
  #link;
  #shown = "";

  /** @param {import("../link.js").Link} link */
  constructor(link) {
    this.#link = link;
  }

  /** @param {TableState} state @param {HostState} host @param {View} view */
  show({ seats }, host, view) {
    const wanted = JSON.stringify([seats, host.bots, host.pace]);
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    const seat = (/** @type {Player} */ { player, name }, /** @type {number} */ index) => {
      const { bot, here, name: own } = seats[index];
      const onchange = () => this.#link.ask("design", "seat", { seat: player, bot: who.value || null });
      const who = select(occupants([...host.bots, ...(bot ? [bot] : [])]), bot ?? "", { onchange, "aria-label": `Who plays ${name}`, "data-id": player });
      const head = h("div", "row", h("b", { class: "player", ...seatColour(player) }, name), own, !bot && h("span", "faint", here ? "here" : "away"), who);
      return h("div", "column", head, !bot && linkToCopy(name, host.links[index]));
    };
    const pace = select(PACES, String(host.pace), { "data-id": "pace", onchange: () => this.#link.ask("design", "pace", { milliseconds: Number(pace.value) }) });
    const isLocal = /^https?:\/\/(127\.|\[::1\])/.test(host.spectators);
    const advice = isLocal && h("p", "faint", "These links work only on this machine. For friends elsewhere, start the table with --listen or --public-url.");
    keepingFocus(this.element, () =>
      fill(this.element, view.players.map(seat), h("div", "column", h("b", {}, "Spectators"), linkToCopy("spectators", host.spectators)), advice, field("Bots move", pace)),
    );
  }
}
