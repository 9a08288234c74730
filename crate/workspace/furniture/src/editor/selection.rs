//! Which pieces are selected, and which item is in hand.

use std::collections::BTreeMap;

use cullery_core::geometry::Aabb;
use cullery_editor::EditorCamera;
use glam::Vec3;

use super::Furniture;

impl Furniture {
    /// The index of the piece that was selected last.
    pub(super) fn primary(&self) -> Option<usize> {
        self.selected.last().copied()
    }

    pub(super) fn index_of(&self, id: &str) -> Option<usize> {
        self.work.pieces.iter().position(|piece| *piece.id == *id)
    }

    /// The index of the item in hand, which is the first until one is chosen. None for a piece of an unknown item.
    pub(super) fn held_item_index(&self) -> Option<usize> {
        let catalogue = &self.assets.catalogue;
        catalogue.find(&self.held_item).or((self.primary().is_none() && !catalogue.items.is_empty()).then_some(0))
    }

    pub(super) fn hold_item(&mut self, item: String) {
        self.held_item = item;
        self.models.build_missing(&self.assets.catalogue, self.held_item_index().into_iter());
    }

    pub(super) fn select(&mut self, index: Option<usize>, add: bool) {
        let id = index.map(|index| self.work.pieces[index].id.clone());
        if !add {
            self.selection.clear();
        }
        if let Some(id) = id {
            match self.selection.iter().position(|selected| *selected == id) {
                Some(rank) => _ = self.selection.remove(rank),
                None => self.selection.push(id),
            }
        }
        self.resolve_selection();
    }

    pub(super) fn select_same_item(&mut self) {
        let item = self.held_item_index().map_or(self.held_item.clone(), |item| self.item_id(item));
        let pieces = &self.work.pieces;
        self.selection = self
            .pieces_in_world()
            .filter(|&index| *pieces[index].item == *item)
            .map(|index| pieces[index].id.clone())
            .collect();
        self.resolve_selection();
    }

    /// Drops the ids that are gone, and takes the primary piece's item in hand.
    pub(super) fn resolve_selection(&mut self) {
        let ranks: BTreeMap<_, _> = self.selection.iter().zip(0usize..).collect();
        let found =
            self.work.pieces.iter().enumerate().filter_map(|(index, piece)| Some((*ranks.get(&piece.id)?, index)));
        self.selected = found.collect::<BTreeMap<_, _>>().into_values().collect();
        self.selection = self.selected.iter().map(|&index| self.work.pieces[index].id.clone()).collect();
        self.hold_item(
            self.primary().map_or(self.held_item.clone(), |primary| self.work.pieces[primary].item.to_string()),
        );
    }

    /// The bounds of a piece's model.
    pub(super) fn bounds_of(&self, index: usize) -> Aabb {
        let piece = &self.resolved.pieces[index];
        self.models.of(piece.item).bounds.transformed(piece.transform())
    }

    /// Takes the slice to the storey of a piece that it would not show.
    pub(super) fn reveal(&mut self, index: usize) {
        let foot = self.resolved.pieces[index].position;
        if self.voxels.slice().is_some_and(|slice| !(0.0..=3.5).contains(&(slice as f32 - foot.y - 0.01))) {
            self.slice_over(foot);
        }
    }

    /// Frames the selection together `with` a point or, if there is neither, all that the slice leaves.
    pub(super) fn frame_selection(&self, camera: &mut EditorCamera, with: Option<Vec3>) {
        let all = self.scene_bounds();
        camera.frame(match self.selection_bounds().union(Aabb::around(with)) {
            selected if selected.is_empty() => {
                let top = all.max.y.min(self.ceiling(false) as f32);
                // The cards lie along the foot of the viewport, so the build is put higher.
                Aabb { min: all.min - Vec3::Y * all.radius() * 0.5, max: all.max.with_y(top) }
            }
            selected => selected.grown(2.5),
        });
    }

    pub(super) fn selection_bounds(&self) -> Aabb {
        self.selected.iter().map(|&index| self.bounds_of(index)).collect()
    }
}
