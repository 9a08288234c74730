//! Auto and Check on several cores. Each takes its share of the view samples.

use cullery_core::body::{Sweep, SweepCounts};
use cullery_core::shard::{Partial, Shard};
use cullery_document::{Progress, Sharded};
use cullery_formats::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::document::{CheckShard, Document, Method, motion};
use crate::editor::Body;
use crate::jobs::{Job, Output};

/// Drawing this many triangles takes about as long as starting a worker.
const TRIANGLES_PER_SHARD: u64 = 2_000_000;

#[derive(Serialize, Deserialize)]
pub enum JobShard {
    Auto(SweepCounts),
    Check(Box<CheckShard>),
}

impl Partial for JobShard {
    fn merge(&mut self, other: Self) {
        match (self, other) {
            (Self::Auto(own), Self::Auto(other)) => own.merge(other),
            (Self::Check(own), Self::Check(other)) => own.merge(*other),
            _ => {}
        }
    }
}

impl Sharded for Body {
    type Partial = JobShard;

    fn max_shards(job: &Job, Document { assets, work, .. }: &Document) -> usize {
        let views = match job {
            Job::Auto { .. } if work.method == Method::Poses => work.sweep.looks,
            Job::Check => work.sweep.looks,
            _ => 0,
        };
        (assets.scene.triangle_count() * u64::from(views) / TRIANGLES_PER_SHARD) as usize
    }

    fn run_shard(job: &Job, document: &Document, shard: Shard, progress: Progress) -> Result<JobShard> {
        match job {
            Job::Auto { .. } => Ok(JobShard::Auto(sweep_of(document).count(shard, progress))),
            Job::Check => Ok(JobShard::Check(Box::new(CheckShard::new(document, shard, progress)))),
            _ => Err(Error::Refused("That job has no shards.".into())),
        }
    }

    fn join(_: &Job, mut document: Document, merged: JobShard) -> Result<(Document, Output)> {
        let output = match merged {
            JobShard::Auto(counts) => {
                let found = sweep_of(&document).masks(counts);
                document.work.apply_auto(&found);
                Output::Found(found)
            }
            JobShard::Check(check) => Output::Checked(check.into_report(&document)),
        };
        Ok((document, output))
    }
}

fn sweep_of(document: &Document) -> Sweep<'_> {
    Sweep::new(&document.assets.scene, motion(document), &document.work.outfit, &document.work.sweep)
}
