use std::io::Cursor;

use crate::heightmap::Heightmap;
use cullery_core::landscape::Grid;
use exr::prelude::{MetaData, ReadChannels, ReadLayers, ReadSpecificChannel, Vec2};

use super::floats;
use super::window::{Select, check_size};
use crate::damaged;
use crate::{Error, Result, signature};

/// Bits of the second byte of the version field.
const DEEP: u8 = 0x08;
const MULTIPART: u8 = 0x10;

fn unreadable(cause: exr::error::Error) -> Error {
    match cause {
        exr::error::Error::NotSupported(kind) => unsupported(&kind),
        cause => damaged!("it is not a whole EXR ({cause})"),
    }
}

fn unsupported(kind: &str) -> Error {
    Error::Unsupported(format!(
        "is a kind of EXR that cannot be read ({kind}). Save it as a flat image with ZIP compression."
    ))
}

/// The red or the luminance of the first layer, or else its first channel other than alpha.
pub fn read(bytes: &[u8], select: Select) -> Result<Heightmap> {
    if !signature::is_exr(bytes) {
        return Err(signature::not_a("an EXR", bytes, "Export the heights again as EXR."));
    }
    // The flag for deep data is read first, since the library refuses some correct headers of deep images as invalid.
    if bytes.get(5).is_some_and(|flags| flags & (DEEP | MULTIPART) == DEEP) {
        return Err(unsupported("it holds deep data"));
    }
    let meta = MetaData::read_from_buffered(bytes, false).map_err(unreadable)?;
    if meta.headers.iter().all(|header| header.deep) {
        return Err(unsupported("it holds deep data"));
    }
    meta.headers.iter().try_for_each(|header| check_size([header.layer_size.0, header.layer_size.1]))?;
    let Vec2(columns, rows) = meta.headers[0].layer_size;
    let window = select([columns, rows])?;
    let names = meta.headers.iter().take(1).flat_map(|header| &header.channels.list).map(|channel| &channel.name);
    let name = names.min_by_key(|&name| (name != "R" && name != "Y", name == "A"));
    let name = name.ok_or_else(|| damaged!("it has no channels"))?.clone();

    let channel = exr::prelude::read().no_deep_data().largest_resolution_level().specific_channels().required(name);
    let pixels = channel.collect_pixels(
        move |_, _| Grid::filled(window.size[0], window.size[1], f32::NAN),
        move |grid: &mut Grid, Vec2(column, row), (sample,): (f32,)| {
            if let Some(at) = window.find([column, row]) {
                grid[at] = sample;
            }
        },
    );
    let image = pixels.first_valid_layer().all_attributes().non_parallel().from_buffered(Cursor::new(bytes));
    Ok(floats(image.map_err(unreadable)?.layer_data.channel_data.pixels, window))
}
