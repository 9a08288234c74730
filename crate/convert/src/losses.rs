//! What a file has that its GLB leaves out.

use std::collections::BTreeMap;

use ufbx::{SkinningMethod, WarningType};

const MAX_NAMES: usize = 3;

/// Each kind of loss, with the names of what it affects.
#[derive(Clone, Default)]
pub struct Losses(BTreeMap<&'static str, Vec<String>>);

impl Losses {
    /// Finds the losses that can be told before converting.
    pub fn find(file: &ufbx::Scene) -> Self {
        let mut losses = Self::default();
        for element in &file.elements {
            use ufbx::ElementType::*;
            let what = match element.type_ {
                Camera | StereoCamera => "cameras",
                Light => "lights",
                LineCurve | NurbsCurve => "curves",
                NurbsSurface | NurbsTrimSurface => "NURBS surfaces",
                Constraint => "constraints",
                CacheDeformer => "geometry caches",
                LodGroup => "the switching of LOD groups",
                AudioClip => "sounds",
                _ => continue,
            };
            losses.add(what, name_of(element));
        }
        for mesh in &file.meshes {
            let skin = mesh.skin_deformers.first();
            let is_dual = |method| matches!(method, SkinningMethod::DualQuaternion | SkinningMethod::BlendedDqLinear);
            let kinds = [
                ("loose edges and points", mesh.num_line_faces + mesh.num_point_faces > 0),
                ("subdivision", mesh.subdivision_render_levels > 0),
                ("a second skin", mesh.skin_deformers.len() > 1),
                ("dual-quaternion skinning", skin.is_some_and(|skin| is_dual(skin.skinning_method))),
                (
                    "bone weights past a vertex's strongest four",
                    skin.is_some_and(|skin| skin.max_weights_per_vertex > 4),
                ),
            ];
            for (what, _) in kinds.into_iter().filter(|&(_, is_lost)| is_lost) {
                losses.add(what, name_of(&mesh.element));
            }
        }
        for node in file.nodes.iter().filter(|node| !node.visible && node.mesh.is_some()) {
            losses.add("the hiding of meshes", &node.element.name);
        }
        for channel in file.blend_channels.iter().filter(|channel| channel.keyframes.len() > 1) {
            losses.add("in-between shapes", &channel.element.name);
        }
        for warning in &file.metadata.warnings {
            use WarningType::*;
            if warning.type_ == BadUnicode {
                losses.add("the letters of names that are not in UTF-8", "");
            }
            if matches!(warning.type_, TruncatedArray | MissingGeometryData | BadBase64Content) {
                let element = file.elements.get(warning.element_id as usize);
                losses.add("damaged data", element.map_or("", |element| name_of(element)));
            }
        }
        losses
    }

    pub fn add(&mut self, what: &'static str, name: &str) {
        let names = self.0.entry(what).or_default();
        if !name.is_empty() && names.last().is_none_or(|last| last != name) {
            names.push(name.into());
        }
    }

    /// The losses as one phrase. None if nothing is lost.
    pub fn describe(&self) -> Option<String> {
        let phrase = |(what, names): (&&str, &Vec<String>)| match names.split_at_checked(MAX_NAMES) {
            _ if names.is_empty() => what.to_string(),
            Some((first, rest @ [_, ..])) => format!("{what} ({} and {} more)", first.join(", "), rest.len()),
            _ => format!("{what} ({})", names.join(", ")),
        };
        self.0.iter().map(phrase).reduce(|list, next| format!("{list}; {next}"))
    }
}

/// Users know a thing by its node.
fn name_of(element: &ufbx::Element) -> &str {
    element.instances.first().map_or(&element.name, |node| &node.element.name)
}
