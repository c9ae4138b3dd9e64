//! Keeping a spreadsheet from running text.

/// Whether a spreadsheet would take it for a formula, were it not for any apostrophes before it.
fn is_formula(text: &str) -> bool {
    text.trim_start_matches(|c: char| c.is_whitespace() || c == '"' || c == '\'')
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// Text that no spreadsheet runs as a formula, even one that splits rows at semicolons or tabs.
pub fn as_cell(text: &str) -> String {
    let guard = |part: &str| format!("{}{part}", if is_formula(part) { "'" } else { "" });
    text.split_inclusive([';', '\t']).map(guard).collect()
}

/// The reverse of [`as_cell`].
pub fn unguarded(text: &str) -> String {
    text.split_inclusive([';', '\t'])
        .map(|part| part.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(part))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guarded_text_comes_back_as_it_was() {
        assert_eq!(as_cell("=1+1; @x"), "'=1+1;' @x");
        for text in ["+1 Card", "'+1", "''=", "'Tis", "a;-b;'-c", "plain"] {
            assert_eq!(unguarded(&as_cell(text)), text);
        }
    }
}
