//! Changes to the settings, the pieces and the blocks.

use std::collections::BTreeSet;

use std::sync::Arc;

use cullery_core::furniture::{standing_box, turn_of};
use cullery_core::geometry::{Ray, scattered};
use cullery_document::Invalid;
use cullery_document::furniture::{BlockEdit, FurnitureSection, Placed, Properties, kind_of, range_of, ticks_of, tidy};
use glam::{IVec3, Vec2, Vec3};

use super::pointing::SNAPPING;
use super::{Furniture, FurnitureEdit};
use crate::command::Command;
use crate::workspace::Context;

const NO_ITEM: Invalid = Invalid::Refused("There is no item to place. Drop Nexo's folder, or an item file.");
/// Scatter gives up after this many tries for each piece.
const TRIES: usize = 12;

impl Furniture {
    pub(super) fn commit(
        &self,
        label: &'static str,
        section: FurnitureSection,
        context: &mut Context,
    ) -> Result<(), Invalid> {
        context.edit((label, Command::Furniture(Box::new(section))))
    }

    pub(super) fn edit(&mut self, edit: FurnitureEdit, context: &mut Context) -> Result<(), Invalid> {
        let mut section = self.section.clone();
        let chosen = self.selection.iter().cloned().collect::<BTreeSet<_>>();
        let label = match edit {
            FurnitureEdit::Settings { settings } => {
                section.settings = settings;
                "changing the settings"
            }
            FurnitureEdit::Interval { text } => {
                section.settings.interval =
                    ticks_of(&text).ok_or(Invalid::Refused("Write the interval as 1t, 5s or 1m."))?;
                "changing the interval"
            }
            FurnitureEdit::Distance { text } => {
                let range =
                    range_of(&text).ok_or(Invalid::Refused("Write the distance as 0..64, from near to far."))?;
                [section.settings.nearest, section.settings.farthest] = range;
                "changing the distance"
            }
            FurnitureEdit::Properties { item, properties } => {
                *item.map_or(&mut section.defaults, |item| section.items.entry(item).or_default()) = properties;
                section.items.retain(|_, each| *each != Properties::default());
                "changing a property"
            }
            FurnitureEdit::Occlude { name, occludes } => {
                section.occluding.remove(&name);
                section.occluding.extend(occludes.then_some(name));
                "changing what occludes"
            }
            FurnitureEdit::Place { position, yaw } => {
                let Some(chief) = self.chief().map(|chief| &self.section.pieces[chief]) else { return Ok(()) };
                section = self.carried(&section, Vec3::from(position) - chief.position, yaw - chief.yaw);
                "moving"
            }
            FurnitureEdit::World { world } => {
                let pieces = Arc::make_mut(&mut section.pieces).iter_mut().filter(|piece| chosen.contains(&piece.id));
                pieces.for_each(|piece| piece.world = world.trim().into());
                "moving to another world"
            }
            FurnitureEdit::Duplicate => {
                let copies = self.chosen.iter().map(|&place| self.section.pieces[place].clone());
                return self.add(
                    "duplicating",
                    copies.map(|piece| Placed { position: piece.position + Vec3::X, ..piece }).collect(),
                    context,
                );
            }
            FurnitureEdit::Delete => {
                Arc::make_mut(&mut section.pieces).retain(|piece| !chosen.contains(&piece.id));
                "deleting"
            }
            FurnitureEdit::ForgetWalk => {
                section.walk.clear();
                "forgetting the walk"
            }
            FurnitureEdit::Fix { problem } => {
                let remedy = self.issues(context).nth(problem).and_then(|issue| issue.remedy.as_ref());
                remedy.inspect(|remedy| remedy.apply(&mut section));
                "the fix"
            }
            FurnitureEdit::Plan { plan } => {
                self.checked
                    .as_ref()
                    .and_then(|checked| checked.remedies.get(plan))
                    .inspect(|remedy| remedy.apply(&mut section));
                "the recommended settings"
            }
        };
        self.commit(label, section, context)
    }

    /// `start` with the selection moved, and turned by some degrees about the chief piece.
    pub(super) fn carried(&self, start: &FurnitureSection, by: Vec3, turn: f32) -> FurnitureSection {
        let mut section = start.clone();
        let Some(pivot) = self.chief().and_then(|chief| start.pieces.get(chief)).map(|chief| chief.position) else {
            return section;
        };
        for &place in
            self.chosen.iter().filter(|&&place| place < start.pieces.len() && (by != Vec3::ZERO || turn != 0.0))
        {
            let Placed { position, yaw, .. } = &mut Arc::make_mut(&mut section.pieces)[place];
            *position = (pivot + by + turn_of(turn) * (*position - pivot)).map(tidy);
            *yaw = tidy(*yaw + turn).rem_euclid(360.0);
        }
        section
    }

