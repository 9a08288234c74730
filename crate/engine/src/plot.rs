//! A planted terrain with no editor on it, for the headless API and the benchmark.

use std::sync::Arc;

use cullery_core::problem::Problem;
use cullery_core::vegetation::{Channel, Cover, Dab, Field, Frustum, Plant, Planting, Reach, Verdict, Water};
use cullery_document::vegetation::{Baked, TerrainAssets, VegetationSection, problems};
use cullery_document::{Document, transfer};
use glam::{Mat4, Vec2, Vec3};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::shot::Shot;

#[wasm_bindgen]
pub struct Plot {
    land: Arc<TerrainAssets>,
    section: VegetationSection,
    notices: Vec<Problem>,
    field: Field,
    cover: Cover,
    draw_list: Vec<u32>,
    /// For each variant of each species, the scale that brings it to the height of the species.
    fits: Vec<Vec<f32>>,
}

#[derive(Serialize, Tsify)]
pub struct Problems(Vec<Problem>);

#[wasm_bindgen]
impl Plot {
    /// With nothing placed yet.
    #[wasm_bindgen(constructor)]
    pub fn new(document: &[u8], water: Option<Ts<Water>>) -> Result<Self, JsError> {
        let document: Document = transfer::decode(document)?;
        let (land, mut section) =
            document.terrain().map(|(land, section)| (Arc::new(land.clone()), section.clone()))?;
        if let Some(water) = water {
            section.ground.water = water.to_rust()?;
        }
        let field = Field::new(Baked::new(&land, &section.ground, |_| {}).planting(&section));
        Ok(Self {
            fits: section.biome.species.iter().map(|species| land.fits(species, &section.models)).collect(),
            cover: Cover::new(field.tiling.area),
            notices: document.notices,
            land,
            section,
            field,
            draw_list: Vec::new(),
        })
    }

    /// Bakes all that an editor needs of the ground, and drops it.
    pub fn bake(&self) {
        std::hint::black_box(Baked::new(&self.land, &self.section.ground, |_| {}));
    }

    /// Places everything anew, and returns how many plants each species has.
    pub fn plant(&mut self, seed: u32) -> Vec<usize> {
        self.field = Field::grown(Planting { seed, ..self.field.planting.clone() });
        (0..self.section.biome.species.len()).map(|species| self.field.count(species)).collect()
    }

    /// What the stands hold, with their own sizes and their pointers.
    pub fn bytes(&self) -> usize {
        let stands = (0..self.section.biome.species.len()).flat_map(|species| self.field.stands(species));
        stands.map(|stand| size_of_val(&*stand.plants) + size_of_val(&**stand) + 3 * size_of::<usize>()).sum()
    }

    /// Clears a disc of the mask's red channel, and brings the plants, the canopy and the grass up to date. Returns the plants left.
    pub fn paint(&mut self, x: f32, z: f32, radius: f32) -> usize {
        let mut planting = self.field.planting.clone();
        let dab =
            Dab { ends: [Vec2::new(x, z); 2], radius, softness: 0.4, strength: 1.0, channel: Channel::Red, value: 0 };
        planting.mask.paint(&self.field.planting.mask, dab);
        self.field.follow(planting);
        self.field.grow(usize::MAX);
        self.cover.follow(&mut self.field, usize::MAX);
        self.field.total()
    }

    /// Places everything by the terrain's own seed, and returns the names of the species.
    pub fn grow(&mut self) -> Vec<String> {
        self.plant(self.section.seed);
        self.section.biome.species.iter().map(|species| species.name.clone()).collect()
    }

    pub fn problems(&self) -> Result<Ts<Problems>, JsError> {
        Ok(Problems([self.notices.clone(), problems(&self.field, &self.section)].concat()).into_ts()?)
    }

    /// For each plant of a species, its level of detail, or 255 if it is culled. At scale 1 it lies within `radius` of its foot.
    pub fn levels(&self, species: usize, shot: Ts<Shot>, radius: f32, ends: &[f32]) -> Result<Vec<u8>, JsError> {
        let sight = Frustum::of(&shot.to_rust()?.lens());
        let distances = std::array::from_fn(|level| ends.get(level).or(ends.last()).copied().unwrap_or_default());
        let reach = Reach { lift: 0.0, radius, max_scale: 1.0, distances };
        let level =
            |plant| if let Verdict::Drawn(level) = sight.verdict(&plant, &reach) { level as u8 } else { u8::MAX };
        Ok(self.fitted_plants(species).map(level).collect())
    }

    /// Eight numbers a plant: its position, its scale and its quaternion.
    pub fn plants(&self, species: usize) -> Vec<f32> {
        self.fitted_plants(species).flat_map(bytemuck::cast::<_, [f32; 8]>).collect()
    }

    /// With their scales against the models as those were made.
    fn fitted_plants(&self, species: usize) -> impl Iterator<Item = Plant> {
        let fitted = move |(variant, &plant): (usize, &Plant)| Plant {
            scale: plant.scale * self.fits[species][variant],
            ..plant
        };
        self.field.plants(species).map(fitted)
    }

    /// Lists the first species' plants whose spheres are in view and no farther than `far`, and returns how many those are.
    pub fn cull(&mut self, eye: &[f32], world_to_clip: &[f32], radius: f32, far: f32) -> usize {
        let sight = Frustum::new(Vec3::from_slice(eye), Mat4::from_cols_slice(world_to_clip));
        let reach = Reach {
            lift: 0.0,
            radius,
            max_scale: self.section.biome.species[0].settings.max_scale,
            distances: [far; 4],
        };
        let mut first = 0;
        self.draw_list.clear();
        self.field.cull(0, &sight, &reach, |verdict, _, _, run| {
            if let Verdict::Drawn(_) = verdict {
                self.draw_list.extend(first..first + run.len() as u32);
            }
            first += run.len() as u32;
        });
        self.draw_list.len()
    }
}
