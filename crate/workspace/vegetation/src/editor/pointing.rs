//! The pointer: asking about a place, painting the mask, and laying a river.

use cullery_core::vegetation::{Dab, DensityMask, River};
use cullery_document::Invalid;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Context;
use super::{Topic, Vegetation, VegetationTool};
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
}

impl Pointing {
    pub fn held(&self) -> Option<Pointer> {
        self.stroke.as_ref().map(|stroke| stroke.0)
    }

    pub fn release(&mut self, pointer: Pointer) {
        self.stroke = None;
        self.aim = self.aim.filter(|_| pointer.phase != Phase::Gone && !pointer.touch);
    }
}

impl Vegetation {
    pub(super) fn set_tool(&mut self, tool: VegetationTool) {
        self.pointing = Pointing { aim: self.pointing.aim, ..Pointing::default() };
        self.topic = match tool {
            VegetationTool::Ask => self.topic,
            VegetationTool::Clear | VegetationTool::Restore => Topic::Mask,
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
        Ok(self.pointing.stroke.is_some())
    }

    pub(super) fn move_pointer(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        let from = self.pointing.aim;
        let to = self.ground_under(pointer, context);
        self.pointing.aim = to;
        self.pointing.is_reversed = pointer.shift;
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
        self.commit("painting", work, context)
    }

    pub(super) fn click_at(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        match (self.tool, self.ground_under(pointer, context)) {
            (VegetationTool::River, Some(at)) => self.extend_river(at, context)?,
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

    /// Adds a point to the river. It runs from the higher of its ends, and cuts through whatever rises in its way.
    fn extend_river(&mut self, at: Vec2, context: &mut Context) -> Result<(), Invalid> {
        let mut work = self.work.clone();
        let heightmap = &context.document.assets.heightmap;
        let terrain = self.terrain();
        let ground = &mut work.ground;
        if self.open_river().is_none() {
            let width =
                (terrain.cell_size().max_element() * 5.0).max(ground.extent.max_element() / 64.0).round().max(1.0);
            ground.water.rivers.push(River {
                points: Vec::new(),
                width,
                depth: (width / 0.8).round().min(200.0) / 10.0,
            });
        }
        let index = ground.water.rivers.len() - 1;
        let metres = heightmap.metres(ground.heights);
        let River { points, depth, .. } = &mut ground.water.rivers[index];
        points.push(Vec3::new(at.x, 0.0, at.y));
        for point in points.iter_mut() {
            let undug = metres(heightmap.samples.sample(terrain.area.uv_of(point.xz())));
            point.y = if undug.is_nan() { terrain.height_and_gradient(point.xz()).0 } else { undug } - *depth * 0.3;
        }
        if points[0].y >= points[points.len() - 1].y {
            force_downhill(points.iter_mut());
        } else {
            force_downhill(points.iter_mut().rev());
        }
        self.commit("laying a river", work, context)?;
        self.pointing.river = Some(index);
        Ok(())
    }

    fn ground_under(&self, pointer: Pointer, context: &Context) -> Option<Vec2> {
        self.terrain().raycast(context.camera.ray(pointer.at.into()), self.bounds).map(|point| point.xz())
    }
}

/// Lowers each point that is higher than one before it.
fn force_downhill<'a>(points: impl Iterator<Item = &'a mut Vec3>) {
    let mut lowest = f32::MAX;
    for point in points {
        point.y = point.y.min(lowest);
        lowest = point.y;
    }
}
