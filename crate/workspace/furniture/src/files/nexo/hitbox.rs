//! The four kinds of hitbox. Each is one line: an offset from the bottom centre, and then words of its own.

use cullery_core::furniture::standing_box;
use cullery_core::geometry::Aabb;
use glam::{Vec2, Vec3};

use super::scope::{Scope, parse_flag, parse_numbers};
use crate::document::{Hitbox, parse_decimal};

type Parser = fn(&str, &[&str]) -> Option<Aabb>;

const KINDS: [(&str, Parser, &str); 4] = [
    ("barrier", parse_barrier, "x,y,z, each a whole number or a range such as 0..2"),
    ("interaction", parse_interaction, "x,y,z width,height"),
    ("shulker", parse_shulker, "x,y,z scale length, with a length from 1 to 2 and perhaps a direction"),
    ("ghast", parse_ghast, "x,y,z, perhaps with a scale and a rotation"),
];
const DIRECTIONS: [(&str, Vec3); 6] = [
    ("up", Vec3::Y),
    ("down", Vec3::NEG_Y),
    ("north", Vec3::NEG_Z),
    ("south", Vec3::Z),
    ("west", Vec3::NEG_X),
    ("east", Vec3::X),
];
/// The side of a ghast at scale 1.
const GHAST: f32 = 4.0;
const MAX_SIZE: f32 = 1000.0;

pub fn read(section: &Scope) -> Vec<Hitbox> {
    let keys: Vec<_> = KINDS.iter().flat_map(|(kind, ..)| [kind.to_string(), format!("{kind}s")]).collect();
    section.check_spelling(&keys.iter().map(String::as_str).collect::<Vec<_>>());
    let of_kind = |(kind, parse, grammar): (&'static str, Parser, &'static str)| {
        let lines = [kind.to_owned(), format!("{kind}s")].into_iter().flat_map(|key| section.child(&key).each());
        let boxes = lines.filter_map(move |line| line.parsed(grammar, |text| parse_line(text, parse)));
        boxes.map(move |bounds| Hitbox { bounds, is_solid: kind != "interaction" })
    };
    KINDS.into_iter().flat_map(of_kind).collect()
}

fn parse_line(text: &str, parse: Parser) -> Option<Aabb> {
    let closed_up = |text: String, mark: &str| text.split(mark).map(str::trim).collect::<Vec<_>>().join(mark);
    let text = [",", ";", ".."].into_iter().fold(text.to_lowercase(), closed_up);
    // Whether it is visible does not matter here.
    let words: Vec<_> = text.split_whitespace().filter(|word| parse_flag(word).is_none()).collect();
    let (&offset, rest) = words.split_first()?;
    parse(if offset == "origin" { "0,0,0" } else { offset }, rest)
}

fn parse_size(word: Option<&&str>, default: f32) -> Option<f32> {
    word.map_or(Some(default), |word| parse_decimal(word)).filter(|size| (0.0..=MAX_SIZE).contains(size))
}

fn parse_barrier(offset: &str, rest: &[&str]) -> Option<Aabb> {
    let whole = |text: &str| parse_decimal(text).filter(|number| number.fract() == 0.0 && number.abs() <= MAX_SIZE);
    let ends = offset.split([',', ';']).map(|part| {
        let (from, to) = part.split_once("..").unwrap_or((part, part));
        whole(from).zip(whole(to))
    });
    let [x, y, z] = ends.collect::<Option<Vec<_>>>()?.try_into().ok().filter(|_| rest.is_empty())?;
    let first = standing_box(Vec3::new(x.0, y.0, z.0), Vec2::ONE);
    let last = standing_box(Vec3::new(x.1, y.1, z.1), Vec2::ONE);
    Some(first.union(last))
}

fn parse_interaction(offset: &str, rest: &[&str]) -> Option<Aabb> {
    let size = match rest {
        [] => Vec2::ONE,
        [size] => parse_numbers(size)?.into(),
        _ => return None,
    };
    (size.min_element() >= 0.0).then_some(standing_box(parse_numbers(offset)?.into(), size))
}

/// A cube that opens to `length` times its side in one direction.
fn parse_shulker(offset: &str, rest: &[&str]) -> Option<Aabb> {
    let side = parse_size(rest.first(), 1.0)?;
    let length = parse_size(rest.get(1), 1.0)?;
    let (_, direction) = DIRECTIONS.into_iter().find(|(name, _)| name == rest.get(2).unwrap_or(&"up"))?;
    let foot = Vec3::from(parse_numbers(offset)?);
    let shut = standing_box(foot, Vec2::splat(side));
    let open = standing_box(foot + direction * side * (length - 1.0), Vec2::splat(side));
    ((1.0..=2.0).contains(&length) && rest.len() <= 3).then_some(shut.union(open))
}

/// An entity's box stays square to the world however it is turned, so its rotation changes nothing.
fn parse_ghast(offset: &str, rest: &[&str]) -> Option<Aabb> {
    let is_valid = rest.len() <= 2 && rest.get(1).is_none_or(|rotation| parse_decimal(rotation).is_some());
    let side = parse_size(rest.first(), 1.0 / GHAST)? * GHAST;
    is_valid.then_some(standing_box(parse_numbers(offset)?.into(), Vec2::splat(side)))
}
