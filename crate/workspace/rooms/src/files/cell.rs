//! A cell as a level. A plugin holds no meshes, so an object is its base's box, or else a marker.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use cullery_core::geometry::{Aabb, Convex, r2_point};
use cullery_core::problem::{Problem, Severity};
use cullery_core::rooms::{Bound, End, Id, Layout, Level, Portal};
use cullery_core::scene::{AlphaMode, Material, Mesh, Node, Pose, Scene, Transform};
use cullery_formats::Result;
use cullery_formats::limits::at_most;
use cullery_formats::plugin::{Cell, Kind, Reference, Units};
use glam::{Affine3A, Quat, Vec3, Vec3Swizzles, Vec4};

use crate::document::{Document, LevelInfo, LevelObject, MAX_PORTALS, MAX_ROOMS, new_document};

const UNITS: Units = Units::CreationKit;
/// In metres. Nothing is thinner than this, so that a rug has a box and a portal a size.
const MIN_THICKNESS: f32 = 0.01;
/// In metres.
const MARKER_SIZE: f32 = 0.16;

/// A new document on the cell.
pub fn open_cell(cell: &Cell, model: &str) -> Result<Document> {
    let summary = cell.summary();
    at_most(summary.rooms, MAX_ROOMS, "rooms")?;
    at_most(summary.portals, MAX_PORTALS, "portals")?;
    let (mut layout, ids) = read_layout(cell);
    let (scene, info) = build_scene(cell, &ids);
    lead_outside(&mut layout, &scene, &info, cell.is_interior);
    Ok(new_document(model, scene, list_notices(cell), info, layout))
}

/// The cell's rooms and portals, with the id that each room's and portal's form id became.
pub(super) fn read_layout(cell: &Cell) -> (Layout, BTreeMap<u32, Id>) {
    let mut layout = Layout::default();
    let mut ids = BTreeMap::new();
    for reference in cell.enabled() {
        if let Kind::Room { is_sphere, .. } = reference.kind {
            let transform = primitive(reference);
            let bound = if is_sphere { Bound::Hull(transform, sphere_points()) } else { Bound::Box(transform) };
            ids.insert(reference.id, layout.add_room(&reference.name(), bound));
        }
    }
    let rooms = ids.clone();
    for reference in cell.enabled() {
        match &reference.kind {
            Kind::Room { links, .. } => {
                layout.rooms[rooms[&reference.id] as usize].links =
                    links.iter().filter_map(|link| rooms.get(link)).copied().collect()
            }
            Kind::Portal { rooms: ends } => {
                let end = |form: u32| {
                    rooms.get(&form).map_or_else(|| End::Missing(format!("{form:08X}")), |&id| End::Room(id))
                };
                let portal = Portal::new(
                    &reference.name(),
                    flattened(primitive(reference)),
                    ends.map(|form| form.map_or(End::Unset, end)),
                );
                ids.insert(reference.id, layout.add_portal(portal));
            }
            _ => {}
        }
    }
    (layout, ids)
}

/// The references that are objects, in the order of the scene's nodes.
pub(super) fn object_references(cell: &Cell) -> impl Iterator<Item = &Reference> {
    cell.enabled().filter(|reference| matches!(reference.kind, Kind::Object { .. }))
}

fn build_scene(cell: &Cell, ids: &BTreeMap<u32, Id>) -> (Scene, LevelInfo) {
    let material = |color: [f32; 4]| Material { base_color: Vec4::from(color), metallic: 0.0, ..Material::default() };
    let diamond = Convex::around(&Vec3::AXES.map(|axis| [axis, -axis]).concat(), Quat::IDENTITY);
    let mut scene = Scene {
        meshes: [Convex::cube(), diamond]
            .iter()
            .zip(0..)
            .map(|(solid, material)| Arc::new(Mesh::from_triangles(solid.triangles(), material)))
            .collect(),
        materials: vec![material([0.55, 0.5, 0.42, 0.35]), material([0.85, 0.75, 0.45, 1.0])],
        ..Scene::default()
    };
    // The box of a wall or an arch would hide all that is in the room.
    scene.materials[0].alpha_mode = AlphaMode::Blend;
    let mut info = LevelInfo { is_plugin: true, is_partial: cell.is_partial, ..LevelInfo::default() };
    for plane in cell.enabled().filter(|reference| reference.kind == Kind::OcclusionPlane) {
        let placement = Affine3A::from(flattened(primitive(plane)));
        let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
        info.occlusion_planes.push(corners.map(|[x, y]| placement.transform_point3(Vec3::new(x, y, 0.0))).into());
    }
    for (node, reference) in object_references(cell).enumerate() {
        let known = reference.base_box.map(|ends| Aabb::around(ends.map(|end| UNITS.to_world(end) * reference.scale)));
        let size = known.map_or(Vec3::splat(MARKER_SIZE), |known| known.size().max(Vec3::splat(MIN_THICKNESS)));
        let centre = known.map_or(Vec3::ZERO, |known| known.centre());
        scene.nodes.push(Node {
            name: reference.name(),
            transform: Transform { scale: Vec3::ONE, ..primitive(reference) },
            mesh: Some(known.is_none().into()),
            instances: vec![Affine3A::from_scale_rotation_translation(size, Quat::IDENTITY, centre)],
            ..Node::default()
        });
        scene.roots.push(node);
        let assigned =
            if let Kind::Object { multibound: Some(form) } = reference.kind { ids.get(&form).copied() } else { None };
        info.objects.push(LevelObject { node, parent: None, assigned, is_marker: known.is_none() });
    }
    (scene, info)
}

