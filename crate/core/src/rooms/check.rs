//! Compares what the portals draw with what rays really hit. It shares no reasoning with the search for problems.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::viewpoints::PlayerSize;
use super::{Level, RoomSettings, SampleBudget, View};
use crate::geometry::{Aabb, Camera, Ray, r2_point};
use crate::shard::{Partial, Shard};

const VIEWPOINTS: SampleBudget = SampleBudget { total: 500, min: 4, max: 500 };
const RAYS_PER_VIEW: usize = 256;
const HEADINGS: usize = 5;
/// A walk through a portal stops at these distances to either side, to catch a blink.
const DOORWAY_OFFSETS: [f32; 5] = [0.005, 0.04, 0.12, 0.35, 1.5];
/// Culled objects within this many walker heights each get a ray of their own, however small they are.
const NEARBY_HEIGHTS: f32 = 8.0;
/// A culled surface this close in front of a drawn one does not show as missing.
const COPLANAR_DISTANCE: f32 = 0.005;

/// Objects of one room that are culled in plain sight from another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MisCull {
    /// The room that the camera is in; none outside.
    pub camera_room: Option<usize>,
    /// The room that the objects belong to; none outside.
    pub object_room: Option<usize>,
    /// The culled objects, in rising order.
    pub objects: Vec<usize>,
    /// The camera position from which most is missing.
    pub eye: Vec3,
    /// The direction that the camera looks in there.
    pub forward: Vec3,
    /// How much of that view is missing, from 0 to 1.
    pub missing_fraction: f32,
}

/// What a check found, and what it examined.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LevelCheck {
    /// What is culled in plain sight, worst first.
    pub mis_culls: Vec<MisCull>,
    /// How many viewpoints were checked.
    pub viewpoints: usize,
    /// How many rooms hold one of those viewpoints.
    pub rooms: usize,
}

/// What a check found from some of its viewpoints.
#[derive(Serialize, Deserialize)]
pub struct CheckShard {
    /// By the camera's room and the objects' room.
    found: BTreeMap<(Option<usize>, Option<usize>), Finding>,
    viewpoints: usize,
    rooms: usize,
}

#[derive(Serialize, Deserialize)]
struct Finding {
    /// The view that lacks the most, without its objects.
    worst: MisCull,
    /// The index of its viewpoint. Of two views that lack as much, the earlier is kept.
    viewpoint: usize,
    objects: BTreeSet<usize>,
}

impl CheckShard {
    fn add(&mut self, finding: Finding) {
        let key = (finding.worst.camera_room, finding.worst.object_room);
        let rank = |finding: &Finding| (finding.worst.missing_fraction, Reverse(finding.viewpoint));
        let Some(known) = self.found.get_mut(&key) else {
            self.found.insert(key, finding);
            return;
        };
        if rank(&finding) > rank(known) {
            known.worst = finding.worst;
            known.viewpoint = finding.viewpoint;
        }
        known.objects.extend(finding.objects);
    }

    /// It must hold all shards, merged.
    pub fn finish(self) -> LevelCheck {
        let whole = |Finding { worst, objects, .. }| MisCull { objects: objects.into_iter().collect(), ..worst };
        let mut mis_culls: Vec<_> = self.found.into_values().map(whole).collect();
        mis_culls.sort_by(|a, b| b.missing_fraction.total_cmp(&a.missing_fraction));
        LevelCheck { mis_culls, viewpoints: self.viewpoints, rooms: self.rooms }
    }
}

impl Partial for CheckShard {
    fn merge(&mut self, other: Self) {
        for finding in other.found.into_values() {
            self.add(finding);
        }
    }
}

impl Level {
    /// Finds all that is culled in plain sight. `progress` is called with the fraction done. None if the level has no
    /// surfaces.
    pub fn check(&self, settings: &RoomSettings, progress: impl FnMut(f32)) -> Option<LevelCheck> {
        self.check_shard(settings, Shard::WHOLE, progress).map(CheckShard::finish)
    }

