//! The clothes. A garment is a set of panels, each cut from a surface that is fitted over the layer beneath.

mod armour;
mod boots;
mod hair;
mod jacket;
mod shirt;
mod trousers;
mod underwear;

use glam::Vec3;

use super::anatomy::arm_space;
use super::palette::Finish;
use crate::modelling::field::{leftward, ramp, spot};
use crate::modelling::{Hem, Patch, Sheet, Vertex};

pub const GARMENTS: [Garment; 7] = [
    Garment { name: "Underwear", panels: underwear::PANELS },
    Garment { name: "Shirt", panels: shirt::PANELS },
    Garment { name: "Trousers", panels: trousers::PANELS },
    Garment { name: "Jacket", panels: jacket::PANELS },
    Garment { name: "Armour", panels: armour::PANELS },
    Garment { name: "Boots", panels: boots::PANELS },
    Garment { name: "Hair", panels: hair::PANELS },
];

/// A signed distance over the left half of the character.
type Field = fn(Vec3) -> f32;

pub struct Garment {
    pub name: &'static str,
    panels: &'static [Panel],
}

/// One piece of cloth, leather or plate, and its mirror image.
struct Panel {
    surface: Field,
    /// Negative on the part of `surface` that is kept.
    outline: Field,
    /// In metres.
    edge_length: f32,
    /// Zero under the hems of the next layer out.
    outer_hems: Option<Field>,
    finish: Finish,
    hem: Option<(Hem, Finish)>,
    misfits: &'static [Misfit],
}

/// A deliberate flaw: within an ellipsoid, on one side only, a panel is too tight and sinks into what it should cover.
struct Misfit {
    centre: Vec3,
    radii: Vec3,
    beneath: Field,
}

impl Garment {
    pub fn sew(&self) -> Vec<(Finish, Patch)> {
        self.panels.iter().flat_map(Panel::sew).collect()
    }
}

impl Panel {
    fn sew(&self) -> impl Iterator<Item = (Finish, Patch)> {
        let edge_length = |point| self.edge_length_at(point);
        let detail = |_| self.edge_length;
        let sheet =
            Sheet { surface: &self.surface, outline: &self.outline, detail: &detail, edge_length: &edge_length };
        let mut patch = sheet.triangulate();
        for misfit in self.misfits {
            patch.vertices.iter_mut().for_each(|vertex| misfit.tighten(vertex));
        }
        let hem = self.hem.map(|(hem, trim)| (trim, hem.sew(&patch)));
        [(self.finish, patch)].into_iter().chain(hem)
    }

    /// A mask takes whole triangles, so those under another garment's hem must be small enough not to reach past it.
    fn edge_length_at(&self, point: Vec3) -> f32 {
        const FINEST: f32 = 0.0085;
        const MARGIN: f32 = 0.008;
        const GRADING: f32 = 0.5;
        let beyond_margin = self.outer_hems.map_or(f32::MAX, |hems| (hems(point).abs() - MARGIN).max(0.0));
        self.edge_length.min(FINEST + GRADING * beyond_margin)
    }
}

impl Misfit {
    /// In metres. With the sag of flat triangles it stays within the 5 mm that masking probes look below a surface.
    const DEPTH: f32 = 0.0026;

    /// The normal is left alone, so that the cloth shows no dent once the flaw is masked.
    fn tighten(&self, vertex: &mut Vertex) {
        let point = vertex.position;
        let ragged = self.radii * (1.0 - 0.16 * folds(point, point.y + point.x, 0.085));
        let tightness = ramp(spot(point, self.centre, ragged), 0.0, 0.55);
        if tightness > 0.0 {
            let clearance = (self.beneath)(leftward(point));
            vertex.position -= vertex.normal * (clearance + Self::DEPTH) * tightness;
        }
    }
}

/// The distance from a plane through the armpit: positive towards the arm, negative towards the trunk and leg.
fn armward(point: Vec3) -> f32 {
    0.94 * (point.x - 0.19) + 0.34 * (point.y - 1.33)
}

/// The outline of a top that ends at height `hem` on the trunk and `sleeve` metres down the arm.
fn hem_and_sleeve(point: Vec3, hem: f32, sleeve: f32) -> f32 {
    (hem - point.y).min(-armward(point)).max((-sleeve - arm_space(point).y).min(armward(point)))
}

/// Ridges from 0 to 1 that repeat every `spacing` along `distance` and wander as they go round `point`'s limb.
fn folds(point: Vec3, distance: f32, spacing: f32) -> f32 {
    let wander = 1.6 * libm::sinf(38.0 * point.z + 21.0 * point.x + 9.0 * distance);
    0.5 + 0.5 * libm::sinf(distance * std::f32::consts::TAU / spacing + wander)
}
