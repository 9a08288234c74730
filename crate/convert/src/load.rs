//! Reads a file through ufbx into glTF's conventions, and explains why if that fails.

use std::borrow::Cow;

use cullery_formats::{Error, Result};
use ufbx::{AllocatorOpts, CoordinateAxes, ErrorType, Exporter, FileFormat, LoadOpts, SpaceConversion};

use crate::{mtl, obj};

/// The limit on ufbx's scratch space, and again on its result. A wasm instance has 4 GiB in all.
const MAX_BYTES: usize = 1024 << 20;
const MAX_DEPTH: u32 = 1000;

pub fn allocator() -> AllocatorOpts {
    AllocatorOpts { memory_limit: MAX_BYTES, ..AllocatorOpts::default() }
}

/// What follows `keyword` on each line of an OBJ that starts with it.
fn statements<'a>(obj: &'a [u8], keyword: &'a str) -> impl Iterator<Item = &'a [u8]> {
    obj::lines(without_bom(obj)).filter_map(|line| line.trim_ascii().strip_prefix(keyword.as_bytes()))
}

/// The `.mtl` files that an OBJ names. ufbx keeps only the last, and shows it only to a synchronous callback.
pub fn material_files(name: &str, obj: &[u8]) -> Vec<String> {
    // Spaces stand both between names and within them.
    let names = |list: &[u8]| -> Vec<String> {
        let list = String::from_utf8_lossy(list);
        list.split_inclusive(".mtl ").map(|name| name.trim().trim_matches('"').replace('\\', "/")).collect()
    };
    let default_name =
        || statements(obj, "usemtl ").next().and(name.rsplit_once('.')).map(|(stem, _)| format!("{stem}.mtl"));
    let named: Vec<_> = statements(obj, "mtllib ").flat_map(names).collect();
    if named.is_empty() { default_name().into_iter().collect() } else { named }
}

fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

pub fn load(name: &str, file: &[u8], materials: &[u8], progress: impl Fn(f32)) -> Result<ufbx::SceneRoot> {
    let mut bytes = Cow::Borrowed(without_bom(file));
    if name.to_lowercase().ends_with(".obj") && !bytes.starts_with(b"Kaydara") {
        if let Some(mistake) = cullery_formats::mistaken_for_model(&bytes) {
            return Err(mistake);
        }
        let normalised = obj::normalised(without_bom(file));
        let normalised = obj::without_dangling_indices(&normalised).map_or(normalised, Cow::Owned);
        bytes = obj::with_normals(&normalised).map_or(normalised, Cow::Owned);
    }
    let bytes = &*bytes;
    let materials = mtl::with_options_first(&obj::normalised(without_bom(materials)));
    // ufbx refuses an MTL that defines no material.
    let materials =
        if statements(&materials, "newmtl").next().is_some() || materials.contains(&0) { &*materials } else { &[] };
    let report = |read: &ufbx::Progress| {
        progress(read.bytes_read as f32 / read.bytes_total as f32);
        ufbx::ProgressResult::Continue
    };
    let options = LoadOpts {
        target_axes: CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        // Blender states centimetres and scales every root by 100. Elsewhere the unit is the geometry's own.
        space_conversion: if is_from_blender(bytes) {
            SpaceConversion::AdjustTransforms
        } else {
            SpaceConversion::ModifyGeometry
        },
        pivot_handling: ufbx::PivotHandling::AdjustToRotationPivot,
        inherit_mode_handling: ufbx::InheritModeHandling::Compensate,
        // In an OBJ, any face may go without UVs or normals.
        index_error_handling: ufbx::IndexErrorHandling::NoIndex,
        use_blender_pbr_material: true,
        generate_missing_normals: true,
        clean_skin_weights: true,
        // Within the only object, groups are its parts. Blender, which writes many objects, makes one for each
        // material.
        obj_merge_objects: statements(bytes, "o ").nth(1).is_none() && statements(bytes, "g ").nth(1).is_some(),
        obj_mtl_data: materials.into(),
        filename: name.into(),
        progress_cb: ufbx::ProgressCb::Ref(&report),
        progress_interval_hint: 4 << 20,
        ..limited_options()
    };
    let file = ufbx::load_memory(bytes, options).map_err(|cause| to_error(&cause, bytes))?;
    // ufbx takes nearly any text for a file with nothing in it.
    let has_no_faces = file.meshes.iter().all(|mesh| mesh.num_triangles == 0);
    if file.metadata.file_format == FileFormat::Mtl || has_no_faces && file.anim_curves.is_empty() {
        let has_no_mesh = || Error::Unsupported("has no mesh with faces in it.".into());
        return Err(cullery_formats::mistaken_for_model(bytes).unwrap_or_else(has_no_mesh));
    }
    Ok(file)
}

/// Whether an FBX has animation and no mesh. It reads only the outline of the file.
pub fn holds_only_clips(bytes: &[u8]) -> bool {
    let outline = ufbx::load_memory(bytes, LoadOpts { ignore_all_content: true, ..limited_options() });
    outline.is_ok_and(|file| file.meshes.is_empty() && !file.anim_curves.is_empty())
}

fn limited_options<'a>() -> LoadOpts<'a> {
    LoadOpts {
        temp_allocator: allocator(),
        result_allocator: allocator(),
        node_depth_limit: MAX_DEPTH,
        ..LoadOpts::default()
    }
}

fn is_from_blender(bytes: &[u8]) -> bool {
    let outline = || ufbx::load_memory(bytes, LoadOpts { ignore_all_content: true, ..limited_options() }).ok();
    bytes.starts_with(b"Kaydara") && outline().is_some_and(|file| file.metadata.exporter == Exporter::BlenderBinary)
}

fn to_error(cause: &ufbx::Error, bytes: &[u8]) -> Error {
    match (cause.type_, cullery_formats::mistaken_for_model(bytes)) {
        (_, Some(mistake)) => mistake,
        (ErrorType::OutOfMemory | ErrorType::MemoryLimit, _) => too_large(),
        (ErrorType::NodeDepthLimit, _) => {
            Error::TooLarge { limit: MAX_DEPTH as usize, what: "nodes inside one another" }
        }
        (ErrorType::UnrecognizedFileFormat, _) => Error::Unsupported("is not an FBX or an OBJ file.".into()),
        (ErrorType::UnsupportedVersion, _) => {
            Error::Unsupported("is in a version of FBX that cannot be read. Export it as FBX 2020 or earlier.".into())
        }
        (ErrorType::TruncatedFile, _) => Error::Damaged("it is cut short".into()),
        (ErrorType::Unknown, _) => Error::Damaged("a part of it cannot be read, or is missing".into()),
        _ => Error::Damaged(format!("a part of it cannot be read ({})", cause.description.to_lowercase())),
    }
}

pub fn too_large() -> Error {
    Error::TooLarge { limit: MAX_BYTES >> 20, what: "MB of data once unpacked" }
}
