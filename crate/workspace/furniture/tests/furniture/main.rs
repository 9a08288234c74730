mod builds;
mod changed_files;
mod editor;
mod item_models;
mod nexo;
mod placements;
mod worlds;
