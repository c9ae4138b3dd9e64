//! Links a move's arguments, conditions and wording.

use super::{Call, Linked, Method, methods};
use crate::error::Problem;
use crate::kernel::limits;
use crate::kernel::rules::{
    Action, ActionId, HookId, Offer, Param, ParamKind, Requirement, Rules, StageBody, StageId,
    Test, Value,
};
use crate::script::verbs::{MOST_ARGUMENTS, crossed_bounds};

pub const ACTION_METHODS: &[Method] = methods![
    "help" "text", "card" "word? filter", "cards" "word? filter number number?", "cell" "word?", "option" "word? options",
    "number" "word? number number", "aims" "hook?", "requires" "condition text?", "run" "closure", "says" "text",
    "finishes" "", "immediate" "", "concealed" "", "during" "stage", "waives" "text closure",
];

pub fn offer_of(rules: &mut Rules, id: StageId) -> Linked<&mut Offer> {
    let stage = &mut rules.stages[id.index()];
    match &mut stage.body {
        StageBody::Moves(offer) => Ok(offer),
        _ => {
            Err(format!("the stage `{}` runs a closure, so it cannot also offer moves", stage.name)
                .into())
        }
    }
}

pub fn action_method(rules: &mut Rules, id: ActionId, call: &Call) -> Linked {
    if id == ActionId::PASS {
        return Ok(());
    }
    if rules[id].native && call.name != "during" {
        return amend(rules, id, call);
    }
    let mut action = rules[id].clone();
    let last = call.args.len().saturating_sub(1);
    let param = |has_word: bool, kind| {
        Ok::<_, Problem>(Param {
            word: if has_word { call.text(rules, 0)? } else { String::new() },
            kind,
        })
    };
    match call.name.as_str() {
        "help" => action.help = call.text(rules, 0)?,
        "card" | "cards" | "cell" | "option" | "number"
            if action.params.len() == MOST_ARGUMENTS =>
        {
            return Err(Problem::with_help(
                format!("a move has at most {MOST_ARGUMENTS} arguments"),
                "ask for the rest as it runs",
            ));
        }
        "card" => {
            action.params.push(param(last > 0, ParamKind::Card(rules.spelt(call.arg(last))?))?)
        }
        "cell" if rules.roles.grid.is_none() => {
            return Err(super::lacking("this game has no grid, so a move cannot take a cell"));
        }
        "cell" => action.params.push(param(!call.args.is_empty(), ParamKind::Cell)?),
        "option" => {
            let options = if call.arg(last).as_list().is_some() {
                call.plain(last)?
            } else {
                call.closure(last, action.params.len())?
            };
            action.params.push(param(last > 0, ParamKind::OneOf(options))?);
        }
        "cards" => {
            let filter = usize::from(last == 3);
            let bounds = bounds(call, filter + 1, action.params.len(), 0)?;
            action
                .params
                .push(param(last == 3, ParamKind::Cards(rules.spelt(call.arg(filter))?, bounds))?);
        }
        "number" => {
            let bounds = bounds(call, last - 1, action.params.len(), -limits::NUMBER)?;
            action.params.push(param(last == 2, ParamKind::Number(bounds))?);
        }
        "says" => action.says = Some(call.text(rules, 0)?),
        "aims" => {
            action.aims = Some(if call.args.is_empty() {
                HookId::CAST
            } else {
                rules.find_hook(call.arg(0))?
            })
        }
        "requires" => action.requirements.push(call.requirement(rules, MOST_ARGUMENTS)?),
        "run" => action.run = Some(call.closure(0, MOST_ARGUMENTS)?),
        // It was the rule module's until a later pack replaced it, with all its rules.
        "waives" if !action.waivable.is_empty() => {}
        "waives" => {
            let message = format!(
                "`{}` has no rules but its own `requires`, so there are none to waive",
                action.name
            );
            return Err(message.into());
        }
        "finishes" => action.finishes = true,
        "immediate" => action.immediate = true,
        "concealed" => action.concealed = true,
        _ => {
            let stage = rules.find_stage(call.arg(0))?;
            let moves = &mut offer_of(rules, stage)?.moves;
            moves.extend((!moves.contains(&id)).then_some(id));
        }
    }
    rules.actions[id.index()] = action;
    Ok(())
}

