//! A view of the game, laid out as a table.

use cardwright_engine::{EffectView, Player, PlayerView, SideView, View, ZoneLayout, ZoneView};

use super::card::fact;
use super::{Text, Tone, flow, grid, hanging, zone};

/// The other players, then what is shared, then the viewer.
pub fn lines(view: &View, width: usize) -> Vec<Text> {
    let near = view.viewer.map_or(0, Player::index);
    let seats = view.players.len();
    let labels = view.zones();
    let layout = Layout {
        view,
        width,
        indent: labels.map(|zone| zone.name.len()).max().unwrap_or(0).clamp(7, 12) + 3,
    };
    // A map is long, so it goes first, and what a move needs stays on the screen.
    let mut lines = Vec::new();
    for map in view.game.zones.iter().filter(|shown| is_map(shown)) {
        lines.push(rule(Tone::Strong.of(&map.name), width));
        lines.extend(hanging(Text::default(), 2, zone::cards(map, true, width - 2)));
    }
    for player in (1..seats).map(|offset| &view.players[(near + offset) % seats]) {
        lines.extend(layout.player(player));
    }
    lines.extend(layout.shared());
    lines.extend(view.players.get(near).map(|player| layout.player(player)).unwrap_or_default());
    lines
}

/// Every card that the viewer knows of in the zones of this name.
pub fn zone_in_full(view: &View, name: &str, width: usize) -> Vec<Text> {
    let sides = view.players.iter().map(|player| (format!("{}'s ", player.name), &player.side));
    let mut lines = Vec::new();
    for (owner, side) in sides.chain([(String::new(), &view.game)]) {
        for found in side.zones.iter().filter(|found| found.name == name) {
            lines.push(
                Tone::Strong
                    .of(format!("{owner}{name}: "))
                    .plain(cardwright_engine::text::counted(found.count, "card")),
            );
            lines.extend(hanging(Text::default(), 2, zone::cards(found, false, width - 2)));
            let known =
                flow(found.remembered.iter().map(Text::from), ", ", width.saturating_sub(14));
            lines.extend(hanging(Tone::Faint.of("  among them "), 13, known));
        }
    }
    lines
}

struct Layout<'a> {
    view: &'a View,
    width: usize,
    /// Where the contents of each labelled line start.
    indent: usize,
}

