//! The furniture. Its models are in sixteenths of a block from the bottom centre, and face +z.

use cullery_core::furniture::standing_box;
use cullery_core::geometry::Aabb;
use glam::{Vec3, vec2, vec3};

use crate::document::{Cullable, Hitbox, ItemType, Part, Properties};

/// Two corners, and the number of a texture.
type Cuboid = [i8; 7];
/// The x and z of its middle, its width and its height, in blocks.
type Column = [f32; 4];

const BLOCK: &[Column] = &[[0.0, 0.0, 1.0, 1.0]];
const TALL: &[Column] = &[[0.0, 0.0, 1.0, 2.0]];
const WIDE: &[Column] = &[[-0.5, 0.0, 1.0, 1.0], [0.5, 0.0, 1.0, 1.0]];

pub fn all() -> Vec<ItemType> {
    let shelves = (0..4).flat_map(|shelf| {
        let y = 1 + shelf * 8;
        [
            [-7, y - 1, -7, 7, y, 0, 0],
            [-6, y, -7, -1 + shelf % 2 * 2, y + 5, -2, 1 + shelf % 2],
            [2, y, -7, 6, y + 4, -2, 2 - shelf % 2],
        ]
    });
    let seat = |half: i8| {
        [
            vec![[-half, 1, -7, half, 5, 6, 0], [-half, 5, -7, half, 16, -4, 0], [3 - half, 5, -4, half - 3, 8, 7, 1]],
            mirrored([half - 3, 5, -4, half, 11, 6, 0]),
        ]
        .concat()
    };
    let mut items = vec![
        item(
            "chair",
            false,
            &[[0.0, 0.0, 0.7, 1.1]],
            [
                vec![[-5, 7, -5, 5, 8, 5, 0], [-4, 8, -3, 4, 9, 4, 1], [-5, 12, -5, 5, 18, -4, 0]],
                legs(5, 5, 7),
                mirrored([4, 8, -5, 5, 12, -4, 0]),
            ]
            .concat(),
        ),
        item("stool", false, &[[0.0, 0.0, 0.6, 0.5]], [vec![[-5, 6, -5, 5, 8, 5, 0]], legs(4, 4, 6)].concat()),
        item("armchair", false, BLOCK, seat(8)),
        item("sofa", true, WIDE, seat(16)),
        item(
            "bench",
            false,
            WIDE,
            [
                vec![[-16, 7, -4, 16, 8, 5, 0], [-16, 11, -5, 16, 15, -4, 0]],
                mirrored([12, 0, -4, 14, 7, 4, 1]),
                mirrored([12, 0, -6, 14, 15, -5, 1]),
            ]
            .concat(),
        ),
        item("table", true, WIDE, [vec![[-16, 11, -8, 16, 13, 8, 0]], legs(15, 7, 11)].concat()),
        item(
            "bed",
            true,
            &[[0.0, -0.5, 1.0, 1.0], [0.0, 0.5, 1.0, 1.0]],
            vec![
                [-8, 0, -16, 8, 15, -14, 0],
                [-8, 0, 14, 8, 10, 16, 0],
                [-8, 3, -14, 8, 8, 14, 1],
                [-5, 8, -13, 5, 10, -7, 2],
            ],
        ),
        item(
            "bookcase",
            true,
            TALL,
            [
                vec![[-8, 0, -8, 8, 31, -7, 0], [-8, 31, -8, 8, 32, 0, 0]],
                mirrored([7, 0, -7, 8, 31, 0, 0]),
                shelves.collect(),
            ]
            .concat(),
        ),
        item(
            "wardrobe",
            true,
            TALL,
            [vec![[-7, 0, -8, 7, 30, 3, 0], [-8, 30, -8, 8, 32, 4, 0]], mirrored([1, 3, 3, 6, 28, 4, 1])].concat(),
        ),
        item(
            "dresser",
            true,
            BLOCK,
            vec![[-7, 0, -8, 7, 14, 3, 0], [-8, 14, -8, 8, 15, 4, 1], [-6, 2, 3, 6, 7, 4, 1], [-6, 8, 3, 6, 13, 4, 1]],
        ),
        item("stove", true, TALL, vec![[-7, 0, -8, 7, 14, 5, 0], [-5, 3, 5, 5, 10, 6, 1], [-2, 14, -7, 2, 32, -3, 1]]),
        item(
            "clock",
            true,
            TALL,
            vec![
                [-5, 0, -8, 5, 6, 0, 0],
                [-4, 6, -8, 4, 23, -1, 0],
                [-5, 23, -8, 5, 32, 0, 0],
                [-3, 25, 0, 3, 30, 1, 1],
            ],
        ),
        item(
            "lamp",
            false,
            &[[0.0, 0.0, 0.5, 1.75]],
            vec![
                [-3, 0, -3, 3, 1, 3, 0],
                [-1, 1, -1, 1, 21, 1, 0],
                [-4, 21, -4, 4, 25, 4, 1],
                [-3, 25, -3, 3, 28, 3, 1],
            ],
        ),
        item(
            "plant",
            false,
            &[[0.0, 0.0, 0.7, 1.3]],
            vec![
                [-4, 0, -4, 4, 6, 4, 0],
                [-1, 6, -1, 1, 11, 1, 1],
                [-5, 11, -5, 5, 18, 5, 1],
                [-3, 18, -3, 3, 21, 3, 1],
            ],
        ),
        item(
            "crate",
            true,
            BLOCK,
            [vec![[-6, 0, -6, 6, 13, 6, 0], [-7, 13, -7, 7, 14, 7, 1]], legs(7, 7, 13)].concat(),
        ),
        item("barrel", true, BLOCK, vec![[-5, 0, -5, 5, 16, 5, 0], [-6, 3, -6, 6, 5, 6, 1], [-6, 11, -6, 6, 13, 6, 1]]),
        item("candle", false, &[[0.0, 0.0, 0.25, 0.4]], vec![[-2, 0, -2, 2, 1, 2, 0], [-1, 1, -1, 1, 6, 1, 1]]),
        item(
            "chandelier",
            false,
            BLOCK,
            [
                vec![
                    [-1, 4, -1, 1, 16, 1, 0],
                    [-8, 3, -1, 8, 4, 1, 0],
                    [-1, 3, -8, 1, 4, 8, 0],
                    [-1, 4, -8, 1, 8, -6, 1],
                    [-1, 4, 6, 1, 8, 8, 1],
                ],
                mirrored([6, 4, -1, 8, 8, 1, 1]),
            ]
            .concat(),
        ),
        // Two common mistakes: an item with no hitbox, and one whose hitbox is only its plinth.
        item("rug", false, &[], vec![[-22, 0, -15, 22, 1, 15, 0]]),
        item(
            "statue",
            true,
            BLOCK,
            [
                vec![
                    [-8, 0, -8, 8, 12, 8, 0],
                    [-5, 26, -3, 5, 42, 3, 1],
                    [-3, 42, -3, 3, 50, 3, 1],
                    [-8, 28, -2, -5, 41, 2, 1],
                    [5, 38, -2, 8, 54, 2, 1],
                ],
                mirrored([1, 12, -2, 5, 26, 2, 1]),
            ]
            .concat(),
        ),
        ItemType {
            properties: Properties { cullable: Some(Cullable::False), ..Properties::default() },
            ..item(
                "fountain",
                false,
                &[[0.0, 0.0, 3.0, 2.0]],
                vec![
                    [-22, 0, -22, 22, 6, 22, 0],
                    [-19, 6, -19, 19, 7, 19, 1],
                    [-3, 7, -3, 3, 20, 3, 0],
                    [-9, 20, -9, 9, 23, 9, 0],
                    [-2, 23, -2, 2, 32, 2, 1],
                ],
            )
        },
    ];
    items.sort_by(|a, b| a.id.cmp(&b.id));
    items
}

