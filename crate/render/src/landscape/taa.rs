//! Temporal anti-aliasing (TAA), and the debug views of motion vectors and depth.

use glam::UVec2;

use crate::frame::outdoors::Taa;
use crate::gl::{Gl, Program, RenderTexture, Result};
use crate::resources::cache::Cache;
use crate::resources::programs::{Unit, program};

pub struct HistoryBuffers {
    pub program: Program,
    /// The latest frame, and the one before.
    frames: Cache<(), Option<[RenderTexture; 2]>>,
}

impl HistoryBuffers {
    pub fn new(gl: &Gl) -> Self {
        Self { program: program!(gl, "outdoors/atmosphere", "outdoors/taa"), frames: Cache::default() }
    }

    pub fn clear(&mut self) {
        self.frames = Cache::default();
    }

    pub fn drop_unused(&mut self) {
        self.frames.drop_unused();
    }

    /// Resolves the bound scene and its motion vectors into the history, if it `is_new`. Binds the latest history buffer
    /// as the scene.
    pub fn resolve(&mut self, gl: &Gl, taa: &Taa, size: UVec2, is_new: bool) -> Result<()> {
        let buffers = self.frames.get_or_try_insert(taa.history, || Result::Ok(None))?;
        let has_history = buffers.as_ref().is_some_and(|[latest, _]| latest.size == size);
        let frames = match buffers {
            Some(frames) if has_history => frames,
            _ => {
                *buffers = None;
                let frame = || RenderTexture::new(gl, &[glow::RGBA16F], size);
                buffers.insert([frame()?, frame()?])
            }
        };
        if is_new {
            frames.swap(0, 1);
            frames[0].bind_target();
            frames[1].bind(Unit::History as u32);
            self.program.bind().set_int("u_debug_view", taa.debug_view as i32);
            self.program.set_int("u_blends_history", (taa.blends_history && has_history).into());
            gl.draw_triangles(0..1, 1);
        }
        frames[0].bind(Unit::Scene as u32);
        Ok(())
    }
}
