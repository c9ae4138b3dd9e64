//! The parameters of the call that is being typed.

use cardwright_engine::{HelpEntry, OpenCall};
use lsp_types::{
    Documentation, ParameterInformation, ParameterLabel, SignatureHelp, SignatureInformation,
};

use super::{Spot, markdown, narrowed};
use crate::files::FileKind;

pub fn signatures(spot: &Spot) -> Option<SignatureHelp> {
    let (analysis, before) = (&spot.project.analysis, &spot.file().text[..spot.offset]);
    let call = OpenCall::at_end_of(match spot.file().kind {
        FileKind::Script => before,
        FileKind::Scenario => before.rsplit('\n').next()?,
        FileKind::Deck => return None,
    })?;
    let own = |params: &Vec<&str>| {
        signature(format!("{}({})", call.name, params.join(", ")), None, call.argument)
    };
    let mut signatures: Vec<_> = analysis.parameters(&call.name).iter().map(own).collect();
    if signatures.is_empty() {
        let mut entries = analysis.pack()?.help(&call.name);
        let is_member = |entry: &HelpEntry| {
            entry.usage.split('(').next().is_some_and(|name| name.contains('.'))
        };
        entries.retain(|entry| entry.usage.ends_with(')') && (call.is_method || !is_member(entry)));
        // A chain is its declaration's, and most of those are cards'.
        for owner in [call.head.as_str(), "card"].into_iter().filter(|_| call.is_method) {
            entries = narrowed(entries, Some(owner));
        }
        signatures.extend(entries.into_iter().map(|entry| {
            let argument = call.argument + usize::from(call.is_method && !is_member(&entry));
            signature(entry.usage, Some(entry.help), argument)
        }));
    }
    let has_room =
        |it: &SignatureInformation| it.parameters.iter().flatten().count() > call.argument;
    let active = signatures.iter().position(has_room).unwrap_or(0);
    let active_parameter = signatures.get(active)?.active_parameter;
    Some(SignatureHelp { signatures, active_signature: Some(active as u32), active_parameter })
}

fn signature(label: String, help: Option<String>, argument: usize) -> SignatureInformation {
    let (head, params) = label.trim_end_matches(')').split_once('(').unwrap_or((&label, ""));
    let (units, mut parameters) = (|text: &str| text.encode_utf16().count() as u32, Vec::new());
    let mut start = units(head) + 1;
    for param in params.split(", ").filter(|param| !param.is_empty()) {
        let label = ParameterLabel::LabelOffsets([start, start + units(param)]);
        parameters.push(ParameterInformation { label, documentation: None });
        start += units(param) + 2;
    }
    let last = if params.ends_with("...") { parameters.len() - 1 } else { usize::MAX };
    SignatureInformation {
        documentation: help.map(|help| Documentation::MarkupContent(markdown(help))),
        parameters: Some(parameters),
        active_parameter: Some(argument.min(last) as u32),
        label,
    }
}