fn list_notices(cell: &Cell) -> Vec<Problem> {
    let count = |is: fn(&Reference) -> bool| cell.references.iter().filter(|reference| is(reference)).count();
    let left_out = [
        (count(|each| each.is_disabled), "initially disabled"),
        (count(|each| !each.is_disabled && each.kind == Kind::Multibound), "multibounds, which are not rooms"),
        (count(|each| each.kind == Kind::Unreadable), "placed out of range"),
    ];
    let left_out = left_out.into_iter().filter(|&(count, _)| count > 0).map(|(count, why)| {
        Problem::new(
            Severity::Notice,
            "references-left-out",
            None,
            format!("References that are {why} take no part: {count} in this cell."),
        )
    });
    let absent = (!cell.absent.is_empty()).then(|| {
        let lack = if cell.is_partial {
            "Only the plugin's changes to this cell are shown"
        } else {
            "Their objects have no names or boxes"
        };
        let message = format!(
            "These masters did not come with {}: {}. {lack}. Open them together.",
            cell.plugin,
            cell.absent.join(", ")
        );
        Problem::new(Severity::Notice, "missing-master", None, message).with_subjects(cell.absent.clone())
    });
    let planes = Some(cell.summary().occlusion_planes).filter(|&planes| planes > 0).map(|planes| {
            let message = format!(
                "Occlusion planes are shown in grey, but cull nothing here, so the game may draw less: {planes} in this cell."
            );
            Problem::new(Severity::Notice, "occlusion-planes", None, message)
        });
    absent.into_iter().chain(left_out).chain(planes).collect()
}

fn primitive(reference: &Reference) -> Transform {
    let transform = UNITS.transform(reference.placement());
    Transform { scale: transform.scale.max(Vec3::splat(MIN_THICKNESS)), ..transform }
}

/// The turn that takes a box's thinnest axis to Z, and the swap of its sizes that goes with it.
fn flattening(scale: Vec3) -> (Quat, fn(Vec3) -> Vec3) {
    match scale.zxy().min_position() {
        0 => (Quat::IDENTITY, |scale| scale),
        1 => (Quat::from_rotation_y(FRAC_PI_2), Vec3::zyx),
        _ => (Quat::from_rotation_x(FRAC_PI_2), Vec3::xzy),
    }
}

fn flattened(Transform { translation, rotation, scale }: Transform) -> Transform {
    let (turn, swap) = flattening(scale);
    Transform { translation, rotation: (rotation * turn).normalize(), scale: swap(scale) }
}

/// A room's or a portal's box as its reference would hold it: along its own axes, and before its scale.
pub(super) fn as_recorded(reference: &Reference, mut now: Transform) -> Transform {
    if matches!(reference.kind, Kind::Portal { .. }) {
        let (turn, swap) = flattening(primitive(reference).scale);
        now.rotation *= turn.inverse();
        now.scale = swap(now.scale);
    }
    Transform { scale: now.scale / reference.scale.abs().max(1e-3), ..now }
}

fn sphere_points() -> Vec<Vec3> {
    let point = |number: usize| {
        let height = r2_point(number).x * 2.0 - 1.0;
        let turn = r2_point(number).y * std::f32::consts::TAU;
        Quat::from_rotation_y(turn) * Vec3::new((1.0 - height * height).sqrt(), height, 0.0)
    };
    (0..28).map(point).chain(Vec3::AXES.map(|axis| [axis, -axis]).concat()).map(|point| point / 2.0).collect()
}

/// A plugin has no way to say that a portal leads outside but to leave a room out. That is taken as meant where no
/// room lies behind the portal, and the cell is an exterior or has objects that are in no room.
fn lead_outside(layout: &mut Layout, scene: &Scene, info: &LevelInfo, is_interior: bool) {
    let level = Level::new(layout.clone(), info.contents(scene, &Pose::rest(scene)).into());
    let has_outside = !is_interior || (0..info.objects.len()).any(|object| level.rooms_of(object).is_empty());
    if !has_outside {
        return;
    }
    for portal in &mut layout.portals {
        let [room, behind] = level.ends_around(&portal.polygon());
        if room != End::Unset && behind == End::Unset && portal.ends.contains(&room) {
            for end in portal.ends.iter_mut().filter(|end| **end == End::Unset) {
                *end = End::Outside;
            }
        }
    }
}
