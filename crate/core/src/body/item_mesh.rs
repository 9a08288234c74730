//! The skin, or one garment, as a single mesh that can be posed and drawn.

use std::ops::Range;

use glam::Vec3;

use super::cloth::Cloth;
use super::{Item, Outfit, Role};
use crate::geometry::{Adjacency, DepthImage, Fragment, IndexedTriangle, Pixel, TriangleSet};
use crate::scene::opacity::solid_triangles;
use crate::scene::{NodeId, Pose, PosedMesh, Scene};

/// How far from the skin cloth is tested for which way it faces, in metres.
const ORIENTATION_DISTANCE: f32 = 0.035;

/// The meshes of an item's nodes, joined end to end.
pub(super) struct ItemMesh<'a> {
    /// For the skin, the first item of the body.
    pub item: &'a Item,
    pub node_ranges: Vec<(NodeId, Range<usize>)>,
    pub positions: Vec<Vec3>,
    /// The triangles, counter-clockwise from outside.
    pub triangles: Vec<[u32; 3]>,
    pub solid: TriangleSet,
    pub adjacency: Adjacency,
    two_sided: TriangleSet,
}

impl<'a> ItemMesh<'a> {
    /// The skin, if there is any, and then each garment, of the items that `wanted` accepts.
    pub fn for_outfit(scene: &Scene, pose: &Pose, outfit: &'a Outfit, wanted: impl Fn(&Item) -> bool) -> Vec<Self> {
        let body: Vec<_> = outfit.with_role(Role::Body).filter(|item| wanted(item)).collect();
        let skin_nodes: Vec<_> = body.iter().flat_map(|item| item.nodes()).collect();
        let skin = pose.meshes(scene, skin_nodes.iter().copied());
        let garments = outfit.garments().filter(|item| wanted(item)).map(|item| {
            let mut cloth = Cloth::new(scene, pose, item.nodes());
            cloth.orient_away_from(&skin, ORIENTATION_DISTANCE / outfit.metres_per_unit);
            Self::new(scene, item, item.nodes(), cloth.into_outward_mesh())
        });
        let skin = body.first().map(|item| Self::new(scene, item, skin_nodes.iter().copied(), skin.clone()));
        skin.into_iter().chain(garments).collect()
    }

    fn new(scene: &Scene, item: &'a Item, nodes: impl Iterator<Item = NodeId> + Clone, mesh: PosedMesh) -> Self {
        let mut node_ranges = Vec::new();
        let mut two_sided = TriangleSet::default();
        let mut end = 0;
        for (node, mesh) in nodes.clone().filter_map(|node| Some((node, scene.mesh_of(node)?))) {
            let surfaces = mesh.surfaces().filter(|surface| scene.materials[surface.material].double_sided);
            surfaces.flat_map(|surface| surface.range.clone()).for_each(|triangle| two_sided.insert(end + triangle));
            node_ranges.push((node, end..end + mesh.triangles.len()));
            end += mesh.triangles.len();
        }
        let PosedMesh { positions, triangles, .. } = mesh;
        let solid = solid_triangles(scene, nodes);
        let adjacency = Adjacency::new(&positions, &triangles);
        Self { item, node_ranges, positions, triangles, solid, adjacency, two_sided }
    }

    pub fn apply_pose(&mut self, scene: &Scene, pose: &Pose) {
        self.positions.clear();
        for &(node, _) in &self.node_ranges {
            pose.append_positions(scene, node, &mut self.positions);
        }
    }

    /// The triangles that `wanted` accepts, ready to draw.
    pub fn indexed_triangles(&self, wanted: impl Fn(usize) -> bool) -> Vec<IndexedTriangle> {
        (0..).zip(self.triangles.iter().copied()).filter(|&(triangle, _)| wanted(triangle as usize)).collect()
    }

    pub fn area(&self, triangle: usize) -> f32 {
        let [a, b, c] = self.triangles[triangle].map(|vertex| self.positions[vertex as usize]);
        (b - a).cross(c - a).length() / 2.0
    }

    /// The outward unit normal of a triangle.
    pub fn normal(&self, triangle: usize) -> Vec3 {
        let [a, b, c] = self.triangles[triangle].map(|vertex| self.positions[vertex as usize]);
        (b - a).cross(c - a).normalize_or_zero()
    }

    /// What an eye sees of this mesh at a pixel, were nothing else there.
    #[inline(always)]
    pub fn visible_fragment(&self, pixel: Pixel) -> Fragment {
        let from_behind = pixel.back.depth < pixel.front.depth && self.two_sided.contains(pixel.back.triangle as usize);
        if from_behind { pixel.back } else { pixel.front }
    }

    /// Whether a surface at `depth` pokes through this mesh, whose outer face is `cloth` in `image`: that face is
    /// within `poke_depth` behind it, and is not beyond the far side of the limb, as a coat behind a hand would be.
    #[inline(always)]
    pub fn is_poked(&self, image: &DepthImage, cloth: Fragment, limb: Pixel, depth: f32, poke_depth: f32) -> bool {
        let far_side = if limb.back.depth > depth { limb.back.depth } else { f32::INFINITY };
        (depth..far_side).contains(&cloth.depth)
            && (cloth.depth - depth) * image.facing(self.triangles[cloth.triangle as usize]) <= poke_depth
    }

    /// The part of `set` that lies on each node, in that node's own triangle indices.
    pub fn split_by_node(
        &self,
        set: impl Iterator<Item = usize> + Clone,
    ) -> impl Iterator<Item = (NodeId, TriangleSet)> {
        self.node_ranges.iter().map(move |(node, range)| {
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
