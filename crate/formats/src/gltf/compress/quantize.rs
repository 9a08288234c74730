//! Rounds attributes to the precision that they need, in the forms that meshopt's filters decode.

use bytemuck::{cast_slice, cast_slice_mut};
use gltf::json::accessor::ComponentType;
use optimesh::vertexfilter as filter;

use crate::gltf::elements::Elements;

/// A position's grid has between one and two times so many bits across its mesh.
const POSITION_BITS: i32 = 13;
/// A texture coordinate is a multiple of two to this power: a texel of 4096, so it moves by half of one at most.
const UV_STEP: i32 = -12;
const MORPH_NORMAL_STEP: i32 = -7;
const NORMAL_BITS: u32 = 8;
const ROTATION_BITS: u32 = 14;
/// The exponential filter has a signed mantissa of 24 bits.
const MAX_MANTISSA: f32 = 8_000_000.0;

/// The power of two that the positions of a mesh of this size are multiples of.
pub fn position_step(size: f32) -> i32 {
    const UNKNOWN: i32 = -100;
    if size.is_normal() { (libm::ilogbf(size) - POSITION_BITS).max(UNKNOWN) } else { UNKNOWN }
}

/// An accessor's values as they are compressed, and as a loader gets them.
pub struct Column {
    pub decoded: Elements,
    /// With a stride that is a multiple of four, except for indices.
    pub bytes: Vec<u8>,
    pub stride: usize,
    pub filter: Option<&'static str>,
}

impl Column {
    pub fn plain(elements: Elements) -> Self {
        Self { bytes: elements.bytes.clone(), stride: elements.size(), filter: None, decoded: elements }
    }

    /// What is not known, or is made of integers already, loses nothing.
    pub fn quantize(elements: Elements, name: &str, is_morph: bool, position_step: i32) -> Self {
        let values = elements.floats();
        let is_float = elements.component == ComponentType::F32 && values.iter().all(|value| value.is_finite());
        let is_unit = values.iter().all(|value| (0.0..=1.0).contains(value));
        match name.split('_').next().filter(|_| is_float) {
            Some("POSITION") => Self::exponential(&values, elements.width, position_step),
            Some("NORMAL" | "TANGENT") if is_morph && values.iter().all(|value| value.abs() <= 1.0) => {
                let numbers = values.iter().map(|&value| f64::from(value * 127.0).round());
                Self::padded(Elements {
                    normalized: true,
                    ..Elements::from_numbers(ComponentType::I8, elements.width, numbers)
                })
            }
            Some("NORMAL" | "TANGENT") if is_morph => Self::exponential(&values, elements.width, MORPH_NORMAL_STEP),
            Some("NORMAL" | "TANGENT") if elements.width >= 3 => Self::octahedral(&values, elements.width),
            Some("TEXCOORD") => Self::exponential(&values, elements.width, UV_STEP),
            // Linear colours need more than eight bits in the dark.
            Some("COLOR") if is_unit && !is_morph => {
                let numbers =
                    values.iter().map(|&value| f64::from((value * 1023.0).round() / 1023.0 * 65535.0).round());
                Self::padded(Elements {
                    normalized: true,
                    ..Elements::from_numbers(ComponentType::U16, elements.width, numbers)
                })
            }
            Some("WEIGHTS") if is_unit && elements.width == 4 && sums_to_one(&values) => Self::weights(&values),
            _ => Self::padded(elements),
        }
    }

    pub fn rotations(elements: Elements) -> Self {
        if elements.component != ComponentType::F32 || elements.width != 4 {
            return Self::plain(elements);
        }
        let unit = |key: &[f32]| glam::Vec4::from_slice(key).normalize_or(glam::Vec4::W).to_array();
        let values: Vec<_> = elements.floats().chunks_exact(4).flat_map(unit).collect();
        let mut shorts = vec![0; values.len()];
        filter::encode_filter_quat(&mut shorts, ROTATION_BITS, &values);
        let bytes = cast_slice(&shorts).to_vec();
        filter::decode_filter_quat(&mut shorts);
        let decoded =
            Elements { component: ComponentType::I16, width: 4, normalized: true, bytes: cast_slice(&shorts).to_vec() };
        Self { decoded, bytes, stride: 8, filter: Some("QUATERNION") }
    }

    pub fn encoded(&self, vertex: usize) -> &[u8] {
        &self.bytes[vertex * self.stride..][..self.stride]
    }

    pub fn gather(&self, vertices: &[u32]) -> Self {
        let bytes = vertices.iter().flat_map(|&vertex| self.encoded(vertex as usize)).copied().collect();
        Self { decoded: self.decoded.gather(vertices), bytes, ..*self }
    }

    fn padded(elements: Elements) -> Self {
        Self { bytes: elements.padded(), stride: elements.size().next_multiple_of(4), filter: None, decoded: elements }
    }

    /// Floats that are multiples of two to the power `step`, or of a higher one where they are too large for that.
    fn exponential(values: &[f32], width: usize, step: i32) -> Self {
        let encode = |&value: &f32| {
            let exponent =
                if value == 0.0 { step } else { step.max(libm::ilogbf(value / MAX_MANTISSA).saturating_add(1)) };
            let mantissa = libm::scalbnf(value, -exponent).round() as i32;
            exponent.cast_unsigned() << 24 | mantissa.cast_unsigned() & 0xff_ffff
        };
        let mut words: Vec<_> = values.iter().map(encode).collect();
        let bytes = cast_slice(&words).to_vec();
        filter::decode_filter_exp(&mut words);
        let decoded =
            Elements { component: ComponentType::F32, width, normalized: false, bytes: cast_slice(&words).to_vec() };
        Self { decoded, bytes, stride: 4 * width, filter: Some("EXPONENTIAL") }
    }

    fn octahedral(values: &[f32], width: usize) -> Self {
        let widen = |given: &[f32]| {
            glam::Vec3::from_slice(given).normalize_or(glam::Vec3::Y).extend(given.get(3).copied().unwrap_or(0.0))
        };
        let vectors: Vec<_> = values.chunks_exact(width).flat_map(|given| widen(given).to_array()).collect();
        let mut bytes = vec![0; vectors.len()];
        filter::encode_filter_oct8(cast_slice_mut(&mut bytes), NORMAL_BITS, &vectors);
        let mut wide = bytes.clone();
        filter::decode_filter_oct8(cast_slice_mut(&mut wide));
        let narrow = wide.chunks_exact(4).flat_map(|vector| &vector[..width]).copied().collect();
        let decoded = Elements { component: ComponentType::I8, width, normalized: true, bytes: narrow };
        Self { decoded, bytes, stride: 4, filter: Some("OCTAHEDRAL") }
    }

    /// Bytes that sum to exactly 255, as glTF demands.
    fn weights(values: &[f32]) -> Self {
        let round = |weights: &[f32; 4]| {
            let mut bytes = weights.map(|weight| f64::from(weight * 255.0).round());
            bytes[glam::Vec4::from(*weights).max_position()] += 255.0 - bytes.iter().sum::<f64>();
            bytes
        };
        let numbers = values.as_chunks().0.iter().flat_map(round);
        Self::plain(Elements { normalized: true, ..Elements::from_numbers(ComponentType::U8, 4, numbers) })
    }
}

/// It is false where a vertex has more than four joints.
fn sums_to_one(weights: &[f32]) -> bool {
    weights.chunks_exact(4).all(|own| (own.iter().sum::<f32>() - 1.0).abs() < 1e-5)
}
