//! The pointer: what it is over, what a click does, and the gizmo that it drags.

use cullery_core::furniture::{BlockHit, ray_box_entry, yaw_rotation};
use cullery_core::geometry::{Plane, Ray};
use cullery_core::scene::Transform;
use cullery_document::Invalid;
use cullery_editor::Pointer;
use cullery_editor::gizmo::{Gizmo, Grip, Handle, Mode, SnapSettings};
use glam::{EulerRot, IVec3, Vec3};

use super::{Context, Furniture, FurnitureTool};
use crate::document::Work;

/// Half a block, and the sixteen ways that the game turns a sign.
pub const SNAPPING: SnapSettings = SnapSettings { snap: true, step: 0.5, angle: 22.5 };
/// A piece can be picked through this many blocks of glass or leaves.
const MAX_PANES: usize = 8;

#[derive(Default)]
pub struct PointerState {
    /// The handle that is hovered or dragged.
    pub hot: Option<Handle>,
    /// Where a click would land.
    pub aim: Option<Aim>,
    drag: Option<Box<Drag>>,
}

struct Drag {
    pointer: Pointer,
    grip: Grip,
    /// The work as it was when the drag began.
    start: Work,
}

#[derive(Clone, Copy)]
pub struct Aim {
    pub landing: BlockHit,
    /// Where a piece would stand.
    pub foot: Vec3,
    /// The quarter turn that makes a piece face the camera.
    pub yaw: f32,
}

impl PointerState {
    pub fn held_pointer(&self) -> Option<Pointer> {
        self.drag.as_ref().map(|drag| drag.pointer)
    }
}

impl Furniture {
    pub(super) fn gizmo(&self) -> Option<Gizmo> {
        let mode = match self.tool {
            FurnitureTool::Move => Mode::Move,
            FurnitureTool::Turn => Mode::Yaw,
            _ => return None,
        };
        let translation = self.resolved.pieces[self.primary()?].position;
        Some(Gizmo { transform: Transform { translation, ..Transform::default() }, mode })
    }

    pub(super) fn grab_handle(&mut self, pointer: Pointer, context: &Context) -> bool {
        let grip = self.gizmo().and_then(|gizmo| gizmo.grip(pointer.at.into(), &self.camera(context, self.walking)));
        self.pointer_state.hot = grip.as_ref().map(|grip| grip.handle);
        self.pointer_state.drag = grip.map(|grip| Box::new(Drag { pointer, grip, start: self.work.clone() }));
        self.pointer_state.drag.is_some()
    }

    pub(super) fn move_pointer(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        let camera = self.camera(context, self.walking);
        let at = pointer.at.into();
        let Some(Drag { grip, start, .. }) = self.pointer_state.drag.as_deref() else {
            self.pointer_state.hot = self.gizmo().and_then(|gizmo| gizmo.handle_at(at, &camera));
            self.pointer_state.aim = self.aim(camera.ray(at), pointer.shift);
            return Ok(());
        };
        let to = grip.dragged(at, &camera, SnapSettings { snap: !pointer.shift, ..SNAPPING }, &[]);
        let by = to.translation - grip.start().translation;
        let turn = -to.rotation.to_euler(EulerRot::YXZ).0.to_degrees();
        let label = if matches!(grip.handle, Handle::Ring(_)) { "turning" } else { "moving" };
        context.edit_work(label, self.with_selection_moved(start, by, turn))
    }

    pub(super) fn click_at(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        let ray = self.camera(context, self.walking).ray(pointer.at.into());
        let aim = self.aim(ray, pointer.shift).ok_or(Invalid::Refused("Click on a block, or on the ground."));
        match self.tool {
            FurnitureTool::Place => {
                let aim = aim?;
                self.place_pieces(&[(aim.foot, aim.yaw)], context)?;
            }
            FurnitureTool::Scatter => self.scatter_around(aim?.foot, context)?,
            FurnitureTool::Build if pointer.shift => {
                self.held_block = self.voxels.blocks.at(aim?.landing.cell).state.clone()
            }
            FurnitureTool::Build => {
                self.set_block(aim.map(|aim| aim.landing.cell + aim.landing.normal)?, &self.held_block, context)?
            }
            FurnitureTool::Break => self.set_block(aim?.landing.cell, "air", context)?,
            FurnitureTool::Player => {
                let down = Ray { origin: aim?.foot + Vec3::Y * 0.01, direction: Vec3::NEG_Y };
                let floor = self.raycast(down, i32::MAX).map_or(down.origin, |floor| floor.point);
                self.put_player(floor, self.player().controller.forward());
            }
            _ => self.select(self.pick(ray), pointer.shift),
        }
        Ok(())
    }

    /// The first block that shows along a ray, or else the ground.
    pub(super) fn raycast(&self, ray: Ray, ceiling: i32) -> Option<BlockHit> {
        self.voxels.blocks.pick(ray, ceiling).or_else(|| {
            let along = Some(Plane::through(Vec3::ZERO, Vec3::Y).intersect_ray(ray)).filter(|&along| along > 0.0)?;
            let point =
                Some(ray.at(along).with_y(0.0)).filter(|&point| self.scene_bounds().grown(64.0).contains(point))?;
            Some(BlockHit { cell: point.floor().as_ivec3().with_y(-1), point, normal: IVec3::Y })
        })
    }

    /// Where a click along a ray would land. Unless it `is_free`, a piece stands in the middle of a block.
    fn aim(&self, ray: Ray, is_free: bool) -> Option<Aim> {
        let landing @ BlockHit { cell, point, normal } = self.raycast(ray, self.ceiling(self.walking))?;
        let beside = (cell + normal).as_vec3() + Vec3::new(0.5, 0.0, 0.5);
        let foot = match normal {
            IVec3::Y if is_free => point,
            IVec3::Y => beside.with_y(point.y),
            _ => beside,
        };
        let facing = if normal.y == 0 { normal.as_vec3() } else { -ray.direction };
        let quarters = [0.0, 90.0, 180.0, 270.0].into_iter();
        let yaw = quarters.max_by(|&a, &b| {
            (yaw_rotation(a) * Vec3::Z).dot(facing).total_cmp(&(yaw_rotation(b) * Vec3::Z).dot(facing))
        })?;
        Some(Aim { landing, foot, yaw })
    }

    /// The nearest piece along a ray. Hidden pieces count, since they keep their hitboxes.
    fn pick(&self, ray: Ray) -> Option<usize> {
        let blocks = &self.voxels.blocks;
        let ceiling = self.ceiling(self.walking);
        let beyond = |pane: &BlockHit| blocks.pick(Ray { origin: pane.point + ray.direction * 0.01, ..ray }, ceiling);
        let mut met = std::iter::successors(blocks.pick(ray, ceiling), beyond).take(MAX_PANES);
        let wall =
            met.find(|each| blocks.at(each.cell).is_opaque).map_or(f32::MAX, |wall| wall.point.distance(ray.origin));
        let hits = self
            .pieces_in_world()
            .filter(|&index| self.resolved.pieces[index].position.y < ceiling as f32)
            .filter_map(|index| {
                let piece = &self.resolved.pieces[index];
                let to_item = piece.transform().inverse();
                let local = ray.transformed(&to_item);
                let (along, _) = ray_box_entry(local, self.models.of(piece.item).bounds.grown(0.02))?;
                (along > 0.0 && along < wall).then_some((along, index))
            });
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index)| index)
    }
}
