use cullery_bindings::from_js;
use cullery_bindings::jobs::document_of;
use cullery_core::vegetation::{Channel, Dab, Field, GroundCover, Planting};
use cullery_vegetation::Vegetation;
use cullery_vegetation::document::{Assets, Baked, Document, Work};
use glam::Vec2;
use wasm_bindgen::prelude::*;

/// A terrain on which baking, planting and painting can each be run alone.
#[wasm_bindgen]
pub struct Terrain {
    assets: Assets,
    work: Work,
    field: Field,
    cover: GroundCover,
}

#[wasm_bindgen]
impl Terrain {
    /// With nothing placed yet. `water` replaces that of the document, which must not have been baked, since a bake
    /// reuses what it can of the last.
    #[wasm_bindgen(constructor)]
    pub fn new(document: &[u8], water: JsValue) -> Result<Self, JsError> {
        let Document { assets, mut work, .. } = document_of::<Vegetation>(document)?;
        if assets.baked.is_some() {
            return Err(JsError::new("The terrain is baked already. Open it with skipBake."));
        }
        work.ground.water = from_js(water)?;
        let field = Field::new(Baked::new(&assets, &work.ground, &mut |_| {}).planting(&work));
        let cover = GroundCover::new(field.tiling.area);
        Ok(Self { assets, work, field, cover })
    }

    /// Bakes all that an editor needs of the ground, and drops it.
    pub fn bake(&self) {
        std::hint::black_box(Baked::new(&self.assets, &self.work.ground, &mut |_| {}));
    }

    /// Places everything anew, and returns how many plants each species has.
    pub fn plant(&mut self, seed: u32) -> Vec<usize> {
        self.field = Field::generated(Planting { seed, ..self.field.planting.clone() });
        (0..self.work.biome.species.len()).map(|species| self.field.count(species)).collect()
    }

    /// What the lists of plants hold, with their own sizes and their pointers.
    pub fn bytes(&self) -> usize {
        let stands = (0..self.work.biome.species.len()).flat_map(|species| self.field.stands(species));
        stands.map(|stand| size_of_val(&*stand.plants) + size_of_val(&**stand) + 3 * size_of::<usize>()).sum()
    }

    /// Clears a disc of the mask's red channel, and brings the plants, the canopy and the grass up to date. Returns
    /// how many plants are left.
    pub fn paint(&mut self, x: f32, z: f32, radius: f32) -> usize {
        let mut planting = self.field.planting.clone();
        let dab =
            Dab { ends: [Vec2::new(x, z); 2], radius, softness: 0.4, strength: 1.0, channel: Channel::Red, value: 0 };
        planting.mask.paint(&self.field.planting.mask, dab);
        self.field.set_planting(planting);
        self.field.generate(usize::MAX);
        self.cover.update(&mut self.field, usize::MAX);
        self.field.total()
    }
}
