//! What a verb, a declaration or a builder method takes.

use std::ops::RangeInclusive;

use crate::error::Problem;

/// Those of a move, a stage or a hook.
pub const MOST_ARGUMENTS: usize = 12;
/// Those of a call with a parameter that repeats. A choice among them must fit a byte.
const MOST_IN_A_CALL: usize = 200;

macro_rules! params {
    ($($id:ident $word:literal,)*) => {
        /// A kind of argument. The checks hold each argument against its kind.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Param {
            $($id),*
        }

        const PARAMS: &[(Param, &str)] = &[$((Param::$id, $word)),*];
    };
}

params! {
    Ability "ability", Actions "actions", Branch "branch", Card "card", CardName "card_name", CardNames "card_names",
    Cards "cards", Chain "chain", Changes "changes", Closure "closure", Combo "combo", Condition "condition",
    Counter "counter", Data "data", Details "details", Duration "duration", Effect "effect",
    EffectName "effect_name", Event "event", Fallback "fallback", Filter "filter", Flag "flag",
    Holder "holder", Hook "hook", Keyword "keyword", KeywordOrEffect "keyword_or_effect", Keywords "keywords",
    Map "map", Name "name", Normal "normal", Number "number", Options "options", PileEnd "pile_end",
    Key "key", Period "period", Place "place", Player "player", Players "players", Price "price", Prompt "prompt", Property "property", Shown "shown",
    Source "source", Spot "spot", Stage "stage", Stages "stages", Target "target", Text "text", Value "value", Values "values",
    Visibility "visibility", Weights "weights", Word "word", Zone "zone", Zones "zones",
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Times {
    Once,
    Optional,
    Any,
}

#[derive(Clone, Copy, Debug)]
pub struct Signature([Option<(Param, Times)>; 5]);

/// A [`Signature`] from words such as `"cards number duration?"`, in which `?` marks an optional
/// parameter and `*` any number. A word that is no [`Param`] does not compile.
macro_rules! signature {
    ($words:literal) => {
        const { $crate::script::verbs::Signature::parse($words) }
    };
}
pub(crate) use signature;

impl Param {
    pub fn word(self) -> &'static str {
        PARAMS[self as usize].1
    }

    const fn parse(word: &[u8]) -> Self {
        let mut index = 0;
        while !PARAMS[index].1.as_bytes().eq_ignore_ascii_case(word) {
            index += 1;
        }
        PARAMS[index].0
    }
}

impl Signature {
    pub const fn parse(words: &str) -> Self {
        let (mut params, mut count, mut rest) = ([None; 5], 0, words.as_bytes());
        while !rest.is_empty() {
            let mut length = 0;
            while length < rest.len() && rest[length] != b' ' {
                length += 1;
            }
            params[count] = Some(match rest.split_at(length).0 {
                [word @ .., b'?'] => (Param::parse(word), Times::Optional),
                [word @ .., b'*'] => (Param::parse(word), Times::Any),
                word => (Param::parse(word), Times::Once),
            });
            count += 1;
            rest = rest.split_at(if length < rest.len() { length + 1 } else { length }).1;
        }
        Self(params)
    }

    fn params(self) -> impl Iterator<Item = (Param, Times)> {
        self.0.into_iter().flatten()
    }

    pub fn first(self) -> Option<Param> {
        self.0[0].map(|(param, _)| param)
    }

    pub fn arities(self) -> RangeInclusive<usize> {
        let required = self.params().filter(|(_, times)| *times == Times::Once).count();
        let is_open = self.params().any(|(_, times)| times == Times::Any);
        required..=if is_open { MOST_IN_A_CALL } else { self.params().count() }
    }

    /// The parameter for each of so many arguments. Optional ones are filled from the left.
    pub fn assign(self, count: usize) -> Vec<Param> {
        let mut spare = count.saturating_sub(*self.arities().start());
        let repeat = |(param, times)| {
            let copies = match times {
                Times::Once => return std::iter::repeat_n(param, 1),
                Times::Optional => spare.min(1),
                Times::Any => spare,
            };
            spare -= copies;
            std::iter::repeat_n(param, copies)
        };
        self.params().flat_map(repeat).collect()
    }

    pub fn fits(self, name: &str, count: usize) -> Result<(), Problem> {
        if self.arities().contains(&count) {
            return Ok(());
        }
        let message = format!("`{name}` does not take {}", crate::text::counted(count, "argument"));
        Err(Problem::with_help(message, self.advice(name, count)))
    }

    /// What to tell someone who has given it so many arguments.
    pub fn advice(self, name: &str, count: usize) -> String {
        match count > MOST_IN_A_CALL && *self.arities().end() == MOST_IN_A_CALL {
            true => format!("a call has at most {MOST_IN_A_CALL}; put a longer list in an array"),
            false => format!("write {}", self.usage(name)),
        }
    }

    pub fn usage(self, name: &str) -> String {
        let word = |(param, times): (Param, Times)| {
            param.word().to_owned() + ["", "?", "..."][times as usize]
        };
        format!("{name}({})", self.params().map(word).collect::<Vec<_>>().join(", "))
    }
}
