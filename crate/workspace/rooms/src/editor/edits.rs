//! Changes to rooms and portals. Each makes a whole new `Work` from the old one.

use std::collections::{BTreeMap, BTreeSet};

use cullery_core::geometry::Ray;
use cullery_core::rooms::{Bound, End, Id, Layout, Level, Membership, Object, Portal, Room, Subject};
use cullery_core::scene::Instance;
use cullery_core::scene::Transform;
use cullery_document::{Invalid, require};
use cullery_editor::Replace;
use glam::{Quat, Vec3};

use super::{Context, Rooms, RoomsEdit};
use crate::document::{Mark, Work};

const NEEDS_SELECTION: Invalid = Invalid::Refused("Select a room or a portal first.");

impl Rooms {
    pub(super) fn edit(&mut self, edit: RoomsEdit, context: &mut Context) -> Result<(), Invalid> {
        let mut work = self.work.clone();
        let layout = &mut work.layout;
        let active = self.selection.last().copied();
        let id = active.and_then(id_of).ok_or(NEEDS_SELECTION);
        let label = match edit {
            RoomsEdit::Settings { settings } => {
                work.settings = settings;
                "setting"
            }
            RoomsEdit::Generator { settings } => {
                work.generator = settings;
                "setting"
            }
            RoomsEdit::Lock { locked } => {
                let selected = self.selection.iter().filter_map(|&subject| self.level.find_room(id_of(subject)?));
                for &room in selected.flat_map(|room| self.level.linked_rooms(room)) {
                    layout.rooms[room].is_locked = locked;
                }
                "locking"
            }
            RoomsEdit::MarkDoors { is_door } => {
                self.mark_selected(&mut work, context, |mark| Mark { is_door, ..mark });
                "marking"
            }
            RoomsEdit::KeepWhole { keep_whole } => {
                self.mark_selected(&mut work, context, |mark| Mark { keep_whole, ..mark });
                "marking"
            }
            RoomsEdit::Rule { rule } => {
                layout.rule = rule;
                "rule"
            }
            RoomsEdit::AddRoom => return self.add_room(self.player.head - Vec3::Y * self.player_size.eye, context),
            RoomsEdit::AddPortal => {
                let ray = Ray { origin: self.player.head, direction: self.player.forward() };
                let wall = self.level.contents().tlas().raycast_opaque(ray, f32::MAX);
                return self.add_portal(ray, wall.map(|wall| wall.distance), context);
            }
            RoomsEdit::Fit { convex } => {
                self.fit(layout, convex && !context.document.assets.info.is_plugin)?;
                "fitting"
            }
            RoomsEdit::Derive => {
                let id = id?;
                let has_meshes = self.level.contents().objects().iter().any(|object| object.parent == Some(id));
                require(
                    has_meshes,
                    "No mesh lies under this room in the file, so there is nothing to derive a bound from.",
                )?;
                layout.room_mut(id).ok_or(NEEDS_SELECTION)?.bound = Bound::Derived;
                "deriving a bound"
            }
            RoomsEdit::Place { placement } => {
                let from = active.and_then(|active| self.transform_of(active)).ok_or(NEEDS_SELECTION)?;
                let mut to = context.document.assets.info.units().transform(placement);
                // An object can only be moved.
                if id.is_err() {
                    to = Transform { translation: to.translation, ..from };
                }
                work =
                    self.transformed(&work, &self.moved_objects(&context.document.assets), from, to, &context.document);
                "placing"
            }
            RoomsEdit::Pivot { position } => {
                self.move_pivot(&mut work, position.into(), &context.document)?;
                "moving a pivot"
            }
            RoomsEdit::Rename { name } => {
                let id = id?;
                let name = name.trim();
                if name.is_empty() || name.contains('*') {
                    return Err(Invalid::Refused("A room needs a name, and it may not hold a *."));
                }
                if layout.rooms.iter().any(|room| room.id != id && room.name.to_lowercase() == name.to_lowercase()) {
                    return Err(Invalid::Refused("Another room has that name."));
                }
                layout.room_mut(id).ok_or(NEEDS_SELECTION)?.name = name.into();
                "renaming"
            }
            RoomsEdit::Link { room, linked } => {
                let id = id?;
                for each in &mut layout.rooms {
                    each.links.retain(|&link| [each.id, link] != [id, room] && [each.id, link] != [room, id]);
                    if linked && each.id == id && id != room {
                        each.links.push(room);
                    }
                }
                "linking"
            }
            RoomsEdit::Join { ends, two_way } => {
                let portal = layout.portal_mut(id?).ok_or(NEEDS_SELECTION)?;
                portal.ends = ends;
                portal.two_way = two_way;
                "linking"
            }
            RoomsEdit::JoinByPosition => {
                let portal = layout.portal_mut(id?).ok_or(NEEDS_SELECTION)?;
                portal.ends = self.level.ends_around(&portal.polygon());
                "linking"
            }
            RoomsEdit::Merge => {
                self.merge(layout)?;
                "merging"
            }
            RoomsEdit::Duplicate => {
                self.duplicate(layout)?;
                "duplicating"
            }
            RoomsEdit::Delete => {
                for id in self.selection.iter().copied().filter_map(id_of) {
                    layout.remove(id);
                }
                "deleting"
            }
            RoomsEdit::Fix { problem } => {
                self.fix_of(problem, context)
                    .ok_or(Invalid::Refused("The problems are being listed again. Try in a moment."))?
                    .apply(layout);
                "fix"
            }
            RoomsEdit::Variant { variant } => {
                let Some((_, variant)) = self.variants.get(variant) else { return Ok(()) };
                self.selection.clear();
                return context.whole_edit(("switch of version", Replace::work(variant.clone())));
            }
        };
        self.commit(label, work, context)
    }

