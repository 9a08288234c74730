use cullery_core::settings::OutOfRange;
use cullery_formats::Error;
use glam::Vec3;

use crate::MAX_COORDINATE;

/// Why some work does not fit its assets, or why an edit cannot be made. It reads as a whole sentence.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Invalid {
    #[error(transparent)]
    Setting(#[from] OutOfRange),
    #[error("{0}")]
    Refused(&'static str),
    /// A refusal whose text names what it is about.
    #[error("{0}")]
    Message(String),
    /// About the part of the work that has this name.
    #[error("{0}: {1}")]
    In(String, Box<Invalid>),
}

impl Invalid {
    pub fn no_mesh_at(node: usize) -> Self {
        Self::Message(format!("The model has no mesh at node {node}."))
    }

    pub fn listed_twice(name: &str) -> Self {
        Self::Message(format!("{name} is listed twice."))
    }

    /// For something that has no size, or is not [in range](is_in_range).
    pub fn misplaced(name: &str) -> Self {
        let km = MAX_COORDINATE / 1000.0;
        Self::Message(format!("{name} must have a size above zero, and lie within {km} km of the origin."))
    }
}

impl From<Invalid> for Error {
    fn from(invalid: Invalid) -> Self {
        Self::Refused(invalid.to_string())
    }
}

pub fn require(condition: bool, otherwise: &'static str) -> Result<(), Invalid> {
    if condition { Ok(()) } else { Err(Invalid::Refused(otherwise)) }
}

/// Whether a point is within [`MAX_COORDINATE`] of the origin along each axis.
pub fn is_in_range(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(MAX_COORDINATE)).all()
}
