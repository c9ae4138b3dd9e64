//! Whatever can be changed: a variable, or a path of properties and indices into one.

use rhai::{EvalAltResult, Position};
use smallvec::SmallVec;

use super::compiler::{Compiler, Operand, code};
use super::fields::{self, Field};
use super::items::Items;
use super::operators::Operator;
use crate::kernel::play::{Code, Cx, Flow};
use crate::kernel::rules::{Bulk, PropertyId, Site, Storage, Value};
use crate::script::language::{Kind, Name, Node, Sharing};
use crate::script::runtime::library::arrays;
use crate::script::runtime::natives::Changed;
use crate::script::runtime::{errors, sequences, values};
use crate::script::verbs::access;

pub struct Place {
    root: Root,
    steps: Box<[Step]>,
    /// The index for each step that has one.
    indices: Box<[Operand]>,
    site: Site,
}

enum Root {
    Local(usize),
    Shared(usize, Name),
    This(usize),
    /// It has a value, but a change to that is an error.
    Constant(Operand, Name),
    /// A change to it is lost.
    Temporary(Operand),
}

enum Step {
    Field(Field),
    Index(Site),
}

pub type Keys = SmallVec<[Value; 2]>;
type Operation<'o> = &'o mut dyn FnMut(&mut Cx, &mut Value) -> Flow<Changed>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The place is made if it is missing, and must be one that can be set.
    Assignment,
    Method,
    /// A method that runs script code, which might read the same variable meanwhile.
    Callback,
}

impl Place {
    /// Its slot, if it is a whole variable that no closure shares.
    pub fn local(&self) -> Option<usize> {
        if let (Root::Local(slot), []) = (&self.root, &self.steps[..]) { Some(*slot) } else { None }
    }

    pub fn keys(&self, cx: &mut Cx, frame: &mut [Value]) -> Flow<Keys> {
        let mut keys = Keys::new();
        for index in &self.indices {
            keys.push(index.get(cx, frame)?);
        }
        Ok(keys)
    }

    pub fn change(
        &self,
        cx: &mut Cx,
        frame: &mut [Value],
        keys: &[Value],
        purpose: Purpose,
        operation: Operation,
    ) -> Flow {
        let mut change = |cx: &mut Cx, root: &mut Value| {
            let changed = Walk { purpose, operation }.descend(cx, root, &self.steps, keys)?;
            if changed == Changed::Anyhow {
                values::check_size(cx, root)?;
            }
            Ok(changed != Changed::Not)
        };
        match &self.root {
            Root::Local(slot) => change(cx, &mut frame[*slot]).map(drop),
            Root::This(slot) if frame[slot + 1] == Value::Bool(true) => {
                change(cx, &mut frame[*slot]).map(drop)
            }
            Root::This(_) => {
                cx.run.site = self.site;
                errors::fault(cx, EvalAltResult::ErrorUnboundThis(Position::NONE))
            }
            Root::Shared(slot, name) => match frame[*slot] {
                Value::Shared(place) => {
                    let Some(shared) = cx.run.scratch.shared.get_mut(place as usize) else {
                        cx.run.site = self.site;
                        return errors::no_variable(cx, name);
                    };
                    let mut value = if purpose == Purpose::Callback {
                        shared.clone()
                    } else {
                        std::mem::take(shared)
                    };
                    let changed = change(cx, &mut value);
                    if purpose != Purpose::Callback || !matches!(changed, Ok(false)) {
                        cx.run.scratch.shared[place as usize] = value;
                    }
                    changed.map(drop)
                }
                ref kept => match change(cx, &mut kept.clone())? {
                    true => (cx.run.site = self.site, cx.fail(errors::changes_captured(name))).1,
                    false => Ok(()),
                },
            },
            Root::Constant(value, name) => {
                let mut value = value.get(cx, frame)?;
                if change(cx, &mut value)? {
                    cx.run.site = self.site;
                    return errors::fault(
                        cx,
                        EvalAltResult::ErrorAssignmentToConstant(name.to_string(), Position::NONE),
                    );
                }
                Ok(())
            }
            Root::Temporary(value) => {
                let mut value = value.get(cx, frame)?;
                change(cx, &mut value).map(drop)
            }
        }
    }
}

