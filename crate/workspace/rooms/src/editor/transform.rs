//! What a drag of the gizmo, or a typed value, does to the selection.

use std::collections::BTreeSet;
use std::sync::Arc;

use cullery_core::rooms::{Bound, Contents, Id, Level, Room, Subject};
use cullery_core::scene::{Channel, Transform};
use cullery_document::Invalid;
use glam::{Quat, Vec3};

use super::Rooms;
use super::edits::id_of;
use crate::document::{Assets, Document, Move, Work};

/// Objects that are moved together, and the level as it would be without them.
pub struct MovedObjects {
    /// Each object, with the selected one that it lies under in the file.
    objects: Vec<(usize, usize)>,
    /// The level without them. It is only needed if some bounds are derived, and so would stretch after what is moved.
    rest: Option<Level>,
    /// All objects where they were before the move.
    before: Arc<Contents>,
}

fn authored_bound(room: &Room, contents: &Contents) -> Option<Bound> {
    if room.bound != Bound::Derived {
        return Some(room.bound.clone());
    }
    let corners: Vec<_> = contents.hull_of(room.id).corners().collect();
    (!corners.is_empty()).then(|| Bound::around(&corners, Quat::IDENTITY))
}

impl Rooms {
    /// A derived bound becomes an authored one of the same shape once it is edited.
    pub(super) fn editable_bound(&self, id: Id) -> Option<Bound> {
        authored_bound(self.work.layout.room(id)?, self.level.contents())
    }

    /// An object is only its pivot, since it can only be moved.
    pub(super) fn transform_of(&self, subject: Subject) -> Option<Transform> {
        match subject {
            Subject::Room(id) => self.editable_bound(id)?.transform(),
            Subject::Portal(id) => Some(self.work.layout.portal(id)?.transform),
            Subject::Object(object) => Some(Transform {
                translation: self.level.contents().objects().get(object)?.pivot,
                scale: Vec3::ZERO,
                ..Transform::default()
            }),
        }
    }

    /// The selected objects and all that lie under them, but for skinned ones, which follow their bones.
    pub(super) fn moved_objects(&self, Assets { scene, info }: &Assets) -> MovedObjects {
        let mut objects = Vec::new();
        let mut seen = BTreeSet::new();
        let mut pending: Vec<_> = self.selected_objects().map(|object| (info.objects[object].node, object)).collect();
        while let Some((node, root)) = pending.pop() {
            if seen.insert(node) {
                if let Some(object) = info.object_at(node)
                    && scene.nodes[node].skin.is_none()
                {
                    objects.push((object, root));
                }
                pending.extend(scene.nodes[node].children.iter().map(|&child| (child, root)));
            }
        }
        let has_derived = self.work.layout.rooms.iter().any(|room| room.bound == Bound::Derived);
        let rest = (has_derived && !objects.is_empty()).then(|| {
            let without = self.level.contents().with_changes(|object, each| {
                each.parent = each.parent.filter(|_| !seen.contains(&info.objects[object].node));
                Vec3::ZERO
            });
            Level::new(self.work.layout.clone(), Arc::new(without))
        });
        MovedObjects { objects, rest, before: self.level.contents().clone() }
    }

    /// `start`, with the active subject taken `from` one transform `to` another, and the rest of the selection carried along.
    pub(super) fn transformed(
        &self,
        start: &Work,
        moved_objects: &MovedObjects,
        from: Transform,
        to: Transform,
        document: &Document,
    ) -> Work {
        let mut work = start.clone();
        let turn = to.rotation * from.rotation.inverse();
        let is_resized = |subject: Subject| Some(&subject) == self.selection.last() && to.scale != from.scale;
        let carried = |subject: Subject, each: Transform| {
            if is_resized(subject) {
                // A portal's third size is not shown on its gizmo, and is kept.
                let is_kept = to.scale.cmpeq(Vec3::ZERO) & from.scale.cmpeq(Vec3::ZERO);
                Transform { scale: Vec3::select(is_kept, each.scale, to.scale), ..to }
            } else if to.scale != from.scale {
                each
            } else {
                Transform {
                    translation: to.translation + turn * (each.translation - from.translation),
                    rotation: (turn * each.rotation).normalize(),
                    ..each
                }
            }
        };
        for (subject, id) in
            self.selection.iter().filter_map(|&subject| Some((subject, id_of(subject)?))).filter(|_| to != from)
        {
            if let Some(portal) = work.layout.portal_mut(id) {
                portal.transform = carried(subject, portal.transform);
            } else if let Some(room) = work.layout.room_mut(id) {
                room.bound = authored_bound(room, &moved_objects.before)
                    .and_then(|bound| Some(bound.with_transform(carried(subject, bound.transform()?))))
                    .unwrap_or(Bound::Derived);
            }
        }

        let by = if to.scale == from.scale { to.translation - from.translation } else { Vec3::ZERO };
        let moved = |object: usize| {
            let old = document.assets.info.objects[object].move_in(start);
            Move { by: old.by + by, ..old }
        };
        for &(object, root) in moved_objects.objects.iter().filter(|_| by != Vec3::ZERO) {
            let centre = self.original.objects()[root].bounds.centre() + moved(root).by;
            let parent = self.parent_at(centre, moved(root).parent, moved_objects.rest.as_ref().unwrap_or(&self.level));
            work.set_move(Move { parent, ..moved(object) });
        }
        work
    }

    /// Puts the pivot of the active object at `pivot`, and leaves its mesh where it is.
    pub(super) fn move_pivot(&self, work: &mut Work, pivot: Vec3, document: &Document) -> Result<(), Invalid> {
        let object = self.selected_objects().last().ok_or(Invalid::Refused("Select an object first."))?;
        let level_object = document.assets.info.objects[object];
        let mut channels = document.assets.scene.clips.iter().flat_map(|clip| &clip.channels);
        let node = &document.assets.scene.nodes[level_object.node];
        let is_animated =
            |channel: &Channel| channel.node == level_object.node || node.children.contains(&channel.node);
        if document.assets.info.is_plugin || !node.instances.is_empty() || channels.any(is_animated) {
            return Err(Invalid::Refused(
                "The pivot of an animated, instanced or plugin object cannot move alone. Move the object, or grow the bound.",
            ));
        }
        let old = level_object.move_in(work);
        let shift = pivot - self.level.contents().objects()[object].pivot;
        work.set_move(Move { pivot: old.pivot + shift, ..old });
        Ok(())
    }

    /// The room that an object at `centre` lies under. It leaves its `old` one only when clear of it.
    fn parent_at(&self, centre: Vec3, old: Option<Id>, rest: &Level) -> Option<Id> {
        let stays = |&id: &Id| {
            rest.find_room(id)
                .map(|room| rest.solid(room))
                .is_some_and(|solid| solid.faces.is_empty() || solid.distance(centre) < self.player_size.radius)
        };
        let new = rest.room_at(centre).map(|room| &rest.layout().rooms[room]);
        // A file that keeps its objects apart from its rooms is left that way.
        old.filter(stays).or(new.filter(|room| old.is_some() || room.bound == Bound::Derived).map(|room| room.id))
    }
}
