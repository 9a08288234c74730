//! Exports a scene's blocks, piles and HLOD proxies for an engine.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::detail::GroupKind;
use cullery_core::scene::{Mesh, Node, Primitive, Scene, Transform};
use cullery_formats::gltf;
use cullery_proxies::{FlatMesh, Materials, bake_proxy, merge};
use glam::Affine3A;

use super::chains::{ChainReport, ChainedModel};
use crate::document::{Cluster, DetailScene, LodSet, Proxy};

/// About the side of a proxy's texture, in texels.
const BUILDING_TEXELS: f32 = 192.0;
const MODEL_TEXELS: f32 = 48.0;

/// Each group's proxy where the group stands, and each model's block and HLOD proxy in the space of its mesh. What has
/// textures gets them baked onto its proxy. `source` is the glTF scene that `scene` was read from.
pub fn export_proxies(
    source: &Scene,
    scene: &DetailScene,
    lod_set: &LodSet,
    mut progress: impl FnMut(f32),
) -> ChainedModel {
    let mut writer = ProxyWriter {
        scene,
        materials: Materials::new(&scene.materials, &source.images),
        out: Scene { materials: vec![FlatMesh::material()], ..Scene::default() },
        written: BTreeMap::new(),
        reports: Vec::new(),
    };
    let total = (lod_set.clusters.len() + lod_set.chains.len()) as f32;
    for (done, cluster) in lod_set.clusters.iter().enumerate() {
        progress(done as f32 / total);
        // A cave's objects take the colour of its tunnels.
        let (suffix, texels) = match cluster.kind {
            GroupKind::Pile => ("Pile", Some(MODEL_TEXELS)),
            GroupKind::Cave => ("Merged", None),
            _ => ("Shell", Some(BUILDING_TEXELS)),
        };
        let original = || members_of(cluster, scene, lod_set);
        writer.add(
            format!("{}_{suffix}", cluster.name),
            &lod_set.proxies[cluster.proxy],
            cluster.placement,
            texels,
            original,
        );
    }
    writer.close_group("Groups", 0);

    let first = writer.out.nodes.len();
    for (prototype, chain) in
        lod_set.chains.iter().enumerate().filter(|&(index, _)| scene.prototypes[index].node.is_some())
    {
        progress((lod_set.clusters.len() + prototype) as f32 / total);
        for (suffix, proxy) in [("Block", &chain.block), ("Shell", &chain.hlod)] {
            let name = format!("{}_{suffix}", scene.name_of(prototype));
            writer.add(name, proxy, Affine3A::IDENTITY, Some(MODEL_TEXELS), || chain.lods[0].mesh.clone());
        }
    }
    writer.close_group("Library", first);

    let triangles = [0, 1].map(|side| writer.reports.iter().map(|report| report.triangles[side]).sum()).into();
    ChainedModel { glb: gltf::write(&writer.out), meshes: writer.reports, triangles, problems: Vec::new() }
}

/// All that is in a group as one mesh, in the space of its proxy.
fn members_of(cluster: &Cluster, scene: &DetailScene, lod_set: &LodSet) -> Arc<Mesh> {
    let members = cluster.members.iter().map(|&member| &scene.instances[member]);
    let to_proxy = cluster.placement.inverse();
    Arc::new(merge(members.map(|own| (&*lod_set.chains[own.prototype].lods[0].mesh, to_proxy * own.placement))))
}

struct ProxyWriter<'a> {
    scene: &'a DetailScene,
    materials: Materials<'a>,
    out: Scene,
    /// The index of each proxy's mesh in `out`.
    written: BTreeMap<*const Mesh, usize>,
    reports: Vec<ChainReport>,
}

impl ProxyWriter<'_> {
    fn add(
        &mut self,
        name: String,
        proxy: &Proxy,
        placement: Affine3A,
        texels: Option<f32>,
        original: impl FnOnce() -> Arc<Mesh>,
    ) {
        if proxy.mesh.triangles.is_empty() {
            return;
        }
        let mesh = *self.written.entry(Arc::as_ptr(&proxy.mesh)).or_insert_with(|| {
            let original = original();
            let is_textured =
                original.surfaces().any(|own| self.scene.materials[own.material].base_color_texture.is_some());
            let texels = texels.filter(|_| is_textured && self.materials.can_shade(&original));
            let mesh = match texels.and_then(|texels| bake_proxy(&proxy.mesh, &original, &self.materials, texels)) {
                Some(baked) => baked.add_to(&name, &mut self.out),
                None => {
                    let primitives =
                        proxy.mesh.surfaces().map(|own| Primitive { material: 0, ..own.clone() }).collect();
                    Mesh { primitives, ..Mesh::clone(&proxy.mesh) }
                }
            };
            let triangles = vec![original.triangles.len(), mesh.triangles.len()];
            self.reports.push(ChainReport {
                name: name.clone(),
                triangles,
                errors: vec![0.0, proxy.error],
                coverage: Vec::new(),
            });
            self.out.meshes.push(Arc::new(mesh));
            self.out.meshes.len() - 1
        });
        let (scale, rotation, translation) = placement.to_scale_rotation_translation();
        self.out.nodes.push(Node {
            name,
            mesh: Some(mesh),
            transform: Transform { translation, rotation, scale },
            ..Node::default()
        });
    }

    /// Puts the nodes from `first` on under a root.
    fn close_group(&mut self, name: &str, first: usize) {
        let end = self.out.nodes.len();
        self.out.roots.push(end);
        self.out.nodes.push(Node { name: name.into(), children: (first..end).collect(), ..Node::default() });
    }
}
