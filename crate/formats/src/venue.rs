//! A document on a build, with Nexo's files and the placements.

use std::sync::Arc;

use cullery_core::furniture::CullingSettings;
use cullery_core::problem::{Problem, Severity};
use cullery_document::Document;
use cullery_document::furniture::{Build, Catalogue, FurnitureSection, HOUSE_NAME, SAMPLE_BUNDLE};

use crate::error::checked;
use crate::{Error, Result, SourceFile, Sources, builds, nexo, placements};

/// A build with the furniture that is saved in it, and with no items yet.
pub fn open(build: &SourceFile) -> Result<Document> {
    let (blocks, pieces) = builds::read(&build.bytes)?;
    let section = FurnitureSection { pieces: Arc::new(pieces), ..FurnitureSection::default() };
    checked(Document::of_venue(&build.path, Build { blocks, catalogue: Catalogue::default() }, section))
}

/// The same with the catalogue of the bundles that some stored work names.
pub fn reopen(sources: &Sources, bundles: &[String]) -> Result<Document> {
    let mut document = open(&sources.model)?;
    (Arc::make_mut(&mut document.venue).catalogue, document.notices) = nexo::read(sources, bundles)?;
    document.notices.extend(stand_ins(sources, bundles));
    Ok(document)
}

/// Adds bundles from among the side files, and replaces the pieces if there are placements. The rest of the work stays.
pub fn furnish(
    mut document: Document,
    sources: &Sources,
    added: &[String],
    table: Option<&SourceFile>,
) -> Result<Document> {
    let mut section = document.work.furniture.take().ok_or(Error::Unsupported("is not a build.".into()))?;
    if let Some(SourceFile { path, bytes }) = table {
        section.pieces = Arc::new(placements::read(bytes).map_err(Error::in_file(path))?);
    }
    section.bundles.extend_from_slice(added);
    let own: Vec<_> = section.bundles.iter().filter(|&path| path != SAMPLE_BUNDLE).cloned().collect();
    let (mut catalogue, mut notices) = nexo::read(sources, &section.bundles)?;
    if own.len() < section.bundles.len() {
        let (without, its_notices) = nexo::read(sources, &own)?;
        let is_missed = |id: &str| without.find(id).is_none() && catalogue.find(id).is_some();
        if !without.items.is_empty() && !section.pieces.iter().any(|piece| is_missed(&piece.item)) {
            catalogue = without;
            notices = its_notices;
            section.bundles = own;
        }
    }
    let (settings, kept) = merge(document.venue.catalogue.settings, section.settings, catalogue.settings);
    section.settings = settings;
    if !kept.is_empty() {
        let message =
            format!("These settings keep the values that you gave them, and not the files': {}.", kept.join(", "));
        notices.push(Problem::new(Severity::Notice, "tuning-kept", None, message));
    }
    notices.extend(stand_ins(sources, &section.bundles));
    Arc::make_mut(&mut document.venue).catalogue = catalogue;
    document.notices = notices;
    document.work.furniture = Some(section);
    checked(document)
}

/// The settings of new files, with those that the user has tuned since the `old` files. Also names the tuned ones that
/// the new files would have changed.
fn merge(old: CullingSettings, tuned: CullingSettings, new: CullingSettings) -> (CullingSettings, Vec<&'static str>) {
    let mut merged = tuned;
    let mut kept = Vec::new();
    macro_rules! merge {
        ($name:literal: $($field:ident),+) => {
            if ($(tuned.$field,)+) == ($(old.$field,)+) {
                $(merged.$field = new.$field;)+
            } else if new != old && ($(tuned.$field,)+) != ($(new.$field,)+) {
                kept.push($name);
            }
        };
    }
    merge!("enabled": enabled);
    merge!("interval": interval);
    merge!("force_culling": force_culling);
    merge!("distance": nearest, farthest);
    merge!("padding_width": padding_width);
    merge!("padding_height": padding_height);
    merge!("ignore_width": ignore_width);
    merge!("ignore_height": ignore_height);
    (merged, kept)
}

fn stand_ins(sources: &Sources, bundles: &[String]) -> Option<Problem> {
    let message =
        "The sample's items and settings stand in for your own. Add Nexo's folder to use those of your server.";
    let is_borrowed = sources.model.path != HOUSE_NAME && bundles == [SAMPLE_BUNDLE];
    is_borrowed.then(|| Problem::new(Severity::Notice, "sample-items", None, message))
}

/// The sample as files, so that it is stored like any other build.
pub fn sources_of_sample(document: &Document) -> Result<Sources> {
    let Build { blocks, catalogue } = &*document.venue;
    let bundle = SourceFile { path: SAMPLE_BUNDLE.into(), bytes: nexo::bundle(&nexo::files_of(catalogue))?.0 };
    Ok(Sources { side_files: vec![bundle], ..Sources::single(&document.model, builds::write(blocks)?) })
}
