// The whole table: the other seats at the top, what is shared in the middle, and one's own seat below.

import { effectWords } from "../cards/zoom.js";
import { classes, h, spaced } from "../dom.js";
import { indexOf, seatColour } from "./scene.js";
import { shapeOf, zoneElement } from "./zones.js";

/** @typedef {import("./scene.js").Scene} Scene */

const NARROW = matchMedia("(max-width: 44rem)");

/** The lines that the pack words, or else its numbers that are not nothing. @param {Side} side */
function statusOf(side) {
  const values = new Map(side.properties.map(({ name, value }) => [name, value]));
  const fact = (/** @type {Property} */ { name, value }) => {
    const most = values.get(`max_${name}`);
    if (name.startsWith("max_") && values.has(name.slice(4))) return [];
    if (most === undefined && (value === 0 || value === false)) return [];
    return [[spaced(name), value !== true && (most === undefined ? `${value}` : `${value}/${most}`)].filter(Boolean).join(" ")];
  };
  const lines = side.status?.flatMap((line) => line.split(/\n| {3,}/)) ?? side.properties.flatMap(fact);
  return [...lines, ...side.keywords].filter(Boolean);
}

/** @param {Side} side */
function effects(side) {
  const chip = (/** @type {Effect} */ effect) =>
    h("details", { class: "effect", ...seatColour(effect.controller) }, h("summary", {}, effect.name), effectWords(effect));
  return side.effects.length > 0 && h("div", "effects", side.effects.map(chip));
}

/** @param {Scene} scene @param {Player} player */
function plate(scene, player) {
  const { view } = scene;
  const [seat, occupant] = [player.player, scene.seats[indexOf(player.player)]];
  const tags = [
    occupant?.name && player.name,
    view.viewer === seat && "you",
    occupant?.bot ?? (occupant && !occupant.here && "away"),
    player.partners.includes(view.viewer ?? "") && "partner",
    player.deals && "dealer",
    player.sitting_out && "sitting out",
    player.has_chosen && "has chosen",
    player.out && !view.standings && "out",
  ].filter(Boolean);
  const element = h(
    "button",
    { type: "button", class: "plate" },
    h("span", "who", h("b", {}, scene.nameOf(seat)), tags.map((tag) => h("span", "tag", tag))),
    view.awaiting.includes(seat) && h("span", "unseen", "to act"),
    statusOf(player).map((line) => h("span", "status", line)),
  );
  return scene.thing(element, seat);
}

/** An empty zone takes no room, unless cards will be laid out there. @param {Zone} zone */
function isWorthRoom(zone) {
  return zone.count > 0 || shapeOf(zone) === "grid";
}

/** @param {Scene} scene @param {Player} player */
function seatElement(scene, player) {
  const [seat, isNear] = [player.player, player.player === scene.near];
  const draw = (/** @type {Zone[]} */ zones) => zones.map((zone) => zoneElement(scene, zone, seat));
  const shaped = (/** @type {string[]} */ ...shapes) => player.zones.filter((zone) => shapes.includes(shapeOf(zone)));
  const spread = shaped("row", "map", "grid", "stack", "piles");
  const inPlay = spread.filter((zone) => zone.in_play);
  // One row in play keeps its room, so that the table does not jump about.
  const kept = inPlay.find(({ name }) => name === "board") ?? inPlay.at(-1);
  const front = inPlay.filter((zone) => zone === kept || isWorthRoom(zone));
  const singles = h("div", "singles", draw(shaped("single").filter(isWorthRoom)));
  const areSinglesInFront = front.length > 0 && !NARROW.matches;
  const home = h(
    "div",
    "home",
    h("div", "self", plate(scene, player), effects(player)),
    !areSinglesInFront && singles,
    h("div", "holding", draw(spread.filter((zone) => !zone.in_play && isWorthRoom(zone)))),
    h("div", "piles", draw(shaped("pile").filter(isWorthRoom))),
  );
  const row = h("div", classes("front", front.every((zone) => zone.count === 0) && "bare"), draw(front));
  const field = front.length > 0 && h("div", "field-row", areSinglesInFront && singles, row);
  const kind = classes("seat", isNear ? "near" : "far", scene.view.awaiting.includes(seat) && "acting", player.out && !scene.view.standings && "out");
  return h("section", { class: kind, "aria-label": scene.nameOf(seat), ...seatColour(seat) }, isNear ? [field, home] : [home, field]);
}

/** @param {Scene} scene */
function sharedElement(scene) {
  const { game } = scene.view;
  const zones = game.zones.filter(isWorthRoom);
  const draw = (/** @type {boolean} */ piles) =>
    zones.filter((zone) => (shapeOf(zone) === "pile") === piles).map((zone) => zoneElement(scene, zone, null));
  const regions = zones.filter((zone) => shapeOf(zone) === "map").flatMap((zone) => zone.cards.map(({ group }) => `${group}: `));
  const status = statusOf(game).filter((line) => !regions.some((region) => line.startsWith(region))).map((line) => h("span", "status", line));
  const notices = (status.length > 0 || game.effects.length > 0) && h("div", "notices", status.length > 0 && scene.thing(h("button", { type: "button", class: "tracks" }, status), "game"), effects(game));
  return h(
    "section",
    { class: classes("shared", zones.length === 0 && "bare"), "aria-label": "The middle of the table" },
    notices,
    h("div", "spread", draw(false), h("div", "piles", draw(true))),
  );
}

/** @param {Scene} scene */
export function boardParts(scene) {
  const { players } = scene.view;
  const near = Math.min(indexOf(scene.near), players.length - 1);
  const others = [...players.slice(near + 1), ...players.slice(0, near)];
  return [
    others.length > 0 && h("div", classes("others", others.length > 1 && "several"), others.map((player) => seatElement(scene, player))),
    sharedElement(scene),
    seatElement(scene, players[near]),
  ];
}

/** Makes the cards smaller, within reason, until the table needs no scrolling. They stay so, or it would jump about. @param {HTMLElement} board */
export function fit(board) {
  let scale = Number(board.style.getPropertyValue("--scale") || 1);
  while (!NARROW.matches && board.scrollHeight > board.clientHeight + 1 && scale > 0.75) {
    scale -= 0.05;
    board.style.setProperty("--scale", String(scale));
  }
}

/** Scrolls to what can be clicked, if none of it is in sight. @param {HTMLElement} board */
export function showWhatIsLit(board) {
  const [lit, { top, bottom }] = [[...board.querySelectorAll(".lit, .target")], board.getBoundingClientRect()];
  const isInSight = lit.map((it) => it.getBoundingClientRect()).some((box) => box.top >= top && box.bottom <= bottom);
  if (!isInSight) lit[0]?.scrollIntoView({ block: "center" });
}
