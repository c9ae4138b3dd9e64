// How far a person has come with one decision, and what a click means now.

import { attempt, cardAt, commandOf, routesOf } from "./routes.js";

/** @typedef {import("./routes.js").Step} Step */
/** @typedef {import("./routes.js").Route} Route */
/** A command to send, or some whose refusals say why the click does nothing. @typedef {{ send?: string, why?: string[] }} Upshot */

export class Choosing {
  /** @type {string[]} The steps taken. */
  chosen = [];
  /** @type {string[]} The members of a set. */
  members = [];
  /** A number, as far as it has been typed. */
  typed = "";
  /** @type {number | null} The place in a row. */
  slot = null;
  /** @type {string | null} The card that was clicked, where the options name its twin. */
  #twin = null;
  /** @type {Route | null} The move that is meant, where the steps so far fit several. */
  #meant = null;
  /** How many of the steps the person had no say in. */
  #forced = 0;
  /** @type {Map<string, string>} Other things that stand for a first step. */
  #aliases = new Map();

  /** @param {Decision} decision @param {Move[]} moves @param {View} view */
  constructor(decision, moves, view) {
    this.decision = decision;
    this.moves = moves;
    this.routes = routesOf(decision, moves);
    this.view = view;
    if (decision.topic === "move") this.#findAliases();
    this.reset();
  }

