//! A Godot 4 scene of MultiMeshes, which refer to meshes in the user's project.

use std::fmt::Write;

use glam::Mat4;

use super::Planted;

const MESH_PATH: &str = "res://plants/{model}.res";

pub fn write(planted: &Planted, mesh_path: Option<&str>) -> String {
    let mut models = Vec::new();
    let mut resources = String::new();
    let mut nodes = String::new();
    for (batch, id) in planted.batches().iter().zip(1..) {
        let model = planted.models[batch.species][batch.variant].0.as_str();
        if !models.contains(&model) {
            models.push(model);
        }
        let mesh = models.iter().take_while(|&&earlier| earlier != model).count() + 1;
        let count = batch.plants.len();
        // The count must come after the format, and before the buffer.
        resources += &format!(
            "[sub_resource type=\"MultiMesh\" id=\"MultiMesh_{id}\"]\n\
             transform_format = 1\ninstance_count = {count}\nmesh = ExtResource(\"{mesh}\")\nbuffer = PackedFloat32Array("
        );
        let rows = batch
            .plants
            .iter()
            .flat_map(|plant| Mat4::from(plant.transform()).transpose().to_cols_array().into_iter().take(12));
        for (index, number) in rows.enumerate() {
            _ = write!(resources, "{}{}", if index == 0 { "" } else { ", " }, number + 0.0);
        }
        resources += ")\n\n";
        nodes += &format!(
            "\n[node name=\"{}\" type=\"MultiMeshInstance3D\" parent=\".\"]\nmultimesh = SubResource(\"MultiMesh_{id}\")\n",
            batch.name
        );
    }
    let mut scene = String::from("[gd_scene format=3]\n\n");
    for (model, id) in models.iter().zip(1..) {
        let path = serde_json::Value::from(mesh_path.unwrap_or(MESH_PATH).replace("{model}", model));
        scene += &format!("[ext_resource type=\"Mesh\" path={path} id=\"{id}\"]\n");
    }
    scene + "\n" + &resources + "[node name=\"Vegetation\" type=\"Node3D\"]\n" + &nodes
}
