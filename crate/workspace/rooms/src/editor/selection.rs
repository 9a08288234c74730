//! What is selected, and bringing it into view.

use cullery_core::geometry::Aabb;
use cullery_core::rooms::Subject;
use cullery_editor::EditorCamera;

use super::Rooms;

impl Rooms {
    pub(super) fn bounds_of(&self, subject: Subject) -> Aabb {
        match subject {
            Subject::Room(id) => self.level.find_room(id).map(|room| self.level.solid(room).bounds),
            Subject::Portal(id) => self.work.layout.portal(id).map(|portal| Aabb::around(portal.polygon().corners)),
            Subject::Object(object) => self.object(object).map(|object| object.bounds),
        }
        .unwrap_or(Aabb::EMPTY)
    }

    pub(super) fn selection_bounds(&self) -> Aabb {
        self.selection.iter().map(|&subject| self.bounds_of(subject)).collect()
    }

    pub(super) fn frame_selection(&mut self, camera: &mut EditorCamera) {
        let selected = self.selection_bounds();
        let all = self.extent();
        camera.frame(if selected.is_empty() {
            Aabb { max: all.max.with_y(all.max.y.min(self.cut())), ..all }
        } else {
            selected.grown(self.player_size.height / 2.0)
        });
    }

    /// Takes the cutaway to the storey of something that it would not show well.
    pub(super) fn reveal(&mut self, bounds: Aabb) {
        if !bounds.is_empty() && (bounds.min.y > self.cut() - self.player_size.radius || bounds.max.y < self.storey) {
            self.storey = bounds.min.y;
        }
    }

    /// With `add`, it toggles the subject. Without, the subject replaces the selection.
    pub(super) fn select(&mut self, subject: Option<Subject>, add: bool) {
        self.problem_bounds = None;
        if !add {
            self.selection.clear();
        }
        let Some(subject) = subject else { return };
        if self.selection.contains(&subject) {
            self.selection.retain(|&each| each != subject);
        } else if self.exists(subject) {
            self.selection.push(subject);
        }
    }

    pub(super) fn exists(&self, subject: Subject) -> bool {
        matches!(subject, Subject::Object(object) if self.object(object).is_some())
            || self.level.name_of(subject).is_some()
    }
}
