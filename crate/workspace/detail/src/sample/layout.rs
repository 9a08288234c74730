//! Where the walls, the houses and the market stand. The gate is to the south, at +Z.

use cullery_core::math::Rng;
use cullery_core::rooms::{Bound, End};
use cullery_core::scene::{NodeId, Transform};
use glam::{Affine3A, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, vec2, vec3};

use super::builder::{TownBuilder, transform_at};
use super::damage;
use super::pieces::*;
use super::props::*;

/// Half the town's width and depth.
pub const WALLS: Vec2 = vec2(44.0, 36.0);
pub const TAVERN: Vec3 = vec3(-21.5, 0.0, 6.0);
const COLUMNS: [f32; 6] = [-34.5, -21.5, -8.5, 8.5, 21.5, 34.5];
const ROWS: [f32; 6] = [-27.0, -16.5, -5.5, 6.0, 17.0, 27.5];

struct House {
    name: String,
    frame: Transform,
    bays: usize,
    storeys: usize,
    walls: [Model; 3],
    roof: Model,
    is_shop: bool,
}

/// Returns the two ends of the ridge of each house, on the ground.
pub fn build(builder: &mut TownBuilder) -> Vec<[Vec2; 2]> {
    add_walls(builder);
    add_market(builder);
    damage::add_damage_models(builder);
    let hall = House {
        name: "Hall".into(),
        frame: transform_at(Vec3::NEG_Z * 27.0, 0.0),
        bays: 5,
        storeys: 3,
        walls: STONE,
        roof: ROOFS[1],
        is_shop: false,
    };
    let plots = ROWS.into_iter().flat_map(|z| COLUMNS.map(|x| vec3(x, 0.0, z)));
    let plots = plots.filter(|plot| plot.x.abs() > 10.0 || plot.z.abs() > 10.0 && plot.z > -20.0);
    plots
        .zip(1..)
        .map(|(plot, number)| House::on(plot, number))
        .chain([hall])
        .map(|house| house.build(builder))
        .collect()
}

impl House {
    /// Those on the main street and the market face that, and are taller.
    fn on(plot: Vec3, number: u32) -> Self {
        let mut rng = Rng(11).fork(number);
        let is_central = plot.x.abs() < 10.0 || plot.x.abs() < 25.0 && plot.z.abs() < 10.0;
        let askew = if plot == TAVERN { 0.0 } else { rng.between(-0.06, 0.06) };
        let quarters = if is_central { -plot.x.signum() } else { [0.0, 0.0, 2.0, -plot.x.signum()][rng.below(4)] };
        Self {
            name: if plot == TAVERN { "Tavern".into() } else { format!("House {number}") },
            frame: transform_at(plot, quarters + askew),
            bays: if plot == TAVERN { 3 } else { 2 + rng.below(2) },
            storeys: if is_central || rng.unit() < 0.15 { 2 } else { 1 },
            walls: if rng.unit() < 0.7 { TIMBER } else { STONE },
            roof: ROOFS[if is_central { [0, 0, 1][rng.below(3)] } else { [0, 2, 2, 0, 1][rng.below(5)] }],
            is_shop: is_central,
        }
    }

    fn build(&self, builder: &mut TownBuilder) -> [Vec2; 2] {
        let node = Some(builder.group(&self.name, self.frame));
        let [wall, doorway, gable] = self.walls;
        let half = self.bays as f32 * BAY / 2.0;
        let top = self.storeys as f32 * BAY;
        let door = self.bays / 2;
        let middle = |bay: usize| (bay as f32 + 0.5) * BAY - half;
        for y in (0..self.storeys).map(|storey| storey as f32 * BAY) {
            for bay in 0..self.bays {
                builder.add_instance(
                    node,
                    if y == 0.0 && bay == door { doorway } else { wall },
                    [middle(bay), y, BAY],
                    0.0,
                );
                builder.add_instance(node, wall, [middle(bay), y, -BAY], 2.0);
                builder.add_instance(node, FLOOR, [middle(bay), y, 0.0], 0.0);
            }
            for (side, z) in [(1.0, 0.5), (1.0, -0.5), (-1.0, 0.5), (-1.0, -0.5)] {
                builder.add_instance(node, wall, [side * (half + 0.01), y, z * BAY], side);
            }
        }
        for side in [1.0, -1.0] {
            builder.add_instance(node, gable, [side * half, top, 0.0], side);
            // Neighbours overlap, and so lie at two heights.
            for bay in 0..self.bays {
                builder.add_instance(node, self.roof, [middle(bay), top + 0.06 * (bay % 2) as f32, 0.0], 1.0 - side);
            }
        }
        builder.add_instance(node, CHIMNEY, [half - 1.2, top + RIDGE - 1.2, -0.8], 0.0);
        if self.is_shop {
            builder.add_instance(node, SMOKE, [half - 1.2, top + RIDGE + 1.0, -0.8], 0.0);
            builder.add_instance(node, SIGN, [middle(door) + 1.3, 2.4, BAY], 0.0);
        }
        for bay in (1..self.bays).filter(|_| self.storeys > 2) {
            builder.add_instance(node, BANNER, [middle(bay) - BAY / 2.0, top - 1.5, BAY], 0.0);
        }
        builder.add_instance(node, BARREL, [middle(door) - 1.4, 0.0, BAY + 0.5], 0.0);
        furnish(builder, node, half);

        let placement = Affine3A::from(self.frame);
        let inner = vec3(half - THICK, BAY - 0.1, BAY - THICK);
        let corners = [-inner.with_y(0.0), inner].map(|corner| placement.transform_point3(corner));
        let room = builder.layout.add_room(&self.name, Bound::boxed(&corners, self.frame.rotation));
        builder.portal(
            &format!("the door of {}", self.name),
            self.frame,
            vec3(middle(door), 0.0, inner.z),
            DOOR,
            [End::Room(room), End::Outside],
        );
        [-1.0, 1.0].map(|side| placement.transform_point3(Vec3::X * side * (half - 1.5)).xz())
    }
}

