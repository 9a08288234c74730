//! Masks as black-and-white PNGs, one for each garment and each material under it. Black is hidden.

use std::collections::BTreeMap;

use cullery_core::body::{Item, Mask, Pair, Role};
use cullery_core::geometry::TriangleSet;
use cullery_core::problem::{Problem, Severity};
use cullery_core::scene::NodeId;
use cullery_document::Document;
use glam::{IVec2, Vec2};
use serde::Serialize;
use tsify::Tsify;

use super::Imported;
use super::texels::{Face, TexelRule, Texels};
use crate::limits::{MOST_TEXELS, at_most};
use crate::picture::{self, Picture};
use crate::{Error, Result, SourceFile};

const RULES: [(TexelRule, &str); 3] =
    [(TexelRule::All, "all"), (TexelRule::Any, "any"), (TexelRule::Centroid, "centroid")];
const SIDES: std::ops::RangeInclusive<u32> = 16..=8192;

#[derive(Serialize, Tsify)]
pub struct Textures {
    pub textures: Vec<Texture>,
    pub problems: Vec<Problem>,
}

#[derive(Serialize, Tsify)]
pub struct Texture {
    pub file: SourceFile,
    /// How many triangles it is meant to hide.
    pub hidden: usize,
    /// Those of them that the rule leaves in, as found by reading the image back.
    pub left: Vec<usize>,
}

/// One material of one mesh, under one garment.
struct Sheet<'a> {
    garment: &'a Item,
    target: NodeId,
    material: usize,
    /// `Garment.Mesh.Material`, safe as a file's name and like no other sheet's.
    name: String,
}

fn sheets(document: &Document) -> Vec<Sheet<'_>> {
    let (scene, outfit) = (&document.scene, &document.work.body.outfit);
    let (mut sheets, mut uses) = (Vec::new(), BTreeMap::<String, usize>::new());
    for target in outfit.items.iter().flat_map(Item::nodes) {
        let surfaces = scene.mesh_of(target).into_iter().flat_map(|mesh| mesh.surfaces());
        let materials: std::collections::BTreeSet<_> = surfaces.map(|surface| surface.material).collect();
        for (garment, material) in
            outfit.covers_of(target).flat_map(|garment| materials.iter().map(move |&each| (garment, each)))
        {
            let names = [&scene.nodes[garment.node].name, &scene.nodes[target].name, &scene.materials[material].name];
            let name = names.map(|name| safe(name)).join(".");
            let number = *uses.entry(name.to_lowercase()).and_modify(|count| *count += 1).or_insert(1);
            sheets.push(Sheet {
                garment,
                target,
                material,
                name: if number > 1 { format!("{name}-{number}") } else { name },
            });
        }
    }
    sheets
}

fn safe(name: &str) -> String {
    let name: String =
        name.chars().take(24).map(|letter| if letter.is_alphanumeric() { letter } else { '_' }).collect();
    if name.is_empty() { "Default".into() } else { name }
}

impl Sheet<'_> {
    fn faces(&self, document: &Document) -> Vec<Face> {
        let Some(mesh) = document.scene.mesh_of(self.target) else { return Vec::new() };
        let uv = |vertex: u32| mesh.uvs[0].get(vertex as usize).copied().unwrap_or(Vec2::ZERO);
        let triangles = mesh
            .surfaces()
            .filter(|surface| surface.material == self.material)
            .flat_map(|surface| surface.range.clone());
        triangles.map(|triangle| (triangle, mesh.triangles[triangle].map(uv))).collect()
    }
}

/// A texture for each sheet on which a garment, worn or not, hides anything.
pub fn write(document: &Document, rule: TexelRule, side: u32) -> Result<Textures> {
    if !SIDES.contains(&side) {
        return Err(Error::Unsupported(format!(
            "can have textures from {} to {} texels wide.",
            SIDES.start(),
            SIDES.end()
        )));
    }
    let (mut textures, mut losses) = (Vec::new(), BTreeMap::<_, Vec<usize>>::new());
    for sheet in sheets(document) {
        let (faces, mut hidden) = (sheet.faces(document), document.work.body.hidden_by(sheet.garment, sheet.target));
        hidden.retain(&faces.iter().map(|&(triangle, _)| triangle).collect());
        if hidden.is_empty() {
            continue;
        }
        let (image, count) = (Texels::bake(&faces, &hidden, rule, side as i32), hidden.len());
        hidden.remove(&image.read(&faces, rule));
        let suffix = RULES.iter().find(|(each, _)| *each == rule).map_or("", |(_, name)| name);
        let path = format!("{}.{suffix}.png", sheet.name);
        if !hidden.is_empty() {
            losses.entry(cause(&faces, &hidden, rule)).or_default().push(textures.len());
        }
        textures.push(Texture {
            file: SourceFile { path, bytes: encode(&image) },
            hidden: count,
            left: hidden.iter().collect(),
        });
    }
    let problem = |(cause, places): (&str, Vec<usize>)| {
        let lossy = || places.iter().map(|&place| &textures[place]);
        let (left, hidden): (usize, usize) =
            (lossy().map(|each| each.left.len()).sum(), lossy().map(|each| each.hidden).sum());
        let paths: Vec<_> = lossy().map(|each| each.file.path.clone()).collect();
        let which =
            if let [path] = &paths[..] { format!("{path} leaves") } else { format!("{} textures leave", paths.len()) };
        let message = format!("{which} in {left} of {hidden} hidden triangles. {cause}");
        Problem::new(Severity::Warning, "inexpressible", None, message).about(paths)
    };
    Ok(Textures { problems: losses.into_iter().map(problem).collect(), textures })
}

