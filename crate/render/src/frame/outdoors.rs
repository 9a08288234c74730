//! The plain data that describes a terrain with its plants and its water, under a sky.

use std::ops::Range;
use std::sync::Arc;

use cullery_core::geometry::Aabb;
use cullery_core::landscape::{Area, Grid, Meadow, Patch, Stand, Terrain, Wind};
use cullery_core::scene::Mesh;
use glam::camera::rh::{proj, view};
use glam::{Affine3A, Mat4, Vec3, Vec4};

use super::MaterialOverride;
use super::shadow::MAP_SIDE;

/// An outdoor scene. All the grids lie over the terrain, and stay on the GPU as meshes do.
pub struct Outdoors<'a> {
    pub terrain: &'a Arc<Terrain>,
    pub bounds: Aabb,
    /// RGB is the square root of the bare ground's colour, and alpha is how stony it is.
    pub albedo_map: &'a Arc<Grid<[u8; 4]>>,
    /// The normal's x and z, the fraction of the sky that is visible, and how dry the ground is.
    pub normal_map: &'a Arc<Grid<[u8; 4]>>,
    pub canopy: &'a Arc<Grid<u8>>,
    /// How much of the ground is under grass.
    pub grass_density: &'a Arc<Grid<u8>>,
    pub meadow: &'a Meadow,
    /// The wind now, and in the frame before.
    pub winds: [Wind; 2],
    pub rain: f32,
    pub leaves: Option<&'a LeafParticles>,
    /// Temporal anti-aliasing. Without it, the frame does not depend on earlier ones.
    pub taa: Option<Taa<'a>>,
    /// The water's surface. Where two parts overlap, the upper must come first.
    pub water: Option<&'a Arc<Mesh>>,
    pub overlay: Option<&'a DataOverlay>,
    pub visible: &'a DrawList,
    /// The sharp shadow map around the eye.
    pub near_shadow: Option<&'a Shadow>,
    /// The shadow map of the whole terrain. It is drawn again only when the `Arc` changes.
    pub far_shadow: &'a Arc<Shadow>,
}

/// Values shown as colours on the ground.
pub struct DataOverlay {
    pub values: Arc<Grid<u8>>,
    /// The ground that it covers, from the middle of its first texel to that of its last.
    pub area: Area,
    /// The colours of the values from 0 to 255, evenly spaced.
    pub ramp: [Vec4; 5],
}

/// What one camera draws.
#[derive(Default)]
pub struct DrawList {
    pub patches: Vec<Patch>,
    pub batches: Vec<Batch>,
}

/// Plants or other things of one mesh, which take one instanced draw for each of its materials.
#[derive(Clone)]
pub struct Batch {
    pub mesh: Arc<Mesh>,
    /// Whether the mesh is procedural, and so has no material. Its vertex alpha is then the light that it stops, and
    /// its normals serve both sides.
    pub is_generated: bool,
    pub material_override: MaterialOverride,
    pub instances: Instances,
}

#[derive(Clone)]
pub enum Instances {
    /// Runs of stands, which stay on the GPU as meshes do. Those that sway are each skinned by bones of their own.
    Plants { runs: Vec<(Arc<Stand>, Range<usize>)>, sway: Option<Sway> },
    /// The world transform of each instance, now and in the frame before.
    Transforms(Vec<[Affine3A; 2]>),
}

#[derive(Clone, Copy)]
pub struct Sway {
    /// How far the top leans in a fresh breeze, as a fraction of the height.
    pub amount: f32,
    /// The height of the mesh.
    pub height: f32,
    /// The sway fades out toward `max_distance` from this point.
    pub eye: Vec3,
    pub max_distance: f32,
}

/// Leaves on the wind: instances whose records the GPU writes.
///
/// What is written is drawn at once. Culling, motion vectors and the path tracer learn of it only by
/// [`Self::mark_changed`].
pub struct LeafParticles {
    pub(crate) mesh: Arc<Mesh>,
    pub(crate) count: usize,
    pub(crate) centre: Vec3,
    pub(crate) write_count: u32,
    pub(crate) change_count: u32,
}

