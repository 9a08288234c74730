//! The animations. Each is a function from the phase of its cycle, 0 to 1, to a stance.

use std::f32::consts::TAU;

use cullery_core::scene::{Channel, Clip, Interpolation, Property};
use glam::{FloatExt, vec3};

use super::skeleton::{Bone, JOINT_COUNT, Side};
use super::stance::{Arm, Stance, Step};
use crate::modelling::field::{bump, ramp};

const KEYS_PER_CYCLE: usize = 48;

pub fn clips() -> Vec<Clip> {
    vec![bake("Idle", 6.0, idle), bake("Walk", 1.2, walk), bake("Squat", 4.5, squat)]
}

/// Stands at ease: breathes, shifts from foot to foot and looks about.
fn idle(phase: f32) -> Stance {
    let sway = wave(phase);
    let breath = wave(2.0 * phase);
    let glance = wave(phase - 0.12);
    let mut stance = Stance::shifted(vec3(0.024 * sway, -0.006 - 0.003 * sway * sway, 0.004));
    stance.bend(Bone::Hips, [0.0, 2.5 * sway, 2.6 * sway]);
    stance.bend(Bone::Spine, [0.5 * breath, -sway, -2.2 * sway]);
    stance.bend(Bone::Chest, [-1.0 - 1.2 * breath, 1.5 * glance, -1.8 * sway]);
    stance.bend(Bone::Neck, [0.7 * breath, 4.0 * glance, 0.8 * sway]);
    stance.bend(Bone::Head, [0.0, 7.0 * glance, 0.6 * sway]);
    for side in Side::BOTH {
        let lag = wave(phase - 0.08) * side.mirror().x;
        let arm = Arm { raise: 18.0 + breath + lag, swing: -3.0 + 2.0 * lag, twist: -12.0, bend: 15.0 + 2.0 * breath };
        stance.pose_arm(side, arm);
        stance.plant_foot(side, Step { turn: 5.0, ..Step::default() });
    }
    stance
}

/// Walks on the spot, starting as the left heel strikes.
fn walk(phase: f32) -> Stance {
    let lead = wave(phase + 0.25);
    let support = wave(phase - 0.04);
    let mut stance = Stance::shifted(vec3(0.016 * support, -0.019 + 0.015 * wave(2.0 * phase - 0.3), 0.0));
    stance.bend(Bone::Hips, [2.0, -5.0 * lead, 2.5 * support]);
    stance.bend(Bone::Spine, [0.5, 4.0 * lead, -2.0 * support]);
    stance.bend(Bone::Chest, [0.0, 5.0 * lead, -support]);
    stance.bend(Bone::Neck, [-1.0, -2.0 * lead, 0.5 * support]);
    stance.bend(Bone::Head, [-1.0, -2.0 * lead, 0.0]);
    for (side, phase) in Side::BOTH.into_iter().zip([phase, (phase + 0.5).fract()]) {
        let swing = -6.0 - 16.0 * wave(phase + 0.22);
        let bend = 16.0 - 9.0 * wave(phase + 0.15);
        stance.pose_arm(side, Arm { raise: 16.0, swing, twist: -14.0, bend });
        stance.plant_foot(side, stride(phase));
    }
    stance
}

/// One foot's gait cycle, from heel strike to heel strike.
fn stride(phase: f32) -> Step {
    const TOE_OFF: f32 = 0.6;
    const FRONT: f32 = 0.275;
    const BACK: f32 = -0.32;
    let swing = ((phase - TOE_OFF) / (1.0 - TOE_OFF)).max(0.0);
    // The foot leaves and meets the ground at the ground's own speed.
    let ground = (BACK - FRONT) * phase / TOE_OFF;
    let travel = FRONT + ground + (FRONT - BACK) / TOE_OFF * ramp(swing, 0.0, 1.0);
    let heel_lift = 46.0 * ramp(phase, 0.3, 0.66) * ramp(phase, 0.95, 0.64);
    let toe_lift = 16.0 * (ramp(phase, 0.12, 0.0) + ramp(phase, 0.8, 1.0));
    Step { offset: vec3(-0.04, 0.04 * bump(swing, 0.5, 0.5), travel), roll: heel_lift - toe_lift, turn: 0.0 }
}

/// Sinks into a squat with the arms forward, then rises onto the toes with them spread wide.
fn squat(phase: f32) -> Stance {
    let down = bump(phase, 0.28, 0.28);
    let up = bump(phase, 0.74, 0.26);
    let mut stance = Stance::shifted(vec3(0.0, -0.008 - 0.3 * down + 0.038 * up, -0.16 * down + 0.035 * up));
    stance.bend(Bone::Hips, [24.0 * down, 0.0, 0.0]);
    stance.bend(Bone::Spine, [7.0 * down - 3.0 * up, 0.0, 0.0]);
    stance.bend(Bone::Chest, [-5.0 * up, 0.0, 0.0]);
    stance.bend(Bone::Neck, [-10.0 * down - 2.0 * up, 0.0, 0.0]);
    stance.bend(Bone::Head, [-12.0 * down - 6.0 * up, 0.0, 0.0]);
    for side in Side::BOTH {
        let raise = 20.0.lerp(86.0, up);
        let bend = 14.0 + 38.0 * down;
        stance.pose_arm(side, Arm { raise, swing: 58.0 * down, twist: -10.0 - 20.0 * down + 35.0 * up, bend });
        stance.plant_foot(side, Step { offset: vec3(0.02, 0.0, 0.0), roll: 20.0 * up, turn: 12.0 });
    }
    stance
}

fn wave(cycles: f32) -> f32 {
    libm::sinf(cycles * TAU)
}

fn bake(name: &str, seconds: f32, stance_at: fn(f32) -> Stance) -> Clip {
    let phase = |key: usize| key as f32 / KEYS_PER_CYCLE as f32;
    let stances: Vec<_> = (0..=KEYS_PER_CYCLE).map(|key| stance_at(phase(key % KEYS_PER_CYCLE))).collect();
    let times: Vec<_> = (0..=KEYS_PER_CYCLE).map(|key| phase(key) * seconds).collect();
    let channel = |node, property, values| Channel {
        node,
        property,
        interpolation: Interpolation::Linear,
        times: times.clone(),
        values,
    };

    let travel = stances.iter().flat_map(|stance| stance.root.to_array()).collect();
    let mut channels = vec![channel(Bone::Hips as usize, Property::Translation, travel)];
    channels.extend((0..JOINT_COUNT).map(|joint| {
        let turns = stances.iter().flat_map(|stance| stance.rotations[joint].to_array()).collect();
        channel(joint, Property::Rotation, turns)
    }));
    Clip { name: name.into(), channels }
}
