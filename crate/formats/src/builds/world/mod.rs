//! Minecraft worlds. A world may be gigabytes, and holds its players' data, so an area of it is cut out as a schematic,
//! one region at a time, and only that is kept.

mod chunk;
mod region;

use std::collections::{BTreeMap, BTreeSet};

pub use chunk::{SIDE as CHUNK_SIDE, Section};
use fastnbt::Value;
use glam::{IVec2, IVec3, Vec3Swizzles};
pub use region::{REGION_CHUNKS, Region};
use serde::Deserialize;
use tsify::Tsify;

use super::entities::{self, Entity};
use super::{MAX_CELLS, Provenance, add_kind, empty, parse, sponge};
use crate::{Error, Result};

/// A schematic's sides are 16-bit numbers.
const MAX_SIDE: i64 = u16::MAX as i64;
/// Beyond any block of any world.
const FAR: i32 = 1 << 26;

/// A box in the world's coordinates. Each pair is its two ends, both included, in either order.
#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
pub struct WorldArea {
    pub x: [i32; 2],
    pub z: [i32; 2],
    /// Without it, from the lowest block to the highest.
    #[tsify(optional)]
    pub y: Option<[i32; 2]>,
}

/// A box of cells, with both ends included.
#[derive(Clone, Copy)]
struct Bounds {
    min: IVec3,
    max: IVec3,
}

/// What an area of a world holds, so far as its regions have been added.
pub struct Survey {
    area: Option<WorldArea>,
    /// The cells that are looked at.
    wanted: Bounds,
    /// Around the finished chunks, from their lowest block to their highest.
    found: Bounds,
    stored: BTreeSet<[i32; 2]>,
    provenance: Provenance,
    furniture: Vec<Entity>,
    /// How many cells are not air.
    pub blocks: u64,
}

/// A survey that keeps the blocks.
pub struct Cutout {
    pub survey: Survey,
    sections: Vec<Section>,
}

impl Region<'_> {
    /// The blocks of a chunk of a file under `region`. None if the game has not finished generating it.
    pub fn sections_of(&self, chunk: IVec2) -> Result<Option<Vec<Section>>> {
        chunk::read(chunk, &self.nbt_of(chunk)?)
    }

    /// The furniture in a chunk of a file under `entities`.
    pub fn furniture_of(&self, chunk: IVec2) -> Result<Vec<Entity>> {
        #[derive(Deserialize)]
        struct Stored {
            #[serde(rename = "Entities")]
            entities: Vec<Value>,
        }
        Ok(parse::<Stored>(&self.nbt_of(chunk)?)?.entities.iter().filter_map(entities::read).collect())
    }
}

impl Bounds {
    const EMPTY: Self = Self { min: IVec3::splat(FAR), max: IVec3::splat(-FAR) };

    /// It has `heights` unless the area has its own.
    fn of(WorldArea { x, y, z }: WorldArea, heights: [i32; 2]) -> Self {
        let y = y.unwrap_or(heights);
        let [a, b] = [0, 1].map(|end| IVec3::new(x[end], y[end], z[end]).clamp(Self::EMPTY.max, Self::EMPTY.min));
        Self { min: a.min(b), max: a.max(b) }
    }

    fn contains(self, cell: IVec3) -> bool {
        cell.cmpge(self.min).all() && cell.cmple(self.max).all()
    }

    fn add(&mut self, cell: IVec3) {
        *self = Self { min: self.min.min(cell), max: self.max.max(cell) };
    }

    /// Its first chunk and its last.
    fn chunk_range(self) -> [IVec2; 2] {
        [self.min, self.max].map(|corner| corner.xz().div_euclid(IVec2::splat(CHUNK_SIDE)))
    }

    fn touches(self, chunk: IVec2) -> bool {
        let [first, last] = self.chunk_range();
        chunk.cmpge(first).all() && chunk.cmple(last).all()
    }
}

impl Survey {
    /// Without an area, it covers every finished chunk.
    pub fn new(area: Option<WorldArea>) -> Self {
        let everywhere = WorldArea { x: [-FAR, FAR], z: [-FAR, FAR], y: None };
        Self {
            area,
            wanted: Bounds::of(area.unwrap_or(everywhere), [-FAR, FAR]),
            found: Bounds::EMPTY,
            stored: BTreeSet::new(),
            provenance: Provenance::default(),
            furniture: Vec::new(),
            blocks: 0,
        }
    }

    /// Adds a file under `region`.
    pub fn add_terrain(&mut self, region: &Region) {
        for chunk in region.chunks() {
            self.add_chunk(region, chunk);
        }
    }

    /// Adds a file under `entities`.
    pub fn add_entities(&mut self, region: &Region) {
        let wanted = self.wanted;
        for chunk in region.chunks().filter(|&chunk| wanted.touches(chunk)) {
            match region.furniture_of(chunk) {
                Ok(all) => self.furniture.extend(all.into_iter().filter(|each| wanted.contains(each.cell()))),
                Err(cause) => self.note_unreadable(chunk, format!("its furniture is lost, as {}", clause_of(cause))),
            }
        }
    }

