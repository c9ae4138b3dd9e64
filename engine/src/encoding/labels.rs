//! The blocks that an observation is made of, as the rules settle them.

use super::actions::Actions;
use super::slots::seat_name;
use crate::kernel::play::Topic;
use crate::kernel::rules::{Def, Holder, PropertyId, Rules, Storage, slot};

/// With more cards than this, a place tells its card by binary digits and not by one number for each.
const MOST_SPELT_OUT: usize = 64;
pub const TOPICS: [Topic; 7] = [
    Topic::Move,
    Topic::Target,
    Topic::Choice,
    Topic::Offer,
    Topic::Commit,
    Topic::Cards,
    Topic::Number,
];

/// The stats and counters of a kind of holder.
#[derive(Default)]
pub struct Numbers {
    pub labels: Vec<String>,
    /// Each one's slot, and the property that says who knows it.
    pub slots: Vec<(usize, Option<PropertyId>)>,
    pub variables: Vec<PropertyId>,
}

/// The labels of each block, and all else that the rules settle.
pub struct Labels {
    pub seats: Vec<String>,
    pub topics: Vec<String>,
    pub stages: Vec<String>,
    pub keywords: Vec<String>,
    pub cards: Vec<String>,
    pub effects: Vec<String>,
    /// For each definition, its index among the `cards` or else the `effects`.
    pub index: Vec<usize>,
    /// The values of the attributes that have few.
    pub traits: Vec<String>,
    pub of_variable: Vec<String>,
    /// The labels of what is printed on a card, and each definition's numbers for them.
    pub of_print: Vec<String>,
    pub prints: Vec<Vec<f32>>,
    /// For each [`Holder`].
    pub numbers: [Numbers; 3],
}

impl Labels {
    pub fn new(rules: &Rules, actions: &Actions) -> Self {
        let (mut cards, mut effects) = (Vec::new(), Vec::new());
        let file = |def: &Def| {
            let list = if def.is_card() { &mut cards } else { &mut effects };
            list.push(def.key.clone());
            list.len() - 1
        };
        let index: Vec<usize> = rules.defs.iter().map(file).collect();
        let properties = || (0..).map(PropertyId).zip(&rules.properties);
        let limited =
            || properties().flat_map(|(id, it)| it.values.iter().map(move |value| (id, value)));
        let printed =
            || limited().filter(|it| matches!(rules[it.0].storage, Storage::Attribute(_)));
        let mut traits: Vec<String> = limited().map(|(_, value)| value.clone()).collect();
        traits.sort();
        traits.dedup();
        let seats: Vec<String> = (0..actions.slots.players).map(seat_name).collect();
        let of_variable = ["number".to_owned(), "is set".to_owned()].into_iter();
        let of_variable = of_variable.chain(seats.clone()).chain(traits.clone());

        let is_few = cards.len() <= MOST_SPELT_OUT;
        let names = if is_few { cards.clone() } else { digit_labels(cards.len()).collect() };
        let print = |(def, &number): (&Def, &usize)| {
            let mut row = vec![0.0; names.len()];
            match (def.is_card(), is_few) {
                (true, true) => row[number] = 1.0,
                (true, false) => write_digits(&mut row, number + 1),
                (false, _) => {}
            }
            row.extend((0..rules.types.len()).map(|kind| flag(kind == def.kind.index())));
            row.extend(printed().map(|(id, value)| {
                let Storage::Attribute(default) = &rules[id].storage else { return 0.0 };
                let own = def.attribute(id).unwrap_or(default).items();
                flag(
                    own.iter()
                        .filter_map(|it| rules.words.str(it))
                        .any(|it| it.eq_ignore_ascii_case(value)),
                )
            }));
            row
        };
        let prints = rules.defs.iter().zip(&index).map(print).collect();
        let kinds = rules.types.iter().map(|kind| format!("type {}", kind.name));
        let marks = printed().map(|(id, value)| format!("{} {value}", rules[id].name));

        let numbers = Holder::ALL.map(|holder| {
            let mut numbers = Numbers::default();
            for (id, property) in properties().filter(|it| it.1.holder == holder) {
                if let Some(slot) = property.slot() {
                    numbers.labels.push(property.name.clone());
                    numbers.slots.push((slot, Some(id)));
                }
                numbers
                    .variables
                    .extend(matches!(property.storage, Storage::Variable(_)).then_some(id));
            }
            if holder != Holder::Game && numbers.slots.iter().all(|it| it.0 != slot::HEALTH) {
                numbers.labels.push("health".to_owned());
                numbers.slots.push((slot::HEALTH, None));
            }
            numbers
        });
        Self {
            topics: TOPICS.iter().map(|topic| format!("{topic:?}").to_lowercase()).collect(),
            stages: rules.stages.iter().map(|it| it.name.clone()).collect(),
            keywords: rules.keywords.iter().map(|it| it.name.clone()).collect(),
            of_variable: of_variable.chain(digit_labels(actions.names.len())).collect(),
            of_print: names.iter().cloned().chain(kinds).chain(marks).collect(),
            seats,
            cards,
            effects,
            index,
            traits,
            prints,
            numbers,
        }
    }
}

pub fn flag(is_so: bool) -> f32 {
    f32::from(u8::from(is_so))
}

fn digit_labels(count: usize) -> impl Iterator<Item = String> {
    (0..usize::BITS - count.leading_zeros()).map(|digit| format!("name bit {digit}"))
}

pub fn write_digits(digits: &mut [f32], number: usize) {
    digits.iter_mut().enumerate().for_each(|(at, digit)| *digit = flag(number >> at & 1 == 1));
}
