use cullery_bindings::from_js;
use cullery_bindings::jobs::document_of;
use cullery_core::geometry::Frustum;
use cullery_core::landscape::Plant;
use cullery_core::vegetation::{Channel, CullParams, Dab, Field, GroundCover, Planting, Verdict};
use cullery_vegetation::Vegetation;
use cullery_vegetation::document::{Assets, Baked, Document, Work};
use glam::{Mat4, Vec2, Vec3};
use wasm_bindgen::prelude::*;

/// A terrain on which baking, planting, painting and culling can each be run alone.
#[wasm_bindgen]
pub struct Terrain {
    assets: Assets,
    work: Work,
    field: Field,
    cover: GroundCover,
    draw_list: Vec<u32>,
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
        Ok(Self { assets, work, field, cover, draw_list: Vec::new() })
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

    /// Eight numbers for each plant of the first species: its position, its scale and its quaternion.
    pub fn plants(&self) -> Vec<f32> {
        let fits = self.assets.fits(&self.work.biome.species[0], &self.work.models);
        let fit = |(variant, &plant): (usize, &Plant)| Plant { scale: plant.scale * fits[variant], ..plant };
        self.field.plants(0).map(fit).flat_map(bytemuck::cast::<_, [f32; 8]>).collect()
    }

    /// Lists the first species' plants whose spheres are in view and no farther than `far`, and returns their number.
    pub fn cull(&mut self, eye: &[f32], world_to_clip: &[f32], radius: f32, far: f32) -> usize {
        let frustum = Frustum::new(Vec3::from_slice(eye), Mat4::from_cols_slice(world_to_clip));
        let max_scale = self.work.biome.species[0].settings.max_scale;
        let reach = CullParams { centre_height: 0.0, radius, max_scale, lod_distances: [far; 4] };
        let mut first = 0;
        self.draw_list.clear();
        self.field.cull(0, &frustum, &reach, |verdict, _, _, run| {
            if let Verdict::Drawn(_) = verdict {
                self.draw_list.extend(first..first + run.len() as u32);
            }
            first += run.len() as u32;
        });
        self.draw_list.len()
    }
}
