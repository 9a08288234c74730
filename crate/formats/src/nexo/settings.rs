//! The `culling` section, and the properties that bear on culling.

use cullery_core::furniture::CullingSettings;
use cullery_core::settings::Settings;
use cullery_document::furniture::{Cullable, Properties, range_of, ticks_of};

use super::scope::{Scope, flag_of};

pub fn culling(section: &Scope) -> CullingSettings {
    let base = CullingSettings::default();
    let length = |key: &str| section.child(key).number(0.0..=256.0).unwrap_or_default();
    let interval = section.child("interval").parsed("a duration of up to a day, such as 1t, 5s or 1m", |text| {
        ticks_of(text).filter(|&interval| CullingSettings { interval, ..base }.check().is_ok())
    });
    let distance = section.child("distance").parsed("a range from near to far, such as 0..64", |text| {
        range_of(text).filter(|&[nearest, farthest]| CullingSettings { nearest, farthest, ..base }.check().is_ok())
    });
    let [nearest, farthest] = distance.unwrap_or([base.nearest, base.farthest]);
    CullingSettings {
        enabled: section.child("enabled").flag().unwrap_or(base.enabled),
        interval: interval.unwrap_or(base.interval),
        force_culling: section.child("force_culling").flag().unwrap_or(base.force_culling),
        nearest,
        farthest,
        padding_width: length("padding_width"),
        padding_height: length("padding_height"),
        ignore_width: length("ignore_width"),
        ignore_height: length("ignore_height"),
        ..base
    }
}

pub fn properties(section: &Scope) -> Properties {
    let number = |key: &str| section.child(key).number(0.0..=Properties::MOST);
    let cullable = section.child("cullable").parsed("TRUE, FALSE or NOT_SET", |text| match flag_of(text) {
        Some(flag) => Some(if flag { Cullable::True } else { Cullable::False }),
        None => text.replace(['_', '-', ' '], "").eq_ignore_ascii_case("notset").then_some(Cullable::NotSet),
    });
    Properties {
        cullable,
        display_width: number("display_width"),
        display_height: number("display_height"),
        view_range: number("view_range"),
    }
}
