// One zone, drawn as its declaration suggests: a row, a pile, a map, a grid or the stack.

import { cardElement, unknownCard } from "../cards/card.js";
import { inspectable } from "../cards/zoom.js";
import { button, classes, counted, h } from "../dom.js";
import { dialog } from "../overlays.js";
import { mention } from "./log.js";
import { cellId } from "./routes.js";
import { indexOf, seatColour } from "./scene.js";

/** @typedef {import("./scene.js").Scene} Scene */

/** A zone out of play that holds more is a pile. */
const MOST_SPREAD = 12;

/** @param {Zone} zone @returns {"grid" | "single" | "stack" | "pile" | "piles" | "map" | "row"} */
export function shapeOf(zone) {
  if (typeof zone.layout === "object") return "grid";
  const isGrouped = zone.cards.some((card) => card.group !== null);
  if (zone.count_only) return isGrouped ? "piles" : "pile";
  if (zone.layout === "single" || zone.layout === "stack") return zone.layout;
  const isWhole = zone.in_full && zone.cards.length === zone.count;
  const isHeap = zone.layout === "pile" || zone.name === "graveyard" || (zone.count > MOST_SPREAD && zone.name !== "hand");
  if (isHeap && !zone.in_play && !isWhole) return "pile";
  return isGrouped && zone.name !== "hand" ? "map" : "row";
}

/** @param {Card[]} cards */
function groups(cards) {
  const names = [...new Set(cards.map((card) => card.group ?? ""))];
  return names.map((name) => ({ name, cards: cards.filter((card) => (card.group ?? "") === name) }));
}

/** @param {Scene} scene @param {Zone} zone @param {string} title @param {Card[]} cards */
function browse(scene, zone, title, cards) {
  const known = [...cards.filter((card) => !card.hidden), ...zone.remembered.flatMap((name) => scene.faces.get(name) ?? [])];
  const unknown = (cards === zone.cards ? zone.count : cards.length) - known.length;
  const rest = unknown > 0 && h("p", "faint", `${counted(unknown, "card")} that you cannot see.`);
  dialog(title, [h("div", "gallery", known.map(inspectable)), rest, zone.count === 0 && h("p", "faint", "It is empty.")], known.length > 3 ? "wide" : "");
}

/** @param {Scene} scene @param {Zone} zone @param {string} title @param {string} place @param {{ name: string, cards: Card[] }} [group] */
function pile(scene, zone, title, place, group) {
  const [cards, count] = group ? [group.cards, group.cards.length] : [zone.cards, zone.count];
  // A pile lists its top first, and only what is known; a row lists its newest last.
  const top = zone.layout === "pile" ? (cards.length === count ? cards[0] : null) : cards.at(-1);
  const face = count === 0 ? h("span", "card empty") : cardElement({ ...(top ?? unknownCard("a card")), pile: null }, { still: true });
  Object.assign(face.dataset, count > 0 && { zone: place, key: top?.look?.key ?? "" });
  const label = { class: classes("pile", group && "large"), "aria-label": `${title} ${group?.name ?? ""}: ${counted(count, "card")}` };
  const parts = [face, !group && h("span", "count", count), !group && h("span", "label", zone.name)];
  return button(parts, () => browse(scene, zone, title, cards), { ...label, "data-id": `${place} ${group?.name ?? ""}`, tabindex: -1 });
}

/** The far side is at the top. @param {Scene} scene @param {Zone} zone @param {string} place */
function grid(scene, zone, place) {
  const { columns, rows } = typeof zone.layout === "object" ? zone.layout.grid : { columns: 0, rows: 0 };
  const upTo = (/** @type {number} */ last) => Array.from({ length: last }, (_, index) => index + 1);
  const own = indexOf(scene.near) % 2 === 0 ? 1 : -1;
  const cell = (/** @type {number} */ x, /** @type {number} */ y) => {
    const card = zone.cards.find(({ cell }) => cell?.[0] === x && cell[1] === y);
    const isPicked = !card || scene.marks.has(cellId(x, y));
    const square = isPicked && scene.thing(h("button", { type: "button", class: "square", "aria-label": `cell ${x},${y}` }, `${x},${y}`), cellId(x, y));
    const held = card && h("div", { class: "owned", ...seatColour(card.controller) }, scene.card(card, place));
    return h("div", { class: "cell", ...seatColour(y > 0 ? "p1" : "p2") }, held, square);
  };
  const ys = [...upTo(rows).reverse().map((y) => -own * y), ...upTo(rows).map((y) => own * y)];
  return h("div", { class: "grid", "--columns": columns }, ys.flatMap((y) => upTo(columns).map((x) => cell(x, y))));
}

