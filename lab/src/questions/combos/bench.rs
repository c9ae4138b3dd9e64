//! Trying some cards in a sandbox.

use std::collections::BTreeMap;

use cardwright_engine::text::{quote, quote_argument};
use cardwright_engine::{Feat, FeatKind, Game, Output, Pack, Player, PoolCard, Setup};

use super::{Combo, Kind};
use crate::Result;

/// The places of some cards in the pool, sorted.
pub type Hand = Vec<usize>;

/// What a hand was found to do.
#[derive(Clone)]
pub struct Found {
    pub feat: Feat,
    /// The cards that stay in play were there already, and the rival had one.
    is_laid_out: bool,
}

impl Found {
    /// Whether it is a fault that any hand with these cards has too.
    pub fn is_broken(&self) -> bool {
        self.feat.kind != FeatKind::Damage || self.feat.wins
    }
}

pub struct Bench<'a> {
    pub pool: &'a [PoolCard],
    /// For each faction, and for none.
    sandboxes: BTreeMap<Option<&'a str>, (Game, String)>,
    /// A card that does nothing, for effects to be aimed at.
    dummy: Option<usize>,
    /// The rival's, if the game is won by damage.
    pub life: Option<i64>,
}

impl<'a> Bench<'a> {
    pub fn new(pack: &'a Pack, pool: &'a [PoolCard], setup: &Setup) -> Result<Self> {
        let (factions, mut sandboxes) = (pack.factions(), BTreeMap::new());
        for faction in factions.iter().copied().map(Some).chain([None]) {
            let named: Vec<&str> = faction.into_iter().collect();
            let words = ["sandbox".to_owned()].into_iter().chain(named.iter().map(|it| quote(it)));
            let players = setup.players.map(|count| format!("--players {count}"));
            let settings = setup.settings.iter().map(|(name, value)| {
                format!("--set {}", quote_argument(&format!("{name}={value}")))
            });
            let command = words.chain(players).chain(settings).collect::<Vec<_>>().join(" ");
            sandboxes.insert(faction, (Game::sandbox(pack, setup, &named, false)?, command));
        }
        let health = |card: &PoolCard| {
            let info = pack
                .card(&card.key)
                .ok()
                .filter(|it| !it.scripted && it.keywords.is_empty() && card.home.is_some())?;
            info.properties.get("health")?.as_i64()
        };
        let dummy =
            (0..pool.len()).filter_map(|it| Some((health(&pool[it])?, it))).max().map(|it| it.1);
        let life = Player::new(1).and_then(|rival| sandboxes[&None].0.life(rival));
        Ok(Self { pool, sandboxes, dummy, life })
    }

