//! The landscape as the ground of another workspace, which moves the camera and brings things of its own.

use cullery_core::geometry::Aabb;
use cullery_core::vegetation::GrassSettings;
use cullery_render::outdoors::Batch;

use super::Vegetation;
use crate::camera::EditorCamera;
use crate::workspace::Context;

/// So many steps halve the distances at which plants change their level, and the number of blades.
const STEPS_TO_HALVE: f32 = 3.0;

#[derive(Default)]
pub struct Guests {
    pub seen: Vec<Batch>,
    pub casters: Vec<Batch>,
    /// What adaptive detail takes from the plants, and from the leaves on the wind.
    pub steps: f32,
    pub effect_steps: f32,
}

impl Guests {
    pub(super) fn fineness(&self) -> f32 {
        (-self.steps / STEPS_TO_HALVE).exp2()
    }

    pub(super) fn share_of_effects(&self) -> f32 {
        (-self.effect_steps.max(0.0)).exp2()
    }

    pub(super) fn thinned(&self, grass: GrassSettings) -> GrassSettings {
        let share = self.fineness().min(1.0).sqrt();
        GrassSettings { density: grass.density * share, draw_distance: grass.draw_distance * share, ..grass }
    }
}

impl Vegetation {
    /// In place of `advance`. Returns whether anything still moves.
    pub(crate) fn host(
        &mut self,
        guests: Guests,
        frozen: Option<&EditorCamera>,
        seconds: f32,
        context: &Context,
    ) -> bool {
        self.guests = guests;
        self.frozen = frozen.cloned();
        self.life.advance(seconds, glam::Vec2::ZERO, &self.baked.terrain, &self.section);
        self.live(seconds, context)
    }

    pub(crate) fn bounds(&self) -> Aabb {
        self.bounds
    }

    pub(crate) fn show_plants(&mut self, shown: bool) {
        self.is_settled &= std::mem::replace(&mut self.shows_plants, shown) == shown;
    }

    /// Of the plants that are drawn: as they are, and at their finest.
    pub(crate) fn triangles(&self) -> [f64; 2] {
        [self.view.counts.triangles, self.view.counts.full_triangles]
    }
}
