//! A terrain with its plants and its water, under a sky.

mod arena;
mod landscape;
mod noise;
mod passes;

use std::ops::Range;
use std::sync::Arc;

use cullery_core::geometry::Bounds;
use cullery_core::scene::Mesh;
use cullery_core::vegetation::{Area, Grid, Patch, Stand, Terrain};
use glam::camera::rh::{proj, view};
use glam::{Mat4, Vec3, Vec4};
pub(crate) use landscape::Landscape;
pub(crate) use passes::OutdoorPasses;

use crate::shadow::MAP_SIDE;

/// All the grids lie over the terrain, and stay on the GPU as meshes do.
pub struct Outdoors<'a> {
    pub terrain: &'a Arc<Terrain>,
    pub bounds: Bounds,
    /// The square root of the bare ground's colour, and how stony it is.
    pub earth: &'a Arc<Grid<[u8; 4]>>,
    /// The normal's x and z, the share of the sky that is seen, and how parched the ground is.
    pub form: &'a Arc<Grid<[u8; 4]>>,
    pub canopy: &'a Arc<Grid<u8>>,
    /// How much of the ground is under grass.
    pub turf: &'a Arc<Grid<u8>>,
    pub dryness: f32,
    /// Its surface. Where two parts overlap, the upper must come first.
    pub water: &'a Arc<Mesh>,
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

/// Plants of one mesh, which take one instanced draw for each of its materials.
pub struct Batch {
    pub mesh: Arc<Mesh>,
    /// If so, it has no material. The alpha of its vertices is the light that they stop, and their normals serve both sides.
    pub is_generated: bool,
    /// Laid over its own colours.
    pub tint: Vec4,
    /// A stand stays on the GPU as a mesh does.
    pub runs: Vec<(Arc<Stand>, Range<usize>)>,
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
        self.selections().flat_map(|selection| &selection.batches).map(|batch| &batch.mesh).chain([self.water])
    }
}

impl Batch {
    pub fn count(&self) -> usize {
        self.runs.iter().map(|(_, run)| run.len()).sum()
    }
}

impl Shadow {
    /// Over a sphere, and as deep as `whole`, with no casters yet. It moves by whole texels, so that edges do not crawl.
    pub fn over(centre: Vec3, radius: f32, sun: Vec3, whole: Bounds) -> Self {
        let (view, texel) =
            (view::look_to_mat4(whole.centre(), -sun, sun.any_orthonormal_vector()), 2.0 * radius / MAP_SIDE as f32);
        let (Vec3 { x, y, .. }, depth) = ((view.transform_point3(centre) / texel).round() * texel, whole.radius());
        let projection = proj::opengl::orthographic(x - radius, x + radius, y - radius, y + radius, -depth, depth);
        Self { world_to_clip: projection * view, texel, casters: Selection::default() }
    }
}
