use bytemuck::Pod;
use glow::HasContext;

use super::{Gl, Owned, Result};

pub struct Buffer {
    object: Owned<glow::Buffer>,
    target: u32,
}

/// The buffer behind a uniform block.
pub struct UniformBuffer {
    buffer: Buffer,
    block: u32,
}

impl UniformBuffer {
    pub fn new(gl: &Gl, block: u32) -> Result<Self> {
        Ok(Self { buffer: Buffer::new(gl, glow::UNIFORM_BUFFER)?, block })
    }

    /// Uploads `data`, and binds the buffer again, since another renderer may have used the block meanwhile.
    pub fn replace(&self, data: &[impl Pod]) {
        let Buffer { object, target } = &self.buffer;
        self.buffer.write(data, glow::DYNAMIC_DRAW);
        unsafe { object.context().bind_buffer_base(*target, self.block, Some(object.name)) }
    }
}

impl Buffer {
    pub fn from_indices(gl: &Gl, indices: &[u32]) -> Result<Self> {
        let buffer = Self::new(gl, glow::ELEMENT_ARRAY_BUFFER)?;
        buffer.write(indices, glow::STATIC_DRAW);
        Ok(buffer)
    }

    pub fn bind(&self) {
        unsafe { self.object.context().bind_buffer(self.target, Some(self.object.name)) }
    }

    fn new(gl: &Gl, target: u32) -> Result<Self> {
        Ok(Self { object: gl.own(unsafe { gl.context.create_buffer() }, HasContext::delete_buffer)?, target })
    }

    fn write(&self, data: &[impl Pod], usage: u32) {
        self.bind();
        unsafe { self.object.context().buffer_data_u8_slice(self.target, bytemuck::cast_slice(data), usage) }
    }
}
