// A card as an element: its face, its back, or a tile for a map.

import { classes, h, spaced } from "../dom.js";

/** @type {WeakMap<Element, () => Card | null | undefined>} What each element shows, for enlarging it. */
export const cardOf = new WeakMap();

/** @type {Art} The pictures of the cards that have been seen. */
const pictures = {};

/** @param {Art} art */
export function learnArt(art) {
  Object.assign(pictures, art);
}

/** Black or white, whichever reads better on it. @param {string | null} colour */
function inkOn(colour) {
  if (!colour) return undefined;
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 150 ? "#1d1b16" : "#ffffff";
}

/** @param {string | null} colour */
function tinted(colour) {
  return { "--tint": colour, "--on-tint": inkOn(colour) };
}

/** @param {Badge} badge @param {string} kind */
function badgeElement(badge, kind) {
  const attributes = { class: classes(kind, badge.change, badge.colour && "tinted"), title: badge.name };
  return h("span", { ...attributes, ...tinted(badge.colour) }, badge.text);
}

/** @param {Badge} badge */
function badgeWords(badge) {
  const name = spaced(badge.name);
  return [!badge.text.includes(name) && name, badge.text, badge.change].filter(Boolean).join(" ");
}

/** Its keywords, named effects and whatever else is the case with it. @param {Card} card */
function marksOf(card) {
  const effects = card.effects.filter((effect) => effect.text).map((effect) => effect.name);
  const marks = [...card.keywords, ...effects, card.face_down ? "face down" : "", card.host ? `on ${card.host}` : ""];
  return marks.filter((mark) => mark && !card.look?.note.includes(mark));
}

/** @type {Record<string, string>} */
const SUITS = { "♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades" };

/** For a screen reader. @param {Card} card */
export function describe(card) {
  const look = card.look;
  if (!look) return [card.name, ...card.clues].join(", ");
  const badges = [look.corner ?? [], look.badges].flat().map(badgeWords);
  const name = look.index && SUITS[look.symbol] ? `${look.index} of ${SUITS[look.symbol]}` : card.name;
  const left = card.pile !== null && `${card.pile} left`;
  return [name, ...badges, ...marksOf(card), look.note, left, look.text].filter(Boolean).join(", ");
}

/** A card with no picture gets a pattern and initials of its own. @param {Card} card @param {Look} look */
function artElement(card, look) {
  if (Object.hasOwn(pictures, look.key)) {
    return h("span", "art", h("img", { src: `../art/${pictures[look.key]}`, alt: "", loading: "lazy", draggable: "false" }));
  }
  const hash = [...card.name].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 9973, 7);
  const words = card.name.split(/[\s/-]+/).filter((word) => !/^(of|the|and|a)$/i.test(word));
  const initials = words.slice(0, 2).map((word) => [...word][0]).join("");
  return h("span", { class: `art pattern-${hash % 4}`, "--angle": `${hash % 180}deg` }, h("span", "symbol", look.symbol || initials));
}

/** @param {Card} card @param {Look} look */
function faceParts(card, look) {
  const [main, minor] = [true, false].map((isMain) => look.badges.filter((badge) => badge.main === isMain));
  const marks = marksOf(card);
  return [
    artElement(card, look),
    h("span", classes("name", (card.name.length > 18 || /\S{9}/.test(card.name)) && "long"), card.name),
    h(
      "span",
      "body",
      h("span", "subtitle", look.subtitle),
      marks.length > 0 && h("span", "marks", marks.join(", ")),
      look.note && h("span", "note", look.note),
      h("span", classes("text", look.text.length > 48 && "wordy"), look.text),
    ),
    h("span", "pills", minor.map((badge) => badgeElement(badge, "pill"))),
    look.corner && badgeElement(look.corner, "corner"),
    h("span", "stats", main.map((badge) => badgeElement(badge, "stat"))),
  ];
}

/** @param {Card} card @param {Look} look */
function playingParts(card, look) {
  const index = (/** @type {string} */ kind) => h("span", kind, h("b", {}, look.index), h("i", {}, look.symbol));
  const notes = [look.note, ...marksOf(card), ...look.badges.map((badge) => badge.text)].filter(Boolean);
  const middle = Object.hasOwn(pictures, look.key) ? artElement(card, look) : h("span", "pip", SUITS[look.symbol] ? look.symbol : look.index);
  return [middle, index("index"), index("index turned"), notes.length > 0 && h("span", "caption", notes.join(", "))];
}

/** @param {Card} card @param {Look} look */
function tileParts(card, look) {
  const badges = look.badges.map((badge) => badgeElement(badge, badge.main ? "stat" : "pill"));
  return [look.corner && badgeElement(look.corner, "corner"), h("span", "name", card.name), h("span", "note", look.note), badges];
}

/**
 * @param {Card} card
 * @param {{ tile?: boolean, still?: boolean }} [manner] One that is still is no button.
 * @returns {HTMLElement}
 */
export function cardElement(card, { tile = false, still = false } = {}) {
  const look = card.look;
  const kind = !look ? "back" : tile ? "tile" : !look.index ? "face" : SUITS[look.symbol] ? "playing" : "playing solid";
  const parts = !look
    ? card.clues.map((clue) => h("span", "clue", clue))
    : (tile ? tileParts : look.index ? playingParts : faceParts)(card, look);
  const element = h(
    still ? "span" : "button",
    {
      class: classes("card", kind, card.pile === 0 && "spent", card.face_down && "down", look && inkOn(look.colour) !== "#ffffff" && "pale"),
      type: !still && "button",
      role: still && "img",
      "aria-label": describe(card),
      ...tinted(look?.colour ?? null),
    },
    parts,
    card.pile !== null && h("span", "count", card.pile),
  );
  cardOf.set(element, () => card);
  return element;
}

/** A card of which only this is known. @param {string} name @returns {Card} */
export function unknownCard(name) {
  const nothing = { path: null, cell: null, controller: null, type: null, group: null, host: null, pile: null };
  const none = { properties: [], keywords: [], effects: [], targets: [], clues: [], could_be: [] };
  return { name, hidden: true, face_down: false, ...nothing, ...none };
}
