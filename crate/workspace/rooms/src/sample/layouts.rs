//! The bounds and portals: as they should be, and with one of each problem.

use cullery_core::geometry::{Aabb, upright_rotation};
use cullery_core::rooms::{Bound, End, Id, Layout, Portal};
use cullery_core::scene::Transform;
use glam::{Quat, Vec3, vec3};

use super::plan::{CHAMBERS, DOORWAYS, HALLWAY, SHRINE, YARD};

/// The objects that the faulty version has elsewhere, and how far off: a gate into the plane of its portal, and a
/// column with its base through the wall.
pub const MISPLACED: [(&str, Vec3); 2] =
    [("Fallen column", vec3(0.0, 0.0, 1.2)), ("Portcullis", vec3(0.0, 0.0, -0.13))];

pub fn correct() -> Layout {
    let mut layout = lay_out(|name| Some(if name.starts_with(HALLWAY) { HALLWAY } else { name }), |_, bounds| bounds);
    // The shrine is a niche, and wide open, so it is drawn with the hall and needs no portal.
    if let Some(shrine) = find_room(&layout, SHRINE) {
        let hall = find_room(&layout, "great hall");
        layout.portals.retain(|portal| !portal.ends.contains(&End::Room(shrine)));
        if let Some(room) = layout.room_mut(shrine) {
            room.links.extend(hall);
        }
    }
    layout
}

/// Each bay of the hallway is a room, which is too many portals, and the shrine has no bound.
pub fn faulty() -> Layout {
    let mut layout = lay_out(
        |name| (name != SHRINE).then_some(name),
        |name, Aabb { min, max }| match name {
            "hallway 6" => Aabb { min, max: max + Vec3::X * 0.12 },
            "kitchen" => Aabb { min: min + Vec3::Z * 0.1, max },
            "guardroom" => Aabb { min: min.with_y(0.12), max },
            _ => Aabb { min, max },
        },
    );
    layout.portals.retain(|portal| !portal.name.starts_with("store"));
    for portal in &mut layout.portals {
        match portal.name.split('*').next() {
            Some("bedchamber") => portal.transform.translation.z += 0.25,
            Some("armoury") => portal.ends[1] = End::Missing("barracks".into()),
            _ => {}
        }
    }
    layout
}

/// `room_of` gives the room that a chamber is a part of, and `shape` may change that room's box.
fn lay_out(room_of: fn(&'static str) -> Option<&'static str>, shape: fn(&str, Aabb) -> Aabb) -> Layout {
    let mut layout = Layout::default();

    for name in CHAMBERS.iter().filter(|chamber| chamber.name != YARD).filter_map(|chamber| room_of(chamber.name)) {
        let parts = CHAMBERS.iter().filter(|part| room_of(part.name) == Some(name));
        let bounds = shape(name, parts.map(|part| part.bounds()).collect::<Aabb>());
        if find_room(&layout, name).is_none() {
            layout.add_room(name, Bound::boxed(&[bounds.min, bounds.max], Quat::IDENTITY));
        }
    }
    for doorway in &DOORWAYS {
        let end = |chamber| {
            if chamber == YARD { Some(End::Outside) } else { find_room(&layout, room_of(chamber)?).map(End::Room) }
        };
        if let [Some(from), Some(to)] = doorway.between.map(end)
            && from != to
        {
            let size = doorway.size;
            let rotation = upright_rotation(if size.x == 0.0 { Vec3::X } else { Vec3::Z });
            let transform = Transform {
                translation: doorway.bounds().centre(),
                rotation,
                scale: vec3(size.x + size.z, size.y, 1.0),
            };
            let leads_to = if to == End::Outside { "outside" } else { room_of(doorway.between[1]).unwrap_or_default() };
            layout.add_portal(Portal::new(&format!("{leads_to}*{}-portal", layout.next_id()), transform, [from, to]));
        }
    }
    layout
}

fn find_room(layout: &Layout, name: &str) -> Option<Id> {
    layout.rooms.iter().find(|room| room.name == name).map(|room| room.id)
}
