//! What stands in a level.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use glam::{Affine3A, Quat, Vec3};

use super::{Id, Piece};
use crate::geometry::{Aabb, Convex};
use crate::scene::opacity::mostly_solid_triangles;
use crate::scene::{Blas, Instance, Mesh, NodeId, Pose, PosedMesh, Scene, Tlas, Topology};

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
    pub is_marker: bool,
    /// Whether it also draws lines or points, as the edges of a SketchUp model. Those may be anywhere in its box.
    pub has_lines: bool,
}

impl Object {
    /// An object with no parent.
    pub fn new(name: &str, pivot: Vec3, bounds: Aabb) -> Self {
        Self { name: name.into(), pivot, bounds, parent: None, assigned: None, is_marker: false, has_lines: false }
    }
}

/// A level's objects, with their triangles if those are known.
#[derive(Clone, Debug)]
pub struct Contents {
    objects: Vec<Object>,
    tlas: Tlas,
    /// The range of the TLAS's instances that each object has.
    instance_ranges: Vec<Range<usize>>,
    hulls: BTreeMap<Id, (Vec<usize>, OnceLock<Convex>)>,
    /// Whether the triangles are real surfaces, and not boxes that stand in for them.
    pub has_surfaces: bool,
    /// False if the level has more rooms and objects in a file that was not loaded.
    pub is_complete: bool,
    /// Whether a camera is in the innermost of nested rooms. The games of the Creation Kit take the first in the file.
    pub nests_rooms: bool,
}

impl Contents {
    /// Objects of which only the boxes are known. These hide nothing, so problems that need sight lines are not looked
    /// for.
    pub fn of_boxes(objects: Vec<Object>) -> Self {
        let cube = Arc::new(Blas::new(Mesh::from_triangles(Convex::cube().triangles(), 0).into(), Default::default()));
        let instance = |(object, Object { bounds, .. }): (usize, &Object)| {
            let transform = Affine3A::from_scale_rotation_translation(bounds.size(), Quat::IDENTITY, bounds.centre());
            Instance { blas: cube.clone(), transform, object }
        };
        let instances = objects.iter().enumerate().map(instance).collect();
        Self { has_surfaces: false, ..Self::new(objects, instances) }
    }

    /// One object for each of `nodes`, which must have meshes, as the scene stands at rest. `describe` gets each one's
    /// index, and may give it a parent.
    pub fn of_scene(scene: &Scene, nodes: &[NodeId], describe: impl FnMut(usize, &mut Object)) -> Self {
        Self::of_posed_scene(scene, &Pose::rest(scene), nodes, describe)
    }

    /// What [`of_scene`](Self::of_scene) gives for the scene in any pose.
    pub fn of_posed_scene(
        scene: &Scene,
        pose: &Pose,
        nodes: &[NodeId],
        mut describe: impl FnMut(usize, &mut Object),
    ) -> Self {
        let mut shared = vec![None; scene.meshes.len()];
        let mut objects = Vec::with_capacity(nodes.len());
        let mut instances = Vec::with_capacity(nodes.len());
        for (object, &node) in nodes.iter().enumerate() {
            let Some(mesh) = scene.nodes[node].mesh else { continue };
            let blas_of = |mesh: Arc<Mesh>| Arc::new(Blas::new(mesh, mostly_solid_triangles(scene, node)));
            let deformation = pose.deformation(scene, node);
            let first = instances.len();
            if deformation.bones.is_empty() && deformation.morph_weights.iter().all(|&weight| weight == 0.0) {
                let blas = shared[mesh].get_or_insert_with(|| blas_of(scene.meshes[mesh].clone()));
                let instance = |&transform| Instance { blas: blas.clone(), transform, object };
                instances.extend(deformation.instances.iter().map(instance));
            } else {
                let PosedMesh { positions, triangles, .. } = pose.mesh(scene, node);
                let blas = blas_of(Arc::new(Mesh { positions, triangles, ..Mesh::default() }));
                instances.push(Instance { blas, transform: Affine3A::IDENTITY, object });
            }
            let bounds = instances[first..].iter().map(Instance::bounds).collect::<Aabb>();
            let mut described = Object::new(&scene.nodes[node].name, pose.world[node].translation.into(), bounds);
            if scene.meshes[mesh].primitives.iter().any(|primitive| primitive.topology != Topology::Triangles) {
                described.has_lines = true;
                described.bounds = bounds.union(pose.bounds_of(scene, node));
            }
            describe(object, &mut described);
            objects.push(described);
        }
        Self::new(objects, instances)
    }

