//! Writes a model with a LOD chain for each mesh node, by patching its glTF.

mod coverage;
mod families;
mod layout;
mod meshes;
mod options;
mod reduce;
mod strip;

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::problem::{Problem, Severity};
use cullery_core::scene::{NodeId, Scene};
use cullery_formats::gltf::asset::Asset;
use cullery_formats::gltf::lod_names::split_level;
use cullery_formats::gltf::package::Package;
use cullery_formats::gltf::schema::set_extra;
use cullery_formats::gltf::{self, prune};
use cullery_formats::{Error, Result, Sources};
use cullery_proxies::surface_bounds;
pub use options::{ChainOptions, ChainOutput, LodLayout, LodTargets, SCREEN_HEIGHT};
use serde::Serialize;
use serde_json::Value;
use tsify::Tsify;

use self::coverage::screen_coverage;
use self::families::{Family, find_families};
use self::layout::{Hierarchy, Placed};
use self::meshes::MeshWriter;
use self::reduce::{Reduced, Source, drawn_triangles, reduce, steps_of};

/// Notices of the reader that are about what a viewer shows, and say nothing of LODs.
const IRRELEVANT_NOTICES: [&str; 4] = ["material-variants", "many-influences", "invisible", "unshown-extension"];

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ChainedModel {
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pub glb: Vec<u8>,
    /// One for each mesh, by the name of the first node that has it.
    pub meshes: Vec<ChainReport>,
    /// What the whole model draws, from the original on, with every mesh at each target.
    pub triangles: Vec<usize>,
    pub problems: Vec<Problem>,
}

/// Each list has an entry for each LOD, starting with the original.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ChainReport {
    pub name: String,
    pub triangles: Vec<usize>,
    /// The geometric errors, in the mesh's units.
    pub errors: Vec<f32>,
    /// The share of the view's height below which each gives way to the next.
    pub coverage: Vec<f64>,
}

/// `extras` gives a node's `cullery` extra.
pub fn write_chains(
    sources: &Sources,
    options: &ChainOptions,
    extras: impl Fn(NodeId) -> Option<Value>,
    progress: impl FnMut(f32),
) -> Result<ChainedModel> {
    options.check()?;
    let mut asset = Asset::unpack(sources)?;
    let (mut scene, mut problems) = gltf::read_unpacked(&asset, |_| {})?;
    problems.retain(|problem| !IRRELEVANT_NOTICES.contains(&problem.code.as_str()));
    for (node, extras) in (0..scene.nodes.len()).filter_map(|node| Some((node, extras(node)?))) {
        set_extra(&mut asset.package.json["nodes"][node], "cullery", Some(extras));
    }
    if let Some(glb) = strip::strip_lods(&asset, &scene, options.replace)? {
        asset = Asset::unpack(&Sources::single(&sources.model.path, glb))?;
        scene = gltf::read_unpacked(&asset, |_| {})?.0;
    }
    let families = find_families(asset.json(), &scene);
    if families.is_empty() {
        return Err(Error::Unsupported("has no triangles to reduce.".into()));
    }
    let reduced = reduce(&scene, &families, options, progress);
    let triangles: Vec<_> =
        (0..=options.targets.len()).map(|level| drawn_triangles(&scene, &families, &reduced, level)).collect();
    problems.extend(own_lods_notice(&scene, &families));
    problems.extend(missed_budgets(&options.targets, &triangles));

    let mut out = asset.package.clone();
    let meshes = add_lods(&asset, &scene, &families, &reduced, options, &mut out, &mut problems)?;
    prune::remove_unused_data(&asset, &mut out)?;
    let glb = if options.output.compress { gltf::compress(out.into_glb())? } else { gltf::dequantize(out.into_glb())? };
    problems.extend(growth_warning(sources, glb.len(), options.output.compress));
    Ok(ChainedModel { glb, meshes, triangles, problems })
}

