// The last few things that happened, where the eye is.

import { h } from "../dom.js";
import { lineParts } from "./log.js";

const MOST = 4;

/** The first thing that a line did to a card, or else at all, besides playing one. @param {Line[]} lines @param {number} at */
function consequence(lines, at) {
  const end = lines.findIndex(({ depth }, index) => index > at && depth === 0);
  const effects = lines.slice(at + 1, end < 0 ? undefined : end).filter(({ kind }) => kind !== "play");
  return effects.find(({ cards }) => cards.length > 0) ?? effects.at(0);
}

/** The latest causes, the last with a consequence. @param {Line[]} lines @param {import("./scene.js").Scene} scene */
export function recentParts(lines, scene) {
  /** @type {number[]} */
  const roots = [];
  for (let at = lines.length - 1; at >= 0 && roots.length < MOST; at--) {
    const { depth, kind, cards } = lines[at];
    if (depth === 0 && (kind === "move" || (cards.length > 0 && kind !== "draw"))) roots.unshift(at);
  }
  const parts = (/** @type {Line} */ line) => lineParts(line, scene.faces, (seat) => scene.nameOf(seat));
  return roots.map((at) => {
    const effect = at === roots.at(-1) && consequence(lines, at);
    return h("span", "event", parts(lines[at]), effect && h("span", "faint", " · ", parts(effect)));
  });
}
