//! Minecraft's block models: boxes in sixteenths of a block, and how to hold them in each display context.

use std::collections::BTreeMap;

use cullery_formats::Result;
use cullery_formats::limits::at_most;
use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3, vec2, vec3};
use serde::{Deserialize, Serialize};

use super::log::placeholder;
use super::pack::{Folder, Pack, full_name, parse_json};
use crate::document::{Part, Quad};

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
        r##"{"display": {"head": {"translation": [0, 13, 7]}}, "elements": [{"from": [0, 0, 7.5], "to": [16, 16, 8.5],
            "faces": {"south": {"texture": "#layer0"}, "north": {"texture": "#layer0", "uv": [16, 0, 0, 16]}}}]}"##,
    ),
];

/// The corners of each face of the cube from 0 to 1, clockwise from where a texture has its top left.
const FACES: [(&str, [[u8; 3]; 4]); 6] = [
    ("north", [[1, 1, 0], [0, 1, 0], [0, 0, 0], [1, 0, 0]]),
    ("south", [[0, 1, 1], [1, 1, 1], [1, 0, 1], [0, 0, 1]]),
    ("west", [[0, 1, 0], [0, 1, 1], [0, 0, 1], [0, 0, 0]]),
    ("east", [[1, 1, 1], [1, 1, 0], [1, 0, 0], [1, 0, 1]]),
    ("up", [[0, 1, 0], [1, 1, 0], [1, 1, 1], [0, 1, 1]]),
    ("down", [[0, 0, 1], [1, 0, 1], [1, 0, 0], [0, 0, 0]]),
];

pub struct Model {
    /// Its boxes, in blocks from the middle of the model's own block.
    pub parts: Vec<Part>,
    /// The faces of those boxes.
    pub quads: Vec<Quad>,
    display: BTreeMap<String, Display>,
}