    /// Every edit ends here. Portals are kept named after where they lead, which is all that Godot goes by.
    pub(super) fn commit(&self, label: &'static str, mut work: Work, context: &mut Context) -> Result<(), Invalid> {
        let is_first_room = self.work.layout.rooms.is_empty() && !work.layout.rooms.is_empty();
        if is_first_room && work.layout.rule == Membership::ByBound && self.has_useless_pivots() {
            work.layout.rule = Membership::Overlap;
        }
        let before = names(&self.work.layout.rooms);
        let after = names(&work.layout.rooms);
        let old: BTreeMap<_, _> = self.work.layout.portals.iter().map(|portal| (portal.id, portal)).collect();
        // A portal that names a missing room is joined to a room that has just been given that name.
        let newly_named: Vec<_> = after.iter().filter(|&(id, name)| before.get(id) != Some(name)).collect();
        for portal in &mut work.layout.portals {
            for end in &mut portal.ends {
                if let End::Missing(missing) = end
                    && let Some(&(&id, _)) = newly_named.iter().find(|(_, name)| missing.eq_ignore_ascii_case(name))
                {
                    *end = End::Room(id);
                }
            }
            let old_destination = old.get(&portal.id).map(|old| destination(old, &before));
            let new_destination = destination(portal, &after);
            if !context.document.assets.info.is_plugin && old_destination != Some(new_destination) {
                portal.name = format!("{new_destination}*{}-portal", portal.id);
            } else if old_destination.is_none() {
                portal.name = format!("New portal {}", portal.id);
            }
        }
        context.edit_work(label, work)
    }

    fn mark_selected(&self, work: &mut Work, context: &Context, change: impl Fn(Mark) -> Mark) {
        for object in self.selected_objects() {
            let node = context.document.assets.info.objects[object].node;
            work.set_mark(node, change(work.mark_of(node)));
        }
    }

    /// Whether most pivots lie away from their objects, as when every transform has been applied.
    fn has_useless_pivots(&self) -> bool {
        let objects = self.level.contents().objects();
        let is_astray = |object: &&Object| !object.bounds.grown(self.player_size.radius).contains(object.pivot);
        self.original.has_surfaces && objects.iter().filter(is_astray).count() * 2 > objects.len()
    }

    pub(super) fn add_room(&mut self, foot: Vec3, context: &mut Context) -> Result<(), Invalid> {
        let mut work = self.work.clone();
        let name = free_name(&work.layout, "room");
        let ids = work.layout.add_linked_rooms(&name, self.level.fit_bounds(foot, self.player_size));
        // A portal that was put in before its rooms takes them as they come.
        let level = Level::new(work.layout.clone(), self.level.contents().clone());
        for portal in work.layout.portals.iter_mut().filter(|portal| portal.ends.contains(&End::Unset)) {
            let ends = level.ends_around(&portal.polygon());
            if ids.iter().any(|&id| ends.contains(&End::Room(id))) {
                portal.ends = ends;
            }
        }
        self.selection = ids.into_iter().rev().map(Subject::Room).collect();
        self.commit("new room", work, context)
    }

    /// `reach` is how far off the ray meets something, if it does.
    pub(super) fn add_portal(&mut self, ray: Ray, reach: Option<f32>, context: &mut Context) -> Result<(), Invalid> {
        let found = self.level.fit_portal(ray, reach.unwrap_or(self.extent().radius() * 2.0), self.player_size);
        let mut portal =
            found.ok_or(Invalid::Refused("No opening was found there. Point at the floor of a doorway."))?;
        if context.document.assets.info.is_plugin {
            portal.transform.scale.z = 2.0 * context.document.assets.info.units().length();
        }
        let mut work = self.work.clone();
        self.selection = vec![Subject::Portal(work.layout.add_portal(portal))];
        self.commit("new portal", work, context)
    }

