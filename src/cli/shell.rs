//! Paths as they are typed in a shell, for the commands that we suggest.

use std::path::Path;

use cardwright::packs;

/// A folder as it must be typed after `--pack`: not like a built-in pack's name or an option, and
/// quoted for the shell.
pub fn pack_argument(dir: &Path) -> String {
    let text = dir.display().to_string();
    let is_a_name = packs::built_in_names().iter().any(|name| text.eq_ignore_ascii_case(name));
    shell_word(&if is_a_name || text.starts_with('-') {
        Path::new(".").join(dir)
    } else {
        dir.to_owned()
    })
}

pub fn shell_word(path: &Path) -> String {
    let text = path.display().to_string();
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c));
    if is_plain { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
