//! What stands in a level.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use glam::{Affine3A, Quat, Vec3};

use super::Id;
use crate::geometry::{Aabb, Convex, Piece, Shape, Tlas};
use crate::scene::opacity::mostly_solid_triangles;
use crate::scene::{NodeId, Pose, Scene};

/// Something that is drawn, or culled, whole.
#[derive(Clone, Debug)]
pub struct Object {
    /// The name that the user knows it by.
    pub name: String,
    /// Its origin in the world.
    pub pivot: Vec3,
    /// Its world box.
    pub bounds: Aabb,
    /// The room that it lies under in the file's hierarchy.
    pub parent: Option<Id>,
    /// The room that it belongs to wherever it stands.
    pub assigned: Option<Id>,
    /// Whether only its pivot is known, and `bounds` merely marks that.
    #[doc(hidden)]
    pub is_marker: bool,
}

impl Object {
    /// An object with no parent.
    pub fn new(name: &str, pivot: Vec3, bounds: Aabb) -> Self {
        Self { name: name.into(), pivot, bounds, parent: None, assigned: None, is_marker: false }
    }
}

/// A level's objects, with their triangles if those are known.
#[derive(Clone, Debug)]
pub struct Contents {
    objects: Vec<Object>,
    scenery: Tlas,
    /// Which of the scenery's pieces each object has.
    pieces: Vec<Range<usize>>,
    hulls: BTreeMap<Id, (Vec<usize>, OnceLock<Convex>)>,
    /// Whether the triangles are real surfaces, and not boxes that stand in for them.
    #[doc(hidden)]
    pub has_surfaces: bool,
    /// If not, the level has more rooms and objects in a file that is not at hand.
    #[doc(hidden)]
    pub is_whole: bool,
}

impl Contents {
    /// Objects of which only the boxes are known. These hide nothing, so faults that need sight lines are not sought.
    pub fn of_boxes(objects: Vec<Object>) -> Self {
        let corners: Vec<_> = Convex::cube().triangles().flatten().collect();
        let triangles = (0..corners.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect();
        let cube = Arc::new(Shape::new(corners, triangles, Default::default()));
        let piece = |(object, Object { bounds, .. }): (usize, &Object)| {
            let placement = Affine3A::from_scale_rotation_translation(bounds.size(), Quat::IDENTITY, bounds.centre());
            Piece { shape: cube.clone(), placement, object }
        };
        let pieces = objects.iter().enumerate().map(piece).collect();
        Self { has_surfaces: false, ..Self::new(objects, pieces) }
    }

    /// One object for each of `nodes`, which must have meshes, as the scene stands at rest.
    /// `describe` is told each one's place in the list, and may give it a parent.
    pub fn of_scene(scene: &Scene, nodes: &[NodeId], mut describe: impl FnMut(usize, &mut Object)) -> Self {
        let pose = Pose::rest(scene);
        let mut shared = BTreeMap::new();
        let mut objects = Vec::new();
        let mut pieces = Vec::new();
        for (object, &node) in nodes.iter().enumerate() {
            let Some(mesh) = scene.mesh_of(node) else { continue };
            let shape =
                |positions, triangles| Arc::new(Shape::new(positions, triangles, mostly_solid_triangles(scene, node)));
            let deformation = pose.deformation(scene, node);
            let first = pieces.len();
            if deformation.bones.is_empty() && deformation.morph_weights.iter().all(|&weight| weight == 0.0) {
                let shape = shared
                    .entry(scene.nodes[node].mesh)
                    .or_insert_with(|| shape(mesh.positions.clone(), mesh.triangles.clone()));
                pieces.extend(deformation.instances.iter().map(|&placement| Piece {
                    shape: shape.clone(),
                    placement,
                    object,
                }));
            } else {
                let posed = pose.mesh(scene, node);
                pieces.push(Piece {
                    shape: shape(posed.positions, posed.triangles),
                    placement: Affine3A::IDENTITY,
                    object,
                });
            }
            let bounds = pieces[first..].iter().map(Piece::bounds).collect::<Aabb>();
            let mut described = Object::new(&scene.nodes[node].name, pose.world[node].translation.into(), bounds);
            describe(object, &mut described);
            objects.push(described);
        }
        Self::new(objects, pieces)
    }

    /// The same, with each object moved by as much as `change` returns. It may also change the object's parent.
    #[doc(hidden)]
    pub fn changed(&self, mut change: impl FnMut(usize, &mut Object) -> Vec3) -> Self {
        let mut objects = self.objects.clone();
        let mut pieces = self.scenery.pieces().to_vec();
        for (place, object) in objects.iter_mut().enumerate() {
            let by = change(place, object);
            object.pivot += by;
            object.bounds = Aabb { min: object.bounds.min + by, max: object.bounds.max + by };
            let shift = |piece: &mut Piece| piece.placement = Affine3A::from_translation(by) * piece.placement;
            pieces[self.pieces[place].clone()].iter_mut().for_each(shift);
        }
        let mut new = Self { has_surfaces: self.has_surfaces, is_whole: self.is_whole, ..Self::new(objects, pieces) };
        for (room, (members, hull)) in &mut new.hulls {
            let is_still = members.iter().all(|&object| new.objects[object].pivot == self.objects[object].pivot);
            if let Some((_, known)) = self.hulls.get(room).filter(|(before, _)| is_still && before == members) {
                *hull = known.clone();
            }
        }
        new
    }

    /// `pieces` are in the order of their objects.
    fn new(objects: Vec<Object>, pieces: Vec<Piece>) -> Self {
        let mut ranges = Vec::<Range<usize>>::new();
        let mut hulls = BTreeMap::<Id, (Vec<usize>, _)>::new();
        for (place, object) in objects.iter().enumerate() {
            let start = ranges.last().map_or(0, |range| range.end);
            ranges.push(start..start + pieces[start..].iter().take_while(|piece| piece.object == place).count());
            if let Some(room) = object.parent {
                hulls.entry(room).or_default().0.push(place);
            }
        }
        let has_surfaces = pieces.iter().any(|piece| piece.triangles().len() > 0);
        Self { objects, scenery: Tlas::new(pieces), pieces: ranges, hulls, has_surfaces, is_whole: true }
    }

    /// Everything else names an object by its place in this list.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    #[doc(hidden)]
    pub fn scenery(&self) -> &Tlas {
        &self.scenery
    }

    #[doc(hidden)]
    pub fn pieces_of(&self, object: usize) -> &[Piece] {
        &self.scenery.pieces()[self.pieces[object].clone()]
    }

    /// The hull of the objects under a room.
    #[doc(hidden)]
    pub fn hull_of(&self, room: Id) -> Convex {
        let Some((members, hull)) = self.hulls.get(&room) else { return Convex::around(&[], Quat::IDENTITY) };
        let points = || members.iter().flat_map(|&object| self.pieces_of(object)).flat_map(Piece::points);
        hull.get_or_init(|| Convex::around(&points().collect::<Vec<_>>(), Quat::IDENTITY)).clone()
    }
}
