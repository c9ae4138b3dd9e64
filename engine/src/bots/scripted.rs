//! The bots that a pack declares. Their closures run in a sampled world, so none can cheat.

use super::Ranking;
use super::lookahead::Lookahead;
use crate::error::Result;
use crate::kernel::play::{Acting, Arg, Choice, Cx, Dice, Flow, Question, Topic};
use crate::kernel::rules::{Criterion, Occasion, Strategy, Value, Wish};
use crate::text::fold;

/// The arms by the first wish that each meets, and the score that its closures give; `None` if no wish is met.
pub fn rank(
    ahead: &Lookahead,
    question: &Question,
    strategy: &Strategy,
    dice: &mut Dice,
) -> Result<Option<Ranking>> {
    let (rules, arms) = (ahead.rules(), ahead.arms());
    let applies = |wish: &&Wish| match &wish.occasion {
        Occasion::Move(_) => question.asking.topic == Topic::Move,
        Occasion::Question(_) if question.asking.topic == Topic::Move => false,
        Occasion::Question(about) => {
            let is_seen = question.asker_seen_by & ahead.player.bit() != 0;
            is_seen && fold(&rules[question.asking.about].name) == *about
                || fold(&question.prompt).starts_with(about)
        }
    };
    let wishes: Vec<&Wish> = strategy.wishes.iter().filter(applies).collect();
    if wishes.is_empty() {
        return Ok(None);
    }
    let player = ahead.player;
    let met = ahead.inspect_sample(dice, |cx| {
        cx.run.acting = Acting { player, ..Acting::default() };
        for wish in &wishes {
            cx.run.site = wish.site;
            let mut met = Vec::new();
            for (arm, option) in arms.iter().enumerate() {
                if let Some(args) = arguments(cx, wish, option) {
                    met.extend(merit(cx, wish, &args)?.map(|merit| (arm, merit)));
                }
            }
            if !met.is_empty() {
                return Ok(met);
            }
        }
        // A set that has all the cards that were wished for is complete.
        let done = arms.iter().position(|it| *it == Choice::Value(Value::Unit));
        Ok(done.map(|arm| (arm, 1.0)).into_iter().collect())
    })?;
    let Some(mut ranking): Option<Ranking> = met.filter(|met| !met.is_empty()) else {
        return Ok(None);
    };
    ranking.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (least, chosen) = (ranking[ranking.len() - 1].1, ranking.clone());
    let others = (0..arms.len()).filter(|arm| chosen.iter().all(|it| it.0 != *arm));
    ranking.extend(others.map(|arm| (arm, least - 1.0)));
    Ok(Some(ranking))
}

/// What a wish's closures are given for an option, if the wish is about it.
fn arguments(cx: &Cx, wish: &Wish, option: &Choice) -> Option<Vec<Value>> {
    match (&wish.occasion, option) {
        (Occasion::Move(id), Choice::Move(chosen)) if chosen.action == *id => {
            let given = chosen.args.into_iter().filter(|arg| *arg != Arg::None).map(Value::from);
            Some(given.chain(chosen.aim.target.map(Value::from)).collect())
        }
        (Occasion::Move(id), Choice::Whole(chosen, all)) if chosen.action == *id => {
            Some(all.items().to_vec())
        }
        (Occasion::Question(_), Choice::Value(value))
            if *value != Value::Unit && cx.st.has_all(value) =>
        {
            Some(vec![value.clone()])
        }
        _ => None,
    }
}

/// `None` if the option does not meet the wish.
fn merit(cx: &mut Cx, wish: &Wish, args: &[Value]) -> Flow<Option<f64>> {
    let mut merit = 1.0;
    for test in &wish.tests {
        let holds = match (test, args.first()) {
            (Criterion::Is(_, Some(filter)), Some(Value::Entity(card))) => {
                cx.matches(filter, *card)?
            }
            (Criterion::Is(_, Some(filter)), Some(Value::Def(card))) => {
                cx.matches_printed(filter, *card)?
            }
            (Criterion::Is(wanted, _), first) => first.is_some_and(|first| {
                let (words, agreed) = (&cx.rules.words, |yes: bool| if yes { "yes" } else { "no" });
                let is_same = |it: &Value| match it {
                    Value::Bool(yes) => it == first || words.str(first) == Some(agreed(*yes)),
                    _ => it == first,
                };
                wanted.items().iter().any(is_same)
            }),
            (Criterion::Closure(closure), _) => {
                let arity = closure.as_function().map_or(0, |it| usize::from(it.arity));
                let mut args = args.to_vec();
                args.resize(arity, Value::Unit);
                match cx.compute(closure, &args)? {
                    Value::Bool(holds) => holds,
                    Value::Unit => false,
                    Value::Int(number) => (merit = number as f64, true).1,
                    Value::Fraction(number) => (merit = number.get(), true).1,
                    other => {
                        return cx.fail(format!(
                            "a bot's closure must give true, false, a number or (), but gave {}",
                            other.kind()
                        ));
                    }
                }
            }
        };
        if !holds {
            return Ok(None);
        }
    }
    Ok(Some(merit))
}
