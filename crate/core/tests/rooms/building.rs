//! Cells on a grid, each with its own half of every wall, floor and ceiling.

use std::sync::Arc;

use cullery_core::geometry::{Aabb, Camera, Convex, upright_rotation};
use cullery_core::rooms::*;
use cullery_core::scene::{Material, Mesh, Node, Scene, Transform};
use glam::{Affine3A, Quat, Vec3, vec3};

pub const SIDE: f32 = 6.0;
pub const HEIGHT: f32 = 3.0;
pub const HALF_WALL: f32 = 0.15;
pub const EYE: f32 = 1.6;

/// An opening in the east or the south wall of a cell.
#[derive(Clone, Copy, Debug)]
pub struct Door {
    pub cell: [usize; 2],
    pub east: bool,
    /// How far it is from the middle of the wall.
    pub offset: f32,
    pub width: f32,
    pub heights: [f32; 2],
}

impl Door {
    pub fn east(cell: [usize; 2], offset: f32) -> Self {
        Self { cell, east: true, offset, width: 1.2, heights: [0.0, 2.4] }
    }

    pub fn south(cell: [usize; 2], offset: f32) -> Self {
        Self { east: false, ..Self::east(cell, offset) }
    }

    pub fn normal(&self) -> Vec3 {
        if self.east { Vec3::X } else { Vec3::Z }
    }

    pub fn centre(&self) -> Vec3 {
        let along = Vec3::ONE.with_y(0.0) - self.normal();
        middle(self.cell)
            + self.normal() * SIDE / 2.0
            + along * self.offset
            + Vec3::Y * self.heights[0].midpoint(self.heights[1])
    }

    pub fn beyond(&self) -> [usize; 2] {
        let [x, z] = self.cell;
        if self.east { [x + 1, z] } else { [x, z + 1] }
    }
}

pub fn middle([x, z]: [usize; 2]) -> Vec3 {
    vec3(x as f32 + 0.5, 0.0, z as f32 + 0.5) * SIDE
}

pub struct Block {
    pub name: String,
    pub bounds: Aabb,
    pub pivot: Vec3,
    pub parent: Option<Id>,
}

/// Room `r1_0` is the second cell along X. Ids count the rooms along X first, and then the doors.
pub struct Building {
    pub layout: Layout,
    pub blocks: Vec<Block>,
    /// From the building's space to the world's.
    pub frame: Affine3A,
}

impl Building {
    /// A door in an outer wall leads outside.
    pub fn new([wide, deep]: [usize; 2], doors: &[Door]) -> Self {
        let mut building = Self { layout: Layout::default(), blocks: Vec::new(), frame: Affine3A::IDENTITY };
        for cell in (0..deep).flat_map(|z| (0..wide).map(move |x| [x, z])) {
            building.add_cell(cell, doors);
        }
        for (index, door) in doors.iter().enumerate() {
            let end =
                |[x, z]: [usize; 2]| if x < wide && z < deep { End::Room((z * wide + x) as Id) } else { End::Outside };
            let scale = vec3(door.width, door.heights[1] - door.heights[0], 1.0);
            let transform = Transform { translation: door.centre(), rotation: upright_rotation(door.normal()), scale };
            building.layout.add_portal(Portal::new(
                &format!("door{index}"),
                transform,
                [door.cell, door.beyond()].map(end),
            ));
        }
        building
    }

    /// Two cells with a door in the middle of the wall at X = 6, and a crate in each.
    pub fn pair() -> Self {
        let mut pair = Self::new([2, 1], &[Door::east([0, 0], 0.0)]);
        pair.add_crate("west crate", vec3(1.0, 0.0, 3.0));
        pair.add_crate("east crate", vec3(11.0, 0.0, 3.0));
        pair
    }

