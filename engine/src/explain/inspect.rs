//! All about one card or player.

use super::{Explanation, Reason, is_internal};
use crate::error::Result;
use crate::game::Game;
use crate::kernel::rules::{EntityId, Holder, PropertyId, Site, Storage, Value, slot};

const MOST_HISTORY: usize = 20;
const MOST_SOURCE: usize = 40;

impl Game {
    /// A card's or a player's stats, effects, history and source.
    ///
    /// # Errors
    /// [`Error::Malformed`](crate::Error::Malformed) if `reference` names nothing;
    /// [`Error::Script`](crate::Error::Script) if an aura fails.
    pub fn examine(&self, reference: &str) -> Result<Explanation> {
        let entity = self.find_any(reference)?;
        let (rules, def) = (self.rules(), &self.rules()[self.state[entity].def]);
        let history = self.history(entity);
        let skipped = history.len().saturating_sub(MOST_HISTORY);
        let earlier = (skipped > 0).then(|| Reason::plain(format!("({skipped} earlier)")));
        let lines = history[skipped..].iter().map(|&(index, record)| self.cite(index, record));
        let declared = rules.locate(def.site).map(|at| format!("source, {}:{}", at.file, at.line));
        let reasons = [
            def.text.lines().map(Reason::plain).collect(),
            Reason::section("stats", self.stats(entity)?),
            Reason::section("effects", self.effects_on(entity)?),
            Reason::section("history", earlier.into_iter().chain(lines).collect()),
            Reason::section(declared.unwrap_or_default(), self.statement_at(def.site)),
        ];
        let kind = if self.state[entity].holder() == Holder::Card {
            format!(" ({})", rules[def.kind].name)
        } else {
            String::new()
        };
        let heading = format!("{}{kind} {}", self.title(entity), self.whereabouts(entity));
        Ok(Explanation { heading, reasons: reasons.concat() })
    }

    fn stats(&self, entity: EntityId) -> Result<Vec<Reason>> {
        let (rules, holder) = (self.rules(), self.state[entity].holder());
        let def = &rules[self.state[entity].def];
        self.inspect(|cx| {
            let mut lines = Vec::new();
            let properties = rules.properties.iter().enumerate();
            for (index, property) in properties
                .filter(|(_, property)| property.holder == holder && !is_internal(rules, property))
            {
                let id = PropertyId(index as u16);
                let base = match &property.storage {
                    Storage::Stat(slot) | Storage::Counter(slot) => def.numbers[*slot].into(),
                    Storage::Variable(default) => default.clone(),
                    Storage::Attribute(_) => Value::Unit,
                    Storage::Computed(_) | Storage::Native(..) => continue,
                };
                let (value, name) = (cx.read(entity, id)?, &property.name);
                let is_track = holder != Holder::Card
                    && matches!(property.storage, Storage::Counter(slot) if slot != slot::HEALTH);
                let is_printed = def.printed.iter().any(|(_, printed)| *printed == id);
                if value != base && base != Value::Unit {
                    lines.push(format!(
                        "{name} {} (base {})",
                        cx.table().describe(&value),
                        cx.table().describe(&base)
                    ));
                } else if is_track
                    || is_printed
                    || ![Value::Unit, Value::Int(0), false.into()].contains(&value)
                {
                    lines.push(format!("{name} {}", cx.table().describe(&value)));
                }
            }
            lines.extend(rules.keyword_names(cx.st[entity].keywords).map(str::to_owned));
            lines.extend(cx.st[entity].silenced.then(|| "silenced".to_owned()));
            Ok(lines.into_iter().map(Reason::plain).collect())
        })
    }

    fn effects_on(&self, entity: EntityId) -> Result<Vec<Reason>> {
        let rules = self.rules();
        let mut reasons = Vec::new();
        for contribution in self.contributions(entity)? {
            if !contribution.modifier.changes.is_empty() || !contribution.modifier.is_nothing() {
                reasons.push(self.credit(entity, &contribution.modifier, &contribution));
            }
        }
        for effect in self.state.effects.iter().filter(|effect| effect.host == entity) {
            if effect.def.is_none() && effect.grip.is_none() {
                continue;
            }
            let title = effect.title(rules, self.state[entity].def);
            let duration =
                Some(effect.until.describe(rules)).filter(|duration| !duration.is_empty());
            let duration = duration.map(|duration| format!(" ({duration})")).unwrap_or_default();
            reasons.push(self.reason(
                format!("{title} from {}{duration}", rules[effect.source_def].name),
                effect.site,
            ));
        }
        Ok(reasons)
    }

    /// The lines of the statement that starts on this one: those that are indented further, or close it.
    fn statement_at(&self, site: Site) -> Vec<Reason> {
        let Some((file, first)) = self
            .rules()
            .files
            .get(usize::from(site.file))
            .zip(usize::from(site.line).checked_sub(1))
        else {
            return Vec::new();
        };
        let indent = |line: &str| line.len() - line.trim_start().len();
        let mut lines = file.text.lines().zip(1..).skip(first);
        let Some(head) = lines.next() else { return Vec::new() };
        let belongs = |&(line, _): &(&str, usize)| {
            indent(line) > indent(head.0)
                || indent(line) == indent(head.0)
                    && line.trim_start().starts_with(['.', '}', ')', ']'])
        };
        let statement = std::iter::once(head)
            .chain(lines.filter(|(line, _)| !line.trim().is_empty()).take_while(belongs));
        statement
            .take(MOST_SOURCE)
            .map(|(line, number)| Reason::plain(format!("{number:>4} | {line}")))
            .collect()
    }
}
