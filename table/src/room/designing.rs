//! What only the host may ask for.

use cardwright_engine::{Game, Player, Viewer, contain};
use cardwright_repl::files::{find_bot, safe_name};
use cardwright_repl::has_move;
use serde_json::{Value, json};

use super::{Room, bots, notes, opening};
use crate::wire::{DesignRequest, Outcome, Refusal, Reply};
use crate::{limits, threads};

const HINTS: usize = 3;
/// The REPL's commands that make no sense without its terminal.
const NOT_HERE: [&str; 5] = ["quit", "exit", "hotseat", "resume", "scenario"];

impl Room {
    pub(super) fn design(&mut self, visitor: usize, request: DesignRequest, reply: Reply) {
        let viewer = self.visitors[visitor].viewer;
        let done = |outcome: Outcome<()>| outcome.map(|()| Value::Null);
        let outcome = match request {
            DesignRequest::Hint => return self.hint(viewer, bots::USUAL_BOT, reply),
            DesignRequest::Prompt { line } => return self.prompt(viewer, &line, reply),
            DesignRequest::ViewAs { viewer } => done(self.view_as(visitor, &viewer)),
            DesignRequest::Seat { seat, bot } => done(self.seat(seat, bot)),
            DesignRequest::Pace { milliseconds } => {
                self.record.pace = milliseconds.min(limits::LONGEST_PACE.as_millis() as u64);
                self.rearranged();
                Ok(Value::Null)
            }
            DesignRequest::Undo => done(self.travel(":undo")),
            DesignRequest::Redo => done(self.travel(":redo")),
            DesignRequest::Peek { moment } => self.peek(viewer, moment),
            DesignRequest::Rewind { moment } => done(self.rewind(moment)),
            DesignRequest::Gallery => {
                self.shelf.edition().map_err(Refusal::from).and_then(|it| it.gallery())
            }
            DesignRequest::Scenario => self.scenario(),
            DesignRequest::Save => {
                self.game().map(|game| json!([[self.stem() + ".json", game.save()]]))
            }
            DesignRequest::NoteFiles { note } => self
                .notes
                .get(note)
                .map(|note| json!(note.files))
                .ok_or("there is no such note".into()),
        };
        reply.send(outcome);
    }

    fn stem(&self) -> String {
        format!("{}-table-{}", safe_name(&self.record.pack), self.number)
    }

    fn scenario(&mut self) -> Outcome {
        let stem = self.stem();
        Ok(json!(notes::files(&stem, "", self.session()?.recording(&stem)?)))
    }

    fn view_as(&mut self, visitor: usize, viewer: &str) -> Outcome<()> {
        self.visitors[visitor].viewer = match viewer {
            "spectator" => Viewer::Spectator,
            "everything" => Viewer::Everything,
            seat => Viewer::Player(self.game()?.player(seat)?),
        };
        self.publish();
        Ok(())
    }

    fn seat(&mut self, seat: Player, bot: Option<String>) -> Outcome<()> {
        let pack = self.game()?.pack();
        bot.as_deref().map(|name| find_bot(pack, name, 0)).transpose()?;
        self.record.seats[seat.index()].bot = bot;
        self.bots.remove(&seat);
        let others: Vec<Player> = self.awaited().into_iter().filter(|&it| it != seat).collect();
        self.moved_on(&others);
        Ok(())
    }

    pub(super) fn moments(&self) -> usize {
        self.session.as_ref().map_or(0, |session| session.inputs().len())
    }

    /// Undoes or redoes one person's decision, with the bots' replies.
    fn travel(&mut self, command: &str) -> Outcome<()> {
        let mut left = self.awaited();
        opening::run(self.session()?, command).1?;
        while !self.people().is_empty() {
            let now = self.awaited();
            let (bots, people): (Vec<Player>, Vec<_>) =
                now.iter().partition(|&&seat| self.is_bot(seat));
            // In a simultaneous stage, a bot's move leaves the same people to act.
            let was_a_bots = command == ":undo"
                && bots.iter().any(|bot| !left.contains(bot))
                && people.iter().all(|person| left.contains(person));
            if !(people.is_empty() || was_a_bots)
                || opening::run(self.session()?, command).1.is_err()
            {
                break;
            }
            left = now;
        }
        self.moved_on(&[]);
        Ok(())
    }

