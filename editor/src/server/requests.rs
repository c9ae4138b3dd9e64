//! Which answer each request gets.

use lsp_server::ErrorCode;
use lsp_types::request::{self as asked, Request};
use lsp_types::{
    CodeActionOrCommand, CompletionResponse, DocumentSymbolResponse, GotoDefinitionResponse,
    PrepareRenameResponse,
};
use serde_json::{Value, json};

use super::publishing::Board;
use crate::answers::{Spot, completion, hover, navigation, rename, signatures};
use crate::files::path_of;
use crate::workspace::Workspace;

type Answer<T = Value> = Result<T, (ErrorCode, String)>;

fn with<R: Request>(
    params: Value,
    answer: impl FnOnce(R::Params) -> Result<R::Result, String>,
) -> Answer {
    let params = serde_json::from_value(params)
        .map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
    Ok(json!(answer(params).map_err(|why| (ErrorCode::RequestFailed, why))?))
}

pub fn answer(workspace: &mut Workspace, board: &Board, method: &str, params: Value) -> Answer {
    match method {
        asked::Initialize::METHOD => Ok(capabilities()),
        asked::Shutdown::METHOD => Ok(Value::Null),
        asked::Completion::METHOD => with::<asked::Completion>(params, |it| {
            let spot = Spot::of(workspace, &it.text_document_position);
            Ok(Some(CompletionResponse::Array(
                spot.as_ref().map(completion::complete).unwrap_or_default(),
            )))
        }),
        asked::HoverRequest::METHOD => with::<asked::HoverRequest>(params, |it| {
            Ok(Spot::of(workspace, &it.text_document_position_params)
                .as_ref()
                .and_then(hover::hover))
        }),
        asked::SignatureHelpRequest::METHOD => with::<asked::SignatureHelpRequest>(params, |it| {
            Ok(Spot::of(workspace, &it.text_document_position_params)
                .as_ref()
                .and_then(signatures::signatures))
        }),
        asked::GotoDefinition::METHOD => with::<asked::GotoDefinition>(params, |it| {
            let spot = Spot::of(workspace, &it.text_document_position_params);
            Ok(spot
                .and_then(|spot| navigation::definition(workspace, &spot))
                .map(GotoDefinitionResponse::Array))
        }),
        asked::References::METHOD => with::<asked::References>(params, |it| {
            let spot = Spot::of(workspace, &it.text_document_position);
            Ok(spot.and_then(|spot| {
                navigation::references(workspace, &spot, it.context.include_declaration)
            }))
        }),
        asked::DocumentSymbolRequest::METHOD => {
            with::<asked::DocumentSymbolRequest>(params, |it| {
                let outline = path_of(&it.text_document.uri)
                    .and_then(|path| navigation::outline(&*workspace.project_of(&path)?, &path));
                Ok(outline.map(DocumentSymbolResponse::Nested))
            })
        }
        asked::PrepareRenameRequest::METHOD => with::<asked::PrepareRenameRequest>(params, |it| {
            let range = Spot::of(workspace, &it).map(|spot| rename::prepare(&spot)).transpose()?;
            Ok(range.map(PrepareRenameResponse::Range))
        }),
        asked::Rename::METHOD => with::<asked::Rename>(params, |it| {
            let spot = Spot::of(workspace, &it.text_document_position);
            spot.map(|spot| rename::rename(workspace, &spot, &it.new_name)).transpose()
        }),
        asked::CodeActionRequest::METHOD => with::<asked::CodeActionRequest>(params, |it| {
            let (uri, range) = (&it.text_document.uri, it.range);
            let problems = path_of(uri).map_or(&[][..], |path| board.problems(&path)).iter();
            let near = problems.filter(|it| {
                (range.start.line..=range.end.line).contains(&it.diagnostic.range.start.line)
            });
            let mut near: Vec<_> = near.collect();
            near.sort_by_key(|it| {
                it.diagnostic.range.end < range.start || it.diagnostic.range.start > range.end
            });
            Ok(Some(
                near.into_iter()
                    .filter_map(|it| it.quick_fix(uri))
                    .map(CodeActionOrCommand::from)
                    .collect(),
            ))
        }),
        _ => Err((ErrorCode::MethodNotFound, format!("unknown method `{method}`"))),
    }
}

fn capabilities() -> Value {
    json!({
        "serverInfo": { "name": "cardwright", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "textDocumentSync": { "openClose": true, "change": 2, "save": { "includeText": false } },
            "completionProvider": { "triggerCharacters": [".", "\""] },
            "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "documentSymbolProvider": true,
            "renameProvider": { "prepareProvider": true },
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
        },
    })
}
