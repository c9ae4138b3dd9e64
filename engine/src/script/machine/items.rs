//! Arrays that are only gone through. A zone's or a filter's cards then need no array, and a closure
//! that is written in place runs in its caller's frame.

use super::compiler::{Binding, Compiler, Operand, Want, code, computed, spend_at};
use super::sieves::InPlace;
use crate::kernel::play::{Batch, Code, Cx, Flow, Lot};
use crate::kernel::rules::{EntityId, Holder, List, Player, Site, Value, ZoneRef, bits};
use crate::kernel::state::{Cards, entities_in};
use crate::script::language::{Body, Bound, Kind, Name, Node, standard};
use crate::script::runtime::natives::Native;
use crate::script::runtime::values;

pub enum Items {
    /// With the zone that they are all of, if they are.
    Cards(Cards, Option<ZoneRef>),
    Other(Value),
}

impl Items {
    pub fn value(self) -> Value {
        match self {
            Self::Cards(cards, zone) => Value::cards(&cards, zone),
            Self::Other(value) => value,
        }
    }

    /// `None` if it is no array.
    #[inline]
    fn len(&self) -> Option<usize> {
        match self {
            Self::Cards(cards, _) => Some(cards.len()),
            Self::Other(value) => value.as_list().map(<[Value]>::len),
        }
    }
}

impl Want for Items {
    fn compile(compiler: &mut Compiler, node: &Node) -> Code<Self> {
        compiler
            .run_of_cards(node)
            .unwrap_or_else(|| Self::from_operand(compiler.expression(node), node.site))
    }

    #[inline(always)]
    fn from_value(_: &mut Cx, value: Value, _: Site) -> Flow<Self> {
        Ok(Self::Other(value))
    }
}

/// A closure of one argument that is written where it is used.
pub struct Lambda<T> {
    param: Binding,
    body: Code<T>,
    sieve: Option<InPlace>,
    work: i64,
    site: Site,
}

impl<T> Lambda<T> {
    /// Those of a batch for which it gives `true`, if it has a sieve that can tell.
    #[inline(always)]
    fn sift(&self, cx: &mut Cx, frame: &mut [Value], batch: &mut Batch) -> Flow<Option<u64>> {
        let Some(sieve) = &self.sieve else { return Ok(None) };
        cx.try_sifting(|cx| {
            cx.spend(self.work * batch.count as i64)?;
            (sieve.body)(cx, frame, batch, batch.all)
        })
    }

    #[inline(always)]
    pub fn run(&self, cx: &mut Cx, frame: &mut [Value], item: Value) -> Flow<T> {
        spend_at(cx, self.work, self.site)?;
        self.param.set(cx, frame, item)?;
        (self.body)(cx, frame)
    }
}

