//! All that the scripts for Unity and for Unreal need, in one zip.

use cullery_formats::{Result, Rgba, archive, damaged};
use serde_json::json;

use super::ground::{height_range, r16};
use super::{Planted, plants, table};
use crate::document::{Assets, Baked};

const VERSION: u32 = 1;
/// The samples a side that each engine's terrains take.
const UNITY_SIDES: [usize; 8] = [33, 65, 129, 257, 513, 1025, 2049, 4097];
const UNREAL_SIDES: [usize; 7] = [127, 253, 505, 1009, 2017, 4033, 8129];
/// At a scale of 100, a landscape's heights span so many metres.
const UNREAL_HEIGHT_SPAN: f32 = 512.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Engine {
    Unity,
    Unreal,
}

/// `side` must be one that the engine takes. Without it, it is the first that loses no samples.
pub fn write(
    engine: Engine,
    planted: &Planted,
    assets: &Assets,
    baked: &Baked,
    mut colors: Rgba,
    side: Option<usize>,
) -> Result<Vec<u8>> {
    let terrain = &*baked.terrain;
    let sides = if engine == Engine::Unity { &UNITY_SIDES[..] } else { &UNREAL_SIDES };
    let own = terrain.heights.columns.max(terrain.heights.rows);
    let side = side.unwrap_or(sides.iter().copied().find(|&side| side >= own).unwrap_or(sides[sides.len() - 1]));
    if !sides.contains(&side) {
        let sides: Vec<_> = sides.iter().map(usize::to_string).collect();
        let message = format!("cannot have {side} samples a side in that engine. Use {}.", sides.join(", "));
        return Err(cullery_formats::Error::Unsupported(message));
    }

    let [low, high] = height_range(terrain);
    let corner = terrain.vertex(0, 0) + planted.shift;
    let size = terrain.area.size();
    let mut heights = r16(terrain, Some(side));
    let mut models = Vec::new();
    for (species, variants) in planted.species().iter().zip(&planted.models) {
        let draw_distance = species.settings.draw_distance;
        models.extend(variants.iter().map(|(name, _)| json!({ "name": name, "drawDistance": draw_distance })));
    }
    let mut manifest = json!({ "format": "cullery-planting", "version": VERSION, "samples": side, "models": models });
    let table = match engine {
        // Its glTF importers mirror x, so the terrain is mirrored too. Its textures start at their bottom row.
        Engine::Unity => {
            for row in heights.as_chunks_mut::<2>().0.chunks_exact_mut(side) {
                row.reverse();
            }
            colors.texels.reverse();
            manifest["engine"] = "unity".into();
            manifest["position"] = json!([-corner.x - size.x, low, corner.z]);
            manifest["size"] = json!([size.x, high - low, size.y]);
            table::in_memory(planted, table::unity_as_gltf)
        }
        Engine::Unreal => {
            let cell = size * 100.0 / (side - 1) as f32;
            manifest["engine"] = "unreal".into();
            manifest["location"] = json!([corner.x, corner.z, low.midpoint(high)].map(|metres| metres * 100.0));
            manifest["scale"] = json!([cell.x, cell.y, (high - low) * 100.0 / UNREAL_HEIGHT_SPAN]);
            table::in_memory(planted, table::unreal)
        }
    };
    let files = [
        ("planting.json", format!("{manifest:#}\n").into_bytes()),
        ("terrain.r16", heights),
        ("ground.png", colors.to_png()),
        ("plants.csv", table.map_err(|cause| damaged!("{cause}"))?),
        ("models.glb", plants::models(planted, assets)),
    ];
    archive::write(files.iter().map(|(name, bytes)| ((*name).into(), &bytes[..]))).map_err(|cause| damaged!("{cause}"))
}
