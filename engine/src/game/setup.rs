//! Starting a game.

use std::sync::Arc;

use super::{Game, Kept, stop_error};
use crate::decks::{Deck, factions};
use crate::error::{Error, Problem, Result};
use crate::kernel::play::{Cx, Dice, Flow, Run, Spot};
use crate::kernel::rules::{EntityId, Holder, Player, Rules, StageId, Storage, Value, ZoneRef};
use crate::kernel::state::{Stage, State};
use crate::pack::Pack;

/// How a game starts. Begin with [`Setup::default`] and set what differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setup {
    /// One for each seat, p1's first. With fewer than there are seats they repeat, and with none
    /// the pack's default decks are used.
    pub decks: Vec<Deck>,
    /// How many play. By default as many as there are decks, or else the fewest that may.
    pub players: Option<usize>,
    /// Settles all chance.
    pub seed: u64,
    /// Values for the pack's `setting`s, by name, as text.
    pub settings: Vec<(String, String)>,
    /// Whether chance is the host's to answer from the start.
    pub manual_chance: bool,
    /// Whether to keep the trace. On by default.
    pub trace: bool,
    /// Whether the compiler may merge functions and closures into their callers. On by default; the
    /// game is the same either way.
    pub compile: bool,
    /// Whether [`Game::new`] leaves the game [stopped](Game::is_stopped) before its set-up, for a debugger.
    #[doc(hidden)]
    pub stopped: bool,
    /// Whether inputs are as quick as can be, for a host that keeps no history. There is then no trace,
    /// and clones share nothing once they differ. The game is the same either way.
    #[doc(hidden)]
    pub quick: bool,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            decks: Vec::new(),
            players: None,
            seed: 0,
            settings: Vec::new(),
            manual_chance: false,
            trace: true,
            compile: true,
            stopped: false,
            quick: false,
        }
    }
}

impl Game {
    /// Starts a game and plays to its first decision.
    ///
    /// # Errors
    /// [`Error::Malformed`] if `setup` does not suit the pack; [`Error::Script`] if a script fails.
    pub fn new(pack: &Pack, setup: &Setup) -> Result<Self> {
        let mut game = Self::unstarted(pack, setup)?;
        if setup.stopped {
            game.state = game.state.unshared();
        } else {
            game.rerun(Vec::new())?;
        }
        Ok(game)
    }

    /// Starts a game to be set up by hand: empty zones, and p1 to move. `factions` are the players'
    /// classes, where the game has any. Drawing from an empty deck does nothing unless `fatigue` is set.
    /// If p1 has nothing to do on such a table, the sandbox is [waiting](Game::waiting).
    ///
    /// # Errors
    /// As for [`Game::new`].
    pub fn sandbox(pack: &Pack, setup: &Setup, factions: &[&str], fatigue: bool) -> Result<Self> {
        let rules = pack.rules();
        let players = seat_count(rules, setup.players, factions.len())?;
        let factions: Vec<Value> =
            factions.iter().map(|name| find_faction(rules, name)).collect::<Result<_, _>>()?;
        let game = Self::at_table(pack, setup, players, |cx| {
            (cx.st.sandbox, cx.st.empty_draws) = (true, fatigue);
            cx.index_abilities();
            cx.st
                .seats()
                .zip(factions.iter().cycle())
                .try_for_each(|(player, faction)| give_faction(cx, player, faction))
        })?;
        game.open_sandbox()
    }

    /// A game whose decks are in place and whose set-up stage has yet to run.
    pub(crate) fn unstarted(pack: &Pack, setup: &Setup) -> Result<Self> {
        let players = seat_count(pack.rules(), setup.players, setup.decks.len())?;
        let defaults = if setup.decks.is_empty() { pack.default_decks()? } else { Vec::new() };
        let decks = setup.decks.iter().chain(&defaults).cycle();
        Self::at_table(pack, setup, players, |cx| {
            cx.stock_zones()?;
            cx.st.seats().zip(decks).try_for_each(|(player, deck)| deal_deck(cx, player, deck))
        })
    }

    /// A table with no cards but those that every game starts with. It cannot be played.
    pub(super) fn bare(pack: &Pack) -> Result<Self> {
        Self::at_table(pack, &Setup::default(), seat_count(pack.rules(), None, 0)?, |_| Ok(()))
    }

