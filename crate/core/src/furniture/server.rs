//! The check as a task that runs on a clock, and remembers.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use super::{CullingSettings, Item, Occluders, Piece, Reason, TICKS_A_SECOND, Verdict};

/// A verdict is reused until the eye or the piece is farther than this from where its rays were cast.
const STILL: f32 = 0.35;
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
    /// For each piece.
    memories: Vec<Memory>,
    calm: Option<Calm>,
}

/// The last run cast no ray. Until something moves or a verdict expires, each would do the same.
#[derive(Clone, Copy, Debug)]
struct Calm {
    last_tick: u32,
    reused: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Memory {
    verdict: Option<Verdict>,
    evidence: Option<Evidence>,
}

/// When, from where and at what the rays of a verdict were cast.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evidence {
    pub eye: Vec3,
    pub position: Vec3,
    pub size: Vec2,
    pub tick: u32,
    is_clear: bool,
}

/// Tells one player's client to stop drawing a piece, or to draw it again.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Packet {
    /// A place among the players.
    pub player: usize,
    /// A place among the pieces.
    pub piece: usize,
    /// Whether it is drawn again.
    pub shown: bool,
    /// 0, or the item's own.
    pub view_range: f32,
}

/// What one tick did, over all players.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tick {
    /// The first tick is 0.
    pub number: u32,
    /// How many were cast. The rest of a piece's seven are left once one is clear.
    pub rays: usize,
    /// How many verdicts were reused.
    pub reused: usize,
    /// What was sent.
    pub packets: Vec<Packet>,
}

impl Server {
    /// With no pieces and no players yet.
    pub fn new(settings: CullingSettings, items: Vec<Item>) -> Self {
        Self { settings, items, pieces: Vec::new(), boxes: Vec::new(), players: Vec::new(), now: 0, next_run: 0 }
    }

    /// Takes other settings and items. No verdict is reused after this, and the next tick is a run.
    pub fn reload(&mut self, settings: CullingSettings, items: Vec<Item>) {
        self.settings = settings;
        self.items = items;
        self.next_run = self.now;
        self.boxes = self.pieces.iter().map(|piece| self.box_of(piece)).collect();
        for Player { memories, calm, .. } in &mut self.players {
            memories.iter_mut().for_each(|memory| memory.evidence = None);
            *calm = None;
        }
    }

    /// Replaces the pieces. One that keeps its id and its item is the same piece, wherever it now is.
    pub fn set_pieces(&mut self, pieces: Vec<Piece>) {
        let is_same = |old: &Piece, new: &Piece| old.id == new.id && old.item == new.item;
        let mut by_id = None;
        let before = pieces.iter().enumerate().map(|(place, new)| {
            let in_place = self.pieces.get(place).is_some_and(|old| old.id == new.id);
            let index = || self.pieces.iter().map(|old| &old.id).zip(0..).collect::<BTreeMap<_, usize>>();
            let old = if in_place { place } else { *by_id.get_or_insert_with(index).get(&new.id)? };
            is_same(&self.pieces[old], new).then_some(old)
        });
        let before: Vec<_> = before.collect();
        let boxes = pieces.iter().zip(&before).map(|(new, old)| match old {
            Some(old) if self.pieces[*old].yaw == new.yaw => self.boxes[*old],
            _ => self.box_of(new),
        });
        self.boxes = boxes.collect();
        for Player { memories, calm, .. } in &mut self.players {
            *calm = None;
            *memories = before.iter().map(|old| old.map(|old| memories[old]).unwrap_or_default()).collect();
        }
        self.pieces = pieces;
    }

    /// Adds a player, who is shown everything until the next run. Returns their place.
    pub fn join(&mut self, eye: Vec3, world: u32) -> usize {
        self.players.push(Player { eye, world, memories: vec![Memory::default(); self.pieces.len()], calm: None });
        self.players.len() - 1
    }

    /// Those who joined later move up a place. It panics if there is no such player, as the methods below do.
    pub fn leave(&mut self, player: usize) {
        self.players.remove(player);
    }

    /// It counts from the next run on.
    pub fn move_player(&mut self, player: usize, eye: Vec3, world: u32) {
        let player = &mut self.players[player];
        player.calm = player.calm.filter(|_| (player.eye, player.world) == (eye, world));
        player.eye = eye;
        player.world = world;
    }

