//! A planting as a Godot 4 scene.

mod cells;
mod colliders;
mod meshes;
mod terrain;
mod textures;
mod tscn;

use cullery_core::geometry::Aabb;
use cullery_core::landscape::Plant;
use cullery_core::vegetation::LOD_COUNT;
use cullery_formats::{Error, Result, Rgba};
use glam::Mat4;

use self::cells::{Cell, find_cells};
use self::meshes::MeshWriter;
use self::tscn::{Tscn, list, quoted};
use super::Planted;
use super::library::Library;
use super::planted::sanitised_names;
use crate::document::{Assets, Baked};

/// A plant takes up to 600 bytes of text, which Godot parses at every load.
const MAX_PLANTS: usize = 500_000;
/// How many pixels high a metre is, a metre from Godot's default camera, on a screen of 1,080.
const PIXELS_PER_METRE: f32 = 704.0;
/// Each LOD after the first takes over where a plant is this many pixels across.
const LOD_PIXELS: [f32; LOD_COUNT] = [150.0, 42.0, 12.0, 6.0];
const ROOT: &str = "Vegetation";

/// A scene that needs no other file: the terrain, and the plants with their meshes, materials and LOD ranges.
pub fn write_whole(
    planted: &Planted,
    assets: &Assets,
    baked: &Baked,
    colors: Rgba,
    has_colliders: bool,
) -> Result<String> {
    let total = planted.field.total();
    if total > MAX_PLANTS {
        return Err(Error::Unsupported(format!(
            "has {total} plants, and a Godot scene with its own meshes may have up to {MAX_PLANTS}. Give a mesh path, \
             or export an instanced GLB for the Godot add-on."
        )));
    }
    let mut scene = Tscn::new(ROOT);
    terrain::write(&mut scene, baked, colors, planted.shift, has_colliders);
    let library = Library::with_lods(planted, assets);
    let mut writer = MeshWriter::new(&library.scene);
    for (species, group) in sanitised_names(planted.species()).iter().enumerate() {
        let parent = scene.add_node(".", group, "Node3D", &[]);
        for (variant, (name, model)) in planted.models[species].iter().enumerate() {
            let plants = planted.plants_of(species, variant);
            if plants.is_empty() {
                continue;
            }
            let parent = scene.add_node(&parent, &format!("Variant {}", variant + 1), "Node3D", &[]);
            let mean_scale = plants.iter().map(|plant| plant.scale).sum::<f32>() / plants.len() as f32;
            let one_pixel = model.bounds.size().max_element() * mean_scale * PIXELS_PER_METRE;
            let end = one_pixel.min(planted.species()[species].settings.draw_distance);
            let later = LOD_PIXELS.iter().map(|pixels| one_pixel / pixels).filter(|&start| start < end);
            let starts: Vec<_> = [0.0].into_iter().chain(later).take(library.lods[name].len()).collect();
            let meshes: Vec<_> =
                library.lods[name][..starts.len()].iter().map(|&mesh| writer.write(&mut scene, mesh)).collect();
            let levels = find_cells(&plants, &starts);
            write_cells(&mut scene, &parent, &levels, &meshes, end);
            if has_colliders {
                colliders::write(&mut scene, &parent, planted.species()[species].form, model, &levels[0]);
            }
        }
    }
    Ok(scene.finish())
}

/// A cell is drawn from its start on. Nearer than that, the cells of the LOD before it are, of which it is the
/// visibility parent. So exactly one LOD of each plant is drawn, wherever the camera is.
fn write_cells(scene: &mut Tscn, parent: &str, levels: &[Vec<Cell>], meshes: &[String], end: f32) {
    for (lod, (cells, mesh)) in levels.iter().zip(meshes).enumerate() {
        for (index, cell) in cells.iter().enumerate() {
            let radius = Aabb::around(cell.plants.iter().map(|plant| plant.position)).radius();
            let mut properties = vec![("multimesh", add_multimesh(scene, &cell.plants, mesh))];
            // The range is measured to the middle of the cell, and many of its plants are nearer.
            if lod > 0 {
                properties.push(("visibility_range_begin", (cell.start + radius / 2.0).to_string()));
            }
            properties.push(match cell.parent {
                Some(above) => ("visibility_parent", format!("NodePath(\"../LOD{}_{above}\")", lod + 1)),
                None => ("visibility_range_end", (end + radius).to_string()),
            });
            scene.add_node(parent, &format!("LOD{lod}_{index}"), "MultiMeshInstance3D", &properties);
        }
    }
}

/// A scene of the plants alone, with meshes from the user's project. In `mesh_path`, `{model}` is a model's name.
pub fn write_linked(planted: &Planted, mesh_path: &str) -> String {
    let mut scene = Tscn::new(ROOT);
    for batch in planted.batches() {
        let model = &planted.models[batch.species][batch.variant].0;
        let mesh = scene.link("Mesh", &quoted(&mesh_path.replace("{model}", model)));
        let multimesh = add_multimesh(&mut scene, &batch.plants, &mesh);
        scene.add_node(".", &batch.name, "MultiMeshInstance3D", &[("multimesh", multimesh)]);
    }
    scene.finish()
}

fn add_multimesh(scene: &mut Tscn, plants: &[Plant], mesh: &str) -> String {
    let rows =
        plants.iter().flat_map(|plant| Mat4::from(plant.transform()).transpose().to_cols_array().into_iter().take(12));
    // The count must come after the format, and before the buffer.
    let properties = [
        ("transform_format", "1".into()),
        ("instance_count", plants.len().to_string()),
        ("mesh", mesh.into()),
        ("buffer", list("PackedFloat32Array", rows)),
    ];
    scene.add_resource("MultiMesh", &properties)
}
