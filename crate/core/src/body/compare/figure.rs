//! All that a character wears as one mesh, drawn as a game would draw it.

use std::ops::Range;

use glam::{IVec2, Vec3};

use crate::body::{Item, Masks, Outfit, Role};
use crate::geometry::{Aabb, DepthImage, Fragment, Numbered, View};
use crate::scene::opacity::{drawn_triangles, solid_triangles};
use crate::scene::{NodeId, Pose, PosedMesh, Scene};

/// Surfaces nearer to one another than this many pixels are one, such as the two sides of doubled cloth.
const SAME_DEPTH: f32 = 0.1;

pub(super) struct Figure<'a> {
    outfit: &'a Outfit,
    pub mesh: PosedMesh,
    /// Each node, and its triangles in `mesh`.
    pub meshes: Vec<(NodeId, Range<usize>)>,
    /// The item of each of those.
    items: Vec<&'a Item>,
    /// Around the body and its garments, and so not around a floor.
    pub bounds: Aabb,
    /// The opaque triangles that the masks leave, and all that they remove. A double-sided one is listed both ways.
    left: Vec<Numbered>,
    removed: Vec<Numbered>,
}

impl<'a> Figure<'a> {
    pub fn new(scene: &Scene, pose: &Pose, outfit: &'a Outfit, masks: &Masks) -> Self {
        let worn = outfit.items.iter().filter(|item| item.worn);
        let (items, nodes): (Vec<_>, Vec<_>) = worn.flat_map(|item| item.nodes().map(move |node| (item, node))).unzip();
        let of_figure = items.iter().zip(&nodes).filter(|(item, _)| item.role != Role::Other);
        let bounds = of_figure.map(|(_, &node)| pose.bounds_of(scene, node)).collect();
        let mesh = pose.meshes(scene, nodes.iter().copied());
        let mut figure =
            Self { outfit, mesh, meshes: Vec::new(), items, bounds, left: Vec::new(), removed: Vec::new() };
        nodes.into_iter().for_each(|node| figure.add(scene, masks, node));
        figure
    }

    fn add(&mut self, scene: &Scene, masks: &Masks, node: NodeId) {
        let first = self.meshes.last().map_or(0, |(_, range)| range.end);
        let mesh = scene.mesh_of(node);
        self.meshes.push((node, first..first + mesh.map_or(0, |mesh| mesh.triangles.len())));
        let hidden = masks.hidden(self.outfit, node);
        let solid = solid_triangles(scene, [node]);
        let drawn = drawn_triangles(scene, [node]);
        for surface in mesh.into_iter().flat_map(|mesh| mesh.surfaces()) {
            for triangle in surface.range.clone() {
                let list = match hidden.contains(triangle) {
                    true if drawn.contains(triangle) => &mut self.removed,
                    false if solid.contains(triangle) => &mut self.left,
                    _ => continue,
                };
                let number = (first + triangle) as u32;
                let [a, b, c] = self.mesh.triangles[first + triangle];
                list.push((number, [a, b, c]));
                if scene.materials[surface.material].double_sided {
                    list.push((number, [a, c, b]));
                }
            }
        }
    }

    pub fn item_of(&self, triangle: usize) -> &Item {
        self.items[self.meshes.partition_point(|(_, range)| range.end <= triangle)]
    }

    /// Whether the triangle `over` is of a garment that is worn over that of `under`.
    pub fn may_hide(&self, over: usize, under: usize) -> bool {
        self.outfit.may_hide(self.item_of(over), self.item_of(under))
    }

    pub fn normal(&self, triangle: usize) -> Vec3 {
        self.mesh.face_normal(triangle).normalize_or_zero()
    }
}

/// A figure from one side: the depth of what is left of it, and of what the masks remove.
#[derive(Default)]
pub(super) struct DepthLayers {
    left: DepthImage,
    removed: DepthImage,
}

impl DepthLayers {
    pub fn take(&mut self, figure: &Figure, view: &View) {
        self.left.draw(view, &figure.mesh.positions, &figure.left);
        self.removed.draw(view, &figure.mesh.positions, &figure.removed);
    }

    /// What shows at a pixel with the masks on.
    pub fn left(&self, at: IVec2) -> Fragment {
        self.left.at(at).front
    }

    /// The nearest of what the masks remove there.
    pub fn removed(&self, at: IVec2) -> Fragment {
        self.removed.at(at).front
    }

    pub fn differs(&self, at: IVec2) -> bool {
        self.removed(at).depth + SAME_DEPTH < self.left(at).depth
    }

    /// How many pixels the figure has without its masks, and those that the masks change.
    pub fn differences(&self) -> (u32, Vec<IVec2>) {
        let mut count = 0;
        let mut differences = Vec::new();
        self.left.each(|_, pixel| count += u32::from(pixel.front.exists()));
        self.removed.each(|at, _| {
            if self.differs(at) {
                count += u32::from(!self.left(at).exists());
                differences.push(at);
            }
        });
        (count, differences)
    }

    /// How squarely a triangle faces the view: 1 head-on, 0 edge-on.
    pub fn facing(&self, figure: &Figure, triangle: usize) -> f32 {
        self.left.facing(figure.mesh.triangles[triangle])
    }
}
