//! Clips that come in files of their own.

use cullery_core::scene::{Clip, Rig};
use cullery_formats::names::file_name;
use cullery_formats::{Error, Result, Sources, gltf};

/// The clips of the side file at `path`, retargeted to `target`. Each is named for its file.
pub fn read(sources: &Sources, path: &str, target: Rig) -> Result<Vec<Clip>> {
    let (scene, _, humanoid) = gltf::read_rigged(&sources.nested(path)?, |_| {})?;
    let clips: Vec<_> = scene.clips.iter().filter(|clip| !clip.channels.is_empty()).collect();
    let refuse = |why: &str| Err(Error::Unsupported(why.into()));
    if clips.is_empty() {
        return refuse("has no animation in it.");
    }
    if target.humanoid.limbs().next().is_none() {
        return refuse("cannot be played on this model, in which no human skeleton was found.");
    }

    let source = Rig { scene: &scene, humanoid: &humanoid };
    let stem = file_name(path).rsplit_once('.').map_or(file_name(path), |(stem, _)| stem);
    let retarget = |clip: &&Clip| {
        let name = if clips.len() == 1 { stem.to_owned() } else { format!("{stem}: {}", clip.name) };
        Some(Clip { name, ..clip.retargeted(source, target)? })
    };
    match clips.iter().map(retarget).collect() {
        Some(retargeted) => Ok(retargeted),
        None => refuse("has no human skeleton that could be matched to this model's."),
    }
}
