//! The folder of the Nexo plugin: `mechanics.yml`, the item files and its resource packs.

mod bundle;
mod changes;
mod definition;
mod hitbox;
mod items;
mod log;
mod model;
mod pack;
mod patch;
mod pose;
mod redact;
mod scope;
mod settings;
mod write;
mod yaml;

use std::collections::BTreeMap;

use bundle::Bundled;
pub use bundle::bundle;
pub use changes::write_changed_files;
use cullery_core::problem::Problem;
use cullery_formats::names::file_name;
use cullery_formats::{Error, Result, SourceFile, Sources};
use log::{Log, bad_file};
use pack::{Folder, Pack};
use scope::Scope;
pub use write::{write_changes, write_folder};

use crate::document::Catalogue;

/// Reads the bundles at these paths among the side files. What cannot be read is a problem, and the rest still loads.
pub fn read(sources: &Sources, bundles: &[String]) -> Result<(Catalogue, Vec<Problem>)> {
    let (yaml_files, pack_files) = unpack(sources, bundles)?;
    let log = Log::default();
    Ok((read_catalogue(&yaml_files, &pack_files, &log), log.problems()))
}

/// The bundles at these paths, with only the keys, the items and the models that [`read`] uses.
pub fn redact_bundles(sources: &Sources, bundles: &[String]) -> Result<Vec<SourceFile>> {
    let (yaml_files, pack_files) = unpack(sources, bundles)?;
    let log = Log::default();
    read_catalogue(&yaml_files, &pack_files, &log);

    let mut kept = vec![Vec::new(); bundles.len()];
    for Bundled { bundle, file } in &yaml_files {
        // Whether a later file replaces an earlier one depends on how many have its name.
        let is_later_namesake =
            |other: &Bundled| other.bundle > *bundle && file_name(&other.file.path) == file_name(&file.path);
        let bytes = redact::used_yaml(file, &log).or(yaml_files.iter().any(is_later_namesake).then(Vec::new));
        kept[*bundle].extend(bytes.map(|bytes| SourceFile { path: file.path.clone(), bytes }));
    }
    let latest: BTreeMap<_, _> = pack_files.iter().map(|each| (&each.file.path, each)).collect();
    for Bundled { bundle, file } in latest.into_values() {
        kept[*bundle].extend(used_asset(file, &log).map(|bytes| SourceFile { path: file.path.clone(), bytes }));
    }
    bundles
        .iter()
        .zip(kept)
        .map(|(path, files)| Ok(SourceFile { path: path.clone(), bytes: bundle::zip(&files)? }))
        .collect()
}

/// What is kept of a pack's file, if it was used.
fn used_asset(file: &SourceFile, log: &Log) -> Option<Vec<u8>> {
    log.use_of(&vec![file.path.clone()])?;
    match pack::name_of(&file.path)? {
        (Folder::Models, _) => model::used_json(&file.bytes),
        (Folder::Items | Folder::Textures, _) => Some(file.bytes.clone()),
    }
}

fn unpack(sources: &Sources, bundles: &[String]) -> Result<(Vec<Bundled>, Vec<Bundled>)> {
    let zips = bundles.iter().map(|path| sources.side_file(path).ok_or_else(|| Error::Missing(vec![path.clone()])));
    bundle::unpack(zips.collect::<Result<Vec<_>>>()?)
}

fn read_catalogue(yaml_files: &[Bundled], pack_files: &[Bundled], log: &Log) -> Catalogue {
    let documents: Vec<_> = yaml_files.iter().flat_map(|Bundled { file, .. }| documents_of(file, log)).collect();
    for root in &documents {
        settings::check_root(root);
    }
    // Later files win, and are looked in first.
    let config = Scope::stacked(documents.iter().rev().map(|root| root.child("furniture")), log);
    config.check_spelling(&["culling", "default_properties"]);
    // The first, `enabled`, is also a key of the mechanic itself.
    config.check_misplaced(&settings::CULLING_KEYS[1..], "culling");
    let defaults = config.section("default_properties");
    let settings = settings::culling(&config.section("culling"));
    let default_properties = settings::properties(&defaults);
    let pack = Pack::new(pack_files, log);
    let items = items::read(&documents, &defaults, &pack, log);
    Catalogue { settings, defaults: default_properties, items, textures: pack.into_textures() }
}

fn documents_of<'a>(file: &'a SourceFile, log: &'a Log) -> Vec<Scope<'a>> {
    let roots = yaml::parse(&file.bytes).inspect_err(|cause| log.add(bad_file(&file.path, cause)));
    roots.unwrap_or_default().into_iter().map(|root| Scope::of_file(&file.path, root, log)).collect()
}

/// Whether a file is valid YAML with no item and no furniture setting, as Nexo's `settings.yml` is.
fn is_about_something_else(file: &SourceFile) -> bool {
    let log = Log::default();
    let documents = documents_of(file, &log);
    for root in &documents {
        settings::check_root(root);
    }
    let has_settings = documents.iter().any(|root| root.child("furniture").exists());
    !has_settings && !items::has_any(&documents) && log.problems().is_empty()
}
