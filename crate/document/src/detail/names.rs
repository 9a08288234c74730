//! What the names of nodes say.

use cullery_core::detail::{DetailRole, Fate, GroupKind};
use cullery_core::scene::words;

const ROLES: [(DetailRole, &str); 9] = [
    (DetailRole::Scenery, "scenery ground terrain road path street rock cliff crag hill tree bush grass water bridge"),
    (DetailRole::Tunnel, "tunnel cavern passage"),
    (
        DetailRole::Piece,
        "piece wall rampart roof floor ceiling door doorway gate window pillar column arch stair beam fence rubble ruin",
    ),
    (
        DetailRole::Furniture,
        "furniture table chair stool bench bed barrel keg box crate chest trunk desk stall cart well throne tent",
    ),
    (DetailRole::Item, "item bottle coin book cup mug plate bowl jar jug pot potion candle apple bread key bone skull"),
    (
        DetailRole::Ornament,
        "ornament decoration decor sign banner flag pennant torch lantern chimney statue painting rug",
    ),
    (DetailRole::Container, "container shelf shelve bookcase bookshelf rack cabinet cupboard"),
    (DetailRole::Effect, "effect fx vfx fire flame smoke spark glow"),
    (
        DetailRole::Unit,
        "unit soldier knight guard archer warrior raider monster orc goblin skeleton character npc player",
    ),
];
const BUILDINGS: &str =
    "building house home hut cottage inn tavern shop smithy barn mill church hall keep tower gatehouse castle fort";
const CAVES: &str = "cave dungeon mine crypt";

/// The words for each damage model, and for the destroyed one.
const WEAR: [&str; 4] =
    ["cracked damaged damage dmg worn", "broken breached", "ruined wrecked", "destroyed rubble dead cut"];

/// The extras that name those four.
pub const DAMAGE_KEYS: [&str; 4] = ["damage1", "damage2", "damage3", "destroyed"];

pub fn fate_named(name: &str) -> Option<Fate> {
    let fates = [("leave", Fate::Leave), ("dead", Fate::DeadArea), ("respawn", Fate::Respawn)];
    fates.into_iter().find(|(start, _)| name.trim().to_lowercase().starts_with(start)).map(|(_, fate)| fate)
}

/// Whether a word, or its singular, is in a list.
fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| word.strip_prefix(known).is_some_and(|rest| ["", "s", "es"].contains(&rest)))
}

/// By the first word that names one. A building that is one mesh is its own one piece.
pub fn role_named(name: &str) -> Option<DetailRole> {
    words(name).iter().find_map(|word| {
        let role = ROLES.iter().find(|(_, list)| is_among(word, list)).map(|&(role, _)| role);
        role.or(is_among(word, BUILDINGS).then_some(DetailRole::Piece))
    })
}

/// Whether a name is that of one building or one cave. `Houses` holds several, and `House_Wall` is a part of one.
pub fn place_named(name: &str) -> Option<GroupKind> {
    let words = words(name);
    let has = |list: &str| words.iter().any(|word| list.split(' ').any(|known| known == word));
    let is_part = words.iter().any(|word| ROLES.iter().any(|(_, list)| is_among(word, list)));
    let kinds = [(CAVES, GroupKind::Cave), (BUILDINGS, GroupKind::Building)];
    kinds.into_iter().find(|(list, _)| !is_part && has(list)).map(|(_, kind)| kind)
}

/// What stands before a last `_LODn`, and the n.
pub fn level_in(name: &str) -> Option<(&str, usize)> {
    let (stem, suffix) = name.rsplit_once('_')?;
    suffix.get(..3).filter(|letters| letters.eq_ignore_ascii_case("lod"))?;
    Some((stem, suffix[3..].parse().ok()?))
}

/// Without `_LODn`, and without the `.001` or ` (1)` of a copy. One of several that `share` a mesh loses any last number.
pub fn stem(name: &str, is_shared: bool) -> &str {
    let bare = name.trim().trim_end_matches(')').trim_end_matches(|each: char| each.is_ascii_digit());
    let separators: &[&str] = if is_shared && wear(name).is_none() { &[".", " (", " ", "_"] } else { &[".", " ("] };
    let copied = separators.iter().find_map(|separator| bare.strip_suffix(separator)).filter(|rest| !rest.is_empty());
    let name = copied.unwrap_or(name.trim());
    level_in(name).map_or(name, |(stem, _)| stem)
}

/// Of a damage model: the words of what it is a model of, and which of the four it is.
pub fn wear(name: &str) -> Option<(Vec<String>, usize)> {
    let mut words = words(name);
    let slot_of = |word: &String| WEAR.iter().position(|list| list.split(' ').any(|known| known == word));
    let (place, slot) = words.iter().enumerate().find_map(|(place, word)| Some((place, slot_of(word)?)))?;
    let number = words.get(place + 1).and_then(|word| word.parse::<usize>().ok());
    words.truncate(place);
    Some((words, number.filter(|number| slot == 0 && (1..=3).contains(number)).map_or(slot, |number| number - 1)))
}
