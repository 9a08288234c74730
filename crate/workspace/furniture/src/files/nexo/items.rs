//! The furniture among the items of all files, with their templates.

use std::collections::BTreeMap;

use cullery_core::problem::Severity;
use serde_json::Value;

use super::log::Log;
use super::model::{self, Model};
use super::pack::{Folder, Pack, full_name, parse_json};
use super::scope::{Scope, parse_flag};
use super::{definition, hitbox, pose, settings};
use crate::document::{ItemType, Part, Quad};

/// An entry with none of these is a glyph, a recipe or some other setting.
const ITEM_KEYS: [&str; 7] = ["Mechanics", "Pack", "ItemModel", "Components", "material", "template", "templates"];
const MAX_TEMPLATES: usize = 64;

/// The items of all files by id, each with whether it lies under `items:`.
struct Entries<'a>(BTreeMap<String, (Scope<'a>, bool)>);

pub fn has_any(documents: &[Scope]) -> bool {
    !Entries::of(documents).0.is_empty()
}

pub fn read(documents: &[Scope], defaults: &Scope, pack: &Pack, log: &Log) -> Vec<ItemType> {
    let entries = log.without_use(|| Entries::of(documents));
    let is_furniture =
        |id: &str| entries.inheriting(id).is_some_and(|item| item.child("Mechanics").child("furniture").exists());
    let found: Vec<_> = log.without_use(|| entries.0.iter().filter(|(id, _)| is_furniture(id)).collect());
    let furniture = found.into_iter().filter_map(|(id, (own, is_nested))| {
        let item = entries.inheriting(id)?;
        item.check_spelling(&["Pack", "template", "templates"]);
        let furniture = item.child("Mechanics").child("furniture");
        furniture.check_spelling(&["properties", "hitbox", "limited_placing"]);
        furniture.check_misplaced(&settings::PROPERTY_KEYS, "properties");
        let properties = furniture.section("properties");
        // It may be placed as another item than the one in hand.
        let substitute = furniture.child("item").text().and_then(|id| Some((id.to_owned(), entries.inheriting(id)?)));
        let (shown_id, shown) = substitute.unwrap_or((id.clone(), item));
        let layered = properties.over(defaults);
        let mut model = Vec::new();
        let mut quads = Vec::new();
        for each in models_of(&shown_id, &shown, pose::display_context(&layered), pack) {
            let transform = pose::placement(&furniture, &layered, &each);
            model.extend(each.parts.iter().map(|part| Part { transform: transform * part.transform, ..*part }));
            let place = |quad: &Quad| quad.corners.map(|corner| transform.transform_point3(corner));
            quads.extend(each.quads.iter().map(|quad| Quad { corners: place(quad), ..*quad }));
        }
        if quads.iter().all(|quad| quad.texture.is_none()) {
            quads.clear();
        }
        Some(ItemType {
            id: id.clone(),
            file: own.file().into(),
            is_nested: *is_nested,
            properties: settings::properties(&properties),
            hitboxes: hitbox::read(&furniture.section("hitbox")),
            model,
            quads,
        })
    });
    furniture.collect()
}

fn is_item(entry: &Scope) -> bool {
    ITEM_KEYS.iter().any(|key| entry.child(key).exists())
}

/// The models that an item is drawn with, by the first of the ways to name them that leads to any.
fn models_of(id: &str, item: &Scope, context: &str, pack: &Pack) -> Vec<Model> {
    let with_id = |name: &str| name.replace("<item_id>", id);
    let own = item.child("Pack");
    let textures = [own.child("texture"), own.child("textures")].into_iter().flat_map(|key| key.each());
    let texture = textures.filter_map(|each| each.text().map(with_id)).next();
    let component = item.child("Components").child("item_model").text().map(with_id);
    let defined = component.as_ref().and_then(|name| pack.read(Folder::Items, name, parse_json::<Value>).flatten());
    // Nexo generates a flat model for an item that has only a texture.
    let parent = own.child("parent_model").text().map(String::from);
    let ways = [
        definition::models_of(item.child("ItemModel"), context),
        defined.map_or(Vec::new(), |root| definition::models_of(&root, context)),
        // Before Minecraft 1.21.4, the component named a model in this folder.
        component.iter().map(|name| full_name(name).replacen(':', ":item/", 1)).collect(),
        vec![own.child("model").text().unwrap_or(id).into()],
        parent.or(texture.as_ref().map(|_| "item/generated".into())).into_iter().collect(),
    ];
    let resolve = |name: String| model::resolve(pack, &with_id(&name), texture.as_deref());
    let mut found = ways.into_iter().map(|names| names.into_iter().filter_map(resolve).collect::<Vec<_>>());
    found.find(|models| !models.is_empty()).unwrap_or_default()
}

impl<'a> Entries<'a> {
    fn of(documents: &[Scope<'a>]) -> Self {
        let mut entries = BTreeMap::<String, (Scope, bool)>::new();
        for root in documents {
            for (parent, is_nested) in [(root.clone(), false), (root.child("items"), true)] {
                for (id, entry) in parent.children() {
                    entry.check_spelling(&["Mechanics"]);
                    entry.child("Mechanics").check_spelling(&["furniture"]);
                    if !is_item(&entry) {
                        continue;
                    }
                    if let Some((earlier, _)) = entries.insert(id.into(), (entry.clone(), is_nested)) {
                        let what = format!("is in {} too. This one is used.", earlier.file());
                        entry.complain(Severity::Notice, "repeated-item", &what);
                    }
                }
            }
        }
        Self(entries)
    }

    /// An item over its templates, of which later ones win, each over its own.
    fn inheriting(&self, id: &str) -> Option<Scope<'a>> {
        let mut whole = self.0.get(id)?.0.clone();
        self.inherit(&mut whole, &mut vec![id.to_owned()], &mut 0);
        Some(whole)
    }

    fn inherit(&self, whole: &mut Scope<'a>, chain: &mut Vec<String>, count: &mut usize) {
        // Asking again notes the key that makes it an item as used, so that it still is one in a saved project.
        let Some((item, _)) = chain.last().and_then(|id| self.0.get(id)).filter(|(item, _)| is_item(item)) else {
            return;
        };
        // `template: true` only marks one.
        let references = ["template", "templates"].into_iter().flat_map(|key| item.child(key).each());
        for reference in references.filter(|each| each.text().and_then(parse_flag).is_none()).rev() {
            let named =
                |name: &str| self.0.get_key_value(name).or(self.0.iter().find(|(id, _)| id.eq_ignore_ascii_case(name)));
            let Some((id, (template, _))) = reference.parsed("the id of an item in one of the files", named) else {
                continue;
            };
            *count += 1;
            if chain.contains(id) || *count > MAX_TEMPLATES {
                reference.reject("a template that does not lead back here, or on without end");
                continue;
            }
            *whole = whole.over(template);
            chain.push(id.clone());
            self.inherit(whole, chain, count);
            chain.pop();
        }
    }
}
