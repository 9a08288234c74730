//! The pointer while a tool of the painter is in hand.

use std::collections::BTreeMap;

use cullery_core::body::{Item, Pair, Role};
use cullery_core::geometry::Aabb;
use cullery_core::scene::NodeId;
use glam::{Vec2, Vec3};

use super::edits::{self, Stroke};
use super::{Masking, Symmetry, Tool, View, Viewport};
use crate::action::{Phase, Pointer};
use crate::brush;
use crate::history::Edit;
use crate::posing::{Pick, Posed};

/// How far from the mirror image of a place its twin may be, in metres, if the brush is smaller than this.
const MIRROR_REACH: f32 = 0.05;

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
        let picks = Some(self.brush_picks(pointer.at.into(), viewport)).filter(|picks| !picks.is_empty())?;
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
            let garments = owner.as_ref().map_or(&self.reach.paintable[..], Option::as_slice);
            for &target in &self.reach.targets {
                let triangles = brush::touched(viewport.posed.surface(target), pick, radius);
                garments
                    .iter()
                    .for_each(|&garment| touched.entry(Pair { garment, target }).or_default().extend(&triangles));
            }
        }
        let label = match stroke {
            Stroke::Paint => "painting",
            Stroke::Erase => "erasing",
            Stroke::Keep | Stroke::Release => "keep marks",
        };
        let touched = touched.into_iter().map(|(pair, triangles)| (pair, triangles.into_iter().collect()));
        Some((label, edits::stroke(&viewport.document.work.body, stroke, touched)))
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

    /// Where the brush meets its target, through whatever is worn over it, and the mirror images of those places.
    pub(super) fn brush_picks(&self, at: Vec2, viewport: &Viewport) -> Vec<Pick> {
        if !self.is_painting() || self.reach.paintable.is_empty() {
            return Vec::new();
        }
        let hits = viewport.posed.pick(viewport.camera.ray(at), self.reach.targets.iter().copied());
        let hits = hits.take(if self.painter.paint_through { usize::MAX } else { 1 });
        hits.flat_map(|pick| [Some(pick), self.mirrored(pick, viewport)]).flatten().collect()
    }

    /// In the scene's units.
    pub(super) fn radius(&self, viewport: &Viewport) -> f32 {
        self.painter.radius / viewport.document.work.body.outfit.metres_per_unit
    }

    /// Paint goes to the nearest garment alone, so that the skin comes back when that garment comes off.
    pub(super) fn owner(&self, point: Vec3, pose: &Posed) -> Option<NodeId> {
        match self.reach.paintable[..] {
            [only] => Some(only),
            _ => Some(pose.nearest(point, f32::INFINITY, self.reach.paintable.iter().copied())?.node),
        }
    }

    /// The place is mirrored and not the triangles, so the two sides need not be cut alike.
    fn mirrored(&self, pick: Pick, viewport: &Viewport) -> Option<Pick> {
        let rest = viewport.rest;
        let outfit = &viewport.document.work.body.outfit;
        let around = |nodes: &mut dyn Iterator<Item = NodeId>| {
            nodes.map(|node| rest.surface(node).bounds()).collect::<Aabb>().centre()
        };
        let (axis, centre) = match self.symmetry {
            Symmetry::None => return None,
            Symmetry::Horizontal => (Vec3::X, around(&mut outfit.with_role(Role::Body).flat_map(Item::nodes))),
            Symmetry::Vertical => (Vec3::Y, around(&mut self.reach.targets.iter().copied())),
        };
        let image = centre + (viewport.posed.carry(pick, rest).point - centre).reflect(axis);
        let reach = self.painter.radius.max(MIRROR_REACH) / outfit.metres_per_unit;
        Some(rest.carry(rest.nearest(image, reach, self.reach.targets.iter().copied())?, viewport.posed))
    }
}

fn hovering(pointer: Pointer) -> Cursor {
    Cursor { at: pointer.at.into(), shift: pointer.shift, down: None }
}
