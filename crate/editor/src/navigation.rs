//! Turns pointers that no tool wants into camera moves and clicks.

use glam::Vec2;

use crate::action::{Button, Pointer};
use crate::camera::Rig;

/// A press that stays within this many pixels of where it began is a click. A fingertip rolls as it lands.
const CLICK_SLOP: f32 = 4.0;
const TAP_SLOP: f32 = 12.0;
/// The logarithm of the zoom factor, for each pixel of a drag.
const ZOOM_PER_PIXEL: f32 = 0.005;

struct Contact {
    id: i32,
    start: Vec2,
    at: Vec2,
    button: Button,
    is_touch: bool,
}

#[derive(Default)]
pub struct Navigation {
    contacts: Vec<Contact>,
    is_click: bool,
}

impl Navigation {
    pub fn is_active(&self) -> bool {
        !self.contacts.is_empty()
    }

    /// Whether a pen or the mouse is down.
    pub fn has_pen(&self) -> bool {
        self.contacts.iter().any(|contact| !contact.is_touch)
    }

    /// Lets go of every finger. Their moves do nothing from now on.
    pub fn drop_touches(&mut self) {
        self.contacts.retain(|contact| !contact.is_touch);
    }

    pub fn press(&mut self, pointer: Pointer) {
        self.contacts.retain(|contact| contact.id != pointer.id);
        self.is_click = !self.is_active();
        let at = pointer.at.into();
        self.contacts.push(Contact { id: pointer.id, start: at, at, button: pointer.button, is_touch: pointer.touch });
    }

    pub fn drag(&mut self, pointer: Pointer, camera: &mut dyn Rig) {
        let other = self.contacts.iter().find(|contact| contact.id != pointer.id).map(|contact| contact.at);
        let Some(contact) = self.contacts.iter_mut().find(|contact| contact.id == pointer.id) else { return };
        let from = contact.at;
        let to = Vec2::from(pointer.at);
        contact.at = to;
        if contact.start.distance(to) >= if contact.is_touch { TAP_SLOP } else { CLICK_SLOP } {
            self.is_click = false;
        }
        match other {
            Some(other) => {
                camera.pan((to - from) / 2.0);
                camera.zoom(from.distance(other).max(1.0) / to.distance(other).max(1.0));
            }
            None => match (contact.button, pointer) {
                // Blender's and Maya's bindings do not clash, so both always work.
                (Button::Middle, Pointer { ctrl: true, .. }) => camera.zoom(((to.y - from.y) * ZOOM_PER_PIXEL).exp()),
                (Button::Secondary, Pointer { alt: true, .. }) => {
                    camera.zoom(((from - to).element_sum() * ZOOM_PER_PIXEL).exp())
                }
                (Button::Secondary, _) | (Button::Middle, Pointer { alt: true, .. }) => camera.pan(to - from),
                (_, Pointer { shift: true, .. }) => camera.pan(to - from),
                _ => camera.turn(to - from),
            },
        }
    }

    /// Whether this ends a click of the primary button.
    pub fn release(&mut self, pointer: Pointer) -> bool {
        let index = self.contacts.iter().position(|contact| contact.id == pointer.id);
        index.is_some_and(|index| self.contacts.remove(index).button == Button::Primary) && self.is_click
    }
}
