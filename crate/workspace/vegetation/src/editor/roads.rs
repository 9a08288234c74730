//! Drawing roads, and moving the points of any clearing.

use cullery_core::vegetation::Clearing;
use cullery_document::Invalid;
use cullery_editor::Pointer;
use glam::Vec2;

use super::{Context, Vegetation};
use crate::document::{ClearingLayer, ClearingLayers};

/// The layer that new roads go into.
const DRAWN_LAYER: &str = "Drawn roads";
/// In pixels.
const GRAB_RADIUS: f32 = 9.0;

/// One point of a clearing, by its indices.
#[derive(Clone, Copy)]
pub struct PointIndex {
    layer: usize,
    clearing: usize,
    path: usize,
    point: usize,
}

fn all_points(layers: &ClearingLayers) -> impl Iterator<Item = (PointIndex, Vec2)> {
    layers.layers().iter().enumerate().flat_map(|(layer, ClearingLayer { clearings, .. })| {
        clearings.iter().enumerate().flat_map(move |(clearing, Clearing { paths, .. })| {
            paths.iter().enumerate().flat_map(move |(path, points)| {
                points.iter().enumerate().map(move |(point, &at)| (PointIndex { layer, clearing, path, point }, at))
            })
        })
    })
}

impl Vegetation {
    pub(super) fn road_point_under(&self, pointer: Pointer, context: &Context) -> Option<PointIndex> {
        let on_screen = all_points(&self.work.clearings).filter_map(|(index, at)| {
            Some((context.camera.project(self.terrain().point(at))?.distance(pointer.at.into()), index))
        });
        let nearest = on_screen.min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.filter(|&(pixels, _)| pixels <= GRAB_RADIUS).map(|(_, index)| index)
    }

    /// The last point of the road that clicks add to.
    pub(super) fn open_road_end(&self) -> Option<Vec2> {
        let layer = self.work.clearings.layers().iter().find(|layer| layer.name == DRAWN_LAYER)?;
        let road = self.pointing.road.filter(|&index| index + 1 == layer.clearings.len())?;
        layer.clearings[road].paths.first()?.last().copied()
    }

    pub(super) fn extend_road(&mut self, at: Vec2, context: &mut Context) -> Result<(), Invalid> {
        let mut work = self.work.clone();
        let layers = work.clearings.layers_mut();
        let layer = layers.iter().position(|layer| layer.name == DRAWN_LAYER).unwrap_or_else(|| {
            layers.push(ClearingLayer { name: DRAWN_LAYER.into(), clearings: Vec::new() });
            layers.len() - 1
        });
        let roads = &mut layers[layer].clearings;
        if self.open_road_end().is_none() {
            let like = roads.last().cloned().unwrap_or_default();
            roads.push(Clearing { paths: vec![Vec::new()], is_polygon: false, ..like });
        }
        let index = roads.len() - 1;
        roads[index].paths[0].push(at);
        context.edit_work("drawing a road", work)?;
        self.pointing.road = Some(index);
        Ok(())
    }

    /// Moves a point, or removes it if it has nowhere to go. What is left with no point goes too.
    pub(super) fn edit_road_point(
        &self,
        index: PointIndex,
        to: Option<Vec2>,
        context: &mut Context,
    ) -> Result<(), Invalid> {
        let mut work = self.work.clone();
        let layers = work.clearings.layers_mut();
        let clearing = layers.get_mut(index.layer).and_then(|layer| layer.clearings.get_mut(index.clearing));
        let path = clearing.and_then(|clearing| clearing.paths.get_mut(index.path));
        let Some(path) = path.filter(|path| index.point < path.len()) else { return Ok(()) };
        // A ring repeats its first point as its last.
        let from = path[index.point];
        match to {
            Some(to) => path.iter_mut().filter(|point| **point == from).for_each(|point| *point = to),
            None => path.retain(|&point| point != from),
        }
        layers[index.layer].clearings.retain(|clearing| clearing.paths.iter().any(|path| !path.is_empty()));
        layers.retain(|layer| !layer.clearings.is_empty());
        context.edit_work(if to.is_some() { "moving a point" } else { "removing a point" }, work)
    }
}