struct Walk<'o> {
    purpose: Purpose,
    operation: Operation<'o>,
}

impl Walk<'_> {
    fn descend(
        &mut self,
        cx: &mut Cx,
        value: &mut Value,
        steps: &[Step],
        keys: &[Value],
    ) -> Flow<Changed> {
        let Some((step, rest)) = steps.split_first() else { return (self.operation)(cx, value) };
        let (key, site, keys) = match step {
            Step::Field(field) => (&field.name, field.site, keys),
            Step::Index(site) => (&keys[0], *site, &keys[1..]),
        };
        let assigns = self.purpose == Purpose::Assignment && rest.is_empty();
        cx.run.site = site;
        match (&mut *value, step) {
            (Value::List(list), Step::Index(_)) => {
                let (length, index) =
                    (list.items.len(), fields::list_index(cx, list.items.len(), key)?);
                if !assigns && access::has_properties(&list.items[index]) && !rest.is_empty() {
                    return self.descend(cx, &mut list.items[index].clone(), rest, keys);
                }
                let list = values::unshare(cx, list, length)?;
                let before = list.items[index].bulk();
                let changed = self.descend(cx, &mut list.items[index], rest, keys);
                let after = list.items[index].bulk();
                if after.depth < before.depth {
                    list.within = Bulk::of(&list.items);
                    cx.spend(i64::from(list.within.items + length as u32) / 16)?;
                } else {
                    list.within.items = list.within.items.saturating_sub(before.items);
                    list.within.add(after);
                }
                if matches!(list.items[index], Value::Map(_)) {
                    cx.spend(i64::from(after.items) / 8)?;
                }
                changed
            }
            (Value::Map(entries), _) => {
                fields::check_key(cx, key)?;
                let length = entries.len();
                match values::find_key(cx.rules, entries, key) {
                    Ok(index) => {
                        let entries = values::unshare(cx, entries, length)?;
                        self.descend(cx, &mut entries[index].1, rest, keys)
                    }
                    Err(index) if assigns => {
                        let entries = values::unshare(cx, entries, length)?;
                        entries.insert(index, (key.clone(), Value::Unit));
                        self.descend(cx, &mut entries[index].1, rest, keys).map(|_| Changed::Anyhow)
                    }
                    Err(_) => self.descend(cx, &mut Value::Unit, rest, keys).map(|_| Changed::Not),
                }
            }
            (of, _) if access::has_properties(of) && key.is_string() => {
                let mut held = access::get(cx, of, key)?;
                let changed = self.descend(cx, &mut held, rest, keys)?;
                cx.run.site = site;
                if assigns || changed != Changed::Not && access::is_writable(cx, of, key) {
                    values::check_size(cx, &held)?;
                    access::set(cx, of, key, &held)?;
                }
                Ok(Changed::Not)
            }
            (of, Step::Field(field)) => {
                let mut held = field.read_other(cx, of)?;
                if assigns {
                    let problem =
                        format!("`{}` can be read, but not set", cx.table().describe(key));
                    return errors::worded(
                        cx,
                        EvalAltResult::ErrorDotExpr(problem.clone(), Position::NONE),
                        problem,
                    );
                }
                self.descend(cx, &mut held, rest, keys).map(|_| Changed::Not)
            }
            (of, Step::Index(_)) => {
                let mut held = sequences::index(cx, of, key)?;
                if self.descend(cx, &mut held, rest, keys)? == Changed::Not {
                    return Ok(Changed::Not);
                }
                cx.run.site = site;
                sequences::set_index(cx, of, key, held).map(|()| Changed::Anyhow)
            }
        }
    }
}

