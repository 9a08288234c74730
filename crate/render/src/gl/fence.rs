use glow::HasContext;

use super::{Gl, Owned, Result};

/// A mark in the stream of commands, which tells when the GPU has done all that came before it.
pub struct Fence(Owned<glow::Fence>);

impl Fence {
    pub fn new(gl: &Gl) -> Result<Self> {
        let fence =
            gl.own(unsafe { gl.context.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0) }, HasContext::delete_sync)?;
        gl.flush();
        Ok(Self(fence))
    }

    /// It never blocks, and WebGL changes the answer only between tasks.
    pub fn has_passed(&self) -> bool {
        unsafe { self.0.context().get_sync_status(self.0.name) == glow::SIGNALED }
    }
}
