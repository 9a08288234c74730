use std::cell::Cell;
use std::io::{Cursor, Read, Write};

use zip::result::{ZipError, ZipResult};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::damaged;
use crate::limits::{MAX_FILE_BYTES, at_most};
use crate::{Error, Result, signature};

/// Room for a project's manifest beside sources that are just within their own limit.
const MAX_UNZIPPED_BYTES: usize = MAX_FILE_BYTES + (64 << 20);

pub type Zip<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub fn open(bytes: &[u8]) -> Result<Zip<'_>> {
    if !bytes.starts_with(b"PK") && signature::kind_of(bytes).is_some() {
        return Err(signature::not_a("a zip", bytes, "Give it its own extension, or unpack it."));
    }
    ZipArchive::new(Cursor::new(bytes)).map_err(|cause| damaged!("it is not a whole zip ({cause})"))
}

/// One entry. `unzipped` counts the bytes of all that belong together.
pub fn extract(zip: &mut Zip, name: &str, unzipped: &Cell<u64>) -> Result<Vec<u8>> {
    let entry = zip.by_name(name).map_err(|cause| match cause {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            Error::Unsupported("is an encrypted zip. Unpack it with its password, and open what is inside.".into())
        }
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => Error::Unsupported(format!(
            "is a kind of zip that cannot be read ({cause}). Unpack it, or zip it again with Deflate."
        )),
        cause => damaged!("{name} cannot be read from it ({cause})"),
    })?;
    let size = entry.size();
    unzipped.set(unzipped.get().saturating_add(size));
    at_most(unzipped.get().div_ceil(1 << 20).min(1 << 30) as usize, MAX_UNZIPPED_BYTES >> 20, "MB once unzipped")?;
    let mut bytes = Vec::with_capacity(size as usize);
    // Asking for a byte more than there is makes the reader compare checksums.
    entry.take(size + 1).read_to_end(&mut bytes).map_err(|cause| damaged!("{name} cannot be unzipped ({cause})"))?;
    Ok(bytes)
}

/// A zip of named entries.
pub fn write<'a>(entries: impl IntoIterator<Item = (String, &'a [u8])>) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(name, SimpleFileOptions::default().compression_level(Some(2)))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
