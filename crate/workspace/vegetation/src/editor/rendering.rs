//! How the view is rendered: rasterised with TAA, or path traced.

use std::sync::Arc;

use cullery_core::landscape::Wind;
use cullery_render::Statistics;
use cullery_render::outdoors::{Batch, DebugView, Taa, Trace};
use glam::{Mat4, UVec2, Vec2};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Starting a trace is slow, so the view must hold still for so many seconds first.
const PAUSE: f32 = 0.2;

cullery_core::settings! {
    #[derive(Tsify)]
    pub struct RenderSettings {
        /// Blends each frame with those before, along its motion vectors, while the weather runs.
        taa: bool = true, "Temporal anti-aliasing";
        /// Tells culling, motion vectors and the path tracer that the GPU has moved the leaves. Switch it off to see them go stale.
        marks_leaves: bool = true, "Track GPU-moved leaves";
        /// The path tracer stops after so many a pixel.
        samples: u32 = 256, "Samples", 1 to 4096 by 1 "";
        /// Smooths the noise of the bounced light, and keeps the edges of colours and shapes.
        denoises: bool = true, "Denoise";
        /// How often a path may scatter.
        bounces: u32 = 6, "Bounces", 1 to 200 by 1 "";
        /// The share of the split view that is rasterised.
        split: f32 = 0.5, "Split", 0.05 to 0.95 by 0.01 "";
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Rendering {
    #[default]
    Raster,
    Split,
    Traced,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Shading {
    #[default]
    Colour,
    Motion,
    Depth,
    Furnace,
}

/// All that a traced image follows from.
#[derive(Clone, PartialEq)]
pub struct FrameInputs {
    pub world_to_clip: Mat4,
    pub pixels: UVec2,
    /// Counts the changes to what is drawn.
    pub changes: u32,
    pub wind: Wind,
    pub bodies: Vec<(Vec2, f32)>,
}

#[derive(Default)]
pub struct RenderState {
    pub settings: RenderSettings,
    pub rendering: Rendering,
    pub shading: Shading,
    pub statistics: Statistics,
    /// What the path tracer is given, once the view has held still.
    pub traced: Option<Arc<Vec<Batch>>>,
    /// The inputs of this frame, and of the one before.
    inputs: [Option<FrameInputs>; 2],
    still_for: f32,
    /// The frames in a row that have had TAA.
    taa_frames: u32,
    /// Identifies the history buffer, which the renderer keeps for as long as this lives.
    history: Arc<()>,
}

impl RenderState {
    pub fn is_tracing(&self) -> bool {
        self.rendering != Rendering::Raster && !self.statistics.lacks_float_targets
    }

    /// Goes on to the next frame. Returns whether the view has held still for long enough to be traced.
    pub fn advance(&mut self, inputs: FrameInputs, is_playing: bool, seconds: f32) -> bool {
        self.still_for = if self.inputs[0].as_ref() == Some(&inputs) { self.still_for + seconds } else { 0.0 };
        let is_still = self.still_for >= PAUSE;
        self.inputs = [Some(inputs), self.inputs[0].take()];
        let uses_taa =
            is_playing && self.settings.taa && self.shading == Shading::Colour && !self.statistics.lacks_float_targets;
        self.taa_frames = if uses_taa { self.taa_frames + 1 } else { 0 };
        if !(is_still && self.is_tracing()) {
            self.traced = None;
        }
        is_still
    }

    /// Moves clip space by a part of a pixel, enough to fill the gaps between its four samples, along Roberts's R2 sequence.
    pub fn jitter(&self, pixels: UVec2) -> Mat4 {
        let share = (0.5 + (self.taa_frames % 64) as f32 * Vec2::new(0.754_877_7, 0.569_840_3)).fract() - 0.5;
        Mat4::from_translation((share * 0.8 / pixels.as_vec2()).extend(0.0))
    }

    /// None if the plain raster image is all that is wanted.
    pub fn taa(&self, pixels: UVec2) -> Option<Taa<'_>> {
        let RenderSettings { bounces, samples, split, denoises, .. } = self.settings;
        let split = if self.rendering == Rendering::Split { split } else { 0.0 };
        let trace = self.traced.as_ref().map(|batches| Trace { batches, bounces, samples, split, denoises });
        let layer = match self.shading {
            Shading::Colour => DebugView::Color,
            Shading::Motion => DebugView::Motion,
            Shading::Depth => DebugView::Depth,
            Shading::Furnace => DebugView::Furnace,
        };
        let last = self.inputs.iter().flatten().next_back()?;
        let taa = Taa {
            history: &self.history,
            world_to_last_clip: self.jitter(pixels) * last.world_to_clip,
            blends_history: self.taa_frames > 1,
            debug_view: layer,
            trace,
        };
        (self.taa_frames > 0 || layer != DebugView::Color || taa.trace.is_some()).then_some(taa)
    }

    pub fn set_rendering(&mut self, rendering: Rendering) {
        self.traced = None;
        let unavailable = if rendering == Rendering::Raster { Shading::Furnace } else { Shading::Motion };
        self.rendering = rendering;
        if self.shading == unavailable {
            self.shading = Shading::Colour;
        }
    }

    /// Motion vectors are of the raster image, and the furnace is of the traced one.
    pub fn set_shading(&mut self, shading: Shading) {
        self.shading = shading;
        match (shading, self.rendering) {
            (Shading::Motion, _) => self.rendering = Rendering::Raster,
            (Shading::Furnace, Rendering::Raster) => self.rendering = Rendering::Traced,
            _ => {}
        }
        self.traced = None;
    }

    /// A trace goes on if only the number of samples or the denoising changes.
    pub fn set_settings(&mut self, settings: RenderSettings) {
        if settings != (RenderSettings { samples: settings.samples, denoises: settings.denoises, ..self.settings }) {
            self.traced = None;
        }
        self.settings = settings;
    }
}
