//! All that a character wears as one mesh, drawn as a game would draw it.

use std::ops::Range;

use glam::{IVec2, Vec3};

use crate::body::{Item, Masks, Outfit, Role};
use crate::geometry::{Aabb, DepthImage, Fragment, IndexedTriangle, OrthoView};
use crate::scene::opacity::{drawn_triangles, solid_triangles};
use crate::scene::{NodeId, Pose, PosedMesh, Scene};

/// Surfaces nearer to one another than this many pixels are one, such as the two sides of doubled cloth.
const SAME_DEPTH: f32 = 0.1;

pub(super) struct MergedMesh<'a> {
    outfit: &'a Outfit,
    pub mesh: PosedMesh,
    /// Each node, and its triangles in `mesh`.
    pub node_ranges: Vec<(NodeId, Range<usize>)>,
    /// The item of each of `node_ranges`.
    items: Vec<&'a Item>,
    /// The box around the body and its garments, which leaves out props such as a floor.
    pub bounds: Aabb,
    /// The opaque triangles that the masks keep. A double-sided one is listed with both windings.
    kept: Vec<IndexedTriangle>,
    /// The triangles that the masks remove, listed in the same way.
    removed: Vec<IndexedTriangle>,
}

impl<'a> MergedMesh<'a> {
    pub fn new(scene: &Scene, pose: &Pose, outfit: &'a Outfit, masks: &Masks) -> Self {
        let worn = outfit.items.iter().filter(|item| item.worn);
        let (items, nodes): (Vec<_>, Vec<_>) = worn.flat_map(|item| item.nodes().map(move |node| (item, node))).unzip();
        let figure_nodes = items.iter().zip(&nodes).filter(|(item, _)| item.role != Role::Other);
        let bounds = figure_nodes.map(|(_, &node)| pose.bounds_of(scene, node)).collect();
        let mesh = pose.meshes(scene, nodes.iter().copied());
        let mut figure =
            Self { outfit, mesh, node_ranges: Vec::new(), items, bounds, kept: Vec::new(), removed: Vec::new() };
        for node in nodes {
            figure.add(scene, masks, node);
        }
        figure
    }

    fn add(&mut self, scene: &Scene, masks: &Masks, node: NodeId) {
        let first = self.node_ranges.last().map_or(0, |(_, range)| range.end);
        let mesh = scene.mesh_of(node);
        self.node_ranges.push((node, first..first + mesh.map_or(0, |mesh| mesh.triangles.len())));
        let hidden = masks.hidden(self.outfit, node);
        let solid = solid_triangles(scene, [node]);
        let drawn = drawn_triangles(scene, [node]);
        for surface in mesh.into_iter().flat_map(|mesh| mesh.surfaces()) {
            for triangle in surface.range.clone() {
                let is_hidden = hidden.contains(triangle);
                let list = if is_hidden && drawn.contains(triangle) {
                    &mut self.removed
                } else if !is_hidden && solid.contains(triangle) {
                    &mut self.kept
                } else {
                    continue;
                };
                let index = (first + triangle) as u32;
                let [a, b, c] = self.mesh.triangles[first + triangle];
                list.push((index, [a, b, c]));
                if scene.materials[surface.material].double_sided {
                    list.push((index, [a, c, b]));
                }
            }
        }
    }

    pub fn item_of(&self, triangle: usize) -> &Item {
        self.items[self.node_ranges.partition_point(|(_, range)| range.end <= triangle)]
    }

    /// Whether the triangle `over` is of a garment that is worn over that of `under`.
    pub fn may_hide(&self, over: usize, under: usize) -> bool {
        self.outfit.may_hide(self.item_of(over), self.item_of(under))
    }

    pub fn normal(&self, triangle: usize) -> Vec3 {
        self.mesh.face_normal(triangle).normalize_or_zero()
    }
}

/// A figure from one side: the depth of what the masks keep, and of what they remove.
#[derive(Default)]
pub(super) struct DepthLayers {
    kept: DepthImage,
    removed: DepthImage,
}

impl DepthLayers {
    pub fn draw(&mut self, figure: &MergedMesh, view: &OrthoView) {
        self.kept.draw(view, &figure.mesh.positions, &figure.kept);
        self.removed.draw(view, &figure.mesh.positions, &figure.removed);
    }

    /// What shows at a pixel with the masks on.
    pub fn kept(&self, at: IVec2) -> Fragment {
        self.kept.at(at).front
    }

    /// The nearest of what the masks remove there.
    pub fn removed(&self, at: IVec2) -> Fragment {
        self.removed.at(at).front
    }

    pub fn differs(&self, at: IVec2) -> bool {
        self.removed(at).depth + SAME_DEPTH < self.kept(at).depth
    }

    /// How many pixels the figure has without its masks, and those that the masks change.
    pub fn differences(&self) -> (u32, Vec<IVec2>) {
        let mut count = 0;
        let mut differences = Vec::new();
        self.kept.for_each_pixel(|_, pixel| {
            if pixel.front.exists() {
                count += 1;
            }
        });
        self.removed.for_each_pixel(|at, _| {
            if self.differs(at) {
                if !self.kept(at).exists() {
                    count += 1;
                }
                differences.push(at);
            }
        });
        (count, differences)
    }

    /// How squarely a triangle faces the view: 1 head-on, 0 edge-on.
    pub fn facing(&self, figure: &MergedMesh, triangle: usize) -> f32 {
        self.kept.facing(figure.mesh.triangles[triangle])
    }
}
