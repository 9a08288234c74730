//! The evidence behind the primary piece's verdict, and the properties of the item in hand.

use cullery_core::furniture::{ClientVerdict, Reason, ray_targets};
use glam::IVec3;
use serde::Serialize;
use tsify::Tsify;

use super::{Context, Furniture};
use crate::document::{Properties, tidy};

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PieceDetails {
    pub id: String,
    pub item: String,
    pub world: String,
    pub position: [f32; 3],
    /// Its block as the game's F3 screen shows it, if the build was cut out of a world.
    pub in_world: Option<[i32; 3]>,
    pub yaw: f32,
    /// None until a culling pass has reached the piece.
    pub reason: Option<Reason>,
    pub shown: bool,
    /// How many ticks old the rays were, if the last run reused them. It is told only while the clock is paused.
    pub reused: Option<u32>,
    /// Its item's `cullable` property.
    pub cullable: Option<bool>,
    /// Its width and height, before padding.
    pub size: [f32; 2],
    /// Whether the width, and the height, is a display size, and not the hitbox's.
    pub is_given: [bool; 2],
    pub distance: f32,
    /// The seven rays, or none if the verdict needed no ray.
    pub rays: Vec<RayDetails>,
    /// None if the client's culling is off.
    pub client: Option<ClientVerdict>,
    pub client_reach: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RayDetails {
    pub is_clear: bool,
    /// The names of the see-through blocks that the ray passes.
    pub passed: Vec<String>,
    /// The block that stopped it, in the world's coordinates if the build was cut out of one.
    pub ended_at: Option<(String, [i32; 3])>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ItemDetails {
    pub id: String,
    pub file: String,
    pub hitboxes: usize,
    /// How many boxes its model has. With none, the hitbox stands in.
    pub elements: usize,
    pub layers: Layers,
}

/// The properties that the user has set, over those that hold otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
pub struct Layers {
    pub own: Properties,
    pub below: Properties,
}

impl Furniture {
    pub(super) fn piece_details(&self, context: &Context) -> Option<PieceDetails> {
        let index = self.primary()?;
        let piece = &self.resolved.pieces[index];
        let placed = &self.work.pieces[index];
        let player_camera = self.player_camera(context);
        let item = self.server.item_of(piece).cloned().unwrap_or_default();
        let verdict = self.server.verdict(self.active_player, index);
        let evidence = self.server.cached_rays(self.active_player, index);
        let name = |cell: IVec3| self.voxels.blocks.at(cell).name().to_owned();
        let corner = self.assets.world_corner;
        let traces = evidence.iter().flat_map(|each| {
            ray_targets(each.position, each.size)
                .map(|target| self.voxels.occluders.trace(each.eye, target, self.work.settings.sixth_is_clear))
        });
        let rays = traces.map(|trace| RayDetails {
            is_clear: trace.is_clear,
            passed: trace.passed.into_iter().map(name).collect(),
            ended_at: trace.ended_at.map(|cell| (name(cell), cell.saturating_add(corner.unwrap_or_default()).into())),
        });
        let is_reused = self.clock.paused && verdict.is_some_and(|verdict| verdict.reused);
        Some(PieceDetails {
            id: placed.id.to_string(),
            item: placed.item.to_string(),
            world: self.resolved.worlds[piece.world as usize].clone(),
            position: piece.position.into(),
            in_world: corner.map(|corner| corner.saturating_add(piece.position.floor().as_ivec3()).into()),
            yaw: piece.yaw,
            reason: verdict.map(|verdict| verdict.reason),
            shown: verdict.is_none_or(|verdict| verdict.shown),
            reused: evidence.filter(|_| is_reused).map(|evidence| self.clock.record.now - evidence.tick),
            cullable: item.cullable,
            size: item.size(piece.yaw).to_array().map(tidy),
            is_given: [item.display_width, item.display_height].map(|size| size > 0.0),
            distance: (player_camera.eye.distance(piece.position) * 10.0).round() / 10.0,
            rays: rays.collect(),
            client: self.client.enabled.then(|| self.client.culler(&player_camera)(&item, piece.position)),
            client_reach: self.client.draw_distance(&item),
        })
    }

    pub(super) fn item_details(&self) -> Option<ItemDetails> {
        let catalogue = &self.assets.catalogue;
        let work = &self.work;
        let item = &catalogue.items[self.held_item_index()?];
        let own = work.items.get(&item.id).copied().unwrap_or_default();
        Some(ItemDetails {
            id: item.id.clone(),
            file: item.file.clone(),
            hitboxes: item.hitboxes.len(),
            elements: item.model.len(),
            layers: Layers { own, below: item.properties.or(work.defaults).or(catalogue.defaults) },
        })
    }
}
