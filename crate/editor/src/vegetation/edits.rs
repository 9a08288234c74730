//! Changes to the work.

use std::sync::Arc;

use cullery_core::vegetation::{Species, SpeciesSettings};
use cullery_document::vegetation::{VegetationSection, enlist, fitted, typical};
use cullery_document::{Invalid, unique};

use super::{Topic, Vegetation, VegetationEdit};
use crate::command::Command;
use crate::workspace::Context;

const GONE: Invalid = Invalid::Refused("That is no longer there.");

impl Vegetation {
    pub(super) fn commit(
        &self,
        label: &'static str,
        section: VegetationSection,
        context: &mut Context,
    ) -> Result<(), Invalid> {
        context.edit((label, Command::Vegetation(Box::new(section))))
    }

    pub(super) fn edit(&mut self, edit: VegetationEdit, context: &mut Context) -> Result<(), Invalid> {
        let mut section = self.section.clone();
        let mut topic = self.topic;
        let biome = Arc::make_mut(&mut section.biome);
        let ground = &mut section.ground;
        let all = &mut biome.species;
        let label = match edit {
            VegetationEdit::Preset { preset } => {
                section.start_from(preset);
                "choosing a biome"
            }
            VegetationEdit::NameBiome { name } => set(&mut biome.name, name.trim().into(), "renaming"),
            VegetationEdit::Seed { seed } => set(&mut section.seed, seed, "changing the seed"),
            VegetationEdit::AddSpecies { form } => {
                let species =
                    fitted(typical(&unique(&format!("{form:?}"), all, |other| &other.name), form), ground.extent);
                let place = enlist(species, all);
                set(&mut topic, Topic::Species { place }, "adding a species")
            }
            VegetationEdit::Species { place, species } => {
                let old = all.get_mut(place).ok_or(GONE)?;
                let mut new = Species { name: species.name.trim().into(), ..species };
                if new.form != old.form && new.models.is_empty() {
                    new.height = None;
                } else if old.height.is_none() && (new.models != old.models || new.height.is_some()) {
                    context.document.terrain()?.0.give_height(old, &section.models);
                    new.height = new.height.or(old.height);
                    new.settings = SpeciesSettings {
                        min_scale: old.settings.min_scale,
                        max_scale: old.settings.max_scale,
                        ..new.settings
                    };
                }
                set(old, new, "changing a species")
            }
            VegetationEdit::DuplicateSpecies { place } => {
                let original = all.get(place).ok_or(GONE)?;
                all.insert(
                    place + 1,
                    Species { name: unique(&original.name, all, |other| &other.name), ..original.clone() },
                );
                set(&mut topic, Topic::Species { place: place + 1 }, "duplicating a species")
            }
            VegetationEdit::MoveSpecies { place, to } => {
                let moved = remove(all, place)?;
                let place = to.min(all.len());
                all.insert(place, moved);
                set(&mut topic, Topic::Species { place }, "reordering species")
            }
            VegetationEdit::RemoveSpecies { place } => remove(all, place).map(|_| "removing a species")?,
            VegetationEdit::Turf { habitat } => set(&mut biome.turf, habitat, "changing the grass"),
            VegetationEdit::Grass { settings } => set(&mut biome.grass, settings, "changing the grass"),
            VegetationEdit::Weather { settings } => set(&mut section.weather, settings, "changing the weather"),
            VegetationEdit::Rescale { width, heights } => {
                section.rescale(width, heights);
                "resizing the terrain"
            }
            VegetationEdit::Geology { settings } => set(&mut ground.geology, settings, "changing the geology"),
            VegetationEdit::Climate { settings } => set(&mut ground.climate, settings, "changing the climate"),
            VegetationEdit::WaterLevel { level } => set(&mut ground.water.level, level, "changing the water level"),
            VegetationEdit::River { place, width, depth } => {
                let river = ground.water.rivers.get_mut(place).ok_or(GONE)?;
                river.width = width;
                river.depth = depth;
                "changing a river"
            }
            VegetationEdit::RemoveRiver { place } => {
                remove(&mut ground.water.rivers, place).map(|_| "removing a river")?
            }
            VegetationEdit::MapRange { place, range } => {
                set(&mut ground.own_maps.get_mut(place).ok_or(GONE)?.range, range, "changing a map")
            }
            VegetationEdit::RemoveMap { place } => remove(&mut ground.own_maps, place).map(|_| "removing a map")?,
            VegetationEdit::FillMask { value } => {
                section.mask.fill(self.channel, value);
                "filling the mask"
            }
            VegetationEdit::MaskArea { area } => set(&mut section.mask.area, area, "moving the mask"),
        };
        self.commit(label, section, context).map(|()| self.topic = topic)
    }
}

/// Returns `label`.
fn set<T>(place: &mut T, value: T, label: &'static str) -> &'static str {
    *place = value;
    label
}

fn remove<T>(list: &mut Vec<T>, place: usize) -> Result<T, Invalid> {
    (place < list.len()).then(|| list.remove(place)).ok_or(GONE)
}
