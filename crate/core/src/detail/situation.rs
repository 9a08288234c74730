//! All that one client knows, other than its camera.

use serde::{Deserialize, Serialize};

use super::LodBias;

/// The size of the group that a unit moves with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Rank {
    /// The unit is alone.
    #[default]
    Individual,
    /// The unit is with a few others.
    Party,
    /// The unit is with many others.
    Army,
}

/// How the game is being played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub enum PlayMode {
    /// The player controls one character.
    #[default]
    Adventure,
    /// The player commands many units.
    Rts,
}

/// How much fighting there is, from the least to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub enum Conflict {
    /// There is no fighting.
    #[default]
    Peace,
    /// Two parties or more are attacking.
    Battle,
    /// An army is attacking.
    Siege,
    /// Two armies or more are attacking.
    War,
}

/// The state of one area. It counts for all that stands there, whether or not the player takes part.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AreaActivity {
    /// How much fighting there is.
    pub conflict: Conflict,
    /// How many players and monsters there are.
    pub crowd: u32,
}

/// A preset of [`ClientOptions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub enum Quality {
    /// Two steps down, and three for effects.
    Low,
    /// One step down.
    Medium,
    /// The policy as it stands.
    High,
    /// One step up.
    Ultra,
}

crate::settings! {
    /// What a player sets for themselves.
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    #[serde(default)]
    pub struct ClientOptions {
        /// Added to the LOD bias of every object but effects.
        geometry: f32 = 0.0, "Mesh bias", -4.0 to 8.0 by 0.25 "";
        /// Added to the LOD bias of every texture.
        textures: f32 = 0.0, "Texture bias", -4.0 to 8.0 by 0.25 "";
        /// Added to the LOD bias of every effect.
        effects: f32 = 0.0, "Effect bias", -4.0 to 8.0 by 0.25 "";
        /// Whether objects may become blocks, piles and HLOD proxies. Without it they only lose polygons, and minor details drop out.
        abstraction: bool = true, "Abstraction";
        /// Whether detail follows the frame rate and the lag.
        automatic: bool = false, "Automatic adjustment";
        /// At 1 it slowly adds a LOD bias of under 1. At 10 it quickly adds up to 8.
        sensitivity: u32 = 5, "Sensitivity", 1 to 10 by 1 "";
        /// The frame rate that it aims for.
        frame_rate: u32 = 60, "Frame rate", 15 to 240 by 1 "fps";
        /// Lag up to this costs no detail.
        tolerated_lag: f32 = 120.0, "Tolerated lag", 10.0 to 1000.0 by 10.0 "ms";
    }
}

/// One client's inputs for one frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Situation {
    /// The player's settings.
    pub client: ClientOptions,
    /// The size of the player's own group.
    pub rank: Rank,
    /// How they play.
    pub mode: PlayMode,
    /// The height of the ground under the camera.
    pub ground: f32,
    /// The bias from a [`FrameRateController`](super::FrameRateController).
    pub bias: LodBias,
    /// The state of each area. Objects name theirs by its index here. One that is not listed is at peace, and empty.
    pub areas: Vec<AreaActivity>,
}

impl Conflict {
    /// What the attacks of some forces in one area amount to.
    pub fn of_attackers(attackers: impl IntoIterator<Item = Rank>) -> Self {
        let mut counts = [0; 3];
        for rank in attackers {
            counts[rank as usize] += 1;
        }
        match (counts[Rank::Party as usize], counts[Rank::Army as usize]) {
            (_, 2..) => Self::War,
            (_, 1) => Self::Siege,
            (2.., _) => Self::Battle,
            _ => Self::Peace,
        }
    }
}

impl ClientOptions {
    /// The options with a preset's biases for polygons, textures and effects.
    pub fn at(self, quality: Quality) -> Self {
        let [geometry, textures, effects] = match quality {
            Quality::Low => [2.0, 2.0, 3.0],
            Quality::Medium => [1.0; 3],
            Quality::High => [0.0; 3],
            Quality::Ultra => [-1.0; 3],
        };
        Self { geometry, textures, effects, ..self }
    }

    /// The preset that they amount to. None if they are custom.
    pub fn quality(self) -> Option<Quality> {
        [Quality::Low, Quality::Medium, Quality::High, Quality::Ultra]
            .into_iter()
            .find(|&quality| self.at(quality) == self)
    }
}
