//! The server's clock, and what its last ticks did.

use std::collections::VecDeque;
use std::sync::Arc;

use cullery_core::furniture::{Piece, TICKS_PER_SECOND, Tick};
use serde::Serialize;
use tsify::Tsify;

const TICKS_KEPT: usize = 120;
const PACKETS_KEPT: usize = 200;
/// A clock that has fallen farther behind drops the rest, as a lagging server does.
const MAX_CATCH_UP_TICKS: f32 = 5.0;

#[derive(Default)]
pub struct Clock {
    pub paused: bool,
    /// The part of a tick that has passed since the last.
    accumulator: f32,
    pub record: Ticks,
}

/// What the last ticks did. It changes with every tick, and so is no part of the state.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
pub struct Ticks {
    /// The number of the last tick.
    pub now: u32,
    /// What each recent tick cost, oldest first.
    #[tsify(type = "TickCost[]")]
    pub costs: VecDeque<TickCost>,
    /// The recent packets, newest first.
    #[tsify(type = "SentPacket[]")]
    pub packets: VecDeque<SentPacket>,
    /// How many packets have been sent in all.
    pub sent: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
pub struct TickCost {
    pub rays: usize,
    pub reused: usize,
    pub packets: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SentPacket {
    pub tick: u32,
    /// The number that the player is labelled with.
    pub player: u32,
    #[tsify(type = "string")]
    pub piece: Arc<str>,
    pub view_range: f32,
}

impl Clock {
    /// Moves time on, and returns how many ticks fall due.
    pub fn advance(&mut self, seconds: f32) -> usize {
        let accumulator = self.accumulator + if self.paused { 0.0 } else { seconds * TICKS_PER_SECOND as f32 };
        self.accumulator = accumulator.fract();
        accumulator.min(MAX_CATCH_UP_TICKS) as usize
    }

    pub fn record_tick(&mut self, tick: Tick, pieces: &[Piece], number_of: impl Fn(usize) -> u32) {
        let Ticks { now, costs, packets, sent } = &mut self.record;
        *now = tick.number;
        *sent += tick.packets.len();
        costs.push_back(TickCost { rays: tick.rays, reused: tick.reused, packets: tick.packets.len() });
        costs.drain(..costs.len().saturating_sub(TICKS_KEPT));
        for packet in tick.packets.iter().take(PACKETS_KEPT).rev() {
            let player = number_of(packet.player);
            let piece = pieces[packet.piece].id.clone();
            packets.push_front(SentPacket { tick: tick.number, player, piece, view_range: packet.view_range });
        }
        packets.truncate(PACKETS_KEPT);
    }
}
