//! Handles that move, turn and resize a box. What the box stands for is up to the workspace.

use std::f32::consts::TAU;

use cullery_core::geometry::{Plane, Ray};
use cullery_core::scene::Transform;
use glam::{Quat, Vec2, Vec3, Vec4};
use tsify::Tsify;

use crate::camera::EditorCamera;
use crate::marks::Pen;
use crate::palette;

cullery_core::settings! {
    #[derive(Tsify)]
    pub struct SnapSettings {
        /// Drag by whole steps, and let faces catch on those of other bounds. Hold Shift to drag freely.
        snap: bool = true, "Snap";
        /// A drag moves or resizes by multiples of this.
        step: f32 = 0.1, "Step", 0.01 to 5.0 by 0.01 "m";
        /// A drag turns by multiples of this.
        angle: f32 = 15.0, "Angle", 1.0 to 90.0 by 1.0 "°";
    }
}

/// The length of an axis, in pixels.
const ARM: f32 = 72.0;
/// The size of a handle, in pixels.
const GRIP: f32 = 11.0;
/// How near the pointer must come to a handle, in pixels.
const CATCH: f32 = 7.0;
const RING_SEGMENTS: usize = 40;
/// In metres.
const THINNEST: f32 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Move,
    Rotate,
    /// About the upright axis alone.
    Yaw,
    Resize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    /// Along one of the box's own axes.
    Arrow(usize),
    /// Over the level plane.
    Slide,
    Ring(usize),
    /// An axis, and its low or high side.
    Face(usize, f32),
}

#[derive(Clone, Copy, Debug)]
pub struct Gizmo {
    /// Its scale is the box's size. Along an axis of no size, it cannot be resized.
    pub transform: Transform,
    pub mode: Mode,
}

/// A handle that is held.
pub struct Grip {
    start: Gizmo,
    pub handle: Handle,
    from: Ray,
}

impl Gizmo {
    fn axis(&self, axis: usize) -> Vec3 {
        self.transform.rotation * Vec3::AXES[axis]
    }

    fn handles(&self) -> Vec<Handle> {
        let sized = (0..3).filter(|&axis| self.transform.scale[axis] > 0.0);
        match self.mode {
            Mode::Move => [Handle::Slide].into_iter().chain((0..3).map(Handle::Arrow)).collect(),
            Mode::Rotate => (0..3).map(Handle::Ring).collect(),
            Mode::Yaw => vec![Handle::Ring(1)],
            Mode::Resize => sized.flat_map(|axis| [Handle::Face(axis, 1.0), Handle::Face(axis, -1.0)]).collect(),
        }
    }

    /// The path that a handle is drawn along, and taken by.
    fn path(&self, handle: Handle, camera: &EditorCamera) -> Vec<Vec3> {
        let centre = self.transform.translation;
        let arm = camera.pixel_size(centre) * ARM;
        match handle {
            Handle::Slide => vec![centre, centre],
            Handle::Arrow(axis) => [0.22, 1.0].map(|part| centre + self.axis(axis) * arm * part).into(),
            Handle::Ring(axis) => {
                let turn = |segment: usize| {
                    Quat::from_axis_angle(self.axis(axis), TAU * segment as f32 / RING_SEGMENTS as f32)
                };
                (0..=RING_SEGMENTS).map(|segment| centre + turn(segment) * self.axis((axis + 1) % 3) * arm).collect()
            }
            Handle::Face(axis, side) => {
                let face = centre + self.axis(axis) * side * self.transform.scale[axis] / 2.0;
                vec![face, face + self.axis(axis) * side * camera.pixel_size(face) * ARM * 0.3]
            }
        }
    }

    pub fn handle_at(&self, at: Vec2, camera: &EditorCamera) -> Option<Handle> {
        let distance = |handle: Handle| {
            self.path(handle, camera)
                .windows(2)
                .map(|ends| camera.pixels_from(at, [ends[0], ends[1]]))
                .fold(f32::MAX, f32::min)
        };
        let near =
            self.handles().into_iter().map(|handle| (distance(handle), handle)).filter(|&(pixels, _)| pixels <= GRIP);
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, handle)| handle)
    }

    pub fn grip(self, at: Vec2, camera: &EditorCamera) -> Option<Grip> {
        Some(Grip { start: self, handle: self.handle_at(at, camera)?, from: camera.ray(at) })
    }

    pub fn draw(&self, pen: &mut Pen, hot: Option<Handle>) {
        for handle in self.handles() {
            let path = self.path(handle, pen.camera);
            let color = match handle {
                _ if hot == Some(handle) => palette::SIGHT,
                Handle::Slide => Vec4::ONE,
                Handle::Arrow(axis) | Handle::Ring(axis) | Handle::Face(axis, _) => palette::AXES[axis],
            };
            if handle != Handle::Slide {
                path.windows(2).for_each(|ends| pen.line([ends[0], ends[1]], 3.0, color));
            }
            if !matches!(handle, Handle::Ring(_)) {
                pen.dot(path[1], 10.0, Vec4::W);
                pen.dot(path[1], 8.0, color);
            }
        }
    }
}

