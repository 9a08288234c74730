//! One drop of Nexo's files is kept as one zip, since a pack may have thousands of models.

use std::cell::Cell;

use crate::error::damaged;
use crate::{Error, Result, SourceFile, archive};

fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let is_litter = path.contains("__MACOSX") || cullery_document::file_name(path).starts_with("._");
    !is_litter && path.rsplit_once('.').is_some_and(|(_, own)| extensions.contains(&own.to_lowercase().as_str()))
}

fn is_yaml(path: &str) -> bool {
    has_extension(path, &["yml", "yaml"])
}

/// A model that is dropped by itself has no folder to tell by.
fn is_wanted(path: &str) -> bool {
    is_yaml(path) || has_extension(path, &["json"]) && (path.contains("models/") || !path.contains('/'))
}

/// The YAML and the models among some files, and in the zips among them.
pub fn bundle(files: &[SourceFile]) -> Result<Vec<u8>> {
    let (mut kept, spent) = (Vec::new(), Cell::new(0));
    for file in files {
        if has_extension(&file.path, &["zip"]) {
            let inside = unzip(&file.bytes, &spent).map_err(Error::in_file(&file.path))?;
            kept.extend(
                inside.into_iter().map(|each| SourceFile { path: format!("{}/{}", file.path, each.path), ..each }),
            );
        } else if is_wanted(&file.path) {
            kept.push(file.clone());
        }
    }
    if kept.is_empty() {
        return Err(Error::Unsupported(
            "holds no YAML and no block model. If it is a project, end its name in .cullery.".into(),
        ));
    }
    let mut seen = std::collections::BTreeSet::new();
    let entries = kept.iter().filter(|file| seen.insert(&file.path)).map(|file| (file.path.clone(), &file.bytes[..]));
    archive::write(entries).map_err(|cause| damaged!("{cause}"))
}

/// The YAML and the models of some bundles, in order. A YAML file that was dropped again replaces the earlier one.
pub fn unpack(bundles: Vec<&[u8]>) -> Result<(Vec<SourceFile>, Vec<SourceFile>)> {
    let (mut all_yaml, mut all_models, spent) = (Vec::<SourceFile>::new(), Vec::new(), Cell::new(0));
    for bundle in bundles {
        let (yaml, models): (Vec<_>, Vec<_>) = unzip(bundle, &spent)?.into_iter().partition(|file| is_yaml(&file.path));
        for new in &yaml {
            let is_same = |old: &SourceFile| old.path.rsplit('/').zip(new.path.rsplit('/')).all(|(a, b)| a == b);
            if all_yaml.iter().filter(|old| is_same(old)).count() == 1 {
                all_yaml.retain(|old| !is_same(old));
            }
        }
        all_yaml.extend(yaml);
        all_models.extend(models);
    }
    Ok((all_yaml, all_models))
}

fn unzip(bytes: &[u8], spent: &Cell<u64>) -> Result<Vec<SourceFile>> {
    let mut zip = archive::open(bytes)?;
    let names: Vec<_> =
        zip.file_names().flatten().map(|name| name.into_owned()).filter(|name| is_wanted(name)).collect();
    names.into_iter().map(|path| Ok(SourceFile { bytes: archive::extract(&mut zip, &path, spent)?, path })).collect()
}
