//! The skin, or one garment, as a single surface that can be posed and drawn.

use std::ops::Range;

use glam::Vec3;

use super::cloth::Cloth;
use super::{Item, Outfit, Role};
use crate::geometry::{Adjacency, DepthImage, Fragment, Numbered, Pixel, TriangleSet};
use crate::scene::opacity::solid_triangles;
use crate::scene::{NodeId, Pose, PosedMesh, Scene};

/// How far from the skin cloth is asked which way it faces, in metres.
const ORIENTING_REACH: f32 = 0.035;

/// Its triangles are those of its meshes, end to end.
pub(super) struct Sheet<'a> {
    /// For the skin, the first item of the body.
    pub item: &'a Item,
    pub meshes: Vec<(NodeId, Range<usize>)>,
    pub positions: Vec<Vec3>,
    /// Counter-clockwise from outside.
    pub triangles: Vec<[u32; 3]>,
    pub solid: TriangleSet,
    pub adjacency: Adjacency,
    two_sided: TriangleSet,
}

impl<'a> Sheet<'a> {
    /// The skin, if there is any, and then each garment, of the items that `wanted` accepts.
    pub fn of(scene: &Scene, pose: &Pose, outfit: &'a Outfit, wanted: impl Fn(&Item) -> bool) -> Vec<Self> {
        let body: Vec<_> = outfit.with_role(Role::Body).filter(|item| wanted(item)).collect();
        let skin_nodes: Vec<_> = body.iter().flat_map(|item| item.nodes()).collect();
        let skin = pose.meshes(scene, skin_nodes.iter().copied());
        let garments = outfit.garments().filter(|item| wanted(item)).map(|item| {
            let mut cloth = Cloth::new(scene, pose, item.nodes());
            cloth.orient_away_from(&skin, ORIENTING_REACH / outfit.metres_per_unit);
            Self::new(scene, item, item.nodes(), cloth.into_outward_mesh())
        });
        let skin = body.first().map(|item| Self::new(scene, item, skin_nodes.iter().copied(), skin.clone()));
        skin.into_iter().chain(garments).collect()
    }

    fn new(scene: &Scene, item: &'a Item, nodes: impl Iterator<Item = NodeId> + Clone, mesh: PosedMesh) -> Self {
        let mut meshes = Vec::new();
        let mut two_sided = TriangleSet::default();
        let mut end = 0;
        for (node, mesh) in nodes.clone().filter_map(|node| Some((node, scene.mesh_of(node)?))) {
            let surfaces = mesh.surfaces().filter(|surface| scene.materials[surface.material].double_sided);
            surfaces.flat_map(|surface| surface.range.clone()).for_each(|triangle| two_sided.insert(end + triangle));
            meshes.push((node, end..end + mesh.triangles.len()));
            end += mesh.triangles.len();
        }
        let PosedMesh { positions, triangles, .. } = mesh;
        let solid = solid_triangles(scene, nodes);
        let adjacency = Adjacency::new(&positions, &triangles);
        Self { item, meshes, positions, triangles, solid, adjacency, two_sided }
    }

    pub fn pose(&mut self, scene: &Scene, pose: &Pose) {
        self.positions.clear();
        self.meshes.iter().for_each(|&(node, _)| pose.place_vertices(scene, node, &mut self.positions));
    }

    /// The triangles that `wanted` accepts, ready to draw.
    pub fn numbered(&self, wanted: impl Fn(usize) -> bool) -> Vec<Numbered> {
        (0..).zip(self.triangles.iter().copied()).filter(|&(triangle, _)| wanted(triangle as usize)).collect()
    }

    pub fn area(&self, triangle: usize) -> f32 {
        let [a, b, c] = self.triangles[triangle].map(|vertex| self.positions[vertex as usize]);
        (b - a).cross(c - a).length() / 2.0
    }

    /// Of unit length, and outward.
    pub fn normal(&self, triangle: usize) -> Vec3 {
        let [a, b, c] = self.triangles[triangle].map(|vertex| self.positions[vertex as usize]);
        (b - a).cross(c - a).normalize_or_zero()
    }

    /// What an eye sees of this sheet at a pixel, were nothing else there.
    #[inline(always)]
    pub fn seen(&self, pixel: Pixel) -> Fragment {
        let from_behind = pixel.back.depth < pixel.front.depth && self.two_sided.contains(pixel.back.triangle as usize);
        if from_behind { pixel.back } else { pixel.front }
    }

    /// Whether a surface at `depth` pokes through this sheet, whose outer face is `cloth` in `image`: that face is
    /// within `reach` behind it, and is not beyond the far side of the limb, as a coat behind a hand would be.
    #[inline(always)]
    pub fn is_poked(&self, image: &DepthImage, cloth: Fragment, limb: Pixel, depth: f32, reach: f32) -> bool {
        let far_side = if limb.back.depth > depth { limb.back.depth } else { f32::INFINITY };
        (depth..far_side).contains(&cloth.depth)
            && (cloth.depth - depth) * image.facing(self.triangles[cloth.triangle as usize]) <= reach
    }

    /// The part of `set` that lies on each mesh, in that mesh's own numbers.
    pub fn split(&self, set: impl Iterator<Item = usize> + Clone) -> impl Iterator<Item = (NodeId, TriangleSet)> {
        self.meshes.iter().map(move |(node, range)| {
            (
                *node,
                set.clone()
                    .filter(|triangle| range.contains(triangle))
                    .map(|triangle| triangle - range.start)
                    .collect(),
            )
        })
    }
}
