//! The user's own YAML files, with the changed keys set and all else as it was.

use std::collections::{BTreeMap, BTreeSet};

use cullery_document::Exported;
use cullery_formats::names::{file_name, some_of};
use cullery_formats::{Error, Result, SourceFile, Sources};

use super::bundle::{Bundled, zip};
use super::log::Log;
use super::patch::{Change, patch};
use super::write::{changed, culling, properties, write_changes};
use super::{documents_of, read_catalogue, unpack, yaml};
use crate::document::{Catalogue, Cullable, Properties, Work};

/// The file that holds what could not be set in place.
const LEFT_OVER: &str = "merge-by-hand.txt";
/// A change to a template reaches the items that inherit from it, and each round puts one more generation right.
const MAX_ROUNDS: usize = 8;
/// What Nexo takes for a property that no file sets.
const UNSET: Properties = Properties {
    cullable: Some(Cullable::NotSet),
    display_width: Some(0.0),
    display_height: Some(0.0),
    view_range: Some(1.0),
};

/// A zip of the files that change. They are read again, and what still differs from the work is listed beside them.
/// The report is a warning of that, if there is any.
pub fn write_changed_files(catalogue: &Catalogue, work: &Work, sources: &Sources) -> Result<Exported<Option<String>>> {
    let (mut files, _) = unpack(sources, &work.bundles)?;
    let defaults = work.defaults.or(catalogue.defaults).or(UNSET);
    let wanted = catalogue.items.iter().map(|item| {
        (item.id.as_str(), work.items.get(&item.id).copied().unwrap_or_default().or(item.properties).or(defaults))
    });
    let wanted: BTreeMap<_, _> = wanted.collect();

    let mut changed_files = BTreeSet::new();
    let mut current = catalogue.clone();
    for _ in 0..MAX_ROUNDS {
        let changes = changes_by_file(&current, &remaining(&current, work, &wanted), &files);
        let mut is_settled = true;
        for (index, Bundled { file, .. }) in files.iter_mut().enumerate() {
            if let Some(bytes) = changes.get(&file.path).and_then(|changes| patched(file, changes)) {
                file.bytes = bytes;
                changed_files.insert(index);
                is_settled = false;
            }
        }
        if is_settled {
            break;
        }
        current = read_catalogue(&files, &[], &Log::default());
    }

    let left = remaining(&current, work, &wanted);
    let by_hand = write_changes(&current, &left);
    let is_done = by_hand == write_changes(&Catalogue::default(), &Work::default());
    if changed_files.is_empty() && is_done {
        return Err(Error::Refused("Nothing differs from your files.".into()));
    }
    let is_stripped = |Bundled { file, .. }: &Bundled| file.bytes.trim_ascii_start().starts_with(b"{");
    if changed_files.is_empty() && files.iter().any(is_stripped) {
        let cause = "A saved project keeps only the keys that Cullery reads, so add Nexo's folder again, or export the \
                     changes alone.";
        return Err(Error::Refused(cause.into()));
    }
    let mut written = Vec::<SourceFile>::new();
    for SourceFile { path, bytes } in changed_files.into_iter().map(|index| &files[index].file) {
        let mut path = path_in_nexo(path);
        while written.iter().any(|other| other.path == path) {
            path = format!("other/{path}");
        }
        written.push(SourceFile { path, bytes: bytes.clone() });
    }
    written.extend((!is_done).then(|| SourceFile { path: LEFT_OVER.into(), bytes: by_hand.into() }));
    let items = left.items.into_iter().filter(|(_, own)| *own != Properties::default()).map(|(id, _)| id);
    let mut names: Vec<_> = items.collect();
    if names.is_empty() {
        names.push("the global settings".into());
    }
    let warning = format!("The files are right only once you merge {LEFT_OVER} too, for {}.", some_of(&names));
    Ok(Exported { bytes: zip(&written)?, report: (!is_done).then_some(warning) })
}

/// None if nothing changes, or if the result would not be YAML.
fn patched(file: &SourceFile, changes: &[Change]) -> Option<Vec<u8>> {
    let bytes = patch(str::from_utf8(&file.bytes).ok()?, changes)?.into_bytes();
    (bytes != file.bytes && yaml::parse(&bytes).is_ok()).then_some(bytes)
}

/// The work, with each item's layer cut down to what it takes to give that item the `wanted` properties.
fn remaining(current: &Catalogue, work: &Work, wanted: &BTreeMap<&str, Properties>) -> Work {
    let defaults = work.defaults.or(current.defaults).or(UNSET);
    let items = current.items.iter().filter_map(|item| {
        let now = item.properties.or(defaults);
        let wanted = wanted.get(item.id.as_str())?;
        let differing = Properties {
            cullable: wanted.cullable.filter(|_| wanted.cullable != now.cullable),
            display_width: wanted.display_width.filter(|_| wanted.display_width != now.display_width),
            display_height: wanted.display_height.filter(|_| wanted.display_height != now.display_height),
            view_range: wanted.view_range.filter(|_| wanted.view_range != now.view_range),
        };
        Some((item.id.clone(), differing))
    });
    Work { items: items.collect(), ..work.clone() }
}

fn changes_by_file(current: &Catalogue, work: &Work, files: &[Bundled]) -> BTreeMap<String, Vec<Change>> {
    let mut by_file = BTreeMap::<String, Vec<Change>>::new();
    let mut add = |file: &str, path: &[&str], values: Vec<_>| {
        if !values.is_empty() {
            let path = path.iter().map(|&key| key.into()).collect();
            by_file.entry(file.into()).or_default().push(Change { path, values });
        }
    };
    let log = Log::default();
    let has_settings =
        |each: &&Bundled| documents_of(&each.file, &log).iter().any(|root| root.child("furniture").exists());
    if let Some(Bundled { file, .. }) = files.iter().rfind(has_settings) {
        add(&file.path, &["furniture", "culling"], changed(culling(&work.settings), culling(&current.settings)));
        let defaults = changed(properties(work.defaults), properties(current.defaults));
        add(&file.path, &["furniture", "default_properties"], defaults);
    }
    for item in &current.items {
        let path = ["items", &item.id, "Mechanics", "furniture", "properties"];
        let own = properties(work.items.get(&item.id).copied().unwrap_or_default());
        add(&item.file, &path[usize::from(!item.is_nested)..], changed(own, properties(item.properties)));
    }
    by_file
}

/// Where a file lies within Nexo's folder.
fn path_in_nexo(path: &str) -> String {
    let parts: Vec<_> = path.split('/').collect();
    let nexo = parts.iter().rposition(|part| part.eq_ignore_ascii_case("nexo"));
    let from_nexo = nexo.map(|at| at + 1).filter(|&at| parts.get(at) == Some(&"items"));
    let start = from_nexo.or(parts.iter().rposition(|&part| part == "items"));
    start.filter(|&at| !parts[at..].contains(&"..")).map_or(file_name(path).into(), |at| parts[at..].join("/"))
}
