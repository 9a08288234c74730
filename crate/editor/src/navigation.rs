//! Turns pointers that no tool wants into camera moves and clicks.

use glam::Vec2;

use crate::action::{Button, Pointer};
use crate::camera::Rig;

/// A press that travels less than this many pixels is a click.
const CLICK_SLOP: f32 = 4.0;

struct Contact {
    id: i32,
    at: Vec2,
    button: Button,
}

#[derive(Default)]
pub struct Navigation {
    contacts: Vec<Contact>,
    travelled: f32,
}

impl Navigation {
    pub fn is_active(&self) -> bool {
        !self.contacts.is_empty()
    }

    pub fn press(&mut self, pointer: Pointer) {
        self.contacts.retain(|contact| contact.id != pointer.id);
        self.travelled = if self.is_active() { f32::INFINITY } else { 0.0 };
        self.contacts.push(Contact { id: pointer.id, at: pointer.at.into(), button: pointer.button });
    }

    pub fn drag(&mut self, pointer: Pointer, camera: &mut dyn Rig) {
        let other = self.contacts.iter().find(|contact| contact.id != pointer.id).map(|contact| contact.at);
        let Some(contact) = self.contacts.iter_mut().find(|contact| contact.id == pointer.id) else { return };
        let from = contact.at;
        let to = Vec2::from(pointer.at);
        contact.at = to;
        self.travelled += from.distance(to);
        match other {
            Some(other) => {
                camera.pan((to - from) / 2.0);
                camera.zoom(from.distance(other).max(1.0) / to.distance(other).max(1.0));
            }
            None if pointer.shift || contact.button == Button::Secondary => camera.pan(to - from),
            None => camera.turn(to - from),
        }
    }

    /// Whether this ends a click of the primary button.
    pub fn release(&mut self, pointer: Pointer) -> bool {
        let index = self.contacts.iter().position(|contact| contact.id == pointer.id);
        index.is_some_and(|index| self.contacts.remove(index).button == Button::Primary) && self.travelled < CLICK_SLOP
    }
}
