// Whole games, through the page.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { DESKTOP, PHONE, Server, launch, linkFor, play, startGame, visit } from "./harness.js";

const ORDERS = {
  hearts: { seats: ["", "random", "random", "random"], settings: { Deals: "1" } },
  spades: { seats: ["", "random", "random", "random"], settings: { Deals: "1" } },
  "gin-rummy": { seats: ["", "greedy"], settings: { Deals: "1" } },
  hanabi: { seats: ["", "random", "random", "random", "random"] },
  dominion: { seats: ["", "big-money"] },
  twilight: { seats: ["", "random"] },
  leduc: { seats: ["", "planner"] },
};

const [server, browser] = await Promise.all([new Server().start(), launch()]);
after(() => Promise.all([browser.close(), server.remove()]));

const overflows = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

readdirSync(join(import.meta.dirname, "../../scripts/cards")).forEach((pack, index) => {
  test(`${pack} is played to its end`, async () => {
    const page = await visit(browser, server.link, index % 2 ? PHONE : DESKTOP);
    await startGame(page, { pack, seats: ["", "greedy"], ...ORDERS[pack] });
    await play([page]);
    assert.equal(await page.getByRole("table", { name: "Standings" }).getByRole("row").count(), ORDERS[pack]?.seats.length ?? 2);
    assert.deepEqual([page.faults, await overflows(page)], [[], false]);
    await page.context().close();
  });
});

test("two browsers play a game through a refresh and a killed server, and then a rematch", async () => {
  const host = await visit(browser, server.link, { ...DESKTOP, reducedMotion: "no-preference" });
  await startGame(host, { pack: "classic", seats: ["", ""] });
  const guest = await visit(browser, await linkFor(host, "p2"), PHONE);
  await guest.locator(".seat.near").waitFor();
  await play([host, guest], 10);
  await guest.reload();
  await guest.locator(".seat.near").waitFor();
  await play([host, guest], 10);

  const story = () => Promise.all([host, guest].map((page) => page.locator(".log").textContent()));
  await server.kill();
  await Promise.all([host, guest].map((page) => page.getByText("The connection is lost").waitFor()));
  const before = await story();
  await server.start();
  await Promise.all([host, guest].map((page) => page.getByText("The connection is lost").waitFor({ state: "hidden" })));
  assert.deepEqual(await story(), before);

  await play([host, guest]);
  const headlines = await Promise.all([host, guest].map((page) => page.locator(".result h2").textContent()));
  assert.ok(["You win!,p1 wins", "p2 wins,You win!"].includes(headlines.join()), headlines.join());
  await guest.getByRole("button", { name: "Rematch" }).click();
  await host.getByText("wants a rematch").waitFor();
  await host.getByRole("button", { name: "Rematch" }).click();
  await guest.locator(".bar").getByText("Waiting for p1").waitFor();
  assert.deepEqual([...host.faults, ...guest.faults], []);
});
