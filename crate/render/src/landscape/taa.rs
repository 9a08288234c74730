//! Temporal anti-aliasing (TAA), and the debug views of motion vectors and depth.

use glam::UVec2;

use crate::frame::outdoors::Taa;
use crate::gl::{Gl, Program, RenderTexture, Result, Texture};
use crate::resources::cache::Cache;
use crate::resources::programs::{Unit, program};

pub struct HistoryBuffers {
    program: Program,
    /// The latest frame, and the one before.
    frames: Cache<(), Option<[RenderTexture; 2]>>,
}

impl HistoryBuffers {
    pub fn new(gl: &Gl) -> Result<Self> {
        Ok(Self { program: program!(gl, "outdoors/atmosphere", "outdoors/taa"), frames: Cache::default() })
    }

    /// Resolves the bound scene into the history, if it was just drawn and so has `motion`. Binds the latest history
    /// buffer as the scene.
    pub fn resolve(&mut self, gl: &Gl, taa: &Taa, size: UVec2, motion: Option<&Texture>) -> Result<()> {
        self.frames.drop_unused();
        let buffers = self.frames.get_or_try_insert(taa.history, || Result::Ok(None))?;
        let has_history = buffers.as_ref().is_some_and(|[latest, _]| latest.size == size);
        let frames = match buffers {
            Some(frames) if has_history => frames,
            _ => buffers
                .insert([RenderTexture::new(gl, glow::RGBA16F, size)?, RenderTexture::new(gl, glow::RGBA16F, size)?]),
        };
        if let Some(motion) = motion {
            frames.swap(0, 1);
            frames[0].bind_target();
            frames[1].texture.bind(Unit::History as u32);
            motion.bind(Unit::Motion as u32);
            self.program.bind().set_int("u_debug_view", taa.debug_view as i32);
            self.program.set_int("u_blends_history", (taa.blends_history && has_history).into());
            gl.draw_triangles(0..1, 1);
        }
        frames[0].texture.bind(Unit::Scene as u32);
        Ok(())
    }
}
