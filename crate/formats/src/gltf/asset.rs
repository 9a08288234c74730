//! Unpacks a file: side files are read in, and compressed data is decoded.

use std::borrow::Cow;

use gltf::json::Root;
use serde_json::{Value, json};

use super::accessor::slice;
use super::package::Package;
use super::schema::{self, entry, items, items_mut, remove, remove_if_empty, retain, take_extension};
use super::{container, draco, meshopt, uri};
use crate::limits::Budget;
use crate::{Error, Result, Sources, alpha};
use crate::{damaged, ensure};

/// Required extensions that are read, or that change only how a surface looks.
const READABLE: [&str; 10] = [
    "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",
    "KHR_animation_pointer",
    "KHR_node_visibility",
    "KHR_lights_",
    "KHR_xmp",
    "VRM",
    "_materials_",
    "_texture_",
    "_techniques_",
];

pub struct Asset {
    pub package: Package,
    /// The typed view of `package.json`.
    pub root: Root,
    /// How many buffer views the file itself has. Later ones were made by unpacking.
    pub own_views: usize,
    /// Views whose compressed contents now stand decoded in others.
    pub spent_views: Vec<usize>,
    /// The paths of images that did not come with the file. They keep their `uri`.
    pub missing_images: Vec<String>,
    pub budget: Budget,
}

impl Asset {
    pub fn unpack(sources: &Sources) -> Result<Self> {
        sources.check_size()?;
        let (mut json, binary) = container::split(&sources.model.bytes)?;
        schema::drop_absent_references(&mut json);
        for list in ["extensionsUsed", "extensionsRequired"] {
            retain(&mut json, list, |name| name != draco::EXTENSION && meshopt::EXTENSIONS.iter().all(|e| name != e));
            remove_if_empty(&mut json, list);
        }
        let root = schema::typed(&json)?;
        check_required(&root)?;

        let budget = Budget::default();
        let views = load_views(&mut json, &root, &load_buffers(&root, binary, sources)?, &budget)?;
        let own_views = views.len();
        let mut package = Package { json, views };
        let missing_images = embed_images(&mut package, sources, &budget)?;
        let spent_views = draco::decode_all(&mut package, &budget)?;
        let root = if package.views.len() > own_views { schema::typed(&package.json)? } else { root };
        Ok(Self { package, root, own_views, spent_views, missing_images, budget })
    }

    pub fn json(&self) -> &Value {
        &self.package.json
    }
}

fn check_required(root: &Root) -> Result<()> {
    match root.extensions_required.iter().find(|name| !READABLE.iter().any(|known| name.contains(known))) {
        Some(name) => Err(Error::Unsupported(format!(
            "requires the extension {name}, which Cullery cannot read. Export it without that extension."
        ))),
        None => Ok(()),
    }
}

/// A buffer with no data is empty: meshopt files have one, which no view may read directly.
fn load_buffers<'a>(root: &Root, binary: Option<&'a [u8]>, sources: &'a Sources) -> Result<Vec<Cow<'a, [u8]>>> {
    let mut buffers = Vec::new();
    let mut missing = Vec::new();
    for (index, buffer) in root.buffers.iter().enumerate() {
        let Some(uri) = &buffer.uri else {
            buffers.push(binary.filter(|_| index == 0).unwrap_or_default().into());
            continue;
        };
        match uri::load(uri, sources) {
            Err(Error::Missing(paths)) => missing.extend(paths),
            loaded => {
                let bytes = loaded?;
                let length = buffer.byte_length.0;
                let name = if uri.starts_with("data:") { "its embedded buffer" } else { uri };
                ensure!(bytes.len() as u64 >= length, "{name} is cut short, at {} of {length} bytes", bytes.len());
                buffers.push(bytes);
            }
        }
    }
    if missing.is_empty() {
        return Ok(buffers);
    }
    // Name the missing images too, so that one more try is enough.
    for uri in root.images.iter().filter_map(|image| image.uri.as_deref()) {
        if let Err(Error::Missing(paths)) = uri::load(uri, sources) {
            missing.extend(paths);
        }
    }
    Err(Error::Missing(missing))
}

fn load_views(json: &mut Value, root: &Root, buffers: &[Cow<[u8]>], budget: &Budget) -> Result<Vec<Vec<u8>>> {
    for buffer in items_mut(json, "buffers") {
        meshopt::EXTENSIONS.iter().for_each(|name| _ = take_extension(buffer, name));
    }
    let views = items_mut(json, "bufferViews").zip(&root.buffer_views).enumerate();
    views
        .map(|(index, (raw, view))| {
            let range = |buffer: usize, offset: u64, length: u64| {
                slice(entry(buffers, buffer, "buffer")?, offset, length)
                    .ok_or_else(|| damaged!("buffer view {index} runs past the end of buffer {buffer}"))
            };
            if let Some(extension) = meshopt::EXTENSIONS.iter().find_map(|name| take_extension(raw, name)) {
                return meshopt::decode(index, extension, range, budget);
            }
            let bytes = range(view.buffer.value(), view.byte_offset.unwrap_or_default().0, view.byte_length.0)?;
            budget.spend(view.byte_length.0, 1)?;
            Ok(bytes.to_vec())
        })
        .collect()
}

/// Moves every image into a buffer view, and returns the paths of those that are missing.
fn embed_images(package: &mut Package, sources: &Sources, budget: &Budget) -> Result<Vec<String>> {
    let mut missing = Vec::new();
    for index in 0..items(&package.json, "images").len() {
        let Some(uri) = package.json["images"][index]["uri"].as_str() else { continue };
        let bytes = match uri::load(uri, sources) {
            Err(Error::Missing(paths)) => {
                missing.extend(paths);
                continue;
            }
            loaded => loaded?.into_owned(),
        };
        // A model may name any file at all, and only an image may be packed into what is passed on.
        if !uri.starts_with("data:") && alpha::media_type(&bytes).is_none() {
            missing.push(uri::path(uri));
            continue;
        }
        budget.spend(bytes.len() as u64, 1)?;
        let name = Some(uri.to_owned()).filter(|uri| !uri.starts_with("data:"));
        let media_type = alpha::media_type(&bytes);
        let view = package.add_view(json!({}), bytes);
        let image = &mut package.json["images"][index];
        remove(image, "uri");
        image["bufferView"] = view.into();
        image["mimeType"] = media_type.or(image["mimeType"].as_str()).unwrap_or("image/png").into();
        if let Some(name) = name.filter(|_| image.get("name").is_none()) {
            image["name"] = name.into();
        }
    }
    Ok(missing)
}
