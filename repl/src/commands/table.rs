//! Every command that is not a move of the game. To add one, add a row.

use super::Argument::{
    Answer, Bot, Card, Class, Deck, Expression, File, Nothing, Player, Words, Zone,
};
use super::Group::{Debugging, Looking, Playing, Starting, Testing};
use super::Run::{OnGame, OnSession};
use super::debugging::{breakpoints, frames, odds, record, replay, stepping, why};
use super::{Argument, Command, expect, help, input, look, seats, start, time};

pub static COMMANDS: &[Command] = &[
    Command {
        usage: "moves",
        group: Playing,
        help: "list what is legal; a number alone plays it",
        arguments: &[Nothing],
        run: OnSession(look::moves),
    },
    Command {
        usage: "pick ANSWER",
        group: Playing,
        help: "answer the pending question\n\
               ANSWER is a card, an option's label, or its number from 1. A label that is a number goes before the \
               numbering; a number alone on a line is always the numbering. A set is given whole, as its cards or `none`, \
               or card by card, as `+ CARD` and then `done`.",
        arguments: &[Answer],
        run: OnGame(input::pick),
    },
    Command {
        usage: "as PLAYER MOVE",
        group: Playing,
        help: "give a player's move in a simultaneous stage\n\
               Without `as`, the moves are taken in seat order.",
        arguments: &[Player, Argument::Command],
        run: OnGame(input::as_player),
    },
    Command {
        usage: "undo",
        group: Playing,
        help: "take back a command and the bots' replies\nThe random generators go back too. A reload is not undone.",
        arguments: &[Nothing],
        run: OnSession(time::undo),
    },
    Command {
        usage: "redo",
        group: Playing,
        help: "do again what was undone",
        arguments: &[Nothing],
        run: OnSession(time::redo),
    },
    Command {
        usage: "hint [BOT]",
        group: Playing,
        help: "a bot's best few options for you",
        arguments: &[Bot, Nothing],
        run: OnSession(seats::hint),
    },
    Command {
        usage: "bot [PLAYER [BOT|off]]",
        group: Playing,
        help: "give a seat to a bot, or take it back\n\
               The bots are random, greedy (the default), planner, mcts, `trained:FILE` and the pack's own; \
               `mcts:5000` sets a budget. Alone, it says who plays each seat and lets an interrupted bot go on.",
        arguments: &[Player, Bot, Nothing],
        run: OnSession(seats::bot),
    },
    Command {
        usage: "hotseat [off]",
        group: Playing,
        help: "share the terminal with other people\n\
               The screen and its scrollback are cleared between players, and each sees only what they may know.",
        arguments: &[Words(&["off"]), Nothing],
        run: OnSession(seats::hot_seat),
    },
    Command {
        usage: "chance manual|seeded",
        group: Playing,
        help: "decide random outcomes yourself, or not\n\
               With `manual`, each random outcome with more than one possibility is a question for `pick`.",
        arguments: &[Words(&["manual", "seeded"]), Nothing],
        run: OnGame(input::chance),
    },
    Command {
        usage: "show [PLAYER|all] [ZONE]",
        group: Looking,
        help: "the table, or all the cards of one zone\n\
               With PLAYER, only what that player may know. Against a bot or in the hot seat it is your own view \
               unless you say otherwise.",
        arguments: &[Player, Zone, Nothing],
        run: OnSession(look::show),
    },
    Command {
        usage: "log [PLAYER|all] [--json|--idle]",
        group: Looking,
        help: "the trace of all that has happened\nWith PLAYER, only what that player may know. `--json` gives one object a line. \
               `--idle` adds each verb that changed nothing, such as a buff of 0.",
        arguments: &[Player, Words(&["--json"])],
        run: OnSession(look::log),
    },
    Command {
        usage: "stages [PLAYER]",
        group: Looking,
        help: "what is under way, and what comes next",
        arguments: &[Player, Nothing],
        run: OnSession(look::stages),
    },
    Command {
        usage: "card CARD",
        group: Looking,
        help: "a card as printed, and where its script is",
        arguments: &[Card],
        run: OnSession(look::card),
    },
    Command {
        usage: "help [NAME]",
        group: Looking,
        help: "this list, or more about one thing",
        arguments: &[Argument::Command, Nothing],
        run: OnSession(help::help),
    },
    Command {
        usage: "step [COMMAND|N]",
        group: Debugging,
        help: "go on by one event\n\
               It shows the event, the script line behind it and what changed. `step COMMAND` stops at the \
               command's first event. With nothing under way, a bot that is to act is stepped into, or \
               else the next command that you give.",
        arguments: &[Argument::Command],
        run: OnSession(stepping::step),
    },
    Command {
        usage: "next [COMMAND|N]",
        group: Debugging,
        help: "go on by one script line, over calls\nIt starts as `step` does.",
        arguments: &[Argument::Command],
        run: OnSession(stepping::next),
    },
    Command {
        usage: "into [COMMAND|N]",
        group: Debugging,
        help: "the same, but into functions and triggers",
        arguments: &[Argument::Command],
        run: OnSession(stepping::into),
    },
    Command {
        usage: "out",
        group: Debugging,
        help: "go on until this function or closure is left",
        arguments: &[Nothing],
        run: OnSession(stepping::out),
    },
    Command {
        usage: "back [over|into|out] [N]",
        group: Debugging,
        help: "go back by one event, or by one script line\n\
               It also goes back into commands that have finished. `step` and `continue` then go forward \
               through the same commands, until you give another.",
        arguments: &[Words(&["over", "into", "out"]), Nothing],
        run: OnSession(stepping::back),
    },
    Command {
        usage: "continue",
        group: Debugging,
        help: "run on to a breakpoint or a decision\nIt also lets a sandbox that waits to be set up play on.",
        arguments: &[Nothing],
        run: OnSession(stepping::continue_on),
    },
    Command {
        usage: "break [FILE:LINE|CARD|EVENT|EXPRESSION]",
        group: Debugging,
        help: "stop there, or list the breakpoints\n\
               `break FILE:LINE if CONDITION` sees the variables there. An expression stops the game when it turns true. Bots are stopped too. `break card ...`, \
               `break event ...` and `break when ...` say which is meant. `break delete N` removes one, \
               and `break delete` all.",
        arguments: &[Words(&["card", "event", "when", "list", "delete"]), Expression],
        run: OnSession(breakpoints::command),
    },
    Command {
        usage: "locals",
        group: Debugging,
        help: "the variables where a script has stopped\n`eval` and `expect` then see them too.",
        arguments: &[Nothing],
        run: OnSession(frames::locals),
    },
    Command {
        usage: "where",
        group: Debugging,
        help: "the call stack, innermost first",
        arguments: &[Nothing],
        run: OnSession(frames::stack),
    },
    Command {
        usage: "frame [N]",
        group: Debugging,
        help: "look into another of those calls",
        arguments: &[Nothing],
        run: OnSession(frames::frame),
    },
    Command {
        usage: "inspect REF",
        group: Debugging,
        help: "a card's stats, effects, history and source",
        arguments: &[Expression],
        run: OnSession(why::inspect),
    },
    Command {
        usage: "why REF[.PROPERTY]|not COMMAND",
        group: Debugging,
        help: "explain a value, a place or a refusal\n\
               `why REF.PROPERTY` lists the base value and each buff and aura. `why REF` gives the causes that \
               put a card where it is. `why not COMMAND` names the rule or card that forbids a move or a target. \
               `why not REF triggers` tells what kept each of its triggers from the latest events, and \
               `why not REF gets SOURCE` why an aura misses it; `auras` means any. \
               `why error` gives the whole of a script error that was cut short to keep cards hidden.",
        arguments: &[Expression],
        run: OnSession(why::why),
    },
    Command {
        usage: "odds EXPRESSION after COMMAND",
        group: Debugging,
        help: "the exact probability; changes nothing\n\
               For a number it gives the distribution and the mean. The expression is judged when a player must next decide. With too many outcomes it is \
               sampled, and says so. While chance is pending, `after COMMAND` may be left out.",
        arguments: &[Expression],
        run: OnSession(odds::odds),
    },
    Command {
        usage: "replay",
        group: Debugging,
        help: "the same answers under the edited scripts\n\
               It reads the scripts again, plays the game from its start and shows how the trace differs. If \
               every answer still fits, that becomes the game.",
        arguments: &[Nothing],
        run: OnSession(replay::replay),
    },
    Command {
        usage: "record FILE",
        group: Debugging,
        help: "write the game so far as a scenario\n\
               It ends with expectations of the present position.",
        arguments: &[File],
        run: OnSession(record::record),
    },
    Command {
        usage: "new [DECK...] [--seed S] [--players N] [--set NAME=VALUE] [--manual]",
        group: Starting,
        help: "start a real game\n\
               A DECK is a file, a deck code, the name of a deck in the pack, or a list in quotes with \\n between its lines. Without `--seed`, every game at the \
               prompt differs and every game in a scenario is the same. `--set` changes one of the game's settings. \
               `--manual` makes chance manual from the start.",
        arguments: &[Deck],
        run: OnSession(start::new),
    },
    Command {
        usage: "save FILE",
        group: Starting,
        help: "write the game to a file, at any moment",
        arguments: &[File],
        run: OnSession(time::save),
    },
    Command {
        usage: "load FILE",
        group: Starting,
        help: "go on with a saved game",
        arguments: &[File],
        run: OnSession(time::load),
    },
    Command {
        usage: "resume [N]",
        group: Starting,
        help: "go on with the game of the last session\nThe prompt saves its game after every change. With N, it is the N-th latest of the pack's games.",
        arguments: &[Nothing],
        run: OnSession(time::resume),
    },
    Command {
        usage: "reload",
        group: Starting,
        help: "read the scripts again and keep the game\n\
               The prompt does this by itself when a script is saved. A broken edit keeps the old cards.",
        arguments: &[Nothing],
        run: OnSession(time::reload),
    },
    Command {
        usage: "quit",
        group: Starting,
        help: "leave; so does Ctrl-D",
        arguments: &[Nothing],
        run: OnSession(help::quit),
    },
    Command {
        usage: "sandbox [CLASS...] [--fatigue] [--players N] [--seed S] [--set NAME=VALUE] [--manual]",
        group: Testing,
        help: "start an empty game to set up by hand\n\
               p1 is to move, the seed is fixed and no bot plays. Drawing from an empty deck does nothing unless \
               `--fatigue` is given.",
        arguments: &[Class],
        run: OnSession(start::sandbox),
    },
    Command {
        usage: "add PLAYER ZONE CARD [at X,Y] [as LABEL]",
        group: Testing,
        help: "create a card there, firing nothing\n\
               It goes on top of a pile, rightmost in a row, or on a grid at X,Y or the first free cell. A LABEL \
               follows the card wherever it goes.",
        arguments: &[Player, Zone, Card],
        run: OnGame(input::add),
    },
    Command {
        usage: "set REF.PROPERTY = EXPRESSION",
        group: Testing,
        help: "edit a card or a player, firing nothing\nA property alone is the game's. A keyword is set to true or false.",
        arguments: &[Expression],
        run: OnGame(input::set),
    },
    Command {
        usage: "eval EXPRESSION",
        group: Testing,
        help: "run Rhai in the game, as the focused player",
        arguments: &[Expression],
        run: OnGame(input::eval),
    },
    Command {
        usage: "expect EXPRESSION",
        group: Testing,
        help: "fail unless the expression is true\nIt may only read. A failed comparison shows both sides.",
        arguments: &[Expression],
        run: OnSession(expect::expect),
    },
    Command {
        usage: "reject COMMAND",
        group: Testing,
        help: "fail unless the rules refuse the command\nA command that is misspelt or names nothing does not count.",
        arguments: &[Argument::Command],
        run: OnSession(expect::reject),
    },
    Command {
        usage: "scenario NAME",
        group: Testing,
        help: "start a named case from nothing\nFrom then on `new` has a fixed seed and no bots, as in a test.",
        arguments: &[Nothing],
        run: OnSession(start::scenario),
    },
];