impl Compiler<'_> {
    pub fn field(&self, node: &Node, name: &str) -> Field {
        Field::new(self.rules, self.word(name), node.site)
    }

    pub fn place(&mut self, node: &Node) -> Place {
        let (mut links, mut root) = (Vec::new(), node);
        while matches!(root.kind, Kind::Property(_) | Kind::Index | Kind::Optional)
            && !self.is_hoisted(root)
        {
            links.push(root);
            root = &root.children[0];
        }
        let (mut steps, mut indices) = (Vec::new(), Vec::new());
        for link in links.into_iter().rev() {
            match &link.kind {
                Kind::Property(name) => steps.push(Step::Field(self.field(link, name))),
                Kind::Index => {
                    steps.push(Step::Index(link.site));
                    indices.push(self.operand(&link.children[1]));
                }
                _ => {}
            }
        }
        self.weight += 4 * steps.len() + 2;
        Place {
            root: self.root(root),
            steps: steps.into(),
            indices: indices.into(),
            site: root.site,
        }
    }

    fn root(&mut self, node: &Node) -> Root {
        let variable =
            node.variable().and_then(|id| Some((self.script.variable(id), self.slot(id)?)));
        match (&node.kind, variable) {
            _ if self.is_hoisted(node) => Root::Temporary(self.operand(node)),
            (Kind::This, Some((_, slot))) => Root::This(slot),
            (Kind::Variable(name), Some((variable, slot))) if !variable.constant => {
                match variable.sharing() {
                    Sharing::Copied => Root::Local(slot),
                    _ => Root::Shared(slot, name.clone()),
                }
            }
            (Kind::Variable(name) | Kind::Global(name), _) => {
                Root::Constant(self.operand(node), name.clone())
            }
            _ => Root::Temporary(self.operand(node)),
        }
    }

    pub fn assignment(&mut self, node: &Node, sign: Option<&str>) -> Code<()> {
        let (operator, site) = (sign.and_then(Operator::find), node.site);
        if let Some(Operator::Add) = operator
            && let Some(append) = self.appending_cards(node)
        {
            return append;
        }
        let (target, value) = (&node.children[0], self.operand(&node.children[1]));
        if target.any(&|link| matches!(link.kind, Kind::Optional)) {
            // The value comes first even if the chain then stops short.
            let slot = self.temporary();
            let assign = self.unless_short(target, |compiler| {
                let assign = compiler.assign(target, operator, Operand::Local(slot), site);
                super::compiler::computed(move |cx, frame| assign(cx, frame).map(Value::from))
            });
            return code(move |cx, frame| {
                frame[slot] = value.get(cx, frame)?;
                assign.get(cx, frame).map(drop)
            });
        }
        self.assign(target, operator, value, site)
    }

    /// `array += cards`, where they need not be an array of their own first.
    fn appending_cards(&mut self, node: &Node) -> Option<Code<()>> {
        let ([target, cards], site) = (node.children.first_chunk()?, node.site);
        (target.variable().is_some() && self.is_run_of_cards(cards)).then_some(())?;
        let (slot, cards) = (self.place(target).local()?, self.items(cards));
        Some(code(move |cx, frame| {
            let cards = cards(cx, frame)?;
            cx.run.site = site;
            match (&mut frame[slot], cards) {
                (Value::List(list), Items::Cards(cards, _)) => {
                    let items = &mut arrays::make_room(cx, list, cards.len())?.items;
                    items.extend(cards.iter().map(|&card| Value::Entity(card)));
                }
                (held, other) => Operator::Add.update(cx, held, other.value())?,
            }
            values::check_size(cx, &frame[slot])
        }))
    }

    fn assign(
        &mut self,
        target: &Node,
        operator: Option<Operator>,
        value: Operand,
        site: Site,
    ) -> Code<()> {
        let place = self.place(target);
        let general = move |place: &Place, cx: &mut Cx, frame: &mut [Value], mut value: Value| {
            let keys = place.keys(cx, frame)?;
            place.change(cx, frame, &keys, Purpose::Assignment, &mut |cx, held| {
                let value = std::mem::take(&mut value);
                cx.run.site = site;
                match operator {
                    Some(operator) => operator.update(cx, held, value)?,
                    None => *held = value,
                }
                Ok(if held.owns_memory() { Changed::Anyhow } else { Changed::InPlace })
            })
        };
        if let Some(stored) = self.stored(target) {
            return code(move |cx, frame| {
                let value = value.get(cx, frame)?;
                match stored.set(cx, frame, operator, &value)? {
                    true => (value.release(), Ok(())).1,
                    false => general(&place, cx, frame, value),
                }
            });
        }
        match (&place.root, &place.steps[..], operator) {
            (&Root::Local(slot), [], None) => code(move |cx, frame| {
                let value = value.get(cx, frame)?;
                frame[slot].assign(value);
                Ok(())
            }),
            (&Root::Local(slot), [], Some(operator)) => code(move |cx, frame| {
                let value = value.get(cx, frame)?;
                if let (Value::Int(number), &Value::Int(amount)) = (&mut frame[slot], &value)
                    && let Some(result) = operator.on_integers(*number, amount)
                {
                    *number = result;
                    value.release();
                    return Ok(());
                }
                cx.run.site = site;
                operator.update(cx, &mut frame[slot], value)?;
                values::check_size(cx, &frame[slot])
            }),
            _ => code(move |cx, frame| {
                let value = value.get(cx, frame)?;
                general(&place, cx, frame, value)
            }),
        }
    }

    /// The place, if it looks like a counter or variable of the game's.
    fn stored(&mut self, target: &Node) -> Option<Stored> {
        let (Kind::Property(name), [of]) = (&target.kind, &target.children[..]) else {
            return None;
        };
        let is_stored = |&id: &PropertyId| {
            matches!(self.rules[id].storage, Storage::Counter(_) | Storage::Variable(_))
        };
        let by_holder = self.rules.named(name).property.map(|id| id.filter(is_stored));
        // What it is on may be worked out a second time.
        let is_simple = match &of.kind {
            Kind::Property(name) => name == "controller" && self.known(&of.children[0]).is_some(),
            _ => self.known(of).is_some(),
        };
        (is_simple && by_holder != [None; 3] && !self.is_loading()).then(|| Stored {
            of: self.operand(of),
            by_holder,
            site: target.site,
        })
    }
}

