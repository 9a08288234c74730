//! Lays a plugin over its masters, as the game does: a later record replaces an earlier one of the same form id.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use super::cell::{Cell, Kind, Reference, VERSION};
use super::records::{self, Fields, Record};
use crate::limits::{Budget, at_most};
use crate::{Error, Result, SourceFile, Sources};

const DELETED: u32 = 0x20;
const DISABLED: u32 = 0x800;
/// In a file's own record: its names are numbers in string files, and not text.
const LOCALISED: u32 = 0x80;
const SPHERE: u32 = 2;
/// The records that place something in a cell: objects, actors, hazards and each kind of projectile.
const PLACED: [&[u8; 4]; 10] =
    [b"REFR", b"ACHR", b"PHZD", b"PGRE", b"PMIS", b"PARW", b"PBAR", b"PBEA", b"PCON", b"PFLA"];
/// A form id has one byte for its file.
const MAX_MASTERS: usize = 255;

/// The names of the files that a plugin builds on. Only its first record need be there.
pub fn masters(bytes: &[u8]) -> Result<Vec<String>> {
    let fields = records::header(bytes)?.fields(&Budget::default())?;
    at_most(fields.all(b"MAST").count(), MAX_MASTERS, "masters")?;
    Ok(fields.all(b"MAST").map(records::text).collect())
}

/// One file, and what the top byte of its form ids is in the plugin.
struct Layer<'a> {
    file: &'a SourceFile,
    indices: Vec<u32>,
    is_localised: bool,
}

impl Layer<'_> {
    fn id(&self, own: u32) -> u32 {
        self.indices[(own as usize >> 24).min(self.indices.len() - 1)] << 24 | own & 0xff_ffff
    }

    fn blame<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(Error::in_file(&self.file.path))
    }
}

/// Every cell that the plugin has a record of, with all that its masters among the side files put there.
pub fn cells(sources: &Sources) -> Result<Vec<Cell>> {
    sources.check_size()?;
    let mut files = masters(&sources.model.bytes)?;
    let loaded =
        files.iter().filter_map(|name| sources.side_files.iter().find(|file| file.path.eq_ignore_ascii_case(name)));
    let loaded: Vec<_> = loaded.chain([&sources.model]).collect();
    files.push(sources.model.path.clone());
    let layers = loaded.into_iter().map(|file| layer(file, &mut files)).collect::<Result<Vec<_>>>()?;
    let is_loaded = |index: usize| layers.iter().any(|layer| layer.indices.last() == Some(&(index as u32)));
    let absent: Vec<_> =
        (0..files.len()).filter(|&index| !is_loaded(index)).map(|index| files[index].clone()).collect();

    let budget = Budget::default();
    let mut cells = BTreeMap::new();
    let plugin = &layers[layers.len() - 1];
    records::walk(&plugin.file.bytes, |record| {
        if record.signature == *b"CELL" && record.flags & DELETED == 0 {
            let fields = record.fields(&budget)?;
            let id = plugin.id(record.id);
            let cell = Cell {
                version: VERSION,
                plugin: plugin.file.path.clone(),
                files: files.clone(),
                absent: absent.clone(),
                is_partial: !is_loaded(id as usize >> 24),
                is_interior: fields.get(b"DATA").first().is_none_or(|flags| flags & 1 == 1),
                editor_id: fields.text(b"EDID"),
                name: fields.text(b"FULL").filter(|_| !plugin.is_localised),
                references: Vec::new(),
                id,
            };
            cells.insert(id, cell);
        }
        Ok(())
    })?;

    let mut references = BTreeMap::new();
    for layer in &layers {
        layer.blame(records::walk(&layer.file.bytes, |record| {
            if PLACED.contains(&&record.signature) {
                let cell = record.cell.map(|cell| layer.id(cell)).filter(|cell| cells.contains_key(cell));
                match cell.filter(|_| record.flags & DELETED == 0) {
                    Some(cell) => {
                        _ = references
                            .insert(layer.id(record.id), (cell, reference(layer, record, &record.fields(&budget)?)))
                    }
                    None => _ = references.remove(&layer.id(record.id)),
                }
            }
            Ok(())
        }))?;
    }

    let bases = bases(&layers, &references.values().map(|(_, reference)| reference.base).collect(), &budget)?;
    for (cell, mut reference) in references.into_values() {
        (reference.base_name, reference.base_box) = bases.get(&reference.base).cloned().unwrap_or_default();
        cells.entry(cell).and_modify(|cell| cell.references.push(reference));
    }
    Ok(cells.into_values().collect())
}