impl Layout<'_> {
    fn player(&self, player: &PlayerView) -> Vec<Text> {
        let view = self.view;
        let notes = [
            (view.viewer == Some(player.player), "you"),
            (player.out, "out"),
            (view.viewer.is_some_and(|viewer| player.partners.contains(&viewer)), "your partner"),
            (player.deals, "dealer"),
            (player.sitting_out, "sitting out"),
            (player.has_chosen, "has chosen"),
            (
                view.standings.iter().flatten().any(|it| it.won && it.player == player.player),
                "winner",
            ),
            (
                view.winner.is_none()
                    && (view.focused == player.player || view.awaiting.contains(&player.player)),
                "to act",
            ),
        ];
        let seat = Some(player.player.to_string()).filter(|seat| *seat != player.name);
        let notes: Vec<&str> = seat
            .as_deref()
            .into_iter()
            .chain(notes.iter().filter(|note| note.0).map(|note| note.1))
            .collect();
        let notes =
            if notes.is_empty() { String::new() } else { format!(" ({})", notes.join(", ")) };
        let mut lines =
            vec![rule(Tone::Seat(player.player.index()).of(&player.name).plain(notes), self.width)];
        lines.extend(self.side(&player.side, false));
        lines
    }

    fn shared(&self) -> Vec<Text> {
        let view = self.view;
        let title = match view.turn {
            0 => "set-up".to_owned(),
            turn => format!("turn {turn}: {}", self.name(view.current)),
        };
        // A game that words its own status may count its turns in its own way.
        let title = if view.game.status.is_some() { "table".to_owned() } else { title };
        let title = match &view.round {
            Some((unit, number @ 1..)) => format!("{unit} {number}"),
            _ => title,
        };
        let mut lines = vec![rule(Tone::Strong.of(title), self.width)];
        lines.extend(self.side(&view.game, true));
        lines.extend(grid::lines(view, self.width));
        lines
    }

    fn name(&self, player: Player) -> &str {
        &self.view.players[player.index()].name
    }

    fn side(&self, side: &SideView, is_shared: bool) -> Vec<Text> {
        let (mut lines, width) =
            (hanging(Text::default(), 2, status(side, self.width)), self.width - self.indent);
        let labelled =
            |label: &str, body| hanging(Tone::Faint.of(format!("  {label} ")), self.indent, body);
        let (singles, others): (Vec<&ZoneView>, Vec<&ZoneView>) =
            side.zones.iter().partition(|shown| shown.layout == ZoneLayout::Single);
        let single = |shown: &ZoneView| {
            hanging(
                Tone::Faint.of(format!("{} ", shown.name)),
                shown.name.len() + 1,
                zone::cards(shown, is_shared, width),
            )
        };
        lines.extend(hanging(
            Text::default(),
            2,
            flow(singles.into_iter().flat_map(single), "   ", self.width - 2),
        ));
        let mut counts = Vec::new();
        for shown in
            others.into_iter().filter(|shown| !matches!(shown.layout, ZoneLayout::Grid { .. }))
        {
            let last = shown.remembered.len().saturating_sub(1);
            let known = shown.remembered.iter().enumerate().map(|(index, name)| {
                let place =
                    if index == last { format!(" in the {}", shown.name) } else { String::new() };
                Text::from(name).and(Tone::Faint, place)
            });
            lines.extend(labelled("known", flow(known, ", ", width)));
            if let Some(count) = zone::count(shown) {
                counts.push(count);
            } else if shown.count > 0 && !(is_shared && is_map(shown)) {
                let names = (shown.layout == ZoneLayout::Stack).then(|| self.stack(shown, width));
                lines.extend(labelled(
                    &shown.name,
                    names.unwrap_or_else(|| zone::cards(shown, is_shared, width)),
                ));
            }
        }
        let effects =
            side.effects.iter().flat_map(|effect| self.effect(effect, is_shared).wrapped(width));
        lines.extend(labelled("effects", effects.collect()));
        lines.extend(hanging(Text::default(), 2, flow(counts, "   ", self.width - 2)));

        lines
    }

    fn stack(&self, stack: &ZoneView, width: usize) -> Vec<Text> {
        let entry = |(index, card): (usize, &cardwright_engine::CardView)| {
            let owner = card
                .controller
                .map(|player| Tone::Seat(player.index()).of(format!("{}'s ", self.name(player))));
            let aim = if card.targets.is_empty() {
                String::new()
            } else {
                format!(" -> {}", card.targets.join(", "))
            };
            let cell = card.cell.map(|(x, y)| format!(" at ({x},{y})")).unwrap_or_default();
            let next = if index == 0 { "  resolves next" } else { "" };
            let entry = Tone::Faint
                .of(format!("{index} "))
                .then(owner.unwrap_or_default())
                .plain(&card.name)
                .plain(cell)
                .plain(aim);
            entry.and(Tone::Faint, next).wrapped(width)
        };
        stack.cards.iter().enumerate().flat_map(entry).collect()
    }

    fn effect(&self, effect: &EffectView, with_controller: bool) -> Text {
        let source = effect
            .source
            .as_ref()
            .filter(|source| **source != effect.name)
            .map(|source| format!("from {source}"));
        let controller = with_controller.then(|| format!("{}'s", self.name(effect.controller)));
        let duration = effect.duration.clone().unwrap_or_else(|| "lasting".to_owned());
        let notes: Vec<String> = controller.into_iter().chain(source).chain([duration]).collect();
        Tone::Notice.of(&effect.name).and(Tone::Faint, format!(" ({})", notes.join(", ")))
    }
}

/// Whether a zone's cards are listed under headings.
fn is_map(shown: &ZoneView) -> bool {
    let is_listed = zone::count(shown).is_none()
        && !matches!(shown.layout, ZoneLayout::Grid { .. } | ZoneLayout::Single);
    is_listed && shown.cards.iter().any(|card| card.group.is_some())
}

fn status(side: &SideView, width: usize) -> Vec<Text> {
    let keywords = side.keywords.iter().map(|keyword| Tone::Notice.of(keyword));
    match &side.status {
        Some(status) => {
            let lines = status
                .iter()
                .flat_map(|line| line.lines())
                .flat_map(|line| Text::from(line).wrapped(width - 2));
            lines.chain(flow(keywords, ", ", width - 2)).collect()
        }
        None => {
            let facts =
                side.properties.iter().filter_map(|property| fact(&property.name, &property.value));
            flow(facts.map(Text::from).chain(keywords), "   ", width - 2)
        }
    }
}

fn rule(title: Text, width: usize) -> Text {
    let rest = width.saturating_sub(title.width() + 4);
    Tone::Faint.of("── ").then(title).and(Tone::Faint, format!(" {}", "─".repeat(rest)))
}
