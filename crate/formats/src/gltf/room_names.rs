//! What a node's name says, in the manner of Godot 3.

use cullery_core::rooms::Membership;
use cullery_core::scene::{Scene, split_words};

pub const ROOM: &str = "-room";
pub const BOUND: &str = "-bound";
pub const PORTAL: &str = "-portal";

/// As `extras.cullery.rule` of the file gives them.
pub const RULES: [(Membership, &str); 2] = [(Membership::Pivot, "pivot"), (Membership::Overlap, "overlap")];

pub fn has_rooms(scene: &Scene) -> bool {
    scene.nodes.iter().any(|node| is_room(&node.name))
}

pub fn is_room(name: &str) -> bool {
    before(name, ROOM).is_some()
}

/// Whether a node is a bound or a portal, and so is not drawn.
pub fn is_fitting(name: &str) -> bool {
    before(name, BOUND).or(before(name, PORTAL)).is_some()
}

/// Without the `.001` that Blender gives a copy.
pub fn without_copy_number(name: &str) -> &str {
    let is_number = |digits: &str| digits.len() >= 3 && digits.bytes().all(|byte| byte.is_ascii_digit());
    name.rsplit_once('.').filter(|(_, digits)| is_number(digits)).map_or(name, |(rest, _)| rest)
}

/// What stands before a suffix in any letter case, less all from a `*` on. None if the name does not end in it.
pub fn before<'a>(name: &'a str, suffix: &str) -> Option<&'a str> {
    let name = without_copy_number(name.trim()).trim_end();
    let (stem, end) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then(|| stem.split('*').next().unwrap_or_default().trim())
}

/// Whether a name has the word of a suffix at its end or its start, as `kitchen_room` and `Room.Kitchen` have.
pub fn comes_close(name: &str, suffix: &str) -> bool {
    let words = split_words(without_copy_number(name.trim()));
    let mut words = words.iter().filter(|word| word.parse::<u32>().is_err());
    let is_it = |word: &String| word.strip_prefix(&suffix[1..]).is_some_and(|rest| ["", "s"].contains(&rest));
    before(name, suffix).is_none() && [words.next(), words.next_back()].into_iter().flatten().any(is_it)
}

/// Whether a name would end in a suffix, but for the sign before its word.
pub fn has_wrong_separator(name: &str, suffix: &str) -> bool {
    before(&name.replace('*', ""), &suffix[1..]).is_some_and(|stem| stem.ends_with(['_', '.', '–', '—']))
}
