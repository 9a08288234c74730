//! What needs no other tool to judge it. Exports are checked against independent readers in `tests/cli`.

mod biomes;
mod builds;
mod damage;
mod levels;
mod limits;
mod mask_files;
mod model;
mod nexo;
mod placements;
mod plugins;
mod projects;
mod reading;
mod settlements;
mod terrains;
mod wardrobe;
