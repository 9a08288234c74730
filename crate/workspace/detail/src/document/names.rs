//! What the names of nodes say.

use cullery_core::detail::{DetailRole, Fate, GroupKind};
use cullery_core::scene::split_words;
use cullery_formats::gltf::lod_names::{split_copy, split_level};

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
const DAMAGE_WORDS: [&str; 4] =
    ["cracked damaged damage dmg worn", "broken breached", "ruined wrecked", "destroyed rubble dead cut"];

/// The extras that name a model's three damage models and its destroyed model.
pub const DAMAGE_KEYS: [&str; 4] = ["damage1", "damage2", "damage3", "destroyed"];

pub fn fate_named(name: &str) -> Option<Fate> {
    let fates = [("leave", Fate::Leave), ("dead", Fate::DeadArea), ("respawn", Fate::Respawn)];
    fates.into_iter().find(|(start, _)| name.trim().to_lowercase().starts_with(start)).map(|(_, fate)| fate)
}

/// Whether a word, or its singular, is in a list.
fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| word.strip_prefix(known).is_some_and(|rest| ["", "s", "es"].contains(&rest)))
}

fn role_of_word(word: &str) -> Option<DetailRole> {
    ROLES.iter().find(|(_, list)| is_among(word, list)).map(|&(role, _)| role)
}

/// Whether a word may say only whose something is, or what it is for, as in `Guard_Tower` and `BookShelf`.
fn may_qualify(word: &str) -> bool {
    word == "gate" || matches!(role_of_word(word), Some(DetailRole::Unit | DetailRole::Scenery | DetailRole::Item))
}

/// The role of the first word that names one, unless that word only qualifies a later one. A building that is one mesh counts as a piece.
pub fn role_named(name: &str) -> Option<DetailRole> {
    let words = split_words(name);
    let known = |word: &String| role_of_word(word).or(is_among(word, BUILDINGS).then_some(DetailRole::Piece));
    let first = words.iter().position(|word| known(word).is_some())?;
    let is_head = |word: &&String| {
        is_among(word, BUILDINGS) || matches!(role_of_word(word), Some(DetailRole::Ornament | DetailRole::Container))
    };
    known(words[first + 1..].iter().find(is_head).filter(|_| may_qualify(&words[first])).unwrap_or(&words[first]))
}

/// Whether a name is that of one building or one cave. `Houses` holds several, and `House_Wall` is a part of one.
pub fn group_kind_named(name: &str) -> Option<GroupKind> {
    let words = split_words(name);
    let find = |list: &str| words.iter().position(|word| list.split(' ').any(|known| known == word));
    let (kind, qualifiers) =
        find(CAVES).map(|_| (GroupKind::Cave, 0)).or(find(BUILDINGS).map(|index| (GroupKind::Building, index)))?;
    let is_part =
        |(index, word): (usize, &String)| role_of_word(word).is_some() && !(index < qualifiers && may_qualify(word));
    (!words.iter().enumerate().any(is_part)).then_some(kind)
}

/// A name without `_LODn` and without a copy suffix. If the mesh `is_shared` by nodes of several names, a last number goes too.
pub fn stem(name: &str, is_shared: bool) -> &str {
    let name = split_copy(split_level(name).0[0]).0;
    let bare = name.trim_end_matches(|each: char| each.is_ascii_digit()).strip_suffix([' ', '_']);
    bare.filter(|bare| is_shared && parse_damage_name(name).is_none() && !bare.is_empty()).unwrap_or(name)
}

/// If the name is a damage model's: the words of the undamaged model, and an index into [`DAMAGE_KEYS`].
pub fn parse_damage_name(name: &str) -> Option<(Vec<String>, usize)> {
    let mut words = split_words(name);
    let slot_of = |word: &String| DAMAGE_WORDS.iter().position(|list| list.split(' ').any(|known| known == word));
    let (index, slot) = words.iter().enumerate().find_map(|(index, word)| Some((index, slot_of(word)?)))?;
    let number = words.get(index + 1).and_then(|word| word.parse::<usize>().ok());
    // `Dead_Tree` is a tree, and not what is left of everything.
    if index == 0 && words[0] != "rubble" && words.len() > 1 + usize::from(number.is_some()) {
        return None;
    }
    words.truncate(index);
    Some((words, number.filter(|number| slot == 0 && (1..=3).contains(number)).map_or(slot, |number| number - 1)))
}
