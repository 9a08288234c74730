//! The picture, and the marks over it.

use std::f32::consts::TAU;

use cullery_core::detail::{Condition, DetailRole, LodState};
use cullery_core::geometry::{Aabb, scattered};
use cullery_render::outdoors::{Batch, Plants};
use cullery_render::{Coat, Draw, Frame, Look};
use glam::{UVec2, Vec2, Vec3, Vec4};

use super::gallery::Gallery;
use super::verdicts::{Lot, Ruling};
use super::{Detail, DetailTool, DetailTopic, Mark, System};
use crate::camera::EditorCamera;
use crate::marks::Pen;
use crate::palette;
use crate::staging::Staging;
use crate::vegetation::Guests;
use crate::workspace::{Context, Workspace};

/// By [`TextureDetail`](cullery_core::detail::TextureDetail).
const BLUR: [f32; 3] = [0.0, 2.0, 4.5];
const MAX_DOTS: usize = 4000;
const RING_STRETCHES: usize = 64;
const ARC_STRETCHES: usize = 12;

impl Detail {
    /// What the landscape is to draw besides itself.
    pub(super) fn guests(&self, camera: &EditorCamera) -> Guests {
        let batch = |lot: &Lot| Batch {
            mesh: lot.mesh.clone(),
            is_generated: false,
            coat: self.coat(lot),
            plants: Plants::Loose(lot.copies.iter().map(|&(_, placement)| [placement; 2]).collect()),
        };
        let is_solid = |lot: &&Lot| !matches!(lot.copies[0].0, Mark::Actor(actor) if self.cast.actors[actor].role == DetailRole::Effect);
        let [steps, effect_steps] =
            [DetailRole::Scenery, DetailRole::Effect].map(|role| self.steps_around(role, camera).total());
        Guests {
            seen: self.verdicts.seen.all.iter().map(batch).collect(),
            casters: self
                .verdicts
                .seen
                .all
                .iter()
                .chain(&self.verdicts.unseen.all)
                .filter(is_solid)
                .map(batch)
                .collect(),
            steps,
            effect_steps,
        }
    }

    pub(super) fn main_picture<'a>(&'a self, context: &'a Context) -> Frame<'a> {
        if let Some(gallery) = &self.gallery {
            return gallery_picture(gallery, context);
        }
        let mut frame = self
            .backdrop
            .as_ref()
            .map_or_else(|| self.set(context, &context.camera, context.pixels), |backdrop| backdrop.frame(context));
        let pen = &mut Pen { frame: &mut frame, camera: &context.camera };
        self.dots().for_each(|(actor, system)| {
            pen.dot(self.cast.actors[actor].bounds.centre(), 3.5, palette::of_system(system))
        });
        self.mark_areas(pen);
        self.mark_siege(pen);
        if let Some(frozen) = self.frozen.as_ref().filter(|_| self.backdrop.is_none()) {
            pen.frustum(frozen, 0.0, palette::SIGHT);
        }
        let pointed = self.pointed.filter(|&mark| Some(mark) != self.selected && !matches!(mark, Mark::Ground(_)));
        pointed.into_iter().for_each(|mark| {
            self.outline(pen, mark, 1.5, if self.is_targetable(mark) { palette::OPEN } else { palette::CLOSED })
        });
        self.selected.into_iter().for_each(|mark| self.outline(pen, mark, 2.0, palette::CHOSEN));
        frame
    }

    pub(super) fn frozen_picture<'a>(&'a self, context: &'a Context, size: UVec2) -> Option<Frame<'a>> {
        let frozen = self.frozen.as_ref()?;
        self.backdrop
            .as_ref()
            .map_or_else(|| Some(self.set(context, frozen, size)), |backdrop| backdrop.inset(context, size))
    }

    /// The actors in view that some system hides, if they are marked.
    pub(super) fn dots(&self) -> impl Iterator<Item = (usize, System)> {
        let hidden = self.verdicts.rulings.iter().enumerate().filter_map(|(actor, ruling)| match *ruling {
            Ruling::Hidden(system) => Some((actor, system)),
            Ruling::Judged(LodState::Dropped) => Some((actor, System::Detail)),
            _ => None,
        });
        hidden.take(if self.shows_marks { MAX_DOTS } else { 0 })
    }

