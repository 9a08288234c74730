//! What lives on the GPU from frame to frame, and is shared by every pass.

pub mod cache;
pub mod images;
pub mod materials;
pub mod mesh;
pub mod programs;
pub mod records;

use cullery_core::geometry::TriangleSet;
use cullery_core::scene::Mesh;

use self::cache::Cache;
use self::images::Images;
use self::mesh::{GpuMesh, Indices};
use self::programs::Programs;
use crate::frame::{Frame, Tiles};
use crate::gl::{DataTexture, Gl, Result, Samplers, SharedTargets, Targets, Texture};

pub struct Resources {
    pub gl: Gl,
    pub programs: Programs,
    pub meshes: Cache<Mesh, GpuMesh>,
    /// For each set of omitted triangles, the index buffer without them.
    pub omissions: Cache<TriangleSet, Indices>,
    pub tiles: Cache<Tiles, DataTexture>,
    pub images: Images,
    pub samplers: Samplers,
    pub placeholder: Texture,
    pub records: DataTexture,
    pub overlay_bits: DataTexture,
    pub targets: Targets,
}

impl Resources {
    pub fn new(gl: Gl, targets: Box<dyn SharedTargets>) -> Result<Self> {
        Ok(Self {
            programs: Programs::new(&gl),
            meshes: Cache::default(),
            omissions: Cache::default(),
            tiles: Cache::default(),
            images: Images::default(),
            samplers: Samplers::new(&gl)?,
            placeholder: Texture::placeholder(&gl)?,
            records: DataTexture::from_vectors(&gl, &[])?,
            overlay_bits: DataTexture::from_words(&gl, &[])?,
            targets: Targets::new(&gl, targets),
            gl,
        })
    }

    /// Uploads the meshes and tiles that are new in `frame`.
    pub fn upload(&mut self, frame: &Frame) -> Result<()> {
        for draw in &frame.draws {
            self.meshes.get_or_try_insert(draw.mesh, || GpuMesh::new(&self.gl, draw.mesh))?;
            if let Some(omit) = draw.omit {
                self.omissions.get_or_try_insert(omit, || Indices::new(&self.gl, draw.mesh, omit))?;
            }
        }
        for tiles in &frame.tiles {
            self.tiles.get_or_try_insert(tiles, || DataTexture::from_words(&self.gl, tiles.words()))?;
        }
        Ok(())
    }

    pub fn drop_unused(&mut self) {
        self.meshes.drop_unused();
        self.omissions.drop_unused();
        self.tiles.drop_unused();
        self.images.drop_unused();
    }
}
