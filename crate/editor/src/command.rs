use std::mem::swap;

use cullery_document::{Document, transfer};
use serde::Serialize;

/// One change to a document. Nothing else changes the work.
pub trait Command: Sized {
    type Document;

    /// Makes the change, and returns the command that undoes it.
    fn apply(self, document: &mut Self::Document) -> Self;

    /// Whether applying it would leave the document as it is.
    fn is_noop(&self, document: &Self::Document) -> bool;

    /// Makes this undo command also undo what `later` undoes, if it can without growing.
    fn merge(&mut self, later: &Self) -> bool;

    /// About how much memory it keeps alive that it does not share with the document.
    fn bytes(&self, document: &Self::Document) -> usize;
}

/// Work that undo keeps whole, because it is small or shares its large parts between versions.
pub trait SharedWork: PartialEq {
    /// About how much memory it holds that `other` does not share.
    fn bytes_beyond(&self, other: &Self) -> usize;
}

/// The commands of a workspace whose work is [`SharedWork`].
#[derive(Clone, Debug)]
pub enum Replace<Assets, Work> {
    Work(Box<Work>),
    /// Files were added. This holds handles to assets, and shares those that stay.
    Files(Box<Document<Assets, Work>>),
}

impl<Assets, Work> Replace<Assets, Work> {
    pub fn work(work: Work) -> Self {
        Self::Work(Box::new(work))
    }

    pub fn files(document: Document<Assets, Work>) -> Self {
        Self::Files(Box::new(document))
    }
}

impl<Assets: Serialize, Work: SharedWork> Command for Replace<Assets, Work> {
    type Document = Document<Assets, Work>;

    fn apply(mut self, document: &mut Self::Document) -> Self {
        match &mut self {
            Self::Work(work) => swap(&mut **work, &mut document.work),
            Self::Files(other) => swap(&mut **other, document),
        }
        self
    }

    fn is_noop(&self, document: &Self::Document) -> bool {
        matches!(self, Self::Work(work) if **work == document.work)
    }

    fn merge(&mut self, later: &Self) -> bool {
        matches!((self, later), (Self::Work(_), Self::Work(_)))
    }

    fn bytes(&self, document: &Self::Document) -> usize {
        match self {
            Self::Work(work) => work.bytes_beyond(&document.work),
            Self::Files(other) => {
                other.work.bytes_beyond(&document.work) + transfer::asset_bytes_beyond(&other.assets, &document.assets)
            }
        }
    }
}
