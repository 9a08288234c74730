//! The blocks, the pieces and the players, in the first-person view and in the overview.

use std::collections::BTreeMap;

use cullery_core::furniture::{CHUNK, ClientVerdict, PLAYER_HEIGHT, Piece, Reason};
use cullery_core::geometry::{Aabb, Camera};
use cullery_editor::marks::Pen;
use cullery_editor::palette;
use cullery_editor::staging::Staging;
use cullery_render::{Draw, Frame, Ground, Shading};
use glam::{Affine3A, UVec2, Vec3, Vec4, vec3};

use super::palette::{PREVIEW, reason_color};
use super::{Context, Furniture, FurnitureTool};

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
    /// The player's view if `is_first_person`, and otherwise the overview.
    pub(super) fn build_frame<'a>(&'a self, context: &'a Context, size: UVec2, is_first_person: bool) -> Frame<'a> {
        let camera = self.camera(context, is_first_person);
        let all = self.scene_bounds();
        let mut frame = Frame {
            sun: SUN.normalize(),
            ground: Some(Ground { centre: all.centre().with_y(-0.01), radius: all.radius() * 2.2, spacing: 4.0 }),
            tiles: self.voxels.tiles(!is_first_person),
            ..Staging::around(all).frame(&self.models.scene, &camera, size)
        };
        if frame.tiles.iter().map(|tiles| tiles.count()).sum::<usize>() > MAX_SHADOWED {
            let sees = camera.to_camera().frustum_test();
            frame.tiles.retain(|tiles| sees(Aabb { min: tiles.origin, max: tiles.origin + CHUNK as f32 }));
            frame.shadow_bounds = Aabb::EMPTY;
        }
        self.draw_pieces(&mut frame, &self.player_camera(context), is_first_person);
        self.draw_players(&mut frame, is_first_person);
        let is_main = is_first_person == self.walking;
        if let Some(aim) = self.pointer_state.aim.filter(|_| is_main && self.tool == FurnitureTool::Place) {
            let placement = Piece { yaw: aim.yaw, ..Piece::new("", 0, aim.foot) }.transform();
            let shading = Shading::Ghost { color: PREVIEW, inner: true };
            frame.draws.push(Draw::rigid(&self.models.of(self.held_item_index()).mesh, vec![placement], shading));
        }
        self.draw_overlay(
            &mut Pen { frame: &mut frame, camera: &camera },
            &self.player_camera(context),
            is_first_person,
        );
        frame
    }

    /// Pieces that share an item and their shading are one draw.
    fn draw_pieces<'a>(&'a self, frame: &mut Frame<'a>, player_camera: &Camera, is_first_person: bool) {
        let judge = self.client.culler(player_camera);
        let ceiling = self.ceiling(is_first_person) as f32;
        let mut batches = BTreeMap::<_, Vec<_>>::new();
        let mut is_selected = vec![false; self.resolved.pieces.len()];
        for &index in &self.selected {
            is_selected[index] = true;
        }
        for index in self.pieces_in_world() {
            let piece = &self.resolved.pieces[index];
            let verdict = self.server.verdict(self.active_player, index);
            let is_left_out =
                self.server.item_of(piece).is_some_and(|item| judge(item, piece.position) != ClientVerdict::Drawn);
            let style = match verdict {
                Some(verdict) if !verdict.shown => Style::Hidden,
                _ if is_left_out => Style::LeftOut,
                _ => Style::Shown(verdict.map(|verdict| verdict.reason)),
            };
            let is_drawn = match style {
                Style::Shown(reason) => !is_first_person || reason != Some(Reason::Untracked),
                _ => !is_first_person && self.overlays.ghosts,
            };
            if is_selected[index] || is_drawn && piece.position.y < ceiling {
                batches.entry((piece.item, style)).or_default().push(piece.transform());
            }
        }
        let draws = batches.into_iter().map(|((item, style), instances)| {
            let model = self.models.of(item);
            let shows_textures = is_first_person && self.overlays.textures && matches!(style, Style::Shown(_));
            match model.textured.as_ref().filter(|_| shows_textures) {
                Some(mesh) => Draw::rigid(mesh, instances, Shading::Tinted { color: Vec4::ONE }),
                None => Draw::rigid(&model.mesh, instances, style.shading()),
            }
        });
        frame.draws.extend(draws);
    }

    fn draw_players<'a>(&'a self, frame: &mut Frame<'a>, is_first_person: bool) {
        for (index, player) in self.players.iter().enumerate() {
            let is_active = index == self.active_player;
            let is_in_the_way = is_first_person && player.foot().distance(self.player().foot()) < 0.5;
            if self.resolved.world(&player.world) == self.world() && !is_in_the_way {
                let body = Affine3A::from_scale_rotation_translation(
                    Vec3::splat(PLAYER_HEIGHT),
                    player.controller.facing(),
                    player.foot(),
                );
                let color = if is_active { palette::SIGHT * Vec4::new(1.3, 1.3, 1.3, 1.0) } else { Vec4::ONE };
                frame.draws.push(Draw::rigid(&self.models.figure, vec![body], Shading::Tinted { color }));
            }
        }
    }
}

impl Style {
    fn shading(self) -> Shading {
        match self {
            Self::Shown(reason) => Shading::Tinted { color: reason_color(reason) },
            Self::Hidden => Shading::Ghost { color: palette::HIDDEN.with_w(1.5), inner: false },
            Self::LeftOut => Shading::Ghost { color: palette::GHOST, inner: false },
        }
    }
}
