//! How well a point of the terrain suits a species.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Map, Planting};
use crate::landscape::{Area, Grid};
use crate::math::{Rng, smoothstep};

/// The most samples that are looked at to rule out an area at once.
const MAX_SCANNED: usize = 150;

/// Where a species grows. The weights of its rules, its mask and its patches multiply.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Habitat {
    /// The ranges of map values that it needs.
    pub rules: Vec<Rule>,
    /// The channel of the density mask that it follows.
    pub mask_channel: Option<Channel>,
    /// Whether it grows where that channel is cleared, and not where it is full.
    pub mask_invert: bool,
    /// How it clusters.
    pub patches: PatchSettings,
}

/// A range of one map. The weight is 1 within the range, and falls smoothly to 0 outside it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Rule {
    /// The key of a [`Map`], or the name of a map of the user's.
    pub map: String,
    /// The low end of the range. None leaves it open.
    pub min: Option<f32>,
    /// The high end of the range. None leaves it open.
    pub max: Option<f32>,
    /// How far outside the range the weight reaches 0, in the map's unit.
    pub fade: f32,
}

/// A channel of the density mask.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[expect(missing_docs, reason = "the names say it")]
pub enum Channel {
    #[default]
    Red,
    Green,
    Blue,
    Alpha,
}

crate::settings! {
    /// The noise that breaks a species up into patches.
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    pub struct PatchSettings {
        /// The share of the ground that lies in patches. At 1 there are no gaps.
        cover: f32 = 1.0, "Patch cover", 0.0 to 1.0 by 0.01 "";
        /// About how wide a patch is.
        scale: f32 = 20.0, "Patch scale", 0.5 to 5000.0 by 0.5 "m";
        /// Species with the same seed and scale grow in the same patches.
        seed: u32 = 0, "Patch seed", 0 to 9999 by 1 "";
    }
}

impl Rule {
    pub(crate) fn weight(&self, value: f32) -> f32 {
        RuleRange::new(self).weight(value)
    }
}

/// A rule with no open ends.
#[derive(Clone, Copy)]
struct RuleRange {
    min: f32,
    max: f32,
    fade: f32,
}

impl RuleRange {
    fn new(rule: &Rule) -> Self {
        Self { min: rule.min.unwrap_or(f32::MIN), max: rule.max.unwrap_or(f32::MAX), fade: rule.fade }
    }

    #[inline]
    fn weight(self, value: f32) -> f32 {
        let outside = if value < self.min { self.min - value } else { value - self.max };
        match outside {
            ..=0.0 => 1.0,
            _ if outside >= self.fade => 0.0,
            _ => smoothstep(self.fade, 0.0, outside),
        }
    }
}

/// A habitat with its maps looked up, ready to be sampled. A rule on a missing map is ignored.
pub(super) struct HabitatSampler<'a> {
    planting: &'a Planting,
    habitat: &'a Habitat,
    ranges: Vec<(&'a Grid, RuleRange)>,
    /// The rules on canopy shade, which comes from the plants and not from a map.
    shade_ranges: Vec<RuleRange>,
    /// The maps' resolution.
    cells_per_metre: Vec2,
    /// The level of noise at which patches end.
    patch_threshold: f32,
}

impl<'a> HabitatSampler<'a> {
    pub fn new(planting: &'a Planting, habitat: &'a Habitat) -> Self {
        let maps = &planting.maps;
        let rules = habitat.rules.iter();
        let cover = habitat.patches.cover;
        let is_on_crowns = |rule: &&Rule| rule.map == Map::Shade.key() && maps.get(&rule.map).is_none();
        Self {
            planting,
            habitat,
            ranges: rules.clone().filter_map(|rule| Some((maps.get(&rule.map)?, RuleRange::new(rule)))).collect(),
            shade_ranges: rules.filter(is_on_crowns).map(RuleRange::new).collect(),
            cells_per_metre: maps.heights.cells() / maps.area.size(),
            // The noise is close to a logistic distribution.
            patch_threshold: 0.5 + 0.098 * libm::logf(cover / (1.0 - cover)),
        }
    }

    /// The product of all weights but the shade's. It returns early once that is `cutoff` or less.
    #[inline]
    pub fn weight(&self, at: Vec2, cutoff: f32) -> f32 {
        let maps = &self.planting.maps;
        let point = maps.heights.locate((at - maps.area.min) * self.cells_per_metre);
        let mut weight = 1.0;
        for (grid, range) in &self.ranges {
            weight *= range.weight(grid.interpolate(point));
            if weight <= cutoff {
                return weight;
            }
        }
        weight *= self.mask_weight(at);
        if weight > cutoff {
            weight *= self.patch_weight(at);
        }
        if weight <= cutoff { weight } else { weight * self.planting.clearings.weight(at) }
    }

    /// A quick, conservative test of whether one rule excludes all of `area`.
    pub fn rules_out(&self, area: Area) -> bool {
        let maps = &self.planting.maps;
        let [columns, rows] = maps.heights.sample_ranges(maps.area, area);
        let is_excluded = |(grid, range): &(&Grid, RuleRange)| {
            let all = |test: &dyn Fn(f32) -> bool| {
                rows.clone()
                    .all(|row| grid.values[row * grid.columns..][columns.clone()].iter().all(|&value| test(value)))
            };
            all(&|value| value < range.min - range.fade) || all(&|value| value > range.max + range.fade)
        };
        columns.len() * rows.len() <= MAX_SCANNED && self.ranges.iter().any(is_excluded)
    }

    pub fn depends_on_shade(&self) -> bool {
        !self.shade_ranges.is_empty()
    }

    pub fn shade_weight(&self, shade: f32) -> f32 {
        self.shade_ranges.iter().map(|range| range.weight(shade)).product()
    }

    #[inline]
    pub fn mask_weight(&self, at: Vec2) -> f32 {
        let value = |channel| self.planting.mask.value(at, channel);
        self.habitat
            .mask_channel
            .map(value)
            .map_or(1.0, |value| if self.habitat.mask_invert { 1.0 - value } else { value })
    }

    #[inline]
    pub fn patch_weight(&self, at: Vec2) -> f32 {
        let PatchSettings { cover, scale, seed } = self.habitat.patches;
        if cover >= 1.0 || cover <= 0.0 {
            return cover;
        }
        smoothstep(0.04, -0.04, Rng(self.planting.seed).fork(seed).fbm(at / scale, 2, 0.5) - self.patch_threshold)
    }
}
