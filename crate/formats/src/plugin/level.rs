//! A cell as a level. A plugin holds no meshes, so an object is its base's box, or else a marker.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use cullery_core::geometry::{Aabb, Convex, scattered};
use cullery_core::problem::{Problem, Severity};
use cullery_core::rooms::{Bound, End, Id, Layout, Level, Portal};
use cullery_core::scene::{Material, Mesh, Node, Scene, Transform};
use cullery_document::{Document, LevelInfo, LevelObject, MAX_PORTALS, MAX_ROOMS, Units};
use glam::{Affine3A, Quat, Vec3, Vec3Swizzles, Vec4};

use super::cell::{Cell, Kind, Reference};
use crate::Result;
use crate::limits::at_most;

const KIT: Units = Units::CreationKit;
/// In metres. Nothing is thinner, so that a rug has a box and a portal a size.
const THINNEST: f32 = 0.01;
const MARKER: f32 = 0.16;

impl Cell {
    /// A new document on the cell.
    pub fn open(&self, model: &str) -> Result<Document> {
        let summary = self.summary();
        at_most(summary.rooms, MAX_ROOMS, "rooms").and(at_most(summary.portals, MAX_PORTALS, "portals"))?;
        let (mut layout, ids) = self.layout();
        let (scene, site) = self.scenery(&ids);
        lead_outside(&mut layout, &scene, &site, self.is_interior);
        Ok(Document::of_level(model, scene, self.notices(), site, layout))
    }

    /// With the id that each room's and portal's form id became.
    pub(super) fn layout(&self) -> (Layout, BTreeMap<u32, Id>) {
        let mut layout = Layout::default();
        let mut ids = BTreeMap::new();
        for reference in self.enabled() {
            if let Kind::Room { is_sphere, .. } = reference.kind {
                let transform = primitive(reference);
                let bound = if is_sphere { Bound::Hull(transform, ball()) } else { Bound::Box(transform) };
                ids.insert(reference.id, layout.add_room(&reference.name(), bound));
            }
        }
        let rooms = ids.clone();
        for reference in self.enabled() {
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

    /// In the order of the scene's nodes.
    pub(super) fn objects(&self) -> impl Iterator<Item = &Reference> {
        self.enabled().filter(|reference| matches!(reference.kind, Kind::Object { .. }))
    }

    fn scenery(&self, ids: &BTreeMap<u32, Id>) -> (Scene, LevelInfo) {
        let paint = |color: [f32; 4]| Material { base_color: Vec4::from(color), metallic: 0.0, ..Material::default() };
        let diamond = Convex::around(&Vec3::AXES.map(|axis| [axis, -axis]).concat(), Quat::IDENTITY);
        let mut scene = Scene {
            meshes: [Convex::cube(), diamond]
                .iter()
                .zip(0..)
                .map(|(solid, paint)| Arc::new(Mesh::of_triangles(solid.triangles(), paint)))
                .collect(),
            materials: vec![paint([0.55, 0.5, 0.42, 0.35]), paint([0.85, 0.75, 0.45, 1.0])],
            ..Scene::default()
        };
        // The box of a wall or an arch would hide all that is in the room.
        scene.materials[0].alpha_mode = cullery_core::scene::AlphaMode::Blend;
        let mut site = LevelInfo { is_plugin: true, is_partial: self.is_partial, ..LevelInfo::default() };
        for plane in self.enabled().filter(|reference| reference.kind == Kind::OcclusionPlane) {
            let placement = Affine3A::from(flattened(primitive(plane)));
            let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
            site.occlusion_planes.push(corners.map(|[x, y]| placement.transform_point3(Vec3::new(x, y, 0.0))).into());
        }
        for (node, reference) in self.objects().enumerate() {
            let known =
                reference.base_box.map(|ends| Aabb::around(ends.map(|end| KIT.to_world(end) * reference.scale)));
            let (size, centre) = known.map_or((Vec3::splat(MARKER), Vec3::ZERO), |known| {
                (known.size().max(Vec3::splat(THINNEST)), known.centre())
            });
            scene.nodes.push(Node {
                name: reference.name(),
                transform: Transform { scale: Vec3::ONE, ..primitive(reference) },
                mesh: Some(known.is_none().into()),
                instances: vec![Affine3A::from_scale_rotation_translation(size, Quat::IDENTITY, centre)],
                ..Node::default()
            });
            scene.roots.push(node);
            let assigned = if let Kind::Object { multibound: Some(form) } = reference.kind {
                ids.get(&form).copied()
            } else {
                None
            };
            site.objects.push(LevelObject { node, parent: None, assigned, is_marker: known.is_none() });
        }
        (scene, site)
    }

    fn notices(&self) -> Vec<Problem> {
        let count = |is: fn(&Reference) -> bool| self.references.iter().filter(|reference| is(reference)).count();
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
        let absent = (!self.absent.is_empty()).then(|| {
            let lack = if self.is_partial {
                "Only the plugin's changes to this cell are shown"
            } else {
                "Their objects have no names or boxes"
            };
            let message = format!(
                "These masters did not come with {}: {}. {lack}. Open them together.",
                self.plugin,
                self.absent.join(", ")
            );
            Problem::new(Severity::Notice, "missing-master", None, message).about(self.absent.clone())
        });
        let planes = Some(self.summary().occlusion_planes).filter(|&planes| planes > 0).map(|planes| {
            let message = format!(
                "Occlusion planes are shown in grey, but cull nothing here, so the game may draw less: {planes} in this cell."
            );
            Problem::new(Severity::Notice, "occlusion-planes", None, message)
        });
        absent.into_iter().chain(left_out).chain(planes).collect()
    }
}

fn primitive(reference: &Reference) -> Transform {
    let transform = KIT.transform(reference.placement());
    Transform { scale: transform.scale.max(Vec3::splat(THINNEST)), ..transform }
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

fn ball() -> Vec<Vec3> {
    let point = |number: usize| {
        let height = scattered(number).x * 2.0 - 1.0;
        let turn = scattered(number).y * std::f32::consts::TAU;
        Quat::from_rotation_y(turn) * Vec3::new((1.0 - height * height).sqrt(), height, 0.0)
    };
    (0..28).map(point).chain(Vec3::AXES.map(|axis| [axis, -axis]).concat()).map(|point| point / 2.0).collect()
}

/// A plugin has no way to say that a portal leads outside but to leave a room out. That is taken as meant where no
/// room lies behind the portal, and the cell is an exterior or has objects that are in no room.
fn lead_outside(layout: &mut Layout, scene: &Scene, site: &LevelInfo, is_interior: bool) {
    let level = Level::new(layout.clone(), site.contents(scene).into());
    let has_outside = !is_interior || (0..site.objects.len()).any(|object| level.rooms_of(object).is_empty());
    for portal in layout.portals.iter_mut().filter(|_| has_outside) {
        let [room, behind] = level.ends_around(&portal.polygon());
        if room != End::Unset && behind == End::Unset && portal.ends.contains(&room) {
            portal.ends.iter_mut().filter(|end| **end == End::Unset).for_each(|end| *end = End::Outside);
        }
    }
}
