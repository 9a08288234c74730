//! What a block state does to rays, and roughly what shape it has.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use cullery_core::furniture::{Block, BlockKind, Blocks};
use cullery_core::geometry::Aabb;
use glam::{Vec3, vec3};

/// The most kinds of block in one file. The rest of a `u16` is left for the user's own.
pub const MAX_KINDS: usize = 40_000;

/// From a block's name to its class, which for some ends in the box of its default state, facing north.
static CLASSES: LazyLock<BTreeMap<&str, &str>> = LazyLock::new(|| {
    let groups = include_str!("blocks.txt").lines().skip(1).filter_map(|line| line.split_once(' '));
    groups.flat_map(|(class, names)| names.split(' ').map(move |name| (name, class))).collect()
});

/// In sixteenths of a block: the low corner, and then the high one.
type Cuboid = [u8; 6];
const CUBE: Cuboid = [0, 0, 0, 16, 16, 16];
/// The horizontal directions, clockwise from above.
const SIDES: [&str; 4] = ["north", "east", "south", "west"];

struct State<'a> {
    name: &'a str,
    properties: &'a str,
}

pub fn is_air(name: &str) -> bool {
    ["air", "cave_air", "void_air", "structure_void"].contains(&name.trim_start_matches("minecraft:"))
}

/// The kind of block for a state such as `minecraft:oak_slab[type=top]`.
pub fn parse_block_kind(state: &str) -> BlockKind {
    let state = state.trim().to_lowercase();
    let state = state.trim_start_matches("minecraft:");
    let (name, properties) = state.trim_end_matches(']').split_once('[').unwrap_or((state, ""));
    if is_air(name) {
        return Blocks::default().kinds.swap_remove(0);
    }
    let parsed = State { name, properties };
    let mut class = CLASSES.get(name).unwrap_or(&"unknown").split(',');
    let word = class.next().unwrap_or_default();
    let own = class.filter_map(|side| side.parse().ok()).collect::<Vec<_>>();
    let occludes = word == "occluding" || word == "opaque" && parsed.get("type") == "double";
    let boxes = match word {
        _ if occludes => vec![turned(CUBE, 0)],
        "loose" => parsed.loose_shape(),
        _ => parsed.shape(own.try_into().unwrap_or(CUBE)),
    };
    // The player cannot open a door.
    let is_passable = ["_door", "_gate", "ladder", "scaffolding"].iter().any(|ending| name.ends_with(ending))
        || name.ends_with("trapdoor") && parsed.get("open") == "true";
    BlockKind {
        state: state.into(),
        is_known: word != "unknown",
        to_rays: if occludes { Block::Occluding } else { Block::SeeThrough },
        boxes,
        is_opaque: occludes || word == "opaque",
        is_solid: word != "loose" && !is_passable,
    }
}

/// The index of a block state among a build's kinds. It is added if it is not there yet.
pub fn intern_block_kind(blocks: &mut Blocks, state: &str) -> u16 {
    let known = blocks.kinds.iter().position(|kind| kind.state == state);
    known.unwrap_or_else(|| {
        blocks.kinds.push(parse_block_kind(state));
        blocks.kinds.len() - 1
    }) as u16
}

