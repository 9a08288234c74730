//! Owns what lives on the GPU, and brings it up to date for each frame.

use std::sync::Arc;

use cullery_core::geometry::TriangleSet;
use cullery_core::scene::{Image, Material, Mesh};
use glam::{Mat4, UVec2, Vec4};

use crate::cache::Cache;
use crate::frame::Frame;
use crate::gl::{ColorTarget, Gl, Result, Samplers, ShadowTarget, Table, Texture, Uniforms};
use crate::images::{ImageRequest, Images};
use crate::mesh::{GpuMesh, Indices};
use crate::outdoors::{Landscape, Outdoors};
use crate::passes::Passes;
use crate::programs::{Programs, Unit};
use crate::shadow;
use crate::tiles::Tiles;

type DrawOutdoors = fn(&mut Renderer, &Frame, &Outdoors) -> Result<Statistics>;

/// One renderer serves many viewers, and several renderers can take turns on one context.
pub struct Renderer {
    pub(crate) gl: Gl,
    pub(crate) programs: Programs,
    pub(crate) meshes: Cache<Mesh, GpuMesh>,
    pub(crate) omissions: Cache<TriangleSet, Indices>,
    pub(crate) tiles: Cache<Tiles, Table>,
    pub(crate) images: Images,
    pub(crate) samplers: Samplers,
    pub(crate) placeholder: Texture,
    pub(crate) records: Table,
    pub(crate) overlay_bits: Table,
    pub(crate) shadow: ShadowTarget,
    pub(crate) target: ColorTarget,
    /// None until a frame is outdoors.
    pub(crate) landscape: Option<Landscape>,
    /// Seconds since any fixed moment. The path tracer paces itself by it.
    pub now: f64,
    uniforms: Uniforms,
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
    /// Whether it was drawn without what needs them: motion vectors and path tracing.
    pub lacks_float_targets: bool,
}

impl Renderer {
    pub fn new(context: glow::Context) -> Result<Self> {
        let gl = Gl::new(context);
        Ok(Self {
            programs: Programs::new(&gl)?,
            meshes: Cache::default(),
            omissions: Cache::default(),
            tiles: Cache::default(),
            images: Images::default(),
            samplers: Samplers::new(&gl)?,
            placeholder: Texture::placeholder(&gl)?,
            records: Table::of_vectors(&gl, &[])?,
            overlay_bits: Table::of_words(&gl, &[])?,
            shadow: ShadowTarget::new(&gl, shadow::MAP_SIDE)?,
            target: ColorTarget::new(&gl, UVec2::ONE)?,
            landscape: None,
            now: 0.0,
            uniforms: Uniforms::new(&gl, 0)?,
            outdoors: None,
            gl,
        })
    }

    /// Without this, it leaves a frame's landscape out.
    pub fn with_outdoors(self) -> Self {
        Self { outdoors: Some(Self::draw_outdoors), ..self }
    }

    /// The images that `materials` need and that have not been asked for yet.
    pub fn request_images(&mut self, materials: &[Material], images: &[Arc<Image>]) -> Vec<ImageRequest> {
        self.images.request(materials, images)
    }

    /// `bitmap` has straight alpha, and no colour conversion applied.
    #[cfg(target_arch = "wasm32")]
    pub fn provide_image(&mut self, request: &ImageRequest, bitmap: &web_sys::ImageBitmap) -> Result<()> {
        self.images.provide(&self.gl, request, bitmap)
    }

    /// Draws into the lower left corner of the canvas, which must be at least as large as the frame.
    pub fn draw(&mut self, frame: &Frame) -> Result<Statistics> {
        self.gl.begin_frame();
        self.drop_unused();
        // It only grows, so that viewers of different sizes do not take turns to reallocate it.
        if frame.size.cmpgt(self.target.size).any() {
            self.target = ColorTarget::new(&self.gl, frame.size.max(self.target.size))?;
        }
        for draw in &frame.draws {
            self.meshes.ensure(draw.mesh, || GpuMesh::new(&self.gl, draw.mesh))?;
            if let Some(omit) = draw.omit {
                self.omissions.ensure(omit, || Indices::new(&self.gl, draw.mesh, omit))?;
            }
        }
        for tiles in &frame.tiles {
            self.programs.link_tiles(&self.gl)?;
            self.tiles.ensure(tiles, || Table::of_words(&self.gl, tiles.words()))?;
        }
        self.uniforms.replace(&frame_uniforms(frame));
        let statistics = match self.outdoors.zip(frame.outdoors.as_ref()) {
            Some((draw, outdoors)) => draw(self, frame, outdoors)?,
            None => {
                Passes::new(self, frame, None).run()?;
                self.target.resolved.texture.bind(Unit::Scene as u32);
                Statistics::default()
            }
        };
        self.gl.begin_on_canvas(frame.size);
        self.gl.set_faces(false, false);
        self.programs.display.bind();
        self.gl.draw_triangles(0..1, 1);
        Ok(statistics)
    }

    /// Frees what belongs to meshes and images that no longer exist.
    pub fn drop_unused(&mut self) {
        self.meshes.drop_unused();
        self.omissions.drop_unused();
        self.tiles.drop_unused();
        self.images.drop_unused();
        self.landscape.iter_mut().for_each(Landscape::drop_unused);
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
    let viewport = frame.size.as_vec2().extend(frame.cut).extend(frame.gloom);
    matrices.chain([frame.view.inverse().w_axis, frame.sun.extend(shadow_texel), viewport]).collect()
}
