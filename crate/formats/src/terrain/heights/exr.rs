use std::io::Cursor;

use cullery_core::vegetation::Grid;
use cullery_document::vegetation::Heightmap;
use exr::prelude::{MetaData, ReadChannels, ReadLayers, ReadSpecificChannel, Vec2};

use super::{check_size, floats};
use crate::Result;
use crate::error::damaged;

/// The red or the luminance of the first layer, or else its first channel other than alpha.
pub fn read(bytes: &[u8]) -> Result<Heightmap> {
    let unreadable = |cause| damaged!("it is not a whole EXR ({cause})");
    let meta = MetaData::read_from_buffered(bytes, false).map_err(unreadable)?;
    meta.headers.iter().try_for_each(|header| check_size(header.layer_size.0, header.layer_size.1))?;
    let names = meta.headers.iter().take(1).flat_map(|header| &header.channels.list).map(|channel| &channel.name);
    let name = names.min_by_key(|&name| (name != "R" && name != "Y", name == "A"));
    let name = name.ok_or_else(|| damaged!("it has no channels"))?.clone();

    let channel = exr::prelude::read().no_deep_data().largest_resolution_level().specific_channels().required(name);
    let pixels = channel.collect_pixels(
        |Vec2(columns, rows), _| Grid::filled(columns, rows, f32::NAN),
        |grid: &mut Grid, Vec2(column, row), (sample,): (f32,)| grid[[column, row]] = sample,
    );
    let image = pixels.first_valid_layer().all_attributes().non_parallel().from_buffered(Cursor::new(bytes));
    Ok(floats(image.map_err(unreadable)?.layer_data.channel_data.pixels))
}
