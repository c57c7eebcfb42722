//! Which land textures exist. The client draws land without one level, and walks it so.

use super::folder::{File, INDEX_ENTRY};

/// Whether each texture is in `texidx.mul`, after the substitutions of `TexTerr.def`.
pub(super) fn present(index: &File<'_>, aliases: Option<File<'_>>) -> Vec<bool> {
    index.expect_length(index.bytes.len().max(1).next_multiple_of(INDEX_ENTRY));
    // Unlike a block of statics, a texture has a signed length.
    let is_present = |(_, length)| i32::try_from(length).is_ok();
    let entries = index.index().take(index.bytes.len() / INDEX_ENTRY);
    let mut present: Vec<bool> = entries.map(|entry| entry.is_some_and(is_present)).collect();
    let aliases = aliases.map(|file| file.bytes).unwrap_or_default();
    let (aliases, ..) = encoding_rs::UTF_8.decode(&aliases);
    for (texture, substitutes) in aliases.split(['\r', '\n']).filter_map(alias) {
        let substitute = substitutes.filter_map(|other| present.get(other).copied()).last();
        if let (Some(slot), Some(substitute)) = (present.get_mut(texture), substitute) {
            *slot = substitute;
        }
    }
    present
}

/// Reads `texture {substitute, ...} hue`. The client takes any other line for a comment.
fn alias(line: &str) -> Option<(usize, impl Iterator<Item = usize>)> {
    let (texture, rest) = line.split_once('{')?;
    let substitutes = rest.split_once('}')?.0.split([',', ' ', '\t']);
    Some((texture.trim().parse().ok()?, substitutes.filter_map(|other| other.parse().ok())))
}
