//! The `duel` rule module: two heroes, mana crystals, minions that fight, weapons and secrets.
//!
//! It is in Rust for speed. It knows no card, and its numbers come from the pack's `game.rhai`.

mod amended;
mod combat;
mod harm;
mod ids;
mod listing;
mod moves;
mod placing;
mod play;
mod refusal;
mod schema;
mod stats;
mod turn;
mod verbs;
mod waivers;

use std::any::Any;

use ids::{keyword, kind, slot, zone};

use crate::kernel::play::{Cx, Flow, Menu, Move, Part, RuleModule, Ruleset, Spot};
use crate::kernel::rules::{
    ActionId, DefId, EntityId, EventId, Player, PropertyId, Rules, Trigger, ZoneId, ZoneRef,
};
use crate::script::declare::ModuleSpec;

pub const MODULE: ModuleSpec = ModuleSpec {
    name: "duel",
    types: ids::TYPE_NAMES,
    verbs: verbs::VERBS,
    shorthands: schema::SHORTHANDS,
    reference: include_str!("reference.md"),
    card_attributes: &["power"],
    yielding_events: &["cast", "overload", "armor"],
    declare: schema::declare,
};

/// The numbers given to `rules("duel", #{ ... })`.
struct Duel {
    max_mana: i32,
    opening_hands: [usize; 2],
    /// How much more each empty draw hurts than the last.
    fatigue: i32,
    attack: PropertyId,
    /// The attribute with which a hero names its power.
    power: PropertyId,
}

fn duel(rules: &Ruleset) -> &Duel {
    let module: Option<&dyn Any> = rules.module.as_deref().map(|module| module as _);
    module.and_then(<dyn Any>::downcast_ref).expect("the duel's code runs only under its own rules")
}

fn of(player: Player, zone: ZoneId) -> ZoneRef {
    ZoneRef { zone, player }
}

/// The one card in a player's hero, weapon or power zone.
#[inline]
fn sole(cx: &Cx, player: Player, zone: ZoneId) -> Option<EntityId> {
    cx.st.held(zone, player).first().copied()
}

/// The keywords that keep a character from being picked: by an enemy, and by a spell or hero power.
#[inline]
fn out_of_reach(by_enemy: bool, by_magic: bool) -> u64 {
    (if by_enemy { keyword::STEALTH.bit() | keyword::IMMUNE.bit() } else { 0 })
        | if by_magic { keyword::ELUSIVE.bit() } else { 0 }
}

impl RuleModule for Duel {
    fn set_up(&self, cx: &mut Cx) -> Flow {
        turn::set_up(self, cx)
    }

    fn start_turn(&self, cx: &mut Cx) -> Flow {
        turn::start(self, cx);
        Ok(())
    }

    fn end_turn(&self, cx: &mut Cx) -> Flow {
        turn::end(cx)
    }

    fn list_moves(&self, cx: &mut Cx, actions: &[ActionId], menu: &mut Menu) -> Flow {
        listing::list(cx, actions, menu)
    }

    fn refusal(&self, cx: &mut Cx, chosen: &Move) -> Flow<Option<String>> {
        refusal::of(cx, chosen)
    }

    fn perform(&self, cx: &mut Cx, chosen: &Move) -> Flow {
        if cx.st.cache.intricate {
            return amended::perform(cx, chosen, cx.rules[chosen.action].wrappers.len());
        }
        moves::perform(cx, chosen)
    }

    #[inline]
    fn untargetable(&self, cx: &Cx, card: EntityId) -> Option<&'static str> {
        let entity = &cx.st[card];
        let barred =
            out_of_reach(entity.controller != Some(cx.you()), !play::may_lack_targets(cx, cx.me()));
        match entity.keywords & barred {
            0 => None,
            _ if !cx.table().is_in_play(card) => None,
            has if has & keyword::STEALTH.bit() != 0 => Some("it has stealth"),
            has if has & keyword::IMMUNE.bit() != 0 => Some("it is immune"),
            _ => Some("spells and hero powers cannot target it"),
        }
    }

    fn line_kinds(&self) -> &'static [&'static str] {
        &["fatigue", "freeze", "immune", "mana", "mulligan", "thaw", "armor", "overload", "cast"]
    }

    fn shield_slot(&self) -> usize {
        slot::ARMOR
    }

    fn owns_zone(&self, zone: ZoneId) -> bool {
        zone <= zone::GRAVEYARD
    }

    fn misplaced(&self, rules: &Rules, def: DefId, zone: ZoneId) -> Option<String> {
        let def = &rules[def];
        let fits = match zone {
            zone::SECRETS => def.keywords & keyword::SECRET.bit() != 0,
            zone::HERO | zone::POWER | zone::WEAPON | zone::BOARD => {
                rules[def.kind].home == Some(zone)
            }
            zone::HAND | zone::DECK => {
                ![kind::HERO, kind::POWER].contains(&def.kind) || play::is_hero_card(def)
            }
            _ => true,
        };
        (!fits).then(|| {
            format!(
                "{} is a {}, which cannot be in the zone `{}`",
                def.name, rules[def.kind].name, rules[zone].name
            )
        })
    }

    fn arrived(&self, cx: &mut Cx, card: EntityId) {
        if cx.st[card].is_in(zone::BOARD) {
            cx.st.set_number(card, slot::ATTACKS_MADE, 0);
            cx.st.give_keywords(card, keyword::ASLEEP.bit());
        }
    }

    /// A secret works only on the opponent's turn, and is revealed and spent as it triggers.
    fn holds_back(&self, cx: &Cx) -> Option<&'static str> {
        match is_secret_acting(cx) {
            true if cx.st.current == cx.you() => {
                Some("a secret does not answer in its own player's turn")
            }
            true if cx.st[cx.me()].doomed => Some("it is being destroyed"),
            _ => None,
        }
    }

    fn admit(&self, cx: &mut Cx, _: &Trigger) -> Flow<bool> {
        let secret = cx.me();
        if !is_secret_acting(cx) {
            return Ok(true);
        }
        if self.holds_back(cx).is_some() {
            return Ok(false);
        }
        cx.place(secret, of(cx.you(), zone::GRAVEYARD), Spot::Top)?;
        cx.announce(&mut cx.event(EventId::SECRET, secret)).map(|()| true)
    }

    fn empty_draw(&self, cx: &mut Cx, player: Player) -> Flow {
        cx.st.add_number(player.entity(), slot::FATIGUE, self.fatigue);
        let amount = cx.st.number(player.entity(), slot::FATIGUE);
        cx.note("fatigue", "fatigue rises to {}", &[Part::Int(amount)])?;
        harm::deal(cx, sole(cx, player, zone::HERO).map(|hero| (EntityId::GAME, hero, amount)))
            .map(drop)
    }

    fn derive(&self, cx: &mut Cx) {
        stats::derive(self, cx);
    }
}

fn is_secret_acting(cx: &Cx) -> bool {
    cx.run.acting.effect.is_none() && cx.st[cx.me()].is_in(zone::SECRETS)
}
