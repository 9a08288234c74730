//! The rooms, and what stands in them. Spans include both ends.

/// The outer walls, as x and z of two corners.
pub const WALLS: [i32; 4] = [5, 4, 31, 20];
/// The height of the air just above each floor.
pub const STOREYS: [i32; 2] = [1, 5];
pub const CLEARANCE: i32 = 3;

/// An item, and where it is from the middle of its room, with its yaw.
pub type Spot = (&'static str, [f32; 3], f32);

pub struct Room {
    pub storey: usize,
    /// Its air, as x and z of two corners.
    pub span: [i32; 4],
    pub floor: &'static str,
    /// The cells of its doorways.
    pub doors: &'static [[i32; 2]],
    /// The items that stand along the walls, in turn. An empty name leaves a gap.
    pub along_walls: &'static [&'static str],
    pub middle: &'static [Spot],
}

const DINING: &[Spot] = &[
    ("table", [-1.0, 0.0, 0.0], 0.0),
    ("table", [1.0, 0.0, 0.0], 0.0),
    ("chair", [-1.5, 0.0, -0.9], 0.0),
    ("chair", [-0.5, 0.0, -0.9], 0.0),
    ("chair", [0.5, 0.0, -0.9], 0.0),
    ("chair", [1.5, 0.0, -0.9], 0.0),
    ("chair", [-1.5, 0.0, 0.9], 180.0),
    ("chair", [-0.5, 0.0, 0.9], 180.0),
    ("chair", [0.5, 0.0, 0.9], 180.0),
    ("chair", [1.5, 0.0, 0.9], 180.0),
    ("chair", [-2.4, 0.0, 0.0], 270.0),
    ("chair", [2.4, 0.0, 0.0], 90.0),
    ("candle", [-1.0, 0.8125, 0.0], 0.0),
    ("candle", [1.0, 0.8125, 0.0], 0.0),
    ("chandelier", [0.0, 2.0, 0.0], 0.0),
];
const LOUNGE: &[Spot] = &[
    ("rug", [0.0, 0.0, 0.0], 0.0),
    ("sofa", [0.0, 0.0, 1.4], 180.0),
    ("armchair", [-2.0, 0.0, -0.2], 292.5),
    ("armchair", [2.0, 0.0, -0.2], 67.5),
    ("stool", [0.0, 0.0, 0.0], 0.0),
    ("candle", [0.0, 0.5, 0.0], 0.0),
    ("chandelier", [0.0, 2.0, 0.0], 0.0),
];
const DESK: &[Spot] = &[
    ("table", [0.0, 0.0, 0.0], 0.0),
    ("chair", [0.0, 0.0, 0.9], 180.0),
    ("stool", [0.5, 0.0, -0.9], 22.5),
    ("candle", [-0.6, 0.8125, 0.0], 0.0),
];
const BEDS: &[Spot] =
    &[("bed", [-1.0, 0.0, 0.0], 0.0), ("bed", [1.0, 0.0, 0.0], 0.0), ("stool", [0.0, 0.0, -0.6], 0.0)];
const BED: &[Spot] = &[("bed", [0.0, 0.0, 0.0], 90.0), ("rug", [0.0, 0.0, 0.0], 0.0)];

const BEDROOM: &[&str] = &["wardrobe", "", "lamp", "dresser", "", "plant", "armchair", ""];
const CORRIDOR: &[&str] = &["plant", "", "", "", "clock", "", "", "", "lamp", "", "", "", "dresser", "", "", ""];
const STORES: &[&str] = &["crate", "barrel", "barrel", "crate", "crate", ""];
const BOOKS: &[&str] = &["bookcase", "bookcase", "bookcase", "lamp", "bookcase", "bookcase", "armchair"];

const fn room(
    storey: usize,
    span: [i32; 4],
    floor: &'static str,
    doors: &'static [[i32; 2]],
    along_walls: &'static [&'static str],
    middle: &'static [Spot],
) -> Room {
    Room { storey, span, floor, doors, along_walls, middle }
}

pub const ROOMS: [Room; 14] = [
    room(0, [6, 5, 12, 9], "smooth_stone", &[[9, 10], [13, 7]], &["dresser", "stove", "dresser", "barrel", ""], DESK),
    room(0, [14, 5, 24, 9], "pale_oak_planks", &[[19, 10]], &["plant", "", "", "dresser", "", "", "lamp", ""], DINING),
    room(0, [26, 5, 30, 9], "cobblestone", &[[28, 10]], STORES, &[("barrel", [0.0; 3], 0.0)]),
    room(0, [6, 11, 30, 13], "birch_planks", &[], CORRIDOR, &[]),
    room(
        0,
        [6, 15, 15, 19],
        "cyan_terracotta",
        &[[12, 14], [13, 14]],
        &["lamp", "", "bookcase", "", "plant", ""],
        LOUNGE,
    ),
    room(0, [17, 15, 22, 19], "polished_andesite", &[[18, 14], [19, 14], [18, 20]], &["plant", "", "clock", ""], &[]),
    room(0, [24, 15, 30, 19], "pale_oak_planks", &[[26, 14]], BOOKS, DESK),
    room(1, [6, 5, 13, 9], "birch_planks", &[[11, 10]], BEDROOM, BEDS),
    room(1, [15, 5, 22, 9], "birch_planks", &[[17, 10]], BEDROOM, BED),
    room(1, [24, 5, 30, 9], "spruce_planks", &[[26, 10]], STORES, &[]),
    room(1, [6, 11, 30, 13], "birch_planks", &[], CORRIDOR, &[]),
    room(1, [6, 15, 15, 19], "birch_planks", &[[9, 14]], BOOKS, LOUNGE),
    room(1, [17, 15, 22, 19], "oak_planks", &[[18, 14], [19, 14], [22, 14]], &["plant", "", "", "armchair", ""], &[]),
    room(1, [24, 15, 30, 19], "birch_planks", &[[28, 14]], BEDROOM, BED),
];

/// The pieces in the garden, positioned from the build's corner.
pub const GARDEN: &[Spot] = &[
    ("fountain", [11.5, 1.0, 25.5], 0.0),
    ("bench", [8.0, 1.0, 25.5], 270.0),
    ("bench", [15.0, 1.0, 25.5], 90.0),
    ("bench", [11.5, 1.0, 22.2], 0.0),
    ("statue", [26.5, 1.0, 24.5], 0.0),
    ("bench", [23.5, 1.0, 22.5], 0.0),
    ("bench", [29.0, 1.0, 22.5], 0.0),
    ("plant", [16.5, 1.0, 21.5], 0.0),
    ("plant", [20.5, 1.0, 21.5], 0.0),
    ("lamp", [17.3, 1.0, 24.5], 0.0),
    ("lamp", [19.7, 1.0, 24.5], 0.0),
    ("lamp", [17.3, 1.0, 27.5], 0.0),
    ("lamp", [19.7, 1.0, 27.5], 0.0),
    ("barrel", [32.5, 1.0, 6.5], 0.0),
    ("barrel", [32.5, 1.0, 8.5], 0.0),
    ("crate", [33.6, 1.0, 7.5], 22.5),
];
