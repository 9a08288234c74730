use std::mem::replace;

use cullery_core::body::{Item, Masks, ProbeSettings};
use cullery_document::Work;

/// One change to the work. Nothing else changes it.
#[derive(Clone, Debug)]
pub enum Command {
    Morph {
        name: String,
        weight: Option<f32>,
    },
    Item(Item),
    Unit(f32),
    Probes(ProbeSettings),
    /// The triangles that flip. A stroke, Auto and Clear are all this.
    Flip(Masks),
}

impl Command {
    /// Makes the change, and returns the command that undoes it.
    pub fn apply(self, work: &mut Work) -> Self {
        let body = &mut work.body;
        match self {
            Self::Morph { name, weight: None } => Self::Morph { weight: work.morphs.remove(&name), name },
            Self::Morph { name, weight: Some(weight) } => {
                Self::Morph { weight: work.morphs.insert(name.clone(), weight), name }
            }
            Self::Item(item) => {
                let place = body.outfit.items.iter_mut().find(|other| other.node == item.node);
                Self::Item(place.map_or(item, |place| replace(place, item)))
            }
            Self::Unit(metres) => Self::Unit(replace(&mut body.outfit.metres_per_unit, metres)),
            Self::Probes(settings) => Self::Probes(replace(&mut body.probes, settings)),
            Self::Flip(flips) => {
                flips.iter().for_each(|mask| body.masks.toggle(mask));
                Self::Flip(flips)
            }
        }
    }

    /// Whether applying it would leave `work` as it is.
    pub fn is_idle(&self, work: &Work) -> bool {
        let body = &work.body;
        match self {
            Self::Morph { name, weight } => work.morphs.get(name) == weight.as_ref(),
            Self::Item(item) => body.outfit.item(item.node).is_none_or(|present| present == item),
            Self::Unit(metres) => body.outfit.metres_per_unit == *metres,
            Self::Probes(settings) => body.probes == *settings,
            Self::Flip(flips) => flips.iter().next().is_none(),
        }
    }

    /// Makes this undo command also undo what `later` undoes, if one command can do both.
    pub fn absorb(&mut self, later: &Self) -> bool {
        match (self, later) {
            (Self::Flip(flips), Self::Flip(more)) => {
                more.iter().for_each(|mask| flips.toggle(mask));
                true
            }
            (Self::Morph { name, .. }, Self::Morph { name: other, .. }) => name == other,
            (Self::Probes(_), Self::Probes(_)) => true,
            _ => false,
        }
    }
}
