use cullery_core::scene::{Channel, Clip, Interpolation, Property, Scene};
use gltf::json::animation as schema;
use gltf::json::validation::Checked;

use super::name_or;
use crate::Result;
use crate::ensure;
use crate::gltf::asset::Asset;
use crate::gltf::schema::{checked, entry, known};

/// `scene` has its nodes already.
pub fn read_all(asset: &Asset, scene: &Scene) -> Result<Vec<Clip>> {
    let read = |(index, animation): (usize, &schema::Animation)| {
        let name = name_or(animation.name.as_ref(), "Clip", index);
        let channels = animation.channels.iter().map(|each| channel(asset, scene, &name, animation, each));
        Ok(Clip { channels: channels.filter_map(Result::transpose).collect::<Result<_>>()?, name })
    };
    asset.root.animations.iter().enumerate().map(read).collect()
}

/// `None` for a channel that moves nothing.
fn channel(
    asset: &Asset,
    scene: &Scene,
    clip: &str,
    animation: &schema::Animation,
    channel: &schema::Channel,
) -> Result<Option<Channel>> {
    let node = checked(&asset.root.nodes, channel.target.node, "node")?;
    let sampler = entry(&animation.samplers, channel.sampler.value(), "animation sampler")?;
    // An extension may add paths of its own.
    let Checked::Valid(path) = channel.target.path else { return Ok(None) };
    let (property, width) = match path {
        schema::Property::Translation => (Property::Translation, 3),
        schema::Property::Rotation => (Property::Rotation, 4),
        schema::Property::Scale => (Property::Scale, 3),
        schema::Property::MorphTargetWeights => (Property::MorphWeights, scene.nodes[node].morph_weights.len()),
    };
    let (interpolation, entries) =
        match known(&sampler.interpolation, format_args!("an interpolation in the clip {clip}"))? {
            schema::Interpolation::Step => (Interpolation::Step, 1),
            schema::Interpolation::Linear => (Interpolation::Linear, 1),
            schema::Interpolation::CubicSpline => (Interpolation::Cubic, 3),
        };

    let what = format!("the keys of the clip {clip}");
    let times = asset.finite_floats(sampler.input, &what)?.0;
    let values = asset.finite_floats(sampler.output, &what)?.0;
    if width == 0 || times.is_empty() {
        return Ok(None);
    }
    ensure!(times.is_sorted(), "{what} are not in order of time");
    let needed = times.len().saturating_mul(entries * width);
    ensure!(values.len() == needed, "{what} have {} values where {needed} are needed", values.len());
    Ok(Some(Channel { node, property, interpolation, times, values }))
}
