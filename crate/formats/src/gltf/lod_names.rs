//! What a node's name says of its LOD, as in `Chair_LOD1`.

/// A name, and the `.001` or ` (1)` after it that marks a copy.
pub fn split_copy(name: &str) -> (&str, &str) {
    let closed = name.trim().trim_end_matches(')');
    let name = name.trim();
    let bare = closed.trim_end_matches(|each: char| each.is_ascii_digit());
    let own = bare.strip_suffix('.').or(bare.strip_suffix(" (")).filter(|own| !own.is_empty() && bare != closed);
    name.split_at(own.unwrap_or(name).len())
}

/// What stands before a last `_LODn`, and the n.
pub fn level_in(name: &str) -> Option<(&str, usize)> {
    let (stem, suffix) = split_copy(name).0.rsplit_once('_')?;
    suffix.get(..3).filter(|letters| letters.eq_ignore_ascii_case("lod"))?;
    Some((stem, suffix[3..].parse().ok()?))
}

/// What all the levels of one object have before and after their `_LODn`, and the n. A name without that is level 0.
pub fn split_level(name: &str) -> ([&str; 2], usize) {
    level_in(name).map_or(([name, ""], 0), |(stem, level)| ([stem, split_copy(name).1], level))
}
