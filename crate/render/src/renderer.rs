//! Brings the GPU up to date for each frame, and draws it.

use std::sync::Arc;

use cullery_core::scene::{Image, Material};
use glam::{Mat4, Vec4};

use crate::frame::outdoors::Outdoors;
use crate::frame::{Frame, shadow};
use crate::gl::{Gl, Result, UniformBuffer};
use crate::landscape::Landscape;
use crate::passes::Passes;
use crate::resources::Resources;
use crate::resources::images::ImageRequest;
use crate::resources::programs::Unit;

type DrawOutdoors = fn(&mut Renderer, &Frame, &Outdoors) -> Result<Statistics>;

/// One renderer serves many viewers, and several renderers can take turns on one context.
pub struct Renderer {
    pub(crate) resources: Resources,
    /// None until a frame is outdoors.
    pub(crate) landscape: Option<Landscape>,
    /// Seconds since any fixed moment. The path tracer paces itself by it.
    pub now: f64,
    uniforms: UniformBuffer,
    /// A pointer, so that a module which never asks for it is linked without that code.
    outdoors: Option<DrawOutdoors>,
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
    pub fn new(context: glow::Context) -> Result<Self> {
        let resources = Resources::new(Gl::new(context))?;
        let uniforms = UniformBuffer::new(&resources.gl, 0)?;
        Ok(Self { resources, landscape: None, now: 0.0, uniforms, outdoors: None })
    }

    /// Enables the outdoor passes. Without this, a frame's landscape is left out.
    pub fn with_outdoors(self) -> Self {
        Self { outdoors: Some(Self::draw_outdoors), ..self }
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

    /// Draws into the lower left corner of the canvas, which must be at least as large as the frame.
    pub fn draw(&mut self, frame: &Frame) -> Result<Statistics> {
        self.resources.gl.begin_frame();
        self.drop_unused();
        self.resources.upload(frame)?;
        self.uniforms.replace(&frame_uniforms(frame));
        let statistics = match self.outdoors.zip(frame.outdoors.as_ref()) {
            Some((draw, outdoors)) => draw(self, frame, outdoors)?,
            None => {
                Passes::new(&self.resources, frame, None).run()?;
                self.resources.target.resolved.texture.bind(Unit::Scene as u32);
                Statistics::default()
            }
        };
        let Resources { gl, programs, .. } = &self.resources;
        gl.begin_on_canvas(frame.size);
        gl.set_faces(false, false);
        programs.display.bind();
        gl.draw_triangles(0..1, 1);
        Ok(statistics)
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
