//! The landscape as the ground of another workspace, which moves the camera and brings meshes of its own.

use cullery_core::geometry::Aabb;
use cullery_core::landscape::{GrassSettings, Terrain};
use cullery_editor::{EditorCamera, WorkspaceEditor};
use cullery_render::outdoors::Batch;
use cullery_render::{Frame, Statistics};
use glam::{UVec2, Vec2};

use super::{Context, Vegetation};
use crate::document::{Assets, Document, Work};

/// This much LOD bias halves the distances at which plants change their LOD, and the number of blades.
const BIAS_TO_HALVE: f32 = 3.0;

/// What the host adds to the landscape. Its batches use the materials and the images that it sets on the frame.
#[derive(Default)]
pub struct Guests {
    /// What the camera draws.
    pub seen: Vec<Batch>,
    /// What casts shadows.
    pub casters: Vec<Batch>,
    /// The LOD bias of the plants and the grass. Higher is coarser.
    pub lod_bias: f32,
    /// Each unit of this halves the number of leaf particles.
    pub effect_bias: f32,
}

impl Guests {
    /// The factor on the distances at which plants change their LOD.
    pub(super) fn lod_scale(&self) -> f32 {
        (-self.lod_bias / BIAS_TO_HALVE).exp2()
    }

    pub(super) fn share_of_effects(&self) -> f32 {
        (-self.effect_bias.max(0.0)).exp2()
    }

    pub(super) fn thin_grass(&self, grass: GrassSettings) -> GrassSettings {
        let share = self.lod_scale().min(1.0).sqrt();
        GrassSettings { density: grass.density * share, draw_distance: grass.draw_distance * share, ..grass }
    }
}

/// A planted terrain that is shown and never edited.
pub struct Backdrop {
    vegetation: Vegetation,
    context: Context,
}

impl Backdrop {
    /// Makes `camera` an outdoor one that overlooks the terrain.
    /// None if the terrain has not been baked. That is left to the jobs, so that a viewer need not hold the code for it.
    pub fn new(assets: Assets, work: Work, camera: &mut EditorCamera) -> Option<Self> {
        let baked = assets.baked.clone()?;
        let mut context = Context::new(Document { assets, model: String::new(), notices: Vec::new(), work });
        context.camera = camera.clone();
        let vegetation = Vegetation::with_bake(baked, &mut context);
        *camera = context.camera.clone();
        Some(Self { vegetation, context })
    }

    /// Moves time on, and culls for the next frame. `frozen` is the camera that decides what is drawn, if that is not
    /// `camera`. Returns whether anything still moves.
    pub fn host(
        &mut self,
        guests: Guests,
        frozen: Option<&EditorCamera>,
        seconds: f32,
        camera: &EditorCamera,
        pixels: UVec2,
    ) -> bool {
        self.context.camera = camera.clone();
        self.context.pixels = pixels;
        let vegetation = &mut self.vegetation;
        vegetation.guests = guests;
        vegetation.frozen = frozen.cloned();
        vegetation.animation.advance(seconds, Vec2::ZERO, &vegetation.baked.terrain, &vegetation.work);
        vegetation.update(seconds, &self.context)
    }

    /// Places plants between frames. Returns whether there is something new to draw.
    pub fn pulse(&mut self, seconds: f32) -> bool {
        self.vegetation.pulse(seconds)
    }

    pub fn frame(&self, camera: &EditorCamera, pixels: UVec2) -> Frame<'_> {
        self.vegetation.main_frame(&self.context.document.assets, camera, pixels)
    }

    /// What the frozen camera sees, if there is one.
    pub fn inset(&self, size: UVec2) -> Option<Frame<'_>> {
        self.vegetation.frozen_frame(&self.context.document.assets, size)
    }

    /// Hears what became of the last frame.
    pub fn drawn(&mut self, statistics: Statistics) {
        self.vegetation.drawn(statistics);
    }

    /// Runs or pauses the weather.
    pub fn set_playing(&mut self, playing: bool) {
        self.vegetation.set_playing(playing);
    }

    pub fn show_plants(&mut self, shown: bool) {
        self.vegetation.show_plants(shown);
    }

    pub fn terrain(&self) -> &Terrain {
        self.vegetation.terrain()
    }

    /// The box around the terrain, without its plants.
    pub fn bounds(&self) -> Aabb {
        self.vegetation.bounds
    }

    /// The triangles of the plants that are drawn: as they are, and at LOD 0.
    pub fn triangles(&self) -> [f64; 2] {
        let counts = &self.vegetation.view.counts;
        [counts.triangles, counts.full_triangles]
    }

    /// A sentence on the plant nearest to `at` and its verdict, if one is near.
    pub fn nearest_plant(&self, at: Vec2, camera: &EditorCamera) -> Option<String> {
        self.vegetation.nearest_plant(at, camera)
    }
}
