//! runtime.wasm: a [`Culler`] behind calls that allocate nothing. Its one caller is `web/src/runtime`, which checks the
//! arguments.
//!
//! Cameras, matrices and points go through the level's `input`, which JavaScript writes in place. They are in the
//! world, and the level may stand anywhere in that.

use cullery_core::geometry::{Aabb, DepthRange, ViewVolume};
use cullery_core::rooms::{Culler, Light, ShadowFilter};
use glam::{Affine3A, Mat4, Vec3};
use wasm_bindgen::prelude::*;

const MAX_CAMERAS: usize = 8;
/// A view matrix, a projection matrix, 1 if depth runs from 0 to 1, and the room of the eye.
const CAMERA_LENGTH: usize = 34;
/// For a room: none, and for the room of an eye: the outside. A lower number leaves that to the culler.
const NO_ROOM: i32 = -1;

#[wasm_bindgen]
pub struct Level {
    culler: Culler,
    input: Box<[f32; MAX_CAMERAS * CAMERA_LENGTH]>,
    results: *const u32,
    to_world: Affine3A,
    to_level: Affine3A,
}

#[wasm_bindgen]
impl Level {
    #[wasm_bindgen(constructor)]
    pub fn new(sidecar: &[u8]) -> Result<Self, JsError> {
        Ok(Self {
            culler: Culler::from_sidecar(sidecar)?,
            input: Box::new([0.0; MAX_CAMERAS * CAMERA_LENGTH]),
            results: std::ptr::null(),
            to_world: Affine3A::IDENTITY,
            to_level: Affine3A::IDENTITY,
        })
    }

    pub fn input(&mut self) -> *mut f32 {
        self.input.as_mut_ptr()
    }

    /// Where the indices of the last query are, until the next call that changes the level.
    pub fn results(&self) -> *const u32 {
        self.results
    }

    /// Takes the level's own world matrix. Returns false if it has no inverse.
    #[wasm_bindgen(js_name = setTransform)]
    pub fn set_transform(&mut self) -> bool {
        let to_world = self.matrix();
        let is_valid = to_world.inverse().is_finite();
        if is_valid {
            self.to_world = to_world;
            self.to_level = to_world.inverse();
        }
        is_valid
    }

    /// Returns how many objects the first `cameras` draw or, if the matrices of camera `i` are no camera's, `-1 - i`.
    pub fn cull(&mut self, cameras: usize) -> i32 {
        let mut views = [None; MAX_CAMERAS];
        for (index, numbers) in self.input.as_chunks::<CAMERA_LENGTH>().0.iter().take(cameras).enumerate() {
            let view = Mat4::from_cols_slice(numbers) * self.to_world;
            let depth = if numbers[32] == 1.0 { DepthRange::ZeroToOne } else { DepthRange::NegativeOneToOne };
            let Some(volume) = ViewVolume::from_matrices(view, Mat4::from_cols_slice(&numbers[16..]), depth) else {
                return -1 - index as i32;
            };
            views[index] = Some((volume, numbers[33] as i32));
        }
        let views = views.iter().flatten();
        let results = if views.clone().all(|&(_, room)| room >= NO_ROOM) {
            self.culler.cull_from_rooms(views.map(|&(volume, room)| (volume, room.try_into().ok())))
        } else {
            self.culler.cull(views.map(|&(volume, _)| volume))
        };
        self.results = results.as_ptr();
        results.len() as i32
    }

    /// Takes the light's direction if it is directional, and else its position. Returns how many objects cast.
    #[wasm_bindgen(js_name = cullCasters)]
    pub fn cull_casters(&mut self, is_directional: bool, range: f32, margin: f32, spread: f32) -> usize {
        let axes = self.to_level.matrix3;
        let scale = axes.x_axis.length().max(axes.y_axis.length()).max(axes.z_axis.length());
        let light = if is_directional {
            Light::Directional { direction: self.to_level.transform_vector3(self.vector(0)) }
        } else {
            Light::Point { position: self.to_level.transform_point3(self.vector(0)), range: range * scale }
        };
        let results = self.culler.cull_casters(light, ShadowFilter { margin: margin * scale, spread });
        self.results = results.as_ptr();
        results.len()
    }

