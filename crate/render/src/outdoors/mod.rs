//! A terrain with its plants and its water, under a sky.

mod arena;
mod bones;
mod film;
mod grass;
mod landscape;
mod noise;
mod passes;
mod run;
mod swarm;
mod tracer;
mod world;

use std::ops::Range;
use std::sync::Arc;

use cullery_core::geometry::Aabb;
use cullery_core::scene::Mesh;
use cullery_core::vegetation::{Area, Grid, Meadow, Patch, Stand, Terrain, Wind};
use glam::camera::rh::{proj, view};
use glam::{Affine3A, Mat4, Vec3, Vec4};
pub(crate) use landscape::Landscape;
pub(crate) use passes::OutdoorPasses;

use crate::frame::Coat;
use crate::shadow::MAP_SIDE;

/// All the grids lie over the terrain, and stay on the GPU as meshes do.
pub struct Outdoors<'a> {
    pub terrain: &'a Arc<Terrain>,
    pub bounds: Aabb,
    /// The square root of the bare ground's colour, and how stony it is.
    pub earth: &'a Arc<Grid<[u8; 4]>>,
    /// The normal's x and z, the share of the sky that is seen, and how parched the ground is.
    pub form: &'a Arc<Grid<[u8; 4]>>,
    pub canopy: &'a Arc<Grid<u8>>,
    /// How much of the ground is under grass.
    pub turf: &'a Arc<Grid<u8>>,
    pub meadow: &'a Meadow,
    /// Now, and in the frame before.
    pub winds: [Wind; 2],
    pub rain: f32,
    pub swarm: Option<&'a LeafParticles>,
    /// Without one, the picture owes nothing to those before it.
    pub film: Option<Taa<'a>>,
    /// Its surface. Where two parts overlap, the upper must come first.
    pub water: Option<&'a Arc<Mesh>>,
    pub wash: Option<&'a Wash>,
    pub seen: &'a Selection,
    /// Sharp, around the eye.
    pub near_shadow: Option<&'a Shadow>,
    /// Of all the terrain. It is drawn again only when it is another.
    pub far_shadow: &'a Arc<Shadow>,
}

/// Values shown as colours on the ground.
pub struct Wash {
    pub values: Arc<Grid<u8>>,
    /// From the middle of its first texel to that of its last.
    pub area: Area,
    /// From 0 to 255, evenly.
    pub ramp: [Vec4; 5],
}

/// What one camera draws.
#[derive(Default)]
pub struct Selection {
    pub patches: Vec<Patch>,
    pub batches: Vec<Batch>,
}

/// Plants or other things of one mesh, which take one instanced draw for each of its materials.
#[derive(Clone)]
pub struct Batch {
    pub mesh: Arc<Mesh>,
    /// If so, it has no material. The alpha of its vertices is the light that they stop, and their normals serve both sides.
    pub is_generated: bool,
    pub coat: Coat,
    pub plants: Plants,
}

#[derive(Clone)]
pub enum Plants {
    /// Runs of stands, which stay on the GPU as meshes do. Those that sway are each skinned by bones of their own.
    Rooted { runs: Vec<(Arc<Stand>, Range<usize>)>, sway: Option<Sway> },
    /// For each: from its mesh's space to the world's, now and in the frame before.
    Loose(Vec<[Affine3A; 2]>),
}

#[derive(Clone, Copy)]
pub struct Sway {
    /// How far the top leans in a fresh breeze, as a share of the height.
    pub amount: f32,
    /// Of the mesh.
    pub height: f32,
    /// It fades out toward `reach` from here.
    pub eye: Vec3,
    pub reach: f32,
}

/// Instances whose records the GPU writes: leaves on the wind.
///
/// What is written is drawn at once. Culling, motion vectors and the path tracer learn of it only by [`Self::mark_changed`].
pub struct LeafParticles {
    mesh: Arc<Mesh>,
    count: usize,
    centre: Vec3,
    writes: u32,
    marks: u32,
}

/// One view's run of frames.
pub struct Taa<'a> {
    /// The GPU keeps the frame before for as long as this lives.
    pub reel: &'a Arc<()>,
    /// With this frame's jitter.
    pub world_to_last_clip: Mat4,
    /// Whether it is blended with the frames before, along its motion vectors.
    pub is_steadied: bool,
    pub layer: Layer,
    pub trace: Option<Trace<'a>>,
}

/// film.glsl has the same numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    Colour,
    Motion,
    Depth,
    /// Every surface and the sky are white, and there is no sun. A path tracer that loses no light shows nothing.
    Furnace,
}

pub struct Trace<'a> {
    /// What rays can meet, besides the terrain, the water, the grass and the swarm. Tracing starts again when it is another.
    pub batches: &'a Arc<Vec<Batch>>,
    pub bounces: u32,
    /// When to stop.
    pub samples: u32,
    /// The share of the picture, from the left, that stays rasterised.
    pub split: f32,
}

#[derive(Default)]
pub struct Shadow {
    pub world_to_clip: Mat4,
    /// Its width in the world.
    pub texel: f32,
    pub casters: Selection,
}

impl Outdoors<'_> {
    fn selections(&self) -> impl Iterator<Item = &Selection> {
        [self.seen, &self.far_shadow.casters].into_iter().chain(self.near_shadow.map(|near| &near.casters))
    }

    pub(crate) fn meshes(&self) -> impl Iterator<Item = &Arc<Mesh>> {
        self.selections()
            .flat_map(|selection| &selection.batches)
            .map(|batch| &batch.mesh)
            .chain(self.water)
            .chain(self.swarm.map(|swarm| &swarm.mesh))
    }
}

impl Batch {
    pub fn count(&self) -> usize {
        if let Plants::Loose(poses) = &self.plants { poses.len() } else { self.picks() }
    }

    fn picks(&self) -> usize {
        self.runs().iter().map(|(_, run)| run.len()).sum()
    }

    fn runs(&self) -> &[(Arc<Stand>, Range<usize>)] {
        if let Plants::Rooted { runs, .. } = &self.plants { runs } else { &[] }
    }
}

impl LeafParticles {
    pub fn new(mesh: Mesh) -> Self {
        Self { mesh: Arc::new(mesh), count: 0, centre: Vec3::ZERO, writes: 0, marks: 0 }
    }

    /// Has the next frame write so many records around a point, for its wind.
    pub fn write(&mut self, count: usize, centre: Vec3) {
        self.count = count.min(swarm::MOST);
        self.centre = centre;
        self.writes += 1;
    }

    /// Says that the records have changed.
    pub fn mark_changed(&mut self) {
        self.marks += 1;
    }
}

impl Shadow {
    /// Over a sphere, and as deep as `whole`, with no casters yet. It moves by whole texels, so that edges do not crawl.
    pub fn over(centre: Vec3, radius: f32, sun: Vec3, whole: Aabb) -> Self {
        let view = view::look_to_mat4(whole.centre(), -sun, sun.any_orthonormal_vector());
        let texel = 2.0 * radius / MAP_SIDE as f32;
        let Vec3 { x, y, .. } = (view.transform_point3(centre) / texel).round() * texel;
        let depth = whole.radius();
        let projection = proj::opengl::orthographic(x - radius, x + radius, y - radius, y + radius, -depth, depth);
        Self { world_to_clip: projection * view, texel, casters: Selection::default() }
    }
}
