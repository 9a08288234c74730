//! The path tracer. Each frame it traces as many tiles as leave the page responsive.

use std::sync::{Arc, Weak};

use cullery_core::landscape::Plant;
use glam::{UVec2, Vec4};

use super::trace_scene::TraceScene;
use crate::frame::Frame;
use crate::frame::outdoors::{Batch, Taa, Trace};
use crate::gl::{DataTexture, Gl, Program, Readback, RenderTexture, Result};
use crate::resources::Resources;
use crate::resources::programs::{Unit, program};

/// The side of a tile, in pixels. tiles.glsl has the same number.
const TILE: u32 = 32;
const ATLAS_SIDE: u32 = 2048;
/// A frame may take this many seconds, or [`MAX_SLOWDOWN`] times as long as the quickest.
const FRAME_BUDGET: f64 = 0.04;
const MAX_SLOWDOWN: f64 = 2.5;

#[derive(Default)]
pub struct Tracer {
    /// None until they are first needed, since they are slow to compile.
    programs: Option<Programs>,
    accumulation: Option<Accumulation>,
    /// What could not be traced, and is not tried again.
    failed: Weak<Vec<Batch>>,
}

struct Programs {
    trace: Program,
    display: Program,
    pack_atlas: Program,
}

/// One image that is being traced.
struct Accumulation {
    batches: Weak<Vec<Batch>>,
    leaves: Option<Arc<Vec<Plant>>>,
    blades: Readback,
    /// None until the blades have come back.
    scene: Option<GpuScene>,
    /// The sums of the finished passes, and those sums with the pass under way added.
    sums: [RenderTexture; 2],
    output: RenderTexture,
    passes: u32,
    next_tile: usize,
    pacer: FramePacer,
}

struct GpuScene {
    data: DataTexture,
    layout: Vec4,
    atlas: RenderTexture,
    cells_per_side: f32,
}

/// WebGL has no dependable timer, so the time between frames stands in.
struct FramePacer {
    tiles: f64,
    min_interval: f64,
    last: Option<f64>,
}

impl Tracer {
    pub fn has_begun(&self, trace: &Trace, leaves: Option<&Arc<Vec<Plant>>>) -> bool {
        let is_same = |accumulation: &Accumulation| {
            accumulation.batches.as_ptr() == Arc::as_ptr(trace.batches)
                && accumulation.leaves.as_ref().map(Arc::as_ptr) == leaves.map(Arc::as_ptr)
        };
        self.accumulation.as_ref().is_some_and(is_same)
    }

    pub fn has_failed(&self, trace: &Trace) -> bool {
        self.failed.as_ptr() == Arc::as_ptr(trace.batches)
    }

    pub fn mark_failed(&mut self, trace: &Trace) {
        self.accumulation = None;
        self.failed = Arc::downgrade(trace.batches);
    }

    pub fn begin(
        &mut self,
        gl: &Gl,
        frame: &Frame,
        trace: &Trace,
        blades: Readback,
        leaves: Option<&Arc<Vec<Plant>>>,
    ) -> Result<()> {
        if self.programs.is_none() {
            self.programs = Some(Programs {
                trace: program!(
                    gl,
                    "outdoors/atmosphere",
                    "outdoors/terrain_maps",
                    "outdoors/blade",
                    "outdoors/tiles",
                    "outdoors/ray_traverse",
                    "outdoors/path_trace"
                ),
                display: program!(gl, "outdoors/tiles", "outdoors/trace_display"),
                pack_atlas: program!(gl, "outdoors/atlas"),
            });
        }
        self.accumulation = Some(Accumulation {
            batches: Arc::downgrade(trace.batches),
            leaves: leaves.cloned(),
            blades,
            scene: None,
            sums: [
                RenderTexture::new(gl, glow::RGBA32F, frame.size)?,
                RenderTexture::new(gl, glow::RGBA32F, frame.size)?,
            ],
            output: RenderTexture::new(gl, glow::RGBA16F, frame.size)?,
            passes: 0,
            next_tile: 0,
            pacer: FramePacer { tiles: 2.0, min_interval: f64::MAX, last: None },
        });
        Ok(())
    }

