//! One drop of Nexo's files is kept as one zip, since a pack may have thousands of models.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeSet;

use cullery_core::problem::Problem;
use cullery_formats::names::file_name;
use cullery_formats::{Error, Result, SourceFile, archive, damaged, text};

use super::log::{bad_file, placeholder};
use super::pack;

/// A file, and the index of the bundle that it is in.
pub struct Bundled {
    pub bundle: usize,
    pub file: SourceFile,
}

fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let is_metadata = path.contains("__MACOSX") || file_name(path).starts_with("._");
    !is_metadata && path.rsplit_once('.').is_some_and(|(_, own)| extensions.contains(&own.to_lowercase().as_str()))
}

fn is_yaml(path: &str) -> bool {
    has_extension(path, &["yml", "yaml"])
}

fn is_wanted(path: &str) -> bool {
    is_yaml(path) || pack::is_asset(path) && has_extension(path, &["json", "png", "mcmeta"])
}

/// Nexo writes `pack/pack.zip` itself, from the rest.
fn is_pack(path: &str) -> bool {
    has_extension(path, &["zip"]) && path.to_lowercase().contains("external_packs/")
}

/// The YAML and the packs' files among some files and in the zips among them, with a problem for each zip that is left
/// out. A zip of Nexo's folder may hold zips of packs.
pub fn bundle(files: &[SourceFile]) -> Result<(Vec<u8>, Vec<Problem>)> {
    let unzipped = Cell::new(0);
    let mut found = Vec::new();
    let mut refused = Vec::new();
    let mut waiting: Vec<_> = files.iter().rev().map(|file| (Cow::Borrowed(file), true)).collect();
    while let Some((file, is_outermost)) = waiting.pop() {
        if !has_extension(&file.path, &["zip"]) {
            if !is_outermost || is_wanted(&file.path) {
                found.push(file.into_owned());
            }
            continue;
        }
        let within = |inner: SourceFile| SourceFile { path: format!("{}/{}", file.path, inner.path), ..inner };
        match unzip(&file.bytes, &unzipped, |path| is_wanted(path) || is_outermost && is_pack(path)) {
            Ok(inside) => waiting.extend(inside.into_iter().rev().map(|inner| (Cow::Owned(within(inner)), false))),
            Err(cause @ Error::TooLarge { .. }) => return Err(Error::in_file(&file.path)(cause)),
            Err(cause) => refused.push((file.path.clone(), cause)),
        }
    }

    let mut paths = BTreeSet::new();
    let mut kept = Vec::new();
    let mut undecoded = Vec::new();
    for mut file in found.into_iter().filter(|file| paths.insert(file.path.clone())) {
        // An empty file still replaces an earlier one of its name.
        if is_yaml(&file.path) && super::is_about_something_else(&file) {
            file.bytes.clear();
        }
        match text::decode(&file.bytes) {
            Err(cause) if is_yaml(&file.path) => undecoded.push((file.path, cause)),
            _ => kept.push(file),
        }
    }
    if kept.is_empty() {
        return Err(refused.into_iter().chain(undecoded).next().map_or_else(
            || {
                Error::Unsupported(
                    "holds no YAML and no block model. If it is a project, end its name in .cullery.".into(),
                )
            },
            |(path, cause)| Error::in_file(&path)(cause),
        ));
    }
    kept.extend(undecoded.into_iter().map(|(path, cause)| SourceFile { path, bytes: placeholder(&cause) }));
    Ok((zip(&kept)?, refused.iter().map(|(path, cause)| bad_file(path, cause)).collect()))
}

pub fn zip(files: &[SourceFile]) -> Result<Vec<u8>> {
    archive::write(files.iter().map(|file| (file.path.clone(), &file.bytes[..]))).map_err(|cause| damaged!("{cause}"))
}

/// The YAML and the packs' files of some bundles, in order. A YAML file that was dropped again replaces the earlier one.
pub fn unpack(bundles: Vec<&[u8]>) -> Result<(Vec<Bundled>, Vec<Bundled>)> {
    let unzipped = Cell::new(0);
    let mut all_yaml = Vec::<Bundled>::new();
    let mut all_models = Vec::new();
    for (bundle, bytes) in bundles.into_iter().enumerate() {
        let files = unzip(bytes, &unzipped, |_| true)?.into_iter().map(|file| Bundled { bundle, file });
        let (yaml, models): (Vec<_>, Vec<_>) = files.partition(|each| is_yaml(&each.file.path));
        for new in &yaml {
            let is_same = |old: &Bundled| old.file.path.rsplit('/').zip(new.file.path.rsplit('/')).all(|(a, b)| a == b);
            if all_yaml.iter().filter(|old| is_same(old)).count() == 1 {
                all_yaml.retain(|old| !is_same(old));
            }
        }
        all_yaml.extend(yaml);
        all_models.extend(models);
    }
    Ok((all_yaml, all_models))
}

fn unzip(bytes: &[u8], unzipped: &Cell<u64>, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<SourceFile>> {
    let mut zip = archive::open(bytes)?;
    let names: Vec<_> =
        zip.file_names().flatten().map(|name| name.into_owned()).filter(|name| is_wanted(name)).collect();
    names.into_iter().map(|path| Ok(SourceFile { bytes: archive::extract(&mut zip, &path, unzipped)?, path })).collect()
}
