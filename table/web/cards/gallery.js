// All the cards of a pack, to search through.

import { counted, fill, h } from "../dom.js";
import { dialog } from "../overlays.js";
import { describe, learnArt } from "./card.js";
import { inspectable } from "./zoom.js";

/** @type {(() => Promise<void>) | null} */
let refetch = null;

/** Shows the scripts as they are now, if a gallery is open. */
export function refreshGallery() {
  refetch?.();
}

/** @param {string} text */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @param {string} pack @param {() => Promise<Replies["gallery"]>} fetchCards */
export async function openGallery(pack, fetchCards) {
  /** @type {{ words: string, element: HTMLElement }[]} */
  let entries = [];
  const [shelf, count] = [h("div", "gallery"), h("output", "faint")];
  const show = () => {
    // A number goes with the word before it, as in "cost 3".
    const wanted = folded(search.value).match(/\S+( +\d+\b)?/g) ?? [];
    const has = (/** @type {string} */ words, /** @type {string} */ part) => words.includes(/ \d+$/.test(part) ? `${part},` : part);
    const found = entries.filter(({ words }) => wanted.every((part) => has(words, part)));
    fill(shelf, found.map(({ element }) => element));
    count.value = counted(found.length, "card");
  };
  const search = h("input", { type: "search", placeholder: "Name, text, type, or “cost 3”", "aria-label": "Search the cards", autofocus: true, oninput: show });
  const load = async () => {
    const { cards, art } = await fetchCards();
    learnArt(art);
    entries = cards.map((card) => ({ words: folded(`${card.name}, ${describe(card)}, ${card.look?.subtitle},`), element: inspectable(card) }));
    show();
  };
  await load();
  refetch = load;
  dialog(`The cards of ${pack}`, [h("div", "row", search, count), shelf], "wide").addEventListener("close", () => (refetch = null));
}
