//! Where the findings of the lab go.

use std::path::{Path, PathBuf};

use cardwright_lab::{Findings, Profile, Report, Results, SweepReport};
use cardwright_repl::files::write_atomically;
use clap::ValueHint;

use super::folders::check_destination;
use super::{Failure, Result, output};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
#[group(id = "output")]
pub struct Args {
    /// Print JSON instead of tables
    #[arg(long)]
    json: bool,
    /// Also write the figures as CSV. `-` prints them instead of tables
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    csv: Option<PathBuf>,
    /// Also write a web page with charts. `-` prints it instead of tables
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    html: Option<PathBuf>,
    /// List every card and matchup in the tables
    #[arg(long)]
    all: bool,
}

#[derive(serde::Serialize)]
struct Profiled<'a, F> {
    #[serde(flatten)]
    report: &'a F,
    #[serde(skip_serializing_if = "Option::is_none")]
    profile: Option<Profile>,
}

fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

impl Args {
    fn destinations(&self) -> impl Iterator<Item = &PathBuf> {
        self.csv.iter().chain(&self.html)
    }

    /// Finds what would keep the report from being written, before any time is spent on it.
    pub fn check(&self) -> Result {
        if self.destinations().filter(|path| is_stdout(path)).count() + usize::from(self.json) > 1 {
            return Err(Failure::Usage(
                "only one of `--json`, `--csv -` and `--html -` can be printed".to_owned(),
            ));
        }
        if self.csv.is_some() && self.csv == self.html {
            return Err(Failure::Usage("`--csv` and `--html` name the same file".to_owned()));
        }
        self.destinations().filter(|path| !is_stdout(path)).try_for_each(|it| check_destination(it))
    }

    /// Reports one run, or the runs of a sweep.
    pub fn write_runs(&self, runs: &[Results], profile: Option<Profile>) -> Result {
        match SweepReport::new(runs) {
            Some(sweep) => self.write(&sweep, None),
            None => self.write(&Report::new(&runs[0]), profile),
        }
    }

    /// Tries every destination even if one fails, so that a long run is not lost.
    pub fn write(&self, report: &impl Findings, profile: Option<Profile>) -> Result {
        let documents = self
            .csv
            .iter()
            .map(|path| (path, report.csv()))
            .chain(self.html.iter().map(|path| (path, report.html())));
        let (printed, files): (Vec<_>, Vec<_>) = documents.partition(|(path, _)| is_stdout(path));
        let written: Vec<_> =
            files.into_iter().map(|(path, text)| write_atomically(path, text)).collect();
        let times = profile.as_ref().map(|profile| profile.table(self.all));
        let shown = match printed.first() {
            Some((_, text)) => {
                times.iter().for_each(output::note);
                output::print(text)
            }
            None if self.json => output::json(&Profiled { report, profile }),
            None => {
                let tables: Vec<String> =
                    [report.table(self.all)].into_iter().chain(times).collect();
                output::fitted(&tables.join("\n"))
            }
        };
        written.into_iter().collect::<std::io::Result<()>>()?;
        shown
    }
}

/// How a command with these results ends.
pub fn status(results: &Results) -> Result {
    match [false, true].map(|patched| results.failures(patched).is_empty()) {
        _ if !results.is_complete() => Err(Failure::Interrupted),
        [true, true] => Ok(()),
        _ => Err(Failure::Reported),
    }
}
