//! The outermost layer of a file: GLB chunks, or bare JSON.

use serde_json::Value;

use crate::{Error, Result, mistaken_for_model};
use crate::{damaged, ensure};

const MAGIC: &[u8; 4] = b"glTF";
const JSON_CHUNK: &[u8; 4] = b"JSON";
const BINARY_CHUNK: &[u8; 4] = b"BIN\0";
const HEADER_BYTES: usize = 12;

/// A file's JSON and, if it is a GLB that has one, its binary chunk.
pub fn split(bytes: &[u8]) -> Result<(Value, Option<&[u8]>)> {
    let (text, binary) = if bytes.starts_with(MAGIC) { chunks(bytes)? } else { (bytes, None) };
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    if !bytes.starts_with(MAGIC) && !text.trim_ascii_start().starts_with(b"{") {
        let unknown = || Error::Unsupported("is not a glTF, GLB, VRM, FBX or OBJ file.".into());
        return Err(mistaken_for_model(bytes).unwrap_or_else(unknown));
    }
    // Some exporters pad the chunk with zeros where the specification asks for spaces.
    let end = text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let json = crate::json::parse(&text[..end]).map_err(|cause| match cause {
        // No one types the JSON of a GLB, or saves it in another encoding.
        Error::Unsupported(_) if bytes.starts_with(MAGIC) => damaged!("its JSON cannot be read"),
        cause => cause,
    })?;
    match json["asset"]["version"].as_str() {
        Some(version) if version.starts_with('2') => Ok((json, binary)),
        Some(version) => Err(other_version(version)),
        None => Err(Error::Unsupported("is JSON but not glTF: it has no asset.version.".into())),
    }
}

fn other_version(version: impl std::fmt::Display) -> Error {
    Error::Unsupported(format!("is glTF {version}, and only glTF 2 can be read. Export it as glTF 2.0."))
}

fn chunks(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let word = |bytes: &[u8], at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let (version, length) = word(bytes, 4).zip(word(bytes, 8)).ok_or(damaged!("it is cut short inside its header"))?;
    if version != 2 {
        return Err(other_version(version));
    }
    ensure!(length <= bytes.len(), "it is cut short, at {} of {length} bytes", bytes.len());

    let mut rest = bytes.get(HEADER_BYTES..length).unwrap_or_default();
    let mut json = None;
    let mut binary = None;
    while let Some((header, body)) = rest.split_first_chunk::<8>() {
        let parts = word(header, 0).and_then(|size| body.split_at_checked(size));
        let (chunk, after) = parts.ok_or(damaged!("a chunk runs past the end of the file"))?;
        if header.ends_with(JSON_CHUNK) {
            json.get_or_insert(chunk);
        } else if header.ends_with(BINARY_CHUNK) {
            binary.get_or_insert(chunk);
        }
        rest = after;
    }
    Ok((json.ok_or(damaged!("it has no JSON chunk"))?, binary))
}

pub fn join(json: &Value, binary: &[u8]) -> Vec<u8> {
    let text = json.to_string();
    let mut glb = [*MAGIC, 2u32.to_le_bytes(), [0; 4]].concat();
    for (kind, chunk, padding) in [(JSON_CHUNK, text.as_bytes(), b' '), (BINARY_CHUNK, binary, 0)] {
        if !chunk.is_empty() {
            glb.extend((chunk.len().next_multiple_of(4) as u32).to_le_bytes());
            glb.extend(kind);
            glb.extend(chunk);
            glb.resize(glb.len().next_multiple_of(4), padding);
        }
    }
    let length = glb.len() as u32;
    glb[8..HEADER_BYTES].copy_from_slice(&length.to_le_bytes());
    glb
}
