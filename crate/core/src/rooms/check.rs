//! Compares what the portals draw with what rays really meet. It shares no reasoning with the list of faults.

use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::standing::PlayerSize;
use super::{Level, Ration, RoomSettings, View};
use crate::geometry::{Aabb, Camera, Ray, scattered};

const STANDS: Ration = Ration { total: 500, fewest: 4, most: 500 };
const RAYS_A_VIEW: usize = 256;
const HEADINGS: usize = 5;
/// A walk through a portal stops at these distances to either side, to catch a blink.
const THRESHOLDS: [f32; 5] = [0.005, 0.04, 0.12, 0.35, 1.5];
/// Culled objects within this many walker heights each get a ray of their own, however small they are.
const NEARBY: f32 = 8.0;
/// A surface that lies this close before one that is drawn does not show as missing.
const COPLANAR: f32 = 0.005;

/// Objects of one room that are culled in plain sight from another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Vanishing {
    /// The room that the camera is in; none outside.
    pub from: Option<usize>,
    /// The room that the objects belong to; none outside.
    pub of: Option<usize>,
    /// In order.
    pub objects: Vec<usize>,
    /// Where it is seen worst from.
    pub eye: Vec3,
    /// Which way the camera looks there.
    pub forward: Vec3,
    /// How much of that picture is missing, from 0 to 1.
    pub share: f32,
}

/// What a check found, and what it examined.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LevelCheck {
    /// Worst first.
    pub vanishings: Vec<Vanishing>,
    /// How many were looked from.
    pub places: usize,
    /// How many hold one of those.
    pub rooms: usize,
}

impl Level {
    /// All that vanishes in plain sight. `progress` hears the share done. None if there are no surfaces.
    #[doc(hidden)]
    pub fn check(&self, settings: &RoomSettings, mut progress: impl FnMut(f32)) -> Option<LevelCheck> {
        let build = self.contents.has_surfaces.then(|| self.build(settings))?;
        let eyes = self.viewpoints(build);
        let mut found = BTreeMap::new();
        for (number, &eye) in eyes.iter().enumerate() {
            if number % 16 == 0 {
                progress(number as f32 / eyes.len() as f32);
            }
            let turn = |step: usize| Vec2::from_angle(TAU * (step as f32 + scattered(number).x) / HEADINGS as f32);
            let level = (0..HEADINGS).map(turn).map(|heading| Vec3::new(heading.x, 0.0, heading.y));
            for lens in level.chain([Vec3::Y, Vec3::NEG_Y]).map(|forward| settings.lens(eye, forward)) {
                let view = self.view(&lens);
                for (of, (objects, rays)) in self.missed(&lens, &view, number * RAYS_A_VIEW, build) {
                    let from = view.room;
                    let forward = lens.forward;
                    let share = rays as f32 / RAYS_A_VIEW as f32;
                    let here = Vanishing { from, of, objects: Vec::new(), eye, forward, share };
                    let (worst, all) = found.entry((from, of)).or_insert((here.clone(), BTreeSet::new()));
                    all.extend(objects);
                    if share > worst.share {
                        *worst = here;
                    }
                }
            }
        }
        let mut found: Vec<_> =
            found.into_values().map(|(worst, all)| Vanishing { objects: all.into_iter().collect(), ..worst }).collect();
        found.sort_by(|a, b| b.share.total_cmp(&a.share));
        let rooms: BTreeSet<_> = eyes.iter().filter_map(|&eye| self.room_at(eye)).collect();
        Some(LevelCheck { vanishings: found, places: eyes.len(), rooms: rooms.len() })
    }

    fn viewpoints(&self, build: PlayerSize) -> Vec<Vec3> {
        let most = STANDS.each_of(self.solids.len());
        let stands = (0..self.solids.len()).flat_map(|room| self.stands(room, self.spacing(room, most, build), build));
        let thresholds = self.gates.iter().flat_map(|gate| {
            let centre = gate.polygon.centre();
            let normal = gate.polygon.plane.normal;
            // Not through a window, or through a portal that is set in a solid wall.
            let steps = THRESHOLDS
                .into_iter()
                .flat_map(|by| [by, -by])
                .filter(move |&by| self.contents.scenery().touch(centre, normal * by, 1.0).is_none());
            steps.filter_map(move |by| self.eye_over(centre + normal * by, build))
        });
        stands.chain(self.stands_outdoors(build)).map(|stand| stand.eye).chain(thresholds).collect()
    }

    /// By their room, the objects that are seen but not drawn, and how many of the picture's rays met them.
    fn missed(
        &self,
        lens: &Camera,
        view: &View,
        seed: usize,
        build: PlayerSize,
    ) -> BTreeMap<Option<usize>, (BTreeSet<usize>, usize)> {
        let scenery = self.contents.scenery();
        let mut aimed = Vec::new();
        scenery.near(Aabb::around([lens.eye]).grown(build.height * NEARBY), |piece| {
            let object = scenery.pieces()[piece].object;
            let centre = scenery.pieces()[piece].bounds().centre();
            if view.meets(0, Aabb::around([centre])) && !view.draws(object) {
                aimed.push(((centre - lens.eye).normalize_or(lens.forward), 0));
            }
        });
        let spread = (0..RAYS_A_VIEW).map(|ray| (lens.through(scattered(seed + ray) * 2.0 - 1.0), 1));

        let mut missed = BTreeMap::<_, (BTreeSet<_>, _)>::new();
        for (direction, weight) in spread.chain(aimed) {
            let ray = Ray { origin: lens.eye, direction };
            let first = scenery.first(ray, f32::MAX, |strike| strike.opaque || !view.draws(strike.object));
            let Some(first) = first.filter(|first| !view.draws(first.object)) else { continue };
            if scenery
                .first(ray, first.distance + COPLANAR, |strike| strike.opaque && view.draws(strike.object))
                .is_none()
            {
                let (objects, rays) = missed.entry(self.rooms_of(first.object).first().copied()).or_default();
                objects.insert(first.object);
                *rays += weight;
            }
        }
        missed
    }
}
