//! The mean sunlight over a year on sloping ground, with shadows from the horizon.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::ClimateSettings;
use super::drainage::NEIGHBOURS;
use crate::landscape::Grid;

/// The irradiance above the atmosphere, in W/m².
const SOLAR_CONSTANT: f32 = 1353.0;
/// The sun's declination in the middle of each third of the way from one solstice to the other, in degrees.
const SEASONS: [f32; 3] = [-20.2, 0.0, 20.2];
const HOURS: usize = 24;
/// The fraction of the time that the sun is not behind clouds.
const SUNSHINE: f32 = 0.55;
/// The fraction of the light lost from the direct beam that arrives as diffuse sky light.
const SCATTERED: f32 = 0.3;

/// The mean irradiance, and the fraction of the sky that is visible.
pub fn annual_mean(heights: &Grid, gradients: &Grid<Vec2>, cell: Vec2, climate: ClimateSettings) -> (Grid, Grid) {
    let (beams, diffuse) = sun_beams(climate.latitude);
    let bearings = NEIGHBOURS.map(|[x, y]| Vec2::new(x as f32, y as f32) * cell);
    let nearest_bearing = |beam: &Vec3| {
        let alignment = |direction: &usize| bearings[*direction].normalize().dot(beam.xz());
        (0..8).max_by(|a, b| alignment(a).total_cmp(&alignment(b)))
    };
    let mut light = heights.map_indices(|_| 0.0f32);
    let mut sky_visibility = light.clone();
    let mut horizon = light.clone();
    for (direction, step) in NEIGHBOURS.into_iter().enumerate() {
        find_horizon(heights, step, bearings[direction].length(), &mut horizon);
        // Dozier and Frew (1990).
        for (open, rise) in sky_visibility.values.iter_mut().zip(&horizon.values) {
            *open += 0.125 / (1.0 + rise * rise);
        }
        for beam in beams.iter().filter(|beam| nearest_bearing(beam) == Some(direction)) {
            let level = beam.xz();
            let elevation = beam.y / beam.xz().length().max(1e-6);
            for ((light, gradient), horizon) in light.values.iter_mut().zip(&gradients.values).zip(&horizon.values) {
                // Each beam stands for an hour, so it sets gradually.
                let visibility = ((elevation - horizon) * 8.0 + 1.0).clamp(0.0, 1.0);
                *light += visibility * (beam.y - gradient.dot(level)).max(0.0);
            }
        }
    }
    let total = light.map_indices(|index| {
        light.values[index] / (1.0 + gradients.values[index].length_squared()).sqrt()
            + diffuse * sky_visibility.values[index]
    });
    (total, sky_visibility)
}

/// A vector toward the sun for each hour of daylight, scaled by its part of the annual mean, and the mean diffuse light
/// of the sky. The air attenuates the beam as in Meinel and Meinel (1976).
fn sun_beams(latitude: f32) -> (Vec<Vec3>, f32) {
    let (north, up) = libm::sincosf(latitude.to_radians());
    let mut beams = Vec::new();
    let mut diffuse = 0.0;
    let part = SOLAR_CONSTANT / (HOURS * SEASONS.len()) as f32;
    for (season, hour) in SEASONS.into_iter().flat_map(|season| (0..HOURS).map(move |hour| (season, hour))) {
        let (tilt, level) = libm::sincosf(season.to_radians());
        let (west, noon) = libm::sincosf((hour as f32 + 0.5) / HOURS as f32 * TAU);
        let toward = Vec3::new(-west * level, north * tilt + up * level * noon, north * level * noon - up * tilt);
        if toward.y > 0.0 {
            let direct = SUNSHINE * libm::powf(0.7, libm::powf(toward.y.recip(), 0.678));
            beams.push(toward * part * direct);
            diffuse += toward.y * part * (1.0 - direct) * SCATTERED;
        }
    }
    (beams, diffuse)
}

/// The tangent of the horizon toward `step`, from the upper hull of each line of samples: Dozier, Bruno and Downey
/// (1981).
fn find_horizon(heights: &Grid, [right, down]: [isize; 2], length: f32, horizon: &mut Grid) {
    let Grid { columns, rows, .. } = *heights;
    let moved = |[x, y]: [usize; 2], by: isize| {
        Some([x.wrapping_add_signed(right * by), y.wrapping_add_signed(down * by)])
            .filter(|&[x, y]| x < columns && y < rows)
    };
    let sides = (1..rows - 1).flat_map(|y| [[0, y], [columns - 1, y]]);
    let ends = (0..columns).flat_map(|x| [[x, 0], [x, rows - 1]]).chain(sides).filter(|&at| moved(at, 1).is_none());
    let mut hull: Vec<Vec2> = Vec::new();
    for end in ends {
        hull.clear();
        for (steps, at) in std::iter::successors(Some(end), |&at| moved(at, -1)).enumerate() {
            let here = Vec2::new(steps as f32 * length, heights[at]);
            while let [.., farther, nearer] = hull[..]
                && (nearer - here).perp_dot(farther - here) <= 0.0
            {
                hull.pop();
            }
            horizon[at] = hull.last().map_or(0.0, |top| ((top.y - here.y) / (here.x - top.x)).max(0.0));
            hull.push(here);
        }
    }
}
