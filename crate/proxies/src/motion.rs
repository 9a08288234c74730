//! The few poses of a skinned or morphed mesh in which its LODs must keep their shape.

use cullery_core::geometry::r2_point;
use cullery_core::scene::{Channel, Clip, Deformation, Mesh, MorphTarget, NodeId, Pose, Property, Scene, Skin};
use glam::{Affine3A, Quat, Vec3};

use crate::merge::gather_vertices;

/// The moments that are sampled from all the clips together.
const CLIP_SAMPLES: usize = 96;
const MAX_SAMPLES_PER_CLIP: usize = 12;
/// The simplifier takes 32 attributes, and each pose is three of them.
const MAX_SKIN_POSES: usize = 4;
const MAX_MORPH_POSES: usize = 4;
/// How far each joint is turned in a made-up pose, in radians.
const BEND: f32 = 0.5;
const BENDS: usize = 3;
/// Poses are told apart by so many vertices.
const PROBE_VERTICES: usize = 256;
/// A morph target takes up the vertices that it moves by this fraction of its largest move.
const SIGNIFICANT_MOVE: f32 = 0.2;

/// Moments of a scene's clips, and poses with every joint bent, since a game plays clips that are not in the file.
pub struct Motion<'a> {
    scene: &'a Scene,
    /// For each moment and each skin, from the mesh's space to the world's for each joint.
    bones: Vec<Vec<Vec<Affine3A>>>,
}

impl<'a> Motion<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let bones_at = |clip: &Clip, time: f32| {
            let world = Pose::at(scene, clip, time).world;
            let of_skin = |skin: &Skin| {
                skin.joints.iter().zip(&skin.inverse_bind).map(|(&joint, &bind)| world[joint] * bind).collect()
            };
            scene.skins.iter().map(of_skin).collect()
        };
        let mut bones = Vec::new();
        if !scene.skins.is_empty() {
            bones.extend((0..BENDS).map(|seed| bones_at(&bend_joints(scene, seed), 0.0)));
            let samples = (CLIP_SAMPLES / scene.clips.len().max(1)).clamp(1, MAX_SAMPLES_PER_CLIP);
            for clip in scene.clips.iter().take(CLIP_SAMPLES) {
                bones.extend(
                    (1..=samples).map(|sample| bones_at(clip, clip.duration() * sample as f32 / samples as f32)),
                );
            }
        }
        Self { scene, bones }
    }

    /// The positions of `mesh`, as `node` carries it, in the poses that differ most. They are in the mesh's own units.
    pub fn key_poses(&self, node: NodeId, mesh: &Mesh) -> Vec<Vec<Vec3>> {
        let mut poses = morph_poses(mesh);
        if let Some(skin) = self.scene.nodes[node].skin.filter(|_| !mesh.influences.is_empty()) {
            poses.extend(self.skin_poses(skin, mesh));
        }
        poses
    }

    fn skin_poses(&self, skin: usize, mesh: &Mesh) -> Vec<Vec<Vec3>> {
        let count = mesh.positions.len();
        let probe_vertices: Vec<_> = (0..count as u32).step_by(count.div_ceil(PROBE_VERTICES)).collect();
        let probe = gather_vertices(mesh, &probe_vertices);
        let anchor = usize::from(probe.influences[probe.influences.len() / 2].joints[0]);
        let mut candidates = Vec::new();
        for bones in self.bones.iter().map(|skins| &skins[skin]) {
            // Seen from one of its joints, a mesh is rid of its skeleton's place and scale.
            let from_anchor = bones[anchor].inverse();
            let bones = bones.iter().map(|&bone| from_anchor * bone).collect();
            let deformation = Deformation { morph_weights: Vec::new(), bones, instances: vec![Affine3A::IDENTITY] };
            let points = deformation.apply(&probe, 0).positions;
            if points.iter().all(|point| point.is_finite()) {
                candidates.push((difference(&points, &probe.positions), points, deformation));
            }
        }

        // Each is the one that differs most from the bind pose and from those before it.
        let negligible = probe.positions.iter().map(|point| point.length()).sum::<f32>() * 1e-4;
        let mut chosen = Vec::new();
        while chosen.len() < MAX_SKIN_POSES {
            candidates.retain(|candidate| candidate.0 > negligible);
            candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
            let Some((_, points, deformation)) = candidates.pop() else { break };
            for (novelty, others, _) in &mut candidates {
                *novelty = novelty.min(difference(others, &points));
            }
            chosen.push(deformation.apply(mesh, 0).positions);
        }
        chosen
    }
}

fn difference(a: &[Vec3], b: &[Vec3]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a.distance(*b)).sum()
}

/// A still clip that turns every joint about an axis of its own.
fn bend_joints(scene: &Scene, seed: usize) -> Clip {
    let channel = |&node: &NodeId| {
        let [around, up] = r2_point(node * BENDS + seed).to_array();
        let axis = Quat::from_rotation_y(around * std::f32::consts::TAU) * Vec3::new(1.0, 2.0 * up - 1.0, 0.0);
        let rotation = scene.nodes[node].transform.rotation * Quat::from_axis_angle(axis.normalize(), BEND);
        let values = rotation.to_array().into();
        Channel { node, property: Property::Rotation, times: vec![0.0], values, ..Channel::default() }
    };
    Clip { name: String::new(), channels: scene.skins.iter().flat_map(|skin| &skin.joints).map(channel).collect() }
}

/// Morph targets at full weight, from the largest down. Those that move different vertices share a pose.
fn morph_poses(mesh: &Mesh) -> Vec<Vec<Vec3>> {
    let reach = |target: &MorphTarget| target.deltas.iter().map(|delta| delta.position.length()).fold(0.0, f32::max);
    let mut targets: Vec<_> = mesh.morphs.iter().map(|target| (reach(target), target)).collect();
    targets.retain(|&(reach, _)| reach > 0.0);
    targets.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut poses = Vec::<(Vec<Vec3>, Vec<bool>)>::new();
    for (reach, target) in targets {
        let significant = target.deltas.iter().filter(|delta| delta.position.length() > reach * SIGNIFICANT_MOVE);
        let moved: Vec<_> = significant.map(|delta| delta.vertex as usize).collect();
        let free = poses.iter().position(|(_, is_taken)| moved.iter().all(|&vertex| !is_taken[vertex]));
        let index = free.unwrap_or(poses.len());
        if index == poses.len() && index < MAX_MORPH_POSES {
            poses.push((mesh.positions.clone(), vec![false; mesh.positions.len()]));
        }
        let Some((positions, is_taken)) = poses.get_mut(index) else { continue };
        for delta in &target.deltas {
            positions[delta.vertex as usize] += delta.position;
        }
        for vertex in moved {
            is_taken[vertex] = true;
        }
    }
    poses.into_iter().map(|(positions, _)| positions).collect()
}
