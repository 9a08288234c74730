//! Reads PNGs as brushwork.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use cullery_core::body::{self, Mask, Pair, Role};
use cullery_core::geometry::TriangleSet;
use cullery_core::problem::{Problem, Severity};
use cullery_core::scene::NodeId;
use cullery_formats::limits::{MAX_TEXELS, at_most};
use cullery_formats::names::file_name;
use cullery_formats::png_image::PngImage;
use cullery_formats::{Error, Result, SourceFile, archive};
use glam::IVec2;

use super::label::{self, Label};
use super::{RULES, Slot, Slots, sanitize};
use crate::document::{Assets, Document, source_nodes};
use crate::files::masks::texels::{FirstRow, TexelRule, Texels};
use crate::files::masks::{Imported, garments_named, named};

/// An image with more than this share of coloured texels is no mask.
const MAX_COLORED: f32 = 0.05;
/// An image with more than this share of grey ones may be a map of something else.
const MAX_GREY: f32 = 0.25;
/// So many different colours are more than any brush leaves.
const MAX_TINTS: usize = 64;
/// A mask that hides more than this share of its triangles far from its garment was made for something else.
const MAX_FAR_FROM_GARMENT: f32 = 0.05;

fn is_texture(name: &str) -> bool {
    name.to_lowercase().ends_with(".png") && !file_name(name).starts_with("._")
}

/// Whether a zip has PNGs, and at most the report that is exported with them.
pub fn is_zip_of_textures(bytes: &[u8]) -> bool {
    let Ok(zip) = archive::open(bytes) else { return false };
    let names: Vec<_> = zip.file_names().flatten().collect();
    let is_clutter =
        |name: &str| matches!(file_name(name).chars().next(), None | Some('.')) || file_name(name) == "report.json";
    names.iter().any(|name| is_texture(name)) && names.iter().all(|name| is_texture(name) || is_clutter(name))
}

fn unzipped(file: &SourceFile) -> Result<Vec<SourceFile>> {
    if !file.bytes.starts_with(b"PK") {
        return Ok(vec![file.clone()]);
    }
    let mut zip = archive::open(&file.bytes)?;
    let names: Vec<_> = zip.file_names().flatten().filter(|name| is_texture(name)).map(String::from).collect();
    if names.is_empty() {
        return Err(Error::Unsupported("is a zip with no PNG in it.".into()));
    }
    let total = Cell::new(0);
    let extract = |name: &String| {
        Ok(SourceFile { path: file_name(name).into(), bytes: archive::extract(&mut zip, name, &total)? })
    };
    names.iter().map(extract).collect()
}

/// Reads PNGs, and zips of them. An exported one says what it is for. Another goes by its name and, failing that,
/// is for `garment` on `target`, or on the body, if that has one material or the name has the material's in it.
pub fn read(
    document: &Document,
    files: &[SourceFile],
    garment: Option<NodeId>,
    target: Option<NodeId>,
) -> Result<Imported> {
    let mut importer = Importer {
        document,
        slots: Slots::new(document),
        scope: (garment, target),
        masks: BTreeMap::new(),
        hiding: BTreeSet::new(),
        problems: Vec::new(),
    };
    for file in files {
        for png in unzipped(file).map_err(Error::in_file(&file.path))? {
            importer.import(&png).map_err(Error::in_file(&png.path))?;
        }
    }
    Ok(Imported::new(document, importer.masks, &importer.hiding, importer.problems))
}

struct Importer<'a> {
    document: &'a Document,
    slots: Slots<'a>,
    /// The garment and the target that the painter is on.
    scope: (Option<NodeId>, Option<NodeId>),
    masks: BTreeMap<Pair, Mask>,
    hiding: BTreeSet<Pair>,
    problems: Vec<Problem>,
}

impl<'a> Importer<'a> {
    fn warn(&mut self, code: &str, path: &str, message: String) {
        self.problems.push(Problem::new(Severity::Warning, code, Some(path), format!("{path} {message}")));
    }