    fn add_cell(&mut self, cell: [usize; 2], doors: &[Door]) {
        let name = format!("r{}_{}", cell[0], cell[1]);
        let half = vec3(SIDE / 2.0, 0.0, SIDE / 2.0);
        let min = (middle(cell) - half).with_y(-HALF_WALL);
        let max = (middle(cell) + half).with_y(HEIGHT + HALF_WALL);
        let parent = Some(self.layout.add_room(&name, Bound::boxed(&[min, max], Quat::IDENTITY)));
        let mut add = |part: &str, corners: [Vec3; 2]| {
            let bounds = Aabb::around(corners);
            let block = Block { name: format!("{name} {part}"), bounds, pivot: bounds.centre().with_y(1.0), parent };
            if bounds.size().min_element() > 0.0 {
                self.blocks.push(block);
            }
        };
        add("floor", [min, max.with_y(0.0)]);
        add("ceiling", [min.with_y(HEIGHT), max]);
        for out in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
            let face = middle(cell) + out * SIDE / 2.0;
            let along = Vec3::ONE.with_y(0.0) - out.abs();
            let mut piece = |[from, to]: [f32; 2], [low, high]: [f32; 2]| {
                add(
                    "wall",
                    [face + along * from + Vec3::Y * low, face + along * to + Vec3::Y * high - out * HALF_WALL],
                );
            };
            let mut start = -SIDE / 2.0;
            for door in doors.iter().filter(|door| {
                [door.cell, door.beyond()].contains(&cell)
                    && (door.centre() - face).dot(out) == 0.0
                    && door.normal() == out.abs()
            }) {
                let span = [door.offset - door.width / 2.0, door.offset + door.width / 2.0];
                piece([start, span[0]], [0.0, HEIGHT]);
                piece(span, [0.0, door.heights[0]]);
                piece(span, [door.heights[1], HEIGHT]);
                start = span[1];
            }
            piece([start, SIDE / 2.0], [0.0, HEIGHT]);
        }
    }

    pub fn add(&mut self, name: &str, corners: [Vec3; 2], pivot: Vec3) {
        self.blocks.push(Block { name: name.into(), bounds: Aabb::around(corners), pivot, parent: None });
    }

    pub fn add_crate(&mut self, name: &str, foot: Vec3) {
        self.add(name, [foot - vec3(0.25, 0.0, 0.25), foot + vec3(0.25, 0.5, 0.25)], foot + Vec3::Y * 0.25);
    }

    /// Moves one face of a room's box outward.
    pub fn push(&mut self, room: usize, face: Vec3, by: f32) {
        let Bound::Box(transform) = &mut self.layout.rooms[room].bound else { panic!("it is a box") };
        transform.translation += face * by / 2.0;
        transform.scale += face.abs() * by;
    }

    pub fn scene(&self) -> Scene {
        let cube = Arc::new(Mesh::from_triangles(Convex::cube().triangles(), 0));
        let (_, rotation, _) = self.frame.to_scale_rotation_translation();
        let node = |block: &Block| Node {
            name: block.name.clone(),
            transform: Transform { translation: self.frame.transform_point3(block.pivot), rotation, scale: Vec3::ONE },
            mesh: Some(0),
            instances: vec![Affine3A::from_scale_rotation_translation(
                block.bounds.size(),
                Quat::IDENTITY,
                block.bounds.centre() - block.pivot,
            )],
            ..Node::default()
        };
        let nodes: Vec<_> = self.blocks.iter().map(node).collect();
        Scene {
            roots: (0..nodes.len()).collect(),
            nodes,
            meshes: vec![cube],
            materials: vec![Material::default()],
            ..Scene::default()
        }
    }

    pub fn level(&self) -> Level {
        let scene = self.scene();
        let mut layout = self.layout.clone();
        let (_, rotation, _) = self.frame.to_scale_rotation_translation();
        let placed = |transform: Transform| Transform {
            translation: self.frame.transform_point3(transform.translation),
            rotation: rotation * transform.rotation,
            ..transform
        };
        for room in &mut layout.rooms {
            room.bound =
                room.bound.transform().map_or(Bound::Derived, |transform| room.bound.with_transform(placed(transform)));
        }
        for portal in &mut layout.portals {
            portal.transform = placed(portal.transform);
        }
        Level::new(
            layout,
            Arc::new(Contents::of_scene(&scene, &scene.roots, |index, object| {
                object.parent = self.blocks[index].parent
            })),
        )
    }
}

pub fn look(level: &Level, eye: Vec3, toward: Vec3) -> View {
    level.view(&Camera::looking(eye, toward))
}

pub fn draws(level: &Level, view: &View, name: &str) -> bool {
    view.drawn.iter().any(|&object| level.contents().objects()[object].name == name)
}

/// The budget is out of reach, so that only what is broken is listed.
pub fn problems(level: &Level) -> Vec<LevelProblem> {
    level.problems(&RoomSettings { portal_budget: 100, ..RoomSettings::default() })
}

pub fn codes(level: &Level) -> Vec<String> {
    let mut codes: Vec<_> = problems(level).into_iter().map(|entry| entry.problem.code).collect();
    codes.sort();
    codes.dedup();
    codes
}

/// The level after the fix of its first problem of this code.
pub fn fixed(level: &Level, code: &str) -> Level {
    let entry = problems(level).into_iter().find(|entry| entry.problem.code == code);
    let mut layout = level.layout().clone();
    entry.expect("it has the problem").fix.expect("it has a fix").apply(&mut layout);
    Level::new(layout, level.contents().clone())
}
