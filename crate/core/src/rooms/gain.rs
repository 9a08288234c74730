//! What room culling saves, over views from all over a level.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Level, RoomSettings, View};
use crate::geometry::r2_point;

const MAX_EYES: usize = 300;
const HEADINGS: usize = 4;

/// What a view draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct DrawCost {
    /// The triangles of the objects that are drawn.
    pub triangles: f32,
    /// One for each material of each of those objects.
    pub draw_calls: f32,
}

/// The cost of views with and without room culling.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gain {
    /// How many views were measured.
    pub views: usize,
    /// The mean with frustum culling alone.
    pub before: DrawCost,
    /// The mean with room culling.
    pub after: DrawCost,
    /// The cost of the view that draws the most triangles with room culling.
    pub worst: DrawCost,
    /// Where that view is from.
    pub worst_eye: Vec3,
    /// The direction that it looks in.
    pub worst_forward: Vec3,
}

impl Level {
    /// Compares what this level draws with what `before` draws by its frustum alone, in horizontal views from some of
    /// `eyes`. None if there is no eye.
    pub fn measure_gain(&self, before: &Level, eyes: &[Vec3], settings: &RoomSettings) -> Option<Gain> {
        let chosen = eyes.iter().step_by(eyes.len().div_ceil(MAX_EYES).max(1)).enumerate();
        let cameras = chosen.flat_map(|(index, &eye)| {
            let heading =
                move |step: usize| Vec2::from_angle(TAU * (step as f32 + r2_point(index).x) / HEADINGS as f32);
            (0..HEADINGS).map(heading).map(move |toward| settings.camera(eye, Vec3::new(toward.x, 0.0, toward.y)))
        });
        let costs: Vec<_> = cameras
            .map(|camera| (camera, before.cost(&before.view_without_rooms(&camera)), self.cost(&self.view(&camera))))
            .collect();
        let &(camera, _, worst) = costs.iter().max_by(|a, b| a.2.triangles.total_cmp(&b.2.triangles))?;
        Some(Gain {
            views: costs.len(),
            before: mean(costs.iter().map(|cost| cost.1)),
            after: mean(costs.iter().map(|cost| cost.2)),
            worst,
            worst_eye: camera.eye,
            worst_forward: camera.forward,
        })
    }

    fn cost(&self, view: &View) -> DrawCost {
        let objects = view.drawn.iter().map(|&object| self.contents.instances_of(object));
        let triangles: usize = objects.clone().flatten().map(|instance| instance.triangles().len()).sum();
        let draw_calls: usize = objects.filter_map(<[_]>::first).map(|instance| instance.mesh().primitives.len()).sum();
        DrawCost { triangles: triangles as f32, draw_calls: draw_calls as f32 }
    }
}

fn mean(costs: impl ExactSizeIterator<Item = DrawCost> + Clone) -> DrawCost {
    let count = costs.len() as f32;
    DrawCost {
        triangles: costs.clone().map(|cost| cost.triangles / count).sum(),
        draw_calls: costs.map(|cost| cost.draw_calls / count).sum(),
    }
}
