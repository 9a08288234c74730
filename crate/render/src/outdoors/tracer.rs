//! The path tracer. Each frame it traces as many tiles as leave the page responsive.

use std::sync::{Arc, Weak};

use cullery_core::vegetation::Plant;
use glam::{UVec2, Vec4};

use super::world::World;
use super::{Batch, Taa, Trace};
use crate::frame::Frame;
use crate::gl::{Gl, Program, Readback, Result, Sheet, Table};
use crate::programs::{Unit, program};
use crate::renderer::Renderer;

/// In pixels. tiles.glsl has the same number.
const TILE: u32 = 32;
const ATLAS_SIDE: u32 = 2048;
/// A frame may take this many seconds, or this many times as long as the quickest.
const PATIENCE: (f64, f64) = (0.04, 2.5);

#[derive(Default)]
pub struct Tracer {
    /// None until they are first needed, since they are slow to compile.
    programs: Option<Programs>,
    exposure: Option<Exposure>,
    /// What could not be traced, and is not tried again.
    failed: Weak<Vec<Batch>>,
}

struct Programs {
    tracing: Program,
    showing: Program,
    packing: Program,
}

/// One picture that is being traced.
struct Exposure {
    batches: Weak<Vec<Batch>>,
    swarm: Option<Arc<Vec<Plant>>>,
    blades: Readback,
    /// None until the blades have come back.
    loaded: Option<Loaded>,
    /// Of the passes that are done, and of those with the one under way.
    sums: [Sheet; 2],
    shown: Sheet,
    passes: u32,
    next_tile: usize,
    pace: Pace,
}

struct Loaded {
    world: Table,
    layout: Vec4,
    atlas: Sheet,
    cells_a_side: f32,
}

/// WebGL has no dependable timer, so the time between frames stands in.
struct Pace {
    tiles: f64,
    quickest: f64,
    last: Option<f64>,
}

impl Tracer {
    pub fn has_begun(&self, trace: &Trace, swarm: Option<&Arc<Vec<Plant>>>) -> bool {
        let is_same = |own: &Exposure| {
            own.batches.as_ptr() == Arc::as_ptr(trace.batches)
                && own.swarm.as_ref().map(Arc::as_ptr) == swarm.map(Arc::as_ptr)
        };
        self.exposure.as_ref().is_some_and(is_same)
    }

    pub fn has_failed(&self, trace: &Trace) -> bool {
        self.failed.as_ptr() == Arc::as_ptr(trace.batches)
    }

    pub fn give_up(&mut self, trace: &Trace) {
        self.exposure = None;
        self.failed = Arc::downgrade(trace.batches);
    }

    pub fn begin(
        &mut self,
        gl: &Gl,
        frame: &Frame,
        trace: &Trace,
        blades: Readback,
        swarm: Option<&Arc<Vec<Plant>>>,
    ) -> Result<()> {
        if self.programs.is_none() {
            self.programs = Some(Programs {
                tracing: program!(
                    gl,
                    "outdoors/air",
                    "outdoors/land",
                    "outdoors/blade",
                    "outdoors/tiles",
                    "outdoors/rays",
                    "outdoors/paths"
                ),
                showing: program!(gl, "outdoors/tiles", "outdoors/exposure"),
                packing: program!(gl, "outdoors/atlas"),
            });
        }
        self.exposure = Some(Exposure {
            batches: Arc::downgrade(trace.batches),
            swarm: swarm.cloned(),
            blades,
            loaded: None,
            sums: [Sheet::new(gl, glow::RGBA32F, frame.size)?, Sheet::new(gl, glow::RGBA32F, frame.size)?],
            shown: Sheet::new(gl, glow::RGBA16F, frame.size)?,
            passes: 0,
            next_tile: 0,
            pace: Pace { tiles: 2.0, quickest: f64::MAX, last: None },
        });
        Ok(())
    }

