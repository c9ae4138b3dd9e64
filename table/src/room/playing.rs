//! What anyone at a table may ask for.

use cardwright_engine::{Error, Player, Viewer};
use cardwright_repl::Failure;
use serde_json::{Value, json};

use super::notes::{self, Note};
use super::{Room, opening};
use crate::limits;
use crate::wire::{Outcome, PlayRequest, Refusal, Role};

impl Room {
    pub(super) fn play(&mut self, visitor: usize, request: PlayRequest) -> Outcome {
        let (role, viewer) = (self.visitors[visitor].browser.role, self.visitors[visitor].viewer);
        match request {
            PlayRequest::Answer { stamp, command } => {
                let seat = self.seat_of(viewer)?;
                if !self.is_pending(seat, stamp) {
                    return Err(Refusal::Stale);
                }
                self.answer(seat, &[command]).map_err(|failure| self.discreet(&failure, seat))?;
            }
            PlayRequest::WhyNot { command } => {
                let seat = self.seat_of(viewer)?;
                // Only the rules' reasons: whether a script would fail may depend on hidden cards.
                let objection = self.session()?.objection(seat, &command).filter(is_refusal);
                return Ok(json!(objection.map(|it| self.discreet(&it, seat).into_words())));
            }
            PlayRequest::Face { name } => {
                return Ok(self.shelf.edition().map_or(Value::Null, |it| it.face(&name)));
            }
            PlayRequest::Name { name } => {
                let seat = viewer.player().ok_or("only a player has a name")?;
                let name = within(limits::NAME_LETTERS, "a name", &name)?.replace('\n', " ");
                self.record.seats[seat.index()].name = name;
                self.rearranged();
            }
            PlayRequest::Note { text } => self.note(role, viewer, &text)?,
            PlayRequest::Rematch => self.rematch(role)?,
        }
        Ok(Value::Null)
    }

    /// The seat that a viewer plays. A host who sees everything plays for whichever person is to act.
    pub(super) fn seat_of(&self, viewer: Viewer) -> Outcome<Player> {
        match viewer {
            Viewer::Player(seat) if self.is_bot(seat) => Err("a bot plays this seat".into()),
            Viewer::Player(seat) => Ok(seat),
            Viewer::Everything => {
                self.awaited().into_iter().find(|&seat| !self.is_bot(seat)).ok_or(Refusal::Stale)
            }
            _ => Err("a spectator only watches".into()),
        }
    }

    /// It tells the seats apart too, for a host who plays several.
    pub(super) fn stamp(&self, seat: Player) -> u64 {
        self.record.seats[seat.index()].stamp * self.record.seats.len() as u64 + seat.index() as u64
    }

    pub(super) fn is_pending(&self, seat: Player, stamp: u64) -> bool {
        self.stamp(seat) == stamp && self.awaited().contains(&seat)
    }

    /// Gives the game a seat's commands, up to the first that fails.
    pub(super) fn answer(&mut self, seat: Player, commands: &[String]) -> Result<(), Failure> {
        let mut others = self.awaited();
        others.retain(|&other| other != seat);
        let Some(session) = &mut self.session else { return Ok(()) };
        let earlier = session.inputs().len();
        if earlier >= limits::MOVES {
            return Err(Error::Refused(format!(
                "a game at a table may have {} moves",
                limits::MOVES
            ))
            .into());
        }
        let result = commands.iter().try_for_each(|command| session.answer(seat, command));
        if session.inputs().len() != earlier {
            self.moved_on(&others);
        }
        result
    }

    /// What a player is told of a failure. Anything about a script goes to the host alone.
    fn discreet(&mut self, failure: &Failure, seat: Player) -> Refusal {
        match (failure, self.game()) {
            (Failure::Engine(error), Ok(game)) if is_refusal(failure) => {
                game.error_for(error, seat).into()
            }
            _ => {
                self.tell_host(format!("{seat}'s move failed: {failure}"));
                "a script failed, so the move was not made; the host has the details".into()
            }
        }
    }

    fn note(&mut self, role: Role, viewer: Viewer, text: &str) -> Outcome<()> {
        let text = within(limits::NOTE_LETTERS, "a note", text)?;
        let link = match role {
            Role::Seat(seat) => seat.to_string(),
            Role::Host => "host".to_owned(),
            Role::Spectator => "spectator".to_owned(),
        };
        if text.is_empty() {
            return Err("the note is empty".into());
        }
        if self.notes.iter().filter(|note| note.link == link).count() >= limits::NOTES_A_LINK {
            return Err(format!("one link may leave {} notes", limits::NOTES_A_LINK).into());
        }
        let name = viewer.player().map_or("", |seat| &self.record.seats[seat.index()].name);
        let author = if name.is_empty() { link.clone() } else { format!("{name} ({link})") };
        let (stem, comment) =
            (format!("note-{}", self.notes.len() + 1), format!("{author}: {text}"));
        let files = match self.session()?.recording(&stem) {
            Ok(recording) => notes::files(&stem, &comment, recording),
            Err(_) => vec![(format!("{stem}.json"), self.game()?.save())],
        };
        self.notes.push(Note { link, author, text, turn: self.game()?.turn(), files });
        if let Err(error) = notes::write(&self.house.store, self.number, &self.notes) {
            self.tell_host(format!("{error}; a restart would lose the notes"));
        }
        self.publish();
        Ok(())
    }

    /// It starts when the host or every person asks for it.
    fn rematch(&mut self, role: Role) -> Outcome<()> {
        if self.game()?.outcome().is_none() {
            return Err(Refusal::Stale);
        }
        match role {
            Role::Spectator => return Err("a spectator only watches".into()),
            Role::Seat(seat) => self.record.seats[seat.index()].wants_rematch = true,
            Role::Host => {}
        }
        let (people, seats) = (self.people(), &self.record.seats);
        if role == Role::Host
            || !people.is_empty() && people.iter().all(|it| seats[it.index()].wants_rematch)
        {
            match opening::deal(&self.shelf, &self.record.opening, None) {
                Ok(session) => {
                    (self.session, self.misfit, self.record.start) = (Some(session), None, None)
                }
                Err(refusal) => {
                    self.tell_host(format!(
                        "the rematch could not start: {}",
                        refusal.into_words()
                    ));
                    return Err("the game could not start; the host has the details".into());
                }
            }
            self.record.seats.iter_mut().for_each(|seat| seat.wants_rematch = false);
        }
        self.moved_on(&[]);
        Ok(())
    }
}

fn is_refusal(failure: &Failure) -> bool {
    matches!(failure, Failure::Engine(Error::Refused(_) | Error::Malformed(_)))
}

fn within(most: usize, what: &str, text: &str) -> Outcome<String> {
    let text = notes::plain(text);
    match text.chars().count() {
        length if length > most => {
            Err(format!("{what} may have {most} letters, and this has {length}").into())
        }
        _ => Ok(text),
    }
}