    #[wasm_bindgen(js_name = visibleRooms)]
    pub fn visible_rooms(&self) -> Vec<usize> {
        self.culler.visible_rooms().collect()
    }

    /// Takes a point.
    #[wasm_bindgen(js_name = roomAt)]
    pub fn room_at(&self) -> i32 {
        room_number(self.culler.room_at(self.to_level.transform_point3(self.vector(0))))
    }

    /// Takes a matrix, and after it the two corners of a box.
    #[wasm_bindgen(js_name = addObject)]
    pub fn add_object(&mut self) -> usize {
        self.results = std::ptr::null();
        self.culler.add_object(self.bounds(), self.to_level * self.matrix())
    }

    /// Takes a matrix. Like the next two, it returns false if there is no such object.
    #[wasm_bindgen(js_name = moveObject)]
    pub fn move_object(&mut self, object: usize) -> bool {
        self.culler.move_object(object, self.to_level * self.matrix());
        self.culler.has_object(object)
    }

    /// Takes what `addObject` does.
    #[wasm_bindgen(js_name = setObjectBounds)]
    pub fn set_object_bounds(&mut self, object: usize) -> bool {
        self.culler.set_object_bounds(object, self.bounds().transformed(self.to_level * self.matrix()));
        self.culler.has_object(object)
    }

    #[wasm_bindgen(js_name = removeObject)]
    pub fn remove_object(&mut self, object: usize) -> bool {
        let was_there = self.culler.has_object(object);
        self.culler.remove_object(object);
        was_there
    }

    /// Takes what `addObject` does. Returns whether that box is within the object's own, give or take `tolerance`.
    #[wasm_bindgen(js_name = objectHolds)]
    pub fn object_holds(&self, object: usize, tolerance: f32) -> bool {
        let own = self.culler.object_bounds(object).grown(tolerance);
        own.union(self.bounds().transformed(self.to_level * self.matrix())) == own
    }

    /// The glTF node of each object of the sidecar.
    pub fn nodes(&self) -> Vec<u32> {
        (0..self.culler.object_count()).filter_map(|object| self.culler.object_id(object)).collect()
    }

    #[wasm_bindgen(js_name = roomNames)]
    pub fn room_names(&self) -> Vec<String> {
        self.culler.rooms().iter().map(|room| room.name.clone()).collect()
    }

    #[wasm_bindgen(js_name = portalNames)]
    pub fn portal_names(&self) -> Vec<String> {
        self.culler.portals().map(|portal| portal.name.to_owned()).collect()
    }

    /// Its two rooms, or none if it joins nothing.
    #[wasm_bindgen(js_name = portalRooms)]
    pub fn portal_rooms(&self, portal: usize) -> Vec<i32> {
        self.culler.portal(portal).rooms.into_iter().flatten().map(room_number).collect()
    }

    /// Three numbers for each corner, in the level's own space.
    #[wasm_bindgen(js_name = portalCorners)]
    pub fn portal_corners(&self, portal: usize) -> Vec<f32> {
        self.culler.portal(portal).polygon.corners.iter().flat_map(Vec3::to_array).collect()
    }

    #[wasm_bindgen(js_name = isOpen)]
    pub fn is_open(&self, portal: usize) -> bool {
        self.culler.portal(portal).is_open
    }

    #[wasm_bindgen(js_name = setOpen)]
    pub fn set_open(&mut self, portal: usize, is_open: bool) {
        self.culler.set_open(portal, is_open);
    }

    fn matrix(&self) -> Affine3A {
        Affine3A::from_mat4(Mat4::from_cols_slice(&self.input[..16]))
    }

    fn vector(&self, start: usize) -> Vec3 {
        Vec3::from_slice(&self.input[start..])
    }

    fn bounds(&self) -> Aabb {
        Aabb { min: self.vector(16), max: self.vector(19) }
    }
}

fn room_number(room: Option<usize>) -> i32 {
    room.map_or(NO_ROOM, |room| room as i32)
}
