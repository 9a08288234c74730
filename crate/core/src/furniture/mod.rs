//! Furniture among blocks, culled for each player as the Nexo plugin for Minecraft servers does it. Lengths are in
//! blocks, and time is in ticks of a twentieth of a second.
//!
//! ```
//! use cullery_core::furniture::{Block, CullingSettings, Item, Occluders, Piece, Reason, Server};
//! use cullery_core::glam::{IVec3, ivec3, vec3};
//!
//! let mut blocks = Occluders::new(IVec3::ZERO, ivec3(8, 4, 4));
//! (0..16).for_each(|cell| blocks.set(ivec3(3, cell / 4, cell % 4), Block::Occluding));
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

#[doc(hidden)]
mod advice;
#[doc(hidden)]
mod blocks;
#[doc(hidden)]
mod check;
#[doc(hidden)]
mod client;
mod exposure;
mod item;
mod occluders;
mod packet;
mod server;
mod settings;
mod shafts;
#[doc(hidden)]
mod sight;
#[doc(hidden)]
mod standing;
mod verdict;
mod viewpoints;
mod walk;

pub use item::{Item, Piece};
pub use occluders::{Block, Occluders};
pub use server::{Packet, Server, Tick};
pub use settings::CullingSettings;
pub use verdict::{Reason, Verdict};
#[doc(hidden)]
pub use {
    advice::{Advice, Culprit, Plan},
    blocks::{BlockKind, Blocks, CHUNK, Chunk, cells_in},
    check::{CheckSettings, Coverage, Findings, MisCull, PADDINGS, Survey, Tally},
    client::{ClientSettings, ClientVerdict},
    item::{standing_box, turn_of},
    occluders::{MAX_SEE_THROUGH, Trace},
    server::Evidence,
    settings::TICKS_A_SECOND,
    sight::{Landing, cuboid_faces, entry},
    standing::{EYE_HEIGHT, PLAYER_HEIGHT, body_at},
    verdict::ray_targets,
};
