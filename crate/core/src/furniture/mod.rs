//! Furniture among blocks, culled for each player as the Nexo plugin for Minecraft servers does it. Lengths are in
//! blocks, and time is in ticks of a twentieth of a second.
//!
//! ```
//! use cullery_core::furniture::{Block, CullingSettings, Item, Occluders, Piece, Reason, Server};
//! use cullery_core::glam::{IVec3, ivec3, vec3};
//!
//! let mut blocks = Occluders::new(IVec3::ZERO, ivec3(8, 4, 4));
//! for cell in 0..16 {
//!     blocks.set(ivec3(3, cell / 4, cell % 4), Block::Occluding);
//! }
//! let chair = Item { display_width: 1.0, display_height: 1.0, ..Item::default() };
//!
//! let mut server = Server::new(CullingSettings::default(), vec![chair]);
//! server.set_pieces(vec![Piece::new("chair-1", 0, vec3(6.5, 0.0, 2.0))]);
//! let player = server.join(vec3(0.5, 1.62, 2.0), 0);
//!
//! // A wall is in the way, so the player is sent a view range of 0.
//! assert_eq!(server.tick(&blocks).packets[0].view_range, 0.0);
//! assert_eq!(server.verdict(player, 0).map(|verdict| verdict.reason), Some(Reason::Occluded));
//! ```

mod advice;
mod blocks;
mod check;
mod client;
mod item;
mod occluders;
mod player;
mod ray_packet;
mod raycast;
mod server;
mod settings;
mod shafts;
mod verdict;
mod viewpoints;
mod visibility;
mod voxel_walk;

pub use advice::{Advice, ItemAdvice, ItemChange, PIECES_PER_MIS_CULL, Plan, Remedy};
pub use blocks::{BlockKind, Blocks, CHUNK, Chunk, cells_in};
pub use check::{CheckReport, CheckScene, CheckSettings, Coverage, CullCounts, MisCull, PADDINGS};
pub use client::{ClientSettings, ClientVerdict};
pub use item::{Item, Piece, standing_box, yaw_rotation};
pub use occluders::{Block, Occluders, Trace};
pub use player::{EYE_HEIGHT, PLAYER_HEIGHT, player_box};
pub use raycast::{BlockHit, cuboid_faces, ray_box_entry};
pub use server::{CachedRays, Packet, Server, Tick};
pub use settings::{CullingSettings, TICKS_PER_SECOND};
pub use verdict::{Reason, Verdict, ray_targets};
