//! Rewrites the text of an OBJ or an MTL where ufbx would misread it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Write;

use glam::Vec3;

/// Faces of this group are flat.
const FLAT: u32 = 0;

pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| b"\r\n".contains(byte))
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).take_while(|word| !word.starts_with(b"#"))
}

fn statements<'a>(obj: &'a [u8], keyword: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
    lines(obj).filter(move |line| words(line).next() == Some(keyword))
}

/// The indices of a face's corner: its vertex, its UV and its normal.
fn indices(corner: &[u8]) -> impl Iterator<Item = &[u8]> {
    corner.split(|&byte| byte == b'/')
}

fn number<T: std::str::FromStr>(word: &[u8]) -> Option<T> {
    str::from_utf8(word).ok()?.parse().ok()
}

/// Replaces lone carriage returns with line feeds, and decimal commas with points.
pub fn normalised(text: &[u8]) -> Cow<'_, [u8]> {
    let mut text = Cow::Borrowed(text);
    let mut start = 0;
    while start < text.len() {
        let end = start + lines(&text[start..]).next().map_or(0, <[u8]>::len);
        if has_decimal_commas(&text[start..end]) {
            for byte in text.to_mut()[start..end].iter_mut().filter(|byte| **byte == b',') {
                *byte = b'.';
            }
        }
        if text.get(end) == Some(&b'\r') && text.get(end + 1) != Some(&b'\n') {
            text.to_mut()[end] = b'\n';
        }
        start = end + 1;
    }
    text
}

/// Whether a statement is all numbers once its commas are points.
fn has_decimal_commas(line: &[u8]) -> bool {
    let is_number = |word: &[u8]| {
        let pointed: Vec<_> = word.iter().map(|&byte| if byte == b',' { b'.' } else { byte }).collect();
        number::<f32>(&pointed).is_some()
    };
    let is_name = |keyword: &[u8]| matches!(keyword, b"o" | b"g" | b"usemtl" | b"newmtl");
    line.contains(&b',')
        && words(line).next().is_some_and(|keyword| !is_name(keyword))
        && words(line).skip(1).all(is_number)
}

/// Removes the UV or normal indices of a file that has no UVs or no normals. None if it needs no change.
pub fn without_dangling_indices(obj: &[u8]) -> Option<Vec<u8>> {
    let is_present = [true, statements(obj, b"vt").next().is_some(), statements(obj, b"vn").next().is_some()];
    let dangles = |corner: &[u8]| indices(corner).zip(is_present).any(|(index, has)| !has && !index.is_empty());
    statements(obj, b"f").flat_map(words).find(|corner| dangles(corner))?;
    let pruned = |corner: &[u8]| {
        let mut kept: Vec<_> =
            indices(corner).zip(is_present).map(|(index, has)| if has { index } else { &[] }).collect();
        while kept.pop_if(|index| index.is_empty()).is_some() {}
        kept.join(&b'/')
    };
    let rewritten = |line: &[u8]| match words(line).next() {
        Some(b"f") => words(line).map(pruned).collect::<Vec<_>>().join(&b' '),
        _ => line.to_vec(),
    };
    Some(lines(obj).map(rewritten).collect::<Vec<_>>().join(&b'\n'))
}

/// Adds a normal for each corner that lacks one, by the smoothing group of its face. ufbx knows only whether a face is
/// smooth, and takes `s 0` for that. None if there are no groups, or if a face cannot be read.
pub fn with_normals(obj: &[u8]) -> Option<Vec<u8>> {
    statements(obj, b"s").next()?;
    statements(obj, b"f").find(|face| lacks_normals(face))?;
    let file_normals = statements(obj, b"vn").count();

    let mut out = Vec::with_capacity(obj.len() * 2);
    let mut positions = Vec::new();
    let mut normals = Vec::<Vec3>::new();
    // The index of the normal of each pair of a vertex and a smoothing group.
    let mut shared = BTreeMap::new();
    let mut group = FLAT;
    for line in lines(obj).filter(|line| !line.is_empty()) {
        let mut arguments = words(line).skip(1);
        match words(line).next() {
            Some(b"v") => positions.push(Vec3::new(
                number(arguments.next()?)?,
                number(arguments.next()?)?,
                number(arguments.next()?)?,
            )),
            Some(b"s") => group = arguments.next().map_or(FLAT, group_named),
            Some(b"f") if lacks_normals(line) => {
                let vertices: Vec<_> =
                    arguments.map(|corner| vertex_of(corner, positions.len())).collect::<Option<_>>()?;
                let corners: Vec<_> = vertices.iter().map(|&vertex| positions[vertex]).collect();
                let first_new = normals.len();
                out.push(b'f');
                for ((corner, vertex), weighted) in words(line).skip(1).zip(vertices).zip(weighted_normals(&corners)) {
                    let normal =
                        if group == FLAT { first_new } else { *shared.entry((vertex, group)).or_insert(normals.len()) };
                    normals.resize(normals.len().max(normal + 1), Vec3::ZERO);
                    normals[normal] += weighted;
                    let mut parts = indices(corner);
                    out.extend([b" ", parts.next()?, b"/", parts.next().unwrap_or_default()].concat());
                    write!(out, "/{}", file_normals + normal + 1).ok()?;
                }
                out.push(b'\n');
                continue;
            }
            _ => {}
        }
        out.extend(line.iter().chain(b"\n"));
    }
    for Vec3 { x, y, z } in normals.into_iter().map(Vec3::normalize_or_zero) {
        writeln!(out, "vn {x} {y} {z}").ok()?;
    }
    Some(out)
}

fn lacks_normals(face: &[u8]) -> bool {
    words(face).nth(1).is_some_and(|corner| indices(corner).nth(2).is_none_or(<[u8]>::is_empty))
}

fn group_named(word: &[u8]) -> u32 {
    let is_off = word.eq_ignore_ascii_case(b"off") || word.eq_ignore_ascii_case(b"null");
    if is_off { FLAT } else { number(word).unwrap_or(u32::MAX) }
}

/// OBJ counts from 1, or back from the last of the `count` so far.
fn vertex_of(corner: &[u8], count: usize) -> Option<usize> {
    let index: isize = number(indices(corner).next()?)?;
    let vertex = if index < 0 { count.checked_add_signed(index) } else { index.unsigned_abs().checked_sub(1) };
    vertex.filter(|&vertex| vertex < count)
}

/// A polygon's normal at each corner, as long as the angle there: Thürmer and Wüthrich (1998), as in Blender.
fn weighted_normals(corners: &[Vec3]) -> impl Iterator<Item = Vec3> {
    let count = corners.len();
    let edge = move |from: usize, to: usize| corners[to % count] - corners[from % count];
    let normal = (1..count).map(|corner| edge(0, corner).cross(edge(0, corner + 1))).sum::<Vec3>().normalize_or_zero();
    (0..count).map(move |corner| {
        let angle = edge(corner, corner + 1).angle_between(edge(corner, corner + count - 1));
        if angle.is_finite() { normal * angle } else { Vec3::ZERO }
    })
}
