use glam::{Affine3A, Mat3A, Quat, Vec3, Vec3A, Vec4};

use super::{Clip, Influences, Mesh, NodeId, Property, Scene};
use crate::geometry::Aabb;

/// Where every node of a scene is at one moment.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pose {
    /// From each node's space to the world's.
    pub world: Vec<Affine3A>,
    /// For each node, the weight of each of its mesh's morph targets.
    pub morph_weights: Vec<Vec<f32>>,
}

/// All that turns a node's mesh into what is seen: morphs first, then bones, then each instance.
#[derive(Clone, Debug)]
pub struct Deformation {
    /// The weight of each morph target.
    pub morph_weights: Vec<f32>,
    /// For each joint, from the mesh's space to the world's. Empty for a rigid mesh.
    pub bones: Vec<Affine3A>,
    /// The world transform of each instance. There is at least one.
    pub instances: Vec<Affine3A>,
}

/// A mesh's vertices in world space.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PosedMesh {
    /// The position of each vertex.
    pub positions: Vec<Vec3>,
    /// The unit normal of each vertex. It is zero for a vertex with no normal and no triangle.
    pub normals: Vec<Vec3>,
    /// The mesh's triangles in their order, counter-clockwise from outside even under a mirror.
    pub triangles: Vec<[u32; 3]>,
}

impl Pose {
    /// The scene as it stands with no clip playing.
    pub fn rest(scene: &Scene) -> Self {
        Self::at(scene, &Clip::default(), 0.0)
    }

    /// The scene `time` seconds into `clip`.
    pub fn at(scene: &Scene, clip: &Clip, time: f32) -> Self {
        let mut local: Vec<_> = scene.nodes.iter().map(|node| node.transform).collect();
        let mut morph_weights: Vec<_> = scene.nodes.iter().map(|node| node.morph_weights.clone()).collect();
        for channel in &clip.channels {
            let transform = &mut local[channel.node];
            match channel.property {
                Property::Translation => channel.sample(time, transform.translation.as_mut()),
                Property::Scale => channel.sample(time, transform.scale.as_mut()),
                Property::MorphWeights => channel.sample(time, &mut morph_weights[channel.node]),
                Property::Rotation => {
                    let mut rotation = [0.0; 4];
                    channel.sample(time, &mut rotation);
                    transform.rotation = Quat::from_vec4(Vec4::from(rotation).normalize_or(Vec4::W));
                }
            }
        }

        // A skin's joints need not be shown, so every tree is placed, not only those under `roots`.
        let parents = scene.parents();
        let roots: Vec<_> = (0..scene.nodes.len()).filter(|&node| parents[node].is_none()).collect();
        let mut world = vec![Affine3A::IDENTITY; scene.nodes.len()];
        for (node, parent) in scene.depth_first(&roots) {
            world[node] = parent.map_or(Affine3A::IDENTITY, |parent| world[parent]) * Affine3A::from(local[node]);
        }
        Self { world, morph_weights }
    }

    /// Sets the weight of every morph target called `name`, on whichever meshes have one.
    pub fn set_morph(&mut self, scene: &Scene, name: &str, weight: f32) {
        for (node, weights) in self.morph_weights.iter_mut().enumerate() {
            let targets = scene.mesh_of(node).into_iter().flat_map(|mesh| &mesh.morphs);
            for (_, slot) in targets.zip(weights).filter(|(target, _)| target.name == name) {
                *slot = weight;
            }
        }
    }

    /// How this pose deforms the mesh of `node`.
    pub fn deformation(&self, scene: &Scene, node: NodeId) -> Deformation {
        let (bones, placement) = match scene.nodes[node].skin.map(|skin| &scene.skins[skin]) {
            Some(skin) => {
                let bones = skin.joints.iter().zip(&skin.inverse_bind).map(|(&joint, &bind)| self.world[joint] * bind);
                (bones.collect(), Affine3A::IDENTITY)
            }
            None => (Vec::new(), self.world[node]),
        };
        let instances = match scene.nodes[node].instances.as_slice() {
            [] => vec![placement],
            copies => copies.iter().map(|&copy| placement * copy).collect(),
        };
        Deformation { morph_weights: self.morph_weights[node].clone(), bones, instances }
    }

    /// The mesh of `node` in world space; its first instance if it has several, empty if it has no mesh.
    pub fn mesh(&self, scene: &Scene, node: NodeId) -> PosedMesh {
        scene.mesh_of(node).map(|mesh| self.deformation(scene, node).apply(mesh, 0)).unwrap_or_default()
    }

    /// The meshes of `nodes` as one, end to end.
    pub(crate) fn meshes(&self, scene: &Scene, nodes: impl IntoIterator<Item = NodeId>) -> PosedMesh {
        let mut joined = PosedMesh::default();
        for mesh in nodes.into_iter().map(|node| self.mesh(scene, node)) {
            let first = joined.positions.len() as u32;
            joined.triangles.extend(mesh.triangles.iter().map(|corners| corners.map(|vertex| first + vertex)));
            joined.positions.extend(mesh.positions);
            joined.normals.extend(mesh.normals);
        }
        joined
    }

    /// Appends only the positions of [`Pose::mesh`], which is several times as quick.
    pub(crate) fn append_positions(&self, scene: &Scene, node: NodeId, out: &mut Vec<Vec3>) {
        if let Some(mesh) = scene.mesh_of(node) {
            let deformation = self.deformation(scene, node);
            let skinned = |(vertex, point)| deformation.skin_matrix(mesh, vertex).transform_point3a(Vec3A::from(point));
            let points = deformation.morphed(mesh).0.into_iter().enumerate().map(skinned);
            out.extend(points.map(|point| Vec3::from(deformation.instances[0].transform_point3a(point))));
        }
    }

