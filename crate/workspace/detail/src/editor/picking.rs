//! What lies under the pointer, as the client draws it, and what a click does to that.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::geometry::{Aabb, Bvh, Ray};
use cullery_core::scene::Mesh;
use cullery_document::Invalid;
use cullery_editor::Pointer;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::verdicts::Verdict;
use super::{Context, Detail, DetailTarget, DetailTool, DetailTopic};

/// How near a click must be to the dot of a hidden object, in pixels.
const DOT_REACH: f32 = 6.0;

/// The BVH of each mesh that has been under the pointer, by its address.
#[derive(Default)]
pub struct BvhCache(BTreeMap<usize, (Arc<Mesh>, Bvh)>);

impl BvhCache {
    fn get_or_build(&mut self, mesh: &Arc<Mesh>) -> &Bvh {
        let new = || (mesh.clone(), Bvh::new(&mesh.positions, &mesh.triangles));
        &self.0.entry(Arc::as_ptr(mesh).addr()).or_insert_with(new).1
    }
}

impl Detail {
    pub(super) fn pick(&mut self, pointer: Pointer, context: &Context) -> Option<DetailTarget> {
        let ray = context.camera.ray(pointer.at.into());
        let at = Vec2::from(pointer.at);
        let pixels = |(actor, point): (usize, Vec3)| Some((actor, context.camera.project(point)?.distance(at)));
        let dots = self.dots().map(|(actor, _)| (actor, self.world.actors[actor].bounds.centre())).filter_map(pixels);
        if let Some((actor, _)) = dots.filter(|dot| dot.1 < DOT_REACH).min_by(|a, b| a.1.total_cmp(&b.1)) {
            return Some(DetailTarget::Actor(actor));
        }

        let ground = self.ground_under(ray).filter(|_| self.backdrop.is_some());
        let mut nearest = (
            ground.map(|point| DetailTarget::Ground(point.xz().into())),
            ground.map_or(f32::MAX, |point| point.distance(ray.origin)),
        );
        for batch in &self.verdicts.seen.all {
            for &(target, placement) in &batch.copies {
                let bounds = self.bounds_of(target);
                // A damage model may lie beside what it stands for.
                if (bounds.centre() - ray.origin).reject_from_normalized(ray.direction).length()
                    <= bounds.radius() * 2.0
                {
                    let inverse = placement.inverse();
                    let local = ray.transformed(&inverse);
                    let hit = inverse
                        .is_finite()
                        .then(|| self.bvhs.get_or_build(&batch.mesh).first_hit(local, nearest.1, |_| true));
                    if let Some(hit) = hit.flatten() {
                        nearest = (Some(target), hit.distance);
                    }
                }
            }
        }
        nearest.0
    }

    pub(super) fn click_at(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        if self.tool == DetailTool::Place {
            let point = self.ground_under(context.camera.ray(pointer.at.into()));
            return point.map_or(Ok(()), |point| self.move_to(point.xz(), context));
        }
        let target = self.pick(pointer, context);
        self.select(target);
        match target.filter(|_| self.tool == DetailTool::Hit) {
            Some(DetailTarget::Actor(actor)) if self.is_targetable(DetailTarget::Actor(actor)) => {
                self.hit(actor, self.work.deployment.settings.hit * if pointer.shift { -1.0 } else { 1.0 })
            }
            Some(DetailTarget::Actor(_) | DetailTarget::Group(_)) => {
                return Err(Invalid::Refused(
                    "This player cannot target that, since it is abstracted or hidden. Go closer, or turn off abstraction.",
                ));
            }
            _ => {}
        }
        Ok(())
    }

    /// If the inspector shows a model, it changes to that of the selected object.
    pub(super) fn select(&mut self, target: Option<DetailTarget>) {
        self.selected = target.filter(|&target| self.exists(target));
        if let Some(DetailTarget::Actor(actor)) =
            self.selected.filter(|_| matches!(self.topic, DetailTopic::Model { .. }))
        {
            self.topic = DetailTopic::Model { name: self.scene.name_of(self.world.actors[actor].prototype).into() };
        }
    }

    pub(super) fn exists(&self, target: DetailTarget) -> bool {
        match target {
            DetailTarget::Actor(actor) => actor < self.world.actors.len(),
            DetailTarget::Group(group) => group < self.world.groups.len(),
            DetailTarget::Ground(_) => self.backdrop.is_some(),
        }
    }

    pub(super) fn is_targetable(&self, target: DetailTarget) -> bool {
        matches!(target, DetailTarget::Actor(actor) if matches!(self.verdicts.per_actor[actor], Verdict::Lod(lod_state) if lod_state.is_targetable()))
    }

    pub(super) fn bounds_of(&self, target: DetailTarget) -> Aabb {
        match target {
            DetailTarget::Actor(actor) => self.world.actors[actor].bounds,
            DetailTarget::Group(group) => self.world.groups[group].lod_group.bounds,
            DetailTarget::Ground(at) => Aabb::around([self.ground(at.into())]).grown(1.0),
        }
    }

    fn ground_under(&self, ray: Ray) -> Option<Vec3> {
        match &self.backdrop {
            Some(backdrop) => backdrop.terrain().raycast(ray, backdrop.bounds()),
            None => Some((self.floor - ray.origin.y) / ray.direction.y)
                .filter(|along| (0.0..1e5).contains(along))
                .map(|along| ray.at(along)),
        }
    }
}