    /// The item in hand, at each position and yaw.
    pub(super) fn put_down(&mut self, spots: &[(Vec3, f32)], context: &mut Context) -> Result<(), Invalid> {
        let item: Arc<str> = self.venue.catalogue.items[self.held().ok_or(NO_ITEM)?].id.as_str().into();
        let world = self
            .here()
            .next()
            .map_or(self.visitor().world.as_str().into(), |place| self.section.pieces[place].world.clone());
        let placed = |&(position, yaw): &(Vec3, f32)| Placed {
            id: item.clone(),
            item: item.clone(),
            position: position.map(tidy),
            yaw,
            world: world.clone(),
        };
        self.add(if spots.len() > 1 { "scattering" } else { "placing" }, spots.iter().map(placed).collect(), context)
    }

    /// On the floor around a point, clear of other pieces and on this side of the walls.
    pub(super) fn scatter_around(&mut self, centre: Vec3, context: &mut Context) -> Result<(), Invalid> {
        let size = self.models.of(Some(self.held().ok_or(NO_ITEM)?)).bounds.size();
        let width = size.x.max(size.z).max(0.4);
        let radius = self.scatter.radius;
        let count = self.scatter.count as usize;
        let positions = self.here().map(|place| self.furnishing.pieces[place].position);
        let mut taken: Vec<_> = positions.filter(|position| position.distance(centre) < radius + width + 2.0).collect();
        let spot = |number: usize| {
            let Vec2 { x: area, y: around } = scattered(number);
            let over = centre + Vec3::Y * 1.5;
            let origin = over + turn_of(around * 360.0) * Vec3::Z * area.sqrt() * radius;
            let foot = self.land(Ray { origin, direction: Vec3::NEG_Y }, i32::MAX)?.point;
            let is_free = (foot.y - centre.y).abs() <= 1.0
                && self.grounds.occluders.is_clear(over, origin, false)
                && self
                    .grounds
                    .blocks
                    .solids_in(standing_box(foot, Vec2::new(width, size.y)).grown(-0.01))
                    .next()
                    .is_none()
                && taken.iter().all(|other| other.distance(foot) >= width.midpoint(1.0));
            taken.extend(is_free.then_some(foot));
            is_free.then_some((foot, ((area * 1000.0) as u32 % 16) as f32 * SNAPPING.angle))
        };
        let spots: Vec<_> = (self.section.pieces.len()..).take(count * TRIES).filter_map(spot).take(count).collect();
        if spots.is_empty() {
            return Err(Invalid::Refused("There is no room for it there. Try a larger radius."));
        }
        self.put_down(&spots, context)
    }

    /// Gives each an id of its own, and selects them.
    fn add(&mut self, label: &'static str, mut pieces: Vec<Placed>, context: &mut Context) -> Result<(), Invalid> {
        let mut section = self.section.clone();
        let taken = self.section.pieces.iter().map(|piece| &*piece.id).collect::<BTreeSet<_>>();
        let mut numbers = 1u32..;
        for piece in &mut pieces {
            let mut ids = numbers.by_ref().map(|number| format!("{}-{number}", piece.item));
            piece.id = ids.find(|id| !taken.contains(id.as_str())).unwrap_or_default().into();
        }
        Arc::make_mut(&mut section.pieces).extend_from_slice(&pieces);
        self.commit(label, section, context)?;
        self.selection = pieces.into_iter().map(|piece| piece.id).collect();
        Ok(())
    }

    pub(super) fn set_block(&self, at: IVec3, state: &str, context: &mut Context) -> Result<(), Invalid> {
        if at.y < 0 {
            return Err(Invalid::Refused("The ground below the build stays as it is."));
        }
        let mut section = self.section.clone();
        let state = kind_of(state).state;
        let edits = Arc::make_mut(&mut section.blocks);
        let label = if state == "air" { "breaking a block" } else { "placing a block" };
        edits.retain(|edit| edit.at != at);
        edits.extend((self.venue.blocks.at(at).state != state).then_some(BlockEdit { at, state }));
        self.commit(label, section, context)
    }
}