    /// With no terrain, the settlement stands on a grid.
    fn set<'a>(&'a self, context: &'a Context, camera: &EditorCamera, size: UVec2) -> Frame<'a> {
        let bounds = Aabb { min: self.extent.min.with_y(self.floor), ..self.extent };
        let draw = |lot: &'a Lot| {
            Draw::rigid(&lot.mesh, lot.copies.iter().map(|copy| copy.1).collect(), Look::Plain(self.coat(lot)))
        };
        Frame {
            draws: self.verdicts.seen.all.iter().map(draw).collect(),
            ..Staging::around(bounds).frame(&context.document.scene, camera, size)
        }
    }

    fn coat(&self, lot: &Lot) -> Coat {
        Coat {
            blur: BLUR[lot.textures as usize],
            paint: if self.shows_colours { palette::of_guise(lot.guise) } else { Vec4::ZERO },
        }
    }

    /// What cannot be targeted is dashed.
    fn outline(&self, pen: &mut Pen, mark: Mark, width: f32, color: Vec4) {
        let bounds = self.bounds_of(mark);
        let corners = self.bounds_of(mark).corners();
        match mark {
            Mark::Ground(_) => pen.pin(bounds.centre(), color),
            _ if self.is_targetable(mark) => pen.box_edges(bounds, width, color),
            _ => [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6]]
                .into_iter()
                .for_each(|face| pen.dashed_outline(&face.map(|corner| corners[corner]), width, color)),
        }
    }

    fn mark_areas(&self, pen: &mut Pen) {
        let deployment = &self.section.deployment;
        let is_placing = self.tool == DetailTool::Place;
        for (place, (district, unrest)) in deployment.districts.iter().zip(&self.situation.areas).enumerate() {
            if self.topic == (DetailTopic::Area { place }) {
                self.ring(pen, district.at, district.radius, 2.0, palette::CHOSEN);
            } else if is_placing || self.shows_colours {
                self.ring(
                    pen,
                    district.at,
                    district.radius,
                    1.5,
                    if unrest.conflict == Default::default() { palette::OPEN } else { palette::CLOSED },
                );
            }
        }
        if let DetailTopic::Force { place } = self.topic {
            pen.pin(self.ground(deployment.forces[place].at), palette::CHOSEN);
        }
        let dead = self.siege.conditions.iter().filter(|&&condition| condition == Condition::InDeadArea).count();
        let radius = deployment.settings.unit_height * 2.0;
        if dead > 0 || is_placing {
            self.ring(pen, deployment.dead_area, radius, 1.5, palette::IDLE);
        }
        for Vec2 { x: out, y: around } in (0..dead.min(MAX_DOTS)).map(scattered) {
            pen.dot(
                self.ground(deployment.dead_area + Vec2::from_angle(around * TAU) * out.sqrt() * radius),
                3.0,
                palette::IDLE,
            );
        }
    }

    fn mark_siege(&self, pen: &mut Pen) {
        for &[from, to] in self.siege.shots.iter().filter(|_| self.siege.playing) {
            let point = |stretch: usize| {
                let along = stretch as f32 / ARC_STRETCHES as f32;
                from.lerp(to, along) + Vec3::Y * from.distance(to) * along * (1.0 - along)
            };
            let fading = |stretch: usize| palette::SIGHT.with_w(0.7 * (stretch + 1) as f32 / ARC_STRETCHES as f32);
            (0..ARC_STRETCHES).for_each(|stretch| pen.line([point(stretch), point(stretch + 1)], 1.2, fading(stretch)));
        }
        let waiting = self
            .cast
            .actors
            .iter()
            .zip(&self.siege.conditions)
            .filter(|(_, condition)| **condition == Condition::Respawning);
        for corners in waiting.take(MAX_DOTS / 20).map(|(actor, _)| actor.bounds.corners()) {
            pen.dashed_outline(&[0, 1, 5, 4].map(|corner| corners[corner]), 1.0, palette::OPEN);
        }
    }

    fn ring(&self, pen: &mut Pen, centre: Vec2, radius: f32, width: f32, color: Vec4) {
        let point = |stretch: usize| {
            self.ground(centre + Vec2::from_angle(TAU * stretch as f32 / RING_STRETCHES as f32) * radius)
        };
        pen.outline(&(0..RING_STRETCHES).map(point).collect::<Vec<_>>(), width, color);
    }
}

fn gallery_picture<'a>(gallery: &'a Gallery, context: &'a Context) -> Frame<'a> {
    let parts = gallery.exhibits.iter().flat_map(|exhibit| &exhibit.parts);
    let draws = parts.map(|(mesh, placement)| Draw::rigid(mesh, vec![*placement], Look::Plain(Coat::default())));
    Frame {
        draws: draws.collect(),
        ..Staging::around(gallery.bounds).frame(&context.document.scene, &context.camera, context.pixels)
    }
}
