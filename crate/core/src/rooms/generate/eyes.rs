//! Finds where a player can stand, in a level that has no rooms yet.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use super::occluders::{Occluders, Survey};
use crate::geometry::Convex;
use crate::math::Rng;
use crate::rooms::viewpoints::MIN_FLOOR_NORMAL_Y;

/// The distance between eyes, in walker heights.
const SPACING: f32 = 0.6;
/// On more floor than these many eyes cover, they are farther apart, except along the walls.
const MAX_EYES: f32 = 100_000.0;
/// A vast ground plane must not thin out the eyes in the house on it.
const MAX_EYES_PER_TRIANGLE: f32 = 5_000.0;
/// The points that are tried for each eye.
const TRIES: f32 = 3.0;
/// In walker heights. They are those of a player who ducks, so that low passages get rooms too.
const MIN_EYE_HEIGHT: f32 = 0.35;
const EYE_HEIGHT: f32 = 0.72;
const HEADROOM: f32 = 0.75;
/// A ledge, or the top of a wall, has less floor around it than this.
const FOOT_RADIUS: f32 = 0.2;
/// The shares of the horizon that are seen from indoors at most, and from outdoors at least.
const INDOOR_HORIZON: f32 = 0.2;
const OUTDOOR_HORIZON: f32 = 0.7;
/// In walker heights. A level whose walls are lower or taller is taken to have another unit of length.
const MIN_WALL_HEIGHT: f32 = 1.15;
const MAX_WALL_HEIGHT: f32 = 11.0;
/// The share of a wall's height that a fitted walker has. Tall halls have most of a large level's walls.
const SMALL_WALKER_SHARE: f32 = 0.55;
const LARGE_WALKER_SHARE: f32 = 0.4;
/// Of the places from which nothing but the horizon is seen, so many are kept.
const MAX_REMOTE_EYES: usize = 50;

#[derive(Clone, Copy, Debug)]
pub(super) struct Eye {
    pub position: Vec3,
    /// The area of floor that it stands for.
    pub floor: f32,
    /// The share of the horizon that it sees.
    pub horizon: f32,
    /// Whether the faces around it point toward it.
    pub sees_fronts: bool,
}

impl Eye {
    /// Whether it is on a roof or in open land, where rooms would hide nothing.
    pub fn is_outdoors(&self) -> bool {
        self.horizon >= OUTDOOR_HORIZON
    }

    /// It may see out of a window or two.
    pub fn is_indoors(&self) -> bool {
        self.horizon <= INDOOR_HORIZON
    }

    fn is_walled_in(&self) -> bool {
        self.horizon == 0.0
    }
}

/// A cell of the grid that keeps eyes apart.
type Key = [i32; 3];

fn is_floor(normal: Vec3) -> bool {
    normal.y.abs() >= MIN_FLOOR_NORMAL_Y
}

fn is_wall(normal: Vec3) -> bool {
    normal.y.abs() < 0.3
}

/// The `stated` height if that suits the level's walls, and otherwise one that does.
pub(super) fn fit_walker(occluders: &Occluders, stated: f32) -> f32 {
    let samples = occluders.sample(is_wall, occluders.area(is_wall) / 4000.0);
    // The distance to the wall opposite, and the height over the floor halfway there, where no ledge is in the way.
    let measure = |&(point, normal): &(Vec3, Vec3), side: f32| {
        let outward = normal.with_y(0.0) * side;
        let start = point + outward * point.abs().max_element().max(1.0) * 1e-4;
        let width = occluders.raycast(start, outward, f32::MAX)?.distance;
        let height = occluders.raycast(start + outward * width / 2.0, Vec3::NEG_Y, f32::MAX)?.distance;
        let is_joint = width < height * 0.03;
        (!is_joint).then_some(Vec2::new(width, height))
    };
    let [fronts, backs] = [1.0, -1.0].map(|side| Vec::from_iter(samples.iter().filter_map(|each| measure(each, side))));
    let quantile = |side: &[Vec2], axis: usize, share: f32| {
        let mut values: Vec<_> = side.iter().map(|size| size[axis]).collect();
        values.sort_by(f32::total_cmp);
        values.get((values.len() as f32 * share) as usize).copied().unwrap_or_default()
    };
    // In a level that is inside out, the fronts face nothing, or the narrow insides of the walls.
    let is_narrow = |side: &[Vec2]| quantile(side, 0, 0.5) < quantile(side, 1, 0.5) / 2.0;
    let is_inside_out = fronts.len() * 100 < backs.len() || is_narrow(&fronts) && !is_narrow(&backs);
    // Points are spread evenly over a wall's height. Furniture makes the low ones too many, and towers the high ones.
    let typical = quantile(if is_inside_out { &backs } else { &fronts }, 1, 0.5) / 0.5;
    let has_rooms_behind = is_inside_out || fronts.len() * 4 < backs.len();
    let tall = quantile(&fronts, 1, 0.9).max(if has_rooms_behind { quantile(&backs, 1, 0.9) } else { 0.0 }) / 0.9;
    if typical > stated * MAX_WALL_HEIGHT {
        typical * LARGE_WALKER_SHARE
    } else if tall.is_normal() && tall < stated * MIN_WALL_HEIGHT {
        tall * SMALL_WALKER_SHARE
    } else {
        stated
    }
}

