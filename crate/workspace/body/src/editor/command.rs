use std::mem::replace;

use cullery_core::body::{Mask, Masks, Outfit};
use cullery_document::transfer;

use crate::document::{AutoSettings, Document, Stamp, Work, brushwork, computed_part};

pub type Edit = cullery_editor::Edit<Command>;

/// One change to the document. Nothing else changes it.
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
    /// Other attachments or parts, and so another scene or other items.
    Document(Box<Document>),
    All(Vec<Command>),
}

impl Command {
    /// The commands that do to `work` what `change` does to its masks, their stamps and its outfit.
    pub fn from_mask_change(work: &Work, change: impl FnOnce(&mut Work)) -> Vec<Self> {
        let mut changed = work.clone();
        change(&mut changed);
        let mut flips = brushwork(&work.masks);
        for mask in brushwork(&changed.masks).iter() {
            flips.toggle(mask);
        }
        vec![
            Self::Outfit(changed.outfit),
            Self::Auto { found: computed_part(&changed.masks), built_from: changed.built_from },
            Self::Flip(flips),
            Self::Imported(changed.imported),
        ]
    }
}

impl cullery_editor::Command for Command {
    type Document = Document;

    fn apply(self, document: &mut Document) -> Self {
        let work = &mut document.work;
        match self {
            Self::Morph { name, weight: None } => Self::Morph { weight: work.morphs.remove(&name), name },
            Self::Morph { name, weight: Some(weight) } => {
                Self::Morph { weight: work.morphs.insert(name.clone(), weight), name }
            }
            Self::Outfit(outfit) => Self::Outfit(replace(&mut work.outfit, outfit)),
            Self::Settings(settings) => {
                let before = AutoSettings::of(work);
                settings.apply_to(work);
                Self::Settings(before)
            }
            Self::Flip(flips) => {
                for mask in flips.iter() {
                    work.masks.toggle(mask);
                }
                Self::Flip(flips)
            }
            Self::Auto { found, built_from } => Self::Auto {
                found: work.replace_computed(&found),
                built_from: replace(&mut work.built_from, built_from),
            },
            Self::Imported(stamp) => Self::Imported(replace(&mut work.imported, stamp)),
            Self::Document(other) => Self::Document(Box::new(replace(document, *other))),
            Self::All(commands) => {
                let undoing: Vec<_> = commands.into_iter().map(|command| command.apply(document)).collect();
                Self::All(undoing.into_iter().rev().collect())
            }
        }
    }

    fn is_noop(&self, document: &Document) -> bool {
        let work = &document.work;
        match self {
            Self::Morph { name, weight } => work.morphs.get(name) == weight.as_ref(),
            Self::Outfit(outfit) => work.outfit == *outfit,
            Self::Settings(settings) => AutoSettings::of(work) == *settings,
            Self::Flip(flips) => flips.iter().next().is_none(),
            Self::Auto { found, built_from } => work.built_from == *built_from && computed_part(&work.masks) == *found,
            Self::Imported(stamp) => work.imported == *stamp,
            Self::Document(_) => false,
            Self::All(commands) => commands.iter().all(|command| command.is_noop(document)),
        }
    }

    fn merge(&mut self, later: &Self) -> bool {
        match (self, later) {
            (Self::Flip(flips), Self::Flip(more)) => {
                for mask in more.iter() {
                    flips.toggle(mask);
                }
                true
            }
            (Self::Morph { name, .. }, Self::Morph { name: other, .. }) => name == other,
            (Self::Settings(_), Self::Settings(_)) | (Self::Auto { .. }, Self::Auto { .. }) => true,
            (Self::All(commands), _) => commands.iter_mut().any(|command| command.merge(later)),
            _ => false,
        }
    }

    fn bytes(&self, document: &Document) -> usize {
        match self {
            Self::Morph { name, .. } => name.len(),
            Self::Outfit(outfit) => size_of_val(outfit.items.as_slice()),
            Self::Settings(settings) => settings.varied_morphs.iter().map(String::len).sum(),
            Self::Flip(masks) | Self::Auto { found: masks, .. } => mask_bytes(masks),
            Self::Imported(_) => 0,
            Self::Document(other) => {
                let work = mask_bytes(&other.work.masks) + size_of_val(other.work.outfit.items.as_slice());
                work + transfer::asset_bytes_beyond(&other.assets, &document.assets)
            }
            Self::All(commands) => commands.iter().map(|command| size_of::<Self>() + command.bytes(document)).sum(),
        }
    }
}

fn mask_bytes(masks: &Masks) -> usize {
    let words = |mask: &Mask| mask.sets().iter().map(|set| set.words().count()).sum::<usize>();
    masks.iter().map(|mask| size_of::<Mask>() + words(mask) * size_of::<u32>()).sum()
}
