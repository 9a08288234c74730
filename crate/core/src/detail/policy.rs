//! What a designer decides: how much bias each input adds, and the thresholds that the sum is compared with.

use serde::{Deserialize, Serialize};

use super::ClientOptions;
use crate::settings::{OutOfRange, Settings};

/// What an object is to the policy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub enum DetailRole {
    /// Ground and rocks, which are never abstracted.
    Scenery,
    /// The walls of a cave, into which its objects merge.
    Tunnel,
    /// A wall, a roof or a door.
    Piece,
    /// A table, a bed or a barrel.
    Furniture,
    /// Something small, of which many make a pile.
    Item,
    /// A sign, a banner, a flag or a custom part.
    Ornament,
    /// Shelves and racks.
    Container,
    /// Fire, smoke and sparks.
    Effect,
    /// A player or a monster.
    Unit,
}

impl DetailRole {
    /// Whether it is what a building or a cave is made of.
    pub fn is_wall(self) -> bool {
        matches!(self, Self::Piece | Self::Tunnel)
    }

    /// Every role, in the order of declaration.
    pub const ALL: [Self; 9] = [
        Self::Scenery,
        Self::Tunnel,
        Self::Piece,
        Self::Furniture,
        Self::Item,
        Self::Ornament,
        Self::Container,
        Self::Effect,
        Self::Unit,
    ];

    /// Whether it drops out as a minor detail, and so even for a player who has turned abstraction off.
    pub(super) fn is_cosmetic(self) -> bool {
        matches!(self, Self::Ornament | Self::Container | Self::Effect)
    }
}

/// What several objects become together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub enum GroupKind {
    /// Items become one pile.
    Pile,
    /// Pieces become one HLOD proxy, and what stood inside is gone.
    Building,
    /// Objects become part of the tunnels.
    Cave,
    /// A party or an army becomes one mesh.
    Formation,
}

crate::settings! {
    /// The LOD bias that each input adds.
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    #[serde(default, deny_unknown_fields)]
    pub struct Weights {
        /// An object that spans this share of the view's height, or more, loses nothing to distance.
        full_size: f32 = 0.1, "Full-detail size", 0.01 to 1.0 by 0.01 "";
        /// For each halving of its size on screen below that, by distance or by field of view.
        size: f32 = 1.0, "Per halving of size", 0.0 to 4.0 by 0.05 "";
        /// A camera that is no higher over the ground costs nothing.
        low_camera: f32 = 25.0, "Low camera", 1.0 to 500.0 by 1.0 "m";
        /// For each doubling of the camera's height above that.
        height: f32 = 0.75, "Per doubling of height", 0.0 to 4.0 by 0.05 "";
        /// For everything while the player is in a party, and for the units of any party.
        party: f32 = 0.5, "Party", 0.0 to 8.0 by 0.25 "";
        /// For everything while the player is in an army, and for the units of any army.
        army: f32 = 1.25, "Army", 0.0 to 8.0 by 0.25 "";
        /// For everything in RTS mode.
        rts: f32 = 1.0, "RTS mode", 0.0 to 8.0 by 0.25 "";
        /// For everything in an area where there is a battle.
        battle: f32 = 1.5, "Battle", 0.0 to 8.0 by 0.25 "";
        /// For everything in an area under siege.
        siege: f32 = 2.5, "Siege", 0.0 to 8.0 by 0.25 "";
        /// For everything in an area at war.
        war: f32 = 3.5, "War", 0.0 to 8.0 by 0.25 "";
        /// So many players and monsters in an area cost nothing.
        small_crowd: u32 = 40, "Small crowd", 1 to 1000 by 1 "";
        /// For each doubling of the crowd above that.
        crowd: f32 = 0.25, "Per doubling of crowd", 0.0 to 4.0 by 0.05 "";
        /// The camera must come back by twice this before a switch is undone, so that a tremble switches nothing.
        hysteresis: f32 = 0.15, "Hysteresis", 0.0 to 1.0 by 0.05 "";
    }
}

crate::settings! {
    /// The LOD bias at which a group merges, and textures lose detail.
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    #[serde(default, deny_unknown_fields)]
    pub struct Thresholds {
        /// Items that lie together become one pile.
        pile: f32 = 2.5, "Pile", 0.0 to 32.0 by 0.25 "";
        /// The objects in a cave merge into its tunnels.
        cave: f32 = 3.0, "Cave", 0.0 to 32.0 by 0.25 "";
        /// A party or an army becomes one mesh.
        formation: f32 = 6.0, "Formation", 0.0 to 32.0 by 0.25 "";
        /// A building becomes one HLOD proxy, with no interior.
        shell: f32 = 6.0, "Building (HLOD)", 0.0 to 32.0 by 0.25 "";
        /// Textures lose their finest detail.
        reduced_textures: f32 = 2.0, "Reduced textures", 0.0 to 32.0 by 0.25 "";
        /// Textures are little more than colours.
        basic_textures: f32 = 4.0, "Basic textures", 0.0 to 32.0 by 0.25 "";
    }
}

