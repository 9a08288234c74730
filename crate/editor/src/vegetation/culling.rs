//! Chooses what the camera and the two shadow maps draw.

use std::ops::Range;
use std::sync::Arc;

use cullery_core::geometry::Aabb;
use cullery_core::vegetation::{Frustum, LODS, Meadow, Patch, Reach, Stand, Verdict};
use cullery_render::Coat;
use cullery_render::outdoors::{Batch, Plants, Selection, Shadow, Sway};
use glam::{Mat4, Vec3, Vec3Swizzles, Vec4};
use serde::Serialize;
use tsify::Tsify;

use super::Vegetation;
use crate::camera::EditorCamera;
use crate::palette;
use crate::workspace::Context;

/// Each level of detail ends where a plant is this many CSS pixels across.
const PIXELS: [f32; LODS] = [150.0, 42.0, 12.0, 1.0];
/// The ground may be drawn this many pixels off.
const GROUND_ERROR: f32 = 1.0;
/// A plant of fewer texels than this across casts no shadow into a map.
const MIN_TEXELS: f32 = 5.0;

/// The path tracer has the plants up to about so many metres behind the camera.
const BEHIND: f32 = 70.0;
/// Plants sway at this level of detail and finer.
const LAST_SWAYING: usize = 1;

#[derive(Default)]
pub struct View {
    pub seen: Selection,
    /// What the frozen camera itself shows.
    pub frozen: Selection,
    pub near_shadow: Option<Shadow>,
    pub meadow: Meadow,
    pub counts: PlantCounts,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PlantCounts {
    /// At each level of detail.
    drawn: [usize; 4],
    out_of_view: usize,
    too_far: usize,
    pub(super) triangles: f64,
    /// What those would be at their finest.
    pub(super) full_triangles: f64,
    blades: usize,
}

type Runs = Vec<(Arc<Stand>, Range<usize>)>;

impl Vegetation {
    pub(super) fn look(&self, context: &Context) -> View {
        let camera = &context.camera;
        let judge = self.frozen.as_ref().unwrap_or(&context.camera);
        let mut counts = PlantCounts::default();
        let is_frozen = self.frozen.is_some();
        let in_colours = |verdict: Verdict| match verdict {
            Verdict::Drawn(level) => {
                Some((level, if self.has_verdicts() { palette::of_verdict(verdict) } else { Vec4::ZERO }))
            }
            _ => (self.has_verdicts() && (is_frozen || verdict == Verdict::TooFar))
                .then(|| (LODS - 1, palette::of_verdict(verdict))),
        };
        let batches = self.batches(&sight(judge), |species| Some(self.reach(species, judge)), in_colours, &mut counts);
        let seen = Selection {
            patches: self.patches(camera, &sight(camera)),
            batches: self.with_others(batches, &self.guests.seen),
        };
        let frozen = self.frozen.as_ref().map(|frozen| {
            let batches = self.batches(
                &sight(frozen),
                |species| Some(self.reach(species, frozen)),
                drawn,
                &mut PlantCounts::default(),
            );
            Selection {
                patches: self.patches(frozen, &sight(frozen)),
                batches: [self.guests.seen.clone(), batches].concat(),
            }
        });
        let grass = self.guests.thinned(self.section.biome.grass);
        let meadow = match self.shows_plants && !self.shows_map() {
            true => Meadow::in_sight(&sight(judge), self.terrain(), &self.cover.grass, grass, &self.life.trail),
            false => Meadow { settings: grass, ..Meadow::default() },
        };
        counts.blades = meadow.blades();
        View { seen, frozen: frozen.unwrap_or_default(), near_shadow: self.near_shadow(camera), meadow, counts }
    }

    /// What the camera draws, and much around that, for the sake of shadows and bounced light.
    /// A frozen view keeps to its verdicts.
    pub(super) fn around(&self, camera: &EditorCamera) -> Vec<Batch> {
        if self.frozen.is_some() {
            return self.view.seen.batches.clone();
        }
        let wider = Mat4::from_scale(Vec3::new(0.6, 0.6, 1.0))
            * camera.projection()
            * Mat4::from_translation(Vec3::NEG_Z * BEHIND);
        let sight = Frustum::new(camera.eye(), wider * camera.view());
        let plants =
            self.batches(&sight, |species| Some(self.reach(species, camera)), drawn, &mut PlantCounts::default());
        self.with_others(plants, &self.guests.casters)
    }

