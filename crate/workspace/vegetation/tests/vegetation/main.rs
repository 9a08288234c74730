mod biomes;
mod editor;
mod jobs;
mod projects;
mod support;
mod terrains;
mod windows;
