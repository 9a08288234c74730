//! The export of the user's own YAML.

use cullery_document::Exported;
use cullery_formats::{Sources, archive};
use cullery_furniture::document::{Cullable, Properties, Work};
use cullery_furniture::files::nexo;

use crate::nexo::sources;

const SIZED: Properties =
    Properties { cullable: None, display_width: Some(2.0), display_height: Some(3.5), view_range: None };

/// Each file of the zip, with its text.
fn export(sources: &Sources, change: impl Fn(&mut Work)) -> cullery_formats::Result<Vec<(String, String)>> {
    let bundles = vec!["nexo-1.zip".to_owned()];
    let (catalogue, _) = nexo::read(sources, &bundles)?;
    let mut work = Work { bundles, settings: catalogue.settings, ..Work::default() };
    change(&mut work);
    let Exported { bytes, report } = nexo::write_changed_files(&catalogue, &work, sources)?;
    let mut zip = archive::open(&bytes)?;
    let paths: Vec<_> = zip.file_names().flatten().map(|path| path.into_owned()).collect();
    assert_eq!(report.is_some(), paths.iter().any(|path| path == "merge-by-hand.txt"));
    let read = |path: String| {
        let bytes = archive::extract(&mut zip, &path, &Default::default())?;
        Ok((path, String::from_utf8_lossy(&bytes).into()))
    };
    paths.into_iter().map(read).collect()
}

fn resized(text: &str) -> Vec<(String, String)> {
    let files =
        [("plugins/Nexo/items/inn/a.yml", text), ("plugins/Nexo/items/b.yml", "b:\n  Mechanics: {furniture: {}}")];
    export(&sources(&files), |work| _ = work.items.insert("chair".into(), SIZED)).expect("something changes")
}

#[test]
fn only_the_changed_keys_differ_however_the_file_is_written() {
    let cases = [
        (
            "chair:\n  Mechanics:\n    furniture: ~\n",
            "chair:\n  Mechanics:\n    furniture: {properties: {display_width: 2.0, display_height: 3.5}}\n",
        ),
        (
            "# Größe ☕\nchair:\n  Mechanics:\n    furniture:\n      properties: # mine\n        display_height: 1 # low\n        scale: 1\n",
            "# Größe ☕\nchair:\n  Mechanics:\n    furniture:\n      properties: # mine\n        display_width: 2.0\n        display_height: 3.5 # low\n        scale: 1\n",
        ),
        (
            "\u{feff}chair:\r\n    Mechanics:\r\n        furniture:\r\n            hitbox: {}\r\n",
            "\u{feff}chair:\r\n    Mechanics:\r\n        furniture:\r\n            properties:\r\n                display_width: 2.0\r\n                display_height: 3.5\r\n            hitbox: {}\r\n",
        ),
        (
            "items:\n  'chair':\n    mechanics:\n      furniture:",
            "items:\n  'chair':\n    mechanics:\n      furniture:\n        properties:\n          display_width: 2.0\n          display_height: 3.5",
        ),
        (
            "chair:\n  Mechanics: {furniture: {hitbox: {}}}\n",
            "chair:\n  Mechanics: {furniture: {properties: {display_width: 2.0, display_height: 3.5}, hitbox: {}}}\n",
        ),
        (
            "chair:\n  Mechanics:\n    furniture:\n      properties:\n        display-width: '1'  # 'one'\n        display_height:\n        scale: 1\n",
            "chair:\n  Mechanics:\n    furniture:\n      properties:\n        display-width: 2.0  # 'one'\n        display_height: 3.5\n        scale: 1\n",
        ),
    ];
    for (before, after) in cases {
        assert_eq!(resized(before), [("items/inn/a.yml".into(), after.into())]);
    }
}

#[test]
fn a_change_to_a_template_leaves_its_heirs_as_they_were() {
    let text = &resized("chair:\n  Mechanics:\n    furniture: {}\nstool:\n  template: chair\n")[0].1;
    let (catalogue, _) = nexo::read(&sources(&[("a.yml", text)]), &["nexo-1.zip".into()]).unwrap();
    let widths: Vec<_> = catalogue.items.iter().map(|item| item.properties.display_width).collect();
    assert_eq!(widths, [Some(2.0), Some(0.0)]);
}

#[test]
fn what_an_anchor_shares_is_left_to_merge_by_hand() {
    let items = "chair:\n  Mechanics: &shared\n    furniture: {}\nstool:\n  Mechanics: *shared\n";
    assert_eq!(resized(items)[0].0, "merge-by-hand.txt");
    let files = [("items.yml", items), ("mechanics.yml", "furniture:\n  enabled: true # keep\n")];
    let written = export(&sources(&files), |work| {
        work.items.insert("chair".into(), SIZED);
        work.settings.padding_height = 0.5;
        work.defaults.cullable = Some(Cullable::True);
    });
    let [(mechanics, settings), (rest, by_hand)] = &written.unwrap()[..] else { panic!("two files are written") };
    assert_eq!([mechanics, rest], ["mechanics.yml", "merge-by-hand.txt"]);
    let added = "  culling:\n    padding_height: 0.5\n  default_properties:\n    cullable: TRUE\n";
    assert_eq!(*settings, format!("furniture:\n{added}  enabled: true # keep\n"));
    assert!(by_hand.contains("chair:") && !by_hand.contains("stool") && !by_hand.contains("padding"));
}

#[test]
fn the_stripped_files_of_a_project_are_never_passed_off_as_the_users_own() {
    let mut saved = sources(&[("items.yml", "chair:\n  lore: [mine]\n  Mechanics:\n    furniture: {}\n")]);
    saved.side_files = nexo::redact_bundles(&saved, &["nexo-1.zip".into()]).unwrap();
    let refusal = export(&saved, |work| _ = work.items.insert("chair".into(), SIZED)).unwrap_err();
    assert!(refusal.to_string().contains("add Nexo's folder again"));
}

#[test]
fn no_changed_character_makes_the_export_panic_or_lose_a_comment() {
    let whole = "# é\nitems:\n  'chair':\n    Mechanics:\n      furniture: # a\n        hitbox: {}\n        properties:\n          display_width: \"1\" # b\n          display_height:\nstool: {template: chair, Mechanics: {furniture: ~}}\n";
    let mut exported = 0;
    for (at, old) in whole.char_indices() {
        for new in ["", " ", "\n", "\r", "\t", ":", "#", "'", "\"", "{", "}", "[", "?", "&a ", "!t ", "- ", "|", "☕"]
        {
            let text = format!("{}{new}{}", &whole[..at], &whole[at + old.len_utf8()..]);
            let written = export(&sources(&[("a.yml", &text)]), |work| _ = work.items.insert("chair".into(), SIZED));
            for (_, changed) in written.iter().flatten().filter(|(path, _)| path == "a.yml") {
                assert!(
                    ["# é", " # a", " # b"]
                        .iter()
                        .all(|comment| !text.contains(&format!("{comment}\n")) || changed.contains(comment)),
                    "{text}"
                );
                exported += 1;
            }
        }
    }
    assert!(exported > 300, "{exported}");
}
