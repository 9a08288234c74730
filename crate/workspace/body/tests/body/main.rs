mod damage;
mod defaults;
mod explanations;
mod history;
mod jobs;
mod mask_files;
#[path = "../../../../formats/tests/formats/model.rs"]
mod model;
mod painting;
mod projects;
mod rebuilds;
mod shaping;
mod user;
mod viewing;
mod wardrobe;
