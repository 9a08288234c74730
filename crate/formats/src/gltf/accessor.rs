//! Reads accessors by component type, stride and sparseness, trusting none of their numbers.

use gltf::json::accessor::sparse::Sparse;
use gltf::json::buffer::View;
use gltf::json::validation::USize64;
use gltf::json::{Accessor, Index};

use super::asset::Asset;
use super::elements::Elements;
use super::schema::{checked, entry, known};
use crate::Result;
use crate::{damaged, ensure};

impl Asset {
    pub fn elements(&self, index: usize) -> Result<Elements> {
        let accessor = entry(&self.root.accessors, index, "accessor")?;
        let mut elements = Elements {
            component: known(&accessor.component_type, format_args!("the componentType of accessor {index}"))?.0,
            width: known(&accessor.type_, format_args!("the type of accessor {index}"))?.multiplicity(),
            normalized: accessor.normalized,
            bytes: Vec::new(),
        };
        let size = elements.size();
        elements.bytes = match accessor.buffer_view {
            Some(view) => self.strided(index, view, accessor.byte_offset.unwrap_or_default(), accessor.count, size)?,
            None => vec![0; self.budget.spend(accessor.count.0, size)?],
        };
        if let Some(sparse) = &accessor.sparse {
            self.substitute(index, sparse, &mut elements)?;
        }
        Ok(elements)
    }

    /// The accessor's values, which must be `N` wide and finite. `what` names them, for the error.
    pub fn vectors<const N: usize, T: From<[f32; N]>>(&self, index: Index<Accessor>, what: &str) -> Result<Vec<T>> {
        let (floats, width) = self.finite_floats(index, what)?;
        ensure!(width == N, "{what} (accessor {index}) have {width} components where {N} are needed");
        Ok(floats.as_chunks().0.iter().map(|&vector| vector.into()).collect())
    }

    /// The accessor's values, flattened, and how many make an element.
    pub fn finite_floats(&self, index: Index<Accessor>, what: &str) -> Result<(Vec<f32>, usize)> {
        let elements = self.elements(index.value())?;
        let floats = elements.floats();
        ensure!(floats.iter().all(|float| float.is_finite()), "{what} (accessor {index}) include NaN or infinity");
        Ok((floats, elements.width))
    }

    fn strided(
        &self,
        index: usize,
        view: Index<View>,
        offset: USize64,
        count: USize64,
        size: usize,
    ) -> Result<Vec<u8>> {
        let view = checked(&self.root.buffer_views, view, "buffer view")?;
        let stride = self.root.buffer_views[view].byte_stride.map(|stride| stride.0).filter(|&s| s > 0).unwrap_or(size);
        ensure!(stride >= size, "the elements of accessor {index} overlap");
        let span = count.0.saturating_mul(stride as u64).saturating_sub((stride - size) as u64);
        let bytes = slice(&self.package.views[view], offset.0, span)
            .ok_or_else(|| damaged!("accessor {index} runs past the end of buffer view {view}"))?;
        let mut packed = Vec::with_capacity(self.budget.spend(count.0, size)?);
        bytes.chunks(stride).for_each(|element| packed.extend_from_slice(&element[..size]));
        Ok(packed)
    }

    fn substitute(&self, index: usize, sparse: &Sparse, elements: &mut Elements) -> Result<()> {
        let Sparse { indices, values, count, .. } = sparse;
        let component = known(&indices.component_type, format_args!("the sparse index type of accessor {index}"))?.0;
        let bytes = self.strided(index, indices.buffer_view, indices.byte_offset, *count, component.size())?;
        let targets = Elements { component, width: 1, normalized: false, bytes };
        let size = elements.size();
        let values = self.strided(index, values.buffer_view, values.byte_offset, *count, size)?;
        for (target, value) in targets.numbers().zip(values.chunks_exact(size)) {
            ensure!((target as usize) < elements.count(), "a sparse index of accessor {index} is past its end");
            elements.bytes[target as usize * size..][..size].copy_from_slice(value);
        }
        Ok(())
    }
}

/// `length` bytes from `offset`, if they are all there.
pub fn slice(bytes: &[u8], offset: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(length).ok()?)
}