/// A cuboid and its mirror image in x.
fn mirrored(cuboid @ [x0, y0, z0, x1, y1, z1, texture_index]: Cuboid) -> Vec<Cuboid> {
    vec![cuboid, [-x1, y0, z0, -x0, y1, z1, texture_index]]
}

fn legs(x: i8, z: i8, height: i8) -> Vec<Cuboid> {
    [mirrored([x - 2, 0, z - 2, x, height, z, 0]), mirrored([x - 2, 0, -z, x, height, 2 - z, 0])].concat()
}

fn item(id: &str, is_solid: bool, columns: &[Column], cuboids: Vec<Cuboid>) -> ItemType {
    let hitbox = |&[x, z, width, height]: &Column| Hitbox {
        bounds: standing_box(vec3(x, 0.0, z), vec2(width, height)),
        is_solid,
    };
    let part = |cuboid: Cuboid| {
        let numbers = cuboid.map(f32::from);
        let min = Vec3::from_slice(&numbers[..3]) / 16.0;
        let max = Vec3::from_slice(&numbers[3..]) / 16.0;
        Part::filling(Aabb { min, max }, cuboid[6] as u8)
    };
    let hitboxes = columns.iter().map(hitbox).collect();
    let model = cuboids.into_iter().map(part).collect();
    ItemType { id: id.into(), file: "items/house.yml".into(), hitboxes, model, ..ItemType::default() }
}
