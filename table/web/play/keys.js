// Moving about the table with the arrow keys.

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Focuses the nearest thing in the key's direction; false if it is no arrow. @param {HTMLElement} area @param {string} key */
export function moveFocus(area, key) {
  const direction = DIRECTIONS[key];
  if (!direction) return false;
  const things = [...area.querySelectorAll("[data-id]:not(:disabled)")].filter((thing) => thing instanceof HTMLElement);
  const from = things.find((thing) => thing === document.activeElement)?.getBoundingClientRect();
  /** Going sideways counts for more than going ahead. @param {Element} thing */
  const distance = (thing) => {
    const to = thing.getBoundingClientRect();
    if (!from) return thing.matches(".lit, .move") ? 0 : 1;
    const [x, y] = [to.x + to.width / 2 - from.x - from.width / 2, to.y + to.height / 2 - from.y - from.height / 2];
    const ahead = x * direction[0] + y * direction[1];
    return ahead > 4 ? ahead + 3 * Math.abs(x * direction[1] + y * direction[0]) : Infinity;
  };
  const [nearest] = things.map((thing) => ({ thing, far: distance(thing) })).sort((one, other) => one.far - other.far);
  if (nearest && nearest.far < Infinity) nearest.thing.focus();
  return true;
}
