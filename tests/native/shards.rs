//! A job gives the same bytes in any number of shards as it does whole.

use cullery_body::Body;
use cullery_core::shard::{Partial, Shard};
use cullery_detail::Detail;
use cullery_document::{DocumentOf, Sharded, Workspace, transfer};
use cullery_formats::Sources;
use cullery_furniture::Furniture;
use cullery_rooms::Rooms;
use serde_json::{Value, from_value, json};

fn sample<W: Workspace>() -> DocumentOf<W> {
    W::sample(from_value(json!({})).expect("a sample needs no options")).expect("the sample is valid")
}

/// Gives what `describe` makes of the result, which is the same both ways.
fn assert_same<W: Sharded, T: PartialEq>(
    job: Value,
    document: &DocumentOf<W>,
    describe: impl Fn((DocumentOf<W>, W::Output)) -> T,
) -> T {
    let job: W::Job = from_value(job).expect("it is a job");
    let whole = describe(W::run(&job, document.clone(), &Sources::default(), &mut |_| {}).expect("it runs"));
    let sent = |shard| {
        let partial = W::run_shard(&job, document, shard, &mut |_| {}).expect("a shard runs");
        transfer::decode::<W::Partial>(&transfer::encode(&partial).expect("it encodes")).expect("it decodes")
    };
    let mut shards: Vec<_> = Shard::all(3).map(sent).collect();
    // In any order.
    let mut merged = shards.remove(1);
    for shard in shards {
        merged.merge(shard);
    }
    assert!(describe(W::join(&job, document.clone(), merged).expect("it joins")) == whole);
    whole
}

fn bytes<Document, Output: serde::Serialize>((_, output): (Document, Output)) -> Vec<u8> {
    transfer::encode(&output).expect("it encodes")
}

#[test]
fn auto_and_the_check_of_masks() {
    let mut document = sample::<Body>();
    document.work.sweep.looks = 40;
    assert!(assert_same::<Body, _>(json!({ "type": "auto" }), &document, bytes).len() > 1000);
    assert!(assert_same::<Body, _>(json!({ "type": "check" }), &document, bytes).len() > 200);
}

#[test]
fn the_check_of_rooms() {
    let mut document = sample::<Rooms>();
    document.work.layout.portals.truncate(3);
    assert!(assert_same::<Rooms, _>(json!({ "type": "check" }), &document, bytes).len() > 200);
}

#[test]
fn the_check_of_furniture() {
    let report = assert_same::<Furniture, _>(json!({ "type": "check" }), &sample::<Furniture>(), |(_, report)| report);
    assert!(report.is_some_and(|report| !report.mis_culls.is_empty()));
}

#[test]
fn building_lods() {
    let mut document = sample::<Detail>();
    document.work.replaces_lods = !document.work.replaces_lods;
    let lods =
        |(document, ()): (DocumentOf<Detail>, ())| transfer::encode(&*document.assets.lod_set).expect("it encodes");
    assert!(assert_same::<Detail, _>(json!({ "type": "buildLods" }), &document, lods).len() > 100_000);
}
