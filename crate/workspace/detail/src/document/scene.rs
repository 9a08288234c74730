//! The objects of a scene, and the models that they are copies of. They are read from the files, and never stored.

use std::sync::Arc;

use cullery_core::detail::GroupKind;
use cullery_core::geometry::Aabb;
use cullery_core::scene::{Material, Mesh, NodeId};
use cullery_proxies::Thumbnail;
use glam::Affine3A;
use serde::{Deserialize, Serialize};

use super::ModelAssignment;

pub const MAX_INSTANCES: usize = 200_000;
pub const MAX_PROTOTYPES: usize = 5000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DetailScene {
    /// The last is the figure that stands in for a unit, one metre tall.
    pub prototypes: Vec<Prototype>,
    pub instances: Vec<Instance>,
    /// The buildings and caves that the hierarchy names.
    pub groups: Vec<NamedGroup>,
    /// What names and extras say of each model, sorted by name. A model is all the prototypes of one name.
    pub authored: Vec<ModelAssignment>,
    /// The glTF scene's materials. The last is the one that proxies use.
    pub materials: Vec<Material>,
    /// For each of the glTF scene's images.
    pub swatches: Vec<Option<Thumbnail>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Prototype {
    /// An index into [`DetailScene::authored`].
    pub model: usize,
    /// The first node that is a copy of it.
    pub node: Option<NodeId>,
    pub mesh: Arc<Mesh>,
    /// The mesh with the triangles that body masks hide, if they hide any.
    pub unmasked: Option<Arc<Mesh>>,
    /// LODs 1 to 3, where the file has them.
    pub levels: [Option<Arc<Mesh>>; 3],
    pub bounds: Aabb,
    /// From the mesh's space to that of the first copy, standing at the origin.
    pub rest_transform: Affine3A,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Instance {
    pub name: String,
    pub node: NodeId,
    pub prototype: usize,
    pub placement: Affine3A,
    pub bounds: Aabb,
    /// An index into [`DetailScene::groups`].
    pub group: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NamedGroup {
    pub name: String,
    pub kind: GroupKind,
    pub bounds: Aabb,
}

impl DetailScene {
    pub fn proxy_material(&self) -> usize {
        self.materials.len() - 1
    }

    pub fn bounds(&self) -> Aabb {
        self.instances.iter().map(|instance| instance.bounds).collect::<Aabb>()
    }

    /// A model's index in [`authored`](Self::authored).
    pub fn model_index(&self, name: &str) -> Option<usize> {
        self.authored.binary_search_by_key(&name, |each| &each.name).ok()
    }

    /// The index of the first prototype of a name.
    pub fn prototype_named(&self, name: &str) -> Option<usize> {
        let model = self.model_index(name)?;
        self.prototypes.iter().position(|prototype| prototype.model == model)
    }

    pub fn name_of(&self, prototype: usize) -> &str {
        &self.authored[self.prototypes[prototype].model].name
    }
}

impl Prototype {
    /// Its longest side, in metres.
    pub fn size(&self) -> f32 {
        self.bounds.transformed(self.rest_transform).size().max_element()
    }
}
