// The last few things that happened, where the eye is.

import { h } from "../dom.js";
import { lineParts } from "./log.js";

const MOST = 4;

/** The latest causes, each with its first consequence. @param {Line[]} lines @param {import("./scene.js").Scene} scene */
export function recentParts(lines, scene) {
  /** @type {number[]} */
  const roots = [];
  for (let at = lines.length - 1; at >= 0 && roots.length < MOST; at--) {
    const { depth, kind, cards } = lines[at];
    if (depth === 0 && (kind === "move" || (cards.length > 0 && kind !== "draw"))) roots.unshift(at);
  }
  const parts = (/** @type {Line} */ line) => lineParts(line, scene.faces, (seat) => scene.nameOf(seat));
  return roots.map((at) => {
    const effect = at === roots.at(-1) && lines[at + 1]?.depth > 0 && h("span", "faint", " · ", parts(lines[at + 1]));
    return h("span", "event", parts(lines[at]), effect);
  });
}