/// Whether a declaration gives a move arguments, and so is the whole of it.
pub fn has_arguments(calls: &[Call]) -> bool {
    calls
        .iter()
        .any(|call| ["card", "cards", "cell", "option", "number"].contains(&call.name.as_str()))
}

/// Changes one of a rule module's moves.
fn amend(rules: &mut Rules, id: ActionId, call: &Call) -> Linked {
    let mut action = rules[id].clone();
    match call.name.as_str() {
        "help" => action.help = call.text(rules, 0)?,
        "requires" => action.requirements.push(call.requirement(rules, action.arity())?),
        "run" => action.wrappers.push(call.closure(0, action.arity())?),
        "finishes" => action.finishes = true,
        "immediate" => action.immediate = true,
        "waives" => {
            let known: Vec<_> = action.waivable.iter().copied().zip(0..).collect();
            let rule = call.one_of(rules, &format!("rule of `{}`", action.name), &known)?;
            let test = Test::Closure(call.closure(1, action.arity())?);
            action.waivers.push((rule, Requirement { test, reason: None, site: call.site }));
        }
        method => {
            let message =
                format!("`{method}` does not apply to the rule module's move `{}`", action.name);
            return Err(Problem::with_help(
                message,
                "to replace the move, give it arguments of its own",
            ));
        }
    }
    (rules.actions[id.index()], rules.is_amended) = (action, true);
    Ok(())
}

/// Each is a number or a closure of the earlier arguments. Without the second there is no most.
fn bounds(call: &Call, first: usize, earlier: usize, least: i32) -> Linked<[Value; 2]> {
    let bound = |index: usize| match call.args.get(index) {
        None => Ok(limits::NUMBER.into()),
        Some(bound) if bound.is_callable() => call.closure(index, earlier),
        Some(Value::Int(number)) if *number > limits::NUMBER.into() => Ok(limits::NUMBER.into()),
        Some(_) => call.number_in(index, least..=limits::NUMBER).map(Value::from),
    };
    match [bound(first)?, bound(first + 1)?] {
        [Value::Int(min), Value::Int(max)] if min > max => {
            Err(crossed_bounds(&call.name, min, max))
        }
        bounds => Ok(bounds),
    }
}

pub fn check_action(action: &Action) -> Linked {
    if action.native {
        return Ok(());
    }
    let fields = action.says.iter().flat_map(|says| says.split('{').skip(1));
    let is_known = |field: &&str| {
        *field == "player" || Action::argument_in(field).is_some_and(|at| at < action.params.len())
    };
    if let Some(field) =
        fields.filter_map(|rest| Some(rest.split_once('}')?.0)).find(|it| !is_known(it))
    {
        return Err(Problem::with_help(
            format!("the move `{}` has no `{{{field}}}` to say", action.name),
            "its words may have {player}, and {1}, {2}, ... for its arguments",
        ));
    }
    let tests = action.requirements.iter().filter_map(|requirement| {
        if let Test::Closure(test) = &requirement.test { Some(test) } else { None }
    });
    let most = tests
        .chain(&action.run)
        .filter_map(Value::as_function)
        .map(|function| usize::from(function.arity))
        .max()
        .unwrap_or(0);
    if most > action.params.len() {
        return Err(format!(
            "the move `{}` has {} arguments, but one of its closures takes {most}",
            action.name,
            action.params.len()
        )
        .into());
    }
    if action.aims.is_some()
        && !matches!(action.params.first(), Some(Param { kind: ParamKind::Card(_), .. }))
    {
        return Err("`aims` needs a move whose first argument is a card".into());
    }
    Ok(())
}
