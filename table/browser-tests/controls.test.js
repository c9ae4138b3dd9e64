// Each kind of control, with a real mouse, finger or keyboard.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { PHONE, Server, launch, linkFor, stampOf, startGame, visit } from "./harness.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const GAME = `
  players(1, 8);
  zone("hand").visible_to("owner"); zone("graveyard").visible_to("everyone"); zone("deck").common().pile().stocked_with("Key", "Map");
  counter("gold").of("player"); card_type("item");
  item("Key").cost(1).text("${MARKUP}"); item("Map").cost(2).text("It shows the way."); item("Rope").cost(3);
  setup(|| for p in game.players { create(["Key", "Map", "Rope"], p); });
  action("stake").number(0, 500).run(|n| { you.gold += n; });
  action("trade").cards("my hand", 2, 3).requires(|set| !set.contains("Rope"), "nobody wants a rope").run(|set| discard(set));
  action("search").run(|| { put(ask("take which", game.deck), "hand"); you.gold += ask_number("how much", 1, 3); });
  action("retire").requires(|| you.gold > 999, "you are not rich yet");
  action("end").finishes();
  stage("main").moves(["stake", "trade", "search", "retire", "end"]);
  turn(["main"]);`;

const [server, browser] = await Promise.all([new Server({ "game.rhai": GAME }).start(), launch()]);
after(() => Promise.all([browser.close(), server.remove()]));

async function table(order, device) {
  const page = await visit(browser, server.link, device);
  await startGame(page, order);
  return page;
}

const at = (page, id) => page.locator(`main [data-id="${id}"]`);
const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
const logged = (page, text) => page.locator(".log").getByText(text).first().waitFor({ state: "attached" });

async function type(page, ...lines) {
  await page.getByRole("tab", { name: "Design" }).click();
  for (const line of lines) {
    await page.getByLabel("A command").fill(line);
    await page.keyboard.press("Enter");
  }
}

test("a number, a set and a search each have a control, and what is refused says why", async () => {
  const page = await table({ seats: ["", ""] });
  await press(page, "Stake");
  await page.getByRole("spinbutton").fill("250");
  await page.keyboard.press("Enter");
  await at(page, "p1").getByText("gold 250").waitFor();

  await at(page, "why retire").click({ force: true });
  await page.getByRole("alert").getByText("you are not rich yet").waitFor();

  for (const index of [0, 1, 2]) await at(page, `p1.hand[${index}]`).click();
  await at(page, "confirm").click();
  await page.getByRole("alert").getByText("nobody wants a rope").waitFor();
  await at(page, "p1.hand[2]").click();
  await at(page, "confirm").click();
  await page.getByRole("button", { name: "p1's graveyard : 2 cards" }).waitFor();

  await press(page, "Search");
  await page.locator(".tray").getByRole("button", { name: /^Map/ }).click();
  await press(page, "3");
  await at(page, "p1").getByText("gold 253").waitFor();
  assert.deepEqual(page.faults, []);
});

test("a card lights its targets, takes a place and a mode, and its numbers can be questioned", async () => {
  const page = await table({ pack: "classic", seats: ["", ""] });
  const cards = ["p2 board Goldshire Footman", "p1 board Wisp", "p1 hand Keeper of the Grove", "p1 hand Wisp", "p1 hand Wisp"];
  await type(page, "sandbox druid mage", ...cards.map((card) => `add ${card}`));
  await at(page, "p1.hand[2]").click();
  await at(page, "slot 0").click();
  await at(page, "p1.board[1]").waitFor();

  await at(page, "p1.board[0]").click();
  await page.getByRole("alert").getByText("Wisp").waitFor();
  await at(page, "p1.board[1]").click();
  assert.deepEqual(await page.locator(".target").evaluateAll((all) => all.map((it) => it.dataset.id)), ["p2.board[0]"]);
  await at(page, "p2.hero").click();
  await page.getByRole("alert").getByText(/taunt/i).waitFor();

  await at(page, "p1.hand[0]").click();
  await at(page, "play choose 1").click();
  await at(page, "p2.hero").click();
  await at(page, "p2.hero").locator(".stat.lowered").getByText("28").waitFor();
  await at(page, "p2.hero").click({ button: "right" });
  await page.getByRole("dialog").getByRole("button", { name: "health", exact: true }).click();
  await page.getByRole("dialog").getByText("30 -> 28").waitFor();
  assert.deepEqual(page.faults, []);
});

test("a hand beside another row has its name, and the last move is told with what it did", async () => {
  const own = await new Server({
    "game.rhai": `zone("hand").visible_to("owner"); zone("shown").visible_to("everyone"); zone("graveyard"); counter("gold").of("player");
      card_type("item").home("shown"); item("Key").cast(|| { you.gold += 1; discard(foe.hand[0]); }); item("Map");
      setup(|| for p in game.players { create(["Map", "Key"], p); });
      action("play").card("my hand").run(|c| { play(c); put(c, "shown"); }); stage("main").moves(["play"]); turn(["main"]);`,
  }).start();
  try {
    const page = await visit(browser, own.link);
    await startGame(page, { seats: ["", ""] });
    const label = page.locator(".near .hand > .label");
    assert.equal(await label.isVisible(), false);
    await type(page, "play Key");
    await label.waitFor();
    assert.match(await page.locator(".event").last().innerText(), /play Key · (?!p1 plays|p1: gold)/);
  } finally {
    await own.remove();
  }
});

test("a double click makes one move, and a move made while the line is down is made once it is up", async () => {
  const page = await table({ seats: ["", ""] });
  await page.getByRole("tab", { name: "Design" }).click();
  await page.getByLabel("View as").selectOption("everything");
  await page.locator(".bar").getByText("p1: to move").waitFor();
  const end = await at(page, "action end").boundingBox();
  await page.mouse.click(end.x + 9, end.y + 9);
  await page.locator(".bar").getByText("p2: to move").waitFor();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await type(page, "eval `it is turn ${game.turn}`");
  await page.getByRole("log").getByText("it is turn 2").waitFor();

  await server.kill();
  await page.getByText("The connection is lost").waitFor();
  await press(page, "End");
  await server.start();
  await logged(page, "turn 3");
  await page.reload();
  await page.locator(".bar").getByText("p1: to move").waitFor();
  assert.equal(await page.locator(".log .heading").count(), 3);
});

test("it is played by keyboard, and every control has a name", async () => {
  const page = await table({ pack: "hearts", seats: ["", "random", "random", "random"] });
  const stamp = await stampOf(page);
  for (const key of ["ArrowDown", "Enter", "ArrowRight", "Enter", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  assert.equal(await page.getByRole("button", { name: /^\w+ of (clubs|diamonds|hearts|spades)/, pressed: true }).count(), 3);
  while (!(await at(page, "confirm").evaluate((it) => it === document.activeElement))) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.locator(`main.choosing:not([data-stamp="${stamp}"])`).waitFor();
  assert.match(await page.locator("main [aria-live]").textContent(), /Your move$/);
  await page.keyboard.press("m");
  await page.getByRole("dialog").getByRole("button", { name: /^play/ }).first().press("Enter");
  await logged(page, "p1 plays");
  assert.doesNotMatch(await page.locator("body").ariaSnapshot(), /^\s*- (button|combobox|textbox|slider|img)( \[.*\])?(:.*)?$/m);
});

test("hovering or a long press enlarges a card, and texts, names and notes stay text", async () => {
  const host = await table({ seats: Array(8).fill("") });
  await host.mouse.move(1, 200);
  await at(host, "p1.hand[0]").hover();
  await host.locator(".preview").getByText(MARKUP).waitFor();

  const guest = await visit(browser, await linkFor(host, "p2"), PHONE);
  await at(guest, "p2.hand[1]").dispatchEvent("pointerdown", { pointerType: "touch" });
  await guest.getByRole("dialog").getByText("It shows the way.").waitFor();
  await guest.keyboard.press("Escape");
  for (const what of ["Name", "Note"]) {
    await guest.getByRole("button", { name: what }).tap();
    await guest.getByRole("dialog").getByRole("textbox").fill(MARKUP);
    await guest.getByRole("button", { name: "Send" }).tap();
    await guest.getByRole("dialog").waitFor({ state: "detached" });
  }
  await at(host, "p2").getByText(MARKUP).waitFor();
  await host.getByRole("tab", { name: "Notes (1)" }).click();
  const [file] = await Promise.all([host.waitForEvent("download"), host.getByRole("tabpanel").getByRole("button", { name: "Scenario" }).click()]);
  assert.match(readFileSync(await file.path(), "utf8"), /^# <img.*\nnew --players 8/s);
  assert.deepEqual([await host.locator("img").count(), await guest.getByRole("tab").count(), host.faults, guest.faults], [0, 0, [], []]);
});

test("the host scrubs, takes a hint, searches the cards and edits the scripts", async () => {
  const page = await table({ seats: ["", "random"] });
  await type(page, "stake 5", "stake 6");
  await at(page, "p1").getByText("gold 11").waitFor();
  await page.getByLabel("Timeline").fill("2");
  await at(page, "p1").getByText("gold 5").waitFor();
  await press(page, "Play on from here");
  await page.getByText("Your move").first().waitFor();
  await press(page, "Undo");
  await at(page, "p1").getByText("gold").waitFor({ state: "detached" });

  await press(page, "Cards");
  await page.getByRole("searchbox").fill("cost 2");
  assert.equal(await page.locator(".gallery .card").count(), 1);
  server.write("game.rhai", GAME.replace("shows the way", "is torn"));
  await page.locator(".gallery").getByText("It is torn.").waitFor();
  await press(page, "Close");
  server.write("game.rhai", GAME.replace("you.gold", "you.glod"));
  await page.getByRole("alert").getByText("game.rhai:").waitFor();
  server.write("game.rhai", GAME);
  await at(page, "p1.hand[1]").getByText("It shows the way.").waitFor();

  const stamp = await stampOf(page);
  await press(page, "Hint");
  await page.getByRole("dialog").locator(".main").click();
  await page.locator(`main:not([data-stamp="${stamp}"])`).waitFor();
  assert.deepEqual(page.faults, []);
});

test("a deck comes as a file or a list, and a mistake in it is named", async () => {
  const page = await visit(browser, server.link);
  await press(page, "classic");
  const list = readFileSync(new URL("../../scripts/cards/classic/decks/basic-mage.txt", import.meta.url), "utf8").replace(/^AAE.*/m, "");
  await page.getByLabel("p1's deck", { exact: true }).selectOption("file");
  await page.getByLabel("p1's deck file").setInputFiles({ name: "mine.txt", mimeType: "text/plain", buffer: Buffer.from(`\ufeff${list}`, "utf16le") });
  await page.getByLabel("p2's deck", { exact: true }).selectOption("text");
  await page.getByLabel("p2's deck list or code").fill(list.replace("Fireball", "Firebal"));
  await press(page, "Start the game");
  await page.getByRole("alert").getByText("did you mean `Fireball`?").waitFor();
  await page.getByLabel("p2's deck list or code").fill(list);
  await press(page, "Start the game");
  for (const seat of ["p1", "p2"]) await at(page, `${seat}.hero`).getByText("Jaina").waitFor();
});

test("a card shows the pack's art, and glides when it moves", async () => {
  const page = await table({ seats: ["", ""] }, { reducedMotion: "no-preference" });
  server.write("art/map.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"/>`);
  await page.waitForFunction(() => document.querySelector(".near .card img")?.naturalWidth === 40);
  await page.evaluate(() => {
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, timing) {
      if (frames.translate) document.body.dataset.glided = this.dataset.key;
      return animate.call(this, frames, timing);
    };
  });
  await type(page, `eval put(p1.hand[2], "graveyard")`);
  await page.locator("body[data-glided=Rope]").waitFor();
});

test("what another browser does spoils no typed number, and closes a list that is past", async () => {
  const page = await table({ seats: ["", ""] });
  await press(page, "Stake");
  await page.getByRole("spinbutton").fill("40");
  const tab = await visit(browser, await linkFor(page, "p2"));
  await at(page, "p2").getByText("away").waitFor({ state: "detached" });
  await page.keyboard.press("Enter");
  await at(tab, "p1").getByText("gold 40").waitFor();

  await tab.goto(await linkFor(page, "p1"));
  await press(page, "List all options");
  for (const id of ["p1.hand[1]", "p1.hand[0]", "confirm"]) await at(tab, id).click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await logged(page, /trade.*Map.*Key/);
});
