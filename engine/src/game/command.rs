//! Moves as text, both ways: `play "Mortal Coil" -> p2.board[0]`.

use rustc_hash::FxHashMap;

use super::Game;
use super::order::moves_of;
use super::refs::{intact, parse_cell};
use super::sets::parse_number;
use super::words::{ARROW, assign_words, join_names, split_words};
use crate::error::{Error, Problem, Result};
use crate::kernel::play::{Arg, Choice, Entry, Move, Topic};
use crate::kernel::rules::{ActionId, EntityId, Param, ParamKind, Value};
use crate::kernel::state::Cards;
use crate::text::{fold, quote, unquote};

/// Stands for an argument that is left out, where a later one would be taken for it.
const NOTHING: &str = "()";

/// A move's name, quoted if a line that starts with it would be taken for something else.
fn opening_word(name: &str) -> String {
    if name.eq_ignore_ascii_case("scenario") || name.starts_with(':') || name.contains(ARROW) {
        return format!("\"{}\"", unquote(&quote(name)));
    }
    intact(name)
}

impl Game {
    /// Makes a move, written as at the prompt. What it needs and does not say becomes a decision.
    ///
    /// # Errors
    /// [`Error::Refused`] with the rule that forbids it; [`Error::Malformed`] if it is not a move of
    /// this game or names nothing; [`Error::Script`] if a script fails.
    pub fn act(&mut self, command: &str) -> Result<()> {
        if self.waiting.is_some() {
            return self.after_waiting(|game| game.act(command));
        }
        let (chosen, all) = self.parse_whole(command)?;
        let question = self.awaited()?;
        if question.asking.topic != Topic::Move {
            let labels: Vec<String> =
                self.listed(question).into_iter().map(|(_, option)| option.label).collect();
            return Err(Error::Refused(format!(
                "a decision is pending ({}: {}); answer it with `pick`",
                question.prompt,
                labels.join(", ")
            )));
        }
        let choice = all.map_or(Choice::Move(chosen), |all| Choice::Whole(chosen, all));
        self.input(Entry::Answer(question.asking, choice)).map(drop)
    }

    pub(crate) fn parse_move(&self, command: &str) -> Result<Move> {
        self.parse_whole(command).map(|(chosen, _)| chosen)
    }

    /// A move, and an array of all its arguments if some are of those that are not listed.
    fn parse_whole(&self, command: &str) -> Result<(Move, Option<Value>)> {
        let question = self.question.as_deref().filter(|asked| asked.asking.topic == Topic::Move);
        if let Some(question) = question
            && let Some(index) = self.option_meant(question, command.trim())
            && let Choice::Move(listed) = question.options[index]
        {
            return Ok((listed, None));
        }
        let rules = self.rules();
        let words = split_words(command)?;
        let name =
            words.first().ok_or_else(|| Error::Malformed("the move is missing".to_owned()))?;
        let id = rules.find_action(&rules.words.value(unquote(name)))?;
        let action = &rules[id];
        let mut texts = assign_words(action, &join_names(rules, &words[1..]))?.into_iter();
        let legal: Vec<Move> = self.legal_moves().filter(|legal| legal.action == id).collect();
        let mut given = Move { action: id, ..Move::default() };
        let mut all: Vec<Value> = Vec::new();
        for (index, param) in action.params.iter().enumerate() {
            let value = match (texts.next().flatten().filter(|text| text != NOTHING), &param.kind) {
                (None, _) => Value::Unit,
                (Some(text), ParamKind::Number(_)) => parse_number(&text)?,
                (Some(text), ParamKind::Cards(..)) => {
                    let offered = self.inspect(|cx| cx.possible_args(param, &all))?;
                    let offered: Cards = offered.iter().filter_map(|arg| arg.entity()).collect();
                    Value::cards(&self.parse_set(&text, &offered)?, None)
                }
                (Some(text), _) => {
                    let fitting = legal
                        .iter()
                        .filter(|legal| index < action.listed && legal.completes(&given));
                    let fitting: Vec<Arg> = fitting.map(|legal| legal.args[index]).collect();
                    self.parse_arg(param, &text, &all, &fitting)?.into()
                }
            };
            if index < action.listed {
                given.args[index] = Arg::from_value(&value).unwrap_or_default();
            }
            all.push(value);
        }
        if let Some(text) = texts.next().flatten() {
            let choice = text.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            let choice = choice.ok_or_else(|| {
                Error::Malformed(format!("`choose` takes a number from 1, not `{text}`"))
            })?;
            given.aim.choice = Some(u8::try_from(choice).unwrap_or(u8::MAX));
        }
        if let Some(text) = texts.next().flatten() {
            let targets: Cards = legal
                .iter()
                .filter(|legal| legal.completes(&given))
                .filter_map(|legal| legal.aim.target)
                .collect();
            let in_play = self.cards_in_play();
            given.aim.target = Some(self.find_among(&text, [targets, in_play])?);
        }
        Ok((given, action.is_stepwise().then(|| Value::list(all))))
    }

