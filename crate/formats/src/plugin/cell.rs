//! One cell, as a project keeps it. Whatever a release stored must open in every later one.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Placement, Units};
use crate::limits::MAX_COORDINATE;
use crate::{Result, Sources, versioned};
use crate::{damaged, ensure};

/// Version 2 added occlusion planes.
pub const VERSION: u32 = 2;
const EXTENSION: &str = ".cell";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cell {
    pub version: u32,
    pub plugin: String,
    /// What the top byte of a form id stands for.
    pub files: Vec<String>,
    /// Those of them that were not at hand.
    pub absent: Vec<String>,
    /// Whether the cell comes from one of those, so that only the changes to it are known.
    pub is_partial: bool,
    pub is_interior: bool,
    pub id: u32,
    pub editor_id: Option<String>,
    pub name: Option<String>,
    /// In the order of their form ids.
    pub references: Vec<Reference>,
}

/// In Creation Kit units and radians, as the file has them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Reference {
    pub id: u32,
    pub editor_id: Option<String>,
    pub kind: Kind,
    pub base: u32,
    pub base_name: Option<String>,
    pub base_box: Option<[Vec3; 2]>,
    pub position: Vec3,
    pub rotation: Vec3,
    pub scale: f32,
    pub half_extents: Vec3,
    pub is_disabled: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Kind {
    Room {
        links: Vec<u32>,
        is_sphere: bool,
    },
    Portal {
        rooms: [Option<u32>; 2],
    },
    Object {
        multibound: Option<u32>,
    },
    Multibound,
    OcclusionPlane,
    /// It has a number that is not finite, or is far out of range.
    #[default]
    Unreadable,
}

/// One line of the cell picker.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CellSummary {
    /// Eight hex digits.
    pub form_id: String,
    pub editor_id: Option<String>,
    pub name: Option<String>,
    pub rooms: usize,
    pub portals: usize,
    pub objects: usize,
    pub occlusion_planes: usize,
}

pub fn is_cell(name: &str) -> bool {
    name.ends_with(EXTENSION)
}

impl Cell {
    pub fn read(sources: &Sources) -> Result<Self> {
        let cell: Self = serde_json::from_value(versioned::parse(&sources.model.bytes, VERSION)?)
            .map_err(|cause| damaged!("its cell cannot be read ({cause})"))?;
        ensure!(cell.references.iter().all(Reference::is_valid), "a reference in its cell is out of range");
        Ok(cell)
    }

    /// As the model of a project, named after the plugin and the cell.
    pub fn to_sources(&self) -> serde_json::Result<Sources> {
        let plugin = self.plugin.rsplit_once('.').map_or(self.plugin.as_str(), |(stem, _)| stem);
        let cell = self.editor_id.clone().unwrap_or_else(|| format!("{:08X}", self.id)).replace(['/', '\\'], "_");
        Ok(Sources::single(&format!("{plugin}.{cell}{EXTENSION}"), serde_json::to_vec(self)?))
    }

    pub fn summary(&self) -> CellSummary {
        let count = |is: fn(&Kind) -> bool| self.enabled().filter(|reference| is(&reference.kind)).count();
        CellSummary {
            form_id: format!("{:08X}", self.id),
            editor_id: self.editor_id.clone(),
            name: self.name.clone(),
            rooms: count(|kind| matches!(kind, Kind::Room { .. })),
            portals: count(|kind| matches!(kind, Kind::Portal { .. })),
            objects: count(|kind| matches!(kind, Kind::Object { .. })),
            occlusion_planes: count(|kind| *kind == Kind::OcclusionPlane),
        }
    }

    /// The references that are there when the game starts.
    pub fn enabled(&self) -> impl Iterator<Item = &Reference> {
        self.references.iter().filter(|reference| !reference.is_disabled)
    }
}

impl Reference {
    pub fn name(&self) -> String {
        let kind = match self.kind {
            Kind::Room { .. } => "Room",
            Kind::Portal { .. } => "Portal",
            _ => self.base_name.as_deref().unwrap_or("Object"),
        };
        self.editor_id.clone().unwrap_or_else(|| format!("{kind} {:08X}", self.id))
    }

    /// The size is that of its primitive.
    pub fn placement(&self) -> Placement {
        let size = self.half_extents.abs() * 2.0 * self.scale.abs();
        Placement { position: self.position, rotation: self.rotation.map(f32::to_degrees), size }
    }

    pub fn is_valid(&self) -> bool {
        let Placement { position, rotation, size } = self.placement();
        let most = Vec3::splat(MAX_COORDINATE / Units::CreationKit.length());
        [position, rotation, size, Vec3::splat(self.scale * 1e4)].iter().all(|part| part.abs().cmplt(most).all())
    }
}