fn cause(faces: &[Face], left: &TriangleSet, rule: TexelRule) -> &'static str {
    // At this size, only triangles that lie on one another share the texel at their centres.
    let by_centroid = Texels::bake(faces, left, TexelRule::Centroid, 4096).read(faces, TexelRule::Centroid);
    match rule {
        _ if faces.iter().all(|(_, corners)| *corners == [Vec2::ZERO; 3]) => {
            "The mesh has no UVs. Use the culled model instead."
        }
        _ if by_centroid.len() * 2 <= left.len() => {
            "Their UVs overlap those of triangles that stay. Use the culled model instead."
        }
        TexelRule::Centroid => "They are smaller than a texel. Use a larger texture.",
        _ => "They share their corners' texels with triangles that stay. The centroid rule can tell them apart.",
    }
}

fn encode(image: &Texels) -> Vec<u8> {
    let greys: Vec<_> = image.black.iter().map(|&black| if black { 0 } else { 255 }).collect();
    picture::write(
        image.size.to_array().map(|side| side as usize),
        png::ColorType::Grayscale,
        png::BitDepth::Eight,
        &greys,
    )
}

/// Reads PNGs as brushwork. A file's name says what it is for, as the export names it. Failing that, it is for
/// `garment` on `target`, or on the body, if that has one material or the name has the material's in it.
pub fn read(
    document: &Document,
    files: &[SourceFile],
    garment: Option<NodeId>,
    target: Option<NodeId>,
) -> Result<Imported> {
    let (sheets, section) = (sheets(document), &document.work.body);
    let mut masks = BTreeMap::<Pair, Mask>::new();
    for file in files {
        let in_file = &Error::in_file(&file.path);
        let name = file.path.to_lowercase();
        let sheet = sheet_for(document, &sheets, &name, garment, target).map_err(in_file)?;
        // A browser may have added " (1)".
        let last_word = name.rsplit('.').nth(1).and_then(|part| part.split(' ').next());
        let rule = RULES.iter().find(|(_, suffix)| last_word == Some(suffix)).map_or(TexelRule::All, |&(rule, _)| rule);
        let faces = sheet.faces(document);
        let hidden = decode(&file.bytes, rule).map_err(in_file)?.read(&faces, rule);

        let covered = faces.iter().map(|&(triangle, _)| triangle).collect();
        for pair in sheet.garment.nodes().map(|garment| Pair { garment, target: sheet.target }) {
            let Mask { auto, painted, kept, pokes, .. } =
                masks.entry(pair).or_insert_with(|| section.masks.get(pair).cloned().unwrap_or(Mask::empty(pair)));
            [auto, &mut *painted, kept, pokes].into_iter().for_each(|set| set.remove(&covered));
            if pair.garment == sheet.garment.node {
                painted.add(&hidden);
            }
        }
    }
    Ok(Imported {
        pairs: masks.keys().copied().collect(),
        masks: masks.into_values().collect::<Vec<_>>().into(),
        problems: Vec::new(),
    })
}

fn sheet_for<'a>(
    document: &Document,
    sheets: &'a [Sheet<'a>],
    name: &str,
    garment: Option<NodeId>,
    target: Option<NodeId>,
) -> Result<&'a Sheet<'a>> {
    if let Some(named) = sheets.iter().find(|sheet| name.starts_with(&format!("{}.", sheet.name.to_lowercase()))) {
        return Ok(named);
    }
    let is_body = |node| document.work.body.outfit.item(node).is_some_and(|item| item.role == Role::Body);
    let mut fitting: Vec<_> =
        sheets.iter().filter(|sheet| target.map_or(is_body(sheet.target), |node| node == sheet.target)).collect();
    fitting.retain(|sheet| garment.is_none_or(|node| sheet.garment.has(node)));
    let scene = &document.scene;
    let clues: [&dyn Fn(&Sheet) -> String; 2] =
        [&|sheet| scene.nodes[sheet.garment.node].name.to_lowercase(), &|sheet| {
            scene.materials[sheet.material].name.to_lowercase()
        }];
    for clue in clues {
        if fitting.iter().any(|sheet| name.contains(&clue(sheet))) {
            fitting.retain(|sheet| name.contains(&clue(sheet)));
        }
    }
    match fitting[..] {
        [only] => Ok(only),
        [] => Err(Error::Unsupported("has no mask to go into. The character needs a body and a garment.".into())),
        [first, ..] => Err(Error::Unsupported(format!(
            "could be the mask of more than one garment or material. Choose the garment in the painter, or name the file as in {}.png.",
            first.name
        ))),
    }
}

/// Avatar Optimizer takes all up to middle grey for black, and Mesh Cutter only black itself. Clear is white.
fn decode(bytes: &[u8], rule: TexelRule) -> Result<Texels> {
    let picture = Picture::read(bytes, |columns, rows| at_most(columns.saturating_mul(rows), MOST_TEXELS, "texels"))?;
    let lightest = if rule == TexelRule::All { 127 } else { 0 };
    let is_black = |[colour @ .., alpha]: [u8; 4]| colour.iter().all(|&part| part <= lightest) && alpha > 127;
    Ok(Texels {
        size: IVec2::new(picture.columns as i32, picture.rows as i32),
        black: picture.bytes().map(is_black).collect(),
    })
}
