//! Finds an upright humanoid whose bones have no telling names. A limb is the longest pair of bones in its region.

use glam::Vec3;

use super::{HumanBone, Humanoid, Side};
use crate::geometry::Aabb;
use crate::scene::skeleton::Skeleton;
use crate::scene::{NodeId, Pose};

/// How far a joint may be from the mirror image of its twin, as a fraction of the figure's height.
const MAX_ASYMMETRY: f32 = 0.1;

pub(super) fn find(skeleton: &Skeleton) -> Option<Humanoid> {
    let scene = skeleton.scene;
    let joints = scene.bones();
    let world = Pose::rest(scene).world;
    let bounds = Aabb::around(joints.iter().map(|&joint| Vec3::from(world[joint].translation)));
    let floor = bounds.centre().with_y(bounds.min.y);
    let facing = if scene.faces_backward { Vec3::new(-1.0, 1.0, -1.0) } else { Vec3::ONE };
    // The figure stands on the origin, one unit tall, with its left toward +X.
    let position = |node: NodeId| (Vec3::from(world[node].translation) - floor) * facing / bounds.size().y;

    let chains = joints.iter().filter_map(|&end| {
        let lower = skeleton.parents[end]?;
        Some([skeleton.parents[lower]?, lower, end])
    });
    let chains: Vec<_> = chains.collect();
    let longest_pair = |is_limb: fn([Vec3; 3]) -> bool| {
        let length_score = |chain: &[NodeId; 3]| {
            let [upper, lower, end] = chain.map(position);
            upper.distance(lower) * lower.distance(end)
        };
        let [left, right] = [Vec3::ONE, Vec3::new(-1.0, 1.0, 1.0)].map(|mirror| {
            let on_side = chains.iter().filter(|chain| is_limb(chain.map(|node| position(node) * mirror)));
            on_side.max_by(|a, b| length_score(a).total_cmp(&length_score(b))).copied()
        });
        let pair = [left?, right?];
        let is_mirrored =
            |index: usize| position(pair[0][index]).reflect(Vec3::X).distance(position(pair[1][index])) < MAX_ASYMMETRY;
        (0..3).all(is_mirrored).then_some(pair)
    };
    let legs = longest_pair(|[hip, knee, ankle]| hip.x > 0.01 && hip.y > knee.y && knee.y > ankle.y && ankle.y < 0.2)?;
    let arms = longest_pair(|[shoulder, _, wrist]| {
        shoulder.x > 0.03 && shoulder.y > 0.55 && wrist.x > shoulder.x && wrist.y > 0.25
    })?;
    let chest = skeleton.common_ancestor(arms[0][0], arms[1][0])?;
    let hips = skeleton.common_ancestor(legs[0][0], chest)?;

    let mut humanoid = Humanoid { spine: skeleton.between(hips, chest)?, ..Humanoid::default() };
    humanoid.spine.push(chest);
    humanoid.bones.insert(HumanBone::Hips, hips);
    for ((side, arm), leg) in Side::BOTH.into_iter().zip(arms).zip(legs) {
        humanoid.bones.extend(HumanBone::arm(side).into_iter().zip(arm));
        humanoid.bones.extend(HumanBone::leg(side).into_iter().zip(leg));
        let shoulder = skeleton.parents[arm[0]].filter(|&parent| parent != chest);
        humanoid.bones.extend(shoulder.map(|node| (HumanBone::Shoulder(side), node)));
        humanoid.bones.extend(scene.nodes[leg[2]].children.first().map(|&node| (HumanBone::Toes(side), node)));
    }

    let next_up = |&node: &NodeId| {
        let is_central = |child: &NodeId| joints.contains(child) && position(*child).x.abs() < 0.01;
        let children = scene.nodes[node].children.iter().copied().filter(is_central);
        children
            .filter(|&child| position(child).y > position(node).y)
            .max_by(|&a, &b| position(a).y.total_cmp(&position(b).y))
    };
    let above: Vec<_> = std::iter::successors(next_up(&chest), next_up).take(2).collect();
    humanoid.bones.extend([HumanBone::Head, HumanBone::Neck].into_iter().zip(above.into_iter().rev()));
    Some(humanoid)
}
