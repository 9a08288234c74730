//! The offscreen render targets that one renderer keeps from frame to frame.

use glam::UVec2;
use glow::{COLOR_ATTACHMENT0, DEPTH_ATTACHMENT, FRAMEBUFFER, HasContext};

use super::{Error, Gl, OPAQUE, Owned, Result, State, Texture};

/// Textures of one size that are drawn to at once, with no depth. They start out as zeros.
pub struct RenderTexture {
    pub size: UVec2,
    textures: Vec<Texture>,
    framebuffer: Owned<glow::Framebuffer>,
}

impl RenderTexture {
    /// One texture for each of `formats`. Each is filtered, unless its format is full floats.
    pub fn new(gl: &Gl, formats: &[u32], size: UVec2) -> Result<Self> {
        let framebuffer = create_framebuffer(gl)?;
        let points: Vec<_> = (COLOR_ATTACHMENT0..).take(formats.len()).collect();
        let mut textures = Vec::new();
        for (&format, &point) in formats.iter().zip(&points) {
            let texture = Texture::blank(gl, format, size)?;
            if format != glow::RGBA32F {
                texture.set_filtering(glow::LINEAR, glow::CLAMP_TO_EDGE);
            }
            attach(gl, point, &texture);
            textures.push(texture);
        }
        unsafe { gl.context.draw_buffers(&points) };
        check_complete(gl).map(|()| Self { size, textures, framebuffer })
    }

    /// Binds its textures to the units from `first_unit` on.
    pub fn bind(&self, first_unit: u32) {
        for (texture, unit) in self.textures.iter().zip(first_unit..) {
            texture.bind(unit);
        }
    }

    /// Directs drawing here, without clearing.
    pub fn bind_target(&self) {
        let gl = &self.framebuffer.gl;
        gl.set_state(State { depth_test: glow::ALWAYS, ..OPAQUE });
        gl.set_faces(false, false);
        unsafe {
            gl.context.bind_framebuffer(FRAMEBUFFER, Some(self.framebuffer.name));
            gl.context.viewport(0, 0, self.size.x as i32, self.size.y as i32);
        }
    }
}

/// A depth-only target, read by filtered comparison.
pub struct ShadowTarget {
    pub depth: Texture,
    framebuffer: Owned<glow::Framebuffer>,
    size: UVec2,
}

impl ShadowTarget {
    pub fn new(gl: &Gl, side: u32) -> Result<Self> {
        let size = UVec2::splat(side);
        let depth = Texture::blank(gl, glow::DEPTH_COMPONENT24, size)?;
        depth.set(glow::TEXTURE_COMPARE_MODE, glow::COMPARE_REF_TO_TEXTURE);
        depth.set_filtering(glow::LINEAR, glow::CLAMP_TO_EDGE);
        let framebuffer = create_framebuffer(gl)?;
        attach(gl, DEPTH_ATTACHMENT, &depth);
        check_complete(gl).map(|()| Self { framebuffer, depth, size })
    }

    /// Directs drawing here, and clears it.
    pub fn begin(&self) {
        let gl = &self.framebuffer.gl;
        unsafe { gl.context.bind_framebuffer(FRAMEBUFFER, Some(self.framebuffer.name)) };
        gl.clear(self.size);
    }
}

/// A new framebuffer, left bound.
fn create_framebuffer(gl: &Gl) -> Result<Owned<glow::Framebuffer>> {
    let framebuffer = gl.own(unsafe { gl.context.create_framebuffer() }, HasContext::delete_framebuffer)?;
    unsafe { gl.context.bind_framebuffer(FRAMEBUFFER, Some(framebuffer.name)) };
    Ok(framebuffer)
}

/// Attaches a texture to the bound framebuffer.
fn attach(gl: &Gl, point: u32, texture: &Texture) {
    unsafe { gl.context.framebuffer_texture_2d(FRAMEBUFFER, point, glow::TEXTURE_2D, Some(texture.0.name), 0) };
}

fn check_complete(gl: &Gl) -> Result<()> {
    match unsafe { gl.context.check_framebuffer_status(FRAMEBUFFER) } {
        glow::FRAMEBUFFER_COMPLETE => Ok(()),
        status => Err(Error::Refused(format!("a framebuffer is incomplete ({status:#x})"))),
    }
}
