//! `help` and `quit`.

use super::{COMMANDS, Call, Command, ESCAPE, Group};
use crate::failure::{Failure, Result};
use crate::render::{Screen, Text, Tone, hanging};
use crate::session::Session;

const GROUPS: [(Group, &str); 5] = [
    (Group::Playing, "Playing"),
    (Group::Looking, "Looking"),
    (Group::Debugging, "Debugging"),
    (Group::Starting, "Games and files"),
    (Group::Testing, "Setting up and testing"),
];
const USAGE_WIDTH: usize = 32;
/// On a narrow screen the help stands under the usage.
const NARROW_INDENT: usize = 6;

pub fn help(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    if call.text.is_empty() {
        overview(session, screen);
        return Ok(());
    }
    let (moves, width) = (session.pack.moves(), screen.width());
    let own = moves.iter().find(|known| known.name.eq_ignore_ascii_case(call.text));
    let command = Command::named(call.text);
    let topics = own.map(|own| (own.usage.as_str(), own.help.as_str())).into_iter();
    for (usage, help) in topics.chain(command.map(|command| (command.usage, command.help))) {
        screen.lines(Tone::Strong.of(usage).wrapped(width));
        screen.lines(hanging(
            Text::default(),
            2,
            help.lines().flat_map(|line| Text::from(line).wrapped(width - 2)).collect(),
        ));
    }
    let is_in_reference = about_script(session, call, screen);
    match (own, command) {
        (Some(own), Some(_)) => screen.line(format!(
            "While the move is on offer, write `{ESCAPE}{}` for the command.",
            own.name
        )),
        (None, None) if !is_in_reference => return about_card(session, call, screen),
        _ => {}
    }
    Ok(())
}

/// Shows what scripts mean by a name, and gives whether they mean anything.
fn about_script(session: &Session, call: &Call, screen: &mut Screen) -> bool {
    let width = screen.width();
    let entries: Vec<_> =
        session.pack.help(call.text).into_iter().filter(|entry| entry.kind != "move").collect();
    for entry in &entries {
        screen.lines(
            Tone::Strong
                .of(&entry.usage)
                .and(Tone::Faint, format!("  {}", entry.kind))
                .wrapped(width),
        );
        screen.lines(hanging(
            Text::default(),
            2,
            Text::from(entry.help.as_str()).wrapped(width - 2),
        ));
    }
    if let Some(example) = entries.iter().find_map(|entry| entry.example.as_ref()) {
        screen.line(Tone::Strong.of("Example, in the reference's own small game"));
        for line in
            [example.sheet, example.script, example.scenario].iter().flat_map(|it| it.lines())
        {
            screen.lines(hanging(Text::default(), 2, Tone::Faint.of(line).wrapped(width - 2)));
        }
    }
    !entries.is_empty()
}

fn about_card(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    super::look::card(session, call, screen).map_err(|_| {
        let (moves, cards) = (session.pack.moves(), session.pack.cards());
        let reference = session.pack.reference();
        let names = moves
            .iter()
            .map(|known| known.name.as_str())
            .chain(reference.iter().map(|entry| entry.name.as_str()))
            .chain(cards.iter().map(|card| card.name.as_str()));
        Failure::unknown(
            "topic",
            call.text,
            COMMANDS.iter().map(|command| command.name()).chain(names),
            "`help` lists the commands",
        )
    })
}

fn overview(session: &Session, screen: &mut Screen) {
    let width = screen.width();
    screen.line(Tone::Strong.of("Moves of this game"));
    session.pack.moves().iter().for_each(|own| screen.lines(entry(&own.usage, &own.help, width)));
    for (group, heading) in GROUPS {
        screen.line(Tone::Strong.of(heading));
        for command in COMMANDS.iter().filter(|command| command.group == group) {
            let usage = command.usage.split(" [--players").next().unwrap_or(command.usage);
            screen.lines(entry(usage, command.help.lines().next().unwrap_or(""), width));
        }
    }
    screen.line(
        Tone::Faint
            .of("A REF is a card's name, a label, or a path such as p1.hand[0]. Tab completes."),
    );
}

fn entry(usage: &str, help: &str, width: usize) -> Vec<Text> {
    let indent = if width >= 2 * USAGE_WIDTH { USAGE_WIDTH } else { NARROW_INDENT };
    let usage = Text::from("  ").and(Tone::Notice, usage);
    let help = Text::from(help).wrapped(width - indent);
    if usage.width() < indent {
        return hanging(usage, indent, help);
    }
    std::iter::once(usage).chain(hanging(Text::default(), indent, help)).collect()
}

pub fn quit(session: &mut Session, call: &Call, _: &mut Screen) -> Result {
    call.without_arguments()?;
    session.has_quit = true;
    Ok(())
}