    fn import(&mut self, SourceFile { path, bytes }: &SourceFile) -> Result<()> {
        let image = PngImage::read(bytes, |columns, rows| at_most(columns.saturating_mul(rows), MAX_TEXELS, "texels"))?;
        if !self.looks_like_a_mask(path, &image) {
            return Ok(());
        }
        let label = image.text(label::KEYWORD).map(Label::parse).transpose()?;
        let name = path.to_lowercase();
        // A browser may have added " (1)".
        let last_word = name.rsplit('.').nth(1).and_then(|part| part.split(' ').next());
        let named_rule = RULES.iter().find(|(_, suffix)| last_word == Some(suffix)).map(|&(rule, _)| rule);
        let is_exported = label.is_some() || named_rule.is_some() && name.split('.').count() > 4;
        let slot = match self.intended_slot(label.as_ref(), &name) {
            Some(slot) => slot,
            None if is_exported => {
                let message =
                    "was left out, since this character lacks the garment, the mesh or the material that it is for.";
                self.warn("unmatched-mesh", path, message.into());
                return Ok(());
            }
            None => self.in_scope(&name)?,
        };

        let rule = named_rule.or(label.as_ref().map(|label| label.rule)).unwrap_or(TexelRule::All);
        let is_format_1 = is_exported && label.is_none() && image.is_grey_bytes();
        let texels = decode(&image, rule, if is_format_1 { FirstRow::Top } else { FirstRow::Bottom });
        let faces = self.slots.faces(&slot);
        let mut hidden = texels.read(&faces, rule);

        let mesh = self.document.assets.scene.nodes[slot.source].name.as_str();
        match label {
            Some(label) if label.uvs != label::checksum_of_uvs(&faces) => {
                let message = format!(
                    "was made for other UVs or another mesh than {mesh}. It hid {} triangles there, and hides {} \
                     here. Press Check, or import the masks as JSON, which does not depend on UVs.",
                    label.hidden,
                    hidden.len()
                );
                self.warn("other-uvs", path, message);
            }
            Some(label) if label.texels == label::checksum_of_texels(&texels) => hidden.add(&label.left),
            _ => self.warn_if_far_from_garment(path, &slot, &hidden),
        }
        self.paint(&slot, &faces.iter().map(|&(triangle, _)| triangle).collect(), &hidden);
        Ok(())
    }

    /// Tools read the brightest channel, so a mask may be pure red on black too.
    fn looks_like_a_mask(&mut self, path: &str, image: &PngImage) -> bool {
        let mut colored = 0;
        let mut grey = 0;
        // A photograph of dark cloth is barely coloured, but in a great many ways.
        let mut tinted = 0;
        let mut tints = BTreeSet::new();
        for [color @ .., _] in image.bytes().filter(|texel| texel[3] > 127) {
            let spread = color.iter().max().zip(color.iter().min()).map_or(0, |(max, min)| max - min);
            let is_midtone = color.iter().any(|channel| (32..224).contains(channel));
            if is_midtone && spread > 16 {
                colored += 1;
            } else if is_midtone {
                grey += 1;
            }
            if spread > 0 && color.iter().any(|channel| (4..248).contains(channel)) {
                tinted += 1;
                if tints.len() < MAX_TINTS {
                    tints.insert(color);
                }
            }
        }
        let count = image.columns * image.rows;
        if tints.len() == MAX_TINTS && tinted as f32 > count as f32 * MAX_GREY {
            colored = tinted;
        }
        if colored as f32 > count as f32 * MAX_COLORED {
            let message = format!(
                "looks like a colour texture, and was left out: {colored} of its {count} texels are coloured. A mask is black and white."
            );
            self.warn("not-a-mask", path, message);
            return false;
        }
        if grey as f32 > count as f32 * MAX_GREY {
            let message =
                format!("may not be a mask: {grey} of its {count} texels are neither black nor white. Press Check.");
            self.warn("not-a-mask", path, message);
        }
        true
    }

    fn warn_if_far_from_garment(&mut self, path: &str, slot: &Slot, hidden: &TriangleSet) {
        let Document { assets: Assets { scene, parts, .. }, work, .. } = self.document;
        let count_far = |node: NodeId| {
            body::count_far_from_garment(scene, &work.outfit, slot.garment, node, &parts.to_part(node, hidden))
        };
        let count: usize = parts.nodes_of(slot.source).into_iter().map(count_far).sum();
        if count as f32 > hidden.len() as f32 * MAX_FAR_FROM_GARMENT {
            let message = format!(
                "may be for other UVs or another mesh: {count} of the {} triangles that it hides are not under {}. Press Check.",
                hidden.len(),
                scene.nodes[slot.garment.node].name
            );
            self.warn("other-uvs", path, message);
        }
    }

