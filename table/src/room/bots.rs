//! The seats that bots play. Each thinks on a copy of the game, on a thread of its own.

use std::time::{Duration, Instant};

use cardwright_engine::{Bot, Error, Game, Player, Topic, contain};
use cardwright_repl::files::find_bot;

use super::Room;
use crate::threads;
use crate::wire::{Message, Outcome, Thought};

/// The bot for a seat, and for a hint, unless the host names another.
pub const USUAL_BOT: &str = "planner";

/// A move with the steps of its sets and numbers, so that nobody waits while they are picked.
fn whole_move(bot: &mut Bot, game: &mut Game, seat: Player) -> Result<Vec<String>, Error> {
    game.call_on(seat)?;
    let mut commands = vec![bot.play(game)?];
    let is_step = |game: &Game| {
        let pending = game.is_mid_effect().then(|| game.decision()).flatten();
        pending.is_some_and(|it| {
            it.player == Some(seat) && [Topic::Cards, Topic::Number].contains(&it.topic)
        })
    };
    while is_step(game) && commands.len() < 200 {
        commands.push(bot.play(game)?);
    }
    Ok(commands)
}

impl Room {
    /// Sets every awaited bot thinking. They rest while nobody watches.
    pub(super) fn wake_bots(&mut self) {
        if self.visitors.is_empty() || self.game().is_ok_and(|game| game.waiting().is_some()) {
            return;
        }
        for seat in self.awaited() {
            let stamp = self.stamp(seat);
            if self.is_bot(seat)
                && self.busy.insert(seat, stamp) != Some(stamp)
                && let Err(refusal) = self.start_thinking(seat, stamp)
            {
                self.tell_host(format!("the bot of {seat} cannot play: {}", refusal.into_words()));
            }
        }
    }

    fn start_thinking(&mut self, seat: Player, stamp: u64) -> Outcome<()> {
        let (mut game, inbox) = (self.game()?.clone(), self.inbox.clone());
        let name = self.record.seats[seat.index()].bot.as_deref().unwrap_or(USUAL_BOT);
        let known = self.bots.remove(&seat).map(Ok);
        let mut bot = known.unwrap_or_else(|| find_bot(game.pack(), name, rand::random()))?;
        let pace = self.record.pace / if game.is_mid_effect() { 2 } else { 1 };
        let ready = Instant::now() + Duration::from_millis(pace);
        Ok(threads::spawn_humbly("bot", move || {
            let commands = contain(|| whole_move(&mut bot, &mut game, seat));
            let commands = commands.map_err(|error| error.to_string());
            std::thread::sleep(ready.saturating_duration_since(Instant::now()));
            inbox.send(Message::Thought(Box::new(Thought { seat, stamp, bot, commands }))).ok();
        })?)
    }

    /// A bot that fails stays busy, so it tries again only when something has changed.
    pub(super) fn take_thought(&mut self, Thought { seat, stamp, bot, commands }: Thought) {
        if !self.is_bot(seat) || !self.is_pending(seat, stamp) {
            return;
        }
        match commands.and_then(|all| self.answer(seat, &all).map_err(|it| it.to_string())) {
            Ok(()) => drop(self.bots.insert(seat, bot)),
            Err(why) => self.tell_host(format!("the bot of {seat} cannot play: {why}")),
        }
    }
}
