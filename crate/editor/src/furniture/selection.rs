//! Which pieces are selected, and which item is in hand.

use std::collections::BTreeMap;

use cullery_core::geometry::Aabb;
use glam::Vec3;

use super::Furniture;
use crate::camera::EditorCamera;

impl Furniture {
    pub(super) fn chief(&self) -> Option<usize> {
        self.chosen.last().copied()
    }

    pub(super) fn place_of(&self, id: &str) -> Option<usize> {
        self.section.pieces.iter().position(|piece| *piece.id == *id)
    }

    /// The place of the item in hand, which is the first until one is chosen.
    pub(super) fn held(&self) -> Option<usize> {
        let catalogue = &self.venue.catalogue;
        catalogue.find(&self.held_item).or((!catalogue.items.is_empty()).then_some(0))
    }

    pub(super) fn hold(&mut self, item: String) {
        self.held_item = item;
        self.models.provide(&self.venue.catalogue, self.held().into_iter());
    }

    pub(super) fn select(&mut self, place: Option<usize>, add: bool) {
        let id = place.map(|place| self.section.pieces[place].id.clone());
        let was_selected = self.selection.extract_if(.., |each| !add || Some(&*each) == id.as_ref()).count() > 0;
        self.selection.extend(id.filter(|_| !(add && was_selected)));
        self.find_selection();
    }

    pub(super) fn select_alike(&mut self) {
        let held = self.held();
        let pieces = &self.furnishing.pieces;
        self.selection =
            self.here().filter(|&place| pieces[place].item == held).map(|place| pieces[place].id.clone()).collect();
        self.find_selection();
    }

    /// Drops the ids that are gone, and takes the chief piece's item in hand.
    pub(super) fn find_selection(&mut self) {
        let ranks: BTreeMap<_, _> = self.selection.iter().zip(0usize..).collect();
        let found =
            self.section.pieces.iter().enumerate().filter_map(|(place, piece)| Some((*ranks.get(&piece.id)?, place)));
        self.chosen = found.collect::<BTreeMap<_, _>>().into_values().collect();
        self.selection = self.chosen.iter().map(|&place| self.section.pieces[place].id.clone()).collect();
        self.hold(self.chief().map_or(self.held_item.clone(), |chief| self.section.pieces[chief].item.to_string()));
    }

    /// Around its model.
    pub(super) fn bounds_of(&self, place: usize) -> Aabb {
        let piece = &self.furnishing.pieces[place];
        self.models.of(piece.item).bounds.transformed(piece.placement())
    }

    /// Takes the slice to the storey of a piece that it would not show.
    pub(super) fn reveal(&mut self, place: usize) {
        let foot = self.furnishing.pieces[place].position;
        if self.grounds.slice().is_some_and(|slice| !(0.0..=3.5).contains(&(slice as f32 - foot.y - 0.01))) {
            self.slice_over(foot);
        }
    }

    /// With a point, or else all that the slice leaves.
    pub(super) fn frame_selection(&self, camera: &mut EditorCamera, with: Option<Vec3>) {
        let chosen = self.chosen.iter().map(|&place| self.bounds_of(place));
        let all = self.extent();
        camera.frame(match chosen.fold(Aabb::around(with), Aabb::union) {
            chosen if chosen.is_empty() => {
                let top = all.max.y.min(self.ceiling(false) as f32);
                // The cards lie along the foot of the viewport, so the build is put higher.
                Aabb { min: all.min - Vec3::Y * all.radius() * 0.5, max: all.max.with_y(top) }
            }
            chosen => chosen.grown(2.5),
        });
    }
}
