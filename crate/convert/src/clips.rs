//! Each take as a clip of straight keys, whatever its layers, pivots and curves.

use std::collections::BTreeMap;

use cullery_core::scene::{Channel, Clip, Interpolation, NodeId, Property, Scene};
use cullery_formats::Result;

use crate::load::{allocator, too_large};
use crate::math::{quat, vec3};
use crate::mesh::blend_channels;
use crate::scene::node_id;

/// A channel that never leaves its rest value by more than this is left out.
const STILL: f32 = 1e-6;

/// None for a take in which nothing moves.
pub fn convert(file: &ufbx::Scene, take: &ufbx::AnimStack, scene: &Scene) -> Result<Option<Clip>> {
    let options = ufbx::BakeOpts {
        temp_allocator: allocator(),
        result_allocator: allocator(),
        trim_start_time: true,
        key_reduction_enabled: true,
        ..ufbx::BakeOpts::default()
    };
    let baked = ufbx::bake_anim(file, &take.anim, options).map_err(|_| too_large())?;

    let mut channels = Vec::new();
    for own in baked.nodes.iter().filter(|own| own.typed_id > 0) {
        let node = node_id(own.typed_id as usize);
        let rest = scene.nodes[node].transform;
        let vector = |key: &ufbx::BakedVec3| (key.time, vec3(key.value).to_array());
        let turns = own.rotation_keys.iter().map(|key| (key.time, quat(key.value).to_array()));
        channels.extend(channel(
            node,
            Property::Translation,
            own.translation_keys.iter().map(vector),
            rest.translation.as_ref(),
        ));
        channels.extend(channel(node, Property::Rotation, turns, rest.rotation.as_ref()));
        channels.extend(channel(node, Property::Scale, own.scale_keys.iter().map(vector), rest.scale.as_ref()));
    }

    let properties =
        baked.elements.iter().flat_map(|element| element.props.iter().map(|each| (element.element_id, each)));
    let percentages: BTreeMap<_, _> = properties
        .filter(|(_, each)| each.name == "DeformPercent")
        .map(|(id, each)| (id, each.keys.as_ref()))
        .collect();
    for (own, mesh) in file.nodes.iter().filter_map(|node| Some((node, node.mesh.as_ref()?))) {
        let node = node_id(own.element.typed_id as usize);
        let rest = &scene.nodes[node].morph_weights;
        let curves: Vec<_> =
            blend_channels(mesh).map(|each| percentages.get(&each.element.element_id).copied()).collect();
        // glTF has one list of keys for all of a mesh's shapes.
        let mut times: Vec<_> = curves.iter().flatten().flat_map(|keys| keys.iter().map(|key| key.time)).collect();
        times.sort_by(f64::total_cmp);
        times.dedup();
        let weights = |time: f64| -> Vec<f32> {
            let at = |keys| ufbx::evaluate_baked_vec3(keys, time).x as f32 / 100.0;
            curves.iter().zip(rest).map(|(keys, &rest)| keys.map_or(rest, at)).collect()
        };
        channels.extend(channel(
            node,
            Property::MorphWeights,
            times.into_iter().map(|time| (time, weights(time))),
            rest,
        ));
    }
    Ok((!channels.is_empty()).then(|| Clip { name: take.element.name.to_string(), channels }))
}

fn channel<Value: AsRef<[f32]>>(
    node: NodeId,
    property: Property,
    keys: impl Iterator<Item = (f64, Value)>,
    rest: &[f32],
) -> Option<Channel> {
    let (mut times, mut values) = (Vec::<f32>::new(), Vec::new());
    for (time, value) in
        keys.filter(|(time, value)| (*time as f32).is_finite() && value.as_ref().iter().all(|part| part.is_finite()))
    {
        // Keys before the take's start fall on it, and ufbx makes a step of two keys that a float cannot tell apart.
        if time <= 0.0 {
            times.clear();
            values.clear();
        }
        times.push((time as f32).max(times.last().map_or(0.0, |last| last.next_up())));
        values.extend_from_slice(value.as_ref());
    }
    let moves = values.iter().zip(rest.iter().cycle()).any(|(value, rest)| (value - rest).abs() > STILL);
    moves.then_some(Channel { node, property, interpolation: Interpolation::Linear, times, values })
}