    /// Traces some more, lays the result over the bound scene, and binds that as the scene. Returns the passes that are done.
    pub fn go_on(&mut self, renderer: &Renderer, frame: &Frame, film: &Taa, trace: &Trace) -> Result<u32> {
        let (Some(programs), Some(own), Some(outdoors), gl) =
            (&self.programs, &mut self.exposure, &frame.outdoors, &renderer.gl)
        else {
            return Ok(0);
        };
        if own.loaded.is_none()
            && let Some(blades) = own.blades.arrived()
        {
            let swarm = own.swarm.as_deref().map_or(&[][..], Vec::as_slice);
            let world = World::new(outdoors, frame.materials, trace.batches, swarm, &blades)?;
            own.loaded = Some(Loaded::new(renderer, frame, &programs.packing, world)?);
        }
        let Some(loaded) = &own.loaded else { return Ok(0) };

        let program = programs.tracing.bind();
        loaded.world.bind(Unit::Traced as u32);
        loaded.atlas.texture.bind(Unit::Atlas as u32);
        program.set_vec4("u_layout", loaded.layout);
        program.set_float("u_cells_a_side", loaded.cells_a_side);
        program.set_int("u_layer", film.layer as i32);
        program.set_float("u_split", trace.split);
        program.set_int("u_bounces", trace.bounces as i32);
        let tiles = ((frame.size + TILE - 1) / TILE).element_product() as usize;
        let mut budget = own.pace.next(renderer.now);
        while budget > 0 && own.passes < trace.samples {
            let batch = own.next_tile..(own.next_tile + budget).min(tiles);
            own.sums[1].resume();
            own.sums[0].texture.bind(Unit::Sums as u32);
            program.set_int("u_pass", own.passes as i32);
            gl.draw_triangles(batch.start * 2..batch.end * 2, 1);
            budget -= batch.len();
            own.next_tile = batch.end % tiles;
            if own.next_tile == 0 {
                own.sums.swap(0, 1);
                own.passes += 1;
            }
        }

        if own.passes >= trace.samples {
            // The frames that follow do no work, and say nothing of its cost.
            own.pace.last = None;
        }

        own.shown.resume();
        own.sums.iter().zip(Unit::Sums as u32..).for_each(|(sums, unit)| sums.texture.bind(unit));
        programs.showing.bind().set_int("u_next_tile", own.next_tile as i32);
        programs.showing.set_float("u_split", trace.split);
        gl.draw_triangles(0..1, 1);
        own.shown.texture.bind(Unit::Scene as u32);
        Ok(own.passes)
    }

    pub fn drop_unused(&mut self) {
        self.exposure.take_if(|own| own.batches.strong_count() == 0);
    }
}

impl Loaded {
    fn new(
        renderer: &Renderer,
        frame: &Frame,
        packing: &Program,
        World { texels, layout, textured }: World,
    ) -> Result<Self> {
        let gl = &renderer.gl;
        let cells_a_side = (textured.len() as f32).sqrt().ceil().max(1.0);
        let atlas = Sheet::new(gl, glow::SRGB8_ALPHA8, UVec2::splat(if textured.is_empty() { 1 } else { ATLAS_SIDE }))?;
        atlas.resume();
        packing.bind().set_float("u_cells_a_side", cells_a_side);
        for (cell, material) in textured.into_iter().enumerate() {
            renderer.bind_material(packing, &frame.materials[material], frame.images);
            gl.draw_triangles(cell * 2..cell * 2 + 2, 1);
        }
        Ok(Self { world: Table::of_vectors(gl, &texels)?, layout, atlas, cells_a_side })
    }
}

impl Pace {
    /// How many tiles this frame may trace.
    fn next(&mut self, now: f64) -> usize {
        if let Some(taken) = self.last.replace(now).map(|last| now - last) {
            self.quickest = self.quickest.min(taken);
            let allowed = PATIENCE.0.max(self.quickest * PATIENCE.1);
            self.tiles = (self.tiles * (allowed / taken.max(1e-3)).clamp(0.4, 1.3)).clamp(1.0, 20_000.0);
        }
        self.tiles as usize
    }
}
