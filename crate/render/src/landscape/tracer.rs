//! The path tracer. It sends the GPU one batch of tiles at a time, and waits behind a fence until that is done.

use std::sync::{Arc, Weak};

use cullery_core::landscape::Plant;
use glam::{UVec2, Vec4};

use super::denoiser::{Denoiser, DenoiserTargets};
use super::pacer::{Pacer, scattering_step};
use super::trace_scene::TraceScene;
use crate::frame::Frame;
use crate::frame::outdoors::{Batch, DebugView, Taa, Trace};
use crate::gl::{DataTexture, Fence, Gl, Program, Readback, RenderTexture, Result};
use crate::resources::Resources;
use crate::resources::cache::Cache;
use crate::resources::programs::{Unit, program};

/// The side of a tile, in pixels. path_trace.glsl has the same number.
const TILE: u32 = 32;
const ATLAS_SIDE: u32 = 2048;
/// The textures of trace_sums.glsl.
const SUM_FORMATS: [u32; 4] = [glow::RGBA32F, glow::RGBA16F, glow::RGBA16F, glow::RGBA8];

pub struct Tracer {
    trace: Program,
    pack_atlas: Program,
    denoiser: Denoiser,
    /// One for each viewer that is tracing. They take turns on the GPU.
    accumulations: Cache<Vec<Batch>, Accumulation>,
    /// The batch that the GPU is working on, and when it was sent. It outlives an image that is given up.
    in_flight: Option<(Fence, f64)>,
    /// What could not be traced, and is not tried again.
    failed: Weak<Vec<Batch>>,
}

/// One image that is being traced.
struct Accumulation {
    leaves: Option<Arc<Vec<Plant>>>,
    blades: Readback,
    /// None until the blades have come back.
    scene: Option<GpuScene>,
    /// The sums of the finished passes, and those sums with the pass under way added.
    sums: [RenderTexture; 2],
    output: DenoiserTargets,
    /// The number of passes in the output, and whether it is denoised.
    shown: Option<(u32, bool)>,
    passes: u32,
    next_tile: usize,
    pacer: Pacer,
}

struct GpuScene {
    data: DataTexture,
    layout: Vec4,
    atlas: RenderTexture,
    cells_per_side: f32,
}

impl Tracer {
    pub fn new(gl: &Gl) -> Self {
        Self {
            trace: program!(
                gl,
                "outdoors/atmosphere",
                "outdoors/terrain_maps",
                "outdoors/blade",
                "outdoors/trace_sums",
                "outdoors/sobol",
                "outdoors/ray_traverse",
                "outdoors/path_trace"
            ),
            pack_atlas: program!(gl, "outdoors/atlas"),
            denoiser: Denoiser::new(gl),
            accumulations: Cache::default(),
            in_flight: None,
            failed: Weak::new(),
        }
    }

    /// Starts to compile its shaders, and returns whether they are ready.
    pub fn poll_programs(&self) -> bool {
        Program::poll_all([&self.trace, &self.pack_atlas, &self.denoiser.filter, &self.denoiser.display])
    }

    pub fn has_begun(&self, trace: &Trace, leaves: Option<&Arc<Vec<Plant>>>) -> bool {
        let accumulation = self.accumulations.get(trace.batches);
        accumulation.is_some_and(|begun| begun.leaves.as_ref().map(Arc::as_ptr) == leaves.map(Arc::as_ptr))
    }

    pub fn has_failed(&self, trace: &Trace) -> bool {
        self.failed.as_ptr() == Arc::as_ptr(trace.batches)
    }

    pub fn mark_failed(&mut self, trace: &Trace) {
        self.accumulations.remove(trace.batches);
        self.failed = Arc::downgrade(trace.batches);
    }

    /// Frees the images that are being traced.
    pub fn give_up(&mut self) {
        self.accumulations = Cache::default();
    }

    pub fn begin(
        &mut self,
        gl: &Gl,
        frame: &Frame,
        trace: &Trace,
        blades: Readback,
        leaves: Option<&Arc<Vec<Plant>>>,
    ) -> Result<()> {
        self.accumulations.remove(trace.batches);
        let sums = || RenderTexture::new(gl, &SUM_FORMATS, frame.size);
        let accumulation = Accumulation {
            leaves: leaves.cloned(),
            blades,
            scene: None,
            sums: [sums()?, sums()?],
            output: DenoiserTargets::new(gl, frame.size)?,
            shown: None,
            passes: 0,
            next_tile: 0,
            pacer: Pacer::default(),
        };
        self.accumulations.get_or_try_insert(trace.batches, || Ok(accumulation)).map(|_| ())
    }

