//! A part of a heightmap, and tiles that are joined, against the whole.

use cullery_formats::heightmap::{self, Heightmap, Reading};
use cullery_formats::{SourceFile, Sources};
use glam::DVec2;
use png::{BitDepth, ColorType};

use crate::support::{file, fixture, png};

fn read(model: &SourceFile, crop: Option<[u32; 4]>, stride: Option<u32>) -> Result<Heightmap, String> {
    let sources = Sources { model: model.clone(), side_files: Vec::new() };
    heightmap::read(&sources, Reading { crop, stride, ..Reading::default() }).map_err(|cause| cause.to_string())
}

/// `part` must have every `stride`th sample of `whole` from `first` on, each at its own place on the map.
fn assert_is_part(part: &Heightmap, whole: &Heightmap, first: [usize; 2], stride: usize, name: &str) {
    for (index, sample) in part.samples.values.iter().enumerate() {
        let own = [index % part.samples.columns, index / part.samples.columns];
        let source = [0, 1].map(|axis| first[axis] + own[axis] * stride);
        assert_eq!(sample.to_bits(), whole.samples[source].to_bits(), "{name} at {own:?}");
        let on_map = |heightmap: &Heightmap, at: [usize; 2]| {
            heightmap
                .placement
                .as_ref()
                .map_or(DVec2::ZERO, |it| it.to_map.transform_point2(at.map(|it| it as f64).into()))
        };
        assert!(on_map(part, own).abs_diff_eq(on_map(whole, source), 1e-6), "{name} at {own:?}");
    }
}

fn hgt(name: &str, height: impl Fn(usize, usize) -> i16) -> SourceFile {
    file(name, Vec::from_iter((0..121).flat_map(|index| height(index % 11, index / 11).to_be_bytes())))
}

#[test]
fn a_window_has_the_samples_and_the_places_of_the_whole_in_every_kind_of_file() {
    let from_gdal = [
        "south-up.tif",
        "east-left.tif",
        "turned.tif",
        "planar.tif",
        "sparse.tif",
        "lerc.tif",
        "zstd-integers.tif",
        "arc-minutes.asc",
    ];
    let ramp: Vec<_> = (0..144_u16).flat_map(|index| (index * 50).to_be_bytes()).collect();
    let made = [
        png(12, 12, ColorType::Grayscale, BitDepth::Sixteen, &ramp),
        file("a.r8", Vec::from_iter(0..144_u8)),
        hgt("S03W072.hgt", |column, row| (column * 7 + row * row) as i16),
    ];
    for model in from_gdal.map(|name| file(name, fixture(&format!("gdal/{name}")))).into_iter().chain(made) {
        let whole = read(&model, None, None).unwrap();
        let [columns, rows] = whole.window.whole.map(|side| side as u32);
        for (left, top, stride) in [(0, 0, 2), (3, 1, 1), (1, 2, 3)] {
            let part = read(&model, Some([left, top, columns - left - 1, rows - top]), Some(stride)).unwrap();
            assert_eq!(part.samples.rows as u32, (rows - top).div_ceil(stride));
            assert_is_part(&part, &whole, [left as usize, top as usize], stride as usize, &model.path);
        }
    }
}

#[test]
fn a_heightmap_that_is_too_large_is_downsampled_and_says_so() {
    let wide = |columns: u32| png(columns, 9, ColorType::Grayscale, BitDepth::Eight, &vec![7; columns as usize * 9]);
    let heightmap = read(&wide(16_385), None, None).unwrap();
    assert_eq!((heightmap.window.size, heightmap.notices[0].code.as_str()), ([4097, 3], "downsampled"));
    assert!(read(&wide(16_385), Some([9000, 0, 4097, 9]), None).unwrap().notices.is_empty());
    assert!(read(&wide(16_385), None, Some(2)).unwrap_err().contains("downsample it by 4 or more"));
    assert!(read(&wide(99), Some([90, 0, 10, 9]), None).unwrap_err().contains("is 99 × 9, and the crop reaches past"));
    assert!(read(&wide(16_386), None, None).unwrap_err().contains("16385"));
}

#[test]
fn tiles_join_at_their_shared_edges_and_a_missing_one_has_no_data() {
    let height = |column: usize, row: usize| (3 * column + 50 * row) as i16;
    let tiles = [("N00E000.hgt", 10, 0), ("N00W001.hgt", 0, 0), ("S01E000.hgt", 10, 10)]
        .map(|(name, left, top)| hgt(name, move |column, row| height(left + column, top + row)));
    let join = |others: &[SourceFile], stride| {
        let paths: Vec<_> = others.iter().map(|tile| tile.path.clone()).collect();
        let sources = Sources { model: tiles[0].clone(), side_files: others.into() };
        heightmap::read_tiles(&sources, &paths, Reading { stride, ..Reading::default() }).map_err(|it| it.to_string())
    };
    let whole = join(&tiles[1..], None).unwrap();
    assert_eq!(whole.window.size, [21, 21]);
    assert!(whole.placement.as_ref().unwrap().to_map.translation.abs_diff_eq(DVec2::new(-1.0, 1.0), 1e-9));
    for (index, &sample) in whole.samples.values.iter().enumerate() {
        let [column, row] = [index % 21, index / 21];
        assert!(if column < 10 && row > 10 { sample.is_nan() } else { sample == f32::from(height(column, row)) });
    }
    assert_is_part(&join(&tiles[1..], Some(3)).unwrap(), &whole, [0; 2], 3, "tiles");

    let refusal = |other: SourceFile| join(&[other], None).unwrap_err();
    assert!(refusal(file("a.tif", fixture("gdal/plain.tif"))).contains("a.tif, which is in another coordinate system"));
    assert!(refusal(file("N01E000.hgt", vec![0; 2 * 21 * 21])).contains("cells of another size"));
    assert!(refusal(hgt("hills.hgt", height)).contains("is not on a map"));
    assert!(refusal(hgt("copy of N00E000.hgt", height)).contains("covers the same ground"));
}
