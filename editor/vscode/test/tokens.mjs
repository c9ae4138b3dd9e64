// Tokenises with VS Code's own engine, and finds the grammars through the manifest as it does.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const require = createRequire(import.meta.url);
const { grammars } = require("../package.json").contributes;
const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => oniguruma),
  loadGrammar: async (scope) => require(`../${grammars.find(({ scopeName }) => scopeName === scope).path}`),
});

/** Gives `check(source, { text: scope })`: the innermost scope all over each text's first match, or "" for none. */
export async function checker(language) {
  const grammar = await registry.loadGrammar(grammars.find((entry) => entry.language === language).scopeName);
  return (source, expected) => {
    let state = textmate.INITIAL;
    const byCharacter = source.split("\n").flatMap((line) => {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
      state = ruleStack;
      return `${line}\n`.split("").map((_, at) => tokens.findLast((token) => token.startIndex <= at).scopes.at(-1));
    });
    for (const [text, scope] of Object.entries(expected)) {
      const at = source.indexOf(text);
      const found = byCharacter.slice(at, at + text.length).map((name) => name.replace(/^source\..*|\.[^.]+$/, ""));
      assert.deepEqual([text, ...new Set(found)], [text, scope]);
    }
  };
}
