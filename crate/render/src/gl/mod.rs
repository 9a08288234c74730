//! Small safe types around the GL calls. Each object deletes itself when dropped.
//!
//! glow marks every call unsafe because native GL trusts its caller. WebGL checks them all, so a
//! mistake here is a GL error and never undefined behaviour.
#![allow(unsafe_code)]

mod buffer;
mod feedback;
mod fence;
mod program;
mod shared_targets;
mod target;
mod texture;

use std::cell::Cell;
use std::rc::Rc;

pub use buffer::{Buffer, UniformBuffer};
pub use feedback::{FeedbackBuffer, Readback};
pub use fence::Fence;
use glam::UVec2;
use glow::HasContext;
pub use program::{Program, Source};
pub use shared_targets::{SharedTargets, Target, TargetTexture, Targets};
pub use target::{RenderTexture, ShadowTarget};
pub use texture::{DataTexture, Samplers, Texture};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The GPU refuses everything once the context is lost.
    #[error("The graphics driver refused: {0}")]
    Refused(String),
    #[error(
        "This device takes textures of up to {0} samples a side, and the terrain or its mask has more. Save it smaller."
    )]
    TextureTooLarge(usize),
    #[error(
        "A mesh is too large for this device, which draws up to about {0} vertices in one. Split it into several meshes."
    )]
    TableTooLarge(usize),
    #[error("This view has too many triangles and plants to path trace. Go closer, or shorten some draw distances.")]
    SceneTooLargeToTrace,
}

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone)]
pub struct Gl {
    context: Rc<glow::Context>,
    cache: Rc<StateCache>,
}

/// The state that the context was last given. Most draws set the same again, and each call crosses into JavaScript.
#[derive(Default)]
struct StateCache {
    textures: [Cell<Option<glow::Texture>>; 32],
    samplers: [Cell<Option<glow::Sampler>>; 32],
    unit: Cell<Option<u32>>,
    faces: Cell<Option<[bool; 2]>>,
    max_texture_size: usize,
    /// The first error of a call that gives none itself.
    error: Cell<Option<Error>>,
}

/// Stores `value`, and returns whether it differs from the cached one.
fn update_cached<T: Copy + PartialEq>(cached: &Cell<Option<T>>, value: T) -> bool {
    cached.replace(Some(value)) != Some(value)
}

/// The fixed-function state of a pass. Blending is always premultiplied "over".
#[derive(Clone, Copy)]
pub struct State {
    /// A GL comparison, such as `glow::LESS`.
    pub depth_test: u32,
    pub depth_write: bool,
    pub color_write: bool,
    pub blend: bool,
}

pub const OPAQUE: State = State { depth_test: glow::LEQUAL, depth_write: true, color_write: true, blend: false };
pub const DEPTH_ONLY: State = State { color_write: false, ..OPAQUE };
pub const ON_SURFACE: State = State { depth_write: false, blend: true, ..OPAQUE };
pub const IN_FRONT: State = State { depth_test: glow::LESS, ..ON_SURFACE };
pub const ON_TOP: State = State { depth_test: glow::ALWAYS, ..ON_SURFACE };

impl Gl {
    pub fn new(context: glow::Context) -> Self {
        unsafe {
            context.enable(glow::DEPTH_TEST);
            context.enable(glow::POLYGON_OFFSET_FILL);
            context.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
        }
        let max_texture_size = unsafe { context.get_parameter_i32(glow::MAX_TEXTURE_SIZE) } as usize;
        Self { context: Rc::new(context), cache: Rc::new(StateCache { max_texture_size, ..StateCache::default() }) }
    }

    /// Has the GPU start on the commands so far.
    pub fn flush(&self) {
        unsafe { self.context.flush() };
    }

    /// Clears the state cache, since another renderer may have used the context since the last frame.
    pub fn begin_frame(&self) {
        let StateCache { textures, samplers, unit, faces, .. } = &*self.cache;
        for cached in textures {
            cached.set(None);
        }
        for cached in samplers {
            cached.set(None);
        }
        unit.set(None);
        faces.set(None);
    }

