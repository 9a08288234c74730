//! The plain data that describes a frame. Colours are linear with straight alpha, and positions are in world space.

pub mod outdoors;
pub(crate) mod shadow;
mod tiles;

use std::sync::Arc;

use cullery_core::geometry::{Aabb, TriangleSet};
use cullery_core::scene::{Deformation, Image, Material, Mesh};
use glam::{Affine3A, Mat4, UVec2, Vec3, Vec4};

use outdoors::Outdoors;
pub use tiles::{Tile, TileMaterial, Tiles};

/// All that one frame draws. What nothing covers stays transparent, so that the page's own background shows.
pub struct Frame<'a> {
    /// The size of the image, in device pixels.
    pub size: UVec2,
    pub view: Mat4,
    pub projection: Mat4,
    /// The unit vector toward the sun.
    pub sun: Vec3,
    /// Holds all that casts a shadow. If it is empty, nothing does.
    pub shadow_bounds: Aabb,
    pub ground: Option<Ground>,
    /// A landscape, which fills the frame and brings its own light.
    pub outdoors: Option<Outdoors<'a>>,
    /// Nothing of any mesh is drawn above this height.
    pub clip_height: f32,
    /// How far from the eye lit surfaces have lost half of their light. Indoors, where the sun is no help, it gives
    /// depth.
    pub fog_distance: f32,
    pub materials: &'a [Material],
    pub images: &'a [Arc<Image>],
    pub draws: Vec<Draw<'a>>,
    /// The faces of blocks. They stay on the GPU as meshes do.
    pub tiles: Vec<&'a Arc<Tiles>>,
    /// Triangles drawn on the surfaces that they lie over, and hidden by what is in front.
    pub decals: Vec<Fill>,
    /// Triangles drawn over everything.
    pub fills: Vec<Fill>,
    /// Lines drawn over everything, fills too.
    pub lines: Vec<Line>,
}

impl Frame<'_> {
    /// Draws nothing, under a sun that stands straight above.
    pub fn empty(size: UVec2, view: Mat4, projection: Mat4) -> Self {
        Self {
            size,
            view,
            projection,
            sun: Vec3::Y,
            shadow_bounds: Aabb::EMPTY,
            ground: None,
            outdoors: None,
            clip_height: f32::MAX,
            fog_distance: f32::MAX,
            materials: &[],
            images: &[],
            draws: Vec::new(),
            tiles: Vec::new(),
            decals: Vec::new(),
            fills: Vec::new(),
            lines: Vec::new(),
        }
    }
}

/// A mesh, as many times as its deformation has instances.
///
/// What is behind an `Arc` is uploaded once, and stays on the GPU for as long as the `Arc` lives.
pub struct Draw<'a> {
    pub mesh: &'a Arc<Mesh>,
    pub deformation: Deformation,
    pub shading: Shading,
    /// Triangles to leave out. A set must not serve two different meshes.
    pub omit: Option<&'a Arc<TriangleSet>>,
    pub overlays: Vec<Overlay<'a>>,
}

impl<'a> Draw<'a> {
    /// Draws all of a mesh, neither morphed nor skinned.
    pub fn rigid(mesh: &'a Arc<Mesh>, instances: Vec<Affine3A>, shading: Shading) -> Self {
        let deformation = Deformation { morph_weights: Vec::new(), bones: Vec::new(), instances };
        Self { mesh, deformation, shading, omit: None, overlays: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shading {
    /// Lit by its materials, with a rim light of this colour as strong as its alpha. `grey` desaturates it, so that
    /// overlays stand out.
    Solid { rim: Vec4, grey: bool },
    /// Lit by its materials, with their base colours multiplied by this.
    Tinted { color: Vec4 },
    /// Lit by its materials, with blurred textures or a flat colour over them.
    Overridden(MaterialOverride),
    /// A see-through shell, which casts no shadow. An inner one shows through the others.
    Ghost { color: Vec4, inner: bool },
}

/// Changes how a mesh's materials look, for one draw.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MaterialOverride {
    /// The mip bias of its textures: how many times their resolution on screen is halved.
    pub mip_bias: f32,
    /// A colour mixed over the material's, as strongly as its alpha.
    pub color: Vec4,
}

/// Colour laid over some of a mesh's triangles.
pub struct Overlay<'a> {
    pub triangles: &'a TriangleSet,
    pub fill: Vec4,
    pub edge: Vec4,
}

/// A disc of horizontal grid that catches shadows and fades toward its edge.
#[derive(Clone, Copy)]
pub struct Ground {
    pub centre: Vec3,
    pub radius: f32,
    pub spacing: f32,
}

pub struct Line {
    pub ends: [Vec3; 2],
    /// Its width on screen, in device pixels.
    pub width: f32,
    pub color: Vec4,
}

/// A flat-coloured triangle.
pub struct Fill {
    pub corners: [Vec3; 3],
    pub color: Vec4,
}
