//! Soil, bare rock and scree.

use glam::Vec2;

use super::Drainage;
use crate::landscape::Grid;
use crate::math::smoothstep;

crate::settings! {
    /// The geology that the soil, rock and talus maps are baked for.
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    pub struct GeologySettings {
        /// How deep the soil is on level ground.
        soil: f32 = 1.3, "Soil", 0.1 to 5.0 by 0.05 "m";
        /// The slope at which no soil stays, and cliffs begin.
        cliff_slope: f32 = 42.0, "Cliff slope", 20.0 to 75.0 by 1.0 "°";
    }
}

/// The erosion of level ground, as a fraction of how fast bare rock weathers.
const LEVEL_EROSION: f32 = 0.08;
/// The diffusivity of soil creep over the weathering rate of bare rock, in metres.
const CREEP: f32 = 5.0;
/// Creep follows the hill, and not bumps that are smaller than this many metres.
const HILL_RADIUS: f32 = 5.0;
/// Soil this deep leaves 1/e of the rock bare.
const COVERING_DEPTH: f32 = 0.15;
/// The friction of scree: the tangent of 30°.
const FRICTION: f32 = 0.577;

/// The soil depth at which weathering keeps up with erosion. Weathering falls off exponentially under soil: Heimsath et
/// al. (1997). Creep strips ridges and fills hollows, and runs away toward a critical slope: Roering et al. (1999).
pub fn depth(steepness: &Grid, curvature: &Grid, cell: Vec2, geology: GeologySettings) -> Grid {
    let smooth_curvature = curvature.blurred(HILL_RADIUS / cell);
    let critical = libm::tanf(geology.cliff_slope.to_radians());
    let scale = geology.soil / libm::logf(LEVEL_EROSION);
    steepness.map_indices(|index| {
        let ratio = steepness.values[index] / critical;
        let stability = (1.0 - ratio * ratio).max(1e-3);
        let erosion = (LEVEL_EROSION - CREEP * smooth_curvature.values[index]).max(LEVEL_EROSION / 3.0) / stability;
        (scale * libm::logf(erosion)).max(0.0)
    })
}

pub fn rock(soil: &Grid) -> Grid {
    soil.map_indices(|index| libm::expf(-soil.values[index].max(0.0) / COVERING_DEPTH))
}

/// Heim's energy line (1932): rock that falls from a cliff runs on while the ground stays under a line that drops at
/// the angle of friction. It rests where the slope is gentle enough.
pub fn talus(heights: &Grid, slope: &Grid, rock: &Grid, drainage: &Drainage, geology: GeologySettings) -> Grid {
    let ground = &heights.values;
    let cliff = geology.cliff_slope;
    let mut energy = heights.map_indices(|_| 0.0f32);
    drainage.visit_downhill(|index, neighbours, distances| {
        if energy.values[index] > 0.0 || slope.values[index] > cliff {
            for (next, distance) in neighbours.into_iter().zip(distances) {
                let drop = ground[index] - ground[next];
                if drop > 0.0 {
                    energy.values[next] = energy.values[next].max(energy.values[index] + drop - FRICTION * distance);
                }
            }
        }
    });
    energy.map_indices(|index| {
        let rests = smoothstep(cliff, cliff - 6.0, slope.values[index]) * (1.0 - rock.values[index]);
        smoothstep(0.0, 3.0, energy.values[index]) * rests
    })
}