impl Grip {
    pub fn start(&self) -> Transform {
        self.start.transform
    }

    /// The box, once the handle has been dragged to `at`. With snapping, its faces catch on `planes`.
    pub fn dragged(&self, at: Vec2, camera: &EditorCamera, snap: SnapSettings, planes: &[Plane]) -> Transform {
        let mut transform = self.start.transform;
        let to = camera.ray(at);
        let centre = transform.translation;
        let snapped = |by: f32, axis: Vec3, faces: &[f32]| {
            let parallel = planes.iter().filter(|plane| plane.normal.dot(axis).abs() > 0.9999);
            let meetings = parallel.flat_map(|plane| {
                faces
                    .iter()
                    .map(move |&face| plane.intersect_ray(Ray { origin: centre + axis * face, direction: axis }))
            });
            let caught = meetings.min_by(|a, b| (a - by).abs().total_cmp(&(b - by).abs()));
            let caught = caught.filter(|meeting| (meeting - by).abs() < camera.pixel_size(centre) * CATCH);
            if snap.snap { caught.unwrap_or((by / snap.step).round() * snap.step) } else { by }
        };
        let both_faces = |axis: Vec3| {
            [-0.5, 0.5].map(|side| side * (transform.rotation.inverse() * axis).abs().dot(transform.scale))
        };
        match self.handle {
            Handle::Arrow(axis) => {
                let axis = self.start.axis(axis);
                transform.translation += axis * snapped(self.travel(centre, axis, to), axis, &both_faces(axis));
            }
            Handle::Slide => {
                let by = self.sweep(Vec3::Y, to).map_or(Vec3::ZERO, |[from, to]| to - from);
                transform.translation += [Vec3::X, Vec3::Z]
                    .map(|axis| axis * snapped(by.dot(axis), axis, &both_faces(axis)))
                    .iter()
                    .sum::<Vec3>();
            }
            Handle::Ring(axis) => {
                let axis = self.start.axis(axis);
                let angle = self
                    .sweep(axis, to)
                    .map_or(0.0, |[from, to]| from.cross(to).dot(axis).atan2(from.dot(to)).to_degrees());
                let angle = if snap.snap { (angle / snap.angle).round() * snap.angle } else { angle };
                transform.rotation = (Quat::from_axis_angle(axis, angle.to_radians()) * transform.rotation).normalize();
            }
            Handle::Face(axis, side) => {
                let outward = self.start.axis(axis) * side;
                let size = transform.scale[axis];
                let by = snapped(self.travel(centre, outward, to), outward, &[size / 2.0]).max(THINNEST - size);
                transform.scale[axis] += by;
                transform.translation += outward * by / 2.0;
            }
        }
        transform
    }

    /// How far the pointer has gone along a line. Seen end-on, a line does not move.
    fn travel(&self, origin: Vec3, axis: Vec3, to: Ray) -> f32 {
        let nearest = |ray: Ray| {
            let across = axis.reject_from_normalized(ray.direction);
            (across.length_squared() > 1e-4).then(|| (ray.origin - origin).dot(across) / across.length_squared())
        };
        nearest(to).zip(nearest(self.from)).map_or(0.0, |(to, from)| to - from)
    }

    /// From the box's middle to where the pointer was, and is, on a plane through it.
    fn sweep(&self, normal: Vec3, to: Ray) -> Option<[Vec3; 2]> {
        let centre = self.start.transform.translation;
        let on_plane = |ray: Ray| {
            let along = Plane::through(centre, normal).intersect_ray(ray);
            (along > 0.0 && ray.direction.dot(normal).abs() > 0.02).then(|| ray.at(along) - centre)
        };
        Some([on_plane(self.from)?, on_plane(to)?])
    }
}
