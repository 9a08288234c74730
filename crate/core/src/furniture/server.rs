//! The server's culling task: it runs on a clock, and caches its verdicts.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use super::{CullingSettings, Item, Occluders, Piece, Reason, TICKS_PER_SECOND, Verdict};

/// A verdict is reused until the eye or the piece is farther than this from where its rays were cast.
const MAX_REUSE_DISTANCE: f32 = 0.35;
const RAYS: usize = 7;

/// Pieces, and what each player has been told about them.
#[derive(Clone, Debug)]
pub struct Server {
    settings: CullingSettings,
    items: Vec<Item>,
    pieces: Vec<Piece>,
    /// For each piece: its padded size, or why it is shown wherever the player is. It is kept until the piece turns.
    boxes: Vec<Result<Vec2, Reason>>,
    players: Vec<Player>,
    now: u32,
    next_run: u32,
}

#[derive(Clone, Debug)]
struct Player {
    eye: Vec3,
    world: u32,
    /// What the player has been told about each piece.
    states: Vec<PieceState>,
    idle: Option<IdleRun>,
}

/// A run that cast no ray. Until something moves or a verdict expires, each later run would do the same.
#[derive(Clone, Copy, Debug)]
struct IdleRun {
    last_tick: u32,
    reused: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct PieceState {
    verdict: Option<Verdict>,
    cached_rays: Option<CachedRays>,
}

/// When, from where and at what the rays of a verdict were cast.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CachedRays {
    /// Where the player's eye was.
    pub eye: Vec3,
    /// Where the piece was.
    pub position: Vec3,
    /// The padded width and height of its box.
    pub size: Vec2,
    /// The tick in which the rays were cast.
    pub tick: u32,
    is_clear: bool,
}

/// Tells one player's client to stop drawing a piece, or to draw it again.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Packet {
    /// The index of the player.
    pub player: usize,
    /// The index of the piece.
    pub piece: usize,
    /// Whether it is drawn again.
    pub shown: bool,
    /// The view range to set: 0, or the item's own.
    pub view_range: f32,
}

/// What one tick did, over all players.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tick {
    /// The number of this tick. The first is 0.
    pub number: u32,
    /// How many rays were cast. The rest of a piece's seven are skipped once one is clear.
    pub rays: usize,
    /// How many verdicts were reused.
    pub reused: usize,
    /// The packets that were sent.
    pub packets: Vec<Packet>,
}

impl Server {
    /// A server with no pieces and no players yet.
    pub fn new(settings: CullingSettings, items: Vec<Item>) -> Self {
        Self { settings, items, pieces: Vec::new(), boxes: Vec::new(), players: Vec::new(), now: 0, next_run: 0 }
    }

    /// Takes other settings and items. No verdict is reused after this, and the next tick is a run.
    pub fn reload(&mut self, settings: CullingSettings, items: Vec<Item>) {
        self.settings = settings;
        self.items = items;
        self.next_run = self.now;
        self.boxes = self.pieces.iter().map(|piece| self.box_of(piece)).collect();
        for Player { states, idle, .. } in &mut self.players {
            for state in states {
                state.cached_rays = None;
            }
            *idle = None;
        }
    }

    /// Replaces the pieces. One that keeps its id and its item is the same piece, wherever it now is.
    pub fn set_pieces(&mut self, pieces: Vec<Piece>) {
        let is_same = |old: &Piece, new: &Piece| old.id == new.id && old.item == new.item;
        let mut by_id = None;
        let before = pieces.iter().enumerate().map(|(index, new)| {
            let is_at_same_index = self.pieces.get(index).is_some_and(|old| old.id == new.id);
            let build_lookup = || self.pieces.iter().map(|old| &old.id).zip(0..).collect::<BTreeMap<_, usize>>();
            let old = if is_at_same_index { index } else { *by_id.get_or_insert_with(build_lookup).get(&new.id)? };
            is_same(&self.pieces[old], new).then_some(old)
        });
        let before: Vec<_> = before.collect();
        let boxes = pieces.iter().zip(&before).map(|(new, old)| match old {
            Some(old) if self.pieces[*old].yaw == new.yaw => self.boxes[*old],
            _ => self.box_of(new),
        });
        self.boxes = boxes.collect();
        for Player { states, idle, .. } in &mut self.players {
            *idle = None;
            *states = before.iter().map(|old| old.map(|old| states[old]).unwrap_or_default()).collect();
        }
        self.pieces = pieces;
    }

    /// Adds a player, who is shown everything until the next run. Returns their index.
    pub fn join(&mut self, eye: Vec3, world: u32) -> usize {
        self.players.push(Player { eye, world, states: vec![PieceState::default(); self.pieces.len()], idle: None });
        self.players.len() - 1
    }

    /// Removes a player, which lowers the indices of those who joined later. It panics if there is no such player, as
    /// all methods that take a player do.
    pub fn leave(&mut self, player: usize) {
        self.players.remove(player);
    }

