//! The objects of a scene, and the models that they are copies of. Like a scene, it is read again and never stored.

use std::sync::Arc;

use cullery_core::detail::GroupKind;
use cullery_core::geometry::Aabb;
use cullery_core::scene::{Material, Mesh, NodeId};
use cullery_proxies::Swatch;
use glam::Affine3A;
use serde::{Deserialize, Serialize};

use super::Assignment;

pub const MAX_INSTANCES: usize = 200_000;
pub const MAX_PROTOTYPES: usize = 5000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DetailScene {
    /// The last is the figure that stands in for a unit, one metre tall.
    pub designs: Vec<Prototype>,
    pub things: Vec<Instance>,
    /// The buildings and caves that the hierarchy names.
    pub places: Vec<Place>,
    /// What names and extras say: one for each name of a design, in their order.
    pub stated: Vec<Assignment>,
    /// The scene's, of which the last is that of proxies.
    pub materials: Vec<Material>,
    /// For each of its images.
    pub swatches: Vec<Option<Swatch>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Prototype {
    /// A place among the stated assignments.
    pub kind: usize,
    /// The first that has it.
    pub node: Option<NodeId>,
    pub mesh: Arc<Mesh>,
    /// The same with what body masks hide, if they hide any of it.
    pub unmasked: Option<Arc<Mesh>>,
    /// The coarser levels that the file has.
    pub levels: [Option<Arc<Mesh>>; 3],
    pub bounds: Aabb,
    /// From the mesh's space to that of the first copy, standing at the origin.
    pub stance: Affine3A,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Instance {
    pub name: String,
    pub node: NodeId,
    pub design: usize,
    pub placement: Affine3A,
    pub bounds: Aabb,
    pub place: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Place {
    pub name: String,
    pub kind: GroupKind,
    pub bounds: Aabb,
}

impl DetailScene {
    pub fn proxy_material(&self) -> usize {
        self.materials.len() - 1
    }

    pub fn bounds(&self) -> Aabb {
        self.things.iter().map(|thing| thing.bounds).collect::<Aabb>()
    }

    /// Among the stated assignments.
    pub fn place_of(&self, name: &str) -> Option<usize> {
        self.stated.binary_search_by_key(&name, |each| &each.name).ok()
    }

    /// The place of the first design of a name.
    pub fn design_named(&self, name: &str) -> Option<usize> {
        let kind = self.place_of(name)?;
        self.designs.iter().position(|design| design.kind == kind)
    }

    pub fn name_of(&self, design: usize) -> &str {
        &self.stated[self.designs[design].kind].name
    }
}

impl Prototype {
    /// Its longest side, in metres.
    pub fn size(&self) -> f32 {
        self.bounds.transformed(self.stance).size().max_element()
    }
}