fn add_lods(
    asset: &Asset,
    scene: &Scene,
    families: &[Family],
    reduced: &Reduced,
    options: &ChainOptions,
    out: &mut Package,
    problems: &mut Vec<Problem>,
) -> Result<Vec<ChainReport>> {
    let mut writer = MeshWriter::new(asset, scene);
    let mut reports = Vec::new();
    let mut diameters = BTreeMap::new();
    let mut chains = Vec::new();
    for family in families {
        let [stem, _] = split_level(&scene.nodes[family.node].name).0;
        let key = Arc::as_ptr(&family.finest);
        let is_first = !diameters.contains_key(&key);
        let diameter = *diameters.entry(key).or_insert_with(|| 2.0 * surface_bounds(&family.finest).radius());

        let mut steps = steps_of(family, reduced);
        if let Some(mesh) = family.mesh.filter(|_| options.output.impostors) {
            match writer.impostor_obstacle(family.node, mesh) {
                None => {
                    steps.extend(writer.write_impostor(out, family.node, mesh, &format!("{stem}_Impostor"), &steps))
                }
                Some(cause) if is_first => {
                    let message = format!("{stem} has no impostor, since {cause}.");
                    problems.push(Problem::new(Severity::Notice, "no-impostor", Some(stem), message));
                }
                Some(_) => {}
            }
        }
        let mut placed = Vec::new();
        for (step, position) in steps.iter().zip(1..) {
            let number = if family.authored.is_empty() { position } else { step.level };
            placed.push(match (&step.source, family.mesh.unwrap_or_default()) {
                (&Source::Authored(index), _) => Placed::Authored(&family.authored[index]),
                (&Source::Impostor(written), _) => Placed::Generated(number, written),
                (Source::Generated(lod), mesh) => Placed::Generated(
                    number,
                    writer.write_lod(out, mesh, step.level, &format!("{stem}_LOD{number}"), lod)?,
                ),
            });
        }

        let is_finished = family.coverage.is_some() && options.output.layout == LodLayout::MsftLod;
        let coverage =
            family.coverage.clone().unwrap_or_else(|| screen_coverage(&steps, diameter, options.pixel_error));
        if is_first {
            reports.push(ChainReport {
                name: stem.into(),
                triangles: [family.finest.triangles.len()]
                    .into_iter()
                    .chain(steps.iter().map(|step| step.triangles))
                    .collect(),
                errors: [0.0].into_iter().chain(steps.iter().map(|step| step.error)).collect(),
                coverage: coverage.clone(),
            });
        }
        if !placed.is_empty() && !is_finished {
            chains.push((family, placed, coverage));
        }
    }
    let mut hierarchy = Hierarchy::new(out, scene, options.output.layout);
    for (family, placed, coverage) in chains {
        hierarchy.add(family, &placed, &coverage);
    }
    hierarchy.finish();
    Ok(reports)
}

fn own_lods_notice(scene: &Scene, families: &[Family]) -> Option<Problem> {
    let mut authored = families.iter().filter(|family| !family.authored.is_empty());
    let name = split_level(&scene.nodes[authored.next()?.node].name).0[0];
    let who = match authored.count() {
        0 => format!("{name} has LODs of its own"),
        more => format!("{name} and {more} more have LODs of their own"),
    };
    let message = format!("{who}, which are kept as they are. Ask to replace them if they should be made again.");
    Some(Problem::new(Severity::Notice, "own-lods", Some(name), message))
}

fn missed_budgets(targets: &LodTargets, triangles: &[usize]) -> Vec<Problem> {
    let LodTargets::Triangles(budgets) = targets else { return Vec::new() };
    let missed = budgets.iter().zip(&triangles[1..]).zip(1..).filter(|((budget, drawn), _)| drawn > budget);
    let problem = |((budget, drawn), level): ((_, _), usize)| {
        let message = format!(
            "LOD {level} has {drawn} triangles, against a budget of {budget}. Raise the budget or the error limit."
        );
        Problem::new(Severity::Error, "missed-budget", None, message)
    };
    missed.map(problem).collect()
}

fn growth_warning(sources: &Sources, written: usize, is_compressed: bool) -> Option<Problem> {
    let read = sources.side_files.iter().chain([&sources.model]).map(|file| file.bytes.len()).sum::<usize>();
    let cause = if is_compressed {
        "The LODs add to it."
    } else {
        "It is written uncompressed, unless you ask for compression."
    };
    let [before, after] = [read, written].map(|bytes| bytes.div_ceil(1000));
    let message = format!("The model came compressed, and has grown from {before} kB to {after} kB. {cause}");
    let severity = if is_compressed { Severity::Notice } else { Severity::Warning };
    (written > read && gltf::is_compressed(&sources.model.bytes))
        .then(|| Problem::new(severity, "larger-output", None, message))
}
