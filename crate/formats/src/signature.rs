//! What a file is by its first bytes, for telling a user that it is not what it was taken for.

use crate::{Error, media_type};

const LFS_POINTER: &str = "a Git LFS pointer";

/// Such as “a JPEG image”. None for most text, and for what is not known.
pub fn kind_of(bytes: &[u8]) -> Option<&'static str> {
    let is_whole_glb = |length: &[u8; 4]| u32::from_le_bytes(*length) as usize == bytes.len();
    Some(match (media_type(bytes), bytes) {
        (Some("image/png"), _) => "a PNG image",
        (Some("image/jpeg"), _) => "a JPEG image",
        (Some("image/webp"), _) => "a WebP image",
        (Some("image/ktx2"), _) => "a KTX texture",
        (Some("image/vnd-ms.dds"), _) => "a DDS texture",
        (Some(_), _) => "an AVIF image",
        (_, [b'G', b'I', b'F', b'8', ..]) => "a GIF image",
        (_, [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..]) => "a BMP image",
        (_, [b'8', b'B', b'P', b'S', ..]) => "a Photoshop document",
        _ if is_tiff(bytes) => "a TIFF image",
        _ if is_exr(bytes) => "an EXR image",
        (_, [b'P', b'K', 3, 4, ..]) => "a zip archive or an office document",
        (_, [b'R', b'a', b'r', b'!', ..]) => "a RAR archive",
        (_, [b'7', b'z', 0xbc, 0xaf, ..]) => "a 7-Zip archive",
        (_, [0x1f, 0x8b, ..]) => "a gzip archive",
        (_, [0xd0, 0xcf, 0x11, 0xe0, ..]) => "an office document",
        (_, [b'g', b'l', b'T', b'F', _, _, _, _, rest @ ..]) if rest.first_chunk().is_some_and(is_whole_glb) => {
            "a GLB model"
        }
        _ if bytes.starts_with(b"Kaydara FBX") => "an FBX model",
        _ if bytes.starts_with(b"BLENDER") => "a Blender scene",
        _ if bytes.starts_with(b"version https://git-lfs") => LFS_POINTER,
        _ if bytes.get(..9).is_some_and(|start| start.eq_ignore_ascii_case(b"<!DOCTYPE")) => "a web page",
        _ => return None,
    })
}

pub fn is_tiff(bytes: &[u8]) -> bool {
    matches!(bytes, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..])
}

pub fn is_exr(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x76, 0x2f, 0x31, 0x01])
}

/// By its byte order mark, or by the zeros between the letters that it starts with.
pub fn is_utf_16(bytes: &[u8]) -> bool {
    let is_letter = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let pairs = bytes.get(..16).map(|start| start.as_chunks().0);
    let is_bare = pairs.is_some_and(|pairs| pairs.iter().all(|&[a, b]| a.min(b) == 0 && is_letter(a.max(b))));
    is_bare || bytes.starts_with(&[0xff, 0xfe]) || bytes.starts_with(&[0xfe, 0xff])
}

/// The error for a file that does not start as `wanted` does, such as “a PNG”.
pub fn not_a(wanted: &str, bytes: &[u8], advice: &str) -> Error {
    Error::Unsupported(match kind_of(bytes) {
        _ if bytes.is_empty() => "is empty. Export or copy it again.".into(),
        Some(LFS_POINTER) => format!("is {LFS_POINTER}, not {wanted}. Run “git lfs pull”."),
        Some(kind) => format!("is {kind}, not {wanted}. {advice}"),
        None => format!("is not {wanted}. {advice}"),
    })
}
