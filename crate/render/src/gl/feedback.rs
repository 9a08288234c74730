//! Records that a vertex shader writes. WebGL2 has no compute shaders, and transform feedback stands in.

use glam::Vec4;
use glow::{COPY_READ_BUFFER, COPY_WRITE_BUFFER, HasContext, PIXEL_UNPACK_BUFFER, TRANSFORM_FEEDBACK_BUFFER};

use super::{DataTexture, Fence, Gl, Owned, Result};

pub struct FeedbackBuffer {
    /// What was last written.
    pub texture: DataTexture,
    capacity: usize,
    buffer: Owned<glow::Buffer>,
}

/// A copy of some records on its way back from the GPU.
pub struct Readback {
    texels: usize,
    buffer: Owned<glow::Buffer>,
    fence: Fence,
}

impl FeedbackBuffer {
    /// A buffer for at least `texels` texels.
    pub fn new(gl: &Gl, texels: usize) -> Result<Self> {
        let rows = texels.div_ceil(DataTexture::WIDTH).max(1);
        let capacity = rows * DataTexture::WIDTH;
        Ok(Self {
            texture: DataTexture::with_rows(gl, rows)?,
            capacity,
            buffer: create_buffer(gl, capacity, glow::DYNAMIC_COPY)?,
        })
    }

    /// Makes room for `texels` texels. Growing discards the contents.
    pub fn reserve(&mut self, gl: &Gl, texels: usize) -> Result<()> {
        if texels > self.capacity {
            *self = Self::new(gl, texels * 3 / 2)?;
        }
        Ok(())
    }

    /// Captures the outputs of the points that `draw` draws with the bound program, which come to `texels` in all.
    pub fn write(&self, texels: usize, draw: impl FnOnce()) {
        let context = self.buffer.context();
        unsafe {
            context.bind_framebuffer(glow::FRAMEBUFFER, None);
            // A buffer that takes feedback may be bound nowhere else.
            context.bind_buffer(COPY_WRITE_BUFFER, None);
            context.bind_buffer_base(TRANSFORM_FEEDBACK_BUFFER, 0, Some(self.buffer.name));
            context.enable(glow::RASTERIZER_DISCARD);
            context.begin_transform_feedback(glow::POINTS);
            draw();
            context.end_transform_feedback();
            context.disable(glow::RASTERIZER_DISCARD);
            context.bind_buffer_base(TRANSFORM_FEEDBACK_BUFFER, 0, None);

            context.bind_buffer(PIXEL_UNPACK_BUFFER, Some(self.buffer.name));
            self.texture.unpack_rows(0..texels.div_ceil(DataTexture::WIDTH), glow::PixelUnpackData::BufferOffset(0));
            context.bind_buffer(PIXEL_UNPACK_BUFFER, None);
        }
    }

    /// Starts to read back the first `texels` texels.
    pub fn read(&self, texels: usize) -> Result<Readback> {
        let gl = &self.buffer.gl;
        let copy = create_buffer(&self.buffer.gl, texels, glow::STREAM_READ)?;
        unsafe {
            gl.context.bind_buffer(COPY_READ_BUFFER, Some(self.buffer.name));
            gl.context.copy_buffer_sub_data(
                COPY_READ_BUFFER,
                COPY_WRITE_BUFFER,
                0,
                0,
                (texels * size_of::<Vec4>()) as i32,
            );
            gl.context.bind_buffer(COPY_READ_BUFFER, None);
            Ok(Readback { texels, buffer: copy, fence: Fence::new(gl)? })
        }
    }
}

impl Readback {
    /// The texels, or None until the GPU has copied them. It never blocks.
    pub fn try_take(&self) -> Option<Vec<Vec4>> {
        let context = self.buffer.context();
        self.fence.has_passed().then(|| {
            let mut texels = vec![Vec4::ZERO; self.texels];
            unsafe {
                context.bind_buffer(COPY_WRITE_BUFFER, Some(self.buffer.name));
                context.get_buffer_sub_data(COPY_WRITE_BUFFER, 0, bytemuck::cast_slice_mut(&mut texels));
            }
            texels
        })
    }
}

/// Creates a buffer, and leaves it bound for copying to.
fn create_buffer(gl: &Gl, texels: usize, usage: u32) -> Result<Owned<glow::Buffer>> {
    let buffer = gl.own(unsafe { gl.context.create_buffer() }, HasContext::delete_buffer)?;
    unsafe {
        gl.context.bind_buffer(COPY_WRITE_BUFFER, Some(buffer.name));
        gl.context.buffer_data_size(COPY_WRITE_BUFFER, (texels * size_of::<Vec4>()) as i32, usage);
    }
    Ok(buffer)
}
