//! Offscreen places to draw.

use glam::UVec2;
use glow::{COLOR_ATTACHMENT0, DEPTH_ATTACHMENT, FRAMEBUFFER, HasContext, RENDERBUFFER};

use super::{Error, Gl, Owned, Result, Texture};

/// WebGL2 promises this many for every format used here but half floats, which are tried first.
const SAMPLES: i32 = 4;

/// Linear light, multisampled, with depth.
pub struct ColorTarget {
    pub size: UVec2,
    pub resolved: Texture,
    multisampled: Owned<glow::Framebuffer>,
    single: Owned<glow::Framebuffer>,
    _attachments: [Owned<glow::Renderbuffer>; 2],
}

impl ColorTarget {
    /// Of half floats if the GPU can draw to them. sRGB bytes stand in, which clip highlights but blend as linear.
    pub fn new(gl: &Gl, size: UVec2) -> Result<Self> {
        Self::of_format(gl, size, glow::RGBA16F).or_else(|_| Self::of_format(gl, size, glow::SRGB8_ALPHA8))
    }

    fn of_format(gl: &Gl, size: UVec2, format: u32) -> Result<Self> {
        let attach = |point: u32, format: u32| unsafe {
            let buffer = gl.own(gl.0.create_renderbuffer(), HasContext::delete_renderbuffer)?;
            gl.0.bind_renderbuffer(RENDERBUFFER, Some(buffer.name));
            gl.0.renderbuffer_storage_multisample(RENDERBUFFER, SAMPLES, format, size.x as i32, size.y as i32);
            gl.0.framebuffer_renderbuffer(FRAMEBUFFER, point, RENDERBUFFER, Some(buffer.name));
            Ok(buffer)
        };
        let multisampled = framebuffer(gl)?;
        let attachments = [attach(COLOR_ATTACHMENT0, format)?, attach(DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT24)?];
        check_complete(gl)?;
        let resolved = Texture::blank(gl, format, size)?;
        let single = drawing_to(gl, COLOR_ATTACHMENT0, &resolved)?;
        Ok(Self { size, resolved, multisampled, single, _attachments: attachments })
    }

    /// Directs drawing to the lower left `size` pixels, and clears them.
    pub fn begin(&self, size: UVec2) {
        self.multisampled.gl.begin(Some(self.multisampled.name), size);
    }

    /// Averages the samples into `resolved`.
    pub fn resolve(&self, size: UVec2) {
        let (context, [x, y]) = (self.single.context(), size.as_ivec2().to_array());
        unsafe {
            context.bind_framebuffer(glow::DRAW_FRAMEBUFFER, Some(self.single.name));
            context.blit_framebuffer(0, 0, x, y, 0, 0, x, y, glow::COLOR_BUFFER_BIT, glow::NEAREST);
        }
    }
}

/// Depth alone, read by filtered comparison.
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
        depth.smooth(glow::LINEAR, glow::CLAMP_TO_EDGE);
        Ok(Self { framebuffer: drawing_to(gl, DEPTH_ATTACHMENT, &depth)?, depth, size })
    }

    /// Directs drawing here, and clears it.
    pub fn begin(&self) {
        self.framebuffer.gl.begin(Some(self.framebuffer.name), self.size);
    }
}

/// A new framebuffer, left bound.
fn framebuffer(gl: &Gl) -> Result<Owned<glow::Framebuffer>> {
    let framebuffer = gl.own(unsafe { gl.0.create_framebuffer() }, HasContext::delete_framebuffer)?;
    unsafe { gl.0.bind_framebuffer(FRAMEBUFFER, Some(framebuffer.name)) };
    Ok(framebuffer)
}

fn drawing_to(gl: &Gl, point: u32, texture: &Texture) -> Result<Owned<glow::Framebuffer>> {
    let framebuffer = framebuffer(gl)?;
    unsafe { gl.0.framebuffer_texture_2d(FRAMEBUFFER, point, glow::TEXTURE_2D, Some(texture.0.name), 0) };
    check_complete(gl).map(|()| framebuffer)
}

fn check_complete(gl: &Gl) -> Result<()> {
    match unsafe { gl.0.check_framebuffer_status(FRAMEBUFFER) } {
        glow::FRAMEBUFFER_COMPLETE => Ok(()),
        status => Err(Error(format!("a framebuffer is incomplete ({status:#x})"))),
    }
}
