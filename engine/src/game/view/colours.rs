//! The colours that cards are drawn in. Each reads well under white or black text, on a light or a dark table.

#[rustfmt::skip]
const NAMED: [(&str, &str); 14] = [
    ("blue", "#2f6fc4"), ("green", "#2e8550"), ("purple", "#7b52b8"), ("orange", "#c4621a"), ("teal", "#1d8088"),
    ("pink", "#c04a87"), ("brown", "#8a6240"), ("red", "#c63a36"), ("grey", "#66707c"), ("gray", "#66707c"),
    ("yellow", "#e8bd32"), ("gold", "#d9a521"), ("white", "#e9e6dc"), ("black", "#23262b"),
];

/// How many of the first are far enough apart to tell kinds of card by.
const DISTINCT: usize = 9;

/// A colour's name, or `#rrggbb`, as `#rrggbb`.
pub fn parse(text: &str) -> Option<String> {
    let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
    if digits.is_some_and(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit())) {
        return Some(text.to_ascii_lowercase());
    }
    NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|(_, hex)| (*hex).to_owned())
}

pub fn names() -> impl Iterator<Item = &'static str> {
    NAMED.iter().map(|(name, _)| *name)
}

/// The colour of the n-th of some kinds.
pub fn nth(index: usize) -> String {
    NAMED[index % DISTINCT].1.to_owned()
}
