//! Reading and changing a game from outside its rules.

use std::fmt;

use super::Game;
use super::refs::parse_cell;
use crate::error::{Error, Problem, ProblemKind, Result};
use crate::kernel::play::{Cx, Edit, Entry};
use crate::kernel::rules::{EntityId, Layout, Player, Value, ZoneRef};
use crate::script::runtime::errors::how_to_name;
use crate::text::{unescape, unquote};

/// What an expression evaluated to. It displays as it would be written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// `()`.
    Nothing,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A string.
    Text(String),
    /// An array.
    List(Vec<Output>),
    /// A card or player by name, or any other value in words.
    Other(String),
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => f.write_str("()"),
            Self::Bool(flag) => flag.fmt(f),
            Self::Int(number) => number.fmt(f),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::List(items) => write!(
                f,
                "[{}]",
                items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
            ),
            Self::Other(words) => f.write_str(words),
        }
    }
}

impl Game {
    /// Evaluates a Rhai expression that only reads. It sees everything, hidden cards too.
    ///
    /// # Errors
    /// [`Error::Script`] if it fails, or tries to act.
    pub fn evaluate(&self, expression: &str) -> Result<Output> {
        let value = self.value_of(expression).map_err(|error| self.advised(error, expression))?;
        Ok(self.output(&value))
    }

    /// Commands take `Old Oak.attack` and `"Old Oak".attack`, so people try that in expressions too.
    fn advised(&self, mut error: Error, source: &str) -> Error {
        let is_dotted = |name: &&String| {
            let quoted = format!("\"{name}\".");
            source.contains(&quoted) || name.contains(' ') && source.contains(&format!("{name}."))
        };
        if let Error::Script(fault) = &mut error
            && fault.help.is_none()
        {
            let names = self.rules().cards().map(|(_, def)| &def.name).filter(is_dotted);
            fault.help = names.max_by_key(|name| name.len()).map(|name| how_to_name(name));
        }
        error
    }

    pub(crate) fn value_of(&self, expression: &str) -> Result<Value> {
        let eval = |cx: &mut Cx| match &self.pause {
            Some(pause) => cx.eval_in(pause, expression),
            None => cx.rules.scripts.eval(cx, expression),
        };
        // Listing the options is slow, so it waits until an expression has read them.
        let mut wants_options = false;
        let value = self.inspect(|cx| {
            let value = eval(cx);
            wants_options = cx.run.prompt.read_options;
            value
        });
        let Some(decision) = wants_options.then(|| self.decision()).flatten() else { return value };
        self.inspect(|cx| {
            cx.run.prompt.options =
                decision.options.into_iter().map(|option| option.label).collect();
            eval(cx)
        })
    }

    pub(crate) fn output(&self, value: &Value) -> Output {
        match value {
            Value::Unit => Output::Nothing,
            Value::Bool(flag) => Output::Bool(*flag),
            Value::Int(number) => Output::Int(*number),
            Value::Word(_) | Value::Text(_) => {
                Output::Text(self.state.describe(self.rules(), value))
            }
            Value::List(list) => {
                Output::List(list.items.iter().map(|item| self.output(item)).collect())
            }
            other => Output::Other(self.state.literal(self.rules(), other, None)),
        }
    }

    /// Runs Rhai in the game as the focused player, primitives included. If it asks a question, that
    /// is the pending decision and the output is [`Output::Nothing`].
    ///
    /// # Errors
    /// [`Error::Script`] if it fails.
    pub fn eval(&mut self, source: &str) -> Result<Output> {
        // What only reads is no input: it works after the game's end, and leaves nothing to rerun.
        let value = match self.value_of(source) {
            Err(Error::Script(fault))
                if self.question.is_some() || fault.kind == ProblemKind::Acts =>
            {
                self.input(Entry::Edit(Edit::Eval(source.to_owned())))
            }
            read => read.map(Some),
        };
        let value = value.map_err(|error| self.advised(error, source))?;
        Ok(value.map_or(Output::Nothing, |value| self.output(&value)))
    }

    /// Creates a card, firing nothing: on top of a pile, rightmost in a row, or on the first free cell
    /// of the player's side. `zone` may end in a cell, as in `board 2,1`.
    ///
    /// # Errors
    /// [`Error::Malformed`] for an unknown name; [`Error::Refused`] if there is no room.
    pub fn add(
        &mut self,
        player: Player,
        zone: &str,
        card: &str,
        label: Option<&str>,
    ) -> Result<()> {
        let rules = self.rules();
        let player = self.player(&player.to_string())?;
        let with_cell =
            zone.split_once(' ').and_then(|(zone, cell)| Some((zone, Some(parse_cell(cell)?))));
        let (zone, cell) = with_cell.unwrap_or((zone, None));
        let zone = rules.find_zone(&rules.words.value(zone))?;
        let def = rules
            .named(card)
            .card
            .map_or_else(|| rules.find_card(&card_name(rules, unquote(card))), Ok)?;
        if cell.is_some() && !matches!(rules[zone].layout, Layout::Grid { .. }) {
            return Err(Error::Malformed(format!(
                "`{}` is not a grid, so it has no cells",
                rules[zone].name
            )));
        }
        if let Some(reason) =
            rules.module.as_ref().and_then(|module| module.misplaced(rules, def, zone))
        {
            return Err(Error::Malformed(reason));
        }
        if let Some(label) = label.filter(|label| !crate::script::is_free_name(label)) {
            return Err(Error::Malformed(format!(
                "`{label}` cannot be a label: use letters, digits and `_`, and no word that expressions already use"
            )));
        }
        let edit = Edit::Add {
            def,
            zone: ZoneRef { zone, player },
            cell,
            label: label.map(str::to_owned),
        };
        self.input(Entry::Edit(edit)).map(drop)
    }

    /// Gives `REF.PROPERTY` the value of an expression, firing nothing. A property alone is the game's.
    ///
    /// # Errors
    /// [`Error::Malformed`] for an unknown name; [`Error::Script`] for an unsuitable value.
    pub fn set(&mut self, place: &str, expression: &str) -> Result<()> {
        let rules = self.rules();
        let (entity, name) = self.find_place(place)?;
        let value = self.value_of(expression)?;
        let edit = match (
            rules.find_property(self.state[entity].holder(), &name),
            rules.meaning(&name).keyword,
            &value,
        ) {
            (Ok(property), ..) if !rules[property].is_writable() => {
                return Err(Error::Malformed(format!(
                    "`{}` can be read, but not set",
                    rules[property].name
                )));
            }
            (Ok(property), ..) => Edit::Set { entity, property, value },
            (Err(_), Some(keyword), Value::Bool(on)) => {
                Edit::Keyword { entity, keywords: keyword.bit(), on: *on }
            }
            (Err(_), Some(_), _) => {
                return Err(Problem::from("a keyword is set to true or false").into());
            }
            (Err(problem), None, _) => return Err(problem.into()),
        };
        self.input(Entry::Edit(edit)).map(drop)
    }

    /// Splits `REF.PROPERTY`.
    pub(crate) fn find_place(&self, place: &str) -> Result<(EntityId, Value)> {
        let (entity, name) = match place.trim().rsplit_once('.') {
            Some((reference, name)) => (self.find_any(reference)?, name),
            None => (EntityId::GAME, place.trim()),
        };
        Ok((entity, self.rules().words.value(name)))
    }
}

fn card_name(rules: &crate::kernel::rules::Rules, text: &str) -> Value {
    let name = if rules.named(text).card.is_some() { text } else { &unescape(text) };
    text.parse().map_or_else(|_| rules.words.value(name), Value::Int)
}
