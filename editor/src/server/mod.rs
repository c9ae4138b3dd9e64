//! The conversation with an editor.

mod publishing;
mod requests;

use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use cardwright_engine::{Error, contain};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as told, Notification as _};
use lsp_types::{DidChangeTextDocumentParams, DidOpenTextDocumentParams};
use publishing::Board;
use serde_json::{Value, from_value};

use crate::files::{FileKind, path_of};
use crate::host::Host;
use crate::testing::{self, Job, Verdict};
use crate::transport;
use crate::workspace::Workspace;

/// How long a shutdown waits for the next scenario file that is still running.
const PATIENCE: Duration = Duration::from_millis(500);

enum Event {
    Message(Message),
    Damaged(String),
    Tested(Verdict),
    End,
}

struct Server<'a> {
    workspace: Workspace<'a>,
    board: Board,
    output: &'a mut dyn Write,
    tests: Sender<Job>,
    is_shut_down: bool,
}

/// Answers an editor until it says `exit` or its input ends. Gives whether it had asked to shut down.
///
/// # Errors
/// If the output is closed, or there is no thread to be had.
pub fn serve(
    host: &dyn Host,
    input: impl Read + Send + 'static,
    output: &mut dyn Write,
) -> io::Result<bool> {
    let (sender, events) = mpsc::channel();
    let verdicts = sender.clone();
    let tests = testing::start(move |verdict| _ = verdicts.send(Event::Tested(verdict)))?;
    std::thread::Builder::new().spawn(move || {
        let mut input = BufReader::new(input);
        let messages = std::iter::from_fn(|| transport::read(&mut input));
        let mut all =
            messages.map(|it| it.map_or_else(Event::Damaged, Event::Message)).chain([Event::End]);
        all.try_for_each(|event| sender.send(event).ok())
    })?;
    let workspace = Workspace::new(host);
    Server { workspace, board: Board::default(), output, tests, is_shut_down: false }.run(&events)
}

impl Server<'_> {
    fn run(&mut self, events: &Receiver<Event>) -> io::Result<bool> {
        loop {
            // While keystrokes are waiting, the problems of the text between them are of no use.
            let waiting = events.try_recv().ok();
            if !matches!(&waiting, Some(Event::Message(Message::Notification(it))) if it.method == told::DidChangeTextDocument::METHOD)
            {
                self.publish()?;
            }
            match waiting.or_else(|| events.recv().ok()).unwrap_or(Event::End) {
                Event::Message(Message::Notification(it)) if it.method == told::Exit::METHOD => {
                    break;
                }
                Event::Message(Message::Notification(it)) => {
                    _ = contain(|| Ok::<_, Error>(self.hear(it)))
                }
                Event::Message(Message::Request(request)) => self.answer(request)?,
                Event::Message(Message::Response(_)) => {}
                Event::Damaged(why) => self.log(format!("a message was passed over: {why}"))?,
                Event::Tested(verdict) => self.board.take_verdict(verdict),
                Event::End => break,
            }
        }
        while let Some(event) =
            self.board.awaits_verdicts().then(|| events.recv_timeout(PATIENCE).ok()).flatten()
        {
            if let Event::Tested(verdict) = event {
                self.board.take_verdict(verdict);
            }
        }
        // The editor may be gone by now.
        self.publish().ok();
        Ok(self.is_shut_down)
    }

    fn send(&mut self, message: impl Into<Message>) -> io::Result<()> {
        message.into().write(&mut self.output)
    }

    fn log(&mut self, message: String) -> io::Result<()> {
        let params = lsp_types::LogMessageParams { typ: lsp_types::MessageType::WARNING, message };
        self.send(Notification::new(told::LogMessage::METHOD.to_owned(), params))
    }

    fn publish(&mut self) -> io::Result<()> {
        match contain(|| Ok::<_, Error>(self.board.news(&mut self.workspace))) {
            Ok(news) => news.into_iter().try_for_each(|params| {
                self.send(Notification::new(told::PublishDiagnostics::METHOD.to_owned(), params))
            })?,
            Err(error) => self.log(error.to_string())?,
        }
        self.board.jobs(&mut self.workspace).into_iter().for_each(|job| _ = self.tests.send(job));
        Ok(())
    }

    fn answer(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        self.is_shut_down |= method == "shutdown";
        let answered = contain(|| {
            Ok::<_, Error>(requests::answer(&mut self.workspace, &self.board, &method, params))
        });
        self.send(
            match answered
                .unwrap_or_else(|error| Err((ErrorCode::InternalError, error.to_string())))
            {
                Ok(result) => Response::new_ok(id, result),
                Err((code, message)) => Response::new_err(id, code as i32, message),
            },
        )
    }

    fn hear(&mut self, Notification { method, params }: Notification) -> Option<()> {
        let uri =
            || from_value(params.pointer("/textDocument/uri").cloned().unwrap_or(Value::Null)).ok();
        let path = uri().as_ref().and_then(path_of);
        let (workspace, board) = (&mut self.workspace, &mut self.board);
        match method.as_str() {
            told::DidOpenTextDocument::METHOD => {
                let it = from_value::<DidOpenTextDocumentParams>(params).ok()?.text_document;
                let path = workspace.open(it.uri, it.version, it.text)?;
                board
                    .to_test
                    .extend((FileKind::of(&path) == Some(FileKind::Scenario)).then_some(path));
            }
            told::DidChangeTextDocument::METHOD => {
                let it = from_value::<DidChangeTextDocumentParams>(params).ok()?;
                workspace.edit(&path?, it.text_document.version, it.content_changes);
            }
            told::DidSaveTextDocument::METHOD => {
                workspace.outdate_all();
                board.to_test.extend(path);
            }
            told::DidCloseTextDocument::METHOD => {
                workspace.documents.remove(&path?);
                workspace.outdate_all();
            }
            told::DidChangeWatchedFiles::METHOD => workspace.outdate_all(),
            _ => return None,
        }
        board.is_stale = true;
        Some(())
    }
}
