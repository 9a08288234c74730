//! Turns zones and open faces into named rooms and portals.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Mat3, Quat};

use super::Scale;
use super::bounds::Part;
use super::openings::OpenFace;
use super::partition::{Cell, Cells};
use super::portals::{Outline, cover, within};
use super::section::Frame;
use super::zones::{Owner, Zones};
use crate::geometry::{Plane, Polygon};
use crate::rooms::{BOUND_EPSILON, End, Id, Layout, Membership, Portal, TOLERANCE};

/// The locked rooms of `before` with the portals between them, and a room for each part of each zone.
pub(super) fn build_layout(
    before: &Layout,
    cells: &Cells,
    faces: &[OpenFace],
    zones: &Zones,
    parts: &[Vec<Part>],
    scale: Scale,
) -> Layout {
    let mut layout = keep_locked(before);
    let is_yard = |(cell, owner): (&Cell, &Owner)| *owner == Owner::Outside && cell.floor() > scale.smallest_room;
    let has_yard = !parts.is_empty() && cells.list.iter().zip(&zones.owners).any(is_yard);
    // One room with nothing around it would hide nothing.
    if layout.rooms.len() + parts.len() < 2 && !has_yard {
        return layout;
    }
    layout.rule = Membership::Overlap;
    let mut rooms: Vec<_> = cells.list.iter().map(|cell| cell.locked).collect();
    add_rooms(&mut layout, parts, &mut rooms, scale);

    let names: BTreeMap<_, _> = layout.rooms.iter().map(|room| (room.id, room.name.clone())).collect();
    let ends_of = |face: &OpenFace| {
        let [first, second] = face.cells.map(|cell| rooms[cell?]);
        if first.is_none() { [second, None] } else { [first, second] }
    };
    let kept_between_locked = layout.portals.clone();
    let rejoined = rejoin_portals(before, &layout, parts, &rooms);
    let is_kept = |ends: &[End; 2], outline: &Polygon| {
        let has_ends = |portal: &&Portal| ends.iter().all(|end| portal.ends.contains(end));
        kept_between_locked.iter().any(|portal| has_ends(&portal))
            || rejoined.iter().filter(has_ends).any(|portal| is_same_opening(&portal.polygon(), outline))
    };
    layout.portals.extend(rejoined.iter().cloned());
    for group in coplanar_groups(faces, zones, &rooms) {
        for (outline, face) in outlines(&group, zones.coarseness(group[0], scale.walker)) {
            let ends = ends_of(face);
            let target = ends[1].map_or("outside", |room| &names[&room]);
            let name = format!("{target}*{}-portal", layout.next_id());
            let ends = ends.map(|room| room.map_or(End::Outside, End::Room));
            let portal = Portal::around(&name, &outline.corners, rotation_of(&face.frame));
            if let Some(portal) = portal.filter(|_| !is_kept(&ends, &outline)) {
                layout.add_portal(Portal { ends, ..portal });
            }
        }
    }
    layout
}

fn keep_locked(before: &Layout) -> Layout {
    let mut layout = before.clone();
    layout.rooms.retain(|room| room.is_locked);
    let kept: BTreeSet<_> = layout.rooms.iter().map(|room| room.id).collect();
    for room in &mut layout.rooms {
        room.links.retain(|link| kept.contains(link));
    }
    layout.portals.retain(|portal| portal.ends.iter().all(|end| matches!(end, End::Room(id) if kept.contains(id))));
    layout
}

/// The portals of `before` from a locked room to the outside or to a room that is gone, led to what lies there now. A
/// game may know them by their names.
fn rejoin_portals(before: &Layout, now: &Layout, zones: &[Vec<Part>], rooms: &[Option<Id>]) -> Vec<Portal> {
    let locked: BTreeSet<_> = now.rooms.iter().filter(|room| room.is_locked).map(|room| room.id).collect();
    let is_locked = |end: &End| matches!(end, End::Room(id) if locked.contains(id));
    let with_one_locked_end =
        before.portals.iter().filter(|portal| is_locked(&portal.ends[0]) != is_locked(&portal.ends[1]));
    let rejoin = |portal: &Portal| {
        let middle = portal.polygon().centre();
        let beyond = zones.iter().flatten().find(|part| part.solid.contains(middle, TOLERANCE / 2.0));
        let beyond = beyond.and_then(|part| rooms[part.cells[0]]).map(End::Room);
        let beyond = beyond.or(portal.ends.contains(&End::Outside).then_some(End::Outside))?;
        let ends = portal.ends.clone().map(|end| if is_locked(&end) { end } else { beyond.clone() });
        Some(Portal { ends, ..portal.clone() })
    };
    with_one_locked_end.filter_map(rejoin).collect()
}