    /// Makes `hidden` all that the slot's garment hides of `covered`, apart from what is marked as kept.
    fn paint(&mut self, slot: &Slot, covered: &TriangleSet, hidden: &TriangleSet) {
        let Document { assets: Assets { parts, .. }, work, .. } = self.document;
        for target in parts.nodes_of(slot.source).into_iter().filter(|&node| !slot.garment.has(node)) {
            let covered = parts.to_part(target, covered);
            for pair in slot.garment.nodes().map(|garment| Pair { garment, target }).filter(|_| !covered.is_empty()) {
                let new = || Mask { kept: work.kept(pair), ..Mask::empty(pair) };
                let mask = self.masks.entry(pair).or_insert_with(|| work.masks.get(pair).cloned().unwrap_or_else(new));
                for set in [&mut mask.auto, &mut mask.painted, &mut mask.pokes, &mut mask.exposed] {
                    set.remove(&covered);
                }
                let own = parts.to_part(target, hidden);
                if pair.garment == slot.garment.node && !own.is_empty() {
                    mask.painted.add(&own);
                    mask.painted.remove(&mask.kept);
                    self.hiding.insert(pair);
                }
            }
        }
    }

    /// The slot that a file's label or its name says it is for. A copy that is renamed for another is meant for that one.
    fn intended_slot(&self, label: Option<&Label>, name: &str) -> Option<Slot<'a>> {
        let by_name = self.slots.named(name);
        let Some(label) = label else { return by_name };
        let own_stem = [&label.garment, &label.mesh, &label.material].map(|(name, _)| sanitize(name)).join(".");
        by_name.filter(|slot| self.slots.stem(slot) != own_stem).or_else(|| self.labelled(label))
    }

    fn labelled(&self, label: &Label) -> Option<Slot<'a>> {
        let document = self.document;
        let garment = *garments_named(document, &label.garment.0).get(label.garment.1)?;
        let source = *named(document, &source_nodes(document), &label.mesh.0).get(label.mesh.1)?;
        let material = *self.slots.materials_named(source, &label.material.0).get(label.material.1)?;
        Some(Slot { garment: document.work.outfit.item(garment)?, source, material })
    }

    fn in_scope(&self, name: &str) -> Result<Slot<'a>> {
        let Document { assets: Assets { scene, parts, .. }, work, .. } = self.document;
        let (garment, target) = self.scope;
        let is_target = |node: NodeId| match target {
            Some(target) => node == target,
            None => work.outfit.item(node).is_some_and(|item| item.role == Role::Body),
        };
        let is_on_target = |slot: &Slot| {
            let meshes = parts.nodes_of(slot.source).into_iter().filter(|&node| is_target(node));
            meshes
                .filter_map(|node| scene.mesh_of(node))
                .flat_map(|mesh| mesh.surfaces())
                .any(|each| each.material == slot.material)
        };
        let mut fitting: Vec<_> = self.slots.list.iter().filter(|(slot, _)| is_on_target(slot)).collect();
        fitting.retain(|(slot, _)| garment.is_none_or(|node| slot.garment.has(node)));
        let clues: [&dyn Fn(&Slot) -> &'a String; 2] =
            [&|slot| &scene.nodes[slot.garment.node].name, &|slot| &scene.materials[slot.material].name];
        for clue in clues {
            let is_mentioned = |(slot, _): &&(Slot, String)| name.contains(&clue(slot).to_lowercase());
            if fitting.iter().any(is_mentioned) {
                fitting.retain(is_mentioned);
            }
        }
        match fitting[..] {
            [(only, _)] => Ok(*only),
            [] => Err(Error::Unsupported("has no mask to go into. The character needs a body and a garment.".into())),
            [(_, first), ..] => Err(Error::Unsupported(format!(
                "could be the mask of more than one garment or material. Choose the garment in the painter, or name the file as in {first}.png."
            ))),
        }
    }
}

/// Avatar Optimizer takes all up to middle grey for black, and Mesh Cutter only black itself. Clear is white.
fn decode(image: &PngImage, rule: TexelRule, first_row: FirstRow) -> Texels {
    let lightest = if rule == TexelRule::All { 127 } else { 0 };
    let is_black = |[colour @ .., alpha]: [u8; 4]| colour.iter().all(|&part| part <= lightest) && alpha > 127;
    let size = IVec2::new(image.columns as i32, image.rows as i32);
    Texels { size, first_row, black: image.bytes().map(is_black).collect() }
}
