// Enlarging a card: beside it under the mouse or the focus, and in a dialog after a long press.

import { h } from "../dom.js";
import { dialog } from "../overlays.js";
import { cardElement, cardOf } from "./card.js";

const HOVER = 280;
const LONG_PRESS = 450;

let timer = 0;
/** @type {HTMLElement | null} */
let preview = null;
/** @type {(card: Card) => import("../dom.js").Child} */
let extras = () => null;

/** What else the dialog of a card has. @param {typeof extras} more */
export function addToDetails(more) {
  extras = more;
}

/** @param {Effect} effect */
export function effectWords(effect) {
  const notes = [effect.source && effect.source !== effect.name && `from ${effect.source}`, effect.duration].filter(Boolean);
  return effect.name + (notes.length > 0 ? ` (${notes.join(", ")})` : "") + (effect.text ? `: ${effect.text}` : "");
}

/** @param {Card} card */
function enlarged(card) {
  const facts = [
    ...card.effects.map(effectWords),
    ...card.targets.map((target) => `aimed at ${target}`),
    card.could_be.length > 0 && `It could be ${card.could_be.join(", ")}.`,
  ].filter(Boolean);
  const list = facts.length > 0 && h("ul", "facts", facts.map((fact) => h("li", {}, fact)));
  return h("div", "enlarged", cardElement(card, { still: true }), list);
}

/** @param {Card} card */
export function showDetails(card) {
  hide();
  dialog(card.name, h("div", "details", enlarged(card), extras(card)));
}

/** A card off the table, which shows its details when it is clicked. @param {Card} card */
export function inspectable(card) {
  const element = cardElement(card);
  element.addEventListener("click", () => showDetails(card));
  return element;
}

function hide() {
  clearTimeout(timer);
  preview?.remove();
  preview = null;
}

/** @param {EventTarget | null} target */
function cardAround(target) {
  const element = target instanceof Element ? target.closest(".card, .mention") : null;
  return element && !element.closest(".enlarged") ? element : null;
}

/** @param {Element} element */
function showBeside(element) {
  hide();
  cardOf.get(element)?.();
  timer = setTimeout(() => {
    const card = cardOf.get(element)?.();
    if (!card || !element.isConnected || (card.look ? card.look.index && !card.look.text : card.clues.length === 0)) return;
    preview = h("div", { class: "preview", "aria-hidden": "true" }, enlarged(card));
    (element.closest("dialog") ?? document.body).append(preview);
    const [at, own] = [element.getBoundingClientRect(), preview.getBoundingClientRect()];
    // Above it, the cards beside it stay in sight.
    const isAbove = element.matches(".board .card") && at.top > own.height + 24;
    const beside = at.right + own.width + 20 < innerWidth ? at.right + 12 : at.left - own.width - 12;
    const left = isAbove ? Math.min(at.left + at.width / 2 - own.width / 2, innerWidth - own.width - 16) : beside;
    const top = isAbove ? at.top - own.height - 16 : Math.min(at.top + at.height / 2 - own.height / 2, innerHeight - own.height - 16);
    preview.style.translate = `${Math.max(left, 8)}px ${Math.max(top, 8)}px`;
  }, HOVER);
}

export function watchCards() {
  /** @param {EventTarget | null} target */
  const inspect = (target) => {
    const element = cardAround(target);
    const card = element && cardOf.get(element)?.();
    if (card && !document.querySelector("dialog .details")) showDetails(card);
    return Boolean(card);
  };
  let wasLong = false;
  addEventListener("pointerover", (event) => {
    if (event.pointerType !== "mouse") return;
    const element = cardAround(event.target);
    if (!element) hide();
    else if (element !== cardAround(event.relatedTarget) && event.relatedTarget) showBeside(element);
  });
  addEventListener("focusin", (event) => {
    const element = cardAround(event.target);
    if (element?.matches(":focus-visible")) showBeside(element);
  });
  addEventListener("focusout", (event) => event.target instanceof Element && event.target.matches(":focus-visible") && hide());
  addEventListener("pointerdown", (event) => {
    hide();
    wasLong = false;
    if (event.pointerType !== "mouse") timer = setTimeout(() => (wasLong = inspect(event.target)), LONG_PRESS);
  });
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => clearTimeout(timer));
  // The finger that is lifted after a long press clicks nothing.
  addEventListener(
    "click",
    (event) => {
      if (wasLong) event.stopPropagation();
      wasLong = false;
    },
    true,
  );
  addEventListener("contextmenu", (event) => inspect(event.target) && event.preventDefault());
  addEventListener("keydown", (event) => {
    if (event.key === "i" && !event.ctrlKey && !event.metaKey) inspect(event.target);
    else if (event.key === "Escape" || event.key === "Enter") hide();
  });
}
