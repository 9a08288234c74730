//! Temperature and precipitation.

use glam::Vec2;

use crate::landscape::Grid;

crate::settings! {
    /// The climate that the temperature, precipitation and sunlight maps are baked for.
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    pub struct ClimateSettings {
        /// North of the equator. It sets the path of the sun, and the temperature at sea level.
        latitude: f32 = 47.0, "Latitude", -85.0 to 85.0 by 0.5 "°";
        /// How much warmer the region is than the rest of its latitude.
        warmth: f32 = 5.0, "Warmth", -25.0 to 25.0 by 0.5 "°C";
        /// How fast the air cools with height.
        lapse_rate: f32 = 6.5, "Lapse rate", 0.0 to 100.0 by 0.5 "°C/km";
        /// On the lowest ground, over a year.
        rainfall: f32 = 900.0, "Rainfall", 0.0 to 6000.0 by 10.0 "mm";
        /// Where the rain comes from: 0 is north, and 90 is east.
        wind_from: f32 = 270.0, "Prevailing wind", 0.0 to 360.0 by 5.0 "°";
        /// A stronger wind wets the slopes that face it more, and dries those behind.
        wind_speed: f32 = 8.0, "Wind speed", 0.0 to 30.0 by 0.5 "m/s";
    }
}

/// Air flows over any relief that is narrower than this many metres.
const AIRFLOW_RADIUS: f32 = 400.0;
/// How long rain drifts, in seconds.
const FALLOUT_SECONDS: f32 = 30.0;
/// The updraught that doubles the rain, in m/s.
const DOUBLING_UPDRAUGHT: f32 = 2.5;
/// Low hills make no cloud. A relief of this many metres has half the effect of a mountain range.
const HALF_EFFECT_RELIEF: f32 = 500.0;
/// The rise in height that doubles the rain, in metres.
const DOUBLING_HEIGHT: f32 = 2500.0;

impl ClimateSettings {
    /// The mean temperature of the latitude by North's Legendre fit (1975), less the lapse with height.
    pub(super) fn temperature(self, heights: &Grid) -> Grid {
        let sine = libm::sinf(self.latitude.to_radians());
        let at_sea = 14.9 - 14.0 * (3.0 * sine * sine - 1.0) + self.warmth;
        heights.map_indices(|index| at_sea - self.lapse_rate * heights.values[index] / 1000.0)
    }

    /// January's temperature, by the seasonal term of North and Coakley (1979).
    pub(super) fn january(self, temperature: &Grid) -> Grid {
        let swing = 15.5 * libm::sinf(self.latitude.to_radians());
        temperature.map_indices(|index| temperature.values[index] - swing)
    }

    /// Smith's upslope model (1979), with the rain carried downwind as it falls, and a linear gain with height.
    pub(super) fn precipitation(self, heights: &Grid, cell: Vec2) -> Grid {
        let size = heights.cells() * cell;
        let (east, north) = libm::sincosf(self.wind_from.to_radians());
        let radius = AIRFLOW_RADIUS.min(size.min_element() / 12.0);
        let downwind = Vec2::new(-east, north);
        let smooth = heights.blurred(radius / cell).blurred(radius / cell);
        let [lowest, highest] = heights.range();
        let fallout_distance = (self.wind_speed * FALLOUT_SECONDS).min(radius);
        let step = radius.max(cell.max_element());
        let relief_factor = (highest - lowest) / (highest - lowest + HALF_EFFECT_RELIEF);
        Grid::from_fn(heights.columns, heights.rows, |x, y| {
            let ground = |along: f32| smooth.sample(heights.uv_of(x, y) + downwind * (along - fallout_distance) / size);
            let updraught = self.wind_speed * (ground(step) - ground(-step)) / (2.0 * step);
            let lifted = (1.0 + relief_factor * updraught / DOUBLING_UPDRAUGHT).clamp(0.25, 3.0);
            self.rainfall * lifted * (1.0 + (smooth[[x, y]] - lowest) / DOUBLING_HEIGHT)
        })
    }
}

/// The aridity index of UNEP (1992), with evaporation by Hargreaves's radiation formula (1975).
pub fn aridity(precipitation: &Grid, temperature: &Grid, sunlight: &Grid) -> Grid {
    /// The millimetres that a W/m² would evaporate in a year.
    const EVAPORATED: f32 = 12.87;
    precipitation.map_indices(|index| {
        let potential_evaporation = 0.0135 * (temperature.values[index] + 17.8) * sunlight.values[index] * EVAPORATED;
        precipitation.values[index] / potential_evaporation.max(50.0)
    })
}
