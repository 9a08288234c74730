use bytemuck::Pod;
use glow::HasContext;

use super::{Gl, Owned, Result};

pub struct Buffer {
    object: Owned<glow::Buffer>,
    target: u32,
}

impl Buffer {
    pub fn of_indices(gl: &Gl, indices: &[u32]) -> Result<Self> {
        let buffer = Self::new(gl, glow::ELEMENT_ARRAY_BUFFER)?;
        buffer.write(indices, glow::STATIC_DRAW);
        Ok(buffer)
    }

    /// The buffer behind the uniform block of this number.
    pub fn of_uniforms(gl: &Gl, block: u32) -> Result<Self> {
        let buffer = Self::new(gl, glow::UNIFORM_BUFFER)?;
        unsafe { gl.0.bind_buffer_base(glow::UNIFORM_BUFFER, block, Some(buffer.object.name)) };
        Ok(buffer)
    }

    pub fn bind(&self) {
        unsafe { self.object.context().bind_buffer(self.target, Some(self.object.name)) }
    }

    pub fn replace(&self, data: &[impl Pod]) {
        self.write(data, glow::DYNAMIC_DRAW);
    }

    fn new(gl: &Gl, target: u32) -> Result<Self> {
        Ok(Self { object: gl.own(unsafe { gl.0.create_buffer() }, HasContext::delete_buffer)?, target })
    }

    fn write(&self, data: &[impl Pod], usage: u32) {
        self.bind();
        unsafe { self.object.context().buffer_data_u8_slice(self.target, bytemuck::cast_slice(data), usage) }
    }
}