impl Lambda<Truth> {
    /// The first item for which it gives `wanted`.
    #[inline(always)]
    fn find(
        &self,
        cx: &mut Cx,
        frame: &mut [Value],
        items: &Items,
        wanted: bool,
    ) -> Flow<Option<Value>> {
        match items {
            Items::Cards(cards, _) => {
                for cards in cards.chunks(64) {
                    let sifted = match self.sieve {
                        Some(_) => {
                            self.sift(cx, frame, &mut Lot::Entities(cards).batch(0, cx.st))?
                        }
                        None => None,
                    };
                    let Some(holding) = sifted else {
                        for &card in cards {
                            if self.run(cx, frame, card.into())?.0 == wanted {
                                return Ok(Some(card.into()));
                            }
                        }
                        continue;
                    };
                    let first = if wanted { holding } else { !holding }.trailing_zeros();
                    if let Some(&card) = cards.get(first as usize) {
                        return Ok(Some(card.into()));
                    }
                }
            }
            Items::Other(list) => {
                for item in list.items() {
                    if self.run(cx, frame, item.clone())?.0 == wanted {
                        return Ok(Some(item.clone()));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Keeps the cards for which it gives `true`.
    fn keep(&self, cx: &mut Cx, frame: &mut [Value], cards: &mut Cards) -> Flow {
        cx.keep_in_batches(cards, |cx, batch| match self.sift(cx, frame, batch)? {
            Some(holding) => Ok(holding),
            None => bits(batch.all).try_fold(0, |holding, index| {
                Ok(holding
                    | u64::from(self.run(cx, frame, batch.lot.get(index.into()))?.0) << index)
            }),
        })
    }
}

/// Whether a value is `true`. To an array's methods any other is as good as false.
struct Truth(bool);

impl Want for Truth {
    fn compile(compiler: &mut Compiler, node: &Node) -> Code<Self> {
        match compiler.test(node) {
            Some(test) => code(move |cx, frame| test(cx, frame).map(Self)),
            None => Self::from_operand(compiler.expression(node), node.site),
        }
    }

    fn from_value(_: &mut Cx, value: Value, _: Site) -> Flow<Self> {
        Ok(Self(matches!(value, Value::Bool(true))))
    }
}

/// The same call for a receiver that turns out to be no array.
struct Otherwise {
    native: Native,
    closure: Operand,
    site: Site,
}

impl Otherwise {
    #[cold]
    fn call(&self, cx: &mut Cx, frame: &mut [Value], receiver: Items) -> Flow<Value> {
        let mut args = [receiver.value(), self.closure.get(cx, frame)?];
        cx.run.site = self.site;
        self.native.call(cx, &mut args)
    }
}

impl Compiler<'_> {
    /// Whether a node is likely to give cards that need not be put in an array.
    pub fn is_run_of_cards(&self, node: &Node) -> bool {
        match (&node.kind, &node.bound) {
            _ if self.is_loading() || self.is_hoisted(node) || !self.is_orderly(node) => false,
            (Kind::Property(name), _) => {
                let meaning = self.rules.named(name);
                let is_zone = meaning.zone.is_some_and(|zone| !self.rules[zone].single);
                is_zone && meaning.property[Holder::Player as usize..] == [None; 2]
                    || name == "players"
                    || name == "neighbors"
            }
            (Kind::Call(name), Bound::Verb(_)) => name == "cards" && node.children.len() == 1,
            (Kind::Method(name), _) => name == "filter" && self.lambda_of(node).is_some(),
            _ => false,
        }
    }

    pub fn items(&mut self, node: &Node) -> Code<Items> {
        self.compile(node)
    }

    fn run_of_cards(&mut self, node: &Node) -> Option<Code<Items>> {
        self.is_run_of_cards(node).then(|| match &node.kind {
            Kind::Property(name) => self.held_cards(node, name),
            Kind::Method(_) => self.filtered(node),
            _ => {
                let found = self.found(node);
                code(move |cx, frame| found(cx, frame).map(|cards| Items::Cards(cards, None)))
            }
        })
    }

    fn held_cards(&mut self, node: &Node, name: &Name) -> Code<Items> {
        let (of, field) = (self.operand(&node.children[0]), self.field(node, name));
        let zone = self.rules.named(name).zone;
        let (is_players, is_neighbors) = (name == "players", name == "neighbors");
        self.weight += 4;
        let (row, site) = (self.named_row(node), node.site);
        let general = code(move |cx, frame| {
            of.with(cx, frame, |cx, of| {
                let Value::Entity(entity) = *of else {
                    return field.read_other(cx, of).map(Items::Other);
                };
                let (cards, zone) = match (cx.st.holder(entity), zone) {
                    (Holder::Game, _) if is_players => (cx.st.living_entities(), None),
                    (Holder::Card, _) if is_neighbors => (cx.table().neighbors(entity), None),
                    (Holder::Player, Some(zone)) if !is_players => {
                        let zone = ZoneRef { zone, player: Player(entity.0 as u8 - 1) };
                        (cx.st.listing_for(cx.rules, zone), Some(zone))
                    }
                    (Holder::Game, Some(zone)) if cx.rules[zone].shared => {
                        let zone = ZoneRef { zone, player: cx.you() };
                        (cx.st.listing(cx.rules, zone), Some(zone))
                    }
                    _ => return field.read(cx, of).map(Items::Other),
                };
                spend_at(cx, cards.len() as i64 / 4, field.site)?;
                Ok(Items::Cards(cards, zone))
            })
        });
        let Some(row) = row else { return general };
        code(move |cx, frame| {
            let Some(zone) = row.find(cx, frame)? else { return general(cx, frame) };
            let cards = Cards::from_slice(row.cards(cx, zone));
            spend_at(cx, cards.len() as i64 / 4, site)?;
            Ok(Items::Cards(cards, Some(zone)))
        })
    }

    /// The closure that a method is given, if it can run in this frame.
    fn lambda_of(&self, node: &Node) -> Option<u32> {
        let (Kind::Method(_), [_, Node { kind: Kind::Closure(id), .. }]) =
            (&node.kind, &node.children[..])
        else {
            return None;
        };
        let body = self.script.body(*id);
        let is_fit =
            matches!(node.bound, Bound::Nothing) && body.params.len() == 1 && body.this.is_none();
        (is_fit && !self.observed && !self.is_loading() && !self.script.may_be_scripted(node))
            .then_some(*id)
    }

    fn lambda<W: Want>(&mut self, node: &Node) -> (Code<Items>, Lambda<W>, Otherwise) {
        let (Kind::Method(name), Some(id)) = (&node.kind, self.lambda_of(node)) else {
            unreachable!("only a method with a closure that is written in place comes here")
        };
        let (items, body) = (self.items(&node.children[0]), self.script.body(id));
        let native = Native::new(self.machine, name, 2, None);
        let otherwise =
            Otherwise { native, closure: self.operand(&node.children[1]), site: node.site };
        let lambda = self.in_this_frame(body, node.site);
        // A search that may end early has no use for a sieve that runs code for each card.
        let sieve = (name != "map").then(|| self.sieve_in_place(body)).flatten();
        let sieve = sieve.filter(|sieve| sieve.is_quick || name == "filter");
        (items, Lambda { sieve, ..lambda }, otherwise)
    }

    fn in_this_frame<W: Want>(&mut self, body: &Body, site: Site) -> Lambda<W> {
        self.scoped(|compiler| {
            let param = compiler.declare(body.first_param);
            let (body, work) = compiler.weighed(|compiler| compiler.function_body(&body.tree));
            Lambda { param, body, sieve: None, work, site }
        })
    }

    /// A verb's argument, if it is a closure that can run in this frame.
    pub fn closure_in_place<W: Want>(&mut self, node: &Node) -> Option<Lambda<W>> {
        let Kind::Closure(id) = node.kind else { return None };
        let body = self.script.body(id);
        let is_fit = body.params.len() == 1 && body.this.is_none() && !self.observed;
        is_fit.then(|| self.in_this_frame(body, node.site))
    }

    fn filtered(&mut self, node: &Node) -> Code<Items> {
        let (items, test, otherwise) = self.lambda::<Truth>(node);
        code(move |cx, frame| match items(cx, frame)? {
            Items::Cards(mut cards, _) => {
                test.keep(cx, frame, &mut cards)?;
                Ok(Items::Cards(cards, None))
            }
            Items::Other(Value::List(list)) if list.items.is_empty() && list.zone.is_none() => {
                Ok(Items::Other(Value::List(list)))
            }
            Items::Other(Value::List(list)) => {
                if list.items.len() > 2
                    && let Some(mut cards) = entities_in(&list.items)
                {
                    test.keep(cx, frame, &mut cards)?;
                    return Ok(Items::Cards(cards, None));
                }
                let mut kept = Vec::with_capacity(list.items.len());
                for item in &list.items {
                    if test.run(cx, frame, item.clone())?.0 {
                        kept.push(item.clone());
                    }
                }
                Ok(Items::Other(List::new(kept, None).into()))
            }
            other => otherwise.call(cx, frame, other).map(Items::Other),
        })
    }

    /// `.len` and `.len()`, or with `is_empty` that.
    pub fn count_items(&mut self, node: &Node, is_empty: bool) -> Operand {
        let name = if is_empty { "is_empty" } else { "len" };
        let (items, field, site) =
            (self.items(&node.children[0]), self.field(node, name), node.site);
        let method = (!matches!(node.kind, Kind::Property(_)))
            .then(|| Native::new(self.machine, &name.into(), 1, None));
        let give = move |count: usize| if is_empty { (count == 0).into() } else { count.into() };
        let count = code(move |cx, frame| {
            let items = items(cx, frame)?;
            match (items.len(), &method) {
                (Some(count), _) => Ok(give(count)),
                (None, Some(method)) => {
                    (cx.run.site = site, method.call(cx, &mut [items.value()])).1
                }
                (None, None) => field.read(cx, &items.value()),
            }
        });
        // A zone's cards need not be listed to be counted.
        let Some(named) = self.named_zone(&node.children[0]) else { return Operand::Code(count) };
        computed(move |cx, frame| match named.find(cx, frame)? {
            Some(zone) => Ok(give(named.cards(cx, zone).len())),
            None => count(cx, frame),
        })
    }

    /// A function of the library, where it has a quicker way with its receiver's items.
    pub fn on_items(&mut self, node: &Node, name: &Name) -> Option<Operand> {
        let (receiver, site) = (node.children.first()?, node.site);
        if !matches!(node.bound, Bound::Nothing) || self.is_loading() || standard::is_operator(name)
        {
            return None;
        }
        Some(match (name.as_str(), node.children.len(), self.lambda_of(node)) {
            ("len" | "is_empty", 1, _) if self.is_run_of_cards(receiver) => {
                self.count_items(node, name == "is_empty")
            }
            ("filter", _, Some(_)) => {
                let items = self.filtered(node);
                computed(move |cx, frame| items(cx, frame).map(Items::value))
            }
            (kind @ ("some" | "all" | "find"), _, Some(_)) => {
                let (items, test, otherwise) = self.lambda::<Truth>(node);
                let (wanted, gives_item) = (kind != "all", kind == "find");
                computed(move |cx, frame| match items(cx, frame)? {
                    other if other.len().is_none() => otherwise.call(cx, frame, other),
                    items => {
                        let found = test.find(cx, frame, &items, wanted)?;
                        Ok(if gives_item {
                            found.into()
                        } else {
                            (found.is_some() == wanted).into()
                        })
                    }
                })
            }
            ("map", _, Some(_)) => {
                let (items, map, otherwise) = self.lambda::<Value>(node);
                computed(move |cx, frame| {
                    let items = items(cx, frame)?;
                    let Some(count) = items.len() else { return otherwise.call(cx, frame, items) };
                    let mut mapped = Vec::with_capacity(count);
                    for index in 0..count {
                        mapped.push(map.run(cx, frame, item_at(&items, index))?);
                    }
                    cx.run.site = site;
                    values::allowed(cx, List::new(mapped, None).into())
                })
            }
            _ => return None,
        })
    }
}

#[inline(always)]
fn item_at(items: &Items, index: usize) -> Value {
    match items {
        Items::Cards(cards, _) => EntityId::into(cards[index]),
        Items::Other(list) => list.items()[index].clone(),
    }
}