/// The eyes within `root`. It also tells `occluders` whether they are inside out.
pub(super) fn find(occluders: &mut Occluders, root: &Convex, walker: f32) -> Vec<Eye> {
    let spacing = walker * SPACING;
    occluders.max_sampled_area = spacing * spacing * MAX_EYES_PER_TRIANGLE;
    let floor_per_eye = (spacing * spacing).max(occluders.area(is_floor) / MAX_EYES);
    let wall_per_eye = (spacing * walker).max(occluders.area(is_wall) / MAX_EYES);
    let on_floors =
        occluders.sample(is_floor, floor_per_eye / TRIES).into_iter().map(|(foot, _)| (foot, floor_per_eye));
    let by_walls = occluders.sample(is_wall, wall_per_eye).into_iter().filter_map(|(point, normal)| {
        let above = point + normal * spacing;
        let drop = occluders.raycast(above, Vec3::NEG_Y, walker * 2.0)?.distance;
        Some((above - Vec3::Y * drop, spacing * spacing))
    });

    let mut rng = Rng(1);
    let mut remote_eyes = 0;
    let mut places = BTreeMap::<Key, (Eye, Survey)>::new();
    for (foot, floor) in on_floors.chain(by_walls) {
        // If all eyes were level, no sight line would cross their plane, and it would pass for a floor.
        let position = foot + Vec3::Y * walker * rng.between(MIN_EYE_HEIGHT, EYE_HEIGHT);
        let key = ((foot + Vec3::Y * walker / 2.0) / Vec3::new(spacing, walker, spacing)).floor().as_ivec3().to_array();
        if places.contains_key(&key) || root.distance(position) >= 0.0 {
            continue;
        }
        let horizon = occluders.horizon(position);
        remote_eyes += usize::from(horizon == 1.0);
        if (horizon < 1.0 || remote_eyes <= MAX_REMOTE_EYES) && can_stand(occluders, foot, walker) {
            let survey = occluders.survey(position);
            places.insert(key, (Eye { position, floor, horizon, sees_fronts: survey.sees_fronts() }, survey));
        }
    }

    let count_indoors =
        |sees: fn(Survey) -> bool| places.values().filter(|(eye, survey)| eye.is_walled_in() && sees(*survey)).count();
    occluders.is_inside_out = count_indoors(Survey::sees_fronts) * 4 < count_indoors(Survey::sees_backs);
    let is_sure = |(eye, survey): &(Eye, Survey)| survey.sees_fronts() || occluders.is_inside_out && eye.is_walled_in();
    let (sure, doubtful): (BTreeMap<_, _>, _) = places.into_iter().partition(|(_, place)| is_sure(place));
    spread(occluders, sure.into_iter().map(|(key, (eye, _))| (key, eye)).collect(), doubtful)
}

fn can_stand(occluders: &Occluders, foot: Vec3, walker: f32) -> bool {
    let eye = foot + Vec3::Y * walker * EYE_HEIGHT;
    let has_floor = |side: Vec3| {
        let hit = occluders.raycast(eye, foot + side * walker * FOOT_RADIUS - eye, 1.5);
        hit.is_some_and(|hit| hit.distance > 0.6)
    };
    occluders.is_clear(foot + Vec3::Y * walker * 0.01, foot + Vec3::Y * walker * HEADROOM)
        && [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].into_iter().all(has_floor)
}

/// Adds the `doubtful` places that a player can walk to. Their faces are merely the wrong way round.
fn spread(occluders: &Occluders, mut eyes: Vec<(Key, Eye)>, mut doubtful: BTreeMap<Key, (Eye, Survey)>) -> Vec<Eye> {
    let mut next = 0;
    while let Some(&([x, y, z], eye)) = eyes.get(next) {
        for step in 0..27 {
            let key =
                [x.saturating_add(step % 3 - 1), y.saturating_add(step / 3 % 3 - 1), z.saturating_add(step / 9 - 1)];
            // Under the open sky, back faces are the outside of a one-sided level.
            let is_reached =
                |(other, _): &&(Eye, Survey)| other.is_walled_in() && occluders.is_clear(eye.position, other.position);
            if let Some(&(other, _)) = doubtful.get(&key).filter(is_reached) {
                doubtful.remove(&key);
                eyes.push((key, other));
            }
        }
        next += 1;
    }
    eyes.into_iter().map(|(_, eye)| eye).collect()
}
