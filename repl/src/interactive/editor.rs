//! The line editor, with its history and completion.

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::history::{FileHistory, History};
use rustyline::{CompletionType, Config, Context, ExternalPrinter};

use super::live::{Live, lock};
use crate::commands::completion::complete;

const HISTORY_LINES: usize = 1000;

struct Helper(Arc<Mutex<Live>>);

impl Completer for Helper {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        context: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let found = complete(&lock(&self.0).session, &line[..cursor]);
        if found.or_file && found.candidates.is_empty() {
            return FilenameCompleter::new().complete(line, cursor, context);
        }
        let ends_word = found.candidates.len() == 1 && !line[found.start..cursor].contains('.');
        let pair = |word: String| Pair {
            replacement: if ends_word { format!("{word} ") } else { word.clone() },
            display: word,
        };
        Ok((found.start, found.candidates.into_iter().map(pair).collect()))
    }
}

impl rustyline::hint::Hinter for Helper {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Helper {}
impl rustyline::validate::Validator for Helper {}
impl rustyline::Helper for Helper {}

/// What came of asking for a line.
pub enum Typed {
    Line(String),
    /// Ctrl-C.
    Cancelled,
    /// Ctrl-D, or the end of the input.
    End,
}

pub struct Editor {
    editor: rustyline::Editor<Helper, FileHistory>,
    /// The lines for the file. The editor's own history would write its private lines too.
    public: FileHistory,
    history_file: Option<PathBuf>,
}

impl Editor {
    pub fn new(live: Arc<Mutex<Live>>, history_file: Option<PathBuf>) -> io::Result<Self> {
        let config =
            Config::builder().completion_type(CompletionType::List).max_history_size(HISTORY_LINES);
        let config = config.map_err(io::Error::other)?.build();
        let mut public = FileHistory::with_config(&config);
        let mut editor = rustyline::Editor::with_config(config).map_err(io::Error::other)?;
        editor.set_helper(Some(Helper(live)));
        // History is a convenience: the prompt works without its file.
        if let Some(file) = &history_file {
            editor.load_history(file).and_then(|()| public.load(file)).ok();
        }
        Ok(Self { editor, public, history_file })
    }

    /// Prints above the prompt from another thread, if the terminal allows.
    pub fn printer(&mut self) -> Option<impl FnMut(String) + Send + use<>> {
        let mut printer = self.editor.create_external_printer().ok()?;
        Some(move |text| drop(printer.print(text)))
    }

    pub fn read(&mut self, prompt: &str) -> io::Result<Typed> {
        match self.editor.readline(prompt) {
            Ok(line) => Ok(Typed::Line(line)),
            Err(ReadlineError::Interrupted) => Ok(Typed::Cancelled),
            Err(ReadlineError::Eof) => Ok(Typed::End),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Typed::Cancelled)
            }
            Err(error) => Err(io::Error::other(error)),
        }
    }

    /// Adds a line to the history, and to its file unless it is `private`.
    pub fn remember(&mut self, line: &str, private: bool) {
        self.editor.add_history_entry(line).ok();
        if !private && self.public.add(line).is_ok_and(|added| added) {
            self.history_file.iter().for_each(|file| drop(self.public.append(file)));
        }
    }

    pub fn forget(&mut self) {
        self.editor.clear_history().ok();
    }
}
