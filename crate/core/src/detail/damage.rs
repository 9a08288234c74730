//! From hit points to models, and what follows destruction.

use serde::{Deserialize, Serialize};

crate::settings! {
    /// When an object changes its model. Hit points are in per cent.
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    #[serde(default, deny_unknown_fields)]
    pub struct DamageSettings {
        /// The first damage model shows from here down.
        first: f32 = 75.0, "Damage 1", 1.0 to 99.0 by 1.0 "% HP";
        /// The second shows from here down. An object without one keeps the model before.
        second: f32 = 50.0, "Damage 2", 1.0 to 99.0 by 1.0 "% HP";
        /// The third shows from here down. An object without one keeps the model before.
        third: f32 = 25.0, "Damage 3", 1.0 to 99.0 by 1.0 "% HP";
        /// How long the destroyed model shows.
        destroyed_seconds: f32 = 3.0, "Destroyed for", 0.0 to 600.0 by 0.5 "s";
        /// How long it is then invisible and without bounds, before it meets its fate.
        invisible_seconds: f32 = 2.0, "Invisible for", 0.0 to 600.0 by 0.5 "s";
        /// How long one that respawns waits after that.
        respawn_seconds: f32 = 10.0, "Respawns after", 0.0 to 3600.0 by 1.0 "s";
    }
}

/// What becomes of a destroyed object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub enum Fate {
    /// It leaves the world.
    #[default]
    Leave,
    /// It is moved to a dead area.
    DeadArea,
    /// It keeps its place, and comes back whole.
    Respawn,
}

/// How far gone an object is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub enum Condition {
    /// Its hit points are above the first threshold.
    Whole,
    /// They are at or below the first threshold.
    Damage1,
    /// They are at or below the second threshold.
    Damage2,
    /// They are at or below the third threshold.
    Damage3,
    /// It has just been destroyed.
    Destroyed,
    /// The stage after destruction. From here on it has no model and no bounds.
    Invisible,
    /// It has left the world.
    Left,
    /// It has been moved to the dead area.
    InDeadArea,
    /// It waits in its place to respawn.
    Respawning,
}

/// One object's hit points, and how long it has had none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Health {
    lost: f32,
    dead_for: f32,
}

impl Condition {
    /// Whether it is drawn, and can be bumped into.
    pub fn has_bounds(self) -> bool {
        self <= Self::Destroyed
    }

    /// Which of an object's three damage models and its destroyed model to show, given those that it has.
    /// None is the undamaged one.
    pub fn model<T: Copy>(self, models: [Option<T>; 4]) -> Option<T> {
        models.into_iter().take(self as usize).flatten().last()
    }
}

impl Health {
    /// Its hit points, from 0 to 100.
    pub fn points(self) -> f32 {
        100.0 - self.lost
    }

    /// Takes so many points off, or gives them back if they are negative, which also revives.
    pub fn hit(&mut self, points: f32) {
        self.lost = (self.lost + points).clamp(0.0, 100.0);
        if self.points() > 0.0 {
            self.dead_for = 0.0;
        }
    }

    /// Moves time on. Returns whether more time would change its condition.
    pub fn advance(&mut self, seconds: f32, settings: &DamageSettings, fate: Fate) -> bool {
        if self.points() > 0.0 {
            return false;
        }
        self.dead_for += seconds;
        let gone_for = self.dead_for - settings.destroyed_seconds - settings.invisible_seconds;
        if fate == Fate::Respawn && gone_for >= settings.respawn_seconds {
            *self = Self::default();
        }
        self.points() == 0.0 && (gone_for < 0.0 || fate == Fate::Respawn)
    }

    /// Its condition, from its hit points and the time that it has had none.
    pub fn condition(self, settings: &DamageSettings, fate: Fate) -> Condition {
        match (self.points(), self.dead_for - settings.destroyed_seconds) {
            (0.0, ..0.0) => Condition::Destroyed,
            (0.0, since) if since < settings.invisible_seconds => Condition::Invisible,
            (0.0, _) => [Condition::Left, Condition::InDeadArea, Condition::Respawning][fate as usize],
            (points, _) if points <= settings.third => Condition::Damage3,
            (points, _) if points <= settings.second => Condition::Damage2,
            (points, _) if points <= settings.first => Condition::Damage1,
            _ => Condition::Whole,
        }
    }
}
