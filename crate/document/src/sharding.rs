//! Jobs that run on several cores.

use cullery_core::shard::{Partial, Shard};
use cullery_formats::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{DocumentOf, Progress, Workspace};

/// A workspace whose slow jobs can be split between workers. Joining the shards gives what [`Workspace::run`] does.
pub trait Sharded: Workspace {
    type Partial: Partial + Serialize + DeserializeOwned;

    /// How many shards are worth the start of a worker each. Below 2, the job is run whole.
    fn max_shards(job: &Self::Job, document: &DocumentOf<Self>) -> usize;

    fn run_shard(
        job: &Self::Job,
        document: &DocumentOf<Self>,
        shard: Shard,
        progress: Progress,
    ) -> Result<Self::Partial>;

    /// Finishes a job from all of its shards, merged.
    fn join(
        job: &Self::Job,
        document: DocumentOf<Self>,
        merged: Self::Partial,
    ) -> Result<(DocumentOf<Self>, Self::Output)>;
}
