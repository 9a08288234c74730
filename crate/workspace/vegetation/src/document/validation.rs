//! The limits of the work.

use std::ops::RangeInclusive;

use cullery_core::landscape::MAX_VARIANTS;
use cullery_core::settings::Settings;
use cullery_core::vegetation::{Biome, Clearing, Habitat, MAX_SPECIES, Map, Species};
use cullery_document::{Invalid, require};
use glam::Vec2;

use super::{Ground, MAX_CLEARING_POINTS, MAX_RIVER_POINTS, Work};

/// The sides of a terrain, in metres.
const SIDES: RangeInclusive<f32> = 1.0..=200_000.0;
/// The heights of a species, in metres.
pub(super) const HEIGHTS: RangeInclusive<f32> = 0.01..=1000.0;
/// In metres from sea level.
const MAX_ALTITUDE: f32 = 100_000.0;
/// In metres from the terrain's middle.
const MAX_CLEARING_DISTANCE: f32 = 1e7;
/// Past this, merely looking at the candidates takes minutes.
const MAX_CANDIDATES: f32 = 500e6;

impl Work {
    pub fn validate(&self) -> Result<(), Invalid> {
        self.ground.check()?;
        self.weather.check()?;
        let Biome { species, turf, grass, .. } = &*self.biome;
        require(species.len() <= MAX_SPECIES, "A biome may have up to 64 species.")?;
        for (index, own) in species.iter().enumerate() {
            require(!own.name.trim().is_empty(), "A species needs a name.")?;
            if species[..index].iter().any(|other| other.name == own.name) {
                return Err(Invalid::listed_twice(&own.name));
            }
            check_species(own, self.ground.extent).map_err(within(&own.name))?;
        }
        grass.check().map_err(Invalid::from).and_then(|()| check_habitat(turf)).map_err(within("Grass"))?;
        require(
            self.clearings.point_count() <= MAX_CLEARING_POINTS,
            "Clearings may have up to 500,000 points in all.",
        )?;
        for Clearing { paths, width, soft_edge, .. } in self.clearings.all() {
            let is_near = |point: &Vec2| point.abs().cmple(Vec2::splat(MAX_CLEARING_DISTANCE)).all();
            require(paths.iter().flatten().all(is_near), "A clearing lies too far away.")?;
            require((0.0..=10_000.0).contains(width), "A clearing's width must be from 0 to 10 km.")?;
            require((0.0..=10_000.0).contains(soft_edge), "A clearing's soft edge must be from 0 to 10 km.")?;
        }
        let size = self.mask.area.size();
        require(size.is_finite() && size.min_element() >= 0.01, "The mask's rectangle must have a size above zero.")
    }
}

impl Ground {
    fn check(&self) -> Result<(), Invalid> {
        let is_near = |height: &f32| height.abs() <= MAX_ALTITUDE;
        require(
            self.extent.to_array().iter().all(|side| SIDES.contains(side)),
            "A terrain's sides must be from 1 m to 200 km.",
        )?;
        require(
            self.heights.iter().chain(&self.water.level).all(is_near),
            "Heights must be within 100 km of sea level.",
        )?;
        require(self.heights[0] <= self.heights[1], "The height of black must not be above that of white.")?;
        require(self.water.rivers.len() <= 64, "A terrain may have up to 64 rivers.")?;
        for river in &self.water.rivers {
            require(river.points.len() <= MAX_RIVER_POINTS, "A river may have up to 256 points.")?;
            require(
                river.points.iter().all(|point| point.abs().cmple(glam::Vec3::splat(2.0 * MAX_ALTITUDE)).all()),
                "A river lies too far away.",
            )?;
            require((0.1..=10_000.0).contains(&river.width), "A river's width must be from 0.1 m to 10 km.")?;
            require((0.0..=1000.0).contains(&river.depth), "A river's depth must be from 0 to 1,000 m.")?;
        }
        require(self.user_maps.len() <= 16, "A terrain may have up to 16 maps of your own.")?;
        for (index, map) in self.user_maps.iter().enumerate() {
            if self.user_maps[..index].iter().any(|other| other.name == map.name) {
                return Err(Invalid::listed_twice(Map::from_key(&map.name).map_or(&map.name, |map| map.label())));
            }
            require(map.range.iter().all(|end| end.abs() <= 1e9), "Its range is too wide.")
                .map_err(within(&map.name))?;
        }
        self.geology.check()?;
        Ok(self.climate.check()?)
    }
}

fn check_species(species: &Species, extent: Vec2) -> Result<(), Invalid> {
    let settings = species.settings;
    settings.check()?;
    require(settings.min_scale <= settings.max_scale, "The least scale must not be above the most.")?;
    require(species.height.is_none_or(|height| HEIGHTS.contains(&height)), "The height must be from 1 cm to 1 km.")?;
    require(species.models.len() <= MAX_VARIANTS, "It may have up to 8 models.")?;
    require(
        settings.canopy_radius <= settings.spacing * 10.0,
        "The canopy radius may be up to ten times the spacing.",
    )?;
    require(settings.base_radius <= settings.spacing * 4.0, "The base radius may be up to four times the spacing.")?;
    let at_full =
        species.max_count_on(extent.element_product()) / settings.density.max(1e-6) * settings.density.max(0.05);
    require(at_full <= MAX_CANDIDATES, "That spacing is too fine for so large a terrain. Widen it.")?;
    check_habitat(&species.habitat)
}

fn check_habitat(Habitat { rules, patches, .. }: &Habitat) -> Result<(), Invalid> {
    for (index, rule) in rules.iter().enumerate() {
        let is_ordered = rule.min.zip(rule.max).is_none_or(|(min, max)| min <= max);
        require(
            is_ordered && rule.min.iter().chain(&rule.max).all(|end| end.is_finite()),
            "A range must not end below its start.",
        )
        .and(require((0.0..f32::INFINITY).contains(&rule.fade), "A fade must not be negative."))
        .and(require(rules[..index].iter().all(|other| other.map != rule.map), "There are two rules on it."))
        .map_err(within(Map::from_key(&rule.map).map_or(&rule.map, |map| map.label())))?;
    }
    Ok(patches.check()?)
}

fn within(name: &str) -> impl Fn(Invalid) -> Invalid {
    move |cause| Invalid::In(name.into(), cause.into())
}
