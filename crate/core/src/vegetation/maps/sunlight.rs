//! A year of sun on sloping ground, behind its horizons.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::ClimateSettings;
use super::drainage::NEIGHBOURS;
use crate::vegetation::Grid;

/// In W/m².
const SOLAR_CONSTANT: f32 = 1353.0;
/// The sun's declination in the middle of each third of the way from one solstice to the other, in degrees.
const SEASONS: [f32; 3] = [-20.2, 0.0, 20.2];
const HOURS: usize = 24;
/// The share of the time that the sun is not behind clouds.
const SUNSHINE: f32 = 0.55;
/// The share of what does not arrive as a beam that arrives from the whole sky instead.
const SCATTERED: f32 = 0.3;

/// The mean irradiance, and the share of the sky that is seen.
pub fn over_a_year(heights: &Grid, rises: &Grid<Vec2>, cell: Vec2, climate: ClimateSettings) -> (Grid, Grid) {
    let (beams, diffuse) = sun(climate.latitude);
    let bearings = NEIGHBOURS.map(|[x, y]| Vec2::new(x as f32, y as f32) * cell);
    let way_of = |beam: &Vec3| {
        let likeness = |way: &usize| bearings[*way].normalize().dot(beam.xz());
        (0..8).max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
    };
    let [mut light, mut openness, mut horizon] = [(); 3].map(|()| heights.like(|_| 0.0f32));
    for (way, step) in NEIGHBOURS.into_iter().enumerate() {
        find_horizon(heights, step, bearings[way].length(), &mut horizon);
        // Dozier and Frew (1990).
        openness.values.iter_mut().zip(&horizon.values).for_each(|(open, rise)| *open += 0.125 / (1.0 + rise * rise));
        for beam in beams.iter().filter(|beam| way_of(beam) == Some(way)) {
            let level = beam.xz();
            let elevation = beam.y / beam.xz().length().max(1e-6);
            for ((light, rise), horizon) in light.values.iter_mut().zip(&rises.values).zip(&horizon.values) {
                // Each beam stands for an hour, so it sets gradually.
                let seen = ((elevation - horizon) * 8.0 + 1.0).clamp(0.0, 1.0);
                *light += seen * (beam.y - rise.dot(level)).max(0.0);
            }
        }
    }
    let total = light.like(|index| {
        light.values[index] / (1.0 + rises.values[index].length_squared()).sqrt() + diffuse * openness.values[index]
    });
    (total, openness)
}

/// Toward the sun at each hour of daylight, as long as its part of the year's mean; and the mean light of the sky.
/// The air thins the beam as in Meinel and Meinel (1976).
fn sun(latitude: f32) -> (Vec<Vec3>, f32) {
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

/// The tangent of the horizon toward `step`, from the upper hull of each line of samples: Dozier, Bruno and Downey (1981).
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
