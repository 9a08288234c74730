//! Maps of what covers the ground: the shade of all crowns, and the grass.

use std::sync::Arc;

use glam::Vec2;

use super::habitat::HabitatSampler;
use super::{Field, Habitat, Map, Planting};
use crate::landscape::{Area, Grid};

/// Two grids of one size over the terrain, from 0 to 255. A grid gets a new `Arc` whenever it changes.
pub struct GroundCover {
    /// How much shade the crowns cast. The weather reads it too.
    pub canopy: Arc<Grid<u8>>,
    /// How densely grass grows.
    pub grass: Arc<Grid<u8>>,
    /// The inputs that the grass was last computed from, besides the canopy.
    last_planting: Option<Planting>,
    /// Where the canopy is still out of date, and where the grass is.
    stale: [Area; 2],
}

impl GroundCover {
    /// Empty grids with samples half a metre apart, up to 1,025 per side.
    pub fn new(area: Area) -> Self {
        let cells = (area.size() * (1024.0 / area.size().max_element()).min(2.0)).round().max(Vec2::ONE);
        let bare = || Arc::new(Grid::filled(cells.x as usize + 1, cells.y as usize + 1, 0));
        Self { canopy: bare(), grass: bare(), last_planting: None, stale: [Area::EMPTY; 2] }
    }

    /// Both grids over a whole field, in one go.
    pub fn complete(field: &mut Field) -> Self {
        let mut cover = Self::new(field.tiling.area);
        cover.update(field, usize::MAX);
        cover
    }

    /// Updates about `budget` samples of both grids where the field has changed. Returns whether they are now up to
    /// date.
    pub fn update(&mut self, field: &mut Field, budget: usize) -> bool {
        let whole = field.tiling.area;
        let mut shade_changes = std::mem::take(&mut field.shade_changes);
        let now = &field.planting;
        let turf = &field.planting.biome.turf;
        let grass_changes = match &self.last_planting {
            Some(before) if !Arc::ptr_eq(&before.maps, &now.maps) => {
                std::mem::replace(&mut shade_changes, whole).union(whole)
            }
            Some(before) if before.seed == now.seed && before.biome.turf == *turf => {
                let painted = turf.mask_channel.map(|channel| now.mask.changed_areas(&before.mask)[channel as usize]);
                painted.unwrap_or(Area::EMPTY).union(now.cleared_since(before))
            }
            _ => whole,
        };
        self.last_planting = Some(now.clone());
        let [stale_canopy, stale_grass] =
            [self.stale[0].union(shade_changes), self.stale[1].union(grass_changes).union(shade_changes)]
                .map(|area| Some(area.intersection(whole)).filter(|area| !area.is_empty()).unwrap_or_default());

        // A strip along the north of what is stale.
        let density = self.grass.values.len() as f32 / whole.size().element_product();
        let south = stale_grass.min.y
            + (budget as f32 / density / stale_grass.size().x).max(whole.size().y / self.grass.cells().y);
        let strip = Area { max: stale_grass.max.with_y(south), ..stale_grass };
        if !stale_canopy.intersection(strip).is_empty() {
            self.update_canopy(field, stale_canopy.intersection(strip));
        }
        if !stale_grass.is_empty() {
            write_weights(Arc::make_mut(&mut self.grass), &self.canopy, now, turf, stale_grass.intersection(strip));
        }
        let remainder = |area: Area| {
            if area.max.y > south { Area { min: area.min.with_y(south.max(area.min.y)), ..area } } else { Area::EMPTY }
        };
        self.stale = [remainder(stale_canopy), remainder(stale_grass)];
        self.stale[1].is_empty()
    }

    /// How well each sample suits a habitat, under the shade of all crowns.
    pub fn weights(&self, planting: &Planting, habitat: &Habitat) -> Grid<u8> {
        let mut weights = self.canopy.map_indices(|_| 0);
        write_weights(&mut weights, &self.canopy, planting, habitat, planting.terrain.area);
        weights
    }

    fn update_canopy(&mut self, field: &Field, area: Area) {
        let canopy = Arc::make_mut(&mut self.canopy);
        let whole = field.tiling.area;
        let [columns, rows] = canopy.sample_ranges(whole, area);
        let cell = whole.size() / canopy.cells();
        let mut transmittance = Grid::filled(columns.len(), rows.len(), 1.0f32);
        for crown in field.crowns(0..field.planting.biome.species.len(), area.grown(2.0 * cell.max_element())) {
            let [crown_columns, crown_rows] =
                canopy.sample_ranges(whole, Area::from_point(crown.centre).grown(crown.radius));
            for row in crown_rows.start.max(rows.start)..crown_rows.end.min(rows.end) {
                for column in crown_columns.start.max(columns.start)..crown_columns.end.min(columns.end) {
                    let at = whole.min + Vec2::new(column as f32, row as f32) * cell;
                    transmittance[[column - columns.start, row - rows.start]] *= crown.transmittance(at);
                }
            }
        }
        let given = field.planting.maps.get(Map::Shade.key());
        for (column, row) in rows.clone().flat_map(|row| columns.clone().map(move |column| (column, row))) {
            let cast = 1.0 - transmittance[[column - columns.start, row - rows.start]];
            canopy[[column, row]] = to_unorm8(given.map_or(cast, |given| given.sample(canopy.uv_of(column, row))));
        }
    }
}

fn write_weights(weights: &mut Grid<u8>, canopy: &Grid<u8>, planting: &Planting, habitat: &Habitat, area: Area) {
    let sampler = HabitatSampler::new(planting, habitat);
    let whole = planting.terrain.area;
    let [columns, rows] = weights.sample_ranges(whole, area);
    let cell = whole.size() / weights.cells();
    for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
        let at = whole.min + Vec2::new(column as f32, row as f32) * cell;
        let shade_weight = sampler.shade_weight(f32::from(canopy[[column, row]]) / 255.0);
        weights[[column, row]] =
            if planting.terrain.is_known(at) { to_unorm8(sampler.weight(at, 0.0) * shade_weight) } else { 0 };
    }
}

fn to_unorm8(fraction: f32) -> u8 {
    (fraction * 255.0 + 0.5) as u8
}