    fn fit(&mut self, layout: &mut Layout, convex: bool) -> Result<(), Invalid> {
        let contents = self.level.contents();
        let mut points = Vec::new();
        let holds_pivots = !self.has_useless_pivots();
        for object in self.selected_objects() {
            points.extend(contents.instances_of(object).iter().flat_map(Instance::points));
            points.extend(holds_pivots.then_some(contents.objects()[object].pivot));
        }
        if points.is_empty() {
            return Err(Invalid::Refused("Select the objects to fit a bound around. Shift-click adds one."));
        }
        let room = self.selection.iter().rev().find_map(|&subject| layout.room(id_of(subject)?));
        let rotation =
            room.and_then(|room| room.bound.transform()).map_or(Quat::IDENTITY, |transform| transform.rotation);
        let bound = if convex { Bound::around(&points, rotation) } else { Bound::boxed(&points, rotation) };
        let id =
            room.map(|room| room.id).unwrap_or_else(|| layout.add_room(&free_name(layout, "room"), Bound::Derived));
        layout.room_mut(id).ok_or(NEEDS_SELECTION)?.bound = bound;
        self.selection = vec![Subject::Room(id)];
        Ok(())
    }

    fn merge(&mut self, layout: &mut Layout) -> Result<(), Invalid> {
        let ends = self.selection.iter().filter_map(|&subject| layout.portal(id_of(subject)?));
        let joined = ends.flat_map(|portal| &portal.ends).filter_map(|end| match *end {
            End::Room(id) => Some(id),
            _ => None,
        });
        let chosen = self.selection.iter().copied().filter_map(id_of).chain(joined);
        let rooms: BTreeSet<_> = chosen.filter_map(|id| self.level.find_room(id)).collect();
        require(rooms.len() > 1, "Select two rooms, or a portal between two.")?;
        let parts: BTreeSet<_> = rooms.into_iter().flat_map(|room| self.level.linked_rooms(room)).collect();
        let ids: Vec<_> = parts.into_iter().map(|&room| layout.rooms[room].id).collect();
        layout.merge_rooms(&ids);
        self.selection = ids.into_iter().rev().map(Subject::Room).collect();
        Ok(())
    }

    /// The copies stand beside the originals, so that a copied room meets its original exactly.
    fn duplicate(&mut self, layout: &mut Layout) -> Result<(), Invalid> {
        let selected: Vec<_> = self.selection.iter().copied().filter(|&subject| id_of(subject).is_some()).collect();
        let first = selected.first().and_then(|&subject| self.transform_of(subject)).ok_or(NEEDS_SELECTION)?;
        let across = first.rotation * Vec3::X;
        let spans = selected
            .iter()
            .filter_map(|&subject| self.transform_of(subject))
            .flat_map(|each| Bound::Box(each).corners());
        let (low, high) = spans
            .map(|corner| corner.dot(across))
            .fold((f32::MAX, f32::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let shifted = |transform: Transform| Transform {
            translation: transform.translation + across * (high - low),
            ..transform
        };

        let mut copies = BTreeMap::new();
        let original = &self.work.layout;
        for room in selected.iter().filter_map(|&subject| original.room(id_of(subject)?)) {
            let bound =
                self.editable_bound(room.id).and_then(|bound| Some(bound.with_transform(shifted(bound.transform()?))));
            if let Some(bound) = bound {
                copies.insert(room.id, layout.add_room(&free_name(layout, &room.name), bound));
            }
        }
        self.selection = copies.values().map(|&id| Subject::Room(id)).collect();
        let level = Level::new(layout.clone(), self.level.contents().clone());
        for portal in selected.iter().filter_map(|&subject| original.portal(id_of(subject)?)) {
            let copy = Portal { transform: shifted(portal.transform), ..portal.clone() };
            self.selection
                .push(Subject::Portal(layout.add_portal(Portal { ends: level.ends_around(&copy.polygon()), ..copy })));
        }
        Ok(())
    }

    /// The selected objects of the level, without those that the player dropped.
    pub(super) fn selected_objects(&self) -> impl Iterator<Item = usize> {
        let objects = self
            .selection
            .iter()
            .filter_map(|&subject| if let Subject::Object(object) = subject { Some(object) } else { None });
        objects.filter(|&object| object < self.original.objects().len())
    }
}

pub(super) fn id_of(subject: Subject) -> Option<Id> {
    if let Subject::Room(id) | Subject::Portal(id) = subject { Some(id) } else { None }
}

fn names(rooms: &[Room]) -> BTreeMap<Id, &str> {
    rooms.iter().map(|room| (room.id, room.name.as_str())).collect()
}

fn destination<'a>(portal: &'a Portal, names: &BTreeMap<Id, &'a str>) -> &'a str {
    match &portal.ends[1] {
        End::Room(id) => names.get(id).copied().unwrap_or_default(),
        End::Missing(name) => name,
        End::Outside => "outside",
        End::Unset => "",
    }
}

/// The name `like`, ending in the lowest number that no room has.
fn free_name(layout: &Layout, like: &str) -> String {
    let stem = like.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end();
    let taken: BTreeSet<_> = layout.rooms.iter().map(|room| room.name.to_lowercase()).collect();
    (1..)
        .map(|number| format!("{stem} {number}"))
        .find(|name| !taken.contains(&name.to_lowercase()))
        .unwrap_or_default()
}