impl State<'_> {
    fn get(&self, key: &str) -> &str {
        let mut pairs = self.properties.split(',').filter_map(|pair| pair.split_once('='));
        pairs.find(|&(each, _)| each == key).map_or("", |(_, value)| value)
    }

    /// The way that it faces, in quarter turns from north.
    fn facing(&self) -> usize {
        SIDES.iter().position(|&side| side == self.get("facing")).unwrap_or(0)
    }

    fn shape(&self, own: Cuboid) -> Vec<Aabb> {
        let facing = self.facing();
        let is_open = self.get("open") == "true";
        let boxes = match self.name.rsplit('_').next().unwrap_or_default() {
            "stairs" => self.stairs(),
            "fence" => self.joined(own, &[[7, 6, 0, 9, 9, 6], [7, 12, 0, 9, 15, 6]]),
            "wall" => self.joined(own, &[[5, 0, 0, 11, 14, 4]]),
            "pane" | "bars" => self.joined(own, &[[7, 0, 0, 9, 16, 7]]),
            "gate" => vec![turned([0, 6, 7, 16, 9, 9], facing), turned([0, 12, 7, 16, 15, 9], facing)],
            "trapdoor" if is_open => vec![turned([0, 0, 13, 16, 16, 16], facing)],
            "door" if is_open => vec![turned(own, facing + if self.get("hinge") == "right" { 3 } else { 1 })],
            _ => vec![turned(own, facing)],
        };
        let flipped = |Aabb { min, max }| Aabb { min: min.with_y(1.0 - max.y), max: max.with_y(1.0 - min.y) };
        let is_upper = self.get("half") == "top" || self.get("type") == "top" || self.get("hanging") == "true";
        if is_upper { boxes.into_iter().map(flipped).collect() } else { boxes }
    }

    fn stairs(&self) -> Vec<Aabb> {
        let left = [0, 8, 0, 8, 16, 8];
        let right = [8, 8, 0, 16, 16, 8];
        let back = [0, 8, 0, 16, 16, 8];
        let steps = match self.get("shape") {
            "outer_left" => vec![left],
            "outer_right" => vec![right],
            "inner_left" => vec![back, [0, 8, 8, 8, 16, 16]],
            "inner_right" => vec![back, [8, 8, 8, 16, 16, 16]],
            _ => vec![back],
        };
        steps.into_iter().chain([[0, 0, 0, 16, 8, 16]]).map(|each| turned(each, self.facing())).collect()
    }

    /// A post, with arms to the sides that it joins. A file that does not say gets all four.
    fn joined(&self, post: Cuboid, arms: &[Cuboid]) -> Vec<Aabb> {
        let sides = (0..4).filter(|&side| !matches!(self.get(SIDES[side]), "false" | "none"));
        sides.flat_map(|side| arms.iter().map(move |&arm| turned(arm, side))).chain([turned(post, 0)]).collect()
    }

    /// The boxes of a block that a player walks through, and for which the table has no box.
    fn loose_shape(&self) -> Vec<Aabb> {
        let has = |words: &[&str]| words.iter().any(|word| self.name.contains(word));
        let cuboids = match self.name {
            "light" | "moving_piston" | "tripwire" => vec![],
            "water" | "lava" | "bubble_column" | "powder_snow" | "nether_portal" => vec![CUBE],
            "snow" => vec![[0, 0, 0, 16, self.get("layers").parse().unwrap_or(1).clamp(1, 8) * 2, 16]],
            _ if has(&["rail", "plate", "wire", "petals", "litter", "portal"]) => vec![[1, 0, 1, 15, 1, 15]],
            _ if has(&["wall_torch", "button", "lever", "hook"]) => vec![[7, 4, 13, 9, 12, 16]],
            _ if has(&["wall_sign", "wall_banner"]) => vec![[1, 4, 15, 15, 12, 16]],
            _ if self.name.ends_with("torch") => vec![[7, 0, 7, 9, 10, 9]],
            _ if has(&["sign", "banner", "vine", "cane", "kelp"]) => vec![[7, 0, 7, 9, 16, 9]],
            _ => vec![[4, 0, 5, 6, 7, 7], [10, 0, 4, 12, 5, 6], [7, 0, 10, 9, 9, 12]],
        };
        cuboids.into_iter().map(|each| turned(each, self.facing())).collect()
    }
}

fn turned(cuboid: Cuboid, quarters: usize) -> Aabb {
    let [x0, y0, z0, x1, y1, z1] = cuboid.map(|side| f32::from(side) / 16.0);
    let turn = |corner: Vec3| (0..quarters).fold(corner, |at, _| vec3(1.0 - at.z, at.y, at.x));
    Aabb::around([vec3(x0, y0, z0), vec3(x1, y1, z1)].map(turn))
}
