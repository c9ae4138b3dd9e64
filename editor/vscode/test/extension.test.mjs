import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { open } from "./editor.mjs";

const [{ command: restart }] = createRequire(import.meta.url)("../package.json").contributes.commands;

test("it starts `cardwright lsp`, with no transport that would add an argument", async () => {
  const [{ server }] = (await open()).running();
  assert.deepEqual(server, { command: "cardwright", args: ["lsp"], options: { cwd: "/my-set" } });
});

test("it serves scripts, scenarios and decks, and watches sheets too", async () => {
  const [{ options }] = (await open()).running();
  assert.deepEqual(options.documentSelector, [
    { scheme: "file", language: "rhai" },
    { scheme: "file", language: "cardwright-scenario" },
    { scheme: "file", pattern: "**/decks/**/*.{txt,deck,csv,tsv}" },
  ]);
  assert.equal(options.synchronize.fileEvents.glob, "**/*.{rhai,scenario,csv,tsv,xlsx,ods,txt,deck}");
});

test("changed settings leave one server, with the new command line", async () => {
  const editor = await open();
  await editor.set("editor.fontSize", 12);
  assert.equal(editor.clients.length, 1);
  await Promise.all([editor.set("cardwright.path", "bin/cw"), editor.set("cardwright.packs", ["classic", "my set"])]);
  assert.deepEqual(
    editor.running().map(({ server }) => [server.command, ...server.args]),
    [["bin/cw", "lsp", "--pack", "classic", "--pack", "my set"]],
  );
});

test("the command replaces even a server that hangs, and closing stops it", async () => {
  const editor = await open();
  editor.clients[0].hangs = true;
  await editor.commands[restart]();
  assert.deepEqual(editor.clients.map(({ running }) => running), [false, true]);
  await editor.close();
  assert.deepEqual(editor.running(), []);
});

test("a program that is missing or too old is named, and can be put right", async () => {
  for (const [failure, message] of [["ENOENT", /"cw" was not found.*cardwright\.path/], [2, /"cw lsp" does not run/]]) {
    const editor = await open({ settings: { "cardwright.path": "cw" }, failure });
    assert.match(editor.errors.join(), message);
    assert.deepEqual(editor.clients, []);
    editor.failure = undefined;
    await editor.commands[restart]();
    assert.equal(editor.running().length, 1);
  }
});

test("nothing runs until the workspace is trusted", async () => {
  const editor = await open({ isTrusted: false });
  await editor.commands[restart]();
  assert.deepEqual([editor.runs, editor.clients], [0, []]);
  await editor.trust();
  assert.equal(editor.running().length, 1);
});
