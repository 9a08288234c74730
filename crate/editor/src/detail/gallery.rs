//! One model's levels, proxies and damage models side by side, or a group beside what it becomes.

use std::sync::Arc;

use cullery_core::detail::{DetailRole, GroupKind};
use cullery_core::geometry::{Aabb, scattered};
use cullery_core::scene::Mesh;
use cullery_document::detail::Proxy;
use cullery_proxies::Clay;
use glam::{Affine3A, Vec3, Vec3Swizzles};
use serde::Serialize;
use tsify::Tsify;

use super::{Detail, DetailTopic, Mark};
use crate::camera::EditorCamera;
use crate::workspace::Context;

const IN_A_ROW: usize = 4;
const IN_A_PILE: usize = 9;
/// The height of the screen that errors at a switch are given for, in pixels.
const SCREEN: f32 = 1080.0;
const WEAR: [&str; 4] = ["Damage 1", "Damage 2", "Damage 3", "Destroyed"];

pub struct Gallery {
    /// The camera that was looked through before.
    pub left: EditorCamera,
    pub bounds: Aabb,
    pub exhibits: Vec<Exhibit>,
    name: String,
}

pub struct Exhibit {
    label: String,
    pub parts: Vec<(Arc<Mesh>, Affine3A)>,
    bounds: Aabb,
    /// In metres, if it stands in for the first.
    error: Option<f32>,
    /// The steps at which it is first drawn.
    rung: Option<f32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct GalleryState {
    name: String,
    pub exhibits: Vec<ExhibitState>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ExhibitState {
    pub label: String,
    pub triangles: usize,
    /// In CSS pixels, as it is seen now.
    pub error: Option<f32>,
    /// On a screen 1,080 pixels high, where distance alone first brings it in.
    pub error_at_switch: Option<f32>,
    /// Where its label goes.
    at: Option<[f32; 2]>,
}

impl Exhibit {
    fn new(label: &str, parts: Vec<(Arc<Mesh>, Affine3A)>) -> Self {
        let points = parts
            .iter()
            .flat_map(|(mesh, placement)| mesh.positions.iter().map(|&point| placement.transform_point3(point)));
        Self { label: label.into(), bounds: Aabb::around(points), parts, error: None, rung: None }
    }

    fn of_proxy(label: &str, proxy: &Proxy, placement: Affine3A, rung: Option<f32>) -> Self {
        let scale = placement.matrix3.determinant().abs().cbrt();
        Self { error: Some(proxy.error * scale), rung, ..Self::new(label, vec![(proxy.mesh.clone(), placement)]) }
    }

    fn shift(&mut self, by: Vec3) {
        self.parts.iter_mut().for_each(|(_, placement)| *placement = Affine3A::from_translation(by) * *placement);
        self.bounds = Aabb { min: self.bounds.min + by, max: self.bounds.max + by };
    }
}

impl Detail {
    pub(super) fn set_comparing(&mut self, comparing: bool, context: &mut Context) {
        if let Some(gallery) = self.gallery.take_if(|_| !comparing) {
            context.camera.become_like(gallery.left);
        } else if comparing && self.gallery.is_none() {
            context.camera.set_frozen(&mut self.frozen, false);
            if !matches!(self.selected, Some(Mark::Band(band)) if band < self.kit.clusters.len()) {
                self.topic = DetailTopic::Model { name: self.settlement.name_of(self.design_in_hand()).into() };
            }
            let bounds = Aabb::EMPTY;
            let exhibits = Vec::new();
            let name = String::new();
            self.gallery = Some(Gallery { left: context.camera.clone(), bounds, exhibits, name });
            self.hang(context);
        }
    }

    /// Brings an open gallery up to date.
    pub(super) fn hang(&mut self, context: &mut Context) {
        let Some(mut gallery) = self.gallery.take() else { return };
        let (name, mut exhibits) = match self.selected {
            Some(Mark::Band(band)) if band < self.kit.clusters.len() => {
                (self.cast.bands[band].name.clone(), self.exhibits_of_cluster(band))
            }
            _ => {
                (self.settlement.name_of(self.design_in_hand()).into(), self.exhibits_of_design(self.design_in_hand()))
            }
        };
        let size = exhibits.iter().fold(Vec3::splat(1e-3), |size, exhibit| size.max(exhibit.bounds.size()));
        let spacing = (size.xz() + size.max_element() * 0.3)
            .max((size.y * 0.5, size.z + (size.xz().max_element() * 1.2).max(size.y * 2.2)).into());
        let rows = exhibits.len().div_ceil(IN_A_ROW);
        for (place, exhibit) in exhibits.iter_mut().enumerate() {
            let foot = Vec3::new(
                (place % IN_A_ROW) as f32 * spacing.x,
                0.0,
                ((place / IN_A_ROW) as f32 - rows as f32) * spacing.y,
            );
            exhibit.shift(foot - exhibit.bounds.centre().with_y(exhibit.bounds.min.y.min(f32::MAX)));
        }
        gallery.bounds = exhibits.iter().map(|exhibit| exhibit.bounds).collect::<Aabb>();
        if std::mem::replace(&mut gallery.name, name) != gallery.name || gallery.exhibits.len() != exhibits.len() {
            let mut camera = EditorCamera::new(gallery.bounds, false);
            camera.look_from(Vec3::new(0.12, if rows > 1 { 0.75 } else { 0.4 }, 1.0).normalize());
            context.camera.become_like(camera);
        }
        self.gallery = Some(Gallery { exhibits, ..gallery });
    }

    /// That of the open model or of the selected object, or else the heaviest.
    fn design_in_hand(&self) -> usize {
        let designs = &self.settlement.designs;
        let own = match (&self.topic, self.selected) {
            (DetailTopic::Model { name }, _) => self.settlement.design_named(name),
            (_, Some(Mark::Actor(actor))) => Some(self.cast.actors[actor].design),
            _ => None,
        };
        own.or((0..designs.len()).max_by_key(|&design| designs[design].mesh.triangles.len())).unwrap_or_default()
    }

    fn exhibits_of_design(&self, place: usize) -> Vec<Exhibit> {
        let design = &self.settlement.designs[place];
        let chain = &self.kit.chains[place];
        let role = self.kit.basis.roles[place];
        let ladder = self.section.rules.policy.ladders.of(role);
        let stance = design.stance;
        let rungs = [None].into_iter().chain(ladder.lods);
        let levels = chain.lods.iter().zip(rungs).enumerate();
        let mut exhibits: Vec<_> =
            levels.map(|(level, (lod, rung))| Exhibit::of_proxy(&format!("LOD {level}"), lod, stance, rung)).collect();
        let is_unit = role == DetailRole::Unit;
        exhibits.push(Exhibit::of_proxy("Block", &chain.block, stance, ladder.block.filter(|_| !is_unit)));
        exhibits.push(Exhibit::of_proxy("Shell", &chain.shell, stance, ladder.block.filter(|_| is_unit)));
        if role == DetailRole::Item {
            let width = design.bounds.transformed(stance).size().xz().max_element() * 3.5;
            let places: Vec<_> = (0..IN_A_PILE)
                .map(|item| Affine3A::from_translation((scattered(item) * width).extend(0.0).xzy()) * stance)
                .collect();
            let items = |clay: usize| places.iter().map(|&at| (&chain.clays[clay], at)).collect::<Vec<_>>();
            let pile = Proxy::new(&Clay::pile(&items(1)), &Clay::joined(items(0)).mesh(0), &self.settlement);
            exhibits.push(Exhibit::new("Nine of them", places.iter().map(|&at| (design.mesh.clone(), at)).collect()));
            exhibits.push(Exhibit::of_proxy("Their pile", &pile, Affine3A::IDENTITY, None));
        }
        let worn = WEAR.iter().zip(self.wears[design.kind].models).filter_map(|(label, model)| Some((label, model?)));
        exhibits.extend(
            worn.map(|(label, model)| Exhibit::new(label, vec![(self.settlement.designs[model].mesh.clone(), stance)])),
        );
        exhibits
    }

    fn exhibits_of_cluster(&self, place: usize) -> Vec<Exhibit> {
        let cluster = &self.kit.clusters[place];
        let members = || cluster.members.iter().map(|&member| &self.cast.actors[member]);
        let all = |label: &str, of: &dyn Fn(usize) -> Arc<Mesh>| {
            Exhibit::new(label, members().map(|actor| (of(actor.design), actor.placement)).collect())
        };
        let label = match cluster.kind {
            GroupKind::Pile => "Pile",
            GroupKind::Cave => "What merges with the tunnels",
            _ => "Shell",
        };
        vec![
            all("LOD 0", &|design| self.kit.chains[design].lods[0].mesh.clone()),
            all("LOD 3", &|design| self.kit.chains[design].lods[3].mesh.clone()),
            all("Blocks", &|design| self.kit.chains[design].block.mesh.clone()),
            Exhibit::of_proxy(label, &self.kit.proxies[cluster.proxy], cluster.placement, None),
        ]
    }

    pub(super) fn gallery_state(&self, camera: &EditorCamera) -> Option<GalleryState> {
        let Gallery { exhibits, name, .. } = self.gallery.as_ref()?;
        let weights = self.section.rules.policy.weights;
        let tenths = |pixels: f32| (pixels * 10.0).round() / 10.0;
        let state = |exhibit: &Exhibit| {
            let pixels_across = exhibit.rung.map(|rung| SCREEN * weights.full_size * (-rung / weights.size).exp2());
            let foot = exhibit.bounds.centre().with_y(0.0).with_z(exhibit.bounds.max.z);
            ExhibitState {
                label: exhibit.label.clone(),
                triangles: exhibit.parts.iter().map(|(mesh, _)| mesh.triangles.len()).sum(),
                error: exhibit.error.map(|error| tenths(error / camera.pixel_size(exhibit.bounds.centre()))),
                error_at_switch: exhibit
                    .error
                    .zip(pixels_across)
                    .map(|(error, across)| tenths(error * across / (2.0 * exhibits[0].bounds.radius()))),
                at: camera.project(foot).map(|at| at.round().into()),
            }
        };
        Some(GalleryState { name: name.clone(), exhibits: exhibits.iter().map(state).collect() })
    }
}
