mod builds;
mod editor;
mod nexo;
mod placements;
