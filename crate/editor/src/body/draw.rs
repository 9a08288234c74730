//! How the Body workspace looks.

use std::collections::BTreeSet;

use cullery_core::body::Outfit;
use cullery_core::scene::NodeId;
use cullery_render::{Draw, Frame, Look, Overlay};
use glam::Vec4;

use super::{BodyWorkspace, Tool, View, Viewport};
use crate::{brush, palette};

const DISC_LINE_WIDTH: f32 = 2.0;

impl BodyWorkspace {
    pub fn draw<'a>(
        &'a self,
        frame: &mut Frame<'a>,
        viewport: &Viewport<'a>,
        selected: Option<NodeId>,
        pixel_ratio: f32,
    ) {
        let (scene, outfit) = (&viewport.document.scene, &viewport.document.work.body.outfit);
        let ghosts = self.ghosts(outfit);
        let taken_off: BTreeSet<_> = outfit.items.iter().filter(|item| !item.worn).map(|item| item.node).collect();

        for (node, mesh) in scene.shown_meshes().filter(|(node, _)| !taken_off.contains(node)) {
            let (is_ghost, is_selected) = (ghosts.contains(&node), selected == Some(node));
            let look = if is_ghost {
                let in_hand = is_selected || self.scope.garment == Some(node);
                Look::Ghost {
                    color: if in_hand { palette::GHOST_IN_HAND } else { palette::GHOST }
                        .with_w(self.brush.ghost_opacity),
                }
            } else {
                let grey = self.view == View::Mask && self.scope.targets(outfit).any(|item| item.node == node);
                Look::Solid { rim: if is_selected { palette::SELECTION } else { Vec4::ZERO }, grey }
            };
            let hidden = self.hidden.get(&node);
            let overlays = hidden.filter(|_| self.view == View::Mask && !is_ghost).into_iter().flat_map(|hidden| {
                [
                    Overlay {
                        triangles: &hidden.by_others,
                        fill: palette::HIDDEN_BY_OTHERS,
                        edge: palette::HIDDEN_BY_OTHERS,
                    },
                    Overlay { triangles: &hidden.in_scope, fill: palette::HIDDEN_FILL, edge: palette::HIDDEN_EDGE },
                ]
            });
            frame.draws.push(Draw {
                mesh,
                deformation: viewport.posed.pose.deformation(scene, node),
                look,
                omit: hidden.filter(|_| self.view == View::Result).map(|hidden| &hidden.all),
                overlays: overlays.collect(),
            });
        }

        if let Some((cursor, pick)) =
            self.cursor.and_then(|cursor| Some((cursor, self.brush_pick(cursor.at, viewport)?)))
        {
            let color = if cursor.erasing || self.tool == Tool::Erase { palette::ERASE } else { palette::PAINT };
            brush::draw_disc(frame, pick, self.radius(viewport), color, DISC_LINE_WIDTH * pixel_ratio);
        }
    }

    /// In X-ray, whatever is worn over the mesh being painted.
    pub(super) fn ghosts(&self, outfit: &Outfit) -> BTreeSet<NodeId> {
        self.scope.covers(outfit).filter(|_| self.xray).map(|item| item.node).collect()
    }
}