/** @param {Scene} scene @param {Zone} zone @param {string} place */
function map(scene, zone, place) {
  const isLarge = zone.count > 2 * MOST_SPREAD;
  // A line of the game's status that begins with a region's name belongs to it.
  const about = (/** @type {string} */ name) => scene.view.game.status?.find((line) => line.startsWith(`${name}: `))?.slice(name.length + 2);
  const region = (/** @type {{ name: string, cards: Card[] }} */ { name, cards }) =>
    h("section", { class: "region", "aria-label": name }, h("h3", {}, name, h("span", {}, about(name))), h("div", isLarge ? "tiles" : "cards", cards.map((card) => scene.card(card, place, isLarge))));
  return h("div", classes("map", isLarge && "large"), groups(zone.cards).map(region));
}

/** @param {Scene} scene @param {Zone} zone @param {string} place @param {Seat | null} owner */
function row(scene, zone, place, owner) {
  const choosing = scene.choosing;
  const hasGaps = choosing?.row === zone.name && (owner ?? choosing.decision.player) === choosing.decision.player && zone.count > 0 && zone.layout === "row";
  const gap = (/** @type {number} */ slot) =>
    hasGaps &&
    button("+", () => scene.act(choosing.place(slot)), {
      class: classes("gap", choosing.slot === slot && "chosen"),
      "data-id": `slot ${slot}`,
      "aria-label": slot < zone.count ? `Place it at ${slot + 1} of ${zone.count + 1}` : "Place it last",
    });
  const held = (/** @type {Card} */ card, /** @type {number} */ index) => {
    const isOwned = !owner && card.controller && card.pile === null && (zone.in_play || zone.layout === "stack");
    const aims = [zone.layout === "stack" && index === 0 && "next", ...card.targets.map((target) => `→ ${target}`)].filter(Boolean);
    const attributes = { class: classes("held", isOwned && "owned"), ...seatColour(isOwned ? card.controller : null) };
    return [gap(Number(/\[(\d+)\]$/.exec(card.path ?? "")?.[1] ?? index)), h("div", attributes, scene.card(card, place), aims.length > 0 && h("span", "label", aims.join(" ")))];
  };
  const isFan = zone.count > 0 && zone.cards.every((card) => (card.look ? card.look.index : card.clues.length === 0));
  return h("div", { class: classes("cards", isFan && "fan"), "--count": zone.count }, groups(zone.cards).flatMap(({ cards }) => cards).flatMap(held), gap(zone.count));
}

/** @param {Scene} scene @param {Zone} zone @param {Seat | null} owner */
export function zoneElement(scene, zone, owner) {
  const [shape, place] = [shapeOf(zone), `${owner ?? "game"}.${zone.name}`];
  const title = owner ? `${scene.nameOf(owner)}'s ${zone.name}` : zone.name;
  const isCovered = zone.count > 0 && owner !== scene.view.viewer && zone.cards.every((card) => card.hidden && card.clues.length === 0 && !scene.marks.has(card.path ?? ""));
  const content = {
    grid: () => grid(scene, zone, place),
    map: () => map(scene, zone, place),
    pile: () => pile(scene, zone, title, place),
    piles: () => h("div", "cards", groups(zone.cards).map((group) => pile(scene, zone, title, place, group))),
    row: () => row(scene, zone, place, owner),
    single: () => row(scene, zone, place, null),
    stack: () => row(scene, zone, place, owner),
  }[shape]();
  const known = zone.remembered.length > 0 && h("span", "known", "known: ", zone.remembered.map((name) => mention(name, scene.faces)));
  const isNamed = ["row", "stack", "piles"].includes(shape);
  return h(
    "div",
    {
      class: classes("zone", `as-${shape}`, zone.in_play && "in-play", isCovered && "covered", zone.name === "hand" && "hand"),
      role: "group",
      "aria-label": `${title}, ${counted(zone.count, "card")}`,
    },
    content,
    (isNamed || known) && h("span", "label", isNamed && zone.name, isNamed && isCovered && ` ${zone.count}`, known),
  );
}
