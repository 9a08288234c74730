//! From inputs to LOD biases.

use serde::Serialize;

use super::{Conflict, DetailRole, PlayMode, Rank, Situation, Weights};

/// The LOD bias that each input adds to one object, in steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct BiasTerms {
    /// Its size on screen, and so the camera's distance and field of view.
    pub size: f32,
    /// The camera's height.
    pub height: f32,
    /// The player's settings.
    pub client: f32,
    /// The player's party or army.
    pub rank: f32,
    /// A unit's own party or army.
    pub own_rank: f32,
    /// RTS mode.
    pub mode: f32,
    /// The fighting in its area.
    pub conflict: f32,
    /// The players and monsters in its area.
    pub crowd: f32,
    /// Slow frames.
    pub frame_rate: f32,
    /// A slow connection.
    pub lag: f32,
}

/// Objects that are alike in these differ only by their size on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Class {
    pub role: DetailRole,
    pub area: usize,
    pub rank: Rank,
}

impl BiasTerms {
    /// The sum of all biases, which is what the thresholds are compared with.
    pub fn total(&self) -> f32 {
        let Self { size, height, client, rank, own_rank, mode, conflict, crowd, frame_rate, lag } = self;
        size + (height + client + rank + own_rank + mode + conflict + crowd + frame_rate + lag)
    }

    /// All biases but those that depend on the camera.
    pub(super) fn for_class(class: Class, weights: &Weights, situation: &Situation) -> Self {
        let Situation { client, bias, .. } = situation;
        let activity = situation.areas.get(class.area).copied().unwrap_or_default();
        let rank_bias = |rank: Rank| [0.0, weights.party, weights.army][rank as usize];
        Self {
            client: if class.role == DetailRole::Effect { client.effects } else { client.geometry },
            rank: rank_bias(situation.rank),
            own_rank: rank_bias(class.rank),
            mode: if situation.mode == PlayMode::Rts { weights.rts } else { 0.0 },
            conflict: match activity.conflict {
                Conflict::Peace => 0.0,
                Conflict::Battle => weights.battle,
                Conflict::Siege => weights.siege,
                Conflict::War => weights.war,
            },
            crowd: weights.crowd * libm::log2f((activity.crowd as f32 / weights.small_crowd as f32).max(1.0)),
            frame_rate: bias.frame_rate,
            lag: bias.lag,
            ..Self::default()
        }
    }
}