    /// Traces more tiles if the GPU is free, lays the result over the bound scene, and binds that as the scene. Returns
    /// the number of finished passes. `now` is in seconds.
    pub fn advance(&mut self, resources: &Resources, now: f64, frame: &Frame, taa: &Taa, trace: &Trace) -> Result<u32> {
        let Some(accumulation) = self.accumulations.get_mut(trace.batches) else { return Ok(0) };
        let Some(outdoors) = &frame.outdoors else { return Ok(0) };
        let gl = &resources.gl;
        if let Some((_, sent)) = self.in_flight.take_if(|(fence, _)| fence.has_passed())
            && accumulation.scene.is_some()
        {
            accumulation.pacer.observe(now - sent);
        }
        if accumulation.scene.is_none() {
            let Some(blades) = accumulation.blades.try_take() else { return Ok(0) };
            let leaves = accumulation.leaves.as_deref().map_or(&[][..], Vec::as_slice);
            let trace_scene = TraceScene::new(outdoors, frame.materials, trace.batches, leaves, &blades)?;
            accumulation.scene = Some(GpuScene::new(resources, frame, &self.pack_atlas, trace_scene)?);
        }

        let is_tracing = self.in_flight.is_none() && accumulation.passes < trace.samples;
        if is_tracing {
            accumulation.trace_batch(gl, self.trace.bind(), taa, trace);
        }
        // The first pass shows tile by tile. After that, the image changes once a pass.
        let is_first_pass = accumulation.passes == 0;
        let denoises = trace.denoises && taa.debug_view == DebugView::Color && !is_first_pass;
        let wanted = Some((accumulation.passes, denoises));
        if accumulation.shown != wanted || is_first_pass && is_tracing {
            accumulation.shown = wanted;
            accumulation.sums[usize::from(is_first_pass)].bind(Unit::PATH_SUMS);
            self.denoiser.draw(gl, &mut accumulation.output, denoises, trace.split);
        }
        if is_tracing && accumulation.passes < trace.samples {
            self.in_flight = Some((Fence::new(gl)?, now));
        }
        accumulation.output.image().bind(Unit::Scene as u32);
        Ok(accumulation.passes)
    }

    pub fn drop_unused(&mut self) {
        self.accumulations.drop_unused();
    }
}

impl Accumulation {
    fn trace_batch(&mut self, gl: &Gl, program: &Program, taa: &Taa, trace: &Trace) {
        let Some(scene) = &self.scene else { return };
        let tiles = ((self.sums[0].size + TILE - 1) / TILE).element_product() as usize;
        scene.data.bind(Unit::TraceScene as u32);
        scene.atlas.bind(Unit::Atlas as u32);
        program.set_vec4("u_layout", scene.layout);
        program.set_float("u_cells_per_side", scene.cells_per_side);
        program.set_int("u_debug_view", taa.debug_view as i32);
        program.set_float("u_split", trace.split);
        program.set_int("u_bounces", trace.bounces as i32);
        program.set_int("u_tile_step", scattering_step(tiles) as i32);
        let mut budget = self.pacer.tiles();
        while budget > 0 && self.passes < trace.samples {
            let batch = self.next_tile..(self.next_tile + budget).min(tiles);
            self.sums[1].bind_target();
            self.sums[0].bind(Unit::PATH_SUMS);
            program.set_int("u_pass", self.passes as i32);
            gl.draw_triangles(batch.start * 2..batch.end * 2, 1);
            budget -= batch.len();
            self.next_tile = batch.end % tiles;
            if self.next_tile == 0 {
                self.sums.swap(0, 1);
                self.passes += 1;
            }
        }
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
        let side = if textured.is_empty() { 1 } else { ATLAS_SIDE };
        let atlas = RenderTexture::new(gl, &[glow::SRGB8_ALPHA8], UVec2::splat(side))?;
        atlas.bind_target();
        pack_atlas.bind().set_float("u_cells_per_side", cells_per_side);
        for (cell, material) in textured.into_iter().enumerate() {
            resources.bind_material(pack_atlas, &frame.materials[material], frame.images);
            gl.draw_triangles(cell * 2..cell * 2 + 2, 1);
        }
        Ok(Self { data: DataTexture::from_vectors(gl, &texels)?, layout, atlas, cells_per_side })
    }
}
