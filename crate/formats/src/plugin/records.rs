//! The container: records in nested groups, each a list of fields. All numbers are little-endian.

use std::borrow::Cow;
use std::io::Read;

use flate2::read::ZlibDecoder;

use crate::limits::Budget;
use crate::{Error, Result};
use crate::{damaged, ensure};

pub type Signature = [u8; 4];

const HEADER: usize = 24;
const COMPRESSED: u32 = 0x4_0000;
/// The kinds of group that hold a cell's references, and have its form id as their label.
const CELL_CHILDREN: [u32; 4] = [6, 8, 9, 10];

#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub signature: Signature,
    pub flags: u32,
    pub id: u32,
    /// The cell among whose children it stands.
    pub cell: Option<u32>,
    data: &'a [u8],
}

/// The unpacked data of a record.
pub struct Fields<'a> {
    data: Cow<'a, [u8]>,
    fields: Vec<(Signature, std::ops::Range<usize>)>,
}

pub fn is_plugin(bytes: &[u8]) -> bool {
    bytes.starts_with(b"TES4") || bytes.starts_with(b"TES3")
}

/// The whole words at the start of some bytes.
pub fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word))
}

/// The file's own record, which comes first. Nothing after it need be there.
pub fn header(bytes: &[u8]) -> Result<Record<'_>> {
    if !bytes.starts_with(b"TES4") || bytes.get(HEADER - 4..HEADER) == Some(b"HEDR") {
        return Err(Error::Unsupported(match is_plugin(bytes) {
            true => "is a plugin for Morrowind or Oblivion, which have no room bounds.".into(),
            false => "is not a Creation Kit plugin: it does not start with TES4.".into(),
        }));
    }
    record_at(bytes, 0, None)
}

fn head(bytes: &[u8], at: usize) -> Result<[u32; 4]> {
    let head = bytes.get(at..at + HEADER).ok_or_else(|| damaged!("it is cut short at byte {at}"))?;
    let mut words = words(head);
    Ok(std::array::from_fn(|_| words.next().unwrap_or_default()))
}

fn record_at(bytes: &[u8], at: usize, cell: Option<u32>) -> Result<Record<'_>> {
    let [signature, size, flags, id] = head(bytes, at)?;
    let data = bytes[at + HEADER..].get(..size as usize).ok_or_else(|| damaged!("the record {id:08X} is cut short"))?;
    Ok(Record { signature: signature.to_le_bytes(), flags, id, cell, data })
}

/// Visits every record in the file's order.
pub fn walk<'a>(bytes: &'a [u8], mut visit: impl FnMut(Record<'a>) -> Result<()>) -> Result<()> {
    let mut at = 0;
    let mut groups = vec![(bytes.len(), None)];
    while let Some(&(end, cell)) = groups.last() {
        if at == end {
            groups.pop();
        } else if let [signature, size, label, kind] = head(&bytes[..end], at)?
            && signature.to_le_bytes() == *b"GRUP"
        {
            ensure!((HEADER..=end - at).contains(&(size as usize)), "the group at byte {at} is cut short");
            groups.push((at + size as usize, CELL_CHILDREN.contains(&kind).then_some(label)));
            at += HEADER;
        } else {
            let record = record_at(&bytes[..end], at, cell)?;
            at += HEADER + record.data.len();
            visit(record)?;
        }
    }
    Ok(())
}

impl<'a> Record<'a> {
    pub fn fields(&self, budget: &Budget) -> Result<Fields<'a>> {
        let id = self.id;
        let data = match words(self.data).next().filter(|_| self.flags & COMPRESSED != 0) {
            None => Cow::Borrowed(self.data),
            Some(size) => {
                let mut data = Vec::new();
                let mut inflated = ZlibDecoder::new(&self.data[4..]).take(budget.spend(size.into(), 1)? as u64);
                inflated
                    .read_to_end(&mut data)
                    .map_err(|cause| damaged!("the record {id:08X} cannot be inflated ({cause})"))?;
                Cow::Owned(data)
            }
        };
        let mut at = 0;
        let mut fields = Vec::new();
        let mut oversize = None;
        while at < data.len() {
            let cut_short = || damaged!("a field of the record {id:08X} is cut short");
            let &[a, b, c, d, low, high] = data[at..].first_chunk().ok_or_else(cut_short)?;
            let size = oversize.take().unwrap_or(u16::from_le_bytes([low, high]).into());
            let field = data[at + 6..].get(..size as usize).ok_or_else(cut_short)?;
            match &[a, b, c, d] {
                b"XXXX" => oversize = words(field).next(),
                &signature => fields.push((signature, at + 6..at + 6 + field.len())),
            }
            at += 6 + field.len();
        }
        Ok(Fields { data, fields })
    }
}

impl Fields<'_> {
    pub fn all(&self, signature: &Signature) -> impl Iterator<Item = &[u8]> {
        self.fields.iter().filter(move |(each, _)| each == signature).map(|(_, range)| &self.data[range.clone()])
    }

    /// Empty if there is none.
    pub fn get(&self, signature: &Signature) -> &[u8] {
        self.all(signature).next().unwrap_or_default()
    }

    pub fn words<const N: usize>(&self, signature: &Signature) -> Option<[u32; N]> {
        words(self.get(signature)).take(N).collect::<Vec<_>>().try_into().ok()
    }

    pub fn floats<const N: usize>(&self, signature: &Signature) -> Option<[f32; N]> {
        self.words(signature).map(|words| words.map(f32::from_bits))
    }

    pub fn text(&self, signature: &Signature) -> Option<String> {
        Some(text(self.get(signature))).filter(|text| !text.is_empty())
    }
}

pub fn text(bytes: &[u8]) -> String {
    yore::code_pages::CP1252.decode(bytes).trim_end_matches('\0').into()
}
