//! What casts a shadow into a view.
//!
//! A view leaves a list of receivers, each a beam cut to a box. An object casts if its box, swept away from the light,
//! meets one of them. Walls are not trusted to stop light, since a game may let any of them cast no shadow.

use glam::Vec3;

use super::Culler;
use crate::geometry::{Aabb, Plane};
use crate::rooms::beams::{Beam, Beams};

/// Further receivers are merged into the last.
const MAX_RECEIVERS: usize = 128;
/// A receiver with more planes loses some, and only grows by that.
const MAX_PLANES: usize = 16;

/// A box that holds any level, and whose size is still finite.
pub(super) const EVERYWHERE: Aabb = Aabb { min: Vec3::splat(-1e12), max: Vec3::splat(1e12) };

/// A light that casts shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Light {
    /// The sun, or any other whose rays are parallel.
    Directional {
        /// The direction in which its light travels.
        direction: Vec3,
    },
    /// A point light or a spot light.
    Point {
        /// Where it is.
        position: Vec3,
        /// How far its light reaches. It may be infinite.
        range: f32,
    },
}

/// How far a shadow may reach past its exact outline, through the size of a texel, blurring and bias.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShadowFilter {
    /// In metres.
    pub margin: f32,
    /// In radians, as seen from a point light.
    pub spread: f32,
}

#[derive(Debug)]
pub(super) struct Receivers(Vec<Receiver>);

#[derive(Clone, Copy, Debug)]
struct Receiver {
    bounds: Aabb,
    planes: [Plane; MAX_PLANES],
    plane_count: usize,
}

impl Receivers {
    pub fn new() -> Self {
        Self(Vec::with_capacity(MAX_RECEIVERS))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds the part of a beam that is within `bounds`.
    pub fn add(&mut self, bounds: Aabb, beams: &Beams, beam: &Beam) {
        if bounds.is_empty() {
            return;
        }
        if let Some(last) = self.0.get_mut(MAX_RECEIVERS - 1) {
            *last = Receiver { bounds: last.bounds.union(bounds), plane_count: 0, ..*last };
            return;
        }
        let own = if beam.parent.is_some() { beams.planes_of(beam) } else { &[] };
        let mut receiver =
            Receiver { bounds, planes: [Plane { normal: Vec3::Y, offset: 0.0 }; MAX_PLANES], plane_count: 0 };
        for (slot, plane) in receiver.planes.iter_mut().zip(own.iter().chain(beams.camera_planes())) {
            *slot = plane.grown(plane.normal.dot(beams.eye));
            receiver.plane_count += 1;
        }
        self.0.push(receiver);
    }
}

impl Light {
    /// Whether the shadow of a box meets the part of `bounds` that is inside `planes`.
    ///
    /// Moved `t` along the shadow, the box is a box still, and its least distance from a plane is linear in `t`. So each
    /// plane allows an interval of `t`, and the shadow misses if those have nothing in common.
    fn shades(self, caster: Aabb, bounds: Aabb, planes: &[Plane]) -> bool {
        let centre = caster.centre();
        let half = caster.size() / 2.0;
        let faces = (0..3).flat_map(|axis| {
            let normal = Vec3::AXES[axis];
            [Plane { normal, offset: bounds.max[axis] }, Plane { normal: -normal, offset: -bounds.min[axis] }]
        });
        let mut first: f32 = 0.0;
        let mut last = f32::INFINITY;
        for Plane { normal, offset } in faces.chain(planes.iter().copied()) {
            let lowest = normal.dot(centre) - normal.abs().dot(half);
            let slope = match self {
                Self::Directional { direction } => normal.dot(direction),
                Self::Point { position, .. } => lowest - normal.dot(position),
            };
            if slope > 0.0 {
                last = last.min((offset - lowest) / slope);
            } else if slope < 0.0 {
                first = first.max((offset - lowest) / slope);
            } else if lowest > offset {
                return false;
            }
            if first > last {
                return false;
            }
        }
        true
    }

    /// A box as the shadow map blurs it. None if the light does not reach it.
    fn blurred(self, bounds: Aabb, ShadowFilter { margin, spread }: ShadowFilter) -> Option<Aabb> {
        match self {
            _ if bounds.is_empty() => None,
            Self::Directional { .. } => Some(bounds.grown(margin)),
            Self::Point { position, range } => {
                let nearest = (bounds.min - position).max(position - bounds.max).max(Vec3::ZERO).length();
                let farthest = (bounds.max - position).max(position - bounds.min).length();
                (nearest <= range + margin).then(|| bounds.grown(margin + spread * farthest.min(range)))
            }
        }
    }

    /// The part of a box that may be lit.
    fn lit_part(self, bounds: Aabb) -> Aabb {
        match self {
            Self::Directional { .. } => bounds,
            Self::Point { position, range } => {
                Aabb { min: bounds.min.max(position - range), max: bounds.max.min(position + range) }
            }
        }
    }
}

impl Culler {
    /// The objects whose shadows from a light may fall on anything that the last [`cull`](Self::cull) had in view, in
    /// order. That includes things in the visible rooms that the culler does not know of.
    pub fn cull_casters(&mut self, light: Light, filter: ShadowFilter) -> &[u32] {
        let Self { graph, objects, receivers: Receivers(receivers), found, .. } = self;
        let lit =
            || receivers.iter().map(|each| (light.lit_part(each.bounds), each)).filter(|(part, _)| !part.is_empty());
        let all: Aabb = lit().map(|(part, _)| part).collect();
        let casts = |bounds: Aabb| {
            light.blurred(bounds, filter).is_some_and(|caster| {
                light.shades(caster, all, &[])
                    && lit().any(|(part, each)| light.shades(caster, part, &each.planes[..each.plane_count]))
            })
        };
        if !all.is_empty() {
            let zones = graph.zones.iter().zip(&graph.object_bounds).filter(|&(_, &bounds)| casts(bounds));
            for object in zones.flat_map(|(zone, _)| zone.members()) {
                if !found.contains(object) && objects.baked_bounds(object).is_some_and(casts) {
                    found.insert(object);
                }
            }
            found.extend(objects.movers.iter().filter(|mover| casts(mover.bounds)).map(|mover| mover.object));
        }
        self.take_results()
    }
}
