use std::io::Cursor;

use cullery_core::landscape::Area;
use cullery_core::vegetation::Field;
use cullery_document::Workspace;
use cullery_formats::heightmap::{ByteOrder, Encoding, Heightmap, Reading};
use cullery_formats::{SourceFile, Sources};
use cullery_vegetation::Vegetation;
use cullery_vegetation::document::{Document, find_problems};
use cullery_vegetation::files::{self, OpenOptions};
use glam::Vec2;
use png::{BitDepth, ColorType};
use tiff::encoder::{TiffEncoder, colortype};
use tiff::tags::Tag;

use crate::support::{ASC, file, png};

fn read(file: &SourceFile, reading: Reading) -> Result<Heightmap, String> {
    let document = files::open(&alone(file), OpenOptions { reading, size: Some(100.0), ..OpenOptions::default() })
        .map_err(|cause| cause.to_string())?;
    Ok(Heightmap::clone(&document.assets.heightmap))
}

/// With −1 for no data.
fn samples(file: &SourceFile, reading: Reading) -> Vec<f32> {
    read(file, reading)
        .expect("sound")
        .samples
        .values
        .iter()
        .map(|sample| if sample.is_nan() { -1.0 } else { *sample })
        .collect()
}

#[test]
fn a_shallow_ramp_keeps_all_its_sixteen_bits() {
    let ramp: Vec<_> = (0..512).flat_map(|index| (30_000 + index % 256u16).to_be_bytes()).collect();
    let opening = OpenOptions { size: Some(255.0), heights: Some([0.0, 655.35]), ..OpenOptions::default() };
    let document =
        Vegetation::open(&alone(&png(256, 2, ColorType::Grayscale, BitDepth::Sixteen, &ramp)), opening, &mut |_| {})
            .unwrap();
    let heights = &document.assets.baked.unwrap().terrain.heights.values[..256];
    assert!(heights.iter().zip(30_000..).all(|(height, level)| (height - level as f32 / 100.0).abs() < 1e-3));
}

#[test]
fn colours_are_heights_only_by_a_named_encoding() {
    let of = |color: [u8; 3]| png(2, 2, ColorType::Rgb, BitDepth::Eight, &color.repeat(4));
    let by = |encoding, color| samples(&of(color), Reading { encoding: Some(encoding), ..Reading::default() })[0];
    assert_eq!(
        [by(Encoding::Terrarium, [128, 1, 64]), by(Encoding::TerrainRgb, [1, 134, 165]), by(Encoding::Grey, [9, 1, 2])],
        [1.25, 0.5, 9.0]
    );
    let coloured = of([128, 1, 64]);
    assert!(read(&coloured, Reading::default()).unwrap_err().contains("Give its encoding"));
    assert_eq!(samples(&png(2, 2, ColorType::Rgb, BitDepth::Eight, &[7; 12]), Reading::default()), [7.0; 4]);
}

#[test]
fn raw_in_the_other_byte_order_or_not_square_is_asked_about() {
    let hill = |count: u16| {
        (0..count).map(|index| (20_000.0 + 9000.0 * (f32::from(index % 32) / 7.0).sin() + f32::from(index)) as u16)
    };
    let floats = || hill(1024).map(|height| f32::from(height) / 77.7);
    let big = Reading { byte_order: Some(ByteOrder::Big), ..Reading::default() };
    for (name, low_first, high_first) in [
        (
            "a.raw",
            hill(1024).flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
            hill(1024).flat_map(u16::to_be_bytes).collect::<Vec<_>>(),
        ),
        ("a.R32", floats().flat_map(f32::to_le_bytes).collect(), floats().flat_map(f32::to_be_bytes).collect()),
    ] {
        assert!(read(&file(name, high_first.clone()), Reading::default()).unwrap_err().contains("Give its byte order"));
        assert_eq!(samples(&file(name, high_first), big), samples(&file(name, low_first), Reading::default()));
    }
    let oblong = file("a.r16", hill(32 * 20).flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert!(read(&oblong, Reading::default()).unwrap_err().contains("Give its width"));
    assert_eq!(read(&oblong, Reading { width: Some(32), ..Reading::default() }).unwrap().samples.rows, 20);
}

#[test]
fn an_asc_as_people_save_it_is_the_same() {
    let changes = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", " \n\n"),
        (" ", "\t"),
        (" ", ","),
        (" ", ", "),
        (" ", ";"),
        (".", ","),
        ("ncols", "\u{feff}NCOLS"),
        ("ncols", "Site survey\n2026\nncols"),
        ("12\n", "12 "),
        ("corner", "center"),
    ];
    for (clean, saved) in changes {
        let saved = file("a.asc", ASC.replace(clean, saved));
        assert_eq!(samples(&saved, Reading::default()), [10.5, 11.0, 12.0, 13.0, -1.0, 15.25], "{saved:?}");
        assert_eq!(read(&saved, Reading::default()).unwrap().cell, Some(Vec2::splat(2.5)));
    }
    for (clean, saved, words) in [
        (" 15.25", "", "has 5 heights"),
        ("11", "1l", "“1l” on line 7"),
        ("cellsize 2.5", "", "no cellsize"),
        ("ncols 3", "ncols 99999", "too large"),
    ] {
        assert!(
            read(&file("a.asc", ASC.replace(clean, saved)), Reading::default()).unwrap_err().contains(words),
            "{words}"
        );
    }
}

