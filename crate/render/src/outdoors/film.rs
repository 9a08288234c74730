//! What is made of the raster picture and its motion vectors: a steadier picture, or a view of the vectors or the depth.

use glam::UVec2;

use super::Taa;
use crate::cache::Cache;
use crate::gl::{Gl, Program, Result, Sheet, Texture};
use crate::programs::{Unit, program};

pub struct HistoryBuffers {
    developing: Program,
    /// The latest frame, and the one before.
    frames: Cache<(), Option<[Sheet; 2]>>,
}

impl HistoryBuffers {
    pub fn new(gl: &Gl) -> Result<Self> {
        Ok(Self { developing: program!(gl, "outdoors/air", "outdoors/film"), frames: Cache::default() })
    }

    /// Makes the film's next frame of the bound scene, if that is new and so has `motion`. Binds its latest as the scene.
    pub fn develop(&mut self, gl: &Gl, film: &Taa, size: UVec2, motion: Option<&Texture>) -> Result<()> {
        self.frames.drop_unused();
        let kept = self.frames.ensure(film.reel, || Result::Ok(None))?;
        let has_past = kept.as_ref().is_some_and(|[latest, _]| latest.size == size);
        let frames = match kept {
            Some(frames) if has_past => frames,
            _ => kept.insert([Sheet::new(gl, glow::RGBA16F, size)?, Sheet::new(gl, glow::RGBA16F, size)?]),
        };
        if let Some(motion) = motion {
            frames.swap(0, 1);
            frames[0].resume();
            frames[1].texture.bind(Unit::History as u32);
            motion.bind(Unit::Motion as u32);
            self.developing.bind().set_int("u_layer", film.layer as i32);
            self.developing.set_int("u_is_steadied", (film.is_steadied && has_past).into());
            gl.draw_triangles(0..1, 1);
        }
        frames[0].texture.bind(Unit::Scene as u32);
        Ok(())
    }
}
