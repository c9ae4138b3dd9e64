//! The program's `--help`, with its commands by what one wants to do.

use std::fmt::Write;

use clap::Command;
use clap::builder::StyledStr;

const GROUPS: [(&str, &[&str]); 6] = [
    ("Start", &["new", "export"]),
    ("Play", &["table", "run"]),
    ("Look and print", &["cards", "deck", "print"]),
    ("Find faults", &["check", "test"]),
    ("Balance", &["sim", "compare", "balance", "optimize", "combos", "train", "merge"]),
    ("Connect other programs", &["serve", "lsp", "definitions", "completions"]),
];

pub fn grouped(parser: Command) -> Command {
    let (header, literal) = (parser.get_styles().get_header(), parser.get_styles().get_literal());
    let mut template = StyledStr::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for (heading, names) in GROUPS {
        _ = writeln!(template, "\n{header}{heading}:{header:#}");
        for command in names.iter().filter_map(|name| parser.find_subcommand(name)) {
            let (name, about) =
                (command.get_name(), command.get_about().cloned().unwrap_or_default());
            _ = writeln!(template, "  {literal}{name:12}{literal:#} {about}");
        }
    }
    _ = write!(template, "\n{header}Options:{header:#}\n{{options}}\n\n");
    template.push_str("`cardwright help COMMAND` tells more of each.");
    parser.help_template(template)
}
