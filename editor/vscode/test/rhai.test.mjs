import { test } from "node:test";
import { checker } from "./tokens.mjs";

const check = await checker("rhai");

test("a card has calls, methods, pronouns and maps", () => {
  check('minion("Mana Wyrm").stats(1, 3)\n  .whenever("play", || buff(me, #{ cost: p8.game, you: p9 }));', {
    minion: "entity.name.function.call",
    '"Mana Wyrm"': "string.quoted.double",
    whenever: "entity.name.function.method",
    me: "variable.language",
    p8: "variable.language",
    p9: "",
    game: "variable.other.property",
    you: "variable.other.property",
    "#{": "punctuation.definition.map",
  });
});

test("a function has a name, keywords and numbers", () => {
  check("fn volley(n) { for i in 0..foe.mana { if (true) { 0xFF + 1_0.5e-3 } } }", {
    fn: "storage.type",
    volley: "entity.name.function",
    if: "keyword.control",
    0: "constant.numeric",
    "..": "keyword.operator",
    foe: "variable.language",
    true: "constant.language",
    "0xFF": "constant.numeric",
    "1_0.5e-3": "constant.numeric",
  });
});

test("comments nest, and some are documentation", () => {
  check("/* a /* b */ still */ out /**/ free\n/// line\n/** block */ // plain", {
    still: "comment.block",
    out: "",
    free: "",
    "/// line": "comment.line.documentation",
    block: "comment.block.documentation",
    "// plain": "comment.line.double-slash",
  });
});

test("strings have escapes, and an unclosed one ends with its line", () => {
  check(`"a \\" // b" + 'c' + '\\n' + #"r"aw"# + "one \\\ntwo" + "open\nnext`, {
    '\\"': "constant.character.escape",
    "// b": "string.quoted.double",
    "'c'": "string.quoted.single",
    "\\n": "constant.character.escape",
    aw: "string.quoted.other.raw",
    two: "string.quoted.double",
    next: "",
  });
});

test("an interpolation is code up to its own brace", () => {
  check("`by ${if x { 1 } else { you }} tail\nmore` + `` + after", {
    "${": "punctuation.definition.template-expression",
    you: "variable.language",
    "tail\nmore": "string.template",
    after: "",
  });
});