    fn at_table(
        pack: &Pack,
        setup: &Setup,
        players: u8,
        fill: impl FnOnce(&mut Cx) -> Flow,
    ) -> Result<Self> {
        let rules = pack.rules();
        let settings: Vec<_> = setup
            .settings
            .iter()
            .map(|(name, text)| read_setting(rules, name, text))
            .collect::<Result<_, _>>()?;
        let (mut state, mut run) = (State::new(rules, players), Run::new());
        state.stages.push(Stage::of_game(StageId::SETUP, Player(0)));
        let mut cx = Cx { rules, st: &mut state, run: &mut run };
        let laid_out = cx.lay_out_fixtures().and_then(|()| fill(&mut cx));
        let set = laid_out.and_then(|()| {
            settings.iter().try_for_each(|(id, value)| cx.store(EntityId::GAME, *id, value))
        });
        set.map_err(|_| stop_error(run.stop))?;
        let (trace, game) = (
            (setup.trace && !setup.quick).then(rpds::Vector::new_sync),
            Self::at(pack, state, Dice::new(setup.seed)),
        );
        let Setup { manual_chance, quick, .. } = *setup;
        Ok(Self { trace, manual_chance, quick, observed: !setup.compile, ..game })
    }

    /// A game whose checkpoint is `state`, and that has not been run from there.
    pub(crate) fn at(pack: &Pack, state: State, dice: Dice) -> Self {
        let state = Kept::Whole(Arc::new(state));
        Self {
            pack: pack.clone(),
            checkpoint: state.clone(),
            state,
            entries: Kept::Whole(Arc::default()),
            question: None,
            waiting: None,
            cuts: None,
            dice,
            manual_chance: false,
            trace: None,
            trace_at_checkpoint: 0,
            moves_at_checkpoint: 0,
            moves_made: 0,
            caught_up: Default::default(),
            stop_at: None,
            observed: false,
            quick: false,
            haste: Default::default(),
            stopwatch: None,
            watch: None,
            tracking: None,
            pause: None,
        }
    }
}

fn seat_count(rules: &Rules, asked: Option<usize>, decks: usize) -> Result<u8> {
    let (fewest, most) = rules.players;
    let count = asked.unwrap_or(decks.max(fewest));
    if !(fewest..=most).contains(&count) || decks > count {
        let range = if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
        return Err(Error::Malformed(format!(
            "this game is for {range} players, not {}",
            count.max(decks)
        )));
    }
    Ok(count as u8)
}

fn deal_deck(cx: &mut Cx, player: Player, deck: &Deck) -> Flow {
    let rules = cx.rules;
    let zone = ZoneRef {
        zone: cx.role(rules.roles.deck, "zone named `deck`, so it takes no decks")?,
        player,
    };
    for (key, copies) in &deck.cards {
        let def = cx.check(rules.find_card(&rules.words.value(key)))?;
        for _ in 0..*copies {
            let card = cx.create(def, Some(player))?;
            cx.place(card, zone, Spot::Middle)?;
        }
    }
    deck.faction
        .as_ref()
        .map_or(Ok(()), |faction| give_faction(cx, player, &rules.words.value(faction)))
}

/// A player has a variable named like the attribute that is the decks' faction.
fn give_faction(cx: &mut Cx, player: Player, faction: &Value) -> Flow {
    match cx.rules.decks.faction.as_ref() {
        Some(rule) => cx.store(player.entity(), rule.of_player, faction),
        None => Ok(()),
    }
}

fn find_faction(rules: &Rules, name: &str) -> Result<Value, Problem> {
    if rules.decks.faction.is_none() {
        return Err(format!("this game has no classes, so `{name}` means nothing here").into());
    }
    Ok(rules.words.value(factions::find(rules, name)?))
}

fn read_setting(
    rules: &Rules,
    name: &str,
    text: &str,
) -> Result<(crate::kernel::rules::PropertyId, Value), Problem> {
    let id = rules.named(&name.replace('-', "_")).property[Holder::Game as usize]
        .filter(|&id| rules[id].is_setting);
    let settings = rules.properties.iter().filter(|property| property.is_setting);
    let id =
        id.ok_or_else(|| Problem::unknown("setting", name, settings.map(|setting| &setting.name)))?;
    let value = match &rules[id].storage {
        Storage::Variable(Value::Bool(_)) => match text.to_lowercase().as_str() {
            "true" | "yes" | "on" => true.into(),
            "false" | "no" | "off" => false.into(),
            _ => return Err(format!("the setting `{name}` is true or false, not `{text}`").into()),
        },
        Storage::Variable(Value::Int(_)) => text
            .parse::<i32>()
            .map_err(|_| format!("the setting `{name}` is a whole number, not `{text}`"))?
            .into(),
        _ if rules[id].values.is_empty() => rules.words.value(text),
        _ => {
            let known = rules[id].values.iter().find(|value| value.eq_ignore_ascii_case(text));
            let unknown =
                || Problem::unknown(&format!("value of `{name}`"), text, &rules[id].values);
            rules.words.value(known.ok_or_else(unknown)?)
        }
    };
    Ok((id, value))
}
