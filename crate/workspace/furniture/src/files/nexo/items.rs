//! The furniture among the items of all files, with their templates.

use std::collections::BTreeMap;

use cullery_core::problem::Severity;

use super::log::Log;
use super::model::{Model, Models};
use super::scope::{Scope, parse_flag};
use super::{hitbox, pose, settings};
use crate::document::{ItemType, Part};

/// An entry with none of these is a glyph, a recipe or some other setting.
const ITEM_KEYS: [&str; 6] = ["Mechanics", "Pack", "ItemModel", "material", "template", "templates"];
const MAX_TEMPLATES: usize = 64;

/// The items of all files by id, each with whether it lies under `items:`.
struct Entries<'a>(BTreeMap<String, (Scope<'a>, bool)>);

pub fn has_any(documents: &[Scope]) -> bool {
    !Entries::of(documents).0.is_empty()
}

pub fn read(documents: &[Scope], defaults: &Scope, models: &Models, log: &Log) -> Vec<ItemType> {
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
        let model = model_of(&shown_id, &shown, models).map_or(Vec::new(), |model| {
            let transform = pose::placement(&furniture, &properties.over(defaults), &model);
            model.parts.iter().map(|part| Part { transform: transform * part.transform, ..*part }).collect()
        });
        Some(ItemType {
            id: id.clone(),
            file: own.file().into(),
            is_nested: *is_nested,
            properties: settings::properties(&properties),
            hitboxes: hitbox::read(&furniture.section("hitbox")),
            model,
        })
    });
    furniture.collect()
}

fn is_item(entry: &Scope) -> bool {
    ITEM_KEYS.iter().any(|key| entry.child(key).exists())
}

fn model_of(id: &str, item: &Scope, models: &Models) -> Option<Model> {
    let pack = item.child("Pack");
    let item_model = item.child("ItemModel").child("model");
    let keys = [pack.child("model"), item_model.child("model"), item_model];
    let named = keys.iter().find_map(Scope::text);
    models.resolve(named.unwrap_or(id)).or_else(|| models.resolve(pack.child("parent_model").text()?))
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
