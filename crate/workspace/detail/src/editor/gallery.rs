//! One model's levels, proxies and damage models side by side, or a group beside what it becomes.

use std::sync::Arc;

use cullery_core::detail::{DetailRole, GroupKind};
use cullery_core::geometry::Aabb;
use cullery_core::scene::Mesh;
use cullery_editor::EditorCamera;
use glam::{Affine3A, Vec3, Vec3Swizzles};
use serde::Serialize;
use tsify::Tsify;

use super::{Context, Detail, DetailTarget, DetailTopic};
use crate::document::Proxy;
use crate::files::SCREEN_HEIGHT;

const MAX_ITEMS_PER_ROW: usize = 4;
const DAMAGE_LABELS: [&str; 4] = ["Damage 1", "Damage 2", "Damage 3", "Destroyed"];

pub struct Gallery {
    /// The camera to go back to when the gallery closes.
    pub previous_camera: EditorCamera,
    pub bounds: Aabb,
    pub items: Vec<GalleryItem>,
    /// The one item that is shown beside the first, if not all are.
    compared: Option<usize>,
    name: String,
}

impl Gallery {
    pub fn is_shown(&self, item: usize) -> bool {
        self.compared.is_none_or(|compared| item == 0 || item == compared)
    }
}

pub struct GalleryItem {
    label: String,
    pub parts: Vec<(Arc<Mesh>, Affine3A)>,
    bounds: Aabb,
    /// Its geometric error in metres, if it is a LOD or a proxy.
    error: Option<f32>,
    /// The LOD bias at which it is first drawn.
    threshold: Option<f32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct GalleryState {
    name: String,
    pub items: Vec<GalleryItemState>,
    pub compared: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GalleryItemState {
    pub label: String,
    pub triangles: usize,
    /// Its geometric error in CSS pixels, as it is seen now.
    pub error: Option<f32>,
    /// Its error on a screen 1,080 pixels high, at the distance at which it is first drawn.
    pub error_at_switch: Option<f32>,
    /// That distance in metres, for this camera.
    pub switch_distance: Option<f32>,
    /// Where its label goes, if it is shown.
    at: Option<[f32; 2]>,
}

impl GalleryItem {
    fn new(label: &str, parts: Vec<(Arc<Mesh>, Affine3A)>) -> Self {
        let points = parts
            .iter()
            .flat_map(|(mesh, placement)| mesh.positions.iter().map(|&point| placement.transform_point3(point)));
        Self { label: label.into(), bounds: Aabb::around(points), parts, error: None, threshold: None }
    }

    fn of_proxy(label: &str, proxy: &Proxy, placement: Affine3A, threshold: Option<f32>) -> Self {
        let scale = placement.matrix3.determinant().abs().cbrt();
        Self { error: Some(proxy.error * scale), threshold, ..Self::new(label, vec![(proxy.mesh.clone(), placement)]) }
    }

    fn shift(&mut self, by: Vec3) {
        for (_, placement) in &mut self.parts {
            *placement = Affine3A::from_translation(by) * *placement;
        }
        self.bounds = Aabb { min: self.bounds.min + by, max: self.bounds.max + by };
    }
}

impl Detail {
    pub(super) fn set_comparing(&mut self, comparing: bool, context: &mut Context) {
        if let Some(gallery) = self.gallery.take_if(|_| !comparing) {
            context.camera.replace_keeping_viewport(gallery.previous_camera);
        } else if comparing && self.gallery.is_none() {
            context.camera.set_frozen(&mut self.frozen, false);
            if !matches!(self.selected, Some(DetailTarget::Group(group)) if group < self.lod_set.clusters.len()) {
                self.topic = DetailTopic::Model { name: self.scene.name_of(self.compared_prototype()).into() };
            }
            self.gallery = Some(Gallery {
                previous_camera: context.camera.clone(),
                bounds: Aabb::EMPTY,
                items: Vec::new(),
                compared: None,
                name: String::new(),
            });
            self.update_gallery(context);
        }
    }

    pub(super) fn set_compared_item(&mut self, item: Option<usize>, context: &mut Context) {
        let Some(gallery) = &mut self.gallery else { return };
        gallery.compared = item.filter(|item| (1..gallery.items.len()).contains(item));
        self.update_gallery(context);
        self.frame_gallery(context);
    }

    /// Shows all that is on show, or else goes to where the compared item takes over.
    fn frame_gallery(&self, context: &mut Context) {
        let Some(gallery) = &self.gallery else { return };
        let has_rows = gallery.compared.is_none() && gallery.items.len() > MAX_ITEMS_PER_ROW;
        // The labels hang in front of the first row.
        let with_labels = Aabb { max: gallery.bounds.max + Vec3::Z * gallery.bounds.radius() * 0.25, ..gallery.bounds };
        let mut camera = EditorCamera::new(with_labels, false);
        camera.look_from(Vec3::new(0.12, if has_rows { 0.75 } else { 0.4 }, 1.0).normalize());
        if gallery.compared.is_some() {
            camera.set_field_of_view(self.viewer().field_of_view);
        }
        if let Some(distance) = gallery.compared.and_then(|item| self.switch_distance(gallery, item)) {
            camera.go_to(gallery.bounds.centre(), distance);
        }
        context.camera.replace_keeping_viewport(camera);
    }

    /// The share of the view's height that the original fills where size alone brings an item in.
    fn switch_size(&self, item: &GalleryItem) -> Option<f32> {
        let weights = self.work.rules.policy.weights;
        Some(weights.full_size * (-item.threshold? / weights.size).exp2()).filter(|size| size.is_normal())
    }

    /// The distance at which the player sees it at that size.
    fn switch_distance(&self, gallery: &Gallery, item: usize) -> Option<f32> {
        let tan_half_fov = (self.viewer().field_of_view.to_radians() / 2.0).tan();
        Some(gallery.items[0].bounds.radius() / (self.switch_size(&gallery.items[item])? * tan_half_fov))
    }

    /// Brings an open gallery up to date.
    pub(super) fn update_gallery(&mut self, context: &mut Context) {
        let Some(mut gallery) = self.gallery.take() else { return };
        let (name, mut items) = match self.selected {
            Some(DetailTarget::Group(group)) if group < self.lod_set.clusters.len() => {
                (self.world.groups[group].name.clone(), self.items_of_cluster(group))
            }
            _ => (
                self.scene.name_of(self.compared_prototype()).into(),
                self.items_of_prototype(self.compared_prototype()),
            ),
        };
        let size = items.iter().fold(Vec3::splat(1e-3), |size, item| size.max(item.bounds.size()));
        let spacing = (size.xz() + size.max_element() * 0.3)
            .max((size.y * 0.5, size.z + (size.xz().max_element() * 1.2).max(size.y * 2.2)).into());
        let is_another = name != gallery.name || gallery.items.len() != items.len();
        gallery.compared = gallery.compared.filter(|_| !is_another);
        let shown: Vec<_> = (0..items.len()).filter(|&item| gallery.is_shown(item)).collect();
        let rows = shown.len().div_ceil(MAX_ITEMS_PER_ROW);
        let columns = shown.len().div_ceil(rows.max(1));
        for (index, &item) in shown.iter().enumerate() {
            let foot = Vec3::new(
                (index % columns) as f32 * spacing.x,
                0.0,
                ((index / columns) as f32 - rows as f32) * spacing.y,
            );
            let bounds = items[item].bounds;
            items[item].shift(foot - bounds.centre().with_y(bounds.min.y.min(f32::MAX)));
        }
        gallery.bounds = shown.iter().map(|&item| items[item].bounds).collect::<Aabb>();
        self.gallery = Some(Gallery { items, name, ..gallery });
        if is_another {
            self.frame_gallery(context);
        }
    }

    /// The prototype of the open model or of the selected object, or else the file's own with the most triangles.
    pub(super) fn compared_prototype(&self) -> usize {
        let prototypes = &self.scene.prototypes;
        let own = match (&self.topic, self.selected) {
            (DetailTopic::Model { name }, _) => self.scene.prototype_named(name),
            (_, Some(DetailTarget::Actor(actor))) => Some(self.world.actors[actor].prototype),
            _ => None,
        };
        let of_files = (0..prototypes.len()).filter(|&prototype| prototypes[prototype].node.is_some());
        own.or(of_files.max_by_key(|&prototype| prototypes[prototype].mesh.triangles.len())).unwrap_or_default()
    }

    fn items_of_prototype(&self, index: usize) -> Vec<GalleryItem> {
        let prototype = &self.scene.prototypes[index];
        let chain = &self.lod_set.chains[index];
        let role = self.lod_set.inputs.roles[index];
        let lod_thresholds = self.work.rules.policy.ladders.of(role);
        let rest_transform = prototype.rest_transform;
        let thresholds = [None].into_iter().chain(lod_thresholds.lods);
        let levels = chain.lods.iter().zip(thresholds).enumerate();
        // An export leaves out a LOD that gains nothing, too.
        let triangles = |level: usize| chain.lods[level].mesh.triangles.len();
        let mut items: Vec<_> = levels
            .filter(|&(level, _)| level == 0 || triangles(level) < triangles(level - 1))
            .map(|(level, (lod, threshold))| {
                GalleryItem::of_proxy(&format!("LOD {level}"), lod, rest_transform, threshold)
            })
            .collect();
        let is_unit = role == DetailRole::Unit;
        items.push(GalleryItem::of_proxy(
            "Block",
            &chain.block,
            rest_transform,
            lod_thresholds.block.filter(|_| !is_unit),
        ));
        items.push(GalleryItem::of_proxy(
            "HLOD proxy",
            &chain.hlod,
            rest_transform,
            lod_thresholds.block.filter(|_| is_unit),
        ));
        let damaged = DAMAGE_LABELS
            .iter()
            .zip(self.damage_rules[prototype.model].models)
            .filter_map(|(label, model)| Some((label, model?)));
        items.extend(damaged.map(|(label, model)| {
            GalleryItem::new(label, vec![(self.scene.prototypes[model].mesh.clone(), rest_transform)])
        }));
        items
    }

    fn items_of_cluster(&self, index: usize) -> Vec<GalleryItem> {
        let cluster = &self.lod_set.clusters[index];
        let members = || cluster.members.iter().map(|&member| &self.world.actors[member]);
        let all = |label: &str, of: &dyn Fn(usize) -> Arc<Mesh>| {
            GalleryItem::new(label, members().map(|actor| (of(actor.prototype), actor.placement)).collect())
        };
        let label = match cluster.kind {
            GroupKind::Pile => "Pile",
            GroupKind::Cave => "Cave proxy",
            _ => "HLOD proxy",
        };
        vec![
            all("LOD 0", &|prototype| self.lod_set.chains[prototype].lods[0].mesh.clone()),
            all("LOD 3", &|prototype| self.lod_set.chains[prototype].lods[3].mesh.clone()),
            all("Blocks", &|prototype| self.lod_set.chains[prototype].block.mesh.clone()),
            GalleryItem::of_proxy(label, &self.lod_set.proxies[cluster.proxy], cluster.placement, None),
        ]
    }

    pub(super) fn gallery_state(&self, camera: &EditorCamera) -> Option<GalleryState> {
        let gallery @ Gallery { items, name, compared, .. } = self.gallery.as_ref()?;
        let tenths = |pixels: f32| (pixels * 10.0).round() / 10.0;
        let state = |(index, item): (usize, &GalleryItem)| {
            let pixels_across = self.switch_size(item).map(|size| size * SCREEN_HEIGHT);
            let foot = item.bounds.centre().with_y(0.0).with_z(item.bounds.max.z);
            GalleryItemState {
                label: item.label.clone(),
                triangles: item.parts.iter().map(|(mesh, _)| mesh.triangles.len()).sum(),
                error: item.error.map(|error| tenths(error / camera.pixel_size(item.bounds.centre()))),
                error_at_switch: item
                    .error
                    .zip(pixels_across)
                    .map(|(error, across)| tenths(error * across / (2.0 * items[0].bounds.radius()))),
                switch_distance: self.switch_distance(gallery, index),
                at: camera.project(foot).filter(|_| gallery.is_shown(index)).map(|at| at.round().into()),
            }
        };
        Some(GalleryState {
            name: name.clone(),
            items: items.iter().enumerate().map(state).collect(),
            compared: *compared,
        })
    }
}