#[test]
fn a_dem_in_degrees_with_bare_voids_is_in_metres_and_has_gaps() {
    let mut bytes = Cursor::new(Vec::new());
    let mut tiff = TiffEncoder::new(&mut bytes).unwrap();
    let mut image = tiff.new_image::<colortype::GrayI16>(2, 2).unwrap();
    image.encoder().write_tag(Tag::ModelPixelScaleTag, &[0.001, 0.001, 0.0][..]).unwrap();
    image.encoder().write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, 10.0, 60.001, 0.0][..]).unwrap();
    image.encoder().write_tag(Tag::GeoKeyDirectoryTag, &[1u16, 1, 0, 1, 1024, 0, 1, 2][..]).unwrap();
    image.write_data(&[100, -32767, 102, 103]).unwrap();
    let asc = "ncols 2\nnrows 2\nxllcorner 10\nyllcorner 59.999\ncellsize 0.001\n100 -32767\n102 103";
    for dem in [file("a.tif", bytes.into_inner()), file("a.asc", asc)] {
        assert_eq!(samples(&dem, Reading::default()), [100.0, -1.0, 102.0, 103.0]);
        let ground = files::open(&alone(&dem), OpenOptions::default()).unwrap().work.ground;
        assert!(
            ground.extent.abs_diff_eq(Vec2::new(55.6, 111.2), 0.1)
                && ground.heights == [100.0, 103.0]
                && ground.climate.latitude == 60.0
        );
    }
}

#[test]
fn all_four_channels_of_a_mask_survive() {
    let texels = [255, 128, 0, 0, 1, 2, 3, 4];
    let mask = files::mask::read(&png(2, 1, ColorType::Rgba, BitDepth::Eight, &texels).bytes, Area::centred(Vec2::ONE))
        .unwrap();
    assert_eq!(mask.rows.concat().as_flattened(), texels);
    assert_eq!(files::mask::read(&files::mask::write(&mask), mask.area).unwrap(), mask);
}

#[test]
fn a_heightmap_cut_short_anywhere_is_refused_or_valid() {
    let valley = cullery_core::landscape::Grid::from_fn(9, 9, |column, row| (column * row) as f32);
    let mut tiff = Cursor::new(Vec::new());
    TiffEncoder::new(&mut tiff).unwrap().write_image::<colortype::Gray32Float>(9, 9, &valley.values).unwrap();
    for whole in [
        png(3, 3, ColorType::Grayscale, BitDepth::Eight, &[9; 9]),
        file("a.tif", tiff.into_inner()),
        file("a.asc", ASC),
        file("a.r16", [3; 50]),
    ] {
        for length in 0..=whole.bytes.len() {
            let opened = Vegetation::open(
                &alone(&file(&whole.path, &whole.bytes[..length])),
                OpenOptions::default(),
                &mut |_| {},
            );
            assert!(opened.is_ok() || length < whole.bytes.len());
            assert!(
                opened.ok().and_then(|document| document.assets.baked).is_none_or(|baked| baked
                    .terrain
                    .bounds()
                    .size()
                    .is_finite())
            );
        }
    }
}

#[test]
fn a_utm_zone_gives_the_latitude_and_another_projection_asks_for_it() {
    let open = |code: u16, name: &str, [easting, northing]: [f64; 2]| {
        let mut bytes = Cursor::new(Vec::new());
        let mut tiff = TiffEncoder::new(&mut bytes).unwrap();
        let mut image = tiff.new_image::<colortype::GrayI16>(2, 2).unwrap();
        image.encoder().write_tag(Tag::ModelPixelScaleTag, &[30.0, 30.0, 0.0][..]).unwrap();
        image.encoder().write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, easting, northing, 0.0][..]).unwrap();
        let keys = [1u16, 1, 0, 2, 1024, 0, 1, 1, 3072, 0, 1, code];
        image.encoder().write_tag(Tag::GeoKeyDirectoryTag, &keys[..]).unwrap();
        image.encoder().write_tag(Tag::GeoAsciiParamsTag, name).unwrap();
        image.write_data(&[100, 101, 102, 103]).unwrap();
        Vegetation::open(&alone(&file("a.tif", bytes.into_inner())), OpenOptions::default(), &mut |_| {}).unwrap()
    };
    let asks = |Document { assets, work, .. }: &Document| {
        let field = Field::generated(assets.baked.as_ref().unwrap().planting(work));
        find_problems(&field, assets, work).iter().any(|problem| problem.code == "assumed-latitude")
    };
    // The latitudes are PROJ's.
    for (code, name, at, latitude) in [
        (32760, "", [300_000.0, 5_916_000.0], -36.9),
        (32633, "", [400_000.0, 7_700_000.0], 69.4),
        (32767, "UTM Zone 25, Southern Hemisphere|", [293_771.0, 9_115_766.0], -8.0),
        (26910, "NAD83 / UTM zone 10N|", [550_000.0, 4_180_000.0], 37.8),
    ] {
        let document = open(code, name, at);
        assert_eq!((document.work.ground.climate.latitude, asks(&document)), (latitude, false));
    }
    let mut document = open(27200, "NZGD49 / New Zealand Map Grid|", [2_667_400.0, 6_479_000.0]);
    assert!(asks(&document));
    document.work.ground.climate.latitude = -37.0;
    assert!(!asks(&document));
}

#[test]
fn a_map_tile_has_the_size_that_its_name_gives() {
    let tile = SourceFile {
        path: "13-4092-2724.png".into(),
        ..png(2, 2, ColorType::Rgb, BitDepth::Eight, &[128, 1, 64].repeat(4))
    };
    let heightmap = read(&tile, Reading { encoding: Some(Encoding::Terrarium), ..Reading::default() }).unwrap();
    assert!((heightmap.cell.unwrap().x - 1522.0).abs() < 3.0 && (heightmap.latitude.unwrap() - 51.5).abs() < 0.1);
}

fn alone(file: &SourceFile) -> Sources {
    Sources::single(&file.path, file.bytes.clone())
}
