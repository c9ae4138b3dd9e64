//! Comparisons, `&&`, `||` and `!`.

use std::cmp::Ordering;

use super::compiler::{Compiler, Operand, Want, code};
use super::shortcuts::{general, on_both, on_one};
use crate::kernel::play::Code;
use crate::kernel::rules::{Site, Value};
use crate::script::language::{Kind, Node};
use crate::script::runtime::{equality, foreign};

/// The orderings that satisfy a comparison, as bits: less, equal, greater.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Comparison(u8, &'static str);

const COMPARISONS: [Comparison; 6] = [
    Comparison(0b010, "=="),
    Comparison(0b101, "!="),
    Comparison(0b001, "<"),
    Comparison(0b011, "<="),
    Comparison(0b100, ">"),
    Comparison(0b110, ">="),
];

impl Comparison {
    pub fn of(node: &Node) -> Option<Self> {
        let (Kind::Call(sign), 2) = (&node.kind, node.children.len()) else { return None };
        COMPARISONS.into_iter().find(|known| sign == known.1)
    }

    #[inline(always)]
    pub fn allows(self, ordering: Ordering) -> bool {
        self.0 >> (ordering as i8 + 1) & 1 == 1
    }

    /// True for `==` and false for `!=`.
    pub fn equality(self) -> Option<bool> {
        (self.allows(Ordering::Less) == self.allows(Ordering::Greater))
            .then(|| self.allows(Ordering::Equal))
    }
}

/// The operand of a `!`.
pub fn negated(node: &Node) -> Option<&Node> {
    match (&node.kind, &node.children[..]) {
        (Kind::Call(sign), [operand]) if sign == "!" => Some(operand),
        _ => None,
    }
}

/// Whether a node always gives true or false.
pub fn is_test(node: &Node) -> bool {
    matches!(node.kind, Kind::And | Kind::Or)
        || Comparison::of(node).is_some()
        || negated(node).is_some()
}

impl Compiler<'_> {
    pub fn test(&mut self, node: &Node) -> Option<Code<bool>> {
        is_test(node).then(|| self.test_for(node, true))
    }

    /// Code that tells whether a condition gives `wanted`.
    fn test_for(&mut self, node: &Node, wanted: bool) -> Code<bool> {
        if !is_test(node) || self.is_hoisted(node) {
            return if wanted {
                self.compile(node)
            } else {
                is_false(self.operand(node), node.site)
            };
        }
        self.weight += 1;
        stacker::maybe_grow(1 << 17, 1 << 21, || match (negated(node), Comparison::of(node)) {
            (Some(operand), _) => self.test_for(operand, !wanted),
            (_, Some(comparison)) => {
                let (a, b) = (self.operand(&node.children[0]), self.operand(&node.children[1]));
                match comparison.equality() {
                    Some(same) => equality(a, b, same == wanted, self.observed),
                    None => order(a, b, comparison, wanted, node.site),
                }
            }
            _ => {
                let tests = node.children.iter().map(|test| self.test_for(test, wanted)).collect();
                match matches!(node.kind, Kind::Or) == wanted {
                    true => until::<true>(tests),
                    false => until::<false>(tests),
                }
            }
        })
    }
}

fn is_false(operand: Operand, site: Site) -> Code<bool> {
    let general =
        general(move |cx, value, _| bool::from_value(cx, value, site).map(|holds| !holds));
    on_one(operand, Value::Unit, general, |_, value, _| {
        if let Value::Bool(holds) = value { Some(!holds) } else { None }
    })
}

/// Tests until one gives `DECISIVE`.
fn until<const DECISIVE: bool>(mut tests: Vec<Code<bool>>) -> Code<bool> {
    let Some(last) = tests.pop() else { return code(|_, _| Ok(!DECISIVE)) };
    match <[Code<bool>; 1]>::try_from(tests) {
        Ok([first]) => {
            code(
                move |cx, frame| {
                    if first(cx, frame)? == DECISIVE { Ok(DECISIVE) } else { last(cx, frame) }
                },
            )
        }
        Err(tests) => code(move |cx, frame| {
            for test in &tests {
                if test(cx, frame)? == DECISIVE {
                    return Ok(DECISIVE);
                }
            }
            last(cx, frame)
        }),
    }
}

fn equality(a: Operand, b: Operand, same: bool, is_observed: bool) -> Code<bool> {
    let general = general(move |cx, a, b| Ok(equality::equal(cx, &a, &b)? == same));
    match b {
        b if is_observed => on_both(a, b, general, |_, _, _| None),
        Operand::Const(b @ Value::Unit) => {
            on_one(a, b, general, move |_, a, _| Some(matches!(a, Value::Unit) == same))
        }
        Operand::Const(b @ Value::Word(word)) => on_one(a, b, general, move |cx, a, _| match *a {
            Value::Word(a) => Some((a == word) == same),
            Value::Entity(card) if cx.st.is_card(card) => {
                let name = &cx.rules.def_names[cx.st[card].def.index()];
                Some(matches!(*name, Value::Word(name) if name == word) == same)
            }
            Value::Unit => Some(!same),
            _ => None,
        }),
        Operand::Const(b @ Value::Int(number)) => on_one(a, b, general, move |_, a, _| {
            if let Value::Int(a) = *a { Some((a == number) == same) } else { None }
        }),
        b => on_both(a, b, general, move |_, a, b| match (a, b) {
            (Value::Entity(a), Value::Entity(b)) => Some((a == b) == same),
            (Value::Word(a), Value::Word(b)) => Some((a == b) == same),
            (Value::Int(a), Value::Int(b)) => Some((a == b) == same),
            (Value::Word(_), Value::Int(_) | Value::Unit)
            | (Value::Int(_) | Value::Unit, Value::Word(_)) => Some(!same),
            _ => None,
        }),
    }
}

fn order(a: Operand, b: Operand, comparison: Comparison, wanted: bool, site: Site) -> Code<bool> {
    let general = general(move |cx, a, b| {
        cx.run.site = site;
        Ok((foreign::call(cx, comparison.1, &mut [a, b])? == Value::Bool(true)) == wanted)
    });
    // Each of the four is `<` or `>`, or the opposite of one.
    let is_strict = !comparison.allows(Ordering::Equal);
    let expected = is_strict == wanted;
    macro_rules! with {
        ($sign:tt) => {
            on_both(a, b, general, move |_, a, b| match (a, b) {
                (Value::Int(a), Value::Int(b)) => Some((a $sign b) == expected),
                _ => None,
            })
        };
    }
    if comparison.allows(Ordering::Less) == is_strict { with!(<) } else { with!(>) }
}
