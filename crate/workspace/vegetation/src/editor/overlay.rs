//! How a map, a habitat or the mask is coloured on the ground.

use std::sync::Arc;

use cullery_core::landscape::{Area, Grid};
use cullery_editor::palette;
use cullery_render::outdoors::DataOverlay;
use glam::Vec4;

use super::{Overlay, Vegetation};

impl Vegetation {
    /// Whether the overlay covers the ground, so that the water and the grass must make way.
    pub(super) fn shows_map(&self) -> bool {
        matches!(self.overlay, Overlay::Map { .. } | Overlay::Suitability)
    }

    pub(super) fn build_overlay_texture(&self) -> Option<DataOverlay> {
        let planting = &self.field.planting;
        let area = self.terrain().area;
        let values = match &self.overlay {
            Overlay::None => return None,
            Overlay::Map { key } => {
                let [low, high] = self.charts.iter().find(|chart| chart.key == *key)?.range.map(|end| end as f32);
                let bytes = |grid: &Grid| {
                    grid.map_indices(|index| ((grid.values[index] - low) / (high - low) * 255.0 + 0.5) as u8)
                };
                planting.maps.get(key).map_or_else(|| self.cover.canopy.clone(), |grid| Arc::new(bytes(grid)))
            }
            Overlay::Suitability => match self.selected() {
                Some(species) => Arc::new(self.cover.weights(planting, &planting.biome.species[species].habitat)),
                None => self.cover.grass.clone(),
            },
            Overlay::Mask => {
                let mask = &planting.mask;
                let channel = self.channel as usize;
                let values =
                    Grid::from_fn(mask.rows[0].len(), mask.rows.len(), |column, row| mask.rows[row][column][channel]);
                let area = Area {
                    min: mask.area.min + mask.texel_size() * 0.499,
                    max: mask.area.max - mask.texel_size() * 0.499,
                };
                let ramp = [0.7, 0.55, 0.4, 0.2, 0.0].map(|alpha| palette::SELECTED.with_w(alpha));
                return Some(DataOverlay { values: Arc::new(values), area, ramp });
            }
        };
        Some(DataOverlay {
            values,
            area,
            ramp: [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| Vec4::with_w(palette::heat(share), 1.0)),
        })
    }
}
