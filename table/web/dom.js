// Building elements. Strings only ever become text.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */
/** @typedef {string | number | boolean | null | undefined | ((event: Event) => void)} Attribute */

/**
 * An attribute `onNAME` is a listener, and `--NAME` a property of the style.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, Attribute>} [attributes] Or only its class.
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (value === undefined || value === null || value === false || value === "") continue;
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/**
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const shown = children.flat(2).filter((child) => child !== false && child !== null && child !== undefined);
  parent.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
  return parent;
}

/** @param {...(string | false | null | undefined)} names */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/**
 * @param {Child} label
 * @param {(event: Event) => unknown} onclick
 * @param {Record<string, Attribute>} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/**
 * @param {[value: string, label: string][]} options
 * @param {string} chosen
 * @param {Record<string, Attribute>} [attributes]
 */
export function select(options, chosen, attributes = {}) {
  const option = (/** @type {[string, string]} */ [value, label]) => new Option(label, value, false, value === chosen);
  return h("select", attributes, options.map(option));
}

/** @param {string} label @param {...Child} controls */
export function field(label, ...controls) {
  return h("label", "field", h("span", {}, label), ...controls);
}

/** A property's name as words. @param {string} name */
export function spaced(name) {
  return name.replaceAll("_", " ");
}

/** @param {string} words */
export function capital(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Draws part of the page anew, and keeps the focus on the element with the same `data-id`.
 * @param {Element} part
 * @param {() => void} draw
 * @returns {boolean} Whether the focus was there and is lost.
 */
export function keepingFocus(part, draw) {
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  draw();
  if (!focused || focused.isConnected) return false;
  const again = part.querySelector(`[data-id="${CSS.escape(focused.getAttribute("data-id") ?? "")}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  return !again;
}
