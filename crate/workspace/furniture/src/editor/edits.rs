//! Changes to the settings, the pieces and the blocks.

use std::collections::BTreeSet;
use std::sync::Arc;

use cullery_core::furniture::{standing_box, yaw_rotation};
use cullery_core::geometry::{Ray, r2_point};
use cullery_document::Invalid;
use cullery_editor::SharedWork;
use cullery_formats::builds::{Placement, parse_block_kind};
use glam::{IVec3, Vec2, Vec3};

use super::pointing::SNAPPING;
use super::{Context, Furniture, FurnitureEdit};
use crate::document::{BlockEdit, Properties, Work, parse_duration, parse_range, tidy};

const NO_ITEM: Invalid = Invalid::Refused("There is no item to place. Drop Nexo's folder, or an item file.");
/// Scatter gives up after this many tries for each piece.
const MAX_TRIES: usize = 12;

impl SharedWork for Work {
    fn bytes_beyond(&self, other: &Self) -> usize {
        fn unshared_bytes<T>(list: &Arc<Vec<T>>, other: &Arc<Vec<T>>) -> usize {
            if Arc::ptr_eq(list, other) { 0 } else { size_of_val(list.as_slice()) }
        }
        size_of::<Self>()
            + self.items.len() * size_of::<(String, Properties)>()
            + size_of_val(self.walk.as_slice())
            + unshared_bytes(&self.pieces, &other.pieces)
            + unshared_bytes(&self.blocks, &other.blocks)
    }
}

impl Furniture {
    pub(super) fn edit(&mut self, edit: FurnitureEdit, context: &mut Context) -> Result<(), Invalid> {
        let mut work = self.work.clone();
        let selected = self.selection.iter().cloned().collect::<BTreeSet<_>>();
        let label = match edit {
            FurnitureEdit::Settings { settings } => {
                work.settings = settings;
                "changing the settings"
            }
            FurnitureEdit::Interval { text } => {
                work.settings.interval =
                    parse_duration(&text).ok_or(Invalid::Refused("Write the interval as 1t, 5s or 1m."))?;
                "changing the interval"
            }
            FurnitureEdit::Distance { text } => {
                let range =
                    parse_range(&text).ok_or(Invalid::Refused("Write the distance as 0..64, from near to far."))?;
                [work.settings.nearest, work.settings.farthest] = range;
                "changing the distance"
            }
            FurnitureEdit::Properties { item, properties } => {
                match item {
                    Some(item) => _ = work.items.insert(item, properties),
                    None => work.defaults = properties,
                }
                work.items.retain(|_, each| *each != Properties::default());
                "changing a property"
            }
            FurnitureEdit::Occlude { name, occludes } => {
                if occludes {
                    work.occluding.insert(name);
                } else {
                    work.occluding.remove(&name);
                }
                "changing what occludes"
            }
            FurnitureEdit::Place { position, yaw } => {
                let Some(primary) = self.primary().map(|primary| &self.work.pieces[primary]) else { return Ok(()) };
                work = self.with_selection_moved(&work, Vec3::from(position) - primary.position, yaw - primary.yaw);
                "moving"
            }
            FurnitureEdit::World { world } => {
                let pieces = Arc::make_mut(&mut work.pieces).iter_mut().filter(|piece| selected.contains(&piece.id));
                for piece in pieces {
                    piece.world = world.trim().into();
                }
                "moving to another world"
            }
            FurnitureEdit::Duplicate => {
                let copies = self.selected.iter().map(|&index| self.work.pieces[index].clone());
                return self.add(
                    "duplicating",
                    copies.map(|piece| Placement { position: piece.position + Vec3::X, ..piece }).collect(),
                    context,
                );
            }
            FurnitureEdit::Delete => {
                Arc::make_mut(&mut work.pieces).retain(|piece| !selected.contains(&piece.id));
                "deleting"
            }
            FurnitureEdit::ForgetWalk => {
                work.walk.clear();
                "forgetting the walk"
            }
            FurnitureEdit::Fix { problem } => {
                if let Some(fix) = self.problems(context).nth(problem).and_then(|listed| listed.fix.as_ref()) {
                    work.change_item(&fix.0, fix.1);
                }
                "the fix"
            }
            FurnitureEdit::Plan { plan } => {
                if let Some(plan) = self.current_plan(plan, context) {
                    work.follow(plan, &self.assets.catalogue);
                }
                "the recommended settings"
            }
        };
        context.edit_work(label, work)
    }