    /// The faction whose deck could hold these cards; `None` if none could.
    pub fn faction(&self, hand: &[usize]) -> Option<Option<&'a str>> {
        let mut factions = hand.iter().filter_map(|&card| self.pool[card].faction.as_deref());
        let first = factions.next();
        let copies = |card: usize| hand.iter().filter(|&&it| it == card).count();
        let is_legal =
            hand.iter().all(|&card| self.pool[card].copies.is_none_or(|most| copies(card) <= most));
        (is_legal && factions.all(|other| Some(other) == first)).then_some(first)
    }

    /// The worst that these cards can do. Damage counts from `least_damage` up.
    pub fn try_hand(&self, hand: &[usize], least_damage: i64) -> Option<Found> {
        let held = self.search(hand, false, None, least_damage);
        let has_more =
            self.dummy.is_some() || hand.iter().any(|&card| self.pool[card].home.is_some());
        if held.as_ref().is_some_and(Found::is_broken) || !has_more {
            return held;
        }
        self.search(hand, true, None, i64::MAX)
            .filter(|it| it.feat.kind != FeatKind::Damage)
            .or(held)
    }

    /// The most that `part` of a hand can deal, for the player who would hold all of it.
    pub fn damage(&self, part: &[usize], hand: &[usize]) -> i64 {
        let game =
            self.faction(hand).and_then(|faction| self.set_up_for(faction, part, false, None));
        game.and_then(|it| it.0.find_feat(1).ok()?).map_or(0, |feat| feat.damage)
    }

    fn search(
        &self,
        hand: &[usize],
        is_laid_out: bool,
        mana: Option<i64>,
        least_damage: i64,
    ) -> Option<Found> {
        let feat = self.set_up(hand, is_laid_out, mana)?.0.find_feat(least_damage).ok()??;
        Some(Found { feat, is_laid_out })
    }

    /// The game, and the lines of a scenario that lead to it.
    fn set_up(
        &self,
        hand: &[usize],
        is_laid_out: bool,
        mana: Option<i64>,
    ) -> Option<(Game, Vec<String>)> {
        self.set_up_for(self.faction(hand)?, hand, is_laid_out, mana)
    }

    fn set_up_for(
        &self,
        faction: Option<&'a str>,
        hand: &[usize],
        is_laid_out: bool,
        mana: Option<i64>,
    ) -> Option<(Game, Vec<String>)> {
        let (mut game, command) = self.sandboxes.get(&faction)?.clone();
        let (players, mut lines) = (game.players(), vec![command]);
        let dummy = self.dummy.zip(players.get(1).copied()).filter(|_| is_laid_out);
        for (card, player) in hand.iter().map(|&card| (card, players[0])).chain(dummy) {
            let PoolCard { key, home, .. } = &self.pool[card];
            let zone = home.as_deref().filter(|_| is_laid_out).unwrap_or("hand");
            game.add(player, zone, key, None).ok()?;
            lines.push(format!("add {player} {} {}", quote(zone), quote(key)));
        }
        if let Some(mana) = mana {
            game.set("p1.mana", &mana.to_string()).ok()?;
            lines.push(format!("set p1.mana = {mana}"));
        }
        Some((game, lines))
    }

    /// With the least mana that does as much, and as a scenario.
    pub fn write_up(&self, hand: &[usize], mut found: Found) -> Option<Combo> {
        let most = match self.set_up(hand, found.is_laid_out, None)?.0.evaluate("p1.mana") {
            Ok(Output::Int(mana)) => Some(mana),
            _ => None,
        };
        let mut mana = None;
        for less in (0..=most.unwrap_or(-1).min(20)).rev() {
            let does_as_much = |other: &Found| {
                let (old, new) = (&found.feat, &other.feat);
                new.kind == old.kind
                    && new.wins >= old.wins
                    && (old.kind != FeatKind::Damage || new.damage >= old.damage)
            };
            let Some(other) =
                self.search(hand, found.is_laid_out, Some(less), 1).filter(does_as_much)
            else {
                break;
            };
            (found, mana) = (other, Some(less));
        }
        let Feat { kind, commands, damage, wins, .. } = found.feat;
        let (game, set_up) = self.set_up(hand, found.is_laid_out, mana)?;
        let (kind, remark) = match kind {
            FeatKind::Loop => (Kind::Loop, Some("# These moves can be repeated at will.")),
            FeatKind::Runaway => {
                (Kind::Runaway, Some("# The last move sets off effects without end, and so fails."))
            }
            _ => (if wins { Kind::Kill } else { Kind::Burst }, None),
        };
        let left = self.life.unwrap_or(0) - damage;
        let is_left = |place: &&str| {
            game.evaluate(place).ok().map(|it| Some(it) == self.life.map(Output::Int)) == Some(true)
        };
        let expectation = match ["p2.hero.health", "p2.health"].into_iter().find(is_left) {
            _ if wins => "expect winner == \"p1\"".to_owned(),
            Some(place) if kind == Kind::Burst && game.players().len() == 2 => {
                format!("expect {place} <= {left}")
            }
            _ => "expect winner == ()".to_owned(),
        };
        let cards: Vec<String> = hand.iter().map(|&card| self.pool[card].key.clone()).collect();
        let lines = [format!("scenario {}", cards.join(" + "))].into_iter().chain(set_up);
        let lines = lines.chain(remark.map(str::to_owned)).chain(commands).chain([expectation]);
        Some(Combo {
            cards,
            kind,
            damage,
            wins,
            mana,
            scenario: lines.map(|line| line + "\n").collect(),
        })
    }
}
