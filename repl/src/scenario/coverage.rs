//! The lines and branches that no scenario reaches.

use std::path::PathBuf;

use cardwright_engine::{Coverage, CoveragePoint};

use super::is_under;
use crate::render::{Screen, Text, Tone};

/// Lists what has not run of the scripts under `folders`, and then how much has.
pub fn report_coverage(coverage: &mut Coverage, folders: &[PathBuf], screen: &mut Screen) {
    let mut points = coverage.points();
    points.retain(|point| is_under(folders, &point.location));
    let same_line = |a: &CoveragePoint, b: &CoveragePoint| {
        (&a.location.file, a.location.line) == (&b.location.file, b.location.line)
    };
    let (mut lines, mut branches, mut gaps) = (Vec::new(), Vec::new(), Vec::new());
    for line in points.chunk_by(same_line) {
        let (forks, statements): (Vec<_>, Vec<_>) = line.iter().partition(|it| it.branch.is_some());
        let missed = statements.iter().find(|statement| !statement.is_reached);
        lines.extend((!statements.is_empty()).then_some(missed.is_none()));
        branches.extend(forks.iter().map(|fork| fork.is_reached));
        gaps.extend(missed.map(|statement| gap(statement, "not reached")));
        // An `if` that has gone neither way is among the lines.
        for ways in forks.chunks(2).filter(|ways| ways.iter().any(|way| way.is_reached)) {
            let never =
                |way: &CoveragePoint| gap(way, &format!("never {}", way.branch == Some(true)));
            gaps.extend(ways.iter().filter(|way| !way.is_reached).map(|way| never(way)));
        }
    }
    screen.lines(gaps);
    screen.line(Tone::Strong.of(format!(
        "coverage: {}, {}",
        share(&lines, "lines"),
        share(&branches, "branches")
    )));
}

fn gap(point: &CoveragePoint, what: &str) -> Text {
    let at = &point.location;
    let code: String = at.source.chars().skip(at.column - 1).take(100).collect();
    Text::from(format!("{}:{}: ", at.file, at.line))
        .and(Tone::Notice, format!("{what}: "))
        .plain(code.trim_end())
}

fn share(reached: &[bool], what: &str) -> String {
    let count = reached.iter().filter(|&&it| it).count();
    // Rounded down, so that only all of them make 100%.
    let percent = (100 * count).checked_div(reached.len()).unwrap_or(100);
    format!("{count} of {} {what} ({percent}%)", reached.len())
}
