//! Reads a build, Nexo's files and placements, and writes them again.

pub mod nexo;
pub mod placements;
pub mod world;

use std::sync::Arc;

use cullery_core::furniture::CullingSettings;
use cullery_core::problem::{Problem, Severity};
use cullery_document::Asset;
use cullery_formats::builds::Provenance;
use cullery_formats::{Error, Result, SourceFile, Sources, builds};

use crate::document::{Assets, Catalogue, Document, HOUSE_NAME, SAMPLE_BUNDLE, Work};

/// A build with the furniture that is saved in it, and with no items yet.
pub fn open(build: &SourceFile) -> Result<Document> {
    let ((blocks, pieces), provenance) = builds::read_with_provenance(&build.bytes)?;
    let world_corner = provenance.as_ref().and_then(Provenance::corner);
    let assets = Assets { world_corner, ..Assets::new(blocks, Catalogue::default()) };
    let work = Work { pieces: Arc::new(pieces), ..Work::default() };
    work.check(&assets).map_err(Error::unusable)?;
    let notices = provenance.iter().flat_map(Provenance::problems).collect();
    Ok(Document { assets, model: build.path.clone(), notices, work })
}

/// Reads the build and the bundles that some stored work names, and puts that work on them.
pub fn restore(sources: &Sources, work: Work) -> Result<Document> {
    let ((blocks, _), provenance) = builds::read_with_provenance(&sources.model.bytes)?;
    let (catalogue, mut notices) = nexo::read(sources, &work.bundles)?;
    notices.extend(sample_items_notice(sources, &work.bundles));
    notices.extend(provenance.iter().flat_map(Provenance::problems));
    let world_corner = provenance.as_ref().and_then(Provenance::corner);
    let assets = Assets { world_corner, ..Assets::new(blocks, catalogue) };
    Ok(Document { assets, model: sources.model.path.clone(), notices, work })
}

/// Adds bundles from among the side files, and replaces the pieces if there are placements. The rest of the work stays.
pub fn add(document: Document, sources: &Sources, bundles: &[String], table: Option<&SourceFile>) -> Result<Document> {
    let Document { mut assets, model, mut work, notices: earlier } = document;
    if let Some(SourceFile { path, bytes }) = table {
        work.pieces = Arc::new(placements::read(bytes).map_err(Error::in_file(path))?);
    }
    work.bundles.extend_from_slice(bundles);
    let (catalogue, mut notices) = read_catalogue(sources, &mut work)?;
    let kept = merge_settings(&mut work.settings, &assets.catalogue.settings, &catalogue.settings);
    if !kept.is_empty() {
        let message =
            format!("These settings keep the values that you gave them, and not the files': {}.", kept.join(", "));
        notices.push(Problem::new(Severity::Notice, "tuning-kept", None, message));
    }
    notices.extend(sample_items_notice(sources, &work.bundles));
    notices.extend(earlier.into_iter().filter(|notice| Provenance::CODES.contains(&&*notice.code)));
    if catalogue != *assets.catalogue {
        assets.catalogue = Asset::new(catalogue);
    }
    assets.imports += 1;
    work.check(&assets).map_err(Error::unusable)?;
    Ok(Document { assets, model, notices, work })
}

/// Reads the work's bundles. It drops the sample's once the user has items of their own and no piece needs it.
fn read_catalogue(sources: &Sources, work: &mut Work) -> Result<(Catalogue, Vec<Problem>)> {
    let (catalogue, notices) = nexo::read(sources, &work.bundles)?;
    let own_bundles: Vec<_> = work.bundles.iter().filter(|&path| path != SAMPLE_BUNDLE).cloned().collect();
    if own_bundles.len() == work.bundles.len() {
        return Ok((catalogue, notices));
    }
    let (own_catalogue, own_notices) = nexo::read(sources, &own_bundles)?;
    let is_only_in_sample = |id: &str| own_catalogue.find(id).is_none() && catalogue.find(id).is_some();
    if own_catalogue.items.is_empty() || work.pieces.iter().any(|piece| is_only_in_sample(&piece.item)) {
        return Ok((catalogue, notices));
    }
    work.bundles = own_bundles;
    Ok((own_catalogue, own_notices))
}

/// Copies one of Nexo's keys from the second settings to the first.
type CopyKey = fn(&mut CullingSettings, &CullingSettings);

const SETTING_KEYS: [(&str, CopyKey); 8] = [
    ("enabled", |to, from| to.enabled = from.enabled),
    ("interval", |to, from| to.interval = from.interval),
    ("force_culling", |to, from| to.force_culling = from.force_culling),
    ("distance", |to, from| {
        to.nearest = from.nearest;
        to.farthest = from.farthest;
    }),
    ("padding_width", |to, from| to.padding_width = from.padding_width),
    ("padding_height", |to, from| to.padding_height = from.padding_height),
    ("ignore_width", |to, from| to.ignore_width = from.ignore_width),
    ("ignore_height", |to, from| to.ignore_height = from.ignore_height),
];

/// Takes each setting from the `new` files, unless the user has changed it from that of the `old` files. Returns the
/// keys that keep the user's value against new files that say otherwise.
fn merge_settings(settings: &mut CullingSettings, old: &CullingSettings, new: &CullingSettings) -> Vec<&'static str> {
    let mut kept = Vec::new();
    for (key, copy) in SETTING_KEYS {
        let agrees_with = |files: &CullingSettings| {
            let mut copied = *settings;
            copy(&mut copied, files);
            copied == *settings
        };
        if agrees_with(old) {
            copy(settings, new);
        } else if new != old && !agrees_with(new) {
            kept.push(key);
        }
    }
    kept
}

fn sample_items_notice(sources: &Sources, bundles: &[String]) -> Option<Problem> {
    let message =
        "The sample's items and settings stand in for your own. Add Nexo's folder to use those of your server.";
    let is_borrowed = sources.model.path != HOUSE_NAME && bundles == [SAMPLE_BUNDLE];
    is_borrowed.then(|| Problem::new(Severity::Notice, "sample-items", None, message))
}

/// The sample as files, so that it is stored like any other build.
pub fn sample_sources(sample: &Document) -> Result<Sources> {
    let (bytes, _) = nexo::bundle(&nexo::write_folder(&sample.assets.catalogue))?;
    let bundle = SourceFile { path: SAMPLE_BUNDLE.into(), bytes };
    Ok(Sources { side_files: vec![bundle], ..Sources::single(&sample.model, builds::write(&sample.assets.blocks)?) })
}