    /// The same from only the viewpoints of one shard.
    pub fn check_shard(
        &self,
        settings: &RoomSettings,
        shard: Shard,
        mut progress: impl FnMut(f32),
    ) -> Option<CheckShard> {
        let player = self.contents.has_surfaces.then(|| self.player_size(settings))?;
        let eyes = self.check_eyes(player);
        let rooms: BTreeSet<_> = eyes.iter().filter_map(|&eye| self.room_at(eye)).collect();
        let mut check = CheckShard { found: BTreeMap::new(), viewpoints: eyes.len(), rooms: rooms.len() };
        for (index, &eye) in eyes.iter().enumerate().filter(|&(index, _)| shard.takes(index)) {
            if (index / shard.count).is_multiple_of(16) {
                progress(index as f32 / eyes.len() as f32);
            }
            let heading = |step: usize| Vec2::from_angle(TAU * (step as f32 + r2_point(index).x) / HEADINGS as f32);
            let horizontal = (0..HEADINGS).map(heading).map(|heading| Vec3::new(heading.x, 0.0, heading.y));
            for camera in horizontal.chain([Vec3::Y, Vec3::NEG_Y]).map(|forward| settings.camera(eye, forward)) {
                let view = self.view(&camera);
                for (object_room, (objects, rays)) in self.find_missing(&camera, &view, index * RAYS_PER_VIEW, player) {
                    let camera_room = view.room;
                    let forward = camera.forward;
                    let missing_fraction = rays as f32 / RAYS_PER_VIEW as f32;
                    let worst =
                        MisCull { camera_room, object_room, objects: Vec::new(), eye, forward, missing_fraction };
                    check.add(Finding { worst, viewpoint: index, objects });
                }
            }
        }
        Some(check)
    }

    fn check_eyes(&self, player: PlayerSize) -> Vec<Vec3> {
        let max_count = VIEWPOINTS.per_room(self.solids.len());
        let viewpoints = (0..self.solids.len())
            .flat_map(|room| self.viewpoints(room, self.spacing(room, max_count, player), player));
        let doorways = self.portals.iter().flat_map(|portal| {
            let centre = portal.polygon.centre();
            let normal = portal.polygon.plane.normal;
            // Not through a window, or through a portal that is set in a solid wall.
            let steps = DOORWAY_OFFSETS
                .into_iter()
                .flat_map(|offset| [offset, -offset])
                .filter(move |&offset| self.contents.tlas().raycast(centre, normal * offset, 1.0).is_none());
            steps.filter_map(move |offset| self.eye_over(centre + normal * offset, player))
        });
        viewpoints.chain(self.outdoor_viewpoints(player)).map(|viewpoint| viewpoint.eye).chain(doorways).collect()
    }

    /// By their room: the objects that are seen but not drawn, and how many of the view's rays hit them.
    fn find_missing(
        &self,
        camera: &Camera,
        view: &View,
        seed: usize,
        player: PlayerSize,
    ) -> BTreeMap<Option<usize>, (BTreeSet<usize>, usize)> {
        let tlas = self.contents.tlas();
        let mut aimed = Vec::new();
        tlas.visit_overlapping(Aabb::around([camera.eye]).grown(player.height * NEARBY_HEIGHTS), |instance| {
            let object = tlas.instances()[instance].object;
            let centre = tlas.instances()[instance].bounds().centre();
            if view.beams.intersects(0, Aabb::around([centre])) && !view.draws(object) {
                aimed.push(((centre - camera.eye).normalize_or(camera.forward), 0));
            }
        });
        let scattered = (0..RAYS_PER_VIEW).map(|ray| (camera.ray_direction(r2_point(seed + ray) * 2.0 - 1.0), 1));

        let mut missed = BTreeMap::<_, (BTreeSet<_>, _)>::new();
        for (direction, weight) in scattered.chain(aimed) {
            let ray = Ray { origin: camera.eye, direction };
            let first = tlas.first_hit(ray, f32::MAX, |hit| hit.opaque || !view.draws(hit.object));
            let Some(first) = first.filter(|first| !view.draws(first.object)) else { continue };
            if tlas
                .first_hit(ray, first.distance + COPLANAR_DISTANCE, |hit| hit.opaque && view.draws(hit.object))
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