    /// `start` with the selection moved, and turned by some degrees about the primary piece.
    pub(super) fn with_selection_moved(&self, start: &Work, by: Vec3, turn: f32) -> Work {
        let mut work = start.clone();
        let Some(pivot) = self.primary().and_then(|primary| start.pieces.get(primary)).map(|primary| primary.position)
        else {
            return work;
        };
        if by == Vec3::ZERO && turn == 0.0 {
            return work;
        }
        for &index in self.selected.iter().filter(|&&index| index < start.pieces.len()) {
            let Placement { position, yaw, .. } = &mut Arc::make_mut(&mut work.pieces)[index];
            *position = (pivot + by + yaw_rotation(turn) * (*position - pivot)).map(tidy);
            *yaw = tidy(*yaw + turn).rem_euclid(360.0);
        }
        work
    }

    /// Adds a piece of the item in hand at each position and yaw.
    pub(super) fn place_pieces(&mut self, spots: &[(Vec3, f32)], context: &mut Context) -> Result<(), Invalid> {
        let item: Arc<str> = self.assets.catalogue.items[self.held_item_index().ok_or(NO_ITEM)?].id.as_str().into();
        let world = self
            .pieces_in_world()
            .next()
            .map_or(self.player().world.as_str().into(), |index| self.work.pieces[index].world.clone());
        let placed = |&(position, yaw): &(Vec3, f32)| Placement {
            id: item.clone(),
            item: item.clone(),
            position: position.map(tidy),
            yaw,
            world: world.clone(),
        };
        self.add(if spots.len() > 1 { "scattering" } else { "placing" }, spots.iter().map(placed).collect(), context)
    }

    /// Scatters the item in hand on the floor around a point, clear of other pieces and on this side of the walls.
    pub(super) fn scatter_around(&mut self, centre: Vec3, context: &mut Context) -> Result<(), Invalid> {
        let size = self.models.of(Some(self.held_item_index().ok_or(NO_ITEM)?)).bounds.size();
        let width = size.x.max(size.z).max(0.4);
        let radius = self.scatter.radius;
        let count = self.scatter.count as usize;
        let positions = self.pieces_in_world().map(|index| self.resolved.pieces[index].position);
        let mut taken: Vec<_> = positions.filter(|position| position.distance(centre) < radius + width + 2.0).collect();
        let spot = |number: usize| {
            let Vec2 { x: area, y: around } = r2_point(number);
            let over = centre + Vec3::Y * 1.5;
            let origin = over + yaw_rotation(around * 360.0) * Vec3::Z * area.sqrt() * radius;
            let foot = self.raycast(Ray { origin, direction: Vec3::NEG_Y }, i32::MAX)?.point;
            let is_free = (foot.y - centre.y).abs() <= 1.0
                && self.voxels.occluders.is_clear(over, origin, false)
                && self
                    .voxels
                    .blocks
                    .solids_in(standing_box(foot, Vec2::new(width, size.y)).grown(-0.01))
                    .next()
                    .is_none()
                && taken.iter().all(|other| other.distance(foot) >= width.midpoint(1.0));
            if !is_free {
                return None;
            }
            taken.push(foot);
            Some((foot, ((area * 1000.0) as u32 % 16) as f32 * SNAPPING.angle))
        };
        let spots: Vec<_> = (self.work.pieces.len()..).take(count * MAX_TRIES).filter_map(spot).take(count).collect();
        if spots.is_empty() {
            return Err(Invalid::Refused("There is no room for it there. Try a larger radius."));
        }
        self.place_pieces(&spots, context)
    }

    /// Adds pieces, each with a new id, and selects them.
    fn add(&mut self, label: &'static str, mut pieces: Vec<Placement>, context: &mut Context) -> Result<(), Invalid> {
        let mut work = self.work.clone();
        let taken = self.work.pieces.iter().map(|piece| &*piece.id).collect::<BTreeSet<_>>();
        let mut numbers = 1u32..;
        for piece in &mut pieces {
            let mut ids = numbers.by_ref().map(|number| format!("{}-{number}", piece.item));
            piece.id = ids.find(|id| !taken.contains(id.as_str())).unwrap_or_default().into();
        }
        Arc::make_mut(&mut work.pieces).extend_from_slice(&pieces);
        context.edit_work(label, work)?;
        self.selection = pieces.into_iter().map(|piece| piece.id).collect();
        Ok(())
    }

    pub(super) fn set_block(&self, at: IVec3, state: &str, context: &mut Context) -> Result<(), Invalid> {
        if at.y < 0 {
            return Err(Invalid::Refused("The ground below the build stays as it is."));
        }
        let mut work = self.work.clone();
        let state = parse_block_kind(state).state;
        let edits = Arc::make_mut(&mut work.blocks);
        let label = if state == "air" { "breaking a block" } else { "placing a block" };
        edits.retain(|edit| edit.at != at);
        if self.assets.blocks.at(at).state != state {
            edits.push(BlockEdit { at, state });
        }
        context.edit_work(label, work)
    }
}
