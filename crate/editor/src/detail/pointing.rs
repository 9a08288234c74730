//! What lies under the pointer, as the client draws it, and what a click does to that.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::geometry::{Aabb, Bvh, Ray};
use cullery_core::scene::Mesh;
use cullery_document::Invalid;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::verdicts::Ruling;
use super::{Detail, DetailTool, DetailTopic, Mark};
use crate::action::Pointer;
use crate::workspace::Context;

/// How near a click must be to the dot of a hidden thing, in pixels.
const DOT_REACH: f32 = 6.0;

/// The hierarchies of the meshes that have been pointed at, by their addresses.
#[derive(Default)]
pub struct Hierarchies(BTreeMap<usize, (Arc<Mesh>, Bvh)>);

impl Hierarchies {
    fn of(&mut self, mesh: &Arc<Mesh>) -> &Bvh {
        let new = || (mesh.clone(), Bvh::new(&mesh.positions, &mesh.triangles));
        &self.0.entry(Arc::as_ptr(mesh).addr()).or_insert_with(new).1
    }
}

impl Detail {
    pub(super) fn under(&mut self, pointer: Pointer, context: &Context) -> Option<Mark> {
        let ray = context.camera.ray(pointer.at.into());
        let at = Vec2::from(pointer.at);
        let pixels = |(actor, point): (usize, Vec3)| Some((actor, context.camera.project(point)?.distance(at)));
        let dots = self.dots().map(|(actor, _)| (actor, self.cast.actors[actor].bounds.centre())).filter_map(pixels);
        if let Some((actor, _)) = dots.filter(|dot| dot.1 < DOT_REACH).min_by(|a, b| a.1.total_cmp(&b.1)) {
            return Some(Mark::Actor(actor));
        }

        let ground = self.ground_under(ray).filter(|_| self.backdrop.is_some());
        let mut nearest = (
            ground.map(|point| Mark::Ground(point.xz().into())),
            ground.map_or(f32::MAX, |point| point.distance(ray.origin)),
        );
        for lot in &self.verdicts.seen.all {
            for &(mark, placement) in &lot.copies {
                let bounds = self.bounds_of(mark);
                // A damage model may lie beside what it stands for.
                if (bounds.centre() - ray.origin).reject_from_normalized(ray.direction).length()
                    <= bounds.radius() * 2.0
                {
                    let inverse = placement.inverse();
                    let local = ray.transformed(&inverse);
                    let hit = inverse
                        .is_finite()
                        .then(|| self.hierarchies.of(&lot.mesh).first_hit(local, nearest.1, |_| true));
                    nearest = hit.flatten().map_or(nearest, |hit| (Some(mark), hit.distance));
                }
            }
        }
        nearest.0
    }

    pub(super) fn click_at(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        if self.tool == DetailTool::Place {
            let point = self.ground_under(context.camera.ray(pointer.at.into()));
            return point.map_or(Ok(()), |point| self.put_at(point.xz(), context));
        }
        let mark = self.under(pointer, context);
        self.select(mark);
        match mark.filter(|_| self.tool == DetailTool::Hit) {
            Some(Mark::Actor(actor)) if self.is_targetable(Mark::Actor(actor)) => {
                self.hit(actor, self.section.deployment.settings.hit * if pointer.shift { -1.0 } else { 1.0 })
            }
            Some(Mark::Actor(_) | Mark::Band(_)) => {
                return Err(Invalid::Refused(
                    "This player cannot target that, since it is abstracted or hidden. Go closer, or turn off abstraction.",
                ));
            }
            _ => {}
        }
        Ok(())
    }

    /// An inspector that shows a model follows to the object's.
    pub(super) fn select(&mut self, mark: Option<Mark>) {
        self.selected = mark.filter(|&mark| self.exists(mark));
        if let Some(Mark::Actor(actor)) = self.selected.filter(|_| matches!(self.topic, DetailTopic::Model { .. })) {
            self.topic = DetailTopic::Model { name: self.settlement.name_of(self.cast.actors[actor].design).into() };
        }
    }

    pub(super) fn exists(&self, mark: Mark) -> bool {
        match mark {
            Mark::Actor(actor) => actor < self.cast.actors.len(),
            Mark::Band(band) => band < self.cast.bands.len(),
            Mark::Ground(_) => self.backdrop.is_some(),
        }
    }

    pub(super) fn is_targetable(&self, mark: Mark) -> bool {
        matches!(mark, Mark::Actor(actor) if matches!(self.verdicts.rulings[actor], Ruling::Judged(guise) if guise.is_targetable()))
    }

    pub(super) fn bounds_of(&self, mark: Mark) -> Aabb {
        match mark {
            Mark::Actor(actor) => self.cast.actors[actor].bounds,
            Mark::Band(band) => self.cast.bands[band].group.bounds,
            Mark::Ground(at) => Aabb::around([self.ground(at.into())]).grown(1.0),
        }
    }

    fn ground_under(&self, ray: Ray) -> Option<Vec3> {
        match &self.backdrop {
            Some(backdrop) => backdrop.terrain().cast(ray, backdrop.bounds()),
            None => Some((self.floor - ray.origin.y) / ray.direction.y)
                .filter(|along| (0.0..1e5).contains(along))
                .map(|along| ray.at(along)),
        }
    }
}