    /// Gives the chunk's sections that reach into the area.
    fn add_chunk(&mut self, region: &Region, chunk: IVec2) -> Vec<Section> {
        let wanted = self.wanted;
        if !wanted.touches(chunk) || !self.stored.insert(chunk.into()) {
            return Vec::new();
        }
        let mut sections = match region.sections_of(chunk) {
            Ok(Some(sections)) => sections,
            Ok(None) => {
                self.provenance.unfinished.add(chunk * CHUNK_SIDE);
                Vec::new()
            }
            Err(cause) => {
                self.note_unreadable(chunk, clause_of(cause));
                Vec::new()
            }
        };
        sections.retain(|section| section.min.y <= wanted.max.y && section.min.y + CHUNK_SIDE > wanted.min.y);
        for section in &sections {
            for (cell, _) in section.filled().filter(|&(cell, _)| wanted.contains(cell)) {
                self.blocks += 1;
                self.found.add(section.min.with_y(cell.y));
                self.found.add((section.min + CHUNK_SIDE - 1).with_y(cell.y));
            }
        }
        sections
    }

    fn note_unreadable(&mut self, chunk: IVec2, cause: String) {
        self.provenance.unreadable.entry(cause).or_default().add(chunk * CHUNK_SIDE);
    }

    fn bounds(&self) -> Bounds {
        self.area.map_or(self.found, |area| Bounds::of(area, [self.found.min.y, self.found.max.y]))
    }

    /// In blocks, along x, y and z.
    pub fn size(&self) -> IVec3 {
        let Bounds { min, max } = self.bounds();
        if self.blocks == 0 { IVec3::ZERO } else { max - min + 1 }
    }

    pub fn pieces(&self) -> usize {
        self.furniture.len()
    }

    /// Where the build lies and what it lacks. It is an error if no block was found.
    pub fn provenance(&self) -> Result<Provenance> {
        let mut provenance = self.provenance.clone();
        if self.blocks == 0 {
            let place = if self.area.is_some() { " in that area" } else { "" };
            let commonest = provenance.unreadable.iter().max_by_key(|(_, chunks)| chunks.count);
            return Err(Error::Unsupported(match commonest {
                Some((cause, _)) => format!("has no chunk{place} that can be read: {cause}."),
                None => format!("has no block in a fully generated chunk{place}."),
            }));
        }
        let bounds = self.bounds();
        provenance.corner = bounds.min.to_array().into();
        // Far-flung parts of a world have billions of chunks between them, and make no build.
        if self.fits() {
            let [first, last] = bounds.chunk_range();
            let chunks = (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| [x, z]));
            chunks
                .filter(|chunk| !self.stored.contains(chunk))
                .for_each(|chunk| provenance.absent.add(IVec2::from(chunk) * CHUNK_SIDE));
        }
        Ok(provenance)
    }

    fn fits(&self) -> bool {
        let sides = self.size().to_array().map(i64::from);
        sides.iter().all(|&side| side <= MAX_SIDE) && sides.iter().product::<i64>() <= MAX_CELLS as i64
    }
}

impl Cutout {
    pub fn new(area: Option<WorldArea>) -> Self {
        Self { survey: Survey::new(area), sections: Vec::new() }
    }

    /// Adds a file under `region`. It stops at the first chunk that makes the build too large.
    pub fn add_terrain(&mut self, region: &Region) -> Result<()> {
        for chunk in region.chunks() {
            self.sections.extend(self.survey.add_chunk(region, chunk));
            if !self.survey.fits() {
                return Err(Error::Unsupported(format!(
                    "is too large for one build, which holds {} million blocks, air included: 512 × 512 at a height of \
                     256. Choose a smaller area of it.",
                    MAX_CELLS / 1_000_000
                )));
            }
        }
        Ok(())
    }

    /// A Sponge schematic, with the furniture and the [`Provenance`].
    pub fn into_schematic(self) -> Result<Vec<u8>> {
        let Self { survey, sections } = self;
        let provenance = survey.provenance()?;
        let bounds = survey.bounds();
        let mut blocks = empty(survey.size().to_array().map(i64::from))?;
        let mut known = BTreeMap::from([(None, 0)]);
        for section in sections {
            let mut kinds = Vec::new();
            for state in &section.palette {
                if let Some(new) = state.as_ref().filter(|_| !known.contains_key(state)) {
                    known.insert(state.clone(), add_kind(&mut blocks, new)?);
                }
                kinds.push(known[state]);
            }
            for (cell, index) in section.filled().filter(|&(cell, _)| bounds.contains(cell)) {
                blocks.set(cell - bounds.min, kinds[index]);
            }
        }
        let furniture = survey.furniture.iter().map(|entity| entity.to_sponge(bounds.min)).collect();
        sponge::write_with(&blocks, furniture, Some(provenance))
    }
}

/// An error about a chunk, as a clause that starts with “it”.
fn clause_of(error: Error) -> String {
    match error {
        // The details in brackets would set each chunk apart.
        Error::Damaged(cause) => cause.split(" (").next().unwrap_or_default().into(),
        other => format!("it {}", other.to_string().trim_end_matches('.')),
    }
}
