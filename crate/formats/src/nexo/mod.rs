//! The folder of the Nexo plugin: `mechanics.yml`, the item files and the block models of its pack.

mod bundle;
mod hitbox;
mod items;
mod model;
mod pose;
mod scope;
mod settings;
mod write;
mod yaml;

pub use bundle::bundle;
use cullery_core::problem::Problem;
use cullery_document::furniture::Catalogue;
use scope::{Complaints, Scope};
pub use write::{changes, files_of};

use crate::{Error, Result, Sources};

/// Of the bundles at these paths among the side files. What cannot be read is a problem, and the rest still loads.
pub fn read(sources: &Sources, bundles: &[String]) -> Result<(Catalogue, Vec<Problem>)> {
    let zips = bundles.iter().map(|path| sources.side_file(path).ok_or_else(|| Error::Missing(vec![path.clone()])));
    let (yaml_files, model_files) = bundle::unpack(zips.collect::<Result<Vec<_>>>()?)?;
    let complaints = Complaints::default();
    let mut documents = Vec::new();
    for file in &yaml_files {
        match yaml::parse(&file.bytes) {
            Ok(roots) => documents.extend(roots.into_iter().map(|root| Scope::of_file(&file.path, root, &complaints))),
            Err(cause) => complaints.about_file(&file.path, &cause),
        }
    }
    // Later files win, and are looked in first.
    let config = Scope::stacked(documents.iter().rev().map(|root| root.child("furniture")), &complaints);
    let defaults = config.section("default_properties");
    let catalogue = Catalogue {
        settings: settings::culling(&config.section("culling")),
        defaults: settings::properties(&defaults),
        items: items::read(&documents, &defaults, &model::Models::new(&model_files, &complaints)),
    };
    Ok((catalogue, complaints.problems()))
}