    /// None until a run has met both.
    pub fn verdict(&self, player: usize, piece: usize) -> Option<Verdict> {
        self.players[player].memories.get(piece)?.verdict
    }

    /// Moves the clock on, and runs the check if it is due. All worlds have the same `blocks`. A change to those is
    /// noticed only as verdicts expire.
    pub fn tick(&mut self, blocks: &Occluders) -> Tick {
        let mut tick = Tick { number: self.now, ..Tick::default() };
        if self.now >= self.next_run {
            self.next_run = self.now.saturating_add(self.settings.interval);
            (0..self.players.len()).for_each(|player| self.run(player, blocks, &mut tick));
        }
        self.now += 1;
        tick
    }

    fn run(&mut self, player: usize, blocks: &Occluders, tick: &mut Tick) {
        let settings = &self.settings;
        let Player { eye, world, memories, calm } = &mut self.players[player];
        if let Some(Calm { reused, .. }) = calm.filter(|calm| tick.number <= calm.last_tick) {
            tick.reused += reused;
            return;
        }
        let rays_before = tick.rays;
        let mut now = Calm { last_tick: u32::MAX, reused: 0 };
        for (place, ((piece, size), memory)) in self.pieces.iter().zip(&self.boxes).zip(memories).enumerate() {
            let distance = eye.distance(piece.position);
            let size = match size {
                Err(Reason::Invalid) => *size,
                _ if piece.world != *world => Err(Reason::OtherWorld),
                _ if distance > settings.tracking_range => Err(Reason::Untracked),
                _ => size.and_then(|size| settings.within_distance(distance).map(|()| size)),
            };
            let still_holds = |old: &Evidence| {
                tick.number - old.tick <= TICKS_A_SECOND
                    && old.eye.distance_squared(*eye).max(old.position.distance_squared(piece.position))
                        <= STILL * STILL
            };
            let of_rays = |is_clear| if is_clear { Reason::RayClear } else { Reason::Occluded };
            let (reason, reused) = match (size, &memory.evidence) {
                (Err(reason), _) => (reason, false),
                (Ok(_), Some(old)) if still_holds(old) => {
                    now = Calm { last_tick: now.last_tick.min(old.tick + TICKS_A_SECOND), reused: now.reused + 1 };
                    (of_rays(old.is_clear), true)
                }
                (Ok(size), _) => {
                    let first = settings.first_clear(blocks, *eye, piece.position, size);
                    let eye = *eye;
                    let position = piece.position;
                    let is_clear = first.is_some();
                    memory.evidence = Some(Evidence { eye, position, size, tick: tick.number, is_clear });
                    tick.rays += first.map_or(RAYS, |first| first + 1);
                    (of_rays(is_clear), false)
                }
            };
            let was_shown = memory.verdict.is_none_or(|verdict| verdict.shown);
            let shown = if reason.is_skip() { was_shown } else { reason != Reason::Occluded };
            memory.verdict = Some(Verdict { shown, reason, reused });
            if shown != was_shown {
                let own = piece.item.filter(|_| shown).map(|item| self.items[item].view_range);
                tick.packets.push(Packet { player, piece: place, shown, view_range: own.unwrap_or(0.0) });
            }
        }
        tick.reused += now.reused;
        *calm = (tick.rays == rays_before).then_some(now);
    }

    fn box_of(&self, piece: &Piece) -> Result<Vec2, Reason> {
        let item = self.item_of(piece).filter(|_| piece.position.is_finite()).ok_or(Reason::Invalid)?;
        self.settings.box_of(item, item.size(piece.yaw))
    }
}

#[doc(hidden)]
impl Server {
    pub fn settings(&self) -> &CullingSettings {
        &self.settings
    }

    pub fn items(&self) -> &[Item] {
        &self.items
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub fn item_of(&self, piece: &Piece) -> Option<&Item> {
        self.items.get(piece.item?)
    }

    /// None unless rays decided.
    pub fn evidence(&self, player: usize, piece: usize) -> Option<Evidence> {
        let Memory { verdict, evidence } = self.players[player].memories.get(piece)?;
        evidence.filter(|_| verdict.is_some_and(|verdict| verdict.reason >= Reason::RayClear))
    }
}
