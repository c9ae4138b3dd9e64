// Starts the program and a browser, and plays as a person would: by clicking what is lit.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const PROGRAM = process.env.CARDWRIGHT ?? resolve(import.meta.dirname, "../../target/debug/cardwright");
export const DESKTOP = { viewport: { width: 1360, height: 820 } };
export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A server in a folder of its own. With `files` it plays the pack that they make. */
export class Server {
  folder = mkdtempSync(join(tmpdir(), "table-"));

  constructor(files) {
    this.packs = files ? ["--pack", "mine"] : [];
    Object.entries(files ?? {}).forEach(([name, text]) => this.write(name, text));
  }

  write(name, text) {
    const path = join(this.folder, "mine", name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }

  async start() {
    const env = { ...process.env, CARDWRIGHT_STATE: join(this.folder, "state") };
    const args = [...this.packs, "table", "--port", "0", "--no-open"];
    this.process = spawn(PROGRAM, args, { cwd: this.folder, env, stdio: ["ignore", "pipe", "pipe"] });
    let complaint = "";
    this.process.stderr.on("data", (text) => (complaint += text));
    const ended = once(this.process, "close").then(() => []);
    [this.link] = await Promise.race([once(createInterface(this.process.stdout), "line"), ended]);
    if (!this.link) throw new Error(complaint);
    return this;
  }

  async kill() {
    if (this.process.kill("SIGKILL")) await once(this.process, "exit");
  }

  async remove() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }
}

/** A page in a browser profile of its own. Its errors, and whatever it asks of another origin, go to `page.faults`. */
export async function visit(browser, link, device = DESKTOP) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...device });
  const page = await context.newPage();
  page.faults = [];
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 30_000));
  page.on("pageerror", (error) => page.faults.push(error.stack));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && page.faults.push(message.text()));
  page.on("request", (request) => !request.url().includes(new URL(link).origin) && page.faults.push(request.url()));
  await page.goto(link);
  return page;
}

/** Fills in the lobby's form. A seat is a bot's name, or "" for a person. */
export async function startGame(page, { pack, seats = [], settings = {}, seed = 1, pace = "0" }) {
  if (pack) await page.getByRole("button", { name: pack, exact: true }).click();
  const form = page.getByRole("form", { name: `A game of ${pack ?? "mine"}` });
  await form.waitFor();
  if (seats.length > 0 && (await form.getByLabel("Players").count()) > 0) await form.getByLabel("Players").selectOption(String(seats.length));
  for (const [index, seat] of seats.entries()) await form.getByLabel(`Who plays p${index + 1}`).selectOption(seat);
  for (const [name, value] of Object.entries(settings)) await form.getByLabel(name).fill(value);
  await form.getByText("A seed, or a saved game").click();
  await form.getByLabel("Seed").fill(String(seed));
  await form.getByRole("button", { name: "Start the game" }).click();
  await page.locator(".seat.near").waitFor();
  await page.getByLabel("Bots move").selectOption(pace, { force: true });
}

export function linkFor(page, whom) {
  return page.locator(`input[aria-label="The link for ${whom}"]`).inputValue();
}

export function stampOf(page) {
  return page.locator("main").getAttribute("data-stamp");
}

/** Makes one decision, if the page has one. It runs inside the page, since a game takes hundreds of clicks. */
function decide(page, seed) {
  return page.evaluate(async (seed) => {
    const main = document.querySelector("main");
    const stamp = main.dataset.stamp;
    const pause = () => new Promise((resolve) => setTimeout(resolve, 4));
    const any = (selector) => {
      const all = main.querySelectorAll(selector);
      seed = (Math.imul(seed, 1103515245) + 12345) >>> 0;
      return all[(seed >>> 8) % all.length];
    };
    for (let clicks = 0; stamp && main.dataset.stamp === stamp; clicks++) {
      if (clicks > 400) throw new Error(`no click gets past this: ${main.querySelector(".bar").textContent}`);
      // Most sets of cards are no meld, so now and then the list of options has to help.
      if (clicks % 40 === 39) {
        any("[data-id=list]").click();
        document.querySelector("dialog .list button").click();
      } else {
        (any("[data-id=confirm]:enabled") && !any(".reason:not(:empty)") ? any("[data-id=confirm]") : any(".lit, .target, .gap, .bar .move:enabled") ?? any("[data-id=cancel]")).click();
      }
      while (main.ariaBusy === "true") await pause();
    }
    await pause();
    return Boolean(stamp);
  }, seed);
}

/** Plays for every page until the game ends, or for so many decisions. Gives how many there were. */
export async function play(pages, most = Infinity) {
  let [made, idleSince] = [0, Date.now()];
  while (made < most && (await pages[0].locator(".result").count()) === 0) {
    for (const page of pages) {
      if (await decide(page, made + 1)) [made, idleSince] = [made + 1, Date.now()];
    }
    if (Date.now() - idleSince > 60_000) throw new Error(`nobody moves: ${await pages[0].locator("main").innerText()}`);
  }
  return made;
}
