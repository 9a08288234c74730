//! Turns the path tracer's sums into an image, with the noise of the indirect light filtered out.

use glam::UVec2;

use crate::gl::{Gl, Program, RenderTexture, Result};
use crate::resources::programs::{Unit, program};

/// The distance between the taps of each pass, in pixels.
const STEPS: [i32; 4] = [1, 2, 4, 8];

pub struct Denoiser {
    pub filter: Program,
    pub display: Program,
}

/// What the passes take turns to draw to. The first ends up with the image.
pub struct DenoiserTargets([RenderTexture; 2]);

impl DenoiserTargets {
    pub fn new(gl: &Gl, size: UVec2) -> Result<Self> {
        let target = || RenderTexture::new(gl, &[glow::RGBA16F], size);
        Ok(Self([target()?, target()?]))
    }

    pub fn image(&self) -> &RenderTexture {
        &self.0[0]
    }
}

impl Denoiser {
    pub fn new(gl: &Gl) -> Self {
        Self {
            filter: program!(gl, "outdoors/trace_sums", "outdoors/denoise"),
            display: program!(gl, "outdoors/trace_sums", "outdoors/trace_display"),
        }
    }

    /// Lays the bound sums over the bound scene, from `split` of the way across.
    pub fn draw(&self, gl: &Gl, DenoiserTargets(targets): &mut DenoiserTargets, denoises: bool, split: f32) {
        let pass = |targets: &mut [RenderTexture; 2]| {
            targets.swap(0, 1);
            targets[0].bind_target();
            targets[1].bind(Unit::DENOISED);
            gl.draw_triangles(0..1, 1);
        };
        if denoises {
            for step in STEPS {
                self.filter.bind().set_int("u_step", step);
                pass(targets);
            }
        }
        self.display.bind().set_float("u_split", split);
        self.display.set_int("u_is_denoised", denoises.into());
        pass(targets);
    }
}
