//! Nexo's YAML, written.

use cullery_core::furniture::CullingSettings;
use cullery_core::geometry::Aabb;
use cullery_formats::SourceFile;
use glam::Vec3;
use serde_json::json;

use crate::document::{Catalogue, Cullable, Hitbox, ItemType, Part, Properties, Work, format_duration, tidy};

/// Lines of YAML, not yet indented.
type Lines = Vec<String>;
/// Keys, each with its value as it is written.
type Values = Vec<(&'static str, String)>;

/// The keys that the user has changed, under the names of the files that they go into.
pub fn write_changes(catalogue: &Catalogue, work: &Work) -> String {
    let new_in = |now, before| lines_of(changed(now, before));
    let culling = new_in(culling(&work.settings), culling(&catalogue.settings));
    let defaults = new_in(properties(work.defaults), properties(catalogue.defaults));
    let config =
        under(&["furniture"], [under(&["culling"], culling), under(&["default_properties"], defaults)].concat());

    let mut by_file = std::collections::BTreeMap::<_, Lines>::new();
    for item in &catalogue.items {
        let own =
            new_in(properties(work.items.get(&item.id).copied().unwrap_or_default()), properties(item.properties));
        let lines = under(&[&key(&item.id), "Mechanics", "furniture", "properties"], own);
        by_file.entry((item.file.as_str(), item.is_nested)).or_default().extend(lines);
    }
    let items = by_file
        .into_iter()
        .map(|((file, is_nested), lines)| (file, under(if is_nested { &["items"] } else { &[] }, lines)));
    let parts = [("mechanics.yml", config)].into_iter().chain(items).filter(|(_, lines)| !lines.is_empty());
    let parts = parts
        .map(|(file, lines)| format!("# Merge into {}\n{}\n", file.replace(char::is_control, " "), lines.join("\n")));
    parts.reduce(|all, part| format!("{all}---\n{part}")).unwrap_or("# Nothing differs from your files.\n".into())
}

/// A folder that reads back as the same items, if their hitboxes are square and their parts are not turned.
pub fn write_folder(catalogue: &Catalogue) -> Vec<SourceFile> {
    let mut files = std::collections::BTreeMap::<_, String>::new();
    for item in &catalogue.items {
        *files.entry(item.file.clone()).or_default() += &(entry(item).join("\n") + "\n");
        let elements: Vec<_> = item.model.iter().map(element).collect();
        files
            .insert(format!("pack/assets/sample/models/{}.json", item.id), json!({ "elements": elements }).to_string());
    }
    files.into_iter().map(|(path, text)| SourceFile { path, bytes: text.into_bytes() }).collect()
}

fn entry(item: &ItemType) -> Lines {
    let line = |Hitbox { bounds, is_solid }: &Hitbox| {
        let [x, y, z] = bounds.centre().with_y(bounds.min.y).to_array().map(tidy);
        let size = bounds.size();
        let [width, height, length] = [size.x, size.y, size.y / size.x].map(tidy);
        if *is_solid { format!("- {x},{y},{z} {width} {length}") } else { format!("- {x},{y},{z} {width},{height}") }
    };
    let of_kind = |is_solid| item.hitboxes.iter().filter(|each| each.is_solid == is_solid).map(line).collect();
    let hitbox = [under(&["shulkers"], of_kind(true)), under(&["interactions"], of_kind(false))].concat();
    let own = [
        lines_of(properties(item.properties)),
        vec!["display_transform: NONE".into(), "scale: 1,1,1".into(), "translation: 0,0,0".into()],
    ]
    .concat();
    let furniture = [under(&["properties"], own), under(&["hitbox"], hitbox)].concat();
    let pack = under(&["Pack"], vec![format!("model: sample:{}", item.id)]);
    under(&[&key(&item.id)], [pack, under(&["Mechanics", "furniture"], furniture)].concat())
}

/// A box as an element of a block model. It undoes the half turn that the client gives it.
fn element(Part { transform, texture_index }: &Part) -> serde_json::Value {
    let in_pixels = |corner: Vec3| {
        (transform.transform_point3(corner) * Vec3::new(-1.0, 1.0, -1.0) + Vec3::new(0.5, 0.0, 0.5)) * 16.0
    };
    let Aabb { min, max } = Aabb::around([Vec3::ZERO, Vec3::ONE].map(in_pixels));
    let faces = ["north", "east", "south", "west", "up", "down"]
        .map(|side| (side.into(), json!({ "texture": format!("#{texture_index}") })));
    json!({ "from": min, "to": max, "faces": serde_json::Map::from_iter(faces) })
}

pub(super) fn changed(now: Values, before: Values) -> Values {
    now.into_iter().filter(|value| !before.contains(value)).collect()
}

fn lines_of(values: Values) -> Lines {
    values.into_iter().map(|(key, value)| format!("{key}: {value}")).collect()
}

pub(super) fn culling(settings: &CullingSettings) -> Values {
    let decimal = |number| format!("{:?}", tidy(number));
    vec![
        ("enabled", settings.enabled.to_string()),
        ("interval", format_duration(settings.interval)),
        ("force_culling", settings.force_culling.to_string()),
        ("distance", format!("{}..{}", tidy(settings.nearest), tidy(settings.farthest))),
        ("padding_width", decimal(settings.padding_width)),
        ("padding_height", decimal(settings.padding_height)),
        ("ignore_width", decimal(settings.ignore_width)),
        ("ignore_height", decimal(settings.ignore_height)),
    ]
}

pub(super) fn properties(Properties { cullable, display_width, display_height, view_range }: Properties) -> Values {
    let word = cullable.map(|cullable| match cullable {
        Cullable::True => "TRUE",
        Cullable::False => "FALSE",
        Cullable::NotSet => "NOT_SET",
    });
    let numbers = [("display_width", display_width), ("display_height", display_height), ("view_range", view_range)];
    let numbers = numbers.into_iter().filter_map(|(key, number)| Some((key, format!("{:?}", tidy(number?)))));
    word.map(|word| ("cullable", word.into())).into_iter().chain(numbers).collect()
}

/// Nests lines under some keys. It gives nothing if there are no lines.
fn under(keys: &[&str], lines: Lines) -> Lines {
    let nest = |lines: Lines, key: &&str| {
        [format!("{key}:")].into_iter().chain(lines.iter().map(|line| format!("  {line}"))).collect()
    };
    if lines.is_empty() { lines } else { keys.iter().rev().fold(lines, nest) }
}

/// An id as a key. It is quoted, unless it is sure to be read as the same text.
fn key(id: &str) -> String {
    let is_plain = id.starts_with(|first: char| first.is_ascii_alphabetic())
        && id.chars().all(|each| each.is_ascii_alphanumeric() || each == '_')
        && super::scope::parse_flag(id).is_none()
        && !id.eq_ignore_ascii_case("null");
    if is_plain { id.into() } else { json!(id).to_string() }
}
