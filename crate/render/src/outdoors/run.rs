//! An outdoor frame, from its uploads to the picture that is to be displayed.

use super::{Landscape, Outdoors};
use crate::frame::Frame;
use crate::gl::Result;
use crate::mesh::GpuMesh;
use crate::passes::Passes;
use crate::programs::Unit;
use crate::renderer::{Renderer, Statistics};

impl Renderer {
    pub(crate) fn draw_outdoors(&mut self, frame: &Frame, outdoors: &Outdoors) -> Result<Statistics> {
        let mut landscape = self.landscape.take().map_or_else(|| Landscape::new(&self.gl), Ok)?;
        let drawn = self.draw_with(&mut landscape, frame, outdoors);
        self.landscape = Some(landscape);
        drawn
    }

    fn draw_with(&mut self, landscape: &mut Landscape, frame: &Frame, outdoors: &Outdoors) -> Result<Statistics> {
        let gl = &self.gl.clone();
        let film = outdoors.film.as_ref().filter(|_| self.target.add_motion(gl));
        let lacks_float_targets = !self.target.may_have_motion;
        landscape.bind(gl, frame, outdoors)?;
        let is_swarm_unknown = landscape.swarms.follow(gl, outdoors.swarm)?;
        let trace = film
            .and_then(|film| film.trace.as_ref())
            .filter(|trace| !is_swarm_unknown && !landscape.tracer.has_failed(trace));

        // While a trace goes on, the raster picture is the one that it started with.
        let is_fresh =
            trace.is_none_or(|trace| !landscape.tracer.has_begun(trace, landscape.swarms.known(outdoors.swarm)));
        if is_fresh {
            for mesh in outdoors.meshes() {
                self.meshes.ensure(mesh, || GpuMesh::new(gl, mesh))?;
            }
            landscape.grass.sow(gl, outdoors.meadow)?;
            landscape.pick(gl, outdoors)?;
            Passes::new(self, frame, Some(landscape)).run()?;
        }
        self.target.resolved.texture.bind(Unit::Scene as u32);

        // A swarm that is drawn already need not be waited for, unless it is to be traced.
        let is_drawn = outdoors.swarm.is_some_and(|swarm| landscape.swarms.is_seen(swarm, frame));
        let is_unfinished = is_swarm_unknown && (!is_drawn || film.is_some_and(|film| film.trace.is_some()));
        let mut statistics = Statistics { lacks_float_targets, is_unfinished, ..Statistics::default() };
        if let Some(film) = film {
            let Landscape { reels, tracer, grass, swarms, .. } = landscape;
            reels.develop(gl, film, frame.size, self.target.motion().filter(|_| is_fresh))?;
            if let Some(trace) = trace {
                let swarm = swarms.known(outdoors.swarm);
                let begun =
                    if is_fresh { tracer.begin(gl, frame, trace, grass.read(outdoors.meadow)?, swarm) } else { Ok(()) };
                statistics.samples = begun
                    .and_then(|()| tracer.go_on(self, frame, film, trace))
                    .inspect_err(|_| tracer.give_up(trace))?;
                statistics.is_unfinished = statistics.samples < trace.samples;
            }
        }
        Ok(statistics)
    }
}
