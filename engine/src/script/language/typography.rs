//! Tells code from strings and comments, even in text that Rhai refuses.

/// The text with straight quotes around its strings, and plain spaces. Every line and column is kept.
pub fn straighten(text: &str) -> String {
    let mut chars: Vec<char> = text.chars().collect();
    mask_code(&mut chars);
    chars.into_iter().collect()
}

/// Straightens what word processors do to code, and gives a copy with strings and comments blanked.
pub fn mask_code(chars: &mut [char]) -> Vec<char> {
    let mut code = vec![' '; chars.len()];
    // For each `${` that is open, how many braces are open inside it.
    let (mut at, mut holes) = (0, Vec::<u32>::new());
    while at < chars.len() {
        let rest = &chars[at..];
        let until = |from: usize, ends: &dyn Fn(usize) -> bool| {
            (from..rest.len()).find(|&index| ends(index)).unwrap_or(rest.len() - 1)
        };
        let skipped = match rest {
            ['/', '/', ..] => until(2, &|index| rest[index] == '\n'),
            ['/', '*', ..] => comment_end(rest),
            ['#', ..] => match rest.iter().take_while(|&&c| c == '#').count() {
                marks if rest.get(marks) == Some(&'"') => until(2 * marks + 1, &|index| {
                    rest[index - marks] == '"'
                        && rest[index - marks + 1..=index].iter().all(|&c| c == '#')
                }),
                marks => {
                    code[at..at + marks].fill('#');
                    marks - 1
                }
            },
            ['\'', '\\', _, '\'', ..] => 3,
            ['\'', _, '\'', ..] => 2,
            [c @ ('`' | '}'), ..] if *c == '`' || holes.pop_if(|open| *open == 0).is_some() => {
                let opens = |index: usize| matches!(rest[..=index], [.., c, '$', '{'] if c != '\\');
                let stop = until(1, &|index| rest[index] == '`' || opens(index));
                let closer = until(stop, &|index| matches!(rest[index], '}' | '`'));
                // Its braces stay, so that no statement seems to end inside.
                code[at] = if *c == '}' { '}' } else { ' ' };
                if opens(stop) && rest[closer] == '}' {
                    code[at + stop] = '{';
                    holes.push(0);
                    stop
                } else {
                    // A `${` that is not closed before the next backtick is taken for text.
                    closer
                }
            }
            [opener @ ('"' | '“' | '„' | '”'), ..] => {
                let closers: &[char] =
                    if *opener == '"' { &['"', '\n'] } else { &['”', '“', '"', '\n'] };
                let mut end = 1;
                while end < rest.len() && !closers.contains(&rest[end]) {
                    end += if rest[end] == '\\' { 2 } else { 1 };
                }
                let end = end.min(rest.len() - 1);
                for quote in [at, at + end] {
                    if ['“', '„', '”'].contains(&chars[quote]) {
                        chars[quote] = '"';
                    }
                }
                code[at] = '"';
                end
            }
            [c, ..] => {
                let c =
                    if matches!(c, '\u{feff}' | '\u{200b}') || c.is_whitespace() && !c.is_ascii() {
                        ' '
                    } else {
                        *c
                    };
                if let Some(open) = holes.last_mut() {
                    *open = *open + u32::from(c == '{') - u32::from(c == '}');
                }
                (chars[at], code[at]) = (c, c);
                0
            }
            [] => 0,
        };
        (at..=at + skipped)
            .filter(|&index| chars[index] == '\n')
            .for_each(|index| code[index] = '\n');
        at += skipped + 1;
    }
    code
}

/// The index of the last character of the comment that starts here. Comments nest.
fn comment_end(text: &[char]) -> usize {
    let (mut at, mut depth) = (0, 0);
    while at < text.len() {
        match text[at..] {
            ['/', '*', ..] => (at, depth) = (at + 2, depth + 1),
            ['*', '/', ..] if depth == 1 => return at + 1,
            ['*', '/', ..] => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    text.len() - 1
}

#[cfg(test)]
mod tests {
    use super::straighten;

    #[test]
    fn curly_quotes_around_a_string_are_straightened() {
        assert_eq!(straighten("f(“a”,\u{a0}\"“b”\")"), "f(\"a\", \"“b”\")");
    }

    #[test]
    fn comments_and_raw_strings_are_left_alone() {
        let code = "/* /* a */ “b” */ ##\"“c” \"# “d”\"## ";
        assert_eq!(straighten(&format!("{code}“e”")), format!("{code}\"e\""));
    }
}