  /** The engine lists one move for twin cards. A zone for one card that is named like a move, such as a hero's power, starts it. */
  #findAliases() {
    const firsts = new Set(this.routes.map((route) => route.steps[0].id));
    const own = this.view.players.find(({ player }) => player === this.decision.player)?.zones ?? [];
    for (const zone of [...own, ...this.view.game.zones]) {
      const likeness = (/** @type {Card} */ card) => JSON.stringify({ ...card, path: null });
      const listed = zone.cards.filter((card) => !card.hidden && firsts.has(card.path ?? ""));
      for (const card of zone.cards) {
        if (!card.path || firsts.has(card.path)) continue;
        const twin = !zone.in_play && listed.find((other) => likeness(other) === likeness(card));
        if (twin && twin.path) this.#aliases.set(card.path, twin.path);
        if (zone.layout === "single" && firsts.has(`action ${zone.name}`)) this.#aliases.set(card.path, `action ${zone.name}`);
      }
    }
  }

  reset() {
    this.#clear();
    this.#skipAhead();
    this.#forced = this.chosen.length;
  }

  #clear() {
    this.typed = "";
    [this.chosen, this.members, this.slot, this.#twin, this.#meant] = [[], [], null, null, null];
  }

  /** @returns {Upshot} */
  cancel() {
    this.reset();
    return {};
  }

  /** @param {Route} route @returns {Upshot} */
  narrow(route) {
    this.#meant = route;
    return {};
  }

  get hasBegun() {
    return this.chosen.length > this.#forced || this.members.length > 0;
  }

  get candidates() {
    return this.#meant ? [this.#meant] : this.routes.filter(({ steps }) => this.chosen.every((id, at) => steps[at]?.id === id));
  }

  /** The routes that need no more. */
  get complete() {
    return this.candidates.filter(({ steps }) => steps.length === this.chosen.length);
  }

  /** The route that needs no more, if no other is still possible. */
  get #settled() {
    return this.candidates.length === 1 ? this.complete[0] : undefined;
  }

  /** Each step that can come next, with a route that it belongs to. */
  get next() {
    const ahead = this.candidates.filter(({ steps }) => steps.length > this.chosen.length);
    return [...new Map(ahead.map((route) => [route.steps[this.chosen.length].id, route])).values()].map((route) => ({
      route,
      step: route.steps[this.chosen.length],
    }));
  }

  /** The set or the number that is being picked. */
  get open() {
    const [only, other] = this.candidates;
    const step = only?.steps[this.chosen.length];
    return !other && (step?.kind === "set" || step?.kind === "range") ? { route: only, step } : null;
  }

  /** Where only one move takes a set and none takes a single card, a click on a card begins that set. */
  get #loneSet() {
    const [route, other] = this.routes.filter(({ steps }) => steps[0].kind === "thing" || steps[1]?.kind === "set");
    return !other && route?.steps[0].kind === "action" && route.steps[1].kind === "set" ? { ...route.steps[1], start: route.steps[0].id } : null;
  }

  /** Passes over a move's name or a player where there is no other, unless that would make the move. */
  #skipAhead() {
    for (;;) {
      const [only, other] = this.next;
      const isPlain = only?.step.kind === "action" || (only?.step.kind === "thing" && only.step.argument.type === "player");
      if (other || !isPlain || this.candidates.some(({ steps }) => steps.length <= this.chosen.length + 1)) return;
      this.chosen.push(only.step.id);
    }
  }

  /** How each thing on the table is marked. @returns {Map<string, "lit" | "target" | "chosen">} */
  marks() {
    const marks = new Map();
    const open = this.open?.step;
    const lit = open?.kind === "set" ? open.from : this.next.map(({ step }) => step);
    lit.forEach(({ id }) => marks.set(id, this.hasBegun && !open ? "target" : "lit"));
    if (!this.hasBegun) this.#loneSet?.from.forEach(({ id }) => marks.set(id, "lit"));
    for (const [alias, id] of this.#aliases) if (marks.get(id) === "lit") marks.set(alias, "lit");
    const taken = this.chosen.slice(this.#forced).map((id, at) => (at === 0 && this.#twin) || id);
    [...taken, ...this.members].forEach((id) => marks.set(id, "chosen"));
    return marks;
  }

  /** The name of the row in which the chosen card may be given a place. */
  get row() {
    const takesSlot = this.chosen.length > 0 && this.candidates.some(({ move }) => move?.parameters.some(({ kind }) => kind === "slot"));
    return takesSlot ? (cardAt(this.view, this.chosen[0])?.card.look?.home ?? null) : null;
  }

  /** @param {Route} route @param {string} [last] The text of its set or number. @returns {Upshot} */
  finish(route, last) {
    const given = new Map();
    if (this.#twin && route.steps[0].kind === "thing") given.set(0, this.#twin);
    const slot = route.move?.parameters.findIndex(({ kind }) => kind === "slot") ?? -1;
    if (this.slot !== null && slot >= 0) given.set(slot, String(this.slot));
    if (last !== undefined) given.set(route.steps[this.chosen.length].place ?? 0, last);
    return { send: commandOf(route, given) };
  }

  /** @returns {Upshot} */
  finishSet() {
    const open = this.open;
    if (open?.step.kind !== "set") return {};
    const { from } = open.step;
    const texts = this.members.map((chosen) => from.find(({ id }) => id === chosen)?.text);
    return this.finish(open.route, texts.join(" ") || "none");
  }

  /** @param {number} slot @returns {Upshot} */
  place(slot) {
    this.slot = slot;
    return this.#settled ? this.finish(this.#settled) : {};
  }

  /** A click on a thing, or on the button of a step. @param {string} id @returns {Upshot} */
  click(id) {
    if (this.chosen.length === 0 && this.#loneSet?.from.some((member) => member.id === id)) this.chosen.push(this.#loneSet.start);
    const open = this.open?.step;
    if (open?.kind === "set" && open.from.some((member) => member.id === id)) {
      const others = this.members.filter((member) => member !== id);
      this.members = others.length < this.members.length ? others : open.max === 1 ? [id] : [...others, id];
      return {};
    }
    if (this.next.some(({ step }) => step.id === id)) return this.#take(id);
    const first = this.#aliases.get(id) ?? id;
    if (this.chosen[0] === first && (this.#twin ?? first) === id) {
      return this.#settled ? this.finish(this.#settled) : this.cancel();
    }
    if (!this.routes.some(({ steps }) => steps[0].id === first)) return { why: this.#attempts(id) };
    this.#clear();
    // Where the move can take the twin as well, the listed one has to stay first.
    const isLater = (/** @type {Step} */ step) => step.id === id || (step.kind === "set" && step.from.some((member) => member.id === id));
    this.#twin = first === id || this.routes.some(({ steps }) => steps[0].id === first && steps.some(isLater)) ? null : id;
    return this.#take(first);
  }

  /** A card alone is never a move yet: it shows what can be done with it. @param {string} id @returns {Upshot} */
  #take(id) {
    this.chosen.push(id);
    this.#skipAhead();
    const route = this.#settled;
    const isJustPickedUp = this.decision.topic === "move" && this.chosen.length === 1 && (route?.steps[0].kind === "thing" || this.#twin);
    return route && !isJustPickedUp ? this.finish(route) : {};
  }

  /** The commands that the person may have meant by a click on something that is not lit. @param {string} id */
  #attempts(id) {
    const text = id.replace(/^cell /, "");
    if (this.decision.topic !== "move") return [`pick ${text}`];
    const isCell = text !== id;
    const aimed = this.next.filter(({ step }) => step.kind === "thing" && (step.argument.type === "cell") === isCell);
    if (this.hasBegun && aimed.length > 0) {
      const [{ route, step }] = aimed;
      return [step.place === undefined ? commandOf(route, new Map(), text) : commandOf(route, new Map([[step.place, text]]))];
    }
    const zone = cardAt(this.view, id)?.zone;
    const takes = (/** @type {Move} */ { parameters: [first] }) => first?.kind === "card" && first.zones.includes(zone?.name ?? "");
    const named = this.moves.filter(({ name }) => zone?.layout === "single" && name === zone.name);
    return [...named.map((move) => attempt(move)), ...this.moves.filter(takes).map((move) => attempt(move, id))];
  }
}
