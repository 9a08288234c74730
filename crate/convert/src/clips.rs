//! Bakes each take into a clip of linear keys, whatever its layers, pivots and curves.

use std::collections::BTreeMap;

use cullery_core::scene::{Channel, Clip, Interpolation, NodeId, Property, Scene};
use cullery_formats::Result;

use crate::load::{allocator, too_large};
use crate::math::{quat, vec3};
use crate::mesh::blend_channels;
use crate::scene::node_id;

/// A channel that never leaves its rest value by more than this is left out.
const EPSILON: f32 = 1e-6;
/// Later keys are clamped to this time, in seconds.
const MAX_DURATION: f64 = 1e6;

/// Bakes one take. None if nothing moves in it.
pub fn convert(file: &ufbx::Scene, take: &ufbx::AnimStack, scene: &Scene) -> Result<Option<Clip>> {
    let options = ufbx::BakeOpts {
        temp_allocator: allocator(),
        result_allocator: allocator(),
        trim_start_time: true,
        key_reduction_enabled: true,
        ..ufbx::BakeOpts::default()
    };
    let baked = ufbx::bake_anim(file, &take.anim, options).map_err(|_| too_large())?;

    let mut clip = Baker { duration: baked.playback_duration, channels: Vec::new() };
    for source in baked.nodes.iter().filter(|source| source.typed_id > 0) {
        let node = node_id(source.typed_id as usize);
        let rest = scene.nodes[node].transform;
        for (property, keys, rest) in [
            (Property::Translation, &source.translation_keys, rest.translation),
            (Property::Scale, &source.scale_keys, rest.scale),
        ] {
            let at = |time| vec3(ufbx::evaluate_baked_vec3(keys, time)).to_array();
            clip.add(node, property, keys.iter().map(|key| key.time).collect(), at, rest.as_ref());
        }
        let at = |time| quat(ufbx::evaluate_baked_quat(&source.rotation_keys, time)).to_array();
        clip.add(
            node,
            Property::Rotation,
            source.rotation_keys.iter().map(|key| key.time).collect(),
            at,
            rest.rotation.as_ref(),
        );
    }

    let properties =
        baked.elements.iter().flat_map(|element| element.props.iter().map(|property| (element.element_id, property)));
    let percentages: BTreeMap<_, _> = properties
        .filter(|(_, property)| property.name == "DeformPercent")
        .map(|(id, property)| (id, property.keys.as_ref()))
        .collect();
    for (source, mesh) in file.nodes.iter().filter_map(|node| Some((node, node.mesh.as_ref()?))) {
        let node = node_id(source.element.typed_id as usize);
        let rest = &scene.nodes[node].morph_weights;
        let curves: Vec<_> =
            blend_channels(mesh).map(|channel| percentages.get(&channel.element.element_id).copied()).collect();
        // glTF has one list of keys for all of a mesh's shapes.
        let times = curves.iter().flatten().flat_map(|keys| keys.iter().map(|key| key.time)).collect();
        let weights = |time: f64| -> Vec<f32> {
            let at = |keys| ufbx::evaluate_baked_vec3(keys, time).x as f32 / 100.0;
            curves.iter().zip(rest).map(|(keys, &rest)| keys.map_or(rest, at)).collect()
        };
        clip.add(node, Property::MorphWeights, times, weights, rest);
    }
    Ok((!clip.channels.is_empty()).then(|| Clip { name: take.element.name.to_string(), channels: clip.channels }))
}

struct Baker {
    /// The duration of the take, whose curves may go on at either end. Zero if the file does not say.
    duration: f64,
    channels: Vec<Channel>,
}

impl Baker {
    fn add<Value: AsRef<[f32]>>(
        &mut self,
        node: NodeId,
        property: Property,
        mut keys: Vec<f64>,
        at: impl Fn(f64) -> Value,
        rest: &[f32],
    ) {
        let end = if self.duration > 0.0 { self.duration.min(MAX_DURATION) } else { MAX_DURATION };
        for time in &mut keys {
            *time = time.max(0.0).min(end);
        }
        keys.sort_by(f64::total_cmp);
        keys.dedup();
        let mut times = Vec::<f32>::new();
        let mut values = Vec::new();
        for (time, value) in keys.into_iter().map(|time| (time as f32, at(time))) {
            if value.as_ref().iter().all(|part| part.is_finite()) {
                // ufbx makes a step of two keys that a float cannot tell apart.
                times.push(times.last().map_or(time, |last| time.max(last.next_up())));
                values.extend_from_slice(value.as_ref());
            }
        }
        if values.iter().zip(rest.iter().cycle()).any(|(value, rest)| (value - rest).abs() > EPSILON) {
            self.channels.push(Channel { node, property, interpolation: Interpolation::Linear, times, values });
        }
    }
}
