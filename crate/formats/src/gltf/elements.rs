//! The contents of an accessor, tightly packed and still in the file's own number type.

use gltf::json::accessor::ComponentType;

#[derive(Clone, Debug)]
pub struct Elements {
    pub component: ComponentType,
    /// Components an element.
    pub width: usize,
    pub normalized: bool,
    pub bytes: Vec<u8>,
}

impl Elements {
    /// Each number is cast to `component`, not scaled.
    pub fn from_numbers(component: ComponentType, width: usize, numbers: impl IntoIterator<Item = f64>) -> Self {
        let mut bytes = Vec::new();
        for number in numbers {
            match component {
                ComponentType::F32 => bytes.extend((number as f32).to_le_bytes()),
                integer => bytes.extend(&(number as i64).to_le_bytes()[..integer.size()]),
            }
        }
        Self { component, width, normalized: false, bytes }
    }

    /// Vertex numbers, in 16 bits where they fit. A type's highest value is reserved for restarts.
    pub fn from_indices(indices: &[u32]) -> Self {
        let short = indices.iter().all(|&index| index < u16::MAX.into());
        let component = if short { ComponentType::U16 } else { ComponentType::U32 };
        Self::from_numbers(component, 1, indices.iter().map(|&index| index.into()))
    }

    /// Bytes an element.
    pub fn size(&self) -> usize {
        self.component.size() * self.width
    }

    pub fn count(&self) -> usize {
        self.bytes.len() / self.size()
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.bytes.chunks_exact(self.size())
    }

    /// One element, which must exist.
    pub fn get(&self, index: usize) -> &[u8] {
        &self.bytes[index * self.size()..][..self.size()]
    }

    /// The bytes with each element on a multiple of four, as vertex attributes must be.
    pub fn padded(&self) -> Vec<u8> {
        let padding = &[0; 3][..self.size().next_multiple_of(4) - self.size()];
        self.iter().flat_map(|element| element.iter().chain(padding)).copied().collect()
    }

    /// Whether a sparse accessor would be smaller.
    pub fn is_mostly_zero(&self) -> bool {
        2 * self.iter().filter(|element| element.iter().any(|&byte| byte != 0)).count() < self.count()
    }

    /// The chosen elements, which must exist.
    pub fn gather(&self, chosen: &[u32]) -> Self {
        let bytes = chosen.iter().flat_map(|&index| self.get(index as usize));
        Self { bytes: bytes.copied().collect(), ..*self }
    }

    /// Every component as it is stored.
    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        self.bytes.chunks_exact(self.component.size()).map(|b| match self.component {
            ComponentType::I8 => b[0].cast_signed().into(),
            ComponentType::U8 => b[0].into(),
            ComponentType::I16 => i16::from_le_bytes([b[0], b[1]]).into(),
            ComponentType::U16 => u16::from_le_bytes([b[0], b[1]]).into(),
            ComponentType::U32 => u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
            ComponentType::F32 => f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
        })
    }

    /// Every component as it is meant: normalised integers run from 0 or −1 to 1.
    pub fn floats(&self) -> Vec<f32> {
        let one: f64 = match self.component {
            ComponentType::I8 if self.normalized => i8::MAX.into(),
            ComponentType::U8 if self.normalized => u8::MAX.into(),
            ComponentType::I16 if self.normalized => i16::MAX.into(),
            ComponentType::U16 if self.normalized => u16::MAX.into(),
            _ => return self.numbers().map(|number| number as f32).collect(),
        };
        self.numbers().map(|number| f64::max(number / one, -1.0) as f32).collect()
    }

    /// The lowest and the highest stored value of each component.
    pub fn range(&self) -> [Vec<f64>; 2] {
        let [mut low, mut high] = [f64::INFINITY, f64::NEG_INFINITY].map(|start| vec![start; self.width]);
        for (number, i) in self.numbers().zip((0..self.width).cycle()) {
            low[i] = low[i].min(number);
            high[i] = high[i].max(number);
        }
        [low, high]
    }
}
