//! A grid, drawn with the viewer's side nearest.

use cardwright_engine::{CardView, View, ZoneLayout, ZoneView};

use super::{Text, Tone, zone};

const MARGIN: usize = 5;
/// With less room than this in each cell, the cards are listed instead.
const NARROWEST: usize = 5;
const WIDEST: usize = 22;

/// Every grid of the view, each with all players' cards on it.
pub fn lines(view: &View, width: usize) -> Vec<Text> {
    let zones: Vec<&ZoneView> = view.zones().collect();
    let mut lines = Vec::new();
    for (index, grid) in zones.iter().enumerate() {
        let ZoneLayout::Grid { columns, rows } = grid.layout else { continue };
        if zones[..index].iter().all(|earlier| earlier.name != grid.name) {
            let cards: Vec<&CardView> = zones
                .iter()
                .filter(|other| other.name == grid.name)
                .flat_map(|other| &other.cards)
                .collect();
            lines.extend(Grid { view, cards, columns, rows, width }.lines());
        }
    }
    lines
}

struct Grid<'a> {
    view: &'a View,
    cards: Vec<&'a CardView>,
    columns: i8,
    rows: i8,
    width: usize,
}

impl Grid<'_> {
    fn cell_width(&self) -> usize {
        ((self.width - MARGIN - 1) / usize::from(self.columns.unsigned_abs()).max(1))
            .saturating_sub(1)
            .min(WIDEST)
    }

    fn lines(&self) -> Vec<Text> {
        let width = self.cell_width();
        if width < NARROWEST {
            let entry = |card: &&CardView| {
                let place = Tone::Faint.of(format!("  {} ", card.path.as_deref().unwrap_or("")));
                place
                    .then(self.owner(card))
                    .then(zone::name(card, true))
                    .then(zone::details(card))
                    .wrapped(self.width)
            };
            return self.cards.iter().flat_map(entry).collect();
        }
        let mut rows: Vec<i8> = (-self.rows..=self.rows).filter(|&y| y != 0).collect();
        if self.view.viewer.is_some_and(|viewer| viewer.index() % 2 == 1) {
            rows.reverse();
        }
        let heading: String = (1..=self.columns).map(|x| format!(" {x:^width$}")).collect();
        let mut lines = vec![
            Tone::Faint.of(format!("{:>MARGIN$}{heading}", "y\\x")),
            self.border(['┌', '─', '┬', '┐']),
        ];
        for (index, &y) in rows.iter().enumerate() {
            if index > 0 {
                let is_front = (y > 0) != (rows[index - 1] > 0);
                lines.push(self.border(if is_front {
                    ['╞', '═', '╪', '╡']
                } else {
                    ['├', '─', '┼', '┤']
                }));
            }
            lines.extend(self.row(y));
        }
        lines.push(self.border(['└', '─', '┴', '┘']));
        lines
    }

    fn border(&self, [left, line, cross, right]: [char; 4]) -> Text {
        let cells: Vec<String> =
            (1..=self.columns).map(|_| line.to_string().repeat(self.cell_width())).collect();
        Tone::Faint.of(format!("{:MARGIN$}{left}{}{right}", "", cells.join(&cross.to_string())))
    }

    fn row(&self, y: i8) -> Vec<Text> {
        let width = self.cell_width();
        let cell = |x: i8| {
            let card = self.cards.iter().find(|card| card.cell == Some((x, y)));
            let parts = card.map(|card| {
                [zone::name(card, true), self.owner(card).then(zone::face(card)), zone::marks(card)]
            });
            let parts = parts.into_iter().flatten().filter(|part| part.width() > 0);
            parts
                .flat_map(|part| part.wrapped(width))
                .map(|line| line.cut(width))
                .collect::<Vec<Text>>()
        };
        let cells: Vec<Vec<Text>> = (1..=self.columns).map(cell).collect();
        let line = |index: usize| {
            let margin = Tone::Faint.of(if index == 0 {
                format!("{y:>4} │")
            } else {
                format!("{:MARGIN$}│", "")
            });
            let text =
                |cell: &Vec<Text>| cell.get(index).cloned().unwrap_or_default().padded(width);
            cells.iter().fold(margin, |line, cell| line.then(text(cell)).and(Tone::Faint, "│"))
        };
        (0..cells.iter().map(Vec::len).max().unwrap_or(0).max(1)).map(line).collect()
    }

    /// Cards cross to the other side, so colour alone must not say whose they are.
    fn owner(&self, card: &CardView) -> Text {
        card.controller
            .map(|player| Tone::Seat(player.index()).of(format!("{player} ")))
            .unwrap_or_default()
    }
}
