//! The pointer in the Body workspace: strokes and picking.

use std::collections::BTreeMap;

use cullery_core::body::{Mask, Pair};
use cullery_core::geometry::TriangleSet;
use cullery_core::scene::NodeId;
use glam::Vec2;

use super::{BodyWorkspace, Tool, View, Viewport, edits};
use crate::action::{Phase, Pointer};
use crate::brush;
use crate::command::Command;
use crate::history::Edit;
use crate::posing::Pick;

/// Where the brush is.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub at: Vec2,
    pub erasing: bool,
    /// The pointer that is down. While it is, `erasing` does not change.
    stroke: Option<i32>,
}

impl BodyWorkspace {
    pub fn is_painting(&self) -> bool {
        self.tool != Tool::Select && self.view == View::Mask
    }

    pub fn stroke_pointer(&self) -> Option<i32> {
        self.cursor?.stroke
    }

    /// Starts a stroke, if the brush is in hand and over its target.
    pub fn press(&mut self, pointer: Pointer, viewport: &Viewport) -> Option<Edit> {
        self.cursor = None;
        self.brush_pick(pointer.at.into(), viewport)?;
        self.cursor = Some(Cursor { stroke: Some(pointer.id), ..self.hovering(pointer) });
        self.drag(pointer, viewport)
    }

    pub fn drag(&mut self, pointer: Pointer, viewport: &Viewport) -> Option<Edit> {
        let Some(from) = self.cursor.filter(|cursor| cursor.stroke.is_some()) else {
            self.cursor = Some(self.hovering(pointer));
            return None;
        };
        let to = Vec2::from(pointer.at);
        self.cursor = Some(Cursor { at: to, ..from });

        // The farthest that the target can be gives the fewest pixels that the brush can span.
        let (camera, radius) = (viewport.camera, self.radius(viewport));
        let pixel = camera.scene.corners().map(|corner| camera.pixel_size(corner)).into_iter().fold(0.0, f32::max);
        let mut touched = BTreeMap::<Pair, Vec<usize>>::new();
        for pick in brush::dabs(from.at, to, radius / pixel).filter_map(|at| self.brush_pick(at, viewport)) {
            for target in self.scope.targets(&viewport.document.work.body.outfit) {
                let triangles = brush::touched(viewport.posed.surface(target.node), pick, radius);
                for pair in self.masks_under(pick, target.node, from.erasing, viewport) {
                    touched.entry(pair).or_default().extend(&triangles);
                }
            }
        }
        Some(self.stroke_edit(touched, from.erasing, viewport))
    }

    pub fn release(&mut self, pointer: Pointer) {
        self.cursor = (pointer.phase == Phase::Up).then(|| self.hovering(pointer));
    }

    /// The item that is seen solid at a point of the viewport.
    pub fn pick(&self, at: Vec2, viewport: &Viewport) -> Option<NodeId> {
        let outfit = &viewport.document.work.body.outfit;
        let ghosts = self.ghosts(outfit);
        let solid = outfit.items.iter().filter(|item| item.worn && !ghosts.contains(&item.node));
        Some(viewport.posed.pick(viewport.camera.ray(at), solid.map(|item| item.node))?.node)
    }

    /// Where the brush meets its target, through whatever is worn over it.
    pub(super) fn brush_pick(&self, at: Vec2, viewport: &Viewport) -> Option<Pick> {
        let outfit = &viewport.document.work.body.outfit;
        self.scope.covers(outfit).next().filter(|_| self.is_painting())?;
        viewport.posed.pick(viewport.camera.ray(at), self.scope.targets(outfit).map(|item| item.node))
    }

    /// In the scene's units.
    pub(super) fn radius(&self, viewport: &Viewport) -> f32 {
        self.brush.radius / viewport.document.work.body.outfit.metres_per_unit
    }

    fn hovering(&self, pointer: Pointer) -> Cursor {
        Cursor { at: pointer.at.into(), erasing: pointer.shift || self.tool == Tool::Erase, stroke: None }
    }

    /// Erasing reaches every mask in scope. Paint goes to the nearest garment alone, so that the
    /// skin comes back when that garment comes off.
    fn masks_under(&self, pick: Pick, target: NodeId, erasing: bool, viewport: &Viewport) -> Vec<Pair> {
        let pairs: Vec<_> = self.scope.pairs(&viewport.document.work.body.outfit, target).collect();
        if erasing || pairs.len() < 2 {
            return pairs;
        }
        let (mut nearest, mut reach) = (None, f32::INFINITY);
        for pair in pairs {
            if let Some(found) = viewport.posed.surface(pair.garment).bvh.nearest(pick.point, reach) {
                (nearest, reach) = (Some(pair), found.point.distance(pick.point));
            }
        }
        nearest.into_iter().collect()
    }

    fn stroke_edit(&self, touched: BTreeMap<Pair, Vec<usize>>, erasing: bool, viewport: &Viewport) -> Edit {
        let flips = touched.into_iter().map(|(pair, triangles)| {
            let (triangles, empty) = (TriangleSet::from_iter(triangles), Mask::empty(pair));
            let mask = viewport.document.work.body.masks.get(pair).unwrap_or(&empty);
            if erasing { edits::erase(mask, &triangles) } else { edits::paint(mask, &triangles) }
        });
        (if erasing { "erasing" } else { "painting" }, Command::Flip(flips.collect::<Vec<_>>().into()))
    }
}
