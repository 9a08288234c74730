//! Brings the GPU up to date for each frame, and draws it.

use std::sync::Arc;

use cullery_core::geometry::Aabb;
use cullery_core::scene::{Image, Material, Mesh};
use glam::{Affine3A, Mat4, UVec2, Vec3, Vec4};

use crate::frame::outdoors::Outdoors;
use crate::frame::{Draw, Frame, Ground, Shading, shadow};
use crate::gl::{Gl, Program, Result, SharedTargets, TargetTexture, UniformBuffer};
use crate::landscape::Landscape;
use crate::passes::Passes;
use crate::resources::Resources;
use crate::resources::images::ImageRequest;
use crate::resources::programs::Unit;

/// Pointers, so that a module which never asks for the outdoors is linked without that code.
#[derive(Clone, Copy)]
pub(crate) struct OutdoorCode {
    pub poll_programs: fn(&mut Renderer, &Outdoors) -> Result<bool>,
    pub draw: fn(&mut Renderer, &Frame, &Outdoors) -> Result<Statistics>,
}

/// One renderer serves many viewers, and several renderers can take turns on one context.
pub struct Renderer {
    pub(crate) resources: Resources,
    /// None until a frame is outdoors.
    pub(crate) landscape: Option<Landscape>,
    /// Seconds since any fixed moment. The path tracer paces itself by it.
    pub now: f64,
    uniforms: UniformBuffer,
    pub(crate) outdoors: Option<OutdoorCode>,
}

/// What became of a frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Statistics {
    /// How many times the path tracer has been over every pixel.
    pub samples: u32,
    /// Whether another frame would show more, with nothing changed.
    pub is_unfinished: bool,
    /// Whether the GPU cannot draw to float textures, so that the frame has no motion vectors and no path tracing.
    pub lacks_float_targets: bool,
}

impl Renderer {
    pub fn new(context: glow::Context, targets: Box<dyn SharedTargets>) -> Result<Self> {
        let resources = Resources::new(Gl::new(context), targets)?;
        let uniforms = UniformBuffer::new(&resources.gl, 0)?;
        Ok(Self { resources, landscape: None, now: 0.0, uniforms, outdoors: None })
    }

    /// The images that `materials` need and that have not been asked for yet.
    pub fn request_images(&mut self, materials: &[Material], images: &[Arc<Image>]) -> Vec<ImageRequest> {
        self.resources.images.request(materials, images)
    }

    /// `bitmap` has straight alpha, and no colour conversion applied.
    #[cfg(target_arch = "wasm32")]
    pub fn provide_image(&mut self, request: &ImageRequest, bitmap: &web_sys::ImageBitmap) -> Result<()> {
        self.resources.images.provide(&self.resources.gl, request, bitmap)
    }

    /// Prepares what nearly every frame with meshes needs, without waiting for it. Returns whether that is done.
    ///
    /// A driver compiles a shader for good only at its first draw, so this draws a triangle that nobody sees.
    pub fn warm_up(&mut self) -> Result<bool> {
        let triangle = Arc::new(Mesh::from_triangles([Vec3::AXES], 0));
        let frame = Frame {
            sun: Vec3::ONE.normalize(),
            shadow_bounds: Aabb::around(Vec3::AXES),
            ground: Some(Ground { centre: Vec3::ZERO, radius: 1.0, spacing: 1.0 }),
            materials: &[Material::default()],
            draws: vec![Draw::rigid(&triangle, vec![Affine3A::IDENTITY], Shading::Tinted { color: Vec4::ONE })],
            ..Frame::empty(UVec2::splat(8), Mat4::IDENTITY, Mat4::IDENTITY)
        };
        let is_ready = self.is_ready_for(&frame)?;
        if is_ready {
            self.draw_offscreen(&frame)?;
            self.resources.gl.flush();
        }
        Ok(is_ready)
    }

    /// Starts to compile the shaders that `frame` needs, and returns whether it can be drawn without a wait for them.
    pub fn is_ready_for(&mut self, frame: &Frame) -> Result<bool> {
        let is_ready = Program::poll_all(Passes::programs(&self.resources.programs, frame));
        match self.outdoors.zip(frame.outdoors.as_ref()) {
            Some((code, outdoors)) => Ok((code.poll_programs)(self, outdoors)? && is_ready),
            None => Ok(is_ready),
        }
    }

    /// Draws into the lower left corner of the canvas, which must be at least as large as the frame.
    pub fn draw(&mut self, frame: &Frame) -> Result<Statistics> {
        let statistics = self.draw_offscreen(frame)?;
        let Resources { gl, programs, .. } = &self.resources;
        gl.begin_on_canvas(frame.size);
        gl.set_faces(false, false);
        programs.display.bind();
        gl.draw_triangles(0..1, 1);
        gl.take_error().map(|()| statistics)
    }

    /// Leaves the image bound as the scene's texture.
    fn draw_offscreen(&mut self, frame: &Frame) -> Result<Statistics> {
        let targets = &self.resources.targets.shared;
        targets.reserve(frame.size);
        if frame.outdoors.as_ref().is_some_and(|outdoors| outdoors.taa.is_some()) {
            targets.add_motion();
        }
        self.resources.gl.begin_frame();
        self.drop_unused();
        self.resources.upload(frame)?;
        self.uniforms.replace(&frame_uniforms(frame));
        if let Some((code, outdoors)) = self.outdoors.zip(frame.outdoors.as_ref()) {
            return (code.draw)(self, frame, outdoors);
        }
        Passes::new(&self.resources, frame, None).run()?;
        self.resources.targets.bind(TargetTexture::Color, Unit::Scene as u32);
        Ok(Statistics::default())
    }

    /// Frees the render targets that are its own. The next frame makes them again.
    pub fn drop_targets(&mut self) {
        if let Some(landscape) = &mut self.landscape {
            landscape.drop_targets();
        }
    }

    /// Frees what belongs to meshes and images that no longer exist.
    pub fn drop_unused(&mut self) {
        self.resources.drop_unused();
        if let Some(landscape) = &mut self.landscape {
            landscape.drop_unused();
        }
    }
}

/// The block `Frame` of common.glsl.
fn frame_uniforms(frame: &Frame) -> Vec<Vec4> {
    let (to_shadow, shadow_texel) = match &frame.outdoors {
        Some(Outdoors { near_shadow, .. }) => {
            near_shadow.as_ref().map_or((Mat4::ZERO, 0.0), |near| (near.world_to_clip, near.texel))
        }
        None => shadow::fit(frame.shadow_bounds, frame.sun),
    };
    let matrices =
        [frame.projection * frame.view, to_shadow].into_iter().flat_map(|m| m.to_cols_array_2d().map(Vec4::from));
    let viewport = frame.size.as_vec2().extend(frame.clip_height).extend(frame.fog_distance);
    matrices.chain([frame.view.inverse().w_axis, frame.sun.extend(shadow_texel), viewport]).collect()
}
