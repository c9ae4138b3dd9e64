// Cards glide from where they were. The server gives them no identity, so they are matched by name and zone.

const TIMING = { duration: 320, easing: "cubic-bezier(.2, .7, .2, 1)" };

/** @typedef {{ element: HTMLElement, zone: string, key: string, words: string, box: DOMRect }} Spot */

/** @param {HTMLElement} board @returns {Spot[]} */
export function spots(board) {
  return [...board.querySelectorAll("[data-zone], .plate")].flatMap((element) => {
    if (!(element instanceof HTMLElement)) return [];
    const { zone = element.dataset.id ?? "", key = "plate" } = element.dataset;
    const numbers = [...element.querySelectorAll(".stat, .pill, .count, .status, .clue")].map((part) => part.textContent);
    return [{ element, zone, key, words: numbers.join(), box: element.getBoundingClientRect() }];
  });
}

/** Animates what differs from `before`, and gives the ids of what has arrived or changed. @param {HTMLElement} board @param {Spot[]} before */
export function animate(board, before) {
  const [left, now] = [new Set(before), spots(board)];
  /** @type {Map<Spot, Spot>} */
  const origins = new Map();
  /** @type {((old: Spot, spot: Spot) => boolean)[]} */
  const likenesses = [
    (old, spot) => old.zone === spot.zone && old.key === spot.key && old.words === spot.words,
    (old, spot) => old.zone === spot.zone && old.key === spot.key,
    (old, spot) => old.key === spot.key && spot.key !== "",
    (old, spot) => old.key === "" && old.zone !== spot.zone,
  ];
  for (const isAlike of likenesses) {
    for (const spot of now.filter((spot) => !origins.has(spot))) {
      const origin = [...left].find((old) => isAlike(old, spot));
      if (origin && left.delete(origin)) origins.set(spot, origin);
    }
  }
  const isNews = (/** @type {Spot} */ spot) => origins.get(spot)?.zone !== spot.zone || origins.get(spot)?.words !== spot.words;
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    for (const spot of now) {
      const { element, box } = spot;
      const from = origins.get(spot)?.box;
      const [x, y] = from ? [from.x - box.x, from.y - box.y] : [0, 0];
      if (!from) element.animate({ opacity: [0, 1], scale: [0.7, 1] }, TIMING);
      else if (Math.hypot(x, y) > 2 && spot.key !== "plate") element.animate({ translate: [`${x}px ${y}px`, "0 0"] }, TIMING);
      else if (isNews(spot)) element.animate({ scale: [1, 1.08, 1] }, TIMING);
    }
    [...left].filter(({ key }) => key && key !== "plate").slice(0, 16).forEach(fadeOut);
  }
  return new Set(now.filter((spot) => spot.key && spot.key !== "plate" && isNews(spot)).map(({ element }) => element.dataset.id));
}

/** @param {Spot} spot */
function fadeOut({ element, box }) {
  element.inert = true;
  element.classList.add("ghost");
  element.classList.remove("lit", "target", "chosen");
  element.style.setProperty("--w", `${box.width}px`);
  element.style.translate = `${box.x}px ${box.y}px`;
  document.body.append(element);
  element.animate({ opacity: [0.9, 0], scale: [1, 0.8] }, TIMING).onfinish = () => element.remove();
}
