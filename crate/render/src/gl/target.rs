//! Offscreen render targets.

use glam::UVec2;
use glow::{COLOR_ATTACHMENT0, COLOR_ATTACHMENT1, DEPTH_ATTACHMENT, FRAMEBUFFER, HasContext, RENDERBUFFER};

use super::{Error, Gl, OPAQUE, Owned, Result, State, Texture};

/// WebGL2 promises this many for every format used here but half floats, which are tried first.
const SAMPLES: i32 = 4;

/// A multisampled target for linear light, with depth.
pub struct ColorTarget {
    pub size: UVec2,
    pub resolved: RenderTexture,
    motion: Option<(Owned<glow::Renderbuffer>, RenderTexture)>,
    pub may_have_motion: bool,
    multisampled: Owned<glow::Framebuffer>,
    _attachments: [Owned<glow::Renderbuffer>; 2],
}

impl ColorTarget {
    /// Uses half floats if the GPU can draw to them. Otherwise it uses sRGB bytes, which clip highlights but blend as
    /// linear.
    pub fn new(gl: &Gl, size: UVec2) -> Result<Self> {
        let bytes = || Self::with_format(gl, size, glow::SRGB8_ALPHA8);
        if gl.has_float_targets() || gl.supports("EXT_color_buffer_half_float") {
            Self::with_format(gl, size, glow::RGBA16F).or_else(|_| bytes())
        } else {
            bytes()
        }
    }

    fn with_format(gl: &Gl, size: UVec2, format: u32) -> Result<Self> {
        let multisampled = create_framebuffer(gl)?;
        let attachments = [
            attach(gl, COLOR_ATTACHMENT0, format, size)?,
            attach(gl, DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT24, size)?,
        ];
        check_complete(gl)?;
        Ok(Self {
            size,
            resolved: RenderTexture::new(gl, format, size)?,
            motion: None,
            may_have_motion: gl.has_float_targets(),
            multisampled,
            _attachments: attachments,
        })
    }

    /// Adds a half-float attachment for motion vectors. Returns whether the GPU allows that.
    pub fn add_motion(&mut self, gl: &Gl) -> bool {
        if self.may_have_motion && self.motion.is_none() {
            self.motion = self.create_motion(gl).ok();
            self.may_have_motion = self.motion.is_some();
        }
        self.may_have_motion
    }

    /// A buffer that is refused is dropped while this is bound, which detaches it.
    fn create_motion(&self, gl: &Gl) -> Result<(Owned<glow::Renderbuffer>, RenderTexture)> {
        let resolved = RenderTexture::new(gl, glow::RGBA16F, self.size)?;
        unsafe { gl.0.bind_framebuffer(FRAMEBUFFER, Some(self.multisampled.name)) };
        let buffer = attach(gl, COLOR_ATTACHMENT1, glow::RGBA16F, self.size)?;
        check_complete(gl).map(|()| (buffer, resolved))
    }

    pub fn motion(&self) -> Option<&Texture> {
        self.motion.as_ref().map(|(_, resolved)| &resolved.texture)
    }

    /// Directs drawing to the lower left `size` pixels, and clears them.
    pub fn begin(&self, size: UVec2) {
        self.multisampled.gl.begin(Some(self.multisampled.name), size);
    }

    /// Runs `draw` with the motion attachment enabled, and resolves that attachment.
    pub fn with_motion(&self, size: UVec2, draw: impl FnOnce()) {
        let context = self.multisampled.context();
        let Some((_, resolved)) = &self.motion else { return draw() };
        unsafe { context.draw_buffers(&[COLOR_ATTACHMENT0, COLOR_ATTACHMENT1]) };
        draw();
        unsafe { context.draw_buffers(&[COLOR_ATTACHMENT0]) };
        self.resolve_attachment(COLOR_ATTACHMENT1, resolved, size);
    }

    /// Averages the samples into `resolved`.
    pub fn resolve(&self, size: UVec2) {
        self.resolve_attachment(COLOR_ATTACHMENT0, &self.resolved, size);
    }

