//! Which land textures exist. The client draws land without one level, and walks it so.

use super::folder::{File, INDEX_ENTRY};
use crate::TerrainError;

/// Whether each texture is in `texidx.mul`, after the substitutions of `TexTerr.def`.
pub(super) fn present(index: &File, aliases: Option<File>) -> Result<Vec<bool>, TerrainError> {
    index.span(0, index.bytes.len().max(1).next_multiple_of(INDEX_ENTRY))?;
    let mut present: Vec<bool> = index.index().map(|entry| entry.is_some()).collect();
    let aliases = aliases.map(|file| file.bytes).unwrap_or_default();
    let aliases = String::from_utf8_lossy(&aliases);
    for (texture, substitutes) in aliases.trim_start_matches('\u{FEFF}').lines().filter_map(alias) {
        let substitute = substitutes.filter_map(|other| present.get(other).copied()).last();
        if let (Some(slot), Some(substitute)) = (present.get_mut(texture), substitute) {
            *slot = substitute;
        }
    }
    Ok(present)
}

/// Reads `texture {substitute, ...} hue`. The client takes any other line for a comment.
fn alias(line: &str) -> Option<(usize, impl Iterator<Item = usize>)> {
    let (texture, rest) = line.split_once('{')?;
    let substitutes = rest.split_once('}')?.0.split([',', ' ', '\t']);
    Some((texture.trim().parse().ok()?, substitutes.filter_map(|other| other.parse().ok())))
}
