//! The largest render targets. The page owns them, so that the renderers of all wasm modules draw to the same ones.

use glam::UVec2;
use glow::{COLOR_ATTACHMENT0, COLOR_ATTACHMENT1, HasContext};

use super::Gl;

/// A multisampled target for linear light with depth, and a shadow map. What they hold lasts for one frame.
pub trait SharedTargets {
    /// Makes the multisampled target at least this large. It may change any binding.
    fn reserve(&self, size: UVec2);
    /// Gives it a second attachment, for motion vectors, unless the GPU refuses. It may change any binding.
    fn add_motion(&self);
    /// Whether the GPU can draw motion vectors, as far as is known.
    fn can_have_motion(&self) -> bool;
    fn bind_framebuffer(&self, target: Target);
    /// Binds a texture to the active unit.
    fn bind_texture(&self, texture: TargetTexture);
    /// Averages the samples of the lower left `size` pixels into their textures, and discards the samples.
    fn resolve(&self, size: UVec2, has_motion: bool);
}

#[derive(Clone, Copy)]
pub enum Target {
    Multisampled,
    Shadow,
}

#[derive(Clone, Copy)]
pub enum TargetTexture {
    Color,
    Motion,
    Shadow,
}

/// The shared targets, used through one renderer's state cache.
pub struct Targets {
    gl: Gl,
    pub shared: Box<dyn SharedTargets>,
}

impl Targets {
    pub fn new(gl: &Gl, shared: Box<dyn SharedTargets>) -> Self {
        Self { gl: gl.clone(), shared }
    }

    /// Directs drawing to the lower left `size` pixels of a target, and clears it.
    pub fn begin(&self, target: Target, size: UVec2) {
        self.shared.bind_framebuffer(target);
        self.gl.clear(size);
    }

    /// Runs `draw` with the motion attachment of the bound target enabled.
    pub fn with_motion(&self, draw: impl FnOnce()) {
        unsafe { self.gl.context.draw_buffers(&[COLOR_ATTACHMENT0, COLOR_ATTACHMENT1]) };
        draw();
        unsafe { self.gl.context.draw_buffers(&[COLOR_ATTACHMENT0]) };
    }

    pub fn bind(&self, texture: TargetTexture, unit: u32) {
        self.gl.activate_unit(unit);
        self.gl.cache.textures[unit as usize].set(None);
        self.shared.bind_texture(texture);
    }
}
