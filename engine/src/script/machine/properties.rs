//! `of.name`, compiled for the holder that it is most likely read on.

use super::compiler::{Compiler, Operand, computed};
use super::fields::{self, Access, Field};
use crate::kernel::play::{Cx, Flow};
use crate::kernel::rules::{EntityId, Holder, TypeId, Value};
use crate::script::language::Node;

impl Compiler<'_> {
    pub fn property(&mut self, node: &Node, name: &str) -> Operand {
        if name == "len" && self.is_run_of_cards(&node.children[0]) {
            return self.count_items(node, false);
        }
        let (field, of) = (self.field(node, name), self.operand(&node.children[0]));
        if self.observed {
            return computed(move |cx, frame| {
                of.with(cx, frame, |cx, of| {
                    cx.read_in_draft(of, &field.name);
                    field.read(cx, of)
                })
            });
        }
        let holder = match of {
            Operand::You => Some(Holder::Player),
            Operand::Const(Value::Entity(EntityId::GAME)) => Some(Holder::Game),
            _ => Holder::ALL.into_iter().find(|&holder| !matches!(field.on(holder), Access::Other)),
        };
        let holder = holder.unwrap_or(Holder::Card);
        let (site, access, reader) =
            (field.site, field.on(holder).clone(), Reader { field, of, holder });
        match access {
            Access::Number(slot) => reader.with(move |cx, of| Ok(cx.st.number(of, slot).into())),
            Access::Keyword(bit) => {
                reader.with(move |cx, of| Ok((cx.st[of].keywords & bit != 0).into()))
            }
            Access::Printed(values) => {
                reader.with(move |cx, of| Ok(values[cx.st[of].def.index()].clone()))
            }
            Access::Variable(id, default) => {
                reader.with(move |cx, of| Ok(cx.st.variable(of, id).unwrap_or(&default).clone()))
            }
            Access::Sole(zone) => reader.with(move |cx, of| Ok(fields::sole(cx, of, zone))),
            Access::Native(_) if name == "controller" && holder == Holder::Card => {
                reader.with(|cx, of| Ok(cx.st[of].controller.into()))
            }
            Access::Native(getter) => reader.with(move |cx, of| {
                cx.run.site = site;
                getter(cx, of)
            }),
            Access::Property(_) | Access::Other => match reader {
                Reader { field, of: Operand::Local(slot), .. } => {
                    computed(move |cx, frame| field.read(cx, &frame[slot]))
                }
                Reader { field, of, .. } => {
                    computed(move |cx, frame| of.with(cx, frame, |cx, of| field.read(cx, of)))
                }
            },
        }
    }
}

struct Reader {
    field: Field,
    of: Operand,
    holder: Holder,
}

impl Reader {
    /// `read` is right for the likely holder.
    fn with(
        self,
        read: impl Fn(&mut Cx, EntityId) -> Flow<Value> + Send + Sync + 'static,
    ) -> Operand {
        let Self { field, of, holder } = self;
        let types = [TypeId::CARDS, TypeId::PLAYER.bit(), TypeId::GAME.bit()][holder as usize];
        let fits = move |cx: &Cx, entity: EntityId| types & cx.st[entity].kind.bit() != 0;
        match of {
            Operand::You => computed(move |cx, _| read(cx, cx.you().entity())),
            Operand::Const(Value::Entity(EntityId::GAME)) => {
                computed(move |cx, _| read(cx, EntityId::GAME))
            }
            Operand::Local(slot) => computed(move |cx, frame| match frame[slot] {
                Value::Entity(entity) if fits(cx, entity) => read(cx, entity),
                ref of => field.read(cx, of),
            }),
            of => {
                let of = of.code();
                computed(move |cx, frame| match of(cx, frame)? {
                    of @ Value::Entity(entity) if fits(cx, entity) => {
                        (std::mem::forget(of), read(cx, entity)).1
                    }
                    of => field.read(cx, &of),
                })
            }
        }
    }
}
