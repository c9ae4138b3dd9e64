//! The open files, and the packs that they belong to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use cardwright_repl::files::read_text;
use lsp_types::{TextDocumentContentChangeEvent, Uri};
use tempfile::TempDir;

use crate::files::{FileKind, path_of, real, uri_of};
use crate::host::Host;
use crate::project::Project;
use crate::text::Lines;

pub struct Document {
    pub uri: Uri,
    pub version: i32,
    pub text: String,
    /// Its pack.
    pub root: PathBuf,
}

pub struct Workspace<'h> {
    pub host: &'h dyn Host,
    pub documents: BTreeMap<PathBuf, Document>,
    /// By their roots, those that are up to date.
    projects: BTreeMap<PathBuf, Result<Rc<Project>, String>>,
    /// Where built-in scripts are written, for an editor to show them.
    copies: Option<TempDir>,
}

impl<'h> Workspace<'h> {
    pub fn new(host: &'h dyn Host) -> Self {
        Self { host, documents: BTreeMap::new(), projects: BTreeMap::new(), copies: None }
    }

    pub fn open(&mut self, uri: Uri, version: i32, text: String) -> Option<PathBuf> {
        let path = path_of(&uri).filter(|path| FileKind::of(path).is_some())?;
        if self.copies.as_ref().is_some_and(|copies| path.starts_with(real(copies.path()))) {
            return None;
        }
        let root = self.host.pack_of(&path);
        self.documents.insert(path.clone(), Document { uri, version, text, root });
        self.outdate(&path);
        Some(path)
    }

    pub fn edit(
        &mut self,
        path: &Path,
        version: i32,
        changes: Vec<TextDocumentContentChangeEvent>,
    ) {
        let Some(document) = self.documents.get_mut(path) else { return };
        for change in changes {
            let lines = Lines::of(&document.text);
            let bytes =
                change.range.map(|range| (lines.offset(range.start), lines.offset(range.end)));
            let (start, end) = bytes.unwrap_or((0, document.text.len()));
            document.text.replace_range(start.min(end)..start.max(end), &change.text);
        }
        document.version = version;
        self.outdate(path);
    }

    /// Forgets what rests on a file.
    fn outdate(&mut self, path: &Path) {
        let own = self.documents.get(path).map(|document| &document.root);
        self.projects.retain(|root, project| {
            Some(root) != own && project.as_ref().is_ok_and(|it| !it.files.contains_key(path))
        });
    }

    /// Something on disk has changed, which may even have moved a file to another pack.
    pub fn outdate_all(&mut self) {
        self.projects.clear();
        for (path, document) in &mut self.documents {
            document.root = self.host.pack_of(path);
        }
    }

    pub fn roots(&self) -> Vec<PathBuf> {
        let mut roots: Vec<PathBuf> = self.documents.values().map(|it| it.root.clone()).collect();
        roots.sort();
        roots.dedup();
        roots
    }

    pub fn project(&mut self, root: &Path) -> Result<Rc<Project>, String> {
        let (host, documents) = (self.host, &self.documents);
        let load = || {
            let open = |path: &Path| documents.get(path).map(|document| document.text.clone());
            let own = documents
                .iter()
                .filter(|(_, it)| it.root == root)
                .map(|(path, it)| (path.clone(), it.text.clone()));
            let saved = host
                .scenarios(root)
                .into_iter()
                .filter_map(|path| Some((real(&path), read_text(&path).ok()?)));
            Ok(Rc::new(Project::new(
                root.to_owned(),
                host.sources(root)?,
                &open,
                own.chain(saved).collect(),
            )))
        };
        self.projects.entry(root.to_owned()).or_insert_with(load).clone()
    }

    /// The pack of a file, which need not be open.
    pub fn project_of(&mut self, path: &Path) -> Option<Rc<Project>> {
        FileKind::of(path)?;
        let root =
            self.documents.get(path).map_or_else(|| self.host.pack_of(path), |it| it.root.clone());
        self.project(&root).ok()
    }

    /// As the editor has spelt it, if it is open. `None` for what is built in.
    pub fn uri(&self, path: &Path) -> Option<Uri> {
        let open = self.documents.get(path).map(|document| document.uri.clone());
        open.or_else(|| uri_of(path).filter(|_| path.is_absolute()))
    }

    /// The same, but what is built in is first written to a temporary file.
    pub fn uri_to_read(&mut self, path: &Path, text: &str) -> Option<Uri> {
        if let Some(uri) = self.uri(path) {
            return Some(uri);
        }
        if self.copies.is_none() {
            self.copies = TempDir::with_prefix("cardwright-built-in-").ok();
        }
        let copy = self.copies.as_ref()?.path().join(path.iter().skip(1).collect::<PathBuf>());
        std::fs::create_dir_all(copy.parent()?).and_then(|()| std::fs::write(&copy, text)).ok()?;
        uri_of(&copy)
    }
}
