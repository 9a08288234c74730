//! Records that the GPU writes, and what the CPU has been told of them.

use std::sync::Arc;

use cullery_core::geometry::Aabb;
use cullery_core::scene::Mesh;
use cullery_core::vegetation::{Frustum, Plant};

use super::LeafParticles;
use crate::cache::Cache;
use crate::frame::Frame;
use crate::gl::{Feedback, Gl, Program, Readback, Result};
use crate::programs::{Unit, program};

pub const MOST: usize = 8192;
/// A record is a [`Plant`].
const TEXELS: usize = 2;
/// How far a record may get from where it was read back, in the few frames that that takes. In metres.
const SLACK: f32 = 2.0;

pub struct LeafBuffers {
    writing: Program,
    each: Cache<Mesh, Resident>,
}

struct Resident {
    /// The records now, and before the last write.
    records: [Feedback; 2],
    /// The swarm's counts, as far as they have been followed.
    writes: u32,
    marks: u32,
    /// Whether this frame's write was marked, so that the records before it are its past.
    has_moved: bool,
    is_read_due: bool,
    reading: Option<Readback>,
    known: Arc<Vec<Plant>>,
    bounds: Aabb,
}

impl LeafBuffers {
    pub fn new(gl: &Gl) -> Result<Self> {
        Ok(Self {
            writing: program!(gl, "outdoors/air", "outdoors/land", "outdoors/drift" => "o_place", "o_rotation"),
            each: Cache::default(),
        })
    }

    /// Writes what is to be written, and reads back what is marked. Returns whether a read-back is still on its way.
    pub fn follow(&mut self, gl: &Gl, swarm: Option<&LeafParticles>) -> Result<bool> {
        self.each.drop_unused();
        let Some(swarm) = swarm else { return Ok(false) };
        let own = self.each.ensure(&swarm.mesh, || Resident::new(gl))?;
        // Even an empty swarm has one record, of no size.
        let texels = swarm.count.max(1) * TEXELS;
        let is_written = std::mem::replace(&mut own.writes, swarm.writes) != swarm.writes;
        let is_marked = std::mem::replace(&mut own.marks, swarm.marks) != swarm.marks;
        if is_written {
            own.records.swap(0, 1);
            self.writing.bind().set_vec4("u_swarm", swarm.centre.extend(swarm.count as f32));
            own.records[0].write(texels, || gl.draw_points(texels / TEXELS, 1));
        }
        own.has_moved = is_written && is_marked;
        own.is_read_due = own.is_read_due || is_marked;

        if let Some(texels) = own.reading.as_ref().and_then(Readback::arrived) {
            let shown: Vec<Plant> =
                bytemuck::cast_slice(&texels).iter().copied().filter(|record: &Plant| record.scale > 0.0).collect();
            own.bounds = Aabb::around(shown.iter().map(|record| record.position));
            own.known = Arc::new(shown);
            own.reading = None;
        }
        if own.reading.is_none() && std::mem::take(&mut own.is_read_due) {
            own.reading = Some(own.records[0].read(texels)?);
        }
        Ok(own.reading.is_some())
    }

    /// The records as they were when last marked.
    pub fn known(&self, swarm: Option<&LeafParticles>) -> Option<&Arc<Vec<Plant>>> {
        Some(&self.each.get(&swarm?.mesh)?.known)
    }

    /// Culls it by the bounds of those.
    pub fn is_seen(&self, swarm: &LeafParticles, frame: &Frame) -> bool {
        let sight = Frustum::new(frame.view.inverse().w_axis.truncate(), frame.projection * frame.view);
        self.each.get(&swarm.mesh).is_some_and(|own| !own.bounds.is_empty() && sight.touches(own.bounds.grown(SLACK)))
    }

    pub fn bind(&self, swarm: &LeafParticles) {
        if let Some(own) = self.each.get(&swarm.mesh) {
            own.records[0].table.bind(Unit::Plants as u32);
            own.records[usize::from(own.has_moved)].table.bind(Unit::LastPlants as u32);
        }
    }
}

impl Resident {
    fn new(gl: &Gl) -> Result<Self> {
        let records = [Feedback::new(gl, MOST * TEXELS)?, Feedback::new(gl, MOST * TEXELS)?];
        Ok(Self {
            records,
            writes: 0,
            marks: 0,
            has_moved: false,
            is_read_due: false,
            reading: None,
            known: Arc::default(),
            bounds: Aabb::EMPTY,
        })
    }
}
