//! The pointer while a tool of the painter is in hand.

use std::collections::BTreeMap;

use cullery_core::body::{Item, Pair, Role};
use cullery_core::geometry::Aabb;
use cullery_core::scene::NodeId;
use cullery_editor::posing::{Pick, Posed};
use cullery_editor::{Phase, Pointer, brush};
use glam::{Vec2, Vec3};

use super::command::Edit;
use super::stroke::{Stroke, stroke_command};
use super::{Masking, Symmetry, Tool, View, Viewport};

/// How far from the mirror image of a point its twin may be, in metres, if the brush is smaller than this.
const MAX_MIRROR_DISTANCE: f32 = 0.05;

/// Where the brush is.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub at: Vec2,
    shift: bool,
    /// The pointer that is down. While it is, `shift` does not change.
    down: Option<Pointer>,
}

impl Masking {
    pub fn is_painting(&self) -> bool {
        self.tool != Tool::Select && self.view == View::Mask
    }

    pub fn stroke_pointer(&self) -> Option<Pointer> {
        self.cursor.and_then(|cursor| Some(Pointer { at: cursor.at.into(), ..cursor.down? }))
    }

    /// Starts a stroke, if a tool is in hand and over its target.
    pub fn press(&mut self, pointer: Pointer, viewport: &Viewport) -> Option<Edit> {
        self.cursor = None;
        let picks = self.brush_picks(pointer.at.into(), viewport);
        if picks.is_empty() {
            return None;
        }
        self.cursor = Some(Cursor { down: Some(pointer), ..hovering(pointer) });
        if self.tool != Tool::Fill {
            return self.drag(pointer, viewport);
        }
        Some(("filling", self.fill(&picks, !pointer.shift, viewport)))
    }

    pub fn drag(&mut self, pointer: Pointer, viewport: &Viewport) -> Option<Edit> {
        let Some(from) = self.cursor.filter(|cursor| cursor.down.is_some()) else {
            self.cursor = Some(hovering(pointer));
            return None;
        };
        let to = Vec2::from(pointer.at);
        self.cursor = Some(Cursor { at: to, ..from });
        let stroke = self.stroke(from);

        // The farthest that the target can be gives the fewest pixels that the brush can span.
        let camera = viewport.camera;
        let radius = self.radius(viewport);
        let pixel = camera.scene.corners().map(|corner| camera.pixel_size(corner)).into_iter().fold(0.0, f32::max);
        let dabs = brush::dabs(from.at, to, radius / pixel).filter(|_| self.tool != Tool::Fill);
        let mut touched = BTreeMap::<Pair, Vec<usize>>::new();
        for pick in dabs.flat_map(|at| self.brush_picks(at, viewport)) {
            let owner = (stroke == Stroke::Paint).then(|| self.owner(pick.point, viewport.posed));
            let garments = owner.as_ref().map_or(&self.resolved.paintable[..], Option::as_slice);
            for &target in &self.resolved.targets {
                let triangles = brush::touched(viewport.posed.surface(target), pick, radius);
                for &garment in garments {
                    touched.entry(Pair { garment, target }).or_default().extend(&triangles);
                }
            }
        }
        let label = match stroke {
            Stroke::Paint => "painting",
            Stroke::Erase => "erasing",
            Stroke::Keep | Stroke::Release => "keep marks",
        };
        let touched = touched.into_iter().map(|(pair, triangles)| (pair, triangles.into_iter().collect()));
        Some((label, stroke_command(&viewport.document.work, stroke, touched)))
    }

    pub fn release(&mut self, pointer: Pointer) {
        self.cursor = (pointer.phase == Phase::Up).then(|| hovering(pointer));
    }

    pub(super) fn stroke(&self, cursor: Cursor) -> Stroke {
        match (self.tool, cursor.shift) {
            (Tool::Keep, false) => Stroke::Keep,
            (Tool::Keep, true) => Stroke::Release,
            (tool, shift) if (tool == Tool::Erase) == shift => Stroke::Paint,
            _ => Stroke::Erase,
        }
    }

    /// Where the brush meets its target, through whatever is worn over it, and the mirror images of those points.
    pub(super) fn brush_picks(&self, at: Vec2, viewport: &Viewport) -> Vec<Pick> {
        if !self.is_painting() || self.resolved.paintable.is_empty() {
            return Vec::new();
        }
        let hits = viewport.posed.pick(viewport.camera.ray(at), self.resolved.targets.iter().copied());
        let hits = hits.take(if self.painter.paint_through { usize::MAX } else { 1 });
        hits.flat_map(|pick| [Some(pick), self.mirrored(pick, viewport)]).flatten().collect()
    }

    /// In the scene's units.
    pub(super) fn radius(&self, viewport: &Viewport) -> f32 {
        self.painter.radius / viewport.document.work.outfit.metres_per_unit
    }

    /// Paint goes to the nearest garment alone, so that the skin comes back when that garment comes off.
    pub(super) fn owner(&self, point: Vec3, pose: &Posed) -> Option<NodeId> {
        match self.resolved.paintable[..] {
            [only] => Some(only),
            _ => Some(pose.nearest(point, f32::INFINITY, self.resolved.paintable.iter().copied())?.node),
        }
    }

    /// The point is mirrored and not the triangles, so the two sides need not be cut alike.
    fn mirrored(&self, pick: Pick, viewport: &Viewport) -> Option<Pick> {
        let rest = viewport.rest;
        let outfit = &viewport.document.work.outfit;
        let around = |nodes: &mut dyn Iterator<Item = NodeId>| {
            nodes.map(|node| rest.surface(node).bounds()).collect::<Aabb>().centre()
        };
        let (axis, centre) = match self.symmetry {
            Symmetry::None => return None,
            Symmetry::Horizontal => (Vec3::X, around(&mut outfit.with_role(Role::Body).flat_map(Item::nodes))),
            Symmetry::Vertical => (Vec3::Y, around(&mut self.resolved.targets.iter().copied())),
        };
        let image = centre + (viewport.posed.carry(pick, rest).point - centre).reflect(axis);
        let max_distance = self.painter.radius.max(MAX_MIRROR_DISTANCE) / outfit.metres_per_unit;
        Some(rest.carry(rest.nearest(image, max_distance, self.resolved.targets.iter().copied())?, viewport.posed))
    }
}

fn hovering(pointer: Pointer) -> Cursor {
    Cursor { at: pointer.at.into(), shift: pointer.shift, down: None }
}
