//! The `culling` section, and the properties that bear on culling.

use cullery_core::furniture::CullingSettings;
use cullery_core::settings::Settings;

use super::pose;
use super::scope::{Scope, is_key, misspelling, parse_flag};
use crate::document::{Cullable, Properties, parse_duration, parse_range};

pub const CULLING_KEYS: [&str; 8] = [
    "enabled",
    "interval",
    "force_culling",
    "distance",
    "padding_width",
    "padding_height",
    "ignore_width",
    "ignore_height",
];
/// The properties that bear on culling.
pub const PROPERTY_KEYS: [&str; 4] = ["cullable", "display_width", "display_height", "view_range"];

/// Warns of culling settings that are not under `furniture`.
pub fn check_root(root: &Scope) {
    let has_settings = |section: &Scope| section.children().any(|(name, _)| is_key(name, "culling"));
    let sections: Vec<_> = root.children().filter(|(_, section)| has_settings(section)).map(|(name, _)| name).collect();
    root.warn_of_keys(|name| misspelling(name, &["furniture"]).filter(|_| sections.contains(&name)));
    root.check_misplaced(&["culling", "default_properties"], "furniture");
}

pub fn culling(section: &Scope) -> CullingSettings {
    section.check_keys(&CULLING_KEYS);
    let base = CullingSettings::default();
    let length = |key: &str| section.child(key).number(0.0..=256.0).unwrap_or_default();
    let interval = section.child("interval").parsed("a duration of up to a day, such as 1t, 5s or 1m", |text| {
        parse_duration(text).filter(|&interval| CullingSettings { interval, ..base }.check().is_ok())
    });
    let distance = section.child("distance").parsed("a range from near to far, such as 0..64", |text| {
        parse_range(text).filter(|&[nearest, farthest]| CullingSettings { nearest, farthest, ..base }.check().is_ok())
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
    section.check_spelling(&[&PROPERTY_KEYS[..], &pose::PROPERTY_KEYS].concat());
    // Some servers' files have this, where Nexo's manual has `cullable`.
    section.warn_of_keys(|name| is_key(name, "culling").then(|| " Did you mean “cullable”?".into()));
    let number = |key: &str| section.child(key).number(0.0..=Properties::MAX_VALUE);
    let cullable = section.child("cullable").parsed("TRUE, FALSE or NOT_SET", |text| match parse_flag(text) {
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
