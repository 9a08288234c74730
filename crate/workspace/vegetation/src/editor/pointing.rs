//! The pointer: asking about a place, painting the mask, and laying a river or a road.

use cullery_core::vegetation::{Dab, DensityMask, River};
use cullery_document::Invalid;
use glam::{Vec2, Vec3Swizzles};

use super::Context;
use super::roads::PointIndex;
use super::{Topic, Vegetation, VegetationTool};
use crate::document::{lay_river, usual_depth};
use cullery_editor::{Phase, Pointer};

#[derive(Default)]
pub struct Pointing {
    /// The ground under the pointer.
    pub aim: Option<Vec2>,
    /// Whether Shift makes the brush do the opposite.
    pub is_reversed: bool,
    /// The pointer of a stroke, and the mask before it.
    stroke: Option<(Pointer, DensityMask)>,
    /// The index of the river that clicks add to.
    river: Option<usize>,
    /// The index of the drawn road that clicks add to.
    pub road: Option<usize>,
    /// The pointer that drags a point of a clearing.
    grip: Option<(Pointer, PointIndex)>,
}

impl Pointing {
    pub fn held(&self) -> Option<Pointer> {
        self.stroke.as_ref().map(|stroke| stroke.0).or(self.grip.map(|grip| grip.0))
    }

    pub fn release(&mut self, pointer: Pointer) {
        self.stroke = None;
        self.grip = None;
        self.aim = self.aim.filter(|_| pointer.phase != Phase::Gone && !pointer.touch);
    }
}

impl Vegetation {
    pub(super) fn set_tool(&mut self, tool: VegetationTool) {
        self.pointing = Pointing { aim: self.pointing.aim, ..Pointing::default() };
        self.topic = match tool {
            VegetationTool::Ask => self.topic,
            VegetationTool::Clear | VegetationTool::Restore | VegetationTool::Road => Topic::Mask,
            VegetationTool::River => Topic::Water,
        };
        self.tool = tool;
    }

    /// What the brush takes the channel toward. None if another tool is in hand.
    pub(super) fn brush_value(&self, is_reversed: bool) -> Option<u8> {
        let restores = self.tool == VegetationTool::Restore;
        (restores || self.tool == VegetationTool::Clear).then_some(if restores == is_reversed { 0 } else { u8::MAX })
    }

    /// The radius of the brush. No brush is finer than the mask.
    pub(super) fn radius(&self) -> f32 {
        self.brush.radius.max(self.work.mask.texel_size().max_element())
    }

    pub(super) fn open_river(&self) -> Option<usize> {
        self.pointing.river.filter(|&index| index + 1 == self.work.ground.water.rivers.len())
    }

    pub(super) fn begin_stroke(&mut self, pointer: Pointer, context: &mut Context) -> Result<bool, Invalid> {
        self.pointing.aim = self.ground_under(pointer, context);
        if self.pointing.aim.is_some() && self.brush_value(false).is_some() {
            self.pointing.stroke = Some((pointer, self.work.mask.clone()));
            self.move_pointer(pointer, context)?;
        }
        if self.tool == VegetationTool::Road && !pointer.shift {
            self.pointing.grip = self.road_point_under(pointer, context).map(|index| (pointer, index));
        }
        Ok(self.pointing.held().is_some())
    }

    pub(super) fn move_pointer(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        let from = self.pointing.aim;
        let to = self.ground_under(pointer, context);
        self.pointing.aim = to;
        self.pointing.is_reversed = pointer.shift;
        if let Some((held, index)) = &mut self.pointing.grip
            && to.is_some()
        {
            *held = pointer;
            let index = *index;
            return self.edit_road_point(index, to, context);
        }
        let value = self.brush_value(pointer.shift);
        let radius = self.radius();
        let (Some((held, before)), Some(to), Some(value)) = (&mut self.pointing.stroke, to, value) else {
            return Ok(());
        };
        // Past a ridge, the pointer leaps to ground that it has not crossed.
        let travel = Vec2::from(std::mem::replace(held, pointer).at).distance(pointer.at.into());
        let longest = radius + 12.0 * travel * context.camera.pixel_size(self.baked.terrain.point(to));
        let from = from.filter(|from| from.distance(to) < longest).unwrap_or(to);

        let mut work = self.work.clone();
        let brush = self.brush;
        let dab = Dab {
            ends: [from, to],
            radius,
            softness: brush.softness,
            strength: brush.strength,
            channel: self.channel,
            value,
        };
        work.mask.paint(before, dab);
        context.edit_work("painting", work)
    }

    pub(super) fn click_at(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        match (self.tool, self.ground_under(pointer, context)) {
            (VegetationTool::River, Some(at)) => self.extend_river(at, context)?,
            (VegetationTool::Road, _) if pointer.shift => {
                if let Some(index) = self.road_point_under(pointer, context) {
                    self.edit_road_point(index, None, context)?;
                }
            }
            (VegetationTool::Road, Some(at)) => self.extend_road(at, context)?,
            (VegetationTool::Ask, goal) if self.animation.walkers.own.is_some() => {
                if let Some(own) = &mut self.animation.walkers.own {
                    own.goal = goal;
                }
            }
            (VegetationTool::Ask, at) => self.asked_at = at,
            _ => {}
        }
        Ok(())
    }

    fn extend_river(&mut self, at: Vec2, context: &mut Context) -> Result<(), Invalid> {
        let mut work = self.work.clone();
        let heightmap = &context.document.assets.heightmap;
        let terrain = self.terrain();
        let ground = &mut work.ground;
        if self.open_river().is_none() {
            let width =
                (terrain.cell_size().max_element() * 5.0).max(ground.extent.max_element() / 64.0).round().max(1.0);
            ground.water.rivers.push(River { points: Vec::new(), width, depth: usual_depth(width) });
        }
        let index = ground.water.rivers.len() - 1;
        let river = &mut ground.water.rivers[index];
        river.points.push(terrain.point(at));
        lay_river(river, heightmap, &self.work.ground);
        context.edit_work("laying a river", work)?;
        self.pointing.river = Some(index);
        Ok(())
    }

    fn ground_under(&self, pointer: Pointer, context: &Context) -> Option<Vec2> {
        self.terrain().raycast(context.camera.ray(pointer.at.into()), self.bounds).map(|point| point.xz())
    }
}