    /// The exact bounds of all that `node` draws.
    pub fn bounds_of(&self, scene: &Scene, node: NodeId) -> Aabb {
        scene.mesh_of(node).map_or(Aabb::EMPTY, |mesh| self.deformation(scene, node).bounds(mesh))
    }

    /// The exact bounds of all that the scene shows, points and lines included.
    pub fn bounds(&self, scene: &Scene) -> Aabb {
        scene.shown_meshes().map(|(node, _)| self.bounds_of(scene, node)).collect::<Aabb>()
    }
}

impl Deformation {
    /// Whether `instance` of `mesh` is turned inside out, so that its front faces wind clockwise.
    pub fn is_mirrored(&self, mesh: &Mesh, instance: Affine3A) -> bool {
        (instance * self.skin_matrix(mesh, 0)).matrix3.determinant() < 0.0
    }

    /// Deforms one instance of `mesh` into world space.
    pub fn apply(&self, mesh: &Mesh, instance_index: usize) -> PosedMesh {
        let instance = self.instances[instance_index];
        let (mut positions, mut normals) = self.morphed(mesh);
        for (vertex, (position, normal)) in positions.iter_mut().zip(&mut normals).enumerate() {
            let transform = instance * self.skin_matrix(mesh, vertex);
            *position = transform.transform_point3(*position);
            *normal = transform_normal(transform.matrix3, *normal);
        }
        let mut triangles = mesh.triangles.clone();
        if self.is_mirrored(mesh, instance) {
            for corners in &mut triangles {
                corners.swap(1, 2);
            }
        }
        let mut posed = PosedMesh { positions, normals, triangles };
        posed.fill_missing_normals();
        posed
    }

    fn bounds(&self, mesh: &Mesh) -> Aabb {
        let mut drawn = vec![false; mesh.positions.len()];
        let corners = mesh.triangles.as_flattened().iter().chain(mesh.lines.as_flattened()).chain(&mesh.points);
        corners.for_each(|&vertex| drawn[vertex as usize] = true);
        let morphed = self.morphed(mesh).0.into_iter().enumerate().filter(|&(vertex, _)| drawn[vertex]);
        let points: Vec<_> =
            morphed.map(|(vertex, point)| self.skin_matrix(mesh, vertex).transform_point3(point)).collect();
        Aabb::around(self.instances.iter().flat_map(|copy| points.iter().map(|&point| copy.transform_point3(point))))
    }

    fn morphed(&self, mesh: &Mesh) -> (Vec<Vec3>, Vec<Vec3>) {
        let mut positions = mesh.positions.clone();
        let mut normals = mesh.normals.clone();
        normals.resize(positions.len(), Vec3::ZERO);
        for (target, &weight) in mesh.morphs.iter().zip(&self.morph_weights).filter(|&(_, &weight)| weight != 0.0) {
            for delta in &target.deltas {
                positions[delta.vertex as usize] += delta.position * weight;
                normals[delta.vertex as usize] += delta.normal * weight;
            }
        }
        (positions, normals)
    }

    fn skin_matrix(&self, mesh: &Mesh, vertex: usize) -> Affine3A {
        let Some(Influences { joints, weights }) = mesh.influences.get(vertex).filter(|_| !self.bones.is_empty())
        else {
            return Affine3A::IDENTITY;
        };
        joints.iter().zip(weights).fold(Affine3A::ZERO, |sum, (&joint, &weight)| {
            let bone = self.bones[usize::from(joint)];
            Affine3A {
                matrix3: sum.matrix3 + bone.matrix3 * weight,
                translation: sum.translation + bone.translation * weight,
            }
        })
    }
}

/// The cofactor matrix is the inverse transpose times the determinant, and exists at zero scale too.
fn transform_normal(matrix: Mat3A, normal: Vec3) -> Vec3 {
    let x = matrix.x_axis;
    let y = matrix.y_axis;
    let z = matrix.z_axis;
    let cofactor = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y));
    (cofactor * Vec3A::from(normal) * x.dot(cofactor.x_axis).signum()).normalize_or_zero().into()
}

impl PosedMesh {
    /// The three corners of a triangle.
    pub fn corners(&self, triangle: usize) -> [Vec3; 3] {
        self.triangles[triangle].map(|vertex| self.positions[vertex as usize])
    }

    /// The mean of a triangle's corners.
    pub fn centroid(&self, triangle: usize) -> Vec3 {
        self.corners(triangle).iter().sum::<Vec3>() / 3.0
    }

    /// The outward normal of a triangle, as long as twice its area.
    pub fn face_normal(&self, triangle: usize) -> Vec3 {
        let [a, b, c] = self.corners(triangle);
        (b - a).cross(c - a)
    }

    fn fill_missing_normals(&mut self) {
        if !self.normals.contains(&Vec3::ZERO) {
            return;
        }
        let mut sums = vec![Vec3::ZERO; self.positions.len()];
        for (triangle, corners) in self.triangles.iter().enumerate() {
            let normal = self.face_normal(triangle);
            for &vertex in corners {
                sums[vertex as usize] += normal;
            }
        }
        for (normal, sum) in self.normals.iter_mut().zip(sums).filter(|(normal, _)| **normal == Vec3::ZERO) {
            *normal = sum.normalize_or_zero();
        }
    }
}
