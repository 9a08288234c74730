use cullery_formats::{Error, Result};
use serde::Deserialize;
use tsify::Tsify;

use crate::document::ChainSettings;

const MAX_LODS: usize = 8;
/// Errors in pixels are for a view of this height.
pub const SCREEN_HEIGHT: f32 = 1080.0;
/// Twice the tangent of half of that view's vertical field, which is 60°.
const VIEW_HEIGHT_PER_METRE: f32 = 1.154_700_5;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct ChainOptions {
    pub targets: LodTargets,
    /// The geometric error that LOD 1 may have, in percent of a mesh's size. Zero sets no limit.
    pub error_limit: f32,
    /// The error at which a LOD takes over.
    pub pixel_error: f32,
    /// Whether the LODs that an artist made are made again too.
    pub replace: bool,
    pub output: ChainOutput,
}

/// How the LODs are written.
#[derive(Clone, Copy, Debug, Default, Deserialize, Tsify)]
#[serde(default)]
pub struct ChainOutput {
    pub layout: LodLayout,
    /// Whether an impostor is the last LOD of each rigid mesh that gains by one.
    pub impostors: bool,
    pub compress: bool,
}

/// One number for each LOD.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum LodTargets {
    /// The share of each mesh's triangles that stays.
    Ratios(Vec<f32>),
    /// The most triangles that the whole model may draw.
    Triangles(Vec<usize>),
    /// The distance in metres from which its error is within the pixel error.
    Distances(Vec<f32>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum LodLayout {
    /// `MSFT_lod`. A viewer without that extension draws LOD 0 alone.
    #[default]
    MsftLod,
    /// Nodes from `Name_LOD0` on, under one parent. A viewer draws them all.
    Siblings,
}

impl Default for ChainOptions {
    fn default() -> Self {
        Self::from(ChainSettings::default())
    }
}

impl From<ChainSettings> for ChainOptions {
    fn from(settings: ChainSettings) -> Self {
        Self {
            targets: LodTargets::Ratios(settings.shares().into()),
            error_limit: settings.error_limit,
            pixel_error: 1.0,
            replace: false,
            output: ChainOutput::default(),
        }
    }
}

impl LodTargets {
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Ratios(list) | Self::Distances(list) => list.len(),
            Self::Triangles(list) => list.len(),
        }
    }
}

impl ChainOptions {
    pub fn check(&self) -> Result<()> {
        let (is_valid, wanted) = match &self.targets {
            LodTargets::Ratios(list) => (
                list.iter().all(|&ratio| ratio > 0.0 && ratio <= 1.0) && list.is_sorted_by(|a, b| a >= b),
                "ratios, each above 0, at most 1, and no higher than the one before",
            ),
            LodTargets::Triangles(list) => (
                !list.contains(&0) && list.is_sorted_by(|a, b| a >= b),
                "triangle budgets, each above 0, and no higher than the one before",
            ),
            LodTargets::Distances(list) => (
                list.iter().all(|&metres| metres > 0.0 && metres.is_finite()) && list.is_sorted(),
                "distances, each above 0, and no lower than the one before",
            ),
        };
        if !is_valid || !(1..=MAX_LODS).contains(&self.targets.len()) {
            return Err(Error::Unsupported(format!("needs one to eight {wanted}.")));
        }
        Ok(())
    }

    /// The error limit as a fraction of a mesh's size, if there is one.
    pub fn limit(&self) -> Option<f32> {
        (self.error_limit > 0.0).then_some(self.error_limit / 100.0)
    }

    /// The error in metres that is the pixel error at a distance.
    pub fn error_at(&self, distance: f32) -> f32 {
        self.pixel_error * distance * VIEW_HEIGHT_PER_METRE / SCREEN_HEIGHT
    }
}
