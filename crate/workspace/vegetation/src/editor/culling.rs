//! Chooses what the camera and the two shadow maps draw.

use std::ops::Range;
use std::sync::Arc;

use cullery_core::geometry::{Aabb, Frustum};
use cullery_core::landscape::{Meadow, Patch, Stand};
use cullery_core::vegetation::{CullParams, LOD_COUNT, Verdict};
use cullery_render::MaterialOverride;
use cullery_render::outdoors::{Batch, DrawList, Instances, Shadow, Sway};
use glam::{Mat4, Vec3, Vec3Swizzles, Vec4};
use serde::Serialize;
use tsify::Tsify;

use super::Vegetation;
use cullery_editor::EditorCamera;
use cullery_editor::palette;

/// Each LOD ends where a plant is this many CSS pixels across.
const LOD_THRESHOLDS: [f32; LOD_COUNT] = [150.0, 42.0, 12.0, 1.0];
/// The ground may be drawn this many pixels off.
const GROUND_ERROR: f32 = 1.0;
/// A plant of fewer texels than this across casts no shadow into a map.
const MIN_TEXELS: f32 = 5.0;

/// The path tracer has the plants up to about so many metres behind the camera.
const BEHIND: f32 = 70.0;
/// Plants sway at this LOD and finer.
const LAST_SWAYING: usize = 1;

#[derive(Default)]
pub struct View {
    pub seen: DrawList,
    /// What the frozen camera itself shows.
    pub frozen: DrawList,
    pub near_shadow: Option<Shadow>,
    pub meadow: Meadow,
    pub counts: PlantCounts,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PlantCounts {
    /// How many are drawn at each LOD.
    drawn: [usize; 4],
    out_of_view: usize,
    too_far: usize,
    pub(super) triangles: f64,
    /// The triangles that the drawn plants would have at LOD 0.
    pub(super) full_triangles: f64,
    blades: usize,
}

type Runs = Vec<(Arc<Stand>, Range<usize>)>;

impl Vegetation {
    pub(super) fn cull(&self, camera: &EditorCamera) -> View {
        let culling_camera = self.frozen.as_ref().unwrap_or(camera);
        let mut counts = PlantCounts::default();
        let is_frozen = self.frozen.is_some();
        let tinted = |verdict: Verdict| match verdict {
            Verdict::Drawn(lod) => Some((lod, if self.has_verdicts() { verdict_color(verdict) } else { Vec4::ZERO })),
            _ => (self.has_verdicts() && (is_frozen || verdict == Verdict::TooFar))
                .then(|| (LOD_COUNT - 1, verdict_color(verdict))),
        };
        let batches = self.batches(
            &frustum_of(culling_camera),
            |species| Some(self.cull_params(species, culling_camera)),
            tinted,
            &mut counts,
        );
        let seen = DrawList {
            patches: self.patches(camera, &frustum_of(camera)),
            batches: self.with_walkers_and_guests(batches, &self.guests.seen),
        };
        let frozen = self.frozen.as_ref().map(|frozen| {
            let batches = self.batches(
                &frustum_of(frozen),
                |species| Some(self.cull_params(species, frozen)),
                drawn,
                &mut PlantCounts::default(),
            );
            DrawList {
                patches: self.patches(frozen, &frustum_of(frozen)),
                batches: [self.guests.seen.clone(), batches].concat(),
            }
        });
        let grass = self.guests.thin_grass(self.work.biome.grass);
        let meadow = if self.shows_plants && !self.shows_map() {
            Meadow::cull(&frustum_of(culling_camera), self.terrain(), &self.cover.grass, grass, &self.animation.trail)
        } else {
            Meadow { settings: grass, ..Meadow::default() }
        };
        counts.blades = meadow.blade_count();
        View { seen, frozen: frozen.unwrap_or_default(), near_shadow: self.near_shadow(camera), meadow, counts }
    }

    /// What the camera draws, and much around that, for the sake of shadows and bounced light.
    /// A frozen view keeps to its verdicts.
    pub(super) fn batches_to_trace(&self, camera: &EditorCamera) -> Vec<Batch> {
        if self.frozen.is_some() {
            return self.view.seen.batches.clone();
        }
        let wider = Mat4::from_scale(Vec3::new(0.6, 0.6, 1.0))
            * camera.projection()
            * Mat4::from_translation(Vec3::NEG_Z * BEHIND);
        let frustum = Frustum::new(camera.eye(), wider * camera.view());
        let plants = self.batches(
            &frustum,
            |species| Some(self.cull_params(species, camera)),
            drawn,
            &mut PlantCounts::default(),
        );
        self.with_walkers_and_guests(plants, &self.guests.casters)
    }