    fn rewind(&mut self, moment: usize) -> Outcome<()> {
        let mut result = Ok(());
        while self.moments() > moment.max(1) && result.is_ok() {
            result = opening::run(self.session()?, ":undo").1;
        }
        self.moved_on(&[]);
        Ok(result?)
    }

    /// The table as it was, for this host alone.
    fn peek(&mut self, viewer: Viewer, moment: usize) -> Outcome {
        let session = self.session()?;
        let earlier = session.inputs().get(moment.max(1)).and_then(|input| input.before.clone());
        let game = earlier.map_or_else(|| session.game().cloned(), Ok)?;
        let mut view = game.picture(viewer);
        view.decision = None;
        Ok(
            json!({ "art": self.art_in(&view), "view": view, "lines": game.trace_for(0, viewer).len() }),
        )
    }

    /// The reply comes when the bot has thought, and the table goes on meanwhile.
    fn hint(&self, viewer: Viewer, bot: &str, reply: Reply) {
        let prepare = || -> Outcome<_> {
            let mut game = self.game()?.clone();
            game.call_on(self.seat_of(viewer).map_err(|_| "nothing here is yours to decide")?)?;
            Ok((find_bot(game.pack(), bot, 0)?, game))
        };
        let (bot, game) = match prepare() {
            Ok(prepared) => prepared,
            Err(refusal) => return reply.send(Err(refusal)),
        };
        let think = move || {
            let ranking = contain(|| bot.rank(&game)).map_err(Refusal::from);
            reply.send(ranking.map(|ranking| {
                let best = &ranking[..ranking.len().min(HINTS)];
                let lines = best.iter().map(|it| format!("{:>8.2}  {}\n", it.score, it.command));
                let output = format!("{bot} ranks them by {}\n{}", bot.score_name(), lines.collect::<String>());
                json!({ "output": output, "commands": best.iter().map(|it| &it.command).collect::<Vec<_>>() })
            }));
        };
        // If there is no thread, the reply is dropped, and so says that it failed.
        threads::spawn_humbly("hint", think).ok();
    }

    /// The table has the bots, so it takes the commands that are about them.
    fn prompt(&mut self, viewer: Viewer, line: &str, reply: Reply) {
        let words: Vec<&str> = line.split_whitespace().collect();
        let name = words.first().copied().unwrap_or_default().to_lowercase();
        let is_move = self.game().is_ok_and(|game| has_move(game.pack(), &name));
        let outcome = match (name.trim_start_matches(':'), words.get(1..).unwrap_or_default()) {
            (name, _) if NOT_HERE.contains(&name) && !is_move => {
                Err(format!("`{name}` works only in the terminal").into())
            }
            ("hint", bot) if !is_move => {
                return self.hint(viewer, bot.first().copied().unwrap_or(bots::USUAL_BOT), reply);
            }
            ("bot", [seat, bot @ ..]) if !is_move => self.bot_command(seat, bot.first().copied()),
            ("bot", []) if !is_move => Err("the Friends tab says who plays each seat".into()),
            ("undo" | "redo", []) if !is_move => {
                let command = format!(":{}", name.trim_start_matches(':'));
                self.travel(&command).map(|()| json!({ "output": "" }))
            }
            _ => self.command(line),
        };
        reply.send(outcome);
    }

    fn bot_command(&mut self, seat: &str, bot: Option<&str>) -> Outcome {
        let (seat, bot) = (self.game()?.player(seat)?, bot.unwrap_or(bots::USUAL_BOT));
        self.seat(seat, Some(bot.to_owned()).filter(|bot| !bot.eq_ignore_ascii_case("off")))?;
        Ok(json!({ "output": "" }))
    }

    fn command(&mut self, line: &str) -> Outcome {
        let before: Game = self.game()?.clone();
        let (output, result) = opening::run(self.session()?, line);
        if self.game().is_ok_and(|game| *game == before) {
            self.rearranged()
        } else {
            self.moved_on(&[])
        }
        Ok(json!({ "output": output, "error": result.err().map(|failure| failure.to_string()) }))
    }
}
