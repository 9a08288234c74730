//! Finding the humanoid in a rig, and playing one rig's clips on another.

use std::f32::consts::PI;

use cullery_core::scene::*;
use glam::{Quat, Vec3, vec3};

/// The names of a rig's trunk from the hips to the head, and of its left arm and leg, with `#` where the side goes.
struct Family {
    trunk: &'static str,
    arm: &'static str,
    leg: &'static str,
    sides: [&'static str; 2],
}

const fn family(trunk: &'static str, arm: &'static str, leg: &'static str, sides: [&'static str; 2]) -> Family {
    Family { trunk, arm, leg, sides }
}

const MIXAMO: Family = family(
    "mixamorig:Hips,mixamorig:Spine,mixamorig:Spine1,mixamorig:Spine2,mixamorig:Neck,mixamorig:Head",
    "mixamorig:#Shoulder,mixamorig:#Arm,mixamorig:#ForeArm,mixamorig:#Hand",
    "mixamorig:#UpLeg,mixamorig:#Leg,mixamorig:#Foot",
    ["Left", "Right"],
);
const UNREAL: Family = family(
    "pelvis,spine_01,spine_02,spine_03,spine_04,spine_05,neck_01,head",
    "clavicle_#,upperarm_#,lowerarm_#,hand_#",
    "thigh_#,calf_#,foot_#",
    ["l", "r"],
);
const NAMED: [Family; 10] = [
    MIXAMO,
    UNREAL,
    family(
        "J_Bip_C_Hips,J_Bip_C_Spine,J_Bip_C_Chest,J_Bip_C_UpperChest,J_Bip_C_Neck,J_Bip_C_Head",
        "J_Bip_#_Shoulder,J_Bip_#_UpperArm,J_Bip_#_LowerArm,J_Bip_#_Hand",
        "J_Bip_#_UpperLeg,J_Bip_#_LowerLeg,J_Bip_#_Foot",
        ["L", "R"],
    ),
    family("Hips,Spine,Chest,Neck,Head", "# shoulder,# arm,# elbow,# wrist", "# leg,# knee,# ankle", ["Left", "Right"]),
    family(
        "DEF-spine,DEF-spine.001,DEF-spine.002,DEF-spine.003,DEF-spine.004,DEF-spine.006",
        "DEF-shoulder.#,DEF-upper_arm.#,DEF-forearm.#,DEF-hand.#",
        "DEF-thigh.#,DEF-shin.#,DEF-foot.#",
        ["L", "R"],
    ),
    family(
        "Bip01 Pelvis,Bip01 Spine,Bip01 Spine1,Bip01 Neck,Bip01 Head",
        "Bip01 # Clavicle,Bip01 # UpperArm,Bip01 # Forearm,Bip01 # Hand",
        "Bip01 # Thigh,Bip01 # Calf,Bip01 # Foot",
        ["L", "R"],
    ),
    family(
        "Character1_Hips,Character1_Spine,Character1_Neck,Character1_Head",
        "Character1_#Shoulder,Character1_#Arm,Character1_#ForeArm,Character1_#Hand",
        "Character1_#UpLeg,Character1_#Leg,Character1_#Foot",
        ["Left", "Right"],
    ),
    family(
        "CC_Base_Hip,CC_Base_Waist,CC_Base_Spine01,CC_Base_Spine02,CC_Base_NeckTwist01,CC_Base_Head",
        "CC_Base_#_Clavicle,CC_Base_#_Upperarm,CC_Base_#_Forearm,CC_Base_#_Hand",
        "CC_Base_#_Thigh,CC_Base_#_Calf,CC_Base_#_Foot",
        ["L", "R"],
    ),
    family(
        "Hips_Q7,Spine_Q7,Chest_Q7,Neck_Q7,Head_Q7",
        "Shoulder_Q7.#,UpperArm_Q7.#,LowerArm_Q7.#,Hand_Q7.#",
        "UpperLeg_Q7.#,LowerLeg_Q7.#,Foot_Q7.#",
        ["L", "R"],
    ),
    family("下半身,上半身,上半身2,首,頭", "#肩,#腕,#ひじ,#手首", "#足,#ひざ,#足首", ["左", "右"]),
];
const UNNAMED: Family = family("a,b,c,d,e", "f#,g#,h#,i#", "j#,k#,m#", ["1", "2"]);

/// A rig in which each bone has axes of its own, and the nodes that its humanoid should have.
struct Figure {
    scene: Scene,
    trunk: Vec<NodeId>,
    arms: Vec<Vec<NodeId>>,
    legs: Vec<Vec<NodeId>>,
}

impl Figure {
    /// `droop` is how far the arms point below level.
    fn new(family: &Family, droop: f32) -> Self {
        let mut scene = Scene { nodes: vec![Node::default()], roots: vec![0], ..Scene::default() };
        let count = family.trunk.split(',').count();
        let heights = (0..count).map(|bone| Vec3::Y * (1.0 + 0.6 * bone as f32 / (count - 1) as f32));
        let trunk = chain(&mut scene, 0, family.trunk, heights);
        let mut figure = Self { scene, trunk, arms: Vec::new(), legs: Vec::new() };
        for (mark, side) in family.sides.into_iter().zip([1.0, -1.0]) {
            let along = vec3(side * droop.cos(), -droop.sin(), 0.0);
            let arm = [-0.1, 0.0, 0.3, 0.55].map(|reach| vec3(side * 0.18, 1.42, 0.0) + along * reach);
            let leg = [0.95, 0.5, 0.08].map(|height| vec3(side * 0.1, height, 0.0));
            let hips = figure.trunk[0];
            let chest = figure.trunk[count - 3];
            figure.arms.push(chain(&mut figure.scene, chest, &family.arm.replace('#', mark), arm));
            figure.legs.push(chain(&mut figure.scene, hips, &family.leg.replace('#', mark), leg));
        }
        figure.scene.skins = vec![Skin { joints: (1..figure.scene.nodes.len()).collect(), ..Skin::default() }];
        figure
    }
}

