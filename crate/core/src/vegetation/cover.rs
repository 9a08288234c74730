//! What lies over the ground, as pictures: the shade of all crowns, and the grass.

use std::sync::Arc;

use glam::Vec2;

use super::habitat::Judge;
use super::{Area, Field, Grid, Habitat, Map, Planting};

/// Two grids of one size over the terrain, from 0 to 255. Each is another `Arc` when it has changed.
pub struct Cover {
    /// The weather's canopy map.
    pub canopy: Arc<Grid<u8>>,
    pub grass: Arc<Grid<u8>>,
    /// What the grass follows from, besides the canopy.
    sown: Option<Planting>,
    /// Where the canopy is still out of date, and where the grass is.
    stale: [Area; 2],
}

impl Cover {
    /// With samples half a metre apart, up to 1,025 a side.
    pub fn new(area: Area) -> Self {
        let cells = (area.size() * (1024.0 / area.size().max_element()).min(2.0)).round().max(Vec2::ONE);
        let bare = || Arc::new(Grid::filled(cells.x as usize + 1, cells.y as usize + 1, 0));
        Self { canopy: bare(), grass: bare(), sown: None, stale: [Area::EMPTY; 2] }
    }

    /// Brings about `budget` samples of both up to date with a field, where it has changed. Returns whether that was all.
    pub fn follow(&mut self, field: &mut Field, budget: usize) -> bool {
        let whole = field.tiling.area;
        let mut reshaded = std::mem::take(&mut field.reshaded);
        let now = &field.planting;
        let turf = &field.planting.biome.turf;
        let resown = match &self.sown {
            Some(was) if !Arc::ptr_eq(&was.maps, &now.maps) => std::mem::replace(&mut reshaded, whole).union(whole),
            Some(was) if was.seed == now.seed && was.biome.turf == *turf => {
                turf.mask_channel.map_or(Area::EMPTY, |channel| now.mask.changes(&was.mask)[channel as usize])
            }
            _ => whole,
        };
        self.sown = Some(now.clone());
        let [unshaded, unsown] = [self.stale[0].union(reshaded), self.stale[1].union(resown).union(reshaded)]
            .map(|area| Some(area.within(whole)).filter(|area| !area.is_empty()).unwrap_or_default());

        // A strip along the north of what is stale.
        let density = self.grass.values.len() as f32 / whole.size().element_product();
        let south =
            unsown.min.y + (budget as f32 / density / unsown.size().x).max(whole.size().y / self.grass.cells().y);
        let strip = Area { max: unsown.max.with_y(south), ..unsown };
        if !unshaded.within(strip).is_empty() {
            self.shade(field, unshaded.within(strip));
        }
        if !unsown.is_empty() {
            weigh(Arc::make_mut(&mut self.grass), &self.canopy, now, turf, unsown.within(strip));
        }
        let rest = |area: Area| {
            if area.max.y > south { Area { min: area.min.with_y(south.max(area.min.y)), ..area } } else { Area::EMPTY }
        };
        self.stale = [rest(unshaded), rest(unsown)];
        self.stale[1].is_empty()
    }

    /// How well each place suits a habitat, under all the crowns.
    pub fn weights(&self, planting: &Planting, habitat: &Habitat) -> Grid<u8> {
        let mut weights = self.canopy.like(|_| 0);
        weigh(&mut weights, &self.canopy, planting, habitat, planting.terrain.area);
        weights
    }

    fn shade(&mut self, field: &Field, area: Area) {
        let canopy = Arc::make_mut(&mut self.canopy);
        let whole = field.tiling.area;
        let [columns, rows] = canopy.span(whole, area);
        let cell = whole.size() / canopy.cells();
        let mut clear = Grid::filled(columns.len(), rows.len(), 1.0f32);
        for crown in field.crowns(0..field.planting.biome.species.len(), area.grown(2.0 * cell.max_element())) {
            let [own_columns, own_rows] = canopy.span(whole, Area::at(crown.centre).grown(crown.radius));
            for row in own_rows.start.max(rows.start)..own_rows.end.min(rows.end) {
                for column in own_columns.start.max(columns.start)..own_columns.end.min(columns.end) {
                    let at = whole.min + Vec2::new(column as f32, row as f32) * cell;
                    clear[[column - columns.start, row - rows.start]] *= crown.clearness(at);
                }
            }
        }
        let given = field.planting.maps.get(Map::Shade.key());
        for (column, row) in rows.clone().flat_map(|row| columns.clone().map(move |column| (column, row))) {
            let cast = 1.0 - clear[[column - columns.start, row - rows.start]];
            canopy[[column, row]] = byte(given.map_or(cast, |given| given.sample(canopy.share(column, row))));
        }
    }
}

fn weigh(weights: &mut Grid<u8>, canopy: &Grid<u8>, planting: &Planting, habitat: &Habitat, area: Area) {
    let judge = Judge::new(planting, habitat);
    let whole = planting.terrain.area;
    let [columns, rows] = weights.span(whole, area);
    let cell = whole.size() / weights.cells();
    for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
        let at = whole.min + Vec2::new(column as f32, row as f32) * cell;
        let shaded = judge.shaded(f32::from(canopy[[column, row]]) / 255.0);
        weights[[column, row]] = if planting.terrain.is_known(at) { byte(judge.weight(at, 0.0) * shaded) } else { 0 };
    }
}

fn byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}
