//! Finding the pictures of cards.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use cardwright_engine::{CardInfo, Pack};
use walkdir::WalkDir;

/// The extensions of the files that can be a card's picture.
pub const EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "webp", "gif", "svg"];

/// For the key of each card that has a picture, its file. That is the one that its `art` names, or
/// else one in `art/` that is named like it. A later pack's goes first, and none is outside its pack.
pub fn find(pack: &Pack, paths: &[PathBuf]) -> HashMap<String, PathBuf> {
    let (cards, mut found) = (pack.cards(), HashMap::new());
    for folder in folders(paths) {
        let files = WalkDir::new(folder.join("art")).sort_by_file_name().into_iter().flatten();
        let by_name: HashMap<String, PathBuf> = files
            .map(walkdir::DirEntry::into_path)
            .filter(|file| is_picture(file))
            .filter_map(|file| Some((letters(&file.file_stem()?.to_string_lossy()), file)))
            .collect();
        let file_of = |card: &CardInfo| {
            let file = match card.named_art() {
                Some(art) => [folder.join(art), folder.join("art").join(art)]
                    .into_iter()
                    .find(|it| it.is_file())?,
                None => [&card.key, &card.name]
                    .iter()
                    .find_map(|name| by_name.get(&letters(name)))?
                    .clone(),
            };
            file.canonicalize().ok().filter(|file| file.starts_with(&folder) && is_picture(file))
        };
        found.extend(cards.iter().filter_map(|card| Some((card.key.clone(), file_of(card)?))));
    }
    found
}

/// The folders of the packs at these paths. That of a single file is the one that it lies in.
pub fn folders(paths: &[PathBuf]) -> Vec<PathBuf> {
    let folder = |path: &PathBuf| {
        let path = path.canonicalize().ok()?;
        if path.is_dir() { Some(path) } else { path.parent().map(Path::to_owned) }
    };
    let mut folders: Vec<PathBuf> = paths.iter().filter_map(folder).collect();
    folders.dedup();
    folders
}

fn is_picture(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    file.is_file() && EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// So that `mortal-coil.png` is the picture of Mortal Coil.
fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