    fn legal_moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.question.iter().flat_map(|question| moves_of(question))
    }

    fn find_among(&self, text: &str, mut tiers: [Cards; 2]) -> Result<EntityId> {
        for tier in &mut tiers {
            tier.retain(|card| self.state.is_visible(self.rules(), *card, self.speaker()));
            tier.sort_unstable();
            tier.dedup();
            tier.sort_by_cached_key(|&card| {
                self.state[card].zone_ref().map(|zone| {
                    self.state
                        .contents(self.rules(), zone)
                        .cards
                        .iter()
                        .position(|&other| other == card)
                })
            });
        }
        self.find(text, &[&tiers[0], &tiers[1]], self.speaker())
    }

    fn parse_arg(
        &self,
        param: &Param,
        text: &str,
        earlier: &[Value],
        fitting: &[Arg],
    ) -> Result<Arg> {
        let rules = self.rules();
        let cards = |args: &[Arg]| args.iter().filter_map(|arg| arg.entity()).collect::<Cards>();
        // A closure cannot list an argument's options while an earlier one is missing.
        let possible = || self.inspect(|cx| cx.possible_args(param, earlier)).unwrap_or_default();
        match &param.kind {
            ParamKind::Card(_) | ParamKind::Cards(..) => {
                self.find_among(text, [cards(fitting), cards(&possible())]).map(Arg::Entity)
            }
            ParamKind::Cell => parse_cell(text)
                .map(Arg::Cell)
                .ok_or_else(|| Error::Malformed(format!("`{text}` is not a cell: write X,Y"))),
            ParamKind::Slot | ParamKind::Number(_) => match text.parse() {
                Ok(slot) => Ok(Arg::Number(slot)),
                Err(_) => Err(Error::Malformed(format!(
                    "`{}` takes a position from 0, not `{text}`",
                    param.word
                ))),
            },
            ParamKind::OneOf(_) => {
                let possible: Vec<Arg> = fitting.iter().copied().chain(possible()).collect();
                let label = |arg: &Arg| self.state.describe(rules, &(*arg).into());
                let words: Vec<Arg> =
                    possible.iter().copied().filter(|arg| matches!(arg, Arg::Word(_))).collect();
                if let Some(&word) =
                    words.iter().find(|word| fold(&label(word)) == fold(unquote(text)))
                {
                    return Ok(word);
                }
                if let Some(arg) = text.parse().ok().map(Arg::Number).or_else(|| {
                    parse_cell(text).filter(|_| cards(&possible).is_empty()).map(Arg::Cell)
                }) {
                    return Ok(arg);
                }
                match (
                    self.find_among(text, [cards(fitting), cards(&possible)]),
                    rules.words.value(unquote(text)),
                ) {
                    (Ok(card), _) if words.is_empty() || possible.contains(&Arg::Entity(card)) => {
                        Ok(Arg::Entity(card))
                    }
                    (Err(error), _) if !cards(&possible).is_empty() => Err(error),
                    (_, Value::Word(word)) => Ok(Arg::Word(word)),
                    _ => {
                        Err(Problem::unknown("option", unquote(text), words.iter().map(label))
                            .into())
                    }
                }
            }
        }
    }

    /// For each kind of move and each place in it, the cards that the speaker sees there in some move.
    /// How a card is named must not tell that it has a hidden twin.
    pub(super) fn rivals(&self, moves: &[Move]) -> FxHashMap<(ActionId, usize), Cards> {
        let mut rivals: FxHashMap<(ActionId, usize), Cards> = FxHashMap::default();
        for legal in moves {
            for (place, card) in legal.cards() {
                let seen = rivals.entry((legal.action, place)).or_default();
                if !seen.contains(&card)
                    && self.state.is_visible(self.rules(), card, self.speaker())
                {
                    seen.push(card);
                }
            }
        }
        rivals
    }

    pub(super) fn goes_by_name_in_move(&self, card: EntityId, rivals: &[EntityId]) -> bool {
        let state = &*self.state;
        // Twins in play differ in who is beside them, so each keeps a move of its own.
        let has_twin = state[card].is_in_play(self.rules())
            && rivals.iter().any(|&other| other != card && state[other].def == state[card].def);
        !has_twin && self.goes_by_name(card, rivals, Some(state.focus))
    }

    /// The command for each of a decision's moves, with names wherever they are clear.
    pub(crate) fn commands(&self, moves: &[Move]) -> Vec<String> {
        let (rivals, mut references) = (self.rivals(moves), FxHashMap::default());
        for legal in moves {
            for (place, card) in legal.cards() {
                let key = (legal.action, place);
                references.entry((key, card)).or_insert_with(|| {
                    self.spoken(card, self.goes_by_name_in_move(card, &rivals[&key]))
                });
            }
        }
        let command = |legal: &Move| {
            self.command(legal, |place, card| references[&((legal.action, place), card)].clone())
        };
        moves.iter().map(command).collect()
    }

    /// A move's command. `reference` words the card that is the argument at a place.
    pub(super) fn command(
        &self,
        legal: &Move,
        reference: impl Fn(usize, EntityId) -> String,
    ) -> String {
        let action = &self.rules()[legal.action];
        let mut words = vec![opening_word(&action.name)];
        let args = || action.params.iter().zip(legal.args).enumerate();
        let last_unnamed = args()
            .filter(|(_, (param, arg))| param.word.is_empty() && *arg != Arg::None)
            .fold(0, |_, (place, _)| place);
        for (place, (param, arg)) in args() {
            if arg == Arg::None && (place >= last_unnamed || !param.word.is_empty()) {
                continue;
            }
            words.extend((!param.word.is_empty()).then(|| intact(&param.word)));
            words.push(match arg {
                Arg::None => NOTHING.to_owned(),
                Arg::Entity(card) => reference(place, card),
                Arg::Word(word) => quote(self.rules().words.text(word)),
                other => self.state.describe(self.rules(), &other.into()),
            });
        }
        words.extend(legal.aim.choice.map(|choice| format!("choose {}", usize::from(choice) + 1)));
        let target = legal.aim.target.map(|target| reference(legal.args.len(), target));
        words.extend(target.map(|target| format!("{ARROW} {target}")));
        words.join(" ")
    }
}
