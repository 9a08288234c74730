//! Godot's text format for scenes, as of 4.3.

use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use cullery_core::geometry::Aabb;
use glam::{Affine3A, Mat3};

/// A name, and a value in Godot's syntax.
pub type Property<'a> = (&'a str, String);

#[derive(Default)]
pub struct Tscn {
    /// The type and the path of each file that it refers to.
    links: Vec<String>,
    resources: String,
    resource_count: usize,
    nodes: String,
}

impl Tscn {
    pub fn new(root: &str) -> Self {
        Self { nodes: format!("[node name={} type=\"Node3D\"]\n", quoted(root)), ..Self::default() }
    }

    /// Returns the value that refers to a file. `path` is quoted.
    pub fn link(&mut self, kind: &str, path: &str) -> String {
        let link = format!("type=\"{kind}\" path={path}");
        let index = self.links.iter().position(|known| *known == link).unwrap_or(self.links.len());
        if index == self.links.len() {
            self.links.push(link);
        }
        format!("ExtResource(\"{}\")", index + 1)
    }

    /// Returns the value that refers to it.
    pub fn add_resource(&mut self, kind: &str, properties: &[Property]) -> String {
        self.resource_count += 1;
        let id = format!("{kind}_{}", self.resource_count);
        _ = writeln!(self.resources, "[sub_resource type=\"{kind}\" id=\"{id}\"]");
        write_properties(&mut self.resources, properties);
        self.resources.push('\n');
        format!("SubResource(\"{id}\")")
    }

    /// `parent` is a path that this returned, or `.` for the root. Returns the node's own.
    pub fn add_node(&mut self, parent: &str, name: &str, kind: &str, properties: &[Property]) -> String {
        _ = writeln!(self.nodes, "\n[node name={} type=\"{kind}\" parent={}]", quoted(name), quoted(parent));
        write_properties(&mut self.nodes, properties);
        if parent == "." { name.into() } else { format!("{parent}/{name}") }
    }

    pub fn finish(mut self) -> String {
        // Format 4 has bytes in base 64, and Godot before 4.3 refuses it.
        let format = if self.resources.contains("PackedByteArray") { 4 } else { 3 };
        let mut head = format!("[gd_scene format={format}]\n\n");
        for (link, id) in self.links.iter().zip(1..) {
            _ = writeln!(head, "[ext_resource {link} id=\"{id}\"]");
        }
        self.resources.insert_str(0, &(head + "\n"));
        self.resources + &self.nodes
    }
}

fn write_properties(text: &mut String, properties: &[Property]) {
    for (name, value) in properties {
        _ = writeln!(text, "{name} = {value}");
    }
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// A value such as `Vector3(0, 1, 0)`.
pub fn list(kind: &str, numbers: impl IntoIterator<Item = f32>) -> String {
    let mut text = format!("{kind}(");
    for (index, number) in numbers.into_iter().enumerate() {
        _ = write!(text, "{}{}", if index == 0 { "" } else { ", " }, number + 0.0);
    }
    text + ")"
}

pub fn bytes(bytes: &[u8]) -> String {
    format!("PackedByteArray(\"{}\")", BASE64_STANDARD.encode(bytes))
}

pub fn dictionary(entries: &[Property]) -> String {
    let entries: Vec<_> = entries.iter().map(|(key, value)| format!("\"{key}\": {value}")).collect();
    format!("{{\n{}\n}}", entries.join(",\n"))
}

pub fn aabb(bounds: Aabb) -> String {
    list("AABB", [bounds.min, bounds.size()].into_iter().flat_map(|vector| vector.to_array()))
}

pub fn transform(transform: Affine3A) -> String {
    let rows = Mat3::from(transform.matrix3).transpose().to_cols_array();
    list("Transform3D", rows.into_iter().chain(transform.translation.to_array()))
}
