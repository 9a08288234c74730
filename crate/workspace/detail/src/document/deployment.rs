//! The areas, forces and players that a scene is previewed with.

use cullery_core::detail::{AreaActivity, ClientOptions, Conflict, GroupKind, PlayMode, Quality, Rank};
use cullery_core::geometry::Aabb;
use cullery_core::settings::Settings;
use cullery_document::{Invalid, MAX_COORDINATE, is_in_range, require};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::DetailScene;

const MAX_OF_EACH: usize = 64;
const MAX_UNITS: u32 = 10_000;

cullery_core::settings! {
    #[derive(Tsify)]
    pub struct StageSettings {
        /// Of the figure that stands in where there is no model of a unit. It also sets the spacing of a formation.
        unit_height: f32 = 1.8, "Height of a unit", 0.05 to 20.0 by 0.05 "m";
        /// What a click takes off, and what a volley does.
        hit: f32 = 25.0, "Hit", 1.0 to 100.0 by 1.0 "% HP";
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Deployment {
    /// Where two overlap, the smaller counts.
    pub districts: Vec<District>,
    pub forces: Vec<Force>,
    /// There is at least one.
    pub players: Vec<Viewer>,
    pub dead_area: Vec2,
    pub settings: StageSettings,
}

/// An area with a state of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct District {
    pub name: String,
    #[tsify(type = "[number, number]")]
    pub at: Vec2,
    pub radius: f32,
    /// The declared level of fighting. Attacks can raise it.
    pub conflict: Conflict,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Players,
    Monsters,
}

/// Some units that stand together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Force {
    pub name: String,
    pub rank: Rank,
    pub side: Side,
    pub count: u32,
    #[tsify(type = "[number, number]")]
    pub at: Vec2,
    pub attacking: bool,
    /// The name of its units' model. Without one, a plain figure.
    pub model: Option<String>,
}

/// One player's client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Viewer {
    pub name: String,
    pub client: ClientOptions,
    pub rank: Rank,
    pub mode: PlayMode,
    /// Players and monsters that are in the player's area besides the forces.
    pub bystanders: u32,
    #[tsify(type = "[number, number, number]")]
    pub eye: Vec3,
    #[tsify(type = "[number, number, number]")]
    pub target: Vec3,
    /// Vertical, in degrees.
    pub field_of_view: f32,
}

impl Viewer {
    pub fn new(name: &str, eye: Vec3, target: Vec3) -> Self {
        Self {
            name: name.into(),
            client: ClientOptions::default(),
            rank: Rank::default(),
            mode: PlayMode::default(),
            bystanders: 0,
            eye,
            target,
            field_of_view: 50.0,
        }
    }

    /// A player with an army, in RTS mode and at medium quality.
    pub fn commander(eye: Vec3, target: Vec3) -> Self {
        let client = ClientOptions::default().at(Quality::Medium);
        Self { client, rank: Rank::Army, mode: PlayMode::Rts, ..Self::new("Commander", eye, target) }
    }
}

impl Force {
    /// A force of the usual size for its rank.
    pub fn new(name: &str, rank: Rank, side: Side, at: Vec2) -> Self {
        Self { name: name.into(), rank, side, count: [1, 5, 60][rank as usize], at, attacking: false, model: None }
    }

    /// Where each unit stands, in rows that face `toward`.
    pub fn unit_positions(&self, toward: Vec2, unit_height: f32) -> impl Iterator<Item = Vec2> {
        let columns = (self.count as f32 * 2.0).sqrt().round().min(self.count as f32) as u32;
        let last = Vec2::new((columns - 1) as f32, ((self.count - 1) / columns) as f32);
        (0..self.count).map(move |unit| {
            let offset = (Vec2::new((unit % columns) as f32, (unit / columns) as f32) - last / 2.0) * unit_height * 0.8;
            self.at + toward.perp() * offset.x - toward * offset.y
        })
    }
}

