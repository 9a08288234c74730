//! The terrain and its maps, with north at the top.

use std::borrow::Cow;
use std::sync::Arc;

use crate::document::Baked;
use cullery_core::landscape::{Grid, Terrain};
use cullery_core::scene::{Material, Mesh, Node, Primitive, Scene, Topology};
use cullery_core::vegetation::{Field, GroundCover, Map, Planting};
use glam::{Vec3, Vec4};
use png::{BitDepth, ColorType};
use serde_json::json;

use super::planted::{sanitise, sanitised_names};
use cullery_formats::limits::{MAX_VERTICES, at_most};
use cullery_formats::{Result, archive, gltf, png_image};

const MAPS_VERSION: u32 = 1;

/// The whole metres that black and white stand for in the R16.
pub fn height_range(terrain: &Terrain) -> [f32; 2] {
    let [low, high] = terrain.heights.range();
    [low.floor() + 0.0, high.floor() + 1.0]
}

pub fn advice(terrain: &Terrain, side: Option<usize>) -> String {
    let [low, high] = height_range(terrain);
    let [width, length] = (terrain.area.size() * 100.0).round().to_array().map(|side| side / 100.0);
    let [columns, rows] = size(&terrain.heights, side);
    format!(
        "The R16 has {columns} × {rows} samples over {width} × {length} m, and its heights run from {low} to {high} m."
    )
}

/// The heights in 16 bits, low byte first.
pub fn r16(terrain: &Terrain, side: Option<usize>) -> Vec<u8> {
    quantise(&terrain.heights, size(&terrain.heights, side), height_range(terrain)).flat_map(u16::to_le_bytes).collect()
}

fn size(own: &Grid, side: Option<usize>) -> [usize; 2] {
    side.map_or([own.columns, own.rows], |side| [side; 2])
}

fn quantise<T: Copy + Into<f32>>(
    grid: &Grid<T>,
    [columns, rows]: [usize; 2],
    [low, high]: [f32; 2],
) -> impl Iterator<Item = u16> + use<T> {
    let level = move |value: f32| (f64::from(value - low) / f64::from(high - low) * 65535.0).round() as u16;
    grid.resampled(columns, rows).values.into_iter().map(level)
}

/// Each map with its key, and the stem of its file's name.
pub fn named_maps<'a>(planting: &'a Planting, cover: &GroundCover) -> Vec<(&'a str, String, Cow<'a, Grid>)> {
    let canopy = || cover.canopy.map_indices(|index| f32::from(cover.canopy.values[index]) / 255.0);
    let shade = planting.maps.get(Map::Shade.key()).is_none().then(|| (Map::Shade.key(), Cow::Owned(canopy())));
    let maps = planting.maps.iter().map(|(key, grid)| (key, Cow::Borrowed(grid))).chain(shade).enumerate();
    let stem =
        |index: usize, key: &str| Map::from_key(key).map_or(format!("own-{index}-{}", sanitise(key)), |_| key.into());
    maps.map(|(index, (key, grid))| (key, stem(index, key), grid)).collect()
}

/// How well the ground suits each species and the grass, with the stem of each one's file.
pub fn named_weights(planting: &Planting, cover: &GroundCover) -> impl Iterator<Item = (String, Grid<u8>)> {
    let all = &planting.biome.species;
    let named = all.iter().zip(sanitised_names(all));
    let weights = named.map(|(species, name)| (format!("weights/{name}"), cover.weights(planting, &species.habitat)));
    weights.chain([("grass".into(), Grid::clone(&cover.grass))])
}

/// A zip of each map in 16 bits, `maps.json` with their ranges, and each species' weights in 8 bits.
pub fn maps(field: &mut Field, side: Option<usize>) -> zip::result::ZipResult<Vec<u8>> {
    let cover = GroundCover::complete(field);
    let planting = &field.planting;
    let mut files = Vec::new();
    let mut listed = Vec::new();
    let size = size(&planting.maps.heights, side);
    for (key, stem, grid) in named_maps(planting, &cover) {
        let range @ [black, white] = grid.range();
        let known = Map::from_key(key);
        let file = format!("{stem}.png");
        listed.push(json!({ "map": key, "file": file, "black": black, "white": white, "unit": known.map(Map::unit) }));
        let samples: Vec<_> = quantise(&grid, size, range).flat_map(u16::to_be_bytes).collect();
        files.push((file, png_image::write(size, ColorType::Grayscale, BitDepth::Sixteen, &samples)));
    }
    for (stem, grid) in named_weights(planting, &cover) {
        let samples: Vec<_> = quantise(&grid, size, [0.0, 255.0]).map(|level| (level >> 8) as u8).collect();
        files.push((format!("{stem}.png"), png_image::write(size, ColorType::Grayscale, BitDepth::Eight, &samples)));
    }
    let manifest = json!({ "version": MAPS_VERSION, "size": planting.terrain.area.size(), "maps": listed });
    files.push(("maps.json".into(), format!("{manifest:#}\n").into()));
    archive::write(files.iter().map(|(name, bytes)| (name.clone(), bytes.as_slice())))
}

/// The triangles that the plants stand on, with the colours of the bare ground.
pub fn glb(Baked { terrain, color_texture, .. }: &Baked, shift: Vec3) -> Result<Vec<u8>> {
    let Grid { columns, rows, values } = &terrain.heights;
    at_most(values.len(), MAX_VERTICES, "samples for a GLB, though not for an R16")?;
    let mut mesh = Mesh::default();
    for (column, row) in (0..*rows).flat_map(|row| (0..*columns).map(move |column| (column, row))) {
        let share = terrain.heights.uv_of(column, row);
        let [west, east] =
            [column.saturating_sub(1), (column + 1).min(columns - 1)].map(|column| terrain.vertex(column, row));
        let [north, south] = [row.saturating_sub(1), (row + 1).min(rows - 1)].map(|row| terrain.vertex(column, row));
        let nearest = (share * color_texture.cells()).round();
        let root = Vec4::from(color_texture[[nearest.x as usize, nearest.y as usize]].map(f32::from)) / 255.0;
        mesh.positions.push(terrain.vertex(column, row) + shift);
        mesh.normals.push((south - north).cross(east - west).normalize());
        mesh.uvs[0].push(share);
        mesh.colors.push((root * root).with_w(1.0));
        if column + 1 < *columns && row + 1 < *rows {
            let [a, b, c, d] = [0, 1, *columns, columns + 1].map(|step| (row * columns + column + step) as u32);
            mesh.triangles.extend([[a, c, b], [b, c, d]]);
        }
    }
    mesh.primitives.push(Primitive { topology: Topology::Triangles, range: 0..mesh.triangles.len(), material: 0 });
    Ok(gltf::write(&Scene {
        nodes: vec![Node { name: "Terrain".into(), mesh: Some(0), ..Node::default() }],
        roots: vec![0],
        meshes: vec![Arc::new(mesh)],
        materials: vec![Material { name: "Ground".into(), metallic: 0.0, ..Material::default() }],
        ..Scene::default()
    }))
}
