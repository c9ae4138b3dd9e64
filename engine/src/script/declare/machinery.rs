//! Links the machinery that costs something, and so is only set up for a pack that uses it: mechanics,
//! pools, the past, and abilities on the stack.

use super::{Call, Declaration, Linked, Linker, Method, abilities, methods, of_kind};
use crate::kernel::rules::{
    CardType, Def, DefId, EventId, Holder, HookId, Mechanic, Plan, Rules, Spelt, Storage, Timing,
    TypeId,
};
use crate::script::language::{Bound, Kind, Node};
use crate::script::verbs::combo;
use crate::script::verbs::past::PAST_PROPERTIES;

pub const MECHANIC_METHODS: &[Method] = methods![
    "before" "event filter?", "whenever" "event filter?", "after" "event filter?", "while_in" "zone zone*", "late" "",
    "once" "",
];

const ABILITY: &str = "ability";

impl Linker<'_> {
    fn calls(&self, verb: &str) -> bool {
        let is_call = |node: &Node| matches!(node.bound, Bound::Verb(it) if it.name == verb);
        self.program.trees().any(|tree| tree.any(&is_call))
    }

    /// Notes what of the past the scripts ask for, and gives a stack the type that abilities have there.
    pub(super) fn link_needs(&mut self, cards: &[Declaration]) {
        let rules = &self.rules;
        let is_engines = |name: &&str| {
            let property = rules.named(name).property[Holder::Card as usize];
            property.is_some_and(|id| matches!(rules[id].storage, Storage::Native(..)))
        };
        let names: Vec<&str> = PAST_PROPERTIES.into_iter().filter(is_engines).collect();
        let (mut keeps_pasts, mut recorded) = (false, 0);
        let mut note = |node: &Node| match (&node.kind, &node.bound, node.children.first()) {
            (Kind::Property(name), ..) => keeps_pasts |= names.contains(&name.as_str()),
            // It may be a filter, or a property's name.
            (Kind::Str(text), ..) => keeps_pasts |= names.iter().any(|name| text.contains(name)),
            (_, Bound::Verb(verb), Some(event)) if verb.name.starts_with("history") => {
                keeps_pasts |= verb.name != "history";
                recorded |= EventId::TURN_START.bit()
                    | match &event.kind {
                        Kind::Str(name) => rules.named(name).event.map_or(0, EventId::bit),
                        _ => !0,
                    }
            }
            _ => {}
        };
        self.program.trees().for_each(|tree| tree.walk(&mut note));
        (self.rules.keeps_pasts, self.rules.recorded) = (keeps_pasts, recorded);
        self.rules.activates = self.calls("activate");

        let Some(stack) = self.rules.roles.stack else { return };
        let is_stacked =
            |call: &Call| call.name == "on_stack" && !super::is_taken(&self.rules, "on_stack");
        let has_abilities = self.rules[stack].takes_triggers
            || cards.iter().flat_map(|card| &card.calls).any(is_stacked)
            || self.rules.activates;
        if has_abilities && self.rules.named(ABILITY).kind.is_none() {
            let kind = CardType { name: ABILITY.to_owned(), ..CardType::default() };
            self.attempt(self.program.first_line(), |rules| rules.add_type(kind));
        }
    }

    pub(super) fn link_machinery(&mut self, all: &[Declaration]) {
        for Declaration { head, .. } in of_kind(all, &["random_pool"]) {
            self.attempt(head.site, |rules| {
                head.filter(rules, 0).map(|filter| rules.pools.push(filter))
            });
        }
        for declaration in of_kind(all, &["mechanic"]) {
            let Some(hook) = self.rules.meaning(declaration.head.arg(0)).hook else { continue };
            // Declaring it again says anew when it runs.
            let mut mechanic = Mechanic { hook, triggers: Vec::new(), once: false };
            self.each_call(declaration, |rules, call| mechanic_method(rules, &mut mechanic, call));
            self.rules.mechanics.retain(|known| known.hook != hook);
            self.rules.mechanics.push(mechanic);
        }
    }

    /// Makes a stand-in for each trigger that goes on the stack, and each hook that could.
    pub(super) fn link_stacked_abilities(&mut self) {
        let (Some(stack), Some(kind)) = (self.rules.roles.stack, self.rules.named(ABILITY).kind)
        else {
            return;
        };
        let (takes_triggers, activates) = (self.rules[stack].takes_triggers, self.rules.activates);
        for id in (0..self.rules.defs.len()).map(|index| DefId(index as u16)) {
            let mut def = self.rules[id].clone();
            let mut stand_in = |tag: &str, plan: &Plan| {
                self.attempt(def.site, |rules| add_stand_in(rules, (id, kind), tag, plan))
            };
            for (trigger, number) in def.triggers.iter_mut().zip(1..) {
                let can_wait =
                    trigger.timing != Timing::Before && !matches!(trigger.effect, Plan::Lapse);
                if can_wait
                    && trigger.uses_stack.unwrap_or(takes_triggers && def.kind != TypeId::EFFECT)
                {
                    trigger.stacked = stand_in(&format!("trigger {number}"), &trigger.effect);
                }
            }
            let hooks = def.hooks.iter().filter(|(hook, _)| activates && *hook > combo::HOOK);
            let named: Vec<_> = hooks
                .map(|(hook, plan)| (*hook, self.rules.hooks[hook.index()].clone(), plan))
                .collect();
            for (hook, name, plan) in named {
                let added =
                    self.attempt(def.site, |rules| add_stand_in(rules, (id, kind), &name, plan));
                def.stacked_hooks.extend(added.map(|ability| (hook, ability)));
            }
            self.rules.defs[id.index()] = def;
        }
    }
}

fn mechanic_method(rules: &Rules, mechanic: &mut Mechanic, call: &Call) -> Linked {
    let timing = match call.name.as_str() {
        "before" => Timing::Before,
        "whenever" => Timing::Whenever,
        "after" => Timing::After,
        "once" => {
            mechanic.once = true;
            return Ok(());
        }
        method => {
            let last =
                mechanic.triggers.last_mut().ok_or(format!("`{method}` must follow a trigger"))?;
            match method {
                "late" => last.late = true,
                _ => last.zones = abilities::zones(rules, call)?,
            }
            return Ok(());
        }
    };
    let subject = if call.args.len() > 1 { rules.spelt(call.arg(1))? } else { Spelt::default() };
    let mut trigger = abilities::trigger(
        rules,
        call,
        (rules.find_event(call.arg(0))?, timing),
        subject,
        Plan::Nothing,
    )?;
    trigger.hook = Some(mechanic.hook);
    mechanic.triggers.push(trigger);
    Ok(())
}

fn add_stand_in(
    rules: &mut Rules,
    (of, kind): (DefId, TypeId),
    tag: &str,
    plan: &Plan,
) -> Linked<DefId> {
    let (card, is_effect) = (&rules[of], rules[of].kind == TypeId::EFFECT);
    let name = format!("{}'s ability", card.name);
    let def = Def {
        name: name.clone(),
        key: format!("{}{}: {tag}", card.key, if is_effect { " (effect)" } else { "" }),
        kind,
        text: card.text.clone(),
        numbers: rules.initial_numbers(Holder::Card),
        hooks: vec![(HookId::CAST, plan.clone())],
        stands_for: Some(of),
        site: card.site,
        ..Def::default()
    };
    let id = rules.add_def(def)?;
    rules.meaning_mut(&name).card.get_or_insert(id);
    Ok(id)
}
