//! Builds the frame, with its overlays.

use std::f32::consts::TAU;

use cullery_core::detail::{Condition, DetailRole, LodState};
use cullery_core::geometry::{Aabb, r2_point};
use cullery_editor::marks::Pen;
use cullery_editor::staging::Staging;
use cullery_editor::{EditorCamera, palette};
use cullery_render::outdoors::{Batch, Instances};
use cullery_render::{Draw, Frame, MaterialOverride, Shading};
use cullery_vegetation::Guests;
use glam::{UVec2, Vec2, Vec3, Vec4};

use super::gallery::Gallery;
use super::palette::{lod_state_color, system_color};
use super::verdicts::{DrawBatch, Verdict};
use super::{Context, Detail, DetailTarget, DetailTool, DetailTopic, System};

/// The mip bias of each [`TextureDetail`](cullery_core::detail::TextureDetail).
const MIP_BIASES: [f32; 3] = [0.0, 2.0, 4.5];
const MAX_DOTS: usize = 4000;
const RING_SEGMENTS: usize = 64;
const ARC_SEGMENTS: usize = 12;

impl Detail {
    /// What the backdrop is to draw besides the terrain and its plants.
    pub(super) fn guests(&self, camera: &EditorCamera) -> Guests {
        let to_guest = |batch: &DrawBatch| Batch {
            mesh: batch.mesh.clone(),
            is_generated: false,
            material_override: self.material_override(batch),
            instances: Instances::Transforms(batch.copies.iter().map(|&(_, placement)| [placement; 2]).collect()),
        };
        let casts_shadow = |batch: &&DrawBatch| match batch.copies[0].0 {
            DetailTarget::Actor(actor) => self.world.actors[actor].role != DetailRole::Effect,
            _ => true,
        };
        let [lod_bias, effect_bias] =
            [DetailRole::Scenery, DetailRole::Effect].map(|role| self.bias_around(role, camera).total());
        Guests {
            seen: self.verdicts.seen.all.iter().map(to_guest).collect(),
            casters: self
                .verdicts
                .seen
                .all
                .iter()
                .chain(&self.verdicts.unseen.all)
                .filter(casts_shadow)
                .map(to_guest)
                .collect(),
            lod_bias,
            effect_bias,
        }
    }

    pub(super) fn main_frame<'a>(&'a self, context: &'a Context) -> Frame<'a> {
        if let Some(gallery) = &self.gallery {
            return gallery_frame(gallery, context);
        }
        let mut frame = match &self.backdrop {
            Some(backdrop) => with_scene_materials(backdrop.frame(&context.camera, context.pixels), context),
            None => self.frame_on_grid(context, &context.camera, context.pixels),
        };
        let pen = &mut Pen { frame: &mut frame, camera: &context.camera };
        for (actor, system) in self.dots() {
            pen.dot(self.world.actors[actor].bounds.centre(), 3.5, system_color(system));
        }
        self.draw_areas(pen);
        self.draw_siege(pen);
        if let Some(frozen) = self.frozen.as_ref().filter(|_| self.backdrop.is_none()) {
            pen.frustum(frozen, 0.0, palette::SIGHT);
        }
        let hovered =
            self.hovered.filter(|&target| Some(target) != self.selected && !matches!(target, DetailTarget::Ground(_)));
        if let Some(target) = hovered {
            let color = if self.is_targetable(target) { palette::OPEN } else { palette::HIDDEN };
            self.draw_outline(pen, target, 1.5, color);
        }
        if let Some(target) = self.selected {
            self.draw_outline(pen, target, 2.0, palette::SELECTED);
        }
        frame
    }

    pub(super) fn frozen_frame<'a>(&'a self, context: &'a Context, size: UVec2) -> Option<Frame<'a>> {
        let frozen = self.frozen.as_ref()?;
        Some(match &self.backdrop {
            Some(backdrop) => with_scene_materials(backdrop.inset(size)?, context),
            None => self.frame_on_grid(context, frozen, size),
        })
    }

    /// The actors in view that some system hides, if they are marked.
    pub(super) fn dots(&self) -> impl Iterator<Item = (usize, System)> {
        let hidden = self.verdicts.per_actor.iter().enumerate().filter_map(|(actor, verdict)| match *verdict {
            Verdict::Hidden(system) => Some((actor, system)),
            Verdict::Lod(LodState::Dropped) => Some((actor, System::Detail)),
            _ => None,
        });
        hidden.take(if self.shows_marks { MAX_DOTS } else { 0 })
    }

