use std::mem::{replace, swap};

use cullery_core::body::{Mask, Masks, Outfit};
use cullery_core::geometry::TriangleSet;
use cullery_document::detail::DetailSection;
use cullery_document::furniture::FurnitureSection;
use cullery_document::vegetation::VegetationSection;
use cullery_document::{Document, RoomsSection, Stamp, Work};

use crate::body::AutoSettings;

/// One change to the work. Nothing else changes it.
#[derive(Clone, Debug)]
pub enum Command {
    Morph {
        name: String,
        weight: Option<f32>,
    },
    Outfit(Outfit),
    Settings(AutoSettings),
    /// The brushwork that flips.
    Flip(Masks),
    /// The computed part of every mask. It is stated whole, since a rebuild may land anywhere in the history.
    Auto {
        found: Masks,
        built_from: Option<Stamp>,
    },
    /// What masks were imported onto, or none once Auto has run over them.
    Imported(Option<Stamp>),
    /// Other side files or parts, and so another scene or other items.
    Document(Box<Document>),
    /// It is stated whole: it holds no meshes, and so is small.
    Rooms(Box<RoomsSection>),
    /// Likewise. Its long lists are shared with the step before, unless they have changed.
    Furniture(Box<FurnitureSection>),
    /// Likewise, as are the rows of its mask.
    Vegetation(Box<VegetationSection>),
    /// It is stated whole.
    Detail(Box<DetailSection>),
    All(Vec<Command>),
}

impl Command {
    /// Makes the change, and returns the command that undoes it.
    pub fn apply(self, document: &mut Document) -> Self {
        let Work { morphs, body, rooms, furniture, vegetation, detail, .. } = &mut document.work;
        match self {
            Self::Morph { name, weight: None } => Self::Morph { weight: morphs.remove(&name), name },
            Self::Morph { name, weight: Some(weight) } => {
                Self::Morph { weight: morphs.insert(name.clone(), weight), name }
            }
            Self::Outfit(outfit) => Self::Outfit(replace(&mut body.outfit, outfit)),
            Self::Settings(settings) => Self::Settings(settings.swap_into(body)),
            Self::Flip(flips) => {
                flips.iter().for_each(|mask| body.masks.toggle(mask));
                Self::Flip(flips)
            }
            Self::Auto { found, built_from } => {
                let before = computed_part(&body.masks);
                before.iter().chain(found.iter()).for_each(|mask| body.masks.toggle(mask));
                Self::Auto { found: before, built_from: replace(&mut body.built_from, built_from) }
            }
            Self::Imported(stamp) => Self::Imported(replace(&mut body.imported, stamp)),
            Self::Document(other) => Self::Document(Box::new(replace(document, *other))),
            Self::Rooms(section) => Self::Rooms(Box::new(rooms.replace(*section).unwrap_or_default())),
            Self::Furniture(section) => Self::Furniture(Box::new(furniture.replace(*section).unwrap_or_default())),
            Self::Vegetation(mut section) => {
                vegetation.iter_mut().for_each(|own| swap(own, &mut *section));
                Self::Vegetation(section)
            }
            Self::Detail(mut section) => {
                detail.iter_mut().for_each(|own| swap(own, &mut *section));
                Self::Detail(section)
            }
            Self::All(commands) => {
                let undoing: Vec<_> = commands.into_iter().map(|command| command.apply(document)).collect();
                Self::All(undoing.into_iter().rev().collect())
            }
        }
    }

    /// Whether applying it would leave `work` as it is.
    pub fn is_idle(&self, work: &Work) -> bool {
        let body = &work.body;
        match self {
            Self::Morph { name, weight } => work.morphs.get(name) == weight.as_ref(),
            Self::Outfit(outfit) => body.outfit == *outfit,
            Self::Settings(settings) => AutoSettings::of(body) == *settings,
            Self::Flip(flips) => flips.iter().next().is_none(),
            Self::Auto { found, built_from } => body.built_from == *built_from && computed_part(&body.masks) == *found,
            Self::Imported(stamp) => body.imported == *stamp,
            Self::Document(_) => false,
            Self::Rooms(section) => work.rooms.as_ref() == Some(section),
            Self::Furniture(section) => work.furniture.as_ref() == Some(section),
            Self::Vegetation(section) => work.vegetation.as_ref() == Some(section),
            Self::Detail(section) => work.detail.as_ref() == Some(section),
            Self::All(commands) => commands.iter().all(|command| command.is_idle(work)),
        }
    }

    /// Makes this undo command also undo what `later` undoes, if it can without growing.
    pub fn absorb(&mut self, later: &Self) -> bool {
        match (self, later) {
            (Self::Flip(flips), Self::Flip(more)) => {
                more.iter().for_each(|mask| flips.toggle(mask));
                true
            }
            (Self::Morph { name, .. }, Self::Morph { name: other, .. }) => name == other,
            (Self::Settings(_), Self::Settings(_))
            | (Self::Auto { .. }, Self::Auto { .. })
            | (Self::Rooms(_), Self::Rooms(_))
            | (Self::Furniture(_), Self::Furniture(_))
            | (Self::Vegetation(_), Self::Vegetation(_))
            | (Self::Detail(_), Self::Detail(_)) => true,
            (Self::All(commands), _) => commands.iter_mut().any(|command| command.absorb(later)),
            _ => false,
        }
    }
}

/// What Auto found, without the brushwork.
pub fn computed_part(masks: &Masks) -> Masks {
    let computed = |mask: &Mask| Mask { painted: TriangleSet::default(), kept: TriangleSet::default(), ..mask.clone() };
    masks.iter().map(computed).collect::<Vec<_>>().into()
}