/// The bias at which an object takes each LOD state. The last that is reached counts, and None is never reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct LodThresholds {
    /// The thresholds of the three LODs below the full mesh.
    pub lods: [Option<f32>; 3],
    /// The threshold at which it becomes a block.
    pub block: Option<f32>,
    /// The threshold at which it is no longer drawn.
    pub dropped: Option<f32>,
}

/// The LOD thresholds of each [`DetailRole`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[allow(missing_docs, reason = "each field is a role")]
pub struct RoleThresholds {
    pub scenery: LodThresholds,
    pub tunnel: LodThresholds,
    pub piece: LodThresholds,
    pub furniture: LodThresholds,
    pub item: LodThresholds,
    pub ornament: LodThresholds,
    pub container: LodThresholds,
    pub effect: LodThresholds,
    pub unit: LodThresholds,
}

/// All the rules by which inputs become LOD states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Policy {
    /// How much bias each input adds.
    pub weights: Weights,
    /// The LOD thresholds of single objects.
    pub ladders: RoleThresholds,
    /// The thresholds of groups and textures.
    pub thresholds: Thresholds,
}

/// Why a policy cannot be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each has its message")]
pub enum BadPolicy {
    #[error(transparent)]
    Setting(#[from] OutOfRange),
    #[error("{0:?}: Each threshold must be from 0 to 32.")]
    Range(DetailRole),
    #[error("{0:?}: No threshold may be lower than the one before it.")]
    Order(DetailRole),
    #[error("Textures must be reduced before they become basic.")]
    Textures,
}

impl Policy {
    /// Whether every number is in its range, and in order. Ask this of a policy that comes from a file.
    pub fn check(&self) -> Result<(), BadPolicy> {
        self.weights.check().and(self.thresholds.check())?;
        for role in DetailRole::ALL {
            let values = self.ladders.of(role).to_array().into_iter().flatten();
            if !values.clone().all(|threshold| (0.0..=32.0).contains(&threshold)) {
                return Err(BadPolicy::Range(role));
            }
            if !values.is_sorted() {
                return Err(BadPolicy::Order(role));
            }
        }
        if self.thresholds.reduced_textures > self.thresholds.basic_textures {
            return Err(BadPolicy::Textures);
        }
        Ok(())
    }
}

impl Default for RoleThresholds {
    fn default() -> Self {
        const NEVER: f32 = f32::INFINITY;
        let thresholds = |values: [f32; 5]| {
            let [first, second, third, block, dropped] =
                values.map(|threshold| threshold.is_finite().then_some(threshold));
            LodThresholds { lods: [first, second, third], block, dropped }
        };
        Self {
            scenery: thresholds([2.0, 4.0, 6.0, NEVER, NEVER]),
            tunnel: thresholds([3.0, NEVER, NEVER, NEVER, NEVER]),
            piece: thresholds([1.5, 2.5, 3.5, 5.0, NEVER]),
            furniture: thresholds([1.0, 2.0, 3.0, 4.5, 7.0]),
            item: thresholds([1.0, 2.0, 3.0, NEVER, 6.0]),
            ornament: thresholds([1.0, 1.75, NEVER, NEVER, 2.5]),
            container: thresholds([1.0, 1.75, NEVER, NEVER, 2.5]),
            effect: thresholds([1.0, 2.0, 3.0, NEVER, 4.0]),
            unit: thresholds([1.5, 3.0, 4.5, 7.0, NEVER]),
        }
    }
}

impl RoleThresholds {
    /// The LOD thresholds of a role.
    pub fn of(&self, role: DetailRole) -> LodThresholds {
        let Self { scenery, tunnel, piece, furniture, item, ornament, container, effect, unit } = self;
        *[scenery, tunnel, piece, furniture, item, ornament, container, effect, unit][role as usize]
    }
}

impl LodThresholds {
    /// The thresholds without those that a player has turned off.
    pub fn for_client(self, role: DetailRole, client: &ClientOptions) -> Self {
        if client.abstraction {
            self
        } else {
            Self { block: None, dropped: self.dropped.filter(|_| role.is_cosmetic()), ..self }
        }
    }

    /// The five thresholds in order: the three LODs, the block and the drop.
    pub fn to_array(self) -> [Option<f32>; 5] {
        let [first, second, third] = self.lods;
        [first, second, third, self.block, self.dropped]
    }
}

impl Thresholds {
    /// The bias at which a group of this kind merges.
    pub fn of(&self, kind: GroupKind) -> f32 {
        match kind {
            GroupKind::Pile => self.pile,
            GroupKind::Building => self.shell,
            GroupKind::Cave => self.cave,
            GroupKind::Formation => self.formation,
        }
    }
}
