//! Writes the meshes of LODs and impostors, each once however many nodes have it.

use std::collections::BTreeMap;

use cullery_core::scene::{NodeId, Pose, Scene};
use cullery_formats::Result;
use cullery_formats::gltf::asset::Asset;
use cullery_formats::gltf::package::Package;
use cullery_formats::gltf::schema::items;
use cullery_formats::gltf::{DerivedMesh, MeshSource, append_mesh};
use cullery_proxies::{IMPOSTOR_TRIANGLES, Lod, Materials, bake_impostor, one_sided_error};

use super::reduce::{Source, Step};
use crate::document::up_axis;

/// An impostor has a texture of its own, so the LOD before it must have so many times its triangles.
const MIN_IMPOSTOR_GAIN: usize = 2;

pub struct MeshWriter<'a> {
    asset: &'a Asset,
    scene: &'a Scene,
    materials: Materials<'a>,
    pose: Pose,
    /// The mesh that was written from last, since its LODs come one after another.
    source: Option<(usize, MeshSource<'a>)>,
    /// By the original mesh and the level.
    lods: BTreeMap<(usize, usize), usize>,
    /// The index and the error of each mesh's impostor, if it can have one.
    impostors: BTreeMap<usize, Option<(usize, f32)>>,
}

impl<'a> MeshWriter<'a> {
    pub fn new(asset: &'a Asset, scene: &'a Scene) -> Self {
        let materials = Materials::new(&scene.materials, &scene.images);
        let pose = Pose::rest(scene);
        Self { asset, scene, materials, pose, source: None, lods: BTreeMap::new(), impostors: BTreeMap::new() }
    }

    pub fn write_lod(&mut self, out: &mut Package, mesh: usize, level: usize, name: &str, lod: &Lod) -> Result<usize> {
        if let Some(&written) = self.lods.get(&(mesh, level)) {
            return Ok(written);
        }
        let source = match self.source.take().filter(|(last, _)| *last == mesh) {
            Some((_, source)) => source,
            None => MeshSource::new(self.asset, mesh)?,
        };
        let origins = lod.origins.iter().map(|corner| [corner.vertex, corner.uv_vertex]).collect();
        let written = source.write(out, name, &DerivedMesh { mesh: &lod.mesh, origins, primitives: &lod.primitives });
        self.source = Some((mesh, source));
        self.lods.insert((mesh, level), written);
        Ok(written)
    }

    /// Why a node's mesh can have no impostor.
    pub fn impostor_obstacle(&self, node: NodeId, mesh: usize) -> Option<&'static str> {
        let primitives = items(&self.asset.json()["meshes"][mesh], "primitives");
        if self.scene.nodes[node].skin.is_some() || !self.scene.meshes[mesh].morphs.is_empty() {
            Some("it is skinned or morphed")
        } else if primitives.iter().any(|primitive| primitive["extensions"].get("KHR_materials_variants").is_some()) {
            Some("it has material variants")
        } else if !self.materials.can_shade(&self.scene.meshes[mesh]) {
            Some("its texture is missing, or is no PNG, JPEG or WebP")
        } else {
            None
        }
    }

    /// The step that would follow `steps`. None if it would gain too little.
    pub fn write_impostor(
        &mut self,
        out: &mut Package,
        node: NodeId,
        mesh: usize,
        name: &str,
        steps: &[Step],
    ) -> Option<Step> {
        let original = &self.scene.meshes[mesh];
        if steps.last().map_or(original.triangles.len(), |last| last.triangles) < MIN_IMPOSTOR_GAIN * IMPOSTOR_TRIANGLES
        {
            return None;
        }
        let bake = || {
            let mut own = Scene::default();
            let cards =
                bake_impostor(original, &self.materials, up_axis(self.pose.world[node]))?.add_to(name, &mut own);
            Some((append_mesh(out, name, &cards, &own), one_sided_error(original, &cards)))
        };
        let (written, error) = (*self.impostors.entry(mesh).or_insert_with(bake))?;
        Some(Step {
            level: steps.last().map_or(0, |last| last.level) + 1,
            triangles: IMPOSTOR_TRIANGLES,
            error: steps.iter().map(|step| step.error).fold(error, f32::max),
            source: Source::Impostor(written),
        })
    }
}
