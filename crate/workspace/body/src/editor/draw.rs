//! How the Body workspace looks.

use std::collections::BTreeMap;

use cullery_core::body::{Item, Outfit};
use cullery_core::scene::NodeId;
use cullery_editor::brush;
use cullery_editor::palette::{ERASE, GHOST, PAINT, SELECTED};
use cullery_render::{Draw, Frame, Overlay, Shading};
use glam::Vec4;

use super::stroke::Stroke;
use super::{Masking, Tab, Tool, View, Viewport, palette};

const DISC_LINE_WIDTH: f32 = 2.0;
/// The fill tool's disc only marks a point, so it is this many pixels across whatever the brush.
const FILL_DISC: f32 = 6.0;

impl Masking {
    pub fn draw<'a>(
        &'a self,
        frame: &mut Frame<'a>,
        viewport: &Viewport<'a>,
        selected: Option<NodeId>,
        pixel_ratio: f32,
    ) {
        let scene = &viewport.document.assets.scene;
        let outfit = &viewport.document.work.outfit;
        let items: BTreeMap<_, _> =
            outfit.items.iter().flat_map(|item| item.nodes().map(move |node| (node, item))).collect();

        for (node, mesh) in scene.shown_meshes() {
            let item = items.get(&node).copied();
            if item.is_some_and(|item| !self.is_shown(item)) {
                continue;
            }
            let is_selected = item.zip(selected).is_some_and(|(item, selected)| item.has(selected));
            let is_target = self.view == View::Mask && self.resolved.targets.contains(&node);
            let ghost = item.and_then(|item| self.ghost(outfit, item, node));
            let shading = match ghost {
                Some(color) if is_selected && !is_target => {
                    Shading::Ghost { color: palette::GHOST_ACTIVE.with_w(color.w), inner: false }
                }
                Some(color) => Shading::Ghost { color, inner: is_target },
                None => Shading::Solid {
                    rim: if is_selected { SELECTED.with_w(0.5) } else { Vec4::ZERO },
                    grey: is_target && self.painter.draw_mask_overlay,
                },
            };
            let marks = self.marks.get(&node);
            frame.draws.push(Draw {
                mesh,
                deformation: viewport.posed.pose.deformation(scene, node),
                shading,
                omit: marks.filter(|_| self.view == View::Result).map(|marks| &marks.hidden),
                overlays: if ghost.is_none() || is_target { self.overlays(node) } else { Vec::new() },
            });
        }

        let Some(cursor) = self.cursor else { return };
        let color = match self.stroke(cursor) {
            Stroke::Paint => PAINT,
            Stroke::Erase | Stroke::Release => ERASE,
            Stroke::Keep => palette::KEPT.0.with_w(1.0),
        };
        for pick in self.brush_picks(cursor.at, viewport) {
            let radius = if self.tool == Tool::Fill {
                viewport.camera.pixel_size(pick.point) * FILL_DISC
            } else {
                self.radius(viewport)
            };
            brush::draw_disc(frame, pick, radius, color, DISC_LINE_WIDTH * pixel_ratio);
        }
    }

    /// What is being painted is shown, worn or not.
    pub(super) fn is_shown(&self, item: &Item) -> bool {
        item.worn || self.view == View::Mask && [self.scope.garment, self.scope.target].contains(&Some(item.node))
    }

    /// The colour of a mesh, if it is see-through.
    pub(super) fn ghost(&self, outfit: &Outfit, item: &Item, node: NodeId) -> Option<Vec4> {
        let painter = &self.painter;
        let on_equipment = self.scope.tab == Tab::Equipment;
        if self.resolved.targets.contains(&node) {
            let is_ghost = on_equipment && painter.ghost_target && self.view == View::Mask;
            return is_ghost.then(|| palette::GHOST_TARGET.with_w(painter.target_opacity));
        }
        let target = outfit.item(*self.resolved.targets.first()?)?;
        let is_active = self.scope.garment == Some(item.node) || on_equipment && self.scope.garment.is_none();
        let color = if is_active { palette::GHOST_ACTIVE } else { GHOST };
        let opacity = if on_equipment { painter.occluder_opacity } else { painter.ghost_opacity };
        (self.xray() && outfit.may_hide(item, target)).then(|| color.with_w(opacity))
    }

    fn overlays(&self, node: NodeId) -> Vec<Overlay<'_>> {
        let marks = self.marks.get(&node).filter(|_| self.view == View::Mask && self.painter.draw_mask_overlay);
        let own = if self.resolved.targets.contains(&node) { palette::HIDDEN } else { palette::HIDDEN_BY_OTHERS };
        let masks = marks.into_iter().flat_map(|marks| {
            [(&marks.by_others, palette::HIDDEN_BY_OTHERS), (&marks.in_scope, own), (&marks.kept, palette::KEPT)]
        });
        let finding = self
            .shown_finding()
            .filter(|problem| problem.target == node)
            .map(|problem| (&problem.triangles, palette::FINDING));
        let clicked_triangle = self
            .clicked_triangle
            .iter()
            .filter(|clicked_triangle| clicked_triangle.node == node)
            .map(|clicked_triangle| (&clicked_triangle.highlight, palette::CLICKED));
        masks
            .chain(finding)
            .chain(clicked_triangle)
            .map(|(triangles, (fill, edge))| Overlay { triangles, fill, edge })
            .collect()
    }
}
