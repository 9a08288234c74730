//! An outdoor frame, from its uploads to the image that is to be displayed.

use crate::frame::Frame;
use crate::frame::outdoors::Outdoors;
use crate::gl::{Result, TargetTexture};
use crate::landscape::Landscape;
use crate::passes::Passes;
use crate::renderer::{OutdoorCode, Renderer, Statistics};
use crate::resources::mesh::GpuMesh;
use crate::resources::programs::Unit;

impl Renderer {
    /// Enables the outdoor passes. Without this, a frame's landscape is left out.
    pub fn with_outdoors(mut self) -> Self {
        self.outdoors = Some(OutdoorCode { poll_programs: Self::poll_outdoor_programs, draw: Self::draw_outdoors });
        self
    }

    fn take_landscape(&mut self) -> Result<Landscape> {
        self.landscape.take().map_or_else(|| Landscape::new(&self.resources.gl), Ok)
    }

    fn poll_outdoor_programs(&mut self, outdoors: &Outdoors) -> Result<bool> {
        let landscape = self.take_landscape()?;
        Ok(self.landscape.insert(landscape).poll_programs(outdoors))
    }

    fn draw_outdoors(&mut self, frame: &Frame, outdoors: &Outdoors) -> Result<Statistics> {
        let mut landscape = self.take_landscape()?;
        let drawn = self.draw_landscape(&mut landscape, frame, outdoors);
        self.landscape = Some(landscape);
        drawn
    }

    fn draw_landscape(&mut self, landscape: &mut Landscape, frame: &Frame, outdoors: &Outdoors) -> Result<Statistics> {
        let gl = &self.resources.gl.clone();
        let lacks_float_targets = !self.resources.targets.shared.can_have_motion();
        let taa = outdoors.taa.as_ref().filter(|_| !lacks_float_targets);
        landscape.bind(gl, frame, outdoors)?;
        let is_leaf_readback_pending = landscape.leaves.update(gl, outdoors.leaves)?;
        let wanted_trace = taa.and_then(|taa| taa.trace.as_ref()).filter(|trace| !landscape.tracer.has_failed(trace));
        // The raster image stands in while the tracer's shaders compile, which can take seconds.
        let trace = wanted_trace.filter(|_| landscape.tracer.poll_programs() && !is_leaf_readback_pending);

        // While a trace goes on, the raster image is the one that it started with.
        let needs_raster =
            trace.is_none_or(|trace| !landscape.tracer.has_begun(trace, landscape.leaves.last_read(outdoors.leaves)));
        if needs_raster {
            for mesh in outdoors.meshes() {
                self.resources.meshes.get_or_try_insert(mesh, || GpuMesh::new(gl, mesh))?;
            }
            landscape.grass.generate(gl, outdoors.meadow)?;
            landscape.upload_plants(gl, outdoors)?;
            Passes::new(&self.resources, frame, Some(landscape)).run()?;
        }
        let targets = &self.resources.targets;
        targets.bind(TargetTexture::Color, Unit::Scene as u32);

        // Leaves that are drawn already need not be waited for.
        let is_drawn = outdoors.leaves.is_some_and(|leaves| landscape.leaves.is_visible(leaves, frame));
        let is_unfinished = is_leaf_readback_pending && !is_drawn || wanted_trace.is_some();
        let mut statistics = Statistics { lacks_float_targets, is_unfinished, ..Statistics::default() };
        if let Some(taa) = taa {
            let Landscape { history, tracer, grass, leaves, .. } = landscape;
            targets.bind(TargetTexture::Motion, Unit::Motion as u32);
            history.resolve(gl, taa, frame.size, needs_raster)?;
            if let Some(trace) = trace {
                let known_leaves = leaves.last_read(outdoors.leaves);
                let begun = if needs_raster {
                    tracer.begin(gl, frame, trace, grass.read(outdoors.meadow)?, known_leaves)
                } else {
                    Ok(())
                };
                statistics.samples = begun
                    .and_then(|()| tracer.advance(&self.resources, self.now, frame, taa, trace))
                    .inspect_err(|_| tracer.mark_failed(trace))?;
                statistics.is_unfinished = statistics.samples < trace.samples;
            }
        }
        Ok(statistics)
    }
}
