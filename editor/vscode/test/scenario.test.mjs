import { test } from "node:test";
import { checker } from "./tokens.mjs";

const check = await checker("cardwright-scenario");

test("a scenario has a heading, commands and moves", () => {
  check('scenario Coil draws\n\nadd p2 board Wisp as victim\n  reject play "Mortal Coil" -> it\nsettle 2C 7 --seed', {
    "Coil draws": "entity.name.section",
    add: "keyword.control",
    p2: "variable.language",
    "board Wisp": "",
    as: "keyword.other",
    reject: "keyword.control",
    play: "keyword.control",
    '"Mortal Coil"': "string.quoted.double",
    "->": "keyword.operator",
    settle: "keyword.control",
    "2C": "",
    7: "constant.numeric",
    "--seed": "variable.parameter",
  });
});

test("Rhai follows expect, eval and set", () => {
  check("expect p1.hand.len() == 1\nreject eval draw(2)\nset p1.mana = 3", {
    len: "entity.name.function.method",
    draw: "entity.name.function.call",
    mana: "variable.other.property",
  });
});

test("a hash starts a comment, except in a string or a map", () => {
  check("# top\neval f(#{ a: \"#1\" }, `#2`, '#')# why\nplay Witch's Brew # it's good\nscenario X # note\nplay “#3”", {
    "# top": "comment.line.number-sign",
    "#{": "punctuation.definition.map",
    "#1": "string.quoted.double",
    "#2": "string.template",
    "'#'": "string.quoted.single",
    "# why": "comment.line.number-sign",
    "Witch's Brew": "",
    "# it's good": "comment.line.number-sign",
    "# note": "comment.line.number-sign",
    "#3": "string.quoted.double",
  });
});

test("nothing unclosed reaches the next line", () => {
  for (const line of ["eval {", "eval `a ${", "eval /*", 'play "Old']) {
    check(`${line}\nend`, { end: "keyword.control" });
  }
});
