//! A module uses only those that are listed before it, so imports never run in a circle.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

/// Each crate's modules, lowest first. What is inside a module belongs to it, unless it is listed.
const CRATES: [(&str, &str); 6] = [
    (
        "engine",
        "text threads problem error containment sheets kernel::limits kernel::rules kernel::state kernel::play kernel
         script::verbs script::language script::modules script::runtime script::machine script::declare script::checks script duel decks
         pack reference game save bots encoding explain check analysis coverage",
    ),
    (
        "repl",
        "art failure syntax render files stream library watch session commands scenario protocol interactive",
    ),
    ("lab", "error dice profile results play report questions output"),
    ("print", "error size svg threads fonts typeset card design press output"),
    ("editor", "host text files occurrence decks scenarios project workspace answers testing transport server"),
    ("table", "limits threads wire doors shelf store room lobby web server"),
];

fn is_part_of_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The paths that `text` begins with: one, or one for each item of a `{...}` in it.
fn paths_at(text: &str) -> Vec<String> {
    let end = text.find(|c| !is_part_of_name(c) && c != ':').unwrap_or(text.len());
    let (start, rest) = text.split_at(end);
    match rest.strip_prefix('{').filter(|_| start.ends_with("::")) {
        Some(group) => {
            let items = group[..group.find(';').unwrap_or(0)].split(',').map(str::trim);
            items.flat_map(paths_at).map(|item| format!("{start}{item}")).collect()
        }
        None => vec![start.to_owned()],
    }
}

/// All that a module's code names through `crate::` or `super::`, as paths from the crate's root.
fn uses(module: &[&str], source: &str) -> Vec<String> {
    let source = source.split("mod tests {").next().unwrap();
    let lines = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let code = lines.filter(|line| !line.contains("::tests::")).collect::<Vec<_>>().join("\n");
    let starts = code.match_indices("crate::").chain(code.match_indices("super::"));
    let starts = starts.filter(|(at, _)| !code[..*at].ends_with(':'));
    let from_root = |path: String| {
        let (ups, rest) = (path.matches("super::").count(), path.trim_start_matches("super::"));
        match rest.strip_prefix("crate::") {
            Some(whole) => whole.to_owned(),
            None => [&module[..module.len() - ups], &[rest]].concat().join("::"),
        }
    };
    starts.flat_map(|(at, _)| paths_at(&code[at..])).map(from_root).collect()
}

/// The names that a crate's root hands on, each with its own path.
fn exports(root: &str) -> BTreeMap<String, String> {
    let paths = root.split("\npub use ").skip(1).flat_map(paths_at);
    paths.map(|path| (path.rsplit("::").next().unwrap().to_owned(), path)).collect()
}

#[test]
fn modules_look_only_down() {
    let (mut upward, mut downward) = (Vec::new(), 0);
    for (name, layers) in CRATES {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(name).join("src");
        let exports = exports(&fs::read_to_string(folder.join("lib.rs")).unwrap());
        let layer = |path: &str| {
            let path = exports.get(path.split("::").next().unwrap()).map_or(path, String::as_str);
            let holds = |layer: &str| format!("{path}::").starts_with(&format!("{layer}::"));
            layers
                .split_whitespace()
                .position(holds)
                .unwrap_or_else(|| panic!("{name}::{path} is not listed"))
        };
        for file in
            WalkDir::new(&folder).into_iter().flatten().filter(|entry| entry.path().is_file())
        {
            let within = file.path().strip_prefix(&folder).unwrap().with_extension("");
            let module: Vec<&str> = within
                .iter()
                .map(|part| part.to_str().unwrap())
                .filter(|part| *part != "mod")
                .collect();
            if file.path().extension().is_none_or(|kind| kind != "rs")
                || module == ["lib"]
                || module.contains(&"tests")
            {
                continue;
            }
            for used in uses(&module, &fs::read_to_string(file.path()).unwrap()) {
                match layer(&used) > layer(&module.join("::")) {
                    true => upward.push(format!("{name}::{} uses {used}", module.join("::"))),
                    false => downward += 1,
                }
            }
        }
    }
    assert!(downward > 1_000, "only {downward} imports were found");
    assert!(upward.is_empty(), "{}", upward.join("\n"));
}

/// A file may take what its folder's `mod.rs` hands on, since that only gathers its parts.
#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut imports: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (name, _) in CRATES {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(name).join("src");
        let files = WalkDir::new(&folder).into_iter().flatten().map(|entry| entry.into_path());
        for file in files.filter(|file| file.extension().is_some_and(|kind| kind == "rs")) {
            let within = file.strip_prefix(&folder).unwrap().with_extension("");
            let module: Vec<&str> = within.iter().map(|part| part.to_str().unwrap()).collect();
            if !["mod", "lib", "tests"].contains(module.last().unwrap()) {
                let used = uses(&module, &fs::read_to_string(&file).unwrap());
                let own = format!("{name}::{}::", module.join("::"));
                let used = used.iter().map(|path| format!("{name}::{path}::"));
                imports.insert(own.clone(), used.filter(|path| !path.starts_with(&own)).collect());
            }
        }
    }
    assert!(imports.len() > 200, "only {} files were found", imports.len());
    // Take away the files that import none of the others, until none is left.
    loop {
        let is_open = |path: &String| imports.keys().any(|file| path.starts_with(file));
        let free = imports.iter().filter(|(_, used)| !used.iter().any(is_open));
        let free: Vec<String> = free.map(|(file, _)| file.clone()).collect();
        if free.is_empty() {
            break;
        }
        free.iter().for_each(|file| _ = imports.remove(file));
    }
    assert!(imports.is_empty(), "in a circle, or above one: {:#?}", imports.keys());
}