fn is_same_opening(kept: &Polygon, generated: &Polygon) -> bool {
    let margin = TOLERANCE * 3.0;
    generated.corners.iter().all(|&corner| kept.plane.distance(corner).abs() <= margin && kept.covers(corner, margin))
}

/// Numbers the zones storey by storey and row by row, and notes the room of each cell in `rooms`.
fn add_rooms(layout: &mut Layout, zones: &[Vec<Part>], rooms: &mut [Option<Id>], scale: Scale) {
    let mut in_order: Vec<_> = zones.iter().collect();
    in_order.sort_by_key(|parts| {
        let bounds = parts[0].solid.bounds;
        [bounds.min.y, bounds.centre().z, bounds.centre().x].map(|at| (at / (scale.walker * 1.5)).round() as i64)
    });
    let taken: BTreeSet<_> = layout.rooms.iter().map(|room| room.name.to_lowercase()).collect();
    let is_free =
        |name: &String| !taken.iter().any(|other| other == name || other.starts_with(&format!("{name} part ")));
    let names = (1..).map(|number| format!("room {number}")).filter(is_free);
    for (parts, name) in in_order.into_iter().zip(names) {
        let ids = layout.add_linked_rooms(&name, parts.iter().map(Part::bound));
        for (part, id) in parts.iter().zip(ids) {
            part.cells.iter().for_each(|&cell| rooms[cell] = Some(id));
        }
    }
}

/// The faces that need portals, grouped by their plane and by what lies on each side of it.
fn coplanar_groups<'a>(faces: &'a [OpenFace], zones: &Zones, rooms: &[Option<Id>]) -> Vec<Vec<&'a OpenFace>> {
    let mut by_sides = BTreeMap::<_, Vec<Vec<&OpenFace>>>::new();
    for face in faces {
        let owners = face.sides().map(|cell| zones.owner(cell));
        if owners[0] == owners[1] {
            continue;
        }
        // A portal to the outside must lie on the bound of its one room.
        let room = face.cells.into_iter().find_map(|cell| rooms[cell?]).filter(|_| owners.contains(&Owner::Outside));
        let groups = by_sides.entry((owners, room)).or_default();
        match groups.iter_mut().find(|group| is_coplanar(group[0].frame.plane, face)) {
            Some(group) => group.push(face),
            None => groups.push(vec![face]),
        }
    }
    by_sides.into_values().flatten().collect()
}

fn is_coplanar(plane: Plane, face: &OpenFace) -> bool {
    face.polygon.corners.iter().all(|&corner| plane.distance(corner).abs() <= BOUND_EPSILON)
        && plane.normal.distance(face.frame.plane.normal) < 1e-5
}

/// The portals of faces in one plane, each with the face that its middle lies on.
fn outlines<'a>(faces: &[&'a OpenFace], coarseness: f32) -> Vec<(Polygon, &'a OpenFace)> {
    let frame = &faces[0].frame;
    let rects: Vec<_> = faces.iter().flat_map(|face| face.rects.iter().copied()).collect();
    let mut found = Vec::new();
    for Outline { polygon, bounds } in cover(&rects, frame, coarseness) {
        let holds_middle = |face: &&&OpenFace| {
            face.polygon.covers(polygon.centre(), -TOLERANCE)
                && face.outlines.iter().any(|outline| outline.covers(polygon.centre(), 0.0))
        };
        if let Some(face) = faces.iter().find(holds_middle) {
            found.push((polygon, *face));
            continue;
        }
        for &face in faces {
            let own: Vec<_> = within(&face.rects, bounds).collect();
            found.extend(cover(&own, frame, coarseness).into_iter().map(|outline| (outline.polygon, face)));
        }
    }
    found
}

fn rotation_of(frame: &Frame) -> Quat {
    Quat::from_mat3(&Mat3::from_cols(frame.axes[0], frame.axes[1], frame.plane.normal)).normalize()
}
