use glam::Quat;
use serde::{Deserialize, Serialize};

use super::NodeId;

/// An animation.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Clip {
    /// The name that the user knows it by.
    pub name: String,
    /// What it moves.
    pub channels: Vec<Channel>,
}

/// The keyframes of one property of one node.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Channel {
    /// The node that moves.
    pub node: NodeId,
    /// The property that is animated.
    pub property: Property,
    /// How values between keys are found.
    pub interpolation: Interpolation,
    /// The time of each key in seconds, rising. There is at least one.
    pub times: Vec<f32>,
    /// One value a key, flattened. A cubic key holds three: in-tangent, value, out-tangent.
    pub values: Vec<f32>,
}

/// What a channel changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Property {
    /// A position: x, y, z.
    #[default]
    Translation,
    /// A quaternion: x, y, z, w.
    Rotation,
    /// A scale factor for each axis: x, y, z.
    Scale,
    /// One weight for each of the mesh's morph targets.
    MorphWeights,
}

/// How values between keys are found, as in appendix C of the glTF specification.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Interpolation {
    /// The earlier key holds.
    Step,
    /// Straight, or along the shortest arc for a rotation.
    #[default]
    Linear,
    /// A Hermite spline.
    Cubic,
}

impl Clip {
    /// The time of the last key, in seconds.
    pub fn duration(&self) -> f32 {
        self.channels.iter().filter_map(|channel| channel.times.last().copied()).fold(0.0, f32::max)
    }

    /// Whether it holds one pose throughout, as the take that Mixamo exports with a character in T-pose does.
    pub fn is_still(&self) -> bool {
        self.channels.iter().all(|channel| {
            let mut keys = channel.values.chunks((channel.values.len() / channel.times.len()).max(1));
            let first = keys.next().unwrap_or_default();
            keys.all(|key| key.iter().zip(first).all(|(a, b)| (a - b).abs() < 1e-4))
        })
    }
}

impl Channel {
    /// Writes the value at `time`, holding the first and last keys beyond the ends.
    pub(crate) fn sample(&self, time: f32, out: &mut [f32]) {
        let width = out.len();
        let entry = |index: usize| &self.values[index * width..][..width];
        let value = |key: usize| entry(if self.interpolation == Interpolation::Cubic { key * 3 + 1 } else { key });

        let next = self.times.partition_point(|&key| key <= time);
        let previous = next.saturating_sub(1);
        if next == 0 || next == self.times.len() || self.interpolation == Interpolation::Step {
            return out.copy_from_slice(value(previous));
        }
        let span = self.times[next] - self.times[previous];
        let t = (time - self.times[previous]) / span;
        let from = value(previous);
        let to = value(next);

        if self.interpolation == Interpolation::Cubic {
            let out_tangent = entry(previous * 3 + 2);
            let in_tangent = entry(next * 3);
            let blend = t * t * (3.0 - 2.0 * t);
            for (i, out) in out.iter_mut().enumerate() {
                let bend = t * (1.0 - t) * ((1.0 - t) * out_tangent[i] - t * in_tangent[i]);
                *out = from[i] + (to[i] - from[i]) * blend + span * bend;
            }
        } else if self.property == Property::Rotation {
            Quat::from_slice(from).slerp(Quat::from_slice(to), t).write_to_slice(out);
        } else {
            for (i, out) in out.iter_mut().enumerate() {
                *out = from[i] + (to[i] - from[i]) * t;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(interpolation: Interpolation, values: &[f32], time: f32) -> f32 {
        let property = Property::MorphWeights;
        let times = vec![1.0, 3.0];
        let mut out = [0.0];
        Channel { node: 0, property, interpolation, times, values: values.to_vec() }.sample(time, &mut out);
        out[0]
    }

    #[test]
    fn holds_the_ends_and_interpolates_between() {
        let linear = |time| sample(Interpolation::Linear, &[2.0, 6.0], time);
        assert_eq!([0.0, 1.0, 1.5, 3.0, 9.0].map(linear), [2.0, 2.0, 3.0, 6.0, 6.0]);
        assert_eq!(sample(Interpolation::Step, &[2.0, 6.0], 2.9), 2.0);
    }

    #[test]
    fn a_cubic_with_its_own_tangents_reproduces_a_cubic() {
        // t³ at t = 1 and t = 3, with the slopes 3t².
        assert_eq!(sample(Interpolation::Cubic, &[0.0, 1.0, 3.0, 27.0, 27.0, 0.0], 1.5), 3.375);
    }
}
