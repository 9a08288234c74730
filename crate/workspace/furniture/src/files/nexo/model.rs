//! Minecraft's block models: boxes in sixteenths of a block, and how to hold them in each display context.

use std::collections::BTreeMap;

use cullery_formats::limits::at_most;
use cullery_formats::{Result, SourceFile, text};
use glam::{Affine3A, EulerRot, Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::bundle::Bundled;
use super::log::{Log, Use, bad_file, check_placeholder, placeholder};
use crate::document::Part;

const MAX_PARENTS: usize = 32;
const MAX_ELEMENTS: usize = 20_000;
const PIXELS: f32 = 16.0;

/// What matters here of the game's own models, by how their names start.
const BUILT_IN: [(&str, &str); 4] = [
    ("minecraft:block/block", r#"{"display": {"fixed": {"scale": [0.5, 0.5, 0.5]}}}"#),
    ("minecraft:block/cube", r#"{"parent": "block/block", "elements": [{"from": [0, 0, 0], "to": [16, 16, 16]}]}"#),
    ("minecraft:item/handheld", r#"{"parent": "item/generated"}"#),
    (
        "minecraft:item/generated",
        r#"{"elements": [{"from": [0, 0, 7.5], "to": [16, 16, 8.5]}], "display": {"head": {"translation": [0, 13, 7]}}}"#,
    ),
];

pub struct Models<'a> {
    /// The model files by `namespace:path`. One that came without its folders has an empty namespace.
    files: BTreeMap<String, &'a SourceFile>,
    log: &'a Log,
}

pub struct Model {
    /// Its boxes, in blocks from the middle of the model's own block.
    pub parts: Vec<Part>,
    display: BTreeMap<String, Display>,
}

#[derive(Serialize, Deserialize)]
struct File {
    parent: Option<String>,
    elements: Option<Vec<Element>>,
    #[serde(default)]
    display: BTreeMap<String, Display>,
}

#[derive(Serialize, Deserialize)]
struct Element {
    from: Vec3,
    to: Vec3,
    rotation: Option<Rotation>,
    faces: Option<BTreeMap<String, Face>>,
}

#[derive(Serialize, Deserialize)]
struct Face {
    texture: Option<String>,
}

/// A rotation about one axis or, since Minecraft 1.21.11, about all three.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Rotation {
    origin: Vec3,
    axis: String,
    angle: f32,
    x: f32,
    y: f32,
    z: f32,
    rescale: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Display {
    rotation: Option<Vec3>,
    translation: Option<Vec3>,
    scale: Option<Vec3>,
}

impl<'a> Models<'a> {
    pub fn new(files: &'a [Bundled], log: &'a Log) -> Self {
        let named = files.iter().map(|Bundled { file, .. }| {
            let path = file.path.to_lowercase();
            let parts: Vec<_> = path.trim_end_matches(".json").split('/').collect();
            let proper = parts.windows(3).position(|three| three[0] == "assets" && three[2] == "models");
            let name = match (proper, parts.iter().position(|&part| part == "models")) {
                (Some(at), _) => format!("{}:{}", parts[at + 1], parts[at + 3..].join("/")),
                (None, Some(at)) => format!("minecraft:{}", parts[at + 1..].join("/")),
                (None, None) => format!(":{}", parts.join("/")),
            };
            (name, file)
        });
        Self { files: named.collect(), log }
    }

    /// A model, with the elements and the display of its parents, where it has none of its own. None if nothing would show.
    pub fn resolve(&self, name: &str) -> Option<Model> {
        let ancestors = std::iter::successors(self.file(name), |file| self.file(file.parent.as_ref()?));
        let mut elements = None;
        let mut display = BTreeMap::new();
        for mut file in ancestors.take(MAX_PARENTS) {
            elements = elements.or(file.elements.filter(|own| !own.is_empty()));
            file.display.append(&mut display);
            display = file.display;
        }
        let mut textures = Vec::new();
        let shown =
            elements?.into_iter().filter(|element| element.faces.as_ref().is_none_or(|faces| !faces.is_empty()));
        Some(Model { parts: shown.map(|element| element.part(&mut textures)).collect(), display })
    }

    fn file(&self, name: &str) -> Option<File> {
        let name = name.to_lowercase().replace('\\', "/");
        let (namespace, path) = name.split_once(':').unwrap_or(("minecraft", &name));
        let path = path.trim_end_matches(".json");
        let keys =
            [format!("{namespace}:{path}"), format!("minecraft:{path}"), format!(":{}", path.rsplit('/').next()?)];
        match keys.iter().find_map(|key| self.files.get(key)) {
            Some(file) => {
                self.log.note_use(&vec![file.path.clone()], Use::Value);
                parse(&file.bytes).map_err(|cause| self.log.add(bad_file(&file.path, &cause))).ok()
            }
            None => parse(BUILT_IN.iter().find(|(start, _)| keys[0].starts_with(start))?.1.as_bytes()).ok(),
        }
    }
}

/// The keys that are read of a model, if it was used.
pub fn used_json(file: &SourceFile, log: &Log) -> Option<Vec<u8>> {
    log.use_of(&vec![file.path.clone()])?;
    match parse(&file.bytes) {
        Ok(model) => serde_json::to_vec(&model).ok(),
        Err(cause) => Some(placeholder(&cause)),
    }
}

fn parse(bytes: &[u8]) -> Result<File> {
    check_placeholder(bytes)?;
    cullery_formats::json::check_size(bytes)?;
    let file: File = serde_json::from_str(&text::decode_loosely(bytes)?).map_err(cullery_formats::json::unreadable)?;
    let elements = file.elements.as_deref().unwrap_or_default();
    at_most(elements.len(), MAX_ELEMENTS, "elements")?;
    let corners = elements
        .iter()
        .flat_map(|each| [each.from, each.to, each.rotation.as_ref().map_or(Vec3::ZERO, |turn| turn.origin)]);
    at_most(corners.map(|corner| corner.abs().max_element() as usize).max().unwrap_or(0), 10_000, "pixels to a side")?;
    Ok(file)
}

impl Element {
    fn part(self, textures: &mut Vec<Option<String>>) -> Part {
        let texture = self.faces.and_then(|faces| faces.into_values().find_map(|face| face.texture));
        if !textures.contains(&texture) {
            textures.push(texture.clone());
        }
        let own = Affine3A::from_scale_rotation_translation(self.to - self.from, Quat::IDENTITY, self.from);
        let to_blocks = Affine3A::from_translation(Vec3::splat(-0.5)) * Affine3A::from_scale(Vec3::splat(1.0 / PIXELS));
        let texture_index = textures.iter().position(|each| *each == texture).unwrap_or_default() as u8;
        Part { transform: to_blocks * self.rotation.unwrap_or_default().transform() * own, texture_index }
    }
}

impl Rotation {
    fn transform(&self) -> Affine3A {
        let about =
            |axis: &str, own: f32| if self.axis.eq_ignore_ascii_case(axis) { self.angle } else { own }.to_radians();
        let turn = Quat::from_euler(EulerRot::ZYX, about("z", self.z), about("y", self.y), about("x", self.x));
        // Stretched, a turned face reaches as far along the axes as it did.
        let stretch = Vec3::AXES.map(|axis| if self.rescale { (turn * axis).abs().max_element().recip() } else { 1.0 });
        Affine3A::from_scale_rotation_translation(stretch.into(), turn, self.origin)
            * Affine3A::from_translation(-self.origin)
    }
}

impl Model {
    /// The transform for a display context such as `fixed` or `head`, within the limits that the game puts on it.
    pub fn display_transform(&self, context: &str) -> Affine3A {
        self.display.get(context).map_or(Affine3A::IDENTITY, |display| {
            let [x, y, z] = display.rotation.unwrap_or_default().to_array().map(f32::to_radians);
            let scale = display.scale.unwrap_or(Vec3::ONE).clamp(Vec3::splat(-4.0), Vec3::splat(4.0));
            let shift = (display.translation.unwrap_or_default() / PIXELS).clamp(Vec3::splat(-5.0), Vec3::splat(5.0));
            Affine3A::from_scale_rotation_translation(scale, Quat::from_euler(EulerRot::XYZ, x, y, z), shift)
        })
    }
}