/// Temporal anti-aliasing for one view, and the other modes that need motion vectors.
pub struct Taa<'a> {
    /// Identifies the view's history buffers, which the GPU keeps for as long as this lives.
    pub history: &'a Arc<()>,
    /// The previous frame's view-projection matrix, with this frame's jitter.
    pub world_to_last_clip: Mat4,
    /// Whether the frame is blended with earlier ones, along its motion vectors.
    pub blends_history: bool,
    pub debug_view: DebugView,
    pub trace: Option<Trace<'a>>,
}

/// What the frame shows. atmosphere.glsl has the same numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum DebugView {
    Color,
    Motion,
    Depth,
    /// Every surface and the sky are white, and there is no sun. A path tracer that loses no light shows nothing.
    Furnace,
}

/// A request to path trace the view.
pub struct Trace<'a> {
    /// What rays can hit, besides the terrain, the water, the grass and the leaves. Tracing starts again when the `Arc`
    /// changes.
    pub batches: &'a Arc<Vec<Batch>>,
    pub bounces: u32,
    /// The number of samples per pixel at which to stop.
    pub samples: u32,
    /// The fraction of the image, from the left, that stays rasterised.
    pub split: f32,
    pub denoises: bool,
}

#[derive(Default)]
pub struct Shadow {
    pub world_to_clip: Mat4,
    /// The width of a texel in the world.
    pub texel: f32,
    pub casters: DrawList,
}

impl Outdoors<'_> {
    fn draw_lists(&self) -> impl Iterator<Item = &DrawList> {
        [self.visible, &self.far_shadow.casters].into_iter().chain(self.near_shadow.map(|near| &near.casters))
    }

    pub(crate) fn batches(&self) -> impl Iterator<Item = &Batch> {
        self.draw_lists().flat_map(|list| &list.batches)
    }

    pub(crate) fn meshes(&self) -> impl Iterator<Item = &Arc<Mesh>> {
        self.batches().map(|batch| &batch.mesh).chain(self.water).chain(self.leaves.map(|leaves| &leaves.mesh))
    }
}

impl Batch {
    pub fn count(&self) -> usize {
        if let Instances::Transforms(transforms) = &self.instances { transforms.len() } else { self.plant_count() }
    }

    pub(crate) fn plant_count(&self) -> usize {
        self.runs().iter().map(|(_, run)| run.len()).sum()
    }

    pub(crate) fn runs(&self) -> &[(Arc<Stand>, Range<usize>)] {
        if let Instances::Plants { runs, .. } = &self.instances { runs } else { &[] }
    }
}

impl LeafParticles {
    pub(crate) const MAX_COUNT: usize = 8192;

    pub fn new(mesh: Mesh) -> Self {
        Self { mesh: Arc::new(mesh), count: 0, centre: Vec3::ZERO, write_count: 0, change_count: 0 }
    }

    /// Makes the next frame write `count` records around a point, for its wind.
    pub fn write(&mut self, count: usize, centre: Vec3) {
        self.count = count.min(Self::MAX_COUNT);
        self.centre = centre;
        self.write_count += 1;
    }

    /// Says that the records have changed.
    pub fn mark_changed(&mut self) {
        self.change_count += 1;
    }
}

impl Shadow {
    /// A shadow map that covers a sphere and is as deep as `whole`, with no casters yet. It moves by whole texels, so
    /// that edges do not crawl.
    pub fn around_sphere(centre: Vec3, radius: f32, sun: Vec3, whole: Aabb) -> Self {
        let view = view::look_to_mat4(whole.centre(), -sun, sun.any_orthonormal_vector());
        let texel = 2.0 * radius / MAP_SIDE as f32;
        let Vec3 { x, y, .. } = (view.transform_point3(centre) / texel).round() * texel;
        let depth = whole.radius();
        let projection = proj::opengl::orthographic(x - radius, x + radius, y - radius, y + radius, -depth, depth);
        Self { world_to_clip: projection * view, texel, casters: DrawList::default() }
    }
}
