//! How well a place suits a species.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::rng::Rng;
use super::{Area, Grid, Map, Planting, smoothstep};

/// The most samples that are looked at to rule out an area at once.
const MAX_SCANNED: usize = 150;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Habitat {
    pub rules: Vec<Rule>,
    /// The channel of the density mask that it follows.
    pub mask_channel: Option<Channel>,
    /// Whether it grows where that channel is cleared, and not where it is full.
    pub mask_invert: bool,
    pub patches: PatchSettings,
}

/// The weight is 1 within the range, and eases to 0 over the fade outside it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Rule {
    /// The key of a [`Map`], or the name of a map of the user's.
    pub map: String,
    pub min: Option<f32>,
    pub max: Option<f32>,
    pub fade: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Channel {
    #[default]
    Red,
    Green,
    Blue,
    Alpha,
}

crate::settings! {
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
    pub fn weight(&self, value: f32) -> f32 {
        Band::of(self).weight(value)
    }
}

/// A rule with no open ends.
#[derive(Clone, Copy)]
struct Band {
    min: f32,
    max: f32,
    fade: f32,
}

impl Band {
    fn of(rule: &Rule) -> Self {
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

/// A habitat with its maps at hand. A rule on a map that is not there has no say.
pub(super) struct Judge<'a> {
    planting: &'a Planting,
    habitat: &'a Habitat,
    bands: Vec<(&'a Grid, Band)>,
    /// On the shade of crowns, which is not in a map.
    shade: Vec<Band>,
    /// Samples of the maps to a metre.
    fineness: Vec2,
    /// The level of noise at which patches end.
    shoreline: f32,
}

impl<'a> Judge<'a> {
    pub fn new(planting: &'a Planting, habitat: &'a Habitat) -> Self {
        let maps = &planting.maps;
        let rules = habitat.rules.iter();
        let cover = habitat.patches.cover;
        let is_on_crowns = |rule: &&Rule| rule.map == Map::Shade.key() && maps.get(&rule.map).is_none();
        Self {
            planting,
            habitat,
            bands: rules.clone().filter_map(|rule| Some((maps.get(&rule.map)?, Band::of(rule)))).collect(),
            shade: rules.filter(is_on_crowns).map(Band::of).collect(),
            fineness: maps.heights.cells() / maps.area.size(),
            // The noise is close to a logistic distribution.
            shoreline: 0.5 + 0.098 * libm::logf(cover / (1.0 - cover)),
        }
    }

    /// The product of all weights but the shade's. It stops at any that is `enough` or less.
    #[inline]
    pub fn weight(&self, at: Vec2, enough: f32) -> f32 {
        let maps = &self.planting.maps;
        let spot = maps.heights.spot((at - maps.area.min) * self.fineness);
        let mut weight = 1.0;
        for (grid, band) in &self.bands {
            weight *= band.weight(grid.blend(spot));
            if weight <= enough {
                return weight;
            }
        }
        weight *= self.masked(at);
        if weight <= enough { weight } else { weight * self.patched(at) }
    }

    /// Whether one rule is seen at a glance to leave nothing in `area`.
    pub fn rules_out(&self, area: Area) -> bool {
        let maps = &self.planting.maps;
        let [columns, rows] = maps.heights.span(maps.area, area);
        let is_excluded = |(grid, band): &(&Grid, Band)| {
            let all = |test: &dyn Fn(f32) -> bool| {
                rows.clone()
                    .all(|row| grid.values[row * grid.columns..][columns.clone()].iter().all(|&value| test(value)))
            };
            all(&|value| value < band.min - band.fade) || all(&|value| value > band.max + band.fade)
        };
        columns.len() * rows.len() <= MAX_SCANNED && self.bands.iter().any(is_excluded)
    }

    pub fn minds_shade(&self) -> bool {
        !self.shade.is_empty()
    }

    pub fn shaded(&self, shade: f32) -> f32 {
        self.shade.iter().map(|band| band.weight(shade)).product()
    }

    #[inline]
    pub fn masked(&self, at: Vec2) -> f32 {
        let value = |channel| self.planting.mask.value(at, channel);
        self.habitat
            .mask_channel
            .map(value)
            .map_or(1.0, |value| if self.habitat.mask_invert { 1.0 - value } else { value })
    }

    #[inline]
    pub fn patched(&self, at: Vec2) -> f32 {
        let PatchSettings { cover, scale, seed } = self.habitat.patches;
        if cover >= 1.0 || cover <= 0.0 {
            return cover;
        }
        smoothstep(0.04, -0.04, Rng(self.planting.seed).of(seed).fractal(at / scale, 2, 0.5) - self.shoreline)
    }
}