/// Masters of a master that the plugin does not name are added to `files`.
fn layer<'a>(file: &'a SourceFile, files: &mut Vec<String>) -> Result<Layer<'a>> {
    let mut layer = Layer { file, indices: Vec::new(), is_localised: false };
    layer.is_localised = layer.blame(records::header(&file.bytes))?.flags & LOCALISED != 0;
    for name in layer.blame(masters(&file.bytes))?.into_iter().chain([file.path.clone()]) {
        let known = files.iter().position(|other| other.eq_ignore_ascii_case(&name));
        layer.indices.push(known.unwrap_or(files.len()).min(0xff) as u32);
        files.extend(known.is_none().then_some(name));
    }
    Ok(layer)
}

fn reference(layer: &Layer, record: Record, fields: &Fields) -> Reference {
    let link = |id: u32| (id != 0).then(|| layer.id(id));
    let [base] = fields.words(b"NAME").unwrap_or_default();
    let [x, y, z, turn @ ..] = fields.floats::<6>(b"DATA").unwrap_or_default();
    // Half its width and half its height. It stands upright, along X.
    let plane = fields.floats(b"XOCP").map(|[width, height]| [width, 0.0, height]);
    let kind = match base {
        0x1f => Kind::Room {
            links: fields.all(b"XLRM").flat_map(records::words).filter_map(link).collect(),
            is_sphere: fields.words::<8>(b"XPRM").is_some_and(|words| words[7] == SPHERE),
        },
        0x20 => Kind::Portal { rooms: fields.words(b"XPOD").unwrap_or_default().map(link) },
        0x15 => Kind::Multibound,
        _ if plane.is_some() => Kind::OcclusionPlane,
        _ => Kind::Object { multibound: fields.words(b"XMBR").and_then(|[id]| link(id)) },
    };
    let reference = Reference {
        id: layer.id(record.id),
        editor_id: fields.text(b"EDID"),
        base: layer.id(base),
        position: Vec3::new(x, y, z),
        rotation: turn.into(),
        scale: fields.floats(b"XSCL").map_or(1.0, |[scale]| scale),
        half_extents: fields.floats(b"XPRM").or(fields.floats(b"XMBO")).or(plane).unwrap_or_default().into(),
        is_disabled: record.flags & DISABLED != 0,
        kind,
        ..Reference::default()
    };
    if reference.is_valid() {
        reference
    } else {
        Reference { id: reference.id, kind: Kind::Unreadable, ..Reference::default() }
    }
}

/// The editor id and the box of each wanted base object that is in one of the files.
type Bases = BTreeMap<u32, (Option<String>, Option<[Vec3; 2]>)>;

fn bases(layers: &[Layer], wanted: &BTreeSet<u32>, budget: &Budget) -> Result<Bases> {
    let mut bases = Bases::new();
    for layer in layers {
        layer.blame(records::walk(&layer.file.bytes, |record| {
            if record.cell.is_none() && record.id != 0 && wanted.contains(&layer.id(record.id)) {
                let fields = record.fields(budget)?;
                let ends: Vec<_> =
                    fields.get(b"OBND").as_chunks().0.iter().map(|&end| f32::from(i16::from_le_bytes(end))).collect();
                let ends = (ends.len() == 6).then(|| [Vec3::from_slice(&ends), Vec3::from_slice(&ends[3..])]);
                bases.insert(layer.id(record.id), (fields.text(b"EDID"), ends.filter(|[low, high]| low != high)));
            }
            Ok(())
        }))?;
    }
    Ok(bases)
}