    /// With the coarsest plants, as if from no eye.
    pub(super) fn far_shadow(&self) -> Shadow {
        let whole = self.with_plants();
        let shadow = Shadow::over(whole.centre(), whole.radius(), self.sun(), whole);
        let eye = whole.centre() + Vec3::Y * whole.radius() * 1e3;
        let sight = Frustum::new(eye, shadow.world_to_clip);
        let reach = |species: usize| {
            let (lift, radius, max_scale) = self.extent_of(species);
            let texels = 2.0 * radius * max_scale / shadow.texel;
            let distances = [0.0, 0.0, if texels > 40.0 { 1e15 } else { 0.0 }, 1e15];
            (texels > MIN_TEXELS / 2.0).then_some(Reach { lift, radius, max_scale, distances })
        };
        let patches =
            self.baked.patches.select(self.terrain(), &sight, shadow.texel / 2.0 / eye.distance(whole.centre()));
        Shadow {
            casters: Selection { patches, batches: self.batches(&sight, reach, drawn, &mut PlantCounts::default()) },
            ..shadow
        }
    }

    /// None if it would be little sharper than the far one, and there are no guests, who cast into it alone.
    /// It grows by steps, so that its texels mostly hold still.
    fn near_shadow(&self, camera: &EditorCamera) -> Option<Shadow> {
        let lens = camera.lens();
        let whole = self.with_plants();
        let height = lens.eye.y - self.terrain().surface(lens.eye.xz()).0;
        let away = lens.eye.distance(camera.target()).min(height * 3.0);
        let has_guests = !self.guests.casters.is_empty();
        let stepped = |least: f32| 1.5f32.powf(away.max(least).log(1.5).ceil());
        let radius = if has_guests {
            stepped(56.0)
        } else {
            Some(stepped(36.0)).filter(|&radius| radius < whole.radius() * 0.6)?
        };
        let shadow = Shadow::over(lens.eye + lens.forward * radius * 0.75, radius, self.sun(), whole);
        let sight = Frustum::new(lens.eye, shadow.world_to_clip);
        let reach = |species: usize| {
            let reach = self.reach(species, camera);
            let [first, second, third, last] = reach.distances;
            (2.0 * reach.radius * reach.max_scale > MIN_TEXELS * shadow.texel)
                .then_some(Reach { distances: [first * 0.5, second, third, last], ..reach })
        };
        let batches = self.batches(&sight, reach, drawn, &mut PlantCounts::default());
        Some(Shadow {
            casters: Selection {
                patches: self.patches(camera, &sight),
                batches: self.with_others(batches, &self.guests.casters),
            },
            ..shadow
        })
    }

    fn with_plants(&self) -> Aabb {
        let tallest = (0..self.models.len())
            .map(|species| self.extent_of(species))
            .map(|(lift, radius, scale)| (lift + radius) * scale);
        Aabb { max: self.bounds.max + Vec3::Y * tallest.fold(1.0, f32::max), ..self.bounds }
    }

    fn patches(&self, camera: &EditorCamera, sight: &Frustum) -> Vec<Patch> {
        self.baked.patches.select(self.terrain(), sight, GROUND_ERROR * pixel_angle(camera))
    }

    /// The lift and the radius of a sphere that holds all of a species' models however they turn and lean, and their largest scale.
    fn extent_of(&self, species: usize) -> (f32, f32, f32) {
        let settings = &self.section.biome.species[species].settings;
        let bounds = self.models[species].iter().map(|model| model.bounds).collect::<Aabb>();
        let lift = bounds.centre().y.max(0.0) * (1.0 - settings.alignment);
        let radius = bounds.corners().map(|corner| corner.distance(Vec3::Y * lift)).into_iter().fold(0.0, f32::max);
        (lift, radius + lift * settings.alignment, settings.max_scale)
    }

