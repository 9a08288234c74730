//! The part of a document that outlives the page, in a project file or an autosave.
//!
//! Whatever a release stored must open in every later one. A change to the JSON of [`Work`] or of
//! anything in it needs a new version, and a default for each new field or else a migration.
//!
//! Format 2 added parts, clip files, each garment's fit, `exposed` in a mask, `decidesFit`, `imported`, added
//! textures, a moved object's `pivot`, a species' `height` and a reading's `verbatim`.

use cullery_core::body::Item;
use cullery_core::detail::BadPolicy;
use cullery_core::scene::{NodeId, Part};
use cullery_core::settings::OutOfRange;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::detail::DetailSection;
use crate::vegetation::VegetationSection;
use crate::{Document, MAX_COORDINATE, MAX_PORTALS, MAX_ROOMS, Work};

pub const FORMAT_VERSION: u32 = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stored {
    pub version: u32,
    pub model: String,
    pub work: Work,
    #[serde(default)]
    pub parts: Option<StoredParts>,
}

/// The parts that a character's meshes are split into.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StoredParts {
    /// The number that the work knows the first by. It follows the garments' unmatched bones, of which another
    /// release may find more or fewer.
    first_node: NodeId,
    list: Vec<Part>,
}

impl Stored {
    /// The same work in the present format.
    pub fn migrated(mut self) -> Self {
        if let Some(section) = self.work.vegetation.as_mut().filter(|_| self.version < 2) {
            section.reading.verbatim = true;
            section.ground.own_maps.iter_mut().for_each(|map| map.verbatim = true);
        }
        Self { version: FORMAT_VERSION, ..self }
    }
}

/// Why some work cannot belong to a scene.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Invalid {
    #[error(transparent)]
    Setting(#[from] OutOfRange),
    #[error(transparent)]
    Policy(#[from] BadPolicy),
    #[error("A layer must be from 0 to {}.", Item::TOP_LAYER)]
    Layer,
    #[error("The model's unit must be from a micrometre to 1,000 km.")]
    Unit,
    #[error("The weight of the morph “{0}” must be from -10 to 10.")]
    Morph(String),
    #[error("The model has no mesh at node {0}.")]
    Node(NodeId),
    #[error("{0} is listed twice.")]
    Repeated(String),
    #[error("The parts of {0} do not hold each of its triangles once.")]
    Parts(String),
    #[error("A mask has more triangles than {0}.")]
    Mask(String),
    #[error("{0} must have a size above zero, and lie within {km} km of the origin.", km = MAX_COORDINATE / 1000.0)]
    Placement(String),
    #[error("A level may have up to {MAX_ROOMS} rooms and {MAX_PORTALS} portals.")]
    TooManyRooms,
    /// About the species, the grass, the map, the role or the model of this name.
    #[error("{0}: {1}")]
    In(String, Box<Invalid>),
    /// An edit that cannot be made, and why not.
    #[error("{0}")]
    Refused(&'static str),
}

pub(crate) fn require(holds: bool, otherwise: &'static str) -> Result<(), Invalid> {
    if holds { Ok(()) } else { Err(Invalid::Refused(otherwise)) }
}

pub(crate) fn is_near(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(MAX_COORDINATE)).all()
}

impl Document {
    pub fn stored(&self) -> Stored {
        let list: Vec<_> = self.parts.iter().map(|(_, part)| part.clone()).collect();
        let parts = (!list.is_empty()).then(|| StoredParts { first_node: self.parts.first_node(), list });
        Stored { version: FORMAT_VERSION, model: self.model.clone(), work: self.work.clone(), parts }
    }

    /// Puts stored work back on a new document of its model and wardrobe.
    pub fn restore(self, stored: Stored) -> Result<Self, Invalid> {
        let first_node = stored.parts.as_ref().map(|parts| parts.first_node);
        let mut restored = self.with_parts(stored.parts.map(|parts| parts.list).unwrap_or_default())?;
        restored.work = stored.work;
        if let Some(first_node) = first_node {
            restored.work.body.shift_nodes(first_node, restored.parts.first_node());
        }
        restored.validate().map(|()| restored)
    }

    /// Whether the work fits the files.
    pub fn validate(&self) -> Result<(), Invalid> {
        let Work { morphs, body, rooms, furniture, vegetation, detail, .. } = &self.work;
        if let Some((name, _)) = morphs.iter().find(|(_, weight)| !(-10.0..=10.0).contains(*weight)) {
            return Err(Invalid::Morph(name.clone()));
        }
        body.check(&self.scene)?;
        rooms.iter().try_for_each(|rooms| rooms.check(&self.scene))?;
        vegetation.iter().try_for_each(VegetationSection::check)?;
        detail.iter().try_for_each(DetailSection::check)?;
        furniture.iter().try_for_each(|furniture| furniture.check(&self.venue))
    }
}
