mod clearings;
mod culling;
mod maps;
mod placing;
mod valley;
mod weather;