    /// Moves a player. It takes effect at the next run.
    pub fn move_player(&mut self, player: usize, eye: Vec3, world: u32) {
        let player = &mut self.players[player];
        player.idle = player.idle.filter(|_| (player.eye, player.world) == (eye, world));
        player.eye = eye;
        player.world = world;
    }

    /// The last verdict on a piece for a player. None until a run has met both.
    pub fn verdict(&self, player: usize, piece: usize) -> Option<Verdict> {
        self.players[player].states.get(piece)?.verdict
    }

    /// Moves the clock on, and runs the check if it is due. All worlds have the same `blocks`. A change to those is
    /// noticed only as verdicts expire.
    pub fn tick(&mut self, blocks: &Occluders) -> Tick {
        let mut tick = Tick { number: self.now, ..Tick::default() };
        if self.now >= self.next_run {
            self.next_run = self.now.saturating_add(self.settings.interval);
            for player in 0..self.players.len() {
                self.run(player, blocks, &mut tick);
            }
        }
        self.now += 1;
        tick
    }

    fn run(&mut self, player: usize, blocks: &Occluders, tick: &mut Tick) {
        let settings = &self.settings;
        let Player { eye, world, states, idle } = &mut self.players[player];
        if let Some(IdleRun { reused, .. }) = idle.filter(|idle| tick.number <= idle.last_tick) {
            tick.reused += reused;
            return;
        }
        let rays_before = tick.rays;
        let mut this_run = IdleRun { last_tick: u32::MAX, reused: 0 };
        for (index, ((piece, size), state)) in self.pieces.iter().zip(&self.boxes).zip(states).enumerate() {
            let distance = eye.distance(piece.position);
            let size = match size {
                Err(Reason::Invalid) => *size,
                _ if piece.world != *world => Err(Reason::OtherWorld),
                _ if distance > settings.tracking_range => Err(Reason::Untracked),
                _ => size.and_then(|size| settings.within_distance(distance).map(|()| size)),
            };
            let still_holds = |old: &CachedRays| {
                tick.number - old.tick <= TICKS_PER_SECOND
                    && old.eye.distance_squared(*eye).max(old.position.distance_squared(piece.position))
                        <= MAX_REUSE_DISTANCE * MAX_REUSE_DISTANCE
            };
            let ray_reason = |is_clear| if is_clear { Reason::RayClear } else { Reason::Occluded };
            let (reason, reused) = match (size, &state.cached_rays) {
                (Err(reason), _) => (reason, false),
                (Ok(_), Some(old)) if still_holds(old) => {
                    this_run = IdleRun {
                        last_tick: this_run.last_tick.min(old.tick + TICKS_PER_SECOND),
                        reused: this_run.reused + 1,
                    };
                    (ray_reason(old.is_clear), true)
                }
                (Ok(size), _) => {
                    let first = settings.first_clear(blocks, *eye, piece.position, size);
                    let eye = *eye;
                    let position = piece.position;
                    let is_clear = first.is_some();
                    state.cached_rays = Some(CachedRays { eye, position, size, tick: tick.number, is_clear });
                    tick.rays += first.map_or(RAYS, |first| first + 1);
                    (ray_reason(is_clear), false)
                }
            };
            let was_shown = state.verdict.is_none_or(|verdict| verdict.shown);
            let shown = if reason.is_skip() { was_shown } else { reason != Reason::Occluded };
            state.verdict = Some(Verdict { shown, reason, reused });
            if shown != was_shown {
                let view_range = piece.item.filter(|_| shown).map(|item| self.items[item].view_range);
                tick.packets.push(Packet { player, piece: index, shown, view_range: view_range.unwrap_or(0.0) });
            }
        }
        tick.reused += this_run.reused;
        *idle = (tick.rays == rays_before).then_some(this_run);
    }

    fn box_of(&self, piece: &Piece) -> Result<Vec2, Reason> {
        let item = self.item_of(piece).filter(|_| piece.position.is_finite()).ok_or(Reason::Invalid)?;
        self.settings.padded_size(item, item.size(piece.yaw))
    }
}

impl Server {
    /// The current settings.
    pub fn settings(&self) -> &CullingSettings {
        &self.settings
    }

    /// The kinds of furniture.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// The placed pieces.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The item of a piece. None if the piece is invalid.
    pub fn item_of(&self, piece: &Piece) -> Option<&Item> {
        self.items.get(piece.item?)
    }

    /// The rays behind the last verdict on a piece for a player. None unless rays decided it.
    pub fn cached_rays(&self, player: usize, piece: usize) -> Option<CachedRays> {
        let PieceState { verdict, cached_rays } = self.players[player].states.get(piece)?;
        cached_rays.filter(|_| verdict.is_some_and(|verdict| verdict.reason >= Reason::RayClear))
    }
}