    /// The shadow map of the whole terrain, with the coarsest plants. It does not depend on the camera.
    pub(super) fn far_shadow(&self) -> Shadow {
        let whole = self.bounds_with_plants();
        let shadow = Shadow::around_sphere(whole.centre(), whole.radius(), self.sun(), whole);
        let eye = whole.centre() + Vec3::Y * whole.radius() * 1e3;
        let frustum = Frustum::new(eye, shadow.world_to_clip);
        let reach = |species: usize| {
            let (centre_height, radius, max_scale) = self.bounding_sphere(species);
            let texels = 2.0 * radius * max_scale / shadow.texel;
            let distances = [0.0, 0.0, if texels > 40.0 { 1e15 } else { 0.0 }, 1e15];
            (texels > MIN_TEXELS / 2.0).then_some(CullParams {
                centre_height,
                radius,
                max_scale,
                lod_distances: distances,
            })
        };
        let patches =
            self.baked.patches.select(self.terrain(), &frustum, shadow.texel / 2.0 / eye.distance(whole.centre()));
        Shadow {
            casters: DrawList { patches, batches: self.batches(&frustum, reach, drawn, &mut PlantCounts::default()) },
            ..shadow
        }
    }

    /// The shadow map around the camera. None if it would be little sharper than the far one, and there are no guests, who cast into it alone.
    /// It grows by steps, so that its texels mostly hold still.
    fn near_shadow(&self, camera: &EditorCamera) -> Option<Shadow> {
        let eye = camera.to_camera().eye;
        let forward = camera.to_camera().forward;
        let whole = self.bounds_with_plants();
        let height = eye.y - self.terrain().height_and_gradient(eye.xz()).0;
        let away = eye.distance(camera.target()).min(height * 3.0);
        let has_guests = !self.guests.casters.is_empty();
        let stepped = |min: f32| 1.5f32.powf(away.max(min).log(1.5).ceil());
        let radius = if has_guests {
            stepped(56.0)
        } else {
            Some(stepped(36.0)).filter(|&radius| radius < whole.radius() * 0.6)?
        };
        let shadow = Shadow::around_sphere(eye + forward * radius * 0.75, radius, self.sun(), whole);
        let frustum = Frustum::new(eye, shadow.world_to_clip);
        let reach = |species: usize| {
            let reach = self.cull_params(species, camera);
            let [first, second, third, last] = reach.lod_distances;
            (2.0 * reach.radius * reach.max_scale > MIN_TEXELS * shadow.texel)
                .then_some(CullParams { lod_distances: [first * 0.5, second, third, last], ..reach })
        };
        let batches = self.batches(&frustum, reach, drawn, &mut PlantCounts::default());
        Some(Shadow {
            casters: DrawList {
                patches: self.patches(camera, &frustum),
                batches: self.with_walkers_and_guests(batches, &self.guests.casters),
            },
            ..shadow
        })
    }

    fn bounds_with_plants(&self) -> Aabb {
        let tallest = (0..self.models.len())
            .map(|species| self.bounding_sphere(species))
            .map(|(centre_height, radius, scale)| (centre_height + radius) * scale);
        Aabb { max: self.bounds.max + Vec3::Y * tallest.fold(1.0, f32::max), ..self.bounds }
    }

    fn patches(&self, camera: &EditorCamera, frustum: &Frustum) -> Vec<Patch> {
        self.baked.patches.select(self.terrain(), frustum, GROUND_ERROR * pixel_angle(camera))
    }

    /// The height and the radius of a sphere that holds all of a species' models however they turn and lean, and their largest scale.
    fn bounding_sphere(&self, species: usize) -> (f32, f32, f32) {
        let settings = &self.work.biome.species[species].settings;
        let bounds = self.models[species].iter().map(|model| model.bounds).collect::<Aabb>();
        let centre_height = bounds.centre().y.max(0.0) * (1.0 - settings.alignment);
        let radius =
            bounds.corners().map(|corner| corner.distance(Vec3::Y * centre_height)).into_iter().fold(0.0, f32::max);
        (centre_height, radius + centre_height * settings.alignment, settings.max_scale)
    }