#[derive(Serialize, Deserialize)]
struct File {
    parent: Option<String>,
    elements: Option<Vec<Element>>,
    #[serde(default)]
    display: BTreeMap<String, Display>,
    /// Each is the name of a texture, `#` and the name of another variable, or an object with either as its `sprite`.
    #[serde(default)]
    textures: BTreeMap<String, serde_json::Value>,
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
    /// The left, top, right and bottom of its part of the texture, in sixteenths.
    uv: Option<[f32; 4]>,
    /// Of the texture, in degrees clockwise.
    rotation: Option<f32>,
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

/// A model, with the elements, the textures and the display of its parents, where it has none of its own. None if nothing
/// would show. `default_texture` is for the faces whose variable no file sets.
pub fn resolve(pack: &Pack, name: &str, default_texture: Option<&str>) -> Option<Model> {
    let ancestors = std::iter::successors(find(pack, name), |file| find(pack, file.parent.as_ref()?));
    let mut elements = None;
    let mut display = BTreeMap::new();
    let mut variables = BTreeMap::new();
    for mut file in ancestors.take(MAX_PARENTS) {
        elements = elements.or(file.elements.filter(|own| !own.is_empty()));
        file.display.append(&mut display);
        display = file.display;
        file.textures.append(&mut variables);
        variables = file.textures;
    }
    let value_of = |variable: &str| {
        let value = variables.get(variable.trim_start_matches('#'))?;
        value.as_str().or_else(|| value.get("sprite")?.as_str())
    };
    let texture_of = |variable: &str| {
        let mut values = std::iter::successors(value_of(variable), |value| value_of(value)).take(MAX_PARENTS);
        pack.texture(values.find(|value| !value.starts_with('#')).or(default_texture)?)
    };

    let mut model = Model { parts: Vec::new(), quads: Vec::new(), display };
    let mut seen = Vec::new();
    for element in elements?.iter().filter(|element| element.faces.as_ref().is_none_or(|faces| !faces.is_empty())) {
        let part = element.part(&mut seen);
        model.quads.extend(element.quads(part.transform, &texture_of));
        model.parts.push(part);
    }
    Some(model)
}

fn find(pack: &Pack, name: &str) -> Option<File> {
    pack.read(Folder::Models, name, parse).unwrap_or_else(|| {
        let (_, json) = BUILT_IN.iter().find(|(start, _)| full_name(name).starts_with(start))?;
        parse(json.as_bytes()).ok()
    })
}

/// A model's file with only the keys that are read.
pub fn used_json(bytes: &[u8]) -> Option<Vec<u8>> {
    match parse(bytes) {
        Ok(model) => serde_json::to_vec(&model).ok(),
        Err(cause) => Some(placeholder(&cause)),
    }
}

fn parse(bytes: &[u8]) -> Result<File> {
    let file: File = parse_json(bytes)?;
    let elements = file.elements.as_deref().unwrap_or_default();
    at_most(elements.len(), MAX_ELEMENTS, "elements")?;
    let corners = elements
        .iter()
        .flat_map(|each| [each.from, each.to, each.rotation.as_ref().map_or(Vec3::ZERO, |turn| turn.origin)]);
    at_most(corners.map(|corner| corner.abs().max_element() as usize).max().unwrap_or(0), 10_000, "pixels to a side")?;
    Ok(file)
}

impl Element {
    fn part(&self, textures: &mut Vec<Option<String>>) -> Part {
        let texture = self.faces.iter().flat_map(BTreeMap::values).find_map(|face| face.texture.clone());
        if !textures.contains(&texture) {
            textures.push(texture.clone());
        }
        let own = Affine3A::from_scale_rotation_translation(self.to - self.from, Quat::IDENTITY, self.from);
        let to_blocks = Affine3A::from_translation(Vec3::splat(-0.5)) * Affine3A::from_scale(Vec3::splat(1.0 / PIXELS));
        let texture_index = textures.iter().position(|each| *each == texture).unwrap_or_default() as u8;
        let turn = self.rotation.as_ref().map_or(Affine3A::IDENTITY, Rotation::transform);
        Part { transform: to_blocks * turn * own, texture_index }
    }

    /// An element that lists no faces has all six, with the default texture.
    fn quads(&self, transform: Affine3A, texture_of: &impl Fn(&str) -> Option<(usize, f32)>) -> Vec<Quad> {
        let quad = |(side, corners): (&str, [[u8; 3]; 4])| {
            let bare = Face { texture: None, uv: None, rotation: None };
            let face = self.faces.as_ref().map_or(Some(&bare), |faces| faces.get(side))?;
            let corners = corners.map(|[x, y, z]| vec3(x.into(), y.into(), z.into()));
            let [top_left, top_right, bottom_right, bottom_left] = corners;
            // Without a `uv`, it shows the part of the texture that a whole block would show there.
            let projected = |corner: Vec3| {
                let offset = self.from + corner * (self.to - self.from) - top_left * PIXELS;
                vec2(offset.dot(top_right - top_left), offset.dot(bottom_left - top_left))
            };
            let given = face.uv.map(|[left, top, right, bottom]| [vec2(left, top), vec2(right, bottom)]);
            let [low, high] = given.unwrap_or([top_left, bottom_right].map(projected));
            let mut uvs = [low, vec2(high.x, low.y), high, vec2(low.x, high.y)];
            uvs.rotate_right((face.rotation.unwrap_or_default().rem_euclid(360.0) / 90.0) as usize % 4);
            let texture = texture_of(face.texture.as_deref().unwrap_or_default());
            let scale = Vec2::new(1.0, texture.map_or(1.0, |(_, frame_height)| frame_height)) / PIXELS;
            Some(Quad {
                corners: corners.map(|corner| transform.transform_point3(corner)),
                uvs: uvs.map(|uv| uv * scale),
                texture: texture.map(|(index, _)| index),
            })
        };
        FACES.into_iter().filter_map(quad).collect()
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
