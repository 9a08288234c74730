use cullery_core::body::{Item, Masks, Moment, SplitBy};
use cullery_core::scene::NodeId;
use cullery_document::{Progress, transfer};
use cullery_formats::names::file_name;
use cullery_formats::{Error, Result, SourceFile, Sources};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::document::{self, Attachments, AutoSettings, CheckReport, Document, OutfitChange};
use crate::files;
use crate::files::masks::{Imported, json, textures};

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Job {
    /// Finds what the garments cover.
    Auto {
        /// The pose that the probes look at. An editor fills it in.
        #[serde(default)]
        #[tsify(type = "unknown")]
        moment: Moment,
        /// Whether it starts by itself, and not at the user's request.
        #[serde(default)]
        is_rebuild: bool,
    },
    /// Looks for changes at rest, holes and poke-through.
    Check,
    /// Reads the model again with other attachments, and carries the work over.
    Attach {
        /// A garment file that is attached already takes the bone corrections given here.
        #[serde(default)]
        added: Attachments,
        /// The paths of garment files and clip files.
        #[serde(default)]
        removed: Vec<String>,
    },
    /// Reads one JSON file, or any number of PNGs and zips of them. A PNG whose name does not say is for `garment` on
    /// `target`.
    ImportMasks {
        paths: Vec<String>,
        #[serde(default)]
        garment: Option<usize>,
        #[serde(default)]
        target: Option<usize>,
    },
    /// Makes items of their own of the parts of the mesh at `node`.
    Split { node: usize, by: SplitBy },
    /// Replaces the items that are known by the same nodes, in order, and sets how Auto runs.
    Arrange { items: Vec<Item>, settings: AutoSettings },
}

/// What an editor needs to apply a job's result to work that has been edited since the job began.
#[derive(Debug, Serialize, Deserialize)]
pub enum Output {
    /// The document is all there is to it.
    Document,
    Found(Masks),
    Checked(CheckReport),
    /// The checksum of the work that was carried over.
    Attached {
        carried_work: u32,
    },
    Imported(Imported),
}

pub fn run(job: &Job, mut document: Document, sources: &Sources, progress: Progress) -> Result<(Document, Output)> {
    let output = match job {
        Job::Auto { moment, .. } => {
            let found = document::compute_masks(&document, moment, progress);
            document.work.apply_auto(&found);
            Output::Found(found)
        }
        Job::Check => Output::Checked(document::check(&document, progress)),
        Job::Attach { added, removed } => {
            let carried_work = transfer::checksum(&document.work);
            document = attach(&document, added, removed, sources, progress)?;
            Output::Attached { carried_work }
        }
        Job::ImportMasks { paths, garment, target } => {
            let imported = read_masks(&document, paths, *garment, *target, sources)?;
            document.work.import_masks(&imported.pairs, &imported.masks, &imported.outfit);
            Output::Imported(imported)
        }
        Job::Split { node, by } => {
            document = document::split(&document, *node, *by)?;
            Output::Document
        }
        Job::Arrange { items, settings } => {
            for item in items {
                document.work.outfit = OutfitChange::SetItem { item: item.clone() }.applied_to(&document.work.outfit);
            }
            settings.clone().apply_to(&mut document.work);
            Output::Document
        }
    };
    document.work.validate(&document.assets.scene)?;
    Ok((document, output))
}

fn attach(
    old: &Document,
    added: &Attachments,
    removed: &[String],
    sources: &Sources,
    progress: Progress,
) -> Result<Document> {
    let before = &old.work.attachments;
    let mut attachments = before.clone();
    attachments.add(added.clone());
    for path in removed {
        attachments.remove(path);
    }
    let is_same_scene = attachments.wardrobe == before.wardrobe && attachments.textures == before.textures;
    let mut document = document::carry_work(old, files::open(sources, attachments, progress)?)?;
    if is_same_scene {
        document.assets.scene = old.assets.scene.clone();
    }
    Ok(document)
}

fn read_masks(
    document: &Document,
    paths: &[String],
    garment: Option<NodeId>,
    target: Option<NodeId>,
    sources: &Sources,
) -> Result<Imported> {
    let mut images = Vec::new();
    for path in paths {
        let lower_case = path.to_lowercase();
        if lower_case.ends_with(".png") || lower_case.ends_with(".zip") {
            images.push(SourceFile { path: file_name(path).into(), bytes: sources.file(path)?.bytes.clone() });
        }
    }
    if !images.is_empty() {
        return textures::read(document, &images, garment, target);
    }
    let [path] = paths else { return Err(Error::Refused("Import one JSON file of masks at a time.".into())) };
    json::read(document, &sources.file(path)?.bytes).map_err(Error::in_file(path))
}