    /// With no terrain, the scene stands on a grid.
    fn frame_on_grid<'a>(&'a self, context: &'a Context, camera: &EditorCamera, size: UVec2) -> Frame<'a> {
        let bounds = Aabb { min: self.extent.min.with_y(self.floor), ..self.extent };
        let draw = |batch: &'a DrawBatch| {
            Draw::rigid(
                &batch.mesh,
                batch.copies.iter().map(|copy| copy.1).collect(),
                Shading::Overridden(self.material_override(batch)),
            )
        };
        Frame {
            draws: self.verdicts.seen.all.iter().map(draw).collect(),
            ..Staging::around(bounds).frame(&context.document.assets.gltf, camera, size)
        }
    }

    fn material_override(&self, batch: &DrawBatch) -> MaterialOverride {
        MaterialOverride {
            mip_bias: MIP_BIASES[batch.textures as usize],
            color: if self.shows_colours { lod_state_color(batch.lod_state) } else { Vec4::ZERO },
        }
    }

    /// Outlines a target, with dashes if the player cannot target it.
    fn draw_outline(&self, pen: &mut Pen, target: DetailTarget, width: f32, color: Vec4) {
        let bounds = self.bounds_of(target);
        let corners = bounds.corners();
        match target {
            DetailTarget::Ground(_) => pen.pin(bounds.centre(), color),
            _ if self.is_targetable(target) => pen.box_edges(bounds, width, color),
            _ => {
                for face in [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6]] {
                    pen.dashed_outline(&face.map(|corner| corners[corner]), width, color);
                }
            }
        }
    }

    fn draw_areas(&self, pen: &mut Pen) {
        let deployment = &self.work.deployment;
        let is_placing = self.tool == DetailTool::Place;
        for (index, (district, activity)) in deployment.districts.iter().zip(&self.situation.areas).enumerate() {
            if self.topic == (DetailTopic::Area { index }) {
                self.draw_ring(pen, district.at, district.radius, 2.0, palette::SELECTED);
            } else if is_placing || self.shows_colours {
                self.draw_ring(
                    pen,
                    district.at,
                    district.radius,
                    1.5,
                    if activity.conflict == Default::default() { palette::OPEN } else { palette::HIDDEN },
                );
            }
        }
        if let DetailTopic::Force { index } = self.topic {
            pen.pin(self.ground(deployment.forces[index].at), palette::SELECTED);
        }
        let dead = self.siege.conditions.iter().filter(|&&condition| condition == Condition::InDeadArea).count();
        let radius = deployment.settings.unit_height * 2.0;
        if dead > 0 || is_placing {
            self.draw_ring(pen, deployment.dead_area, radius, 1.5, palette::IDLE);
        }
        for Vec2 { x: out, y: around } in (0..dead.min(MAX_DOTS)).map(r2_point) {
            pen.dot(
                self.ground(deployment.dead_area + Vec2::from_angle(around * TAU) * out.sqrt() * radius),
                3.0,
                palette::IDLE,
            );
        }
    }

    fn draw_siege(&self, pen: &mut Pen) {
        for &[from, to] in self.siege.shots.iter().filter(|_| self.siege.playing) {
            let point = |segment: usize| {
                let along = segment as f32 / ARC_SEGMENTS as f32;
                from.lerp(to, along) + Vec3::Y * from.distance(to) * along * (1.0 - along)
            };
            let fading = |segment: usize| palette::SIGHT.with_w(0.7 * (segment + 1) as f32 / ARC_SEGMENTS as f32);
            for segment in 0..ARC_SEGMENTS {
                pen.line([point(segment), point(segment + 1)], 1.2, fading(segment));
            }
        }
        let waiting = self
            .world
            .actors
            .iter()
            .zip(&self.siege.conditions)
            .filter(|(_, condition)| **condition == Condition::Respawning);
        for corners in waiting.take(MAX_DOTS / 20).map(|(actor, _)| actor.bounds.corners()) {
            pen.dashed_outline(&[0, 1, 5, 4].map(|corner| corners[corner]), 1.0, palette::OPEN);
        }
    }

    fn draw_ring(&self, pen: &mut Pen, centre: Vec2, radius: f32, width: f32, color: Vec4) {
        let point = |segment: usize| {
            self.ground(centre + Vec2::from_angle(TAU * segment as f32 / RING_SEGMENTS as f32) * radius)
        };
        pen.outline(&(0..RING_SEGMENTS).map(point).collect::<Vec<_>>(), width, color);
    }
}

fn gallery_frame<'a>(gallery: &'a Gallery, context: &'a Context) -> Frame<'a> {
    let parts =
        (0..gallery.items.len()).filter(|&item| gallery.is_shown(item)).flat_map(|item| &gallery.items[item].parts);
    let draws = parts
        .map(|(mesh, placement)| Draw::rigid(mesh, vec![*placement], Shading::Overridden(MaterialOverride::default())));
    Frame {
        draws: draws.collect(),
        ..Staging::around(gallery.bounds).frame(&context.document.assets.gltf, &context.camera, context.pixels)
    }
}

/// The backdrop's plants are generated and have no materials, so its frames can use the scene's.
fn with_scene_materials<'a>(frame: Frame<'a>, context: &'a Context) -> Frame<'a> {
    let gltf = &context.document.assets.gltf;
    Frame { materials: &gltf.materials, images: &gltf.images, ..frame }
}