/// `half` is half the house's width.
fn furnish(builder: &mut TownBuilder, node: Option<NodeId>, half: f32) {
    builder.add_instance(node, TABLE, [-0.9, 0.06, 0.0], 0.0);
    builder.add_instance(node, BED, [half - 1.0, 0.06, -1.6], 0.0);
    builder.add_instance(node, SHELVES, [-half + 1.5, 0.06, THICK + 0.05 - BAY], 0.0);
    builder.add_instance(node, CHEST, [-half + 0.7, 0.06, 2.0], 1.0);
    builder.add_instance(node, BARREL, [half - 0.8, 0.06, 0.5], 0.0);
    for bottle in 0..5 {
        builder.add_instance(
            node,
            WARES[0],
            [-1.55 + 0.2 * bottle as f32, 0.85, -0.07 + 0.1 * (bottle % 2) as f32],
            0.0,
        );
    }
}

fn add_walls(builder: &mut TownBuilder) {
    for (quarters, [out, half]) in [WALLS.yx(), WALLS, WALLS.yx(), WALLS].into_iter().map(|v| v.to_array()).enumerate()
    {
        let side = Affine3A::from(transform_at(Vec3::ZERO, quarters as f32));
        let at = |along: f32| side.transform_point3(vec3(along, 0.0, out)).round();
        for along in
            (0..(2.0 * half / RAMPART_LENGTH) as usize).map(|piece| (piece as f32 + 0.5) * RAMPART_LENGTH - half)
        {
            builder.add_instance(
                None,
                if quarters == 0 && along == 0.0 { GATE } else { RAMPART },
                at(along).into(),
                quarters as f32,
            );
        }
        for (along, number) in
            [half].into_iter().chain(if quarters == 0 { vec![-6.0, 6.0] } else { vec![4.0] }).zip(1..)
        {
            let name = format!("{} tower {number}", ["South", "East", "North", "West"][quarters]);
            let node = Some(builder.group(&name, transform_at(at(along), 0.0)));
            builder.add_instance(node, TOWER, [0.0; 3], 0.0);
            builder.add_instance(node, SPIRE, [0.0, TOWER_HEIGHT, 0.0], 0.0);
            builder.add_instance(node, FLAG, [0.0, TOWER_HEIGHT + 5.4, 0.0], 0.0);
            if quarters == 0 {
                builder.add_instance(node, BANNER, [0.0, 5.4, 2.85], 0.0);
            }
        }
    }
}

fn add_market(builder: &mut TownBuilder) {
    builder.add_instance(None, SQUARE, [0.0; 3], 0.0);
    for z in [37.5, 24.5, -10.5] {
        builder.add_instance(None, STREET, [0.0, 0.0, z], 0.0);
    }
    builder.add_instance(None, WELL, [0.0, 0.04, -2.0], 0.0);
    let stalls = [
        (-12.0, -5.0, 1.0),
        (-12.0, 0.0, 1.0),
        (-12.0, 5.0, 1.0),
        (12.0, -5.0, -1.0),
        (12.0, 0.0, -1.0),
        (7.0, -8.0, 0.0),
        (-7.0, -8.0, 0.0),
        (6.0, -1.0, 0.3),
    ];
    for (number, (x, z, quarters)) in stalls.into_iter().enumerate() {
        let node = Some(builder.group(&format!("Pitch {}", number + 1), transform_at(vec3(x, 0.05, z), quarters)));
        builder.add_instance(node, STALLS[number % 2], [0.0; 3], 0.0);
        builder.add_instance(node, if number % 3 == 0 { CRATES } else { BARREL }, [-2.3, 0.0, 0.0], 0.0);
        for ware in 0..14 {
            builder.add_instance(
                node,
                WARES[number % 3],
                [(ware / 2) as f32 * 0.3 - 0.95 + 0.1 * (ware % 2) as f32, COUNTER, 0.2 + 0.32 * (ware % 2) as f32],
                0.0,
            );
        }
    }
    for (x, z) in [(-3.0, 39.8), (3.0, 39.8), (-4.2, -9.8), (4.2, -9.8)] {
        add_lantern(builder, None, [x, 0.0, z]);
    }
    for x in [-4.5, 4.5] {
        builder.add_instance(None, RACK, [x, 0.0, -23.7], 0.0);
    }
}

pub fn add_lantern(builder: &mut TownBuilder, node: Option<NodeId>, [x, y, z]: [f32; 3]) {
    builder.add_instance(node, LANTERN, [x, y, z], 0.0);
    builder.add_instance(node, FLAME, [x, y + 1.22, z], 0.0);
}
