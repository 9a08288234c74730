//! How each portal must be written for Godot 3 to link it.
//!
//! There a portal lies under the room that it leads from, its first triangle faces out of that room, and its name is that
//! of the room that it leads to. Godot numbers any name that it has met before, which takes the suffix off its end.

use std::collections::BTreeSet;

use cullery_core::rooms::{End, Id, Level};
use cullery_core::scene::Mesh;
use cullery_formats::gltf::room_names::PORTAL;
use cullery_formats::names::unique;
use glam::{Affine3A, Vec3};

pub struct Links {
    /// In the order of the layout.
    pub portals: Vec<Link>,
    /// The name of the room that must stand for the outside, if a portal leads there.
    pub outside: Option<String>,
}

pub struct Link {
    pub name: String,
    /// The room that it lies under.
    pub source: Option<Id>,
    pub is_from_outside: bool,
    /// Whether it must face away from its polygon's normal.
    pub is_reversed: bool,
    facing: Vec3,
}

impl Links {
    pub fn new(level: &Level) -> Self {
        let layout = level.layout();
        let outside = unique("outside", &layout.rooms, |room| &room.name);
        let mut is_outside_used = false;
        let mut names = BTreeSet::new();
        let mut portals = Vec::new();
        for (index, portal) in layout.portals.iter().enumerate() {
            let is_swapped = portal.two_way && matches!(portal.ends, [End::Outside, End::Room(_)]);
            let [from, to] = [is_swapped, !is_swapped].map(|end| &portal.ends[usize::from(end)]);
            let room_at = |end: &End| if let &End::Room(id) = end { level.find_room(id) } else { None };
            let source = room_at(from).map(|room| layout.rooms[room].id);
            let is_from_outside = *from == End::Outside && room_at(to).is_some();
            let is_to_outside = *to == End::Outside && source.is_some();
            is_outside_used |= is_from_outside || is_to_outside;

            let target = room_at(to).map(|room| &layout.rooms[room].name).or(is_to_outside.then_some(&outside));
            let links_as_it_is = |target: &&String| {
                let stem = portal.name.strip_suffix(PORTAL).and_then(|stem| stem.split('*').next());
                stem == Some(target.as_str()) && !names.contains(&portal.name)
            };
            let name = match target.filter(|target| !links_as_it_is(target)) {
                None => portal.name.clone(),
                Some(target) => {
                    let mut numbered = (portal.id..).map(|number| format!("{target}*{number}{PORTAL}"));
                    numbered.find(|name| !names.contains(name)).unwrap_or_default()
                }
            };
            names.insert(name.clone());

            let side = level.likely_side(index) * if is_swapped { 1.0 } else { -1.0 };
            let facing = level.portal_polygon(index).plane.normal * side;
            portals.push(Link { name, source, is_from_outside, is_reversed: side < 0.0, facing });
        }
        Self { portals, outside: is_outside_used.then_some(outside) }
    }
}

impl Link {
    /// Whether a portal's mesh, at this place in the world, faces as it must.
    pub fn is_facing(&self, mesh: &Mesh, world: Affine3A) -> bool {
        let Some(first) = mesh.triangles.first() else { return false };
        let [a, b, c] = first.map(|vertex| world.transform_point3(mesh.positions[vertex as usize]));
        self.facing == Vec3::ZERO || (b - a).cross(c - a).dot(self.facing) > 0.0
    }
}