    /// Traces more tiles, lays the result over the bound scene, and binds that as the scene. Returns the number of
    /// finished passes. `now` is in seconds.
    pub fn trace_tiles(
        &mut self,
        resources: &Resources,
        now: f64,
        frame: &Frame,
        taa: &Taa,
        trace: &Trace,
    ) -> Result<u32> {
        let Some(programs) = &self.programs else { return Ok(0) };
        let Some(accumulation) = &mut self.accumulation else { return Ok(0) };
        let Some(outdoors) = &frame.outdoors else { return Ok(0) };
        let gl = &resources.gl;
        if accumulation.scene.is_none()
            && let Some(blades) = accumulation.blades.try_take()
        {
            let leaves = accumulation.leaves.as_deref().map_or(&[][..], Vec::as_slice);
            let trace_scene = TraceScene::new(outdoors, frame.materials, trace.batches, leaves, &blades)?;
            accumulation.scene = Some(GpuScene::new(resources, frame, &programs.pack_atlas, trace_scene)?);
        }
        let Some(scene) = &accumulation.scene else { return Ok(0) };

        let program = programs.trace.bind();
        scene.data.bind(Unit::TraceScene as u32);
        scene.atlas.texture.bind(Unit::Atlas as u32);
        program.set_vec4("u_layout", scene.layout);
        program.set_float("u_cells_per_side", scene.cells_per_side);
        program.set_int("u_debug_view", taa.debug_view as i32);
        program.set_float("u_split", trace.split);
        program.set_int("u_bounces", trace.bounces as i32);
        let tiles = ((frame.size + TILE - 1) / TILE).element_product() as usize;
        let mut budget = accumulation.pacer.tile_budget(now);
        while budget > 0 && accumulation.passes < trace.samples {
            let batch = accumulation.next_tile..(accumulation.next_tile + budget).min(tiles);
            accumulation.sums[1].bind_target();
            accumulation.sums[0].texture.bind(Unit::Sums as u32);
            program.set_int("u_pass", accumulation.passes as i32);
            gl.draw_triangles(batch.start * 2..batch.end * 2, 1);
            budget -= batch.len();
            accumulation.next_tile = batch.end % tiles;
            if accumulation.next_tile == 0 {
                accumulation.sums.swap(0, 1);
                accumulation.passes += 1;
            }
        }

        if accumulation.passes >= trace.samples {
            // The frames that follow do no work, and say nothing of its cost.
            accumulation.pacer.last = None;
        }

        accumulation.output.bind_target();
        for (sums, unit) in accumulation.sums.iter().zip(Unit::Sums as u32..) {
            sums.texture.bind(unit);
        }
        programs.display.bind().set_int("u_next_tile", accumulation.next_tile as i32);
        programs.display.set_float("u_split", trace.split);
        gl.draw_triangles(0..1, 1);
        accumulation.output.texture.bind(Unit::Scene as u32);
        Ok(accumulation.passes)
    }

    pub fn drop_unused(&mut self) {
        self.accumulation.take_if(|accumulation| accumulation.batches.strong_count() == 0);
    }
}

impl GpuScene {
    fn new(
        resources: &Resources,
        frame: &Frame,
        pack_atlas: &Program,
        TraceScene { texels, layout, textured }: TraceScene,
    ) -> Result<Self> {
        let gl = &resources.gl;
        let cells_per_side = (textured.len() as f32).sqrt().ceil().max(1.0);
        let atlas =
            RenderTexture::new(gl, glow::SRGB8_ALPHA8, UVec2::splat(if textured.is_empty() { 1 } else { ATLAS_SIDE }))?;
        atlas.bind_target();
        pack_atlas.bind().set_float("u_cells_per_side", cells_per_side);
        for (cell, material) in textured.into_iter().enumerate() {
            resources.bind_material(pack_atlas, &frame.materials[material], frame.images);
            gl.draw_triangles(cell * 2..cell * 2 + 2, 1);
        }
        Ok(Self { data: DataTexture::from_vectors(gl, &texels)?, layout, atlas, cells_per_side })
    }
}

impl FramePacer {
    /// How many tiles this frame may trace.
    fn tile_budget(&mut self, now: f64) -> usize {
        if let Some(interval) = self.last.replace(now).map(|last| now - last) {
            self.min_interval = self.min_interval.min(interval);
            let allowed = FRAME_BUDGET.max(self.min_interval * MAX_SLOWDOWN);
            self.tiles = (self.tiles * (allowed / interval.max(1e-3)).clamp(0.4, 1.3)).clamp(1.0, 20_000.0);
        }
        self.tiles as usize
    }
}