    pub(super) fn cull_params(&self, species: usize, camera: &EditorCamera) -> CullParams {
        let settings = &self.work.biome.species[species].settings;
        let (centre_height, radius, max_scale) = self.bounding_sphere(species);
        let size = self.models[species].iter().map(|model| model.bounds.size().max_element()).fold(0.0, f32::max);
        let one_pixel = size * settings.min_scale.midpoint(max_scale) / pixel_angle(camera) * self.guests.lod_scale();
        CullParams {
            centre_height,
            radius,
            max_scale,
            lod_distances: LOD_THRESHOLDS.map(|pixels| (one_pixel / pixels).min(settings.draw_distance)),
        }
    }

    /// `style` gives the LOD and the tint of the plants of a verdict, if they are to be drawn. The finest come first.
    fn batches(
        &self,
        frustum: &Frustum,
        reach: impl Fn(usize) -> Option<CullParams>,
        style: impl Fn(Verdict) -> Option<(usize, Vec4)>,
        counts: &mut PlantCounts,
    ) -> Vec<Batch> {
        const VERDICTS: [Verdict; LOD_COUNT + 2] = [
            Verdict::Drawn(0),
            Verdict::Drawn(1),
            Verdict::Drawn(2),
            Verdict::Drawn(3),
            Verdict::OutOfView,
            Verdict::TooFar,
        ];
        let styles = VERDICTS.map(style);
        let mut by_verdict = VERDICTS.map(|_| Vec::new());
        for (species, models) in self.models.iter().enumerate().filter(|_| self.shows_plants) {
            let Some(reach) = reach(species) else { continue };
            let mut found: Vec<[Runs; LOD_COUNT + 2]> = vec![Default::default(); models.len()];
            self.field.cull(species, frustum, &reach, |verdict, variant, stand, run| {
                let (kind, count) = match verdict {
                    Verdict::Drawn(lod) => {
                        counts.triangles += (run.len() * models[variant].lods[lod].triangles.len()) as f64;
                        counts.full_triangles += (run.len() * models[variant].lods[0].triangles.len()) as f64;
                        (lod, &mut counts.drawn[lod])
                    }
                    Verdict::OutOfView => (LOD_COUNT, &mut counts.out_of_view),
                    Verdict::TooFar => (LOD_COUNT + 1, &mut counts.too_far),
                };
                *count += run.len();
                if styles[kind].is_some() {
                    found[variant][kind].push((stand.clone(), run));
                }
            });
            for (model, kinds) in models.iter().zip(found) {
                for ((runs, style), batches) in kinds.into_iter().zip(styles).zip(&mut by_verdict) {
                    if let Some((lod, tint)) = style.filter(|_| !runs.is_empty()) {
                        let amount = self.work.biome.species[species].settings.sway;
                        let height = model.bounds.max.y.max(0.01);
                        let sways = lod <= LAST_SWAYING && amount * self.animation.winds[0].strength > 0.0;
                        let sway = sways.then_some(Sway {
                            amount,
                            height,
                            eye: frustum.eye,
                            max_distance: reach.lod_distances[LAST_SWAYING],
                        });
                        let plants = Instances::Plants { runs, sway };
                        batches.push(Batch {
                            mesh: model.lods[lod].clone(),
                            is_generated: model.file.is_none(),
                            material_override: MaterialOverride { color: tint, mip_bias: 0.0 },
                            instances: plants,
                        });
                    }
                }
            }
        }
        by_verdict.into_iter().flatten().collect()
    }

    fn with_walkers_and_guests(&self, plants: Vec<Batch>, guests: &[Batch]) -> Vec<Batch> {
        self.animation.walkers.batches(self.terrain()).chain(guests.iter().cloned()).chain(plants).collect()
    }
}

pub fn frustum_of(camera: &EditorCamera) -> Frustum {
    Frustum::new(camera.eye(), camera.projection() * camera.view())
}

fn pixel_angle(camera: &EditorCamera) -> f32 {
    2.0 * camera.to_camera().tan_half_fov.y / camera.viewport.y
}

fn drawn(verdict: Verdict) -> Option<(usize, Vec4)> {
    match verdict {
        Verdict::Drawn(lod) => Some((lod, Vec4::ZERO)),
        _ => None,
    }
}

fn verdict_color(verdict: Verdict) -> Vec4 {
    match verdict {
        Verdict::Drawn(lod) => palette::LODS[lod],
        Verdict::OutOfView => palette::HIDDEN,
        Verdict::TooFar => palette::IDLE,
    }
}
