//! Placed furniture as CSV.

use std::collections::BTreeMap;
use std::sync::Arc;

use csv::{ReaderBuilder, StringRecord};
use cullery_document::MAX_COORDINATE;
use cullery_formats::builds::Placement;
use cullery_formats::limits::at_most;
use cullery_formats::names::nearest_spelling;
use cullery_formats::{Error, Result, text};
use glam::Vec3;

use crate::document::{MAX_PIECES, parse_decimal};

const COLUMNS: [&str; 7] = ["id", "item", "x", "y", "z", "yaw", "world"];
const REQUIRED: std::ops::Range<usize> = 0..6;
/// The header is looked for this far down, below any title.
const HEADER_ROWS: usize = 50;

/// Where each of [`COLUMNS`] is.
type Header = [Option<usize>; 7];

pub fn read(bytes: &[u8]) -> Result<Vec<Placement>> {
    let text = text::decode(bytes)?.replace("\r\n", "\n").replace('\r', "\n");
    let (separator, row, header) = find_header(&text)?;
    let mut records = rows(&text, separator).skip(row);
    let width = records.next().map_or(0, |header| header.len());
    let mut pieces = Vec::new();
    let mut lines = BTreeMap::new();
    for record in records.filter(|record| record.iter().any(|cell| !cell.is_empty())) {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        // The reader counts the blank lines before a row as a part of it.
        let line = record.position().map_or(0, csv::Position::line)
            + text[start..].bytes().take_while(|&byte| byte == b'\n').count() as u64;
        let line_error = |cause: String| Error::Unsupported(format!("has an error on line {line}: {cause}"));
        if record.iter().skip(width).any(|cell| !cell.is_empty()) {
            return Err(line_error(
                "it has more cells than the header. A decimal comma needs quotes or semicolons.".into(),
            ));
        }
        let piece = parse_row(&record, header).map_err(line_error)?;
        if let Some(first) = lines.insert(piece.id.clone(), line) {
            return Err(line_error(format!("the id “{}” is on line {first} too. Give each piece its own.", piece.id)));
        }
        pieces.push(piece);
        at_most(pieces.len(), MAX_PIECES, "pieces")?;
    }
    Ok(pieces)
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let mut reader = ReaderBuilder::new();
    reader.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(separator);
    reader.from_reader(text.as_bytes()).into_records().flatten()
}

/// The separator and the row that name the most columns.
fn find_header(text: &str) -> Result<(u8, usize, Header)> {
    let candidates = [b',', b';', b'\t', b'|'].into_iter().flat_map(|separator| {
        rows(text, separator).take(HEADER_ROWS).enumerate().map(move |(row, record)| {
            (separator, row, COLUMNS.map(|name| record.iter().position(|cell| cell.eq_ignore_ascii_case(name))))
        })
    });
    let best = candidates.min_by_key(|(.., header)| header.iter().filter(|index| index.is_none()).count());
    let (separator, row, header) = best.unwrap_or((b',', 0, [None; 7]));
    let titles = rows(text, separator).nth(row).unwrap_or_default();
    let others = || titles.iter().filter(|title| !COLUMNS.iter().any(|name| title.eq_ignore_ascii_case(name)));
    let mut absent = (0..COLUMNS.len()).filter(|&column| header[column].is_none()).map(|column| COLUMNS[column]);
    let misspelt = absent.find_map(|name| Some((nearest_spelling(name, others())?, name)));
    if let Some((title, name)) = misspelt {
        return Err(Error::Unsupported(format!("has a column “{title}”, and no column named {name}. Rename it.")));
    }
    let missing: Vec<_> = REQUIRED.filter(|&column| header[column].is_none()).map(|column| COLUMNS[column]).collect();
    if missing.is_empty() {
        return Ok((separator, row, header));
    }
    let needed = COLUMNS[REQUIRED].join(",");
    Err(Error::Unsupported(format!("has no column named {}. Placements need the header {needed}.", missing.join(", "))))
}

fn parse_row(record: &StringRecord, header: Header) -> std::result::Result<Placement, String> {
    let cell = |column: usize| header[column].and_then(|index| record.get(index)).unwrap_or_default();
    let name = |column: usize| match text::restored(cell(column)) {
        "" => Err(format!("{} is empty.", COLUMNS[column])),
        name => Ok(Arc::from(name)),
    };
    let number = |column: usize| match parse_decimal(cell(column)) {
        Some(number) if number.abs() <= MAX_COORDINATE => Ok(number),
        _ => Err(format!(
            "{} is “{}”, but must be a number within {MAX_COORDINATE} of zero.",
            COLUMNS[column],
            cell(column)
        )),
    };
    Ok(Placement {
        id: name(0)?,
        item: name(1)?,
        position: Vec3::new(number(2)?, number(3)?, number(4)?),
        yaw: if cell(5).is_empty() { 0.0 } else { number(5)? },
        world: name(6).unwrap_or_default(),
    })
}

/// Writes the column `world` only if a piece names one.
pub fn write(pieces: &[Placement]) -> csv::Result<Vec<u8>> {
    let columns = if pieces.iter().any(|piece| !piece.world.is_empty()) { COLUMNS.len() } else { REQUIRED.end };
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(&COLUMNS[..columns])?;
    for Placement { id, item, position, yaw, world } in pieces {
        let [x, y, z, yaw] = position.extend(*yaw).to_array().map(|number| (number + 0.0).to_string());
        table.write_record(&[text::inert(id), text::inert(item), x, y, z, yaw, text::inert(world)][..columns])?;
    }
    table.into_inner().map_err(|cause| cause.into_error().into())
}
