//! Leaf particles: records that the GPU writes, and the copy that the CPU has read back.

use std::sync::Arc;

use cullery_core::geometry::{Aabb, Frustum};
use cullery_core::landscape::Plant;
use cullery_core::scene::Mesh;

use crate::frame::Frame;
use crate::frame::outdoors::LeafParticles;
use crate::gl::{FeedbackBuffer, Gl, Program, Readback, Result};
use crate::resources::cache::Cache;
use crate::resources::programs::{Unit, program};

/// The texels of a record, which is a [`Plant`].
const TEXELS: usize = 2;
/// How far a record may get from where it was read back, in the few frames that that takes. In metres.
const BOUNDS_MARGIN: f32 = 2.0;

pub struct LeafBuffers {
    pub program: Program,
    states: Cache<Mesh, LeafState>,
}

struct LeafState {
    /// The records now, and before the last write.
    records: [FeedbackBuffer; 2],
    /// The counters of [`LeafParticles`], as last handled.
    write_count: u32,
    change_count: u32,
    /// Whether this frame's write was marked, so that the records before it are its past.
    has_moved: bool,
    is_read_due: bool,
    readback: Option<Readback>,
    last_read: Arc<Vec<Plant>>,
    bounds: Aabb,
}

impl LeafBuffers {
    pub fn new(gl: &Gl) -> Self {
        Self {
            program: program!(gl, "outdoors/atmosphere", "outdoors/terrain_maps", "outdoors/leaves" => "o_position_scale", "o_rotation"),
            states: Cache::default(),
        }
    }

    /// Writes what is to be written, and reads back what is marked. Returns whether a read-back is still on its way.
    pub fn update(&mut self, gl: &Gl, leaves: Option<&LeafParticles>) -> Result<bool> {
        self.states.drop_unused();
        let Some(leaves) = leaves else { return Ok(false) };
        let state = self.states.get_or_try_insert(&leaves.mesh, || LeafState::new(gl))?;
        // Even with no leaves there is one record, of no size.
        let texels = leaves.count.max(1) * TEXELS;
        let is_written = std::mem::replace(&mut state.write_count, leaves.write_count) != leaves.write_count;
        let is_marked = std::mem::replace(&mut state.change_count, leaves.change_count) != leaves.change_count;
        if is_written {
            state.records.swap(0, 1);
            self.program.bind().set_vec4("u_leaves", leaves.centre.extend(leaves.count as f32));
            state.records[0].write(texels, || gl.draw_points(texels / TEXELS, 1));
        }
        state.has_moved = is_written && is_marked;
        state.is_read_due = state.is_read_due || is_marked;

        if let Some(texels) = state.readback.as_ref().and_then(Readback::try_take) {
            let shown: Vec<Plant> =
                bytemuck::cast_slice(&texels).iter().copied().filter(|record: &Plant| record.scale > 0.0).collect();
            state.bounds = Aabb::around(shown.iter().map(|record| record.position));
            state.last_read = Arc::new(shown);
            state.readback = None;
        }
        if state.readback.is_none() && std::mem::take(&mut state.is_read_due) {
            state.readback = Some(state.records[0].read(texels)?);
        }
        Ok(state.readback.is_some())
    }

    /// The records as they were when last marked.
    pub fn last_read(&self, leaves: Option<&LeafParticles>) -> Option<&Arc<Vec<Plant>>> {
        Some(&self.states.get(&leaves?.mesh)?.last_read)
    }

    /// Frustum-culls the leaves by the bounds of the records that were last read back.
    pub fn is_visible(&self, leaves: &LeafParticles, frame: &Frame) -> bool {
        let frustum = Frustum::new(frame.view.inverse().w_axis.truncate(), frame.projection * frame.view);
        self.states
            .get(&leaves.mesh)
            .is_some_and(|state| !state.bounds.is_empty() && frustum.intersects(state.bounds.grown(BOUNDS_MARGIN)))
    }

    pub fn bind(&self, leaves: &LeafParticles) {
        if let Some(state) = self.states.get(&leaves.mesh) {
            state.records[0].texture.bind(Unit::Plants as u32);
            let previous = if state.has_moved { &state.records[1] } else { &state.records[0] };
            previous.texture.bind(Unit::LastPlants as u32);
        }
    }
}

impl LeafState {
    fn new(gl: &Gl) -> Result<Self> {
        let capacity = LeafParticles::MAX_COUNT * TEXELS;
        let records = [FeedbackBuffer::new(gl, capacity)?, FeedbackBuffer::new(gl, capacity)?];
        Ok(Self {
            records,
            write_count: 0,
            change_count: 0,
            has_moved: false,
            is_read_due: false,
            readback: None,
            last_read: Arc::default(),
            bounds: Aabb::EMPTY,
        })
    }
}