    pub(super) fn reach(&self, species: usize, camera: &EditorCamera) -> Reach {
        let settings = &self.section.biome.species[species].settings;
        let (lift, radius, max_scale) = self.extent_of(species);
        let size = self.models[species].iter().map(|model| model.bounds.size().max_element()).fold(0.0, f32::max);
        let one_pixel = size * settings.min_scale.midpoint(max_scale) / pixel_angle(camera) * self.guests.fineness();
        Reach {
            lift,
            radius,
            max_scale,
            distances: PIXELS.map(|pixels| (one_pixel / pixels).min(settings.draw_distance)),
        }
    }

    /// `look` gives the level of detail and the tint of the plants of a verdict, if they are to be drawn. The finest come first.
    fn batches(
        &self,
        sight: &Frustum,
        reach: impl Fn(usize) -> Option<Reach>,
        look: impl Fn(Verdict) -> Option<(usize, Vec4)>,
        counts: &mut PlantCounts,
    ) -> Vec<Batch> {
        const VERDICTS: [Verdict; LODS + 2] = [
            Verdict::Drawn(0),
            Verdict::Drawn(1),
            Verdict::Drawn(2),
            Verdict::Drawn(3),
            Verdict::OutOfView,
            Verdict::TooFar,
        ];
        let looks = VERDICTS.map(look);
        let mut by_verdict = VERDICTS.map(|_| Vec::new());
        for (species, models) in self.models.iter().enumerate().filter(|_| self.shows_plants) {
            let Some(reach) = reach(species) else { continue };
            let mut found: Vec<[Runs; LODS + 2]> = vec![Default::default(); models.len()];
            self.field.cull(species, sight, &reach, |verdict, variant, stand, run| {
                let (kind, count) = match verdict {
                    Verdict::Drawn(level) => {
                        counts.triangles += (run.len() * models[variant].lods[level].triangles.len()) as f64;
                        counts.full_triangles += (run.len() * models[variant].lods[0].triangles.len()) as f64;
                        (level, &mut counts.drawn[level])
                    }
                    Verdict::OutOfView => (LODS, &mut counts.out_of_view),
                    Verdict::TooFar => (LODS + 1, &mut counts.too_far),
                };
                *count += run.len();
                found[variant][kind].extend(looks[kind].map(|_| (stand.clone(), run)));
            });
            for (model, kinds) in models.iter().zip(found) {
                for ((runs, look), batches) in kinds.into_iter().zip(looks).zip(&mut by_verdict) {
                    if let Some((level, tint)) = look.filter(|_| !runs.is_empty()) {
                        let amount = self.section.biome.species[species].settings.sway;
                        let height = model.bounds.max.y.max(0.01);
                        let sways = level <= LAST_SWAYING && amount * self.life.winds[0].strength > 0.0;
                        let sway = sways.then_some(Sway {
                            amount,
                            height,
                            eye: sight.eye,
                            reach: reach.distances[LAST_SWAYING],
                        });
                        let plants = Plants::Rooted { runs, sway };
                        batches.push(Batch {
                            mesh: model.lods[level].clone(),
                            is_generated: model.file.is_none(),
                            coat: Coat { paint: tint, blur: 0.0 },
                            plants,
                        });
                    }
                }
            }
        }
        by_verdict.into_iter().flatten().collect()
    }

    fn with_others(&self, plants: Vec<Batch>, guests: &[Batch]) -> Vec<Batch> {
        self.life.walkers.batches(self.terrain()).chain(guests.iter().cloned()).chain(plants).collect()
    }
}

pub fn sight(camera: &EditorCamera) -> Frustum {
    Frustum::new(camera.eye(), camera.projection() * camera.view())
}

fn pixel_angle(camera: &EditorCamera) -> f32 {
    2.0 * camera.lens().spread.y / camera.viewport.y
}

fn drawn(verdict: Verdict) -> Option<(usize, Vec4)> {
    match verdict {
        Verdict::Drawn(level) => Some((level, Vec4::ZERO)),
        _ => None,
    }
}