    pub fn set_state(&self, state: State) {
        unsafe {
            self.context.depth_func(state.depth_test);
            self.context.depth_mask(state.depth_write);
            self.context.color_mask(state.color_write, state.color_write, state.color_write, state.color_write);
            self.context.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
        }
        self.set_enabled(glow::BLEND, state.blend);
    }

    pub fn set_faces(&self, cull_back: bool, mirrored: bool) {
        if update_cached(&self.cache.faces, [cull_back, mirrored]) {
            self.set_enabled(glow::CULL_FACE, cull_back);
            unsafe { self.context.front_face(if mirrored { glow::CW } else { glow::CCW }) }
        }
    }

    /// Pushes what is drawn away from the eye by this many depth steps and pixel slopes.
    pub fn set_depth_bias(&self, bias: f32) {
        unsafe { self.context.polygon_offset(bias, bias) }
    }

    /// Draws from the bound index buffer. `range` counts indices.
    pub fn draw_indexed(&self, mode: u32, range: std::ops::Range<usize>, instances: usize) {
        let count = range.len() as i32;
        let offset = (range.start * size_of::<u32>()) as i32;
        unsafe { self.context.draw_elements_instanced(mode, count, glow::UNSIGNED_INT, offset, instances as i32) }
    }

    /// Draws triangles whose corners the shader makes from `gl_VertexID`.
    pub fn draw_triangles(&self, range: std::ops::Range<usize>, instances: usize) {
        let first = range.start as i32 * 3;
        let count = range.len() as i32 * 3;
        unsafe { self.context.draw_arrays_instanced(glow::TRIANGLES, first, count, instances as i32) }
    }

    pub fn draw_points(&self, count: usize, instances: usize) {
        unsafe { self.context.draw_arrays_instanced(glow::POINTS, 0, count as i32, instances as i32) }
    }

    /// Directs drawing to the lower left `size` pixels of the canvas, and clears it.
    pub fn begin_on_canvas(&self, size: UVec2) {
        unsafe { self.context.bind_framebuffer(glow::FRAMEBUFFER, None) };
        self.clear(size);
    }

    /// Directs drawing to the lower left `size` pixels of the bound framebuffer, and clears it.
    fn clear(&self, size: UVec2) {
        self.set_state(State { depth_test: glow::ALWAYS, depth_write: true, color_write: true, blend: false });
        unsafe {
            self.context.viewport(0, 0, size.x as i32, size.y as i32);
            self.context.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
    }

    /// What has gone wrong since this was last called, in compiling a shader or filling a table.
    pub fn take_error(&self) -> Result<()> {
        self.cache.error.take().map_or(Ok(()), Err)
    }

    /// Keeps an error for [`Self::take_error`].
    fn ok<T>(&self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.cache.error.set(self.cache.error.take().or(Some(error)))).ok()
    }

    fn activate_unit(&self, unit: u32) {
        if update_cached(&self.cache.unit, unit) {
            unsafe { self.context.active_texture(glow::TEXTURE0 + unit) }
        }
    }

    fn set_enabled(&self, capability: u32, on: bool) {
        unsafe { if on { self.context.enable(capability) } else { self.context.disable(capability) } }
    }

    fn supports(&self, extension: &str) -> bool {
        self.context.supported_extensions().contains(extension)
    }

    fn own<T: Copy>(
        &self,
        name: std::result::Result<T, String>,
        delete: unsafe fn(&glow::Context, T),
    ) -> Result<Owned<T>> {
        Ok(Owned { gl: self.clone(), name: name.map_err(Error::Refused)?, delete })
    }
}

/// A GL object, deleted on drop.
struct Owned<T: Copy> {
    gl: Gl,
    name: T,
    delete: unsafe fn(&glow::Context, T),
}

impl<T: Copy> Owned<T> {
    fn context(&self) -> &glow::Context {
        &self.gl.context
    }
}

impl<T: Copy> Drop for Owned<T> {
    fn drop(&mut self) {
        unsafe { (self.delete)(self.context(), self.name) }
    }
}
