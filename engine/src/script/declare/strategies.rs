//! Links the bots that a pack declares.

use super::{Call, Declaration, Linked, Linker, Method, methods, of_kind};
use crate::error::Problem;
use crate::kernel::rules::{
    ActionId, BUILT_IN_BOTS, Criterion, MOST_LISTED, Occasion, ParamKind, Rules, Strategy, Wish,
};
use crate::text::fold;

pub const BOT_METHODS: &[Method] =
    methods!["prefers" "text value? value?", "answers" "text value value?", "otherwise" "text"];

impl Linker<'_> {
    pub(super) fn link_strategies(&mut self, all: &[Declaration]) {
        for declaration in of_kind(all, &["bot"]) {
            let site = declaration.head.site;
            let Some(name) = self.attempt(site, |rules| name_of(rules, &declaration.head)) else {
                continue;
            };
            let mut strategy =
                Strategy { name, wishes: Vec::new(), fallback: "random".to_owned(), site };
            self.each_call(declaration, |rules, call| {
                match call.name.as_str() {
                    "otherwise" => {
                        (strategy.fallback, strategy.site) =
                            (fold(&call.text(rules, 0)?), call.site)
                    }
                    _ => strategy.wishes.push(wish(rules, call)?),
                }
                Ok(())
            });
            self.rules.strategies.retain(|known| known.name != strategy.name);
            self.rules.strategies.push(strategy);
        }
        for index in 0..self.rules.strategies.len() {
            let site = self.rules.strategies[index].site;
            self.attempt(site, |rules| check_fallback(rules, &rules.strategies[index]));
        }
    }
}

fn name_of(rules: &Rules, head: &Call) -> Linked<String> {
    let name = fold(&head.title(rules)?);
    if BUILT_IN_BOTS.contains(&name.as_str()) || name == "trained" || name == "off" {
        return Err(format!("`{name}` already means something as a bot's name").into());
    }
    if name.contains(|c: char| c.is_whitespace() || ":,".contains(c)) {
        let help = format!("call it `{}`", name.replace([' ', ':', ','], "-"));
        return Err(Problem::with_help("a bot's name has no space, comma or colon", help));
    }
    Ok(name)
}

fn wish(rules: &Rules, call: &Call) -> Linked<Wish> {
    let about = fold(&call.text(rules, 0)?);
    let (occasion, given) = if call.name == "answers" {
        (Occasion::Question(about), 1)
    } else {
        let names = rules.actions.iter().map(|action| &action.name);
        let index = names.clone().position(|name| fold(name) == about);
        let index = index.ok_or_else(|| Problem::unknown("move", &about, names))?;
        (Occasion::Move(ActionId(index as _)), MOST_LISTED + 1)
    };
    let takes_card = |id: ActionId| {
        rules[id].native
            || rules[id].params.first().is_some_and(|it| matches!(it.kind, ParamKind::Card(_)))
    };
    let criterion = |index: usize| match (call.arg(index), &occasion) {
        (test, _) if test.is_callable() => call.closure(index, given).map(Criterion::Closure),
        (test, Occasion::Move(id)) if takes_card(*id) => {
            Ok(Criterion::Is(test.clone(), Some(call.filter(rules, index)?)))
        }
        // What a question offers is not known until it is asked.
        (test, _) => Ok(Criterion::Is(test.clone(), call.filter(rules, index).ok())),
    };
    let tests = (1..call.args.len()).map(criterion).collect::<Linked<_>>()?;
    Ok(Wish { occasion, tests, site: call.site })
}

fn check_fallback(rules: &Rules, strategy: &Strategy) -> Linked {
    let find = |name: &str| rules.strategies.iter().find(|other| other.name == name);
    let (kind, budget) = strategy.fallback.split_once(':').unwrap_or((&strategy.fallback, "1"));
    let built_in = BUILT_IN_BOTS.into_iter();
    if find(&strategy.fallback).is_none() && !built_in.clone().any(|name| name == kind) {
        let own = rules.strategies.iter().map(|other| other.name.as_str());
        return Err(Problem::unknown("bot", &strategy.fallback, built_in.chain(own)));
    }
    if !budget.trim().parse::<u32>().is_ok_and(|budget| budget > 0) {
        return Err(format!("a bot's budget is a number from 1 up, not `{budget}`").into());
    }
    let chain = std::iter::successors(find(&strategy.fallback), |it| find(&it.fallback));
    if chain.take(rules.strategies.len()).any(|other| other.name == strategy.name) {
        return Err(format!("the bot `{}` falls back on itself", strategy.name).into());
    }
    Ok(())
}