    fn resolve_attachment(&self, attachment: u32, into: &RenderTexture, size: UVec2) {
        let context = self.multisampled.context();
        let [x, y] = size.as_ivec2().to_array();
        unsafe {
            context.read_buffer(attachment);
            context.bind_framebuffer(glow::DRAW_FRAMEBUFFER, Some(into.framebuffer.name));
            context.blit_framebuffer(0, 0, x, y, 0, 0, x, y, glow::COLOR_BUFFER_BIT, glow::NEAREST);
            context.bind_framebuffer(glow::DRAW_FRAMEBUFFER, Some(self.multisampled.name));
        }
    }
}

/// One texture to draw to, with no depth.
pub struct RenderTexture {
    pub texture: Texture,
    pub size: UVec2,
    framebuffer: Owned<glow::Framebuffer>,
}

impl RenderTexture {
    /// The texture is filtered, unless its format is full floats.
    pub fn new(gl: &Gl, format: u32, size: UVec2) -> Result<Self> {
        let texture = Texture::blank(gl, format, size)?;
        if format != glow::RGBA32F {
            texture.set_filtering(glow::LINEAR, glow::CLAMP_TO_EDGE);
        }
        Ok(Self { framebuffer: framebuffer_for(gl, COLOR_ATTACHMENT0, &texture)?, texture, size })
    }

    /// Directs drawing here, without clearing.
    pub fn bind_target(&self) {
        let gl = &self.framebuffer.gl;
        gl.set_state(State { depth_test: glow::ALWAYS, ..OPAQUE });
        gl.set_faces(false, false);
        unsafe {
            gl.0.bind_framebuffer(FRAMEBUFFER, Some(self.framebuffer.name));
            gl.0.viewport(0, 0, self.size.x as i32, self.size.y as i32);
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
        Ok(Self { framebuffer: framebuffer_for(gl, DEPTH_ATTACHMENT, &depth)?, depth, size })
    }

    /// Directs drawing here, and clears it.
    pub fn begin(&self) {
        self.framebuffer.gl.begin(Some(self.framebuffer.name), self.size);
    }
}

/// Creates a multisampled renderbuffer, and attaches it to the bound framebuffer.
fn attach(gl: &Gl, point: u32, format: u32, size: UVec2) -> Result<Owned<glow::Renderbuffer>> {
    unsafe {
        let buffer = gl.own(gl.0.create_renderbuffer(), HasContext::delete_renderbuffer)?;
        gl.0.bind_renderbuffer(RENDERBUFFER, Some(buffer.name));
        gl.0.renderbuffer_storage_multisample(RENDERBUFFER, SAMPLES, format, size.x as i32, size.y as i32);
        gl.0.framebuffer_renderbuffer(FRAMEBUFFER, point, RENDERBUFFER, Some(buffer.name));
        Ok(buffer)
    }
}

/// A new framebuffer, left bound.
fn create_framebuffer(gl: &Gl) -> Result<Owned<glow::Framebuffer>> {
    let framebuffer = gl.own(unsafe { gl.0.create_framebuffer() }, HasContext::delete_framebuffer)?;
    unsafe { gl.0.bind_framebuffer(FRAMEBUFFER, Some(framebuffer.name)) };
    Ok(framebuffer)
}

fn framebuffer_for(gl: &Gl, point: u32, texture: &Texture) -> Result<Owned<glow::Framebuffer>> {
    let framebuffer = create_framebuffer(gl)?;
    unsafe { gl.0.framebuffer_texture_2d(FRAMEBUFFER, point, glow::TEXTURE_2D, Some(texture.0.name), 0) };
    check_complete(gl).map(|()| framebuffer)
}

fn check_complete(gl: &Gl) -> Result<()> {
    match unsafe { gl.0.check_framebuffer_status(FRAMEBUFFER) } {
        glow::FRAMEBUFFER_COMPLETE => Ok(()),
        status => Err(Error::Refused(format!("a framebuffer is incomplete ({status:#x})"))),
    }
}