    /// A copy with each object moved by the offset that `change` returns. `change` may also set the object's parent.
    pub fn with_changes(&self, mut change: impl FnMut(usize, &mut Object) -> Vec3) -> Self {
        let mut objects = self.objects.clone();
        let mut instances = self.tlas.instances().to_vec();
        for (index, object) in objects.iter_mut().enumerate() {
            let offset = change(index, object);
            object.pivot += offset;
            object.bounds = Aabb { min: object.bounds.min + offset, max: object.bounds.max + offset };
            for instance in &mut instances[self.instance_ranges[index].clone()] {
                instance.transform = Affine3A::from_translation(offset) * instance.transform;
            }
        }
        let mut new = Self {
            has_surfaces: self.has_surfaces,
            is_complete: self.is_complete,
            nests_rooms: self.nests_rooms,
            ..Self::new(objects, instances)
        };
        for (room, (members, hull)) in &mut new.hulls {
            let is_still = members.iter().all(|&object| new.objects[object].pivot == self.objects[object].pivot);
            if let Some((_, known)) = self.hulls.get(room).filter(|(before, _)| is_still && before == members) {
                *hull = known.clone();
            }
        }
        new
    }

    /// A copy in which each object that has `pieces` is replaced by one object for each of them.
    pub fn split(&self, pieces: impl Fn(usize) -> Vec<Piece>) -> Self {
        let mut objects = Vec::new();
        let mut instances = Vec::new();
        for (index, object) in self.objects.iter().enumerate() {
            let own = self.instances_of(index);
            let pieces = pieces(index);
            if pieces.is_empty() {
                instances.extend(own.iter().map(|instance| Instance { object: objects.len(), ..instance.clone() }));
                objects.push(object.clone());
            }
            for piece in pieces {
                let blas = Arc::new(own[0].blas.subset(&piece.triangles));
                let instance = Instance { blas, transform: own[0].transform, object: objects.len() };
                objects.push(Object { bounds: instance.bounds(), has_lines: false, ..object.clone() });
                instances.push(instance);
            }
        }
        Self::new(objects, instances)
    }

    /// `instances` must be in the order of their objects.
    fn new(objects: Vec<Object>, instances: Vec<Instance>) -> Self {
        let mut ranges = Vec::<Range<usize>>::with_capacity(objects.len());
        let mut hulls = BTreeMap::<Id, (Vec<usize>, _)>::new();
        for (index, object) in objects.iter().enumerate() {
            let start = ranges.last().map_or(0, |range| range.end);
            ranges
                .push(start..start + instances[start..].iter().take_while(|instance| instance.object == index).count());
            if let Some(room) = object.parent {
                hulls.entry(room).or_default().0.push(index);
            }
        }
        let has_surfaces = instances.iter().any(|instance| instance.triangles().len() > 0);
        Self {
            objects,
            tlas: Tlas::new(instances),
            instance_ranges: ranges,
            hulls,
            has_surfaces,
            is_complete: true,
            nests_rooms: true,
        }
    }

    /// The objects. Everything else names one by its index in this list.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The acceleration structure over all the objects' triangles.
    pub fn tlas(&self) -> &Tlas {
        &self.tlas
    }

    /// The mesh instances that an object is made of.
    pub fn instances_of(&self, object: usize) -> &[Instance] {
        &self.tlas.instances()[self.instance_ranges[object].clone()]
    }

    /// The hull of the objects under a room.
    pub fn hull_of(&self, room: Id) -> Convex {
        let Some((members, hull)) = self.hulls.get(&room) else { return Convex::around(&[], Quat::IDENTITY) };
        let points = || members.iter().flat_map(|&object| self.instances_of(object)).flat_map(Instance::points);
        hull.get_or_init(|| Convex::around(&points().collect::<Vec<_>>(), Quat::IDENTITY)).clone()
    }
}
