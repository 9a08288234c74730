//! Changes to the work.

use std::sync::Arc;

use crate::document::{Work, fit_to_extent, insert_species, typical_species};
use cullery_core::vegetation::{Species, SpeciesSettings};
use cullery_document::{Invalid, require};
use cullery_formats::names::unique;

use super::Context;
use super::{Topic, Vegetation, VegetationEdit};
use cullery_editor::SharedWork;

/// With its edge, and that edge's share of the search tree.
const BYTES_PER_CLEARING_POINT: usize = 100;
const GONE: Invalid = Invalid::Refused("That is no longer there.");

/// Versions of the work share their biome and the rows of their mask until those change. The rest is small.
impl SharedWork for Work {
    fn bytes_beyond(&self, other: &Self) -> usize {
        let is_shared = |index: usize, row| other.mask.rows.get(index).is_some_and(|other| Arc::ptr_eq(row, other));
        let own_rows = self.mask.rows.iter().enumerate().filter(|&(index, row)| !is_shared(index, row));
        let mut bytes = size_of::<Self>() + size_of_val(&*self.mask.rows);
        bytes += own_rows.map(|(_, row)| size_of_val(&**row)).sum::<usize>();
        if !Arc::ptr_eq(&self.biome, &other.biome) {
            bytes += size_of_val(&*self.biome.species);
        }
        if !self.clearings.is_shared_with(&other.clearings) {
            bytes += self.clearings.point_count() * BYTES_PER_CLEARING_POINT;
        }
        bytes
    }
}

impl Vegetation {
    pub(super) fn edit(&mut self, edit: VegetationEdit, context: &mut Context) -> Result<(), Invalid> {
        let mut work = self.work.clone();
        let mut topic = self.topic;
        let biome = Arc::make_mut(&mut work.biome);
        let ground = &mut work.ground;
        let all = &mut biome.species;
        let label = match edit {
            VegetationEdit::Preset { preset } => {
                work.start_from(preset);
                "choosing a biome"
            }
            VegetationEdit::NameBiome { name } => set(&mut biome.name, name.trim().into(), "renaming"),
            VegetationEdit::Seed { seed } => set(&mut work.seed, seed, "changing the seed"),
            VegetationEdit::AddSpecies { form } => {
                let species = fit_to_extent(
                    typical_species(&unique(&format!("{form:?}"), all, |other| &other.name), form),
                    ground.extent,
                );
                let index = insert_species(species, all);
                set(&mut topic, Topic::Species { index }, "adding a species")
            }
            VegetationEdit::Species { index, species } => {
                let old = all.get_mut(index).ok_or(GONE)?;
                let mut new = Species { name: species.name.trim().into(), ..species };
                if new.form != old.form && new.models.is_empty() {
                    new.height = None;
                } else if old.height.is_none() && (new.models != old.models || new.height.is_some()) {
                    context.document.assets.give_height(old, &work.models);
                    new.height = new.height.or(old.height);
                    new.settings = SpeciesSettings {
                        min_scale: old.settings.min_scale,
                        max_scale: old.settings.max_scale,
                        ..new.settings
                    };
                }
                set(old, new, "changing a species")
            }
            VegetationEdit::DuplicateSpecies { index } => {
                let original = all.get(index).ok_or(GONE)?;
                all.insert(
                    index + 1,
                    Species { name: unique(&original.name, all, |other| &other.name), ..original.clone() },
                );
                set(&mut topic, Topic::Species { index: index + 1 }, "duplicating a species")
            }
            VegetationEdit::MoveSpecies { index, to } => {
                let moved = remove(all, index)?;
                let index = to.min(all.len());
                all.insert(index, moved);
                set(&mut topic, Topic::Species { index }, "reordering species")
            }
            VegetationEdit::RemoveSpecies { index } => remove(all, index).map(|_| "removing a species")?,
            VegetationEdit::Turf { habitat } => set(&mut biome.turf, habitat, "changing the grass"),
            VegetationEdit::Grass { settings } => set(&mut biome.grass, settings, "changing the grass"),
            VegetationEdit::Weather { settings } => set(&mut work.weather, settings, "changing the weather"),
            VegetationEdit::Rescale { width, heights } => {
                work.rescale(width, heights);
                "resizing the terrain"
            }
            VegetationEdit::Geology { settings } => set(&mut ground.geology, settings, "changing the geology"),
            VegetationEdit::Climate { settings } => set(&mut ground.climate, settings, "changing the climate"),
            VegetationEdit::WaterLevel { level } => set(&mut ground.water.level, level, "changing the water level"),
            VegetationEdit::River { index, width, depth } => {
                let river = ground.water.rivers.get_mut(index).ok_or(GONE)?;
                river.width = width;
                river.depth = depth;
                "changing a river"
            }
            VegetationEdit::RemoveRiver { index } => {
                remove(&mut ground.water.rivers, index).map(|_| "removing a river")?
            }
            VegetationEdit::MapRange { index, range } => {
                set(&mut ground.user_maps.get_mut(index).ok_or(GONE)?.range, range, "changing a map")
            }
            VegetationEdit::RemoveMap { index } => remove(&mut ground.user_maps, index).map(|_| "removing a map")?,
            VegetationEdit::SoftEdge { index, metres } => {
                for clearing in &mut work.clearings.layers_mut().get_mut(index).ok_or(GONE)?.clearings {
                    clearing.soft_edge = metres;
                }
                "changing a soft edge"
            }
            VegetationEdit::LineWidth { index, metres } => {
                let clearings = &mut work.clearings.layers_mut().get_mut(index).ok_or(GONE)?.clearings;
                clearings.iter_mut().filter(|clearing| !clearing.is_polygon).for_each(|line| line.width = metres);
                "changing a width"
            }
            VegetationEdit::MaskResolution { texels } => {
                require((1..=4096).contains(&texels), "A mask may have from 1 to 4,096 texels a side.")?;
                work.mask = work.mask.with_resolution(texels);
                "changing the mask's resolution"
            }
            VegetationEdit::RemoveClearings { index } => {
                remove(work.clearings.layers_mut(), index).map(|_| "removing clearings")?
            }
            VegetationEdit::FillMask { value } => {
                work.mask.fill(self.channel, value);
                "filling the mask"
            }
            VegetationEdit::MaskArea { area } => set(&mut work.mask.area, area, "moving the mask"),
        };
        context.edit_work(label, work)?;
        self.topic = topic;
        Ok(())
    }
}

/// Assigns `value`, and returns `label` as the name of the undo step.
fn set<T>(target: &mut T, value: T, label: &'static str) -> &'static str {
    *target = value;
    label
}

fn remove<T>(list: &mut Vec<T>, index: usize) -> Result<T, Invalid> {
    (index < list.len()).then(|| list.remove(index)).ok_or(GONE)
}