fn chain(scene: &mut Scene, mut parent: NodeId, names: &str, points: impl IntoIterator<Item = Vec3>) -> Vec<NodeId> {
    let mut add = |(name, point): (&str, Vec3)| {
        let node = scene.nodes.len();
        let translation = Pose::rest(scene).world[parent].inverse().transform_point3(point);
        let rotation = Quat::from_scaled_axis(vec3(name.len() as f32, node as f32, 1.0));
        let transform = Transform { translation, rotation, ..Transform::default() };
        scene.nodes.push(Node { name: name.into(), transform, ..Node::default() });
        scene.nodes[std::mem::replace(&mut parent, node)].children.push(node);
        node
    };
    names.split(',').zip(points).map(&mut add).collect()
}

#[test]
fn every_family_is_known_by_its_names_and_a_rig_with_none_by_its_shape() {
    for family in NAMED.iter().chain([&UNNAMED]) {
        let mut figure = Figure::new(family, 0.6);
        let head = *figure.trunk.last().unwrap();
        chain(&mut figure.scene, head, "J_Hair_L_Arm,ik_hand_l", [vec3(0.1, 1.6, 0.0), vec3(0.15, 1.55, 0.0)]);
        let humanoid = Humanoid::guess(&figure.scene);
        let node = |bone| humanoid.node(bone).unwrap_or_else(|| panic!("{bone:?} of {}", family.trunk));
        let trunk = [&[node(HumanBone::Hips)], humanoid.spine(), &[node(HumanBone::Neck), node(HumanBone::Head)]];
        assert_eq!(trunk.concat(), figure.trunk, "{}", family.trunk);
        for (index, side) in Side::BOTH.into_iter().enumerate() {
            assert_eq!(node(HumanBone::Shoulder(side)), figure.arms[index][0]);
            assert_eq!(HumanBone::arm(side).map(node), figure.arms[index][1..], "{}", family.arm);
            assert_eq!(HumanBone::leg(side).map(node), figure.legs[index][..], "{}", family.leg);
        }
    }
}

#[test]
fn spines_of_different_lengths_are_matched_end_to_end() {
    let [short, long] = [MIXAMO, UNREAL].map(|family| Figure::new(&family, 0.0));
    let [short_humanoid, long_humanoid] = [&short, &long].map(|figure| Humanoid::guess(&figure.scene));
    let matches = Rig { scene: &short.scene, humanoid: &short_humanoid }
        .match_bones(Rig { scene: &long.scene, humanoid: &long_humanoid });
    let names: Vec<_> = short.trunk.iter().map(|&bone| &long.scene.nodes[matches[bone].unwrap()].name).collect();
    assert_eq!(names, ["pelvis", "spine_01", "spine_03", "spine_05", "neck_01", "head"]);
}

#[test]
fn a_retargeted_clip_points_each_limb_as_its_source_does() {
    let source = Figure::new(&MIXAMO, 0.0);
    // In an A-pose, in centimetres, and facing the other way.
    let mut target = Figure::new(&UNREAL, 0.8);
    let about = Quat::from_rotation_y(PI);
    target.scene.nodes[0].transform = Transform { rotation: about, scale: Vec3::splat(100.0), ..Transform::default() };
    let [source_humanoid, target_humanoid] = [&source, &target].map(|figure| Humanoid::guess(&figure.scene));
    let source_rig = Rig { scene: &source.scene, humanoid: &source_humanoid };

    let mut clip = Clip::range_of_motion(source_rig).unwrap();
    let values = vec![0.0, 1.0, 0.0, 0.0, 0.7, 0.6];
    clip.channels.push(Channel { node: source.trunk[0], times: vec![0.0, 6.0], values, ..Channel::default() });
    let retargeted = clip.retargeted(source_rig, Rig { scene: &target.scene, humanoid: &target_humanoid }).unwrap();
    for time in [0.0, 1.0, 3.5, 5.0] {
        let poses = [Pose::at(&source.scene, &clip, time), Pose::at(&target.scene, &retargeted, time)];
        let at = |pose: usize, node: NodeId| Vec3::from(poses[pose].world[node].translation);
        for (own, other) in source_humanoid.limbs().zip(target_humanoid.limbs()) {
            for bone in 0..2 {
                let wanted = about * (at(0, own[bone + 1]) - at(0, own[bone]));
                let angle = wanted.angle_between(at(1, other[bone + 1]) - at(1, other[bone]));
                assert!(angle < 0.01, "{angle} at {time}");
            }
        }
        assert!(at(1, target.trunk[0]).distance(about * at(0, source.trunk[0]) * 100.0) < 0.1);
    }
}
