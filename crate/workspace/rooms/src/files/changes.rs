//! The edits to a cell, as a table to type into the Creation Kit.

use std::collections::BTreeMap;

use cullery_core::rooms::{End, Id, Layout};
use cullery_core::scene::Transform;
use cullery_formats::plugin::{Cell, Kind, Placement, Reference, Units};
use cullery_formats::text::inert;
use glam::Vec3;

use super::cell::{as_recorded, object_references, read_layout};
use crate::document::Work;

const UNITS: Units = Units::CreationKit;
const COLUMNS: [&str; 8] = ["Action", "Form ID", "File", "Kind", "Name", "Field", "From", "To"];

/// A room, a portal or an object, as the fields of the Creation Kit would show it.
struct Entry<'a> {
    kind: &'static str,
    name: String,
    /// None if it is new.
    reference: Option<&'a Reference>,
    transform: Option<Transform>,
    /// The name and the value of each field besides its placement.
    fields: Vec<(&'static str, String)>,
}

/// CSV with one row for each value that has changed, and one for each reference that is deleted.
pub fn write_changes(cell: &Cell, work: &Work) -> csv::Result<Vec<u8>> {
    let (original, ids) = read_layout(cell);
    let references: BTreeMap<Id, &Reference> =
        cell.enabled().filter_map(|each| Some((*ids.get(&each.id)?, each))).collect();
    let before = entries(&original, &references);
    let after = entries(&work.layout, &references);

    // The mark tells Excel that this is UTF-8.
    let mut table = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
    table.write_record(COLUMNS)?;
    let mut row = |action: &str, entry: &Entry, (field, from, to): (&str, String, String)| {
        let file = entry.reference.and_then(|each| cell.files.get(each.id as usize >> 24)).unwrap_or(&cell.plugin);
        let form = entry.reference.map_or(String::new(), form_id);
        table.write_record([action, &form, &inert(file), entry.kind, &inert(&entry.name), field, &from, &to])
    };
    for (id, old) in &before {
        if !after.contains_key(id) {
            row("Delete", old, ("", String::new(), String::new()))?;
        }
    }
    for (id, new) in &after {
        let old = before.get(id);
        let moved = new.transform.filter(|&now| old.is_none_or(|old| old.transform != Some(now)));
        let recorded = |each: &Reference| Placement { size: each.half_extents.abs() * 2.0, ..each.placement() };
        let moved = moved.map(|now| new.reference.map_or(now, |reference| as_recorded(reference, now)));
        let placement = moved.map(|now| differences(new.reference.map(recorded), UNITS.placement(now)));
        let others = new.fields.iter().enumerate().map(|(index, (field, now))| {
            (*field, old.map_or(String::new(), |old| old.fields[index].1.clone()), now.clone())
        });
        for change in placement.into_iter().flatten().chain(others.filter(|(_, from, to)| from != to)) {
            row(if old.is_some() { "Change" } else { "Add" }, new, change)?;
        }
    }
    for (reference, moved) in
        object_references(cell).enumerate().filter_map(|(node, each)| Some((each, work.find_move(node)?)))
    {
        let old = reference.placement();
        let entry = Entry {
            kind: "Object",
            name: reference.name(),
            reference: Some(reference),
            transform: None,
            fields: Vec::new(),
        };
        let by = UNITS.placement(Transform { translation: moved.by, ..Transform::default() }).position;
        for change in differences(Some(old), Placement { position: old.position + by, ..old }) {
            row("Change", &entry, change)?;
        }
    }
    table.into_inner().map_err(|cause| cause.into_error().into())
}

fn entries<'a>(layout: &Layout, references: &BTreeMap<Id, &'a Reference>) -> BTreeMap<Id, Entry<'a>> {
    let room = |id: Id| {
        references
            .get(&id)
            .map_or_else(|| layout.room(id).map_or(String::new(), |new| inert(&new.name)), |old| form_id(old))
    };
    let end = |end: &End| match end {
        End::Room(id) => room(*id),
        End::Missing(form) if u32::from_str_radix(form, 16).is_ok() => format!("0x{form}"),
        _ => "NONE".into(),
    };
    // Links to rooms that are disabled or in an absent master take no part, but must not be lost.
    let unknown = |id: Id| {
        let links = if let Some(Kind::Room { links, .. }) = references.get(&id).map(|each| &each.kind) {
            &links[..]
        } else {
            &[]
        };
        links
            .iter()
            .filter(|&&form| references.values().all(|known| known.id != form))
            .map(|form| format!("0x{form:08X}"))
    };
    let entry = |id: Id, kind, name: &str, transform, mut fields: Vec<_>| {
        let reference = references.get(&id).copied();
        if reference.is_some() {
            fields.push(("Editor ID", inert(name)));
        }
        (id, Entry { kind, name: name.into(), reference, transform, fields })
    };
    let rooms = layout.rooms.iter().map(|each| {
        let links: Vec<_> = each.links.iter().map(|&link| room(link)).chain(unknown(each.id)).collect();
        entry(each.id, "Room", &each.name, each.bound.transform(), vec![("Linked rooms", links.join("; "))])
    });
    let portals = layout.portals.iter().map(|each| {
        let fields = vec![("Origin room", end(&each.ends[0])), ("Destination room", end(&each.ends[1]))];
        entry(each.id, "Portal", &each.name, Some(each.transform), fields)
    });
    rooms.chain(portals).collect()
}

fn differences(old: Option<Placement>, new: Placement) -> impl Iterator<Item = (&'static str, String, String)> {
    const FIELDS: [&str; 9] = [
        "Position X",
        "Position Y",
        "Position Z",
        "Rotation X",
        "Rotation Y",
        "Rotation Z",
        "Size X",
        "Size Y",
        "Size Z",
    ];
    let values = |each: Placement| {
        [each.position, each.rotation.rem_euclid(Vec3::splat(360.0)), each.size].map(|part| part.to_array()).concat()
    };
    let old = old.map(values);
    let new = values(new);
    let number = |value: f32| ((value * 100.0).round() / 100.0 + 0.0).to_string();
    FIELDS.into_iter().enumerate().filter_map(move |(index, field)| {
        let from = old.as_ref().map(|old| old[index]);
        let to = new[index];
        // The way through metres and back costs a few bits.
        let is_same = from.is_some_and(|from| {
            (from - to).abs() < 0.02 + to.abs() * 1e-6 || field.starts_with("Rotation") && (from - to).abs() > 359.98
        });
        (!is_same).then(|| (field, from.map(number).unwrap_or_default(), number(to)))
    })
}

/// The form id with `0x`, since a spreadsheet would read 00012E34 as a number.
fn form_id(reference: &Reference) -> String {
    format!("0x{:08X}", reference.id)
}