/// A counter or variable of a card, a player or the game.
struct Stored {
    of: Operand,
    by_holder: [Option<PropertyId>; 3],
    site: Site,
}

impl Stored {
    /// False, with nothing changed, for any but the usual case.
    #[inline(always)]
    fn set(
        &self,
        cx: &mut Cx,
        frame: &mut [Value],
        operator: Option<Operator>,
        value: &Value,
    ) -> Flow<bool> {
        let entity = self.of.with(cx, frame, |_, of| {
            Ok(if let Value::Entity(entity) = *of { Some(entity) } else { None })
        })?;
        let Some(entity) = entity.filter(|_| !cx.run.reading) else { return Ok(false) };
        let Some(id) = self.by_holder[cx.st.holder(entity) as usize] else { return Ok(false) };
        cx.run.site = self.site;
        match (&cx.rules[id].storage, value) {
            (&Storage::Counter(slot), &Value::Int(given)) => {
                let old = cx.st.number(entity, slot).into();
                match operator.map_or(Some(given), |operator| operator.on_integers(old, given)) {
                    Some(new) if new != old => cx.write_counter(entity, id, new)?,
                    same => return Ok(same.is_some()),
                }
            }
            (Storage::Variable(default), _) if operator.is_none() => {
                if cx.st.variable(entity, id).unwrap_or(default) != value {
                    cx.write(entity, id, value)?;
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}
