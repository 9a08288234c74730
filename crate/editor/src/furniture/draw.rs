//! The blocks, the pieces and the players, as one of them sees it all and from above.

use std::collections::BTreeMap;

use cullery_core::furniture::{CHUNK, ClientVerdict, PLAYER_HEIGHT, Piece, Reason};
use cullery_core::geometry::{Aabb, Camera};
use cullery_render::{Draw, Frame, Ground, Look};
use glam::{Affine3A, UVec2, Vec3, Vec4, vec3};

use super::{Furniture, FurnitureTool};
use crate::marks::Pen;
use crate::palette;
use crate::staging::Staging;
use crate::workspace::Context;

/// With more faces than this, a build is drawn without shadows, and so only where the camera looks.
const MAX_SHADOWED: usize = 250_000;
const SUN: Vec3 = vec3(-0.42, 0.78, 0.46);

/// How a piece is drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Style {
    Shown(Option<Reason>),
    Hidden,
    /// The server shows it, and the client leaves it out.
    LeftOut,
}

impl Furniture {
    /// Through the player's eyes if `is_theirs`, and else the overview.
    pub(super) fn picture<'a>(&'a self, context: &'a Context, size: UVec2, is_theirs: bool) -> Frame<'a> {
        let camera = self.camera(context, is_theirs);
        let all = self.extent();
        let mut frame = Frame {
            sun: SUN.normalize(),
            ground: Some(Ground { centre: all.centre().with_y(-0.01), radius: all.radius() * 2.2, spacing: 4.0 }),
            materials: &self.models.materials,
            tiles: self.grounds.tiles(!is_theirs),
            ..Staging::around(all).frame(&context.document.scene, &camera, size)
        };
        if frame.tiles.iter().map(|tiles| tiles.count()).sum::<usize>() > MAX_SHADOWED {
            let sees = camera.lens().sees();
            frame.tiles.retain(|tiles| sees(Aabb { min: tiles.origin, max: tiles.origin + CHUNK as f32 }));
            frame.shadow_bounds = Aabb::EMPTY;
        }
        self.draw_pieces(&mut frame, &self.lens(context), is_theirs);
        self.draw_players(&mut frame, is_theirs);
        let is_main = is_theirs == self.walking;
        if let Some(aim) = self.pointing.aim.filter(|_| is_main && self.tool == FurnitureTool::Place) {
            let placement = Piece { yaw: aim.yaw, ..Piece::new("", 0, aim.foot) }.placement();
            let look = Look::Ghost { color: palette::GHOST_IN_HAND, inner: true };
            frame.draws.push(Draw::rigid(&self.models.of(self.held()).mesh, vec![placement], look));
        }
        self.draw_overlay(&mut Pen { frame: &mut frame, camera: &camera }, &self.lens(context), is_theirs);
        frame
    }

    /// Pieces that share an item and a look are one draw.
    fn draw_pieces<'a>(&'a self, frame: &mut Frame<'a>, lens: &Camera, is_theirs: bool) {
        let judge = self.client.judge(lens);
        let ceiling = self.ceiling(is_theirs) as f32;
        let mut batches = BTreeMap::<_, Vec<_>>::new();
        let mut is_chosen = vec![false; self.furnishing.pieces.len()];
        self.chosen.iter().for_each(|&place| is_chosen[place] = true);
        for place in self.here() {
            let piece = &self.furnishing.pieces[place];
            let verdict = self.server.verdict(self.active, place);
            let is_left_out =
                self.server.item_of(piece).is_some_and(|item| judge(item, piece.position) != ClientVerdict::Drawn);
            let style = match verdict {
                Some(verdict) if !verdict.shown => Style::Hidden,
                _ if is_left_out => Style::LeftOut,
                _ => Style::Shown(verdict.map(|verdict| verdict.reason)),
            };
            let is_drawn = match style {
                Style::Shown(reason) => !is_theirs || reason != Some(Reason::Untracked),
                _ => !is_theirs && self.showing.ghosts,
            };
            if is_chosen[place] || is_drawn && piece.position.y < ceiling {
                batches.entry((piece.item, style)).or_default().push(piece.placement());
            }
        }
        let draws = batches
            .into_iter()
            .map(|((item, style), instances)| Draw::rigid(&self.models.of(item).mesh, instances, style.look()));
        frame.draws.extend(draws);
    }

    fn draw_players<'a>(&'a self, frame: &mut Frame<'a>, is_theirs: bool) {
        for (place, visitor) in self.visitors.iter().enumerate() {
            let is_active = place == self.active;
            let is_in_the_way = is_theirs && visitor.foot().distance(self.visitor().foot()) < 0.5;
            if self.furnishing.world(&visitor.world) == self.world() && !is_in_the_way {
                let body = Affine3A::from_scale_rotation_translation(
                    Vec3::splat(PLAYER_HEIGHT),
                    visitor.player.facing(),
                    visitor.foot(),
                );
                let color = if is_active { palette::SIGHT * Vec4::new(1.3, 1.3, 1.3, 1.0) } else { Vec4::ONE };
                frame.draws.push(Draw::rigid(&self.models.figure, vec![body], Look::Tinted { color }));
            }
        }
    }
}

impl Style {
    fn look(self) -> Look {
        match self {
            Self::Shown(reason) => Look::Tinted { color: palette::of_reason(reason) },
            Self::Hidden => Look::Ghost { color: palette::CLOSED.with_w(1.5), inner: false },
            Self::LeftOut => Look::Ghost { color: palette::GHOST, inner: false },
        }
    }
}