impl Deployment {
    /// An area over all of a scene and one for each cave, and two players who see all of it.
    pub fn around(scene: &DetailScene) -> Self {
        let bounds = bounds_of(scene);
        let centre = bounds.centre();
        let reaches = scene.instances.iter().map(|each| each.bounds.centre().distance(centre) + each.bounds.radius());
        let radius = reaches.reduce(f32::max).filter(|&reach| reach > 0.0).unwrap_or(f32::MAX).min(bounds.radius());
        let tallest = scene.instances.iter().map(|instance| instance.bounds.size().y).fold(0.0, f32::max);
        // Miniatures get soldiers to match.
        let settings =
            StageSettings { unit_height: (tallest * 8.0).round().clamp(1.0, 36.0) / 20.0, ..Default::default() };
        let district = |name: &str, bounds: Aabb, margin: f32| {
            let at = bounds.centre().xz().round();
            let radius = (bounds.size().xz().length() / 2.0 + margin).ceil();
            District { name: name.into(), at, radius: radius.max(1.0), conflict: Conflict::Peace }
        };
        let caves = scene.groups.iter().filter(|group| group.kind == GroupKind::Cave && !group.bounds.is_empty());
        let caves = caves.take(MAX_OF_EACH / 2).map(|cave| district(&cave.name, cave.bounds, 0.0));
        let from = |up: f32, back: f32| centre + Vec3::new(0.35, up, 1.0).normalize() * radius * back;
        Self {
            districts: [district("Scene", bounds, settings.unit_height * 8.0)].into_iter().chain(caves).collect(),
            forces: Vec::new(),
            players: vec![Viewer::new("Adventurer", from(0.6, 2.4), centre), Viewer::commander(from(1.5, 3.4), centre)],
            dead_area: centre.xz() - Vec2::X * (bounds.size().x / 2.0 + settings.unit_height * 3.0),
            settings,
        }
    }

    /// Puts an army of monsters in front of a scene.
    pub fn add_besiegers(&mut self, scene: &DetailScene) {
        let bounds = bounds_of(scene);
        let at = Vec2::new(bounds.centre().x, bounds.max.z + self.settings.unit_height * 4.0);
        self.forces.push(Force { count: 32, ..Force::new("Besiegers", Rank::Army, Side::Monsters, at) });
    }

    /// The index of the district that holds a point. The rest of the world comes after the last.
    pub fn area_at(&self, point: Vec2) -> usize {
        let around = self.districts.iter().enumerate().filter(|(_, each)| each.at.distance(point) <= each.radius);
        around.min_by(|a, b| a.1.radius.total_cmp(&b.1.radius)).map_or(self.districts.len(), |(index, _)| index)
    }

    /// The fighting and the crowd in each district, and then in the rest of the world.
    pub fn activity(&self) -> Vec<AreaActivity> {
        let areas: Vec<_> = self.forces.iter().map(|force| self.area_at(force.at)).collect();
        let of_area = |area: usize| {
            let forces = || self.forces.iter().zip(&areas).filter(|each| *each.1 == area).map(|each| each.0);
            let attacks = Conflict::of_attackers(forces().filter(|force| force.attacking).map(|force| force.rank));
            let declared = self.districts.get(area).map(|district| district.conflict).unwrap_or_default();
            AreaActivity { conflict: attacks.max(declared), crowd: forces().map(|force| force.count).sum() }
        };
        (0..=self.districts.len()).map(of_area).collect()
    }

    pub fn check(&self) -> Result<(), Invalid> {
        let Self { districts, forces, players, dead_area, settings } = self;
        settings.check()?;
        require(
            districts.len().max(forces.len()).max(players.len()) <= MAX_OF_EACH,
            "There may be up to 64 each of areas, forces and players.",
        )?;
        require(!players.is_empty(), "There must be a player.")?;
        require(
            districts.iter().all(|each| (0.1..=MAX_COORDINATE).contains(&each.radius)),
            "A radius must be from 0.1 m to 100 km.",
        )?;
        require(forces.iter().all(|force| force.count > 0), "A force must have a unit.")?;
        require(
            forces.iter().map(|force| u64::from(force.count)).sum::<u64>() <= u64::from(MAX_UNITS),
            "The forces may have up to 10,000 units in all.",
        )?;
        let mut points =
            districts.iter().map(|each| each.at).chain(forces.iter().map(|each| each.at)).chain([*dead_area]);
        require(
            points.all(|point| is_in_range(point.extend(0.0)))
                && players.iter().all(|player| player.eye.is_finite() && player.target.is_finite()),
            "That must lie within 100 km of the origin.",
        )?;
        for player in players {
            require((10.0..=120.0).contains(&player.field_of_view), "The field of view must be from 10° to 120°.")?;
            require(player.bystanders <= MAX_UNITS, "There may be up to 10,000 others nearby.")?;
            player.client.check()?;
        }
        Ok(())
    }
}

/// An empty scene gets a box around the origin.
fn bounds_of(scene: &DetailScene) -> Aabb {
    Some(scene.bounds()).filter(|bounds| bounds.radius() > 0.0).unwrap_or(Aabb::around([Vec3::ZERO]).grown(1.0))
}
