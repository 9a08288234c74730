//! The roads and plots that the user has had cleared, by the file that they came from.

use std::sync::{Arc, OnceLock};

use cullery_core::vegetation::{Clearing, Clearings};
use serde::{Deserialize, Serialize};

/// The points of all layers together.
pub const MAX_CLEARING_POINTS: usize = 500_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClearingLayer {
    pub name: String,
    pub clearings: Vec<Clearing>,
}

/// Versions of the work share one until it changes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ClearingLayers {
    layers: Arc<Vec<ClearingLayer>>,
    #[serde(skip)]
    prepared: Arc<OnceLock<Arc<Clearings>>>,
}

impl ClearingLayers {
    pub fn layers(&self) -> &[ClearingLayer] {
        &self.layers
    }

    pub fn layers_mut(&mut self) -> &mut Vec<ClearingLayer> {
        self.prepared = Arc::default();
        Arc::make_mut(&mut self.layers)
    }

    pub fn all(&self) -> impl Iterator<Item = &Clearing> {
        self.layers.iter().flat_map(|layer| &layer.clearings)
    }

    pub fn point_count(&self) -> usize {
        self.all().flat_map(|clearing| &clearing.paths).map(Vec::len).sum()
    }

    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.layers, &other.layers)
    }

    pub fn prepared(&self) -> Arc<Clearings> {
        self.prepared.get_or_init(|| Arc::new(Clearings::new(self.all().cloned().collect()))).clone()
    }
}

impl PartialEq for ClearingLayers {
    fn eq(&self, other: &Self) -> bool {
        self.is_shared_with(other) || self.layers == other.layers
    }
}
