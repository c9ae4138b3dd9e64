//! One file for each thing that an editor asks.

pub mod completion;
pub mod hover;
pub mod navigation;
pub mod problems;
pub mod rename;
pub mod signatures;

use std::path::PathBuf;
use std::rc::Rc;

use cardwright_engine::{HelpEntry, NameKind};
use lsp_types::{MarkupContent, MarkupKind, TextDocumentPositionParams};

use crate::files::path_of;
use crate::occurrence::Occurrence;
use crate::project::{File, Project};
use crate::text::Lines;
use crate::workspace::Workspace;

/// A place in one of a pack's files.
pub struct Spot {
    pub project: Rc<Project>,
    pub path: PathBuf,
    pub offset: usize,
}

impl Spot {
    pub fn of(workspace: &mut Workspace, at: &TextDocumentPositionParams) -> Option<Self> {
        let path = path_of(&at.text_document.uri)?;
        let project = workspace.project_of(&path)?;
        let offset = Lines::of(&project.files.get(&path)?.text).offset(at.position);
        Some(Self { project, path, offset })
    }

    fn file(&self) -> &File {
        &self.project.files[&self.path]
    }

    fn lines(&self) -> Lines<'_> {
        Lines::of(&self.file().text)
    }

    /// The name that it is in, or else at the end of.
    fn occurrence(&self) -> Option<Occurrence> {
        let all = self.project.occurrences_in(&self.path);
        all.into_iter().rfind(|it| (it.bytes.start..=it.bytes.end).contains(&self.offset))
    }
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

/// Whether an entry of the reference is about this kind of thing.
fn is_about(entry: &HelpEntry, kind: NameKind) -> bool {
    let kinds: &[&str] = match kind {
        NameKind::Verb => &["verb"],
        NameKind::Declaration | NameKind::CardType => &["declaration"],
        NameKind::Method => &["method", "hook", "keyword", "property"],
        NameKind::Keyword | NameKind::Hook => &["keyword", "hook", "method"],
        NameKind::Property | NameKind::Zone | NameKind::Word => &["property"],
        NameKind::FilterWord | NameKind::Value => &["filter word"],
        NameKind::Pronoun => &["pronoun"],
        NameKind::Event => &["event"],
        NameKind::Move => &["move"],
        NameKind::Duration => &["duration"],
        _ => &[],
    };
    kinds.contains(&entry.kind.as_str())
}

/// Those that are about members of `owner`, if any are.
fn narrowed(mut entries: Vec<HelpEntry>, owner: Option<&str>) -> Vec<HelpEntry> {
    let is_its =
        |entry: &HelpEntry| entry.usage.split_once('.').is_some_and(|it| Some(it.0) == owner);
    if entries.iter().any(is_its) {
        entries.retain(is_its);
    }
    entries
}

fn kind_in_words(kind: NameKind) -> &'static str {
    match kind {
        NameKind::Card => "card",
        NameKind::Effect => "effect",
        NameKind::CardType => "card type",
        NameKind::Zone => "zone",
        NameKind::Keyword => "keyword",
        NameKind::Hook => "hook",
        NameKind::Property => "property",
        NameKind::Value => "value of an attribute",
        NameKind::FilterWord => "filter word",
        NameKind::Event => "event",
        NameKind::Stage => "stage",
        NameKind::Move => "move",
        NameKind::Duration => "duration",
        NameKind::Function => "function",
        NameKind::Constant => "constant",
        NameKind::Variable => "variable",
        NameKind::Verb => "verb",
        NameKind::Declaration => "declaration",
        NameKind::Method => "method",
        NameKind::Pronoun => "pronoun",
        _ => "word",
    }
}
