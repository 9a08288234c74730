use bytemuck::Pod;
use cullery_core::landscape::Grid;
use cullery_core::scene::Wrap;
use glam::UVec2;
use glow::{HasContext, PixelUnpackData, TEXTURE_2D};

use super::{Error, Gl, Owned, Result, update_cached};

/// Textures are filled on a unit that no shader reads, so that filling one disturbs no binding.
const SCRATCH_UNIT: u32 = 31;
const ANISOTROPY: f32 = 8.0;

pub struct Texture(pub(super) Owned<glow::Texture>);

impl Texture {
    /// An empty texture of one level, read texel by texel.
    pub(super) fn new(gl: &Gl) -> Result<Self> {
        let texture = Self(gl.own(unsafe { gl.context.create_texture() }, HasContext::delete_texture)?);
        texture.set(glow::TEXTURE_MIN_FILTER, glow::NEAREST);
        texture.set(glow::TEXTURE_MAG_FILTER, glow::NEAREST);
        Ok(texture)
    }

    pub(super) fn blank(gl: &Gl, format: u32, size: UVec2) -> Result<Self> {
        let texture = Self::new(gl)?;
        unsafe { gl.context.tex_storage_2d(TEXTURE_2D, 1, format, size.x as i32, size.y as i32) };
        Ok(texture)
    }

    /// One texel, for samplers that a material does not use: WebGL wants something bound to each.
    pub fn placeholder(gl: &Gl) -> Result<Self> {
        Self::blank(gl, glow::RGBA8, UVec2::ONE)
    }

    /// A float texture that is read texel by texel.
    pub fn from_floats(gl: &Gl, grid: &Grid) -> Result<Self> {
        Self::from_grid(gl, [glow::R32F, glow::RED, glow::FLOAT], grid)
    }

    /// A texture of one or four bytes per texel. It is filtered, and has mipmaps.
    pub fn from_bytes<T: Pod>(gl: &Gl, grid: &Grid<T>, repeats: bool) -> Result<Self> {
        let [internal, format] = if size_of::<T>() == 1 { [glow::R8, glow::RED] } else { [glow::RGBA8, glow::RGBA] };
        let texture = Self::from_grid(gl, [internal, format, glow::UNSIGNED_BYTE], grid)?;
        unsafe { gl.context.generate_mipmap(TEXTURE_2D) };
        texture.set_filtering(glow::LINEAR_MIPMAP_LINEAR, if repeats { glow::REPEAT } else { glow::CLAMP_TO_EDGE });
        Ok(texture)
    }

    fn from_grid<T: Pod>(gl: &Gl, [internal, format, kind]: [u32; 3], grid: &Grid<T>) -> Result<Self> {
        let max_size = gl.cache.max_texture_size;
        if grid.columns.max(grid.rows) > max_size {
            return Err(Error::TextureTooLarge(max_size));
        }
        let texture = Self::new(gl)?;
        let data = upload_data(&grid.values);
        unsafe {
            gl.context.tex_image_2d(
                TEXTURE_2D,
                0,
                internal as i32,
                grid.columns as i32,
                grid.rows as i32,
                0,
                format,
                kind,
                data,
            )
        };
        Ok(texture)
    }

    pub(super) fn set_filtering(&self, minify: u32, wrap: u32) {
        self.set(glow::TEXTURE_MIN_FILTER, minify);
        self.set(glow::TEXTURE_MAG_FILTER, glow::LINEAR);
        self.set(glow::TEXTURE_WRAP_S, wrap);
        self.set(glow::TEXTURE_WRAP_T, wrap);
    }

    #[cfg(target_arch = "wasm32")]
    pub fn from_bitmap(gl: &Gl, bitmap: &web_sys::ImageBitmap, srgb: bool) -> Result<Self> {
        let texture = Self::new(gl)?;
        let format = if srgb { glow::SRGB8_ALPHA8 } else { glow::RGBA8 } as i32;
        unsafe {
            gl.context.tex_image_2d_with_image_bitmap(TEXTURE_2D, 0, format, glow::RGBA, glow::UNSIGNED_BYTE, bitmap);
            gl.context.generate_mipmap(TEXTURE_2D);
        }
        Ok(texture)
    }

    pub fn bind(&self, unit: u32) {
        // Textures are also filled between frames, when the state cache may be stale.
        let gl = &self.0.gl;
        if unit == SCRATCH_UNIT {
            gl.cache.unit.set(None);
            gl.cache.textures[unit as usize].set(None);
        }
        if update_cached(&gl.cache.textures[unit as usize], self.0.name) {
            gl.activate_unit(unit);
            unsafe { gl.context.bind_texture(TEXTURE_2D, Some(self.0.name)) }
        }
    }

    pub(super) fn set(&self, parameter: u32, value: u32) {
        self.bind(SCRATCH_UNIT);
        unsafe { self.0.context().tex_parameter_i32(TEXTURE_2D, parameter, value as i32) }
    }
}

/// glow makes a view of wasm memory, and then a handle for it. Were memory to grow for that handle, the view would be
/// empty and the upload lost, so one is freed first.
fn upload_data(texels: &[impl Pod]) -> PixelUnpackData<'_> {
    #[cfg(target_arch = "wasm32")]
    drop(web_sys::js_sys::Object::new());
    PixelUnpackData::Slice(Some(bytemuck::cast_slice(texels)))
}

/// An array that shaders index with `fetch`, folded into the rows of a texture.
pub struct DataTexture {
    texture: Texture,
    /// Internal format, format and type.
    format: [u32; 3],
}

impl DataTexture {
    /// Texels per row. `fetch` in common.glsl has the same number.
    pub const WIDTH: usize = 4096;

    pub fn from_vectors(gl: &Gl, texels: &[glam::Vec4]) -> Result<Self> {
        Self::new(gl, [glow::RGBA32F, glow::RGBA, glow::FLOAT], texels)
    }

    pub fn from_words(gl: &Gl, texels: &[u32]) -> Result<Self> {
        Self::new(gl, [glow::R32UI, glow::RED_INTEGER, glow::UNSIGNED_INT], texels)
    }

    /// An empty texture of vectors, to be filled by [`Self::write_rows`].
    pub fn with_rows(gl: &Gl, rows: usize) -> Result<Self> {
        Self::check_rows(gl, rows)?;
        let texture = Texture::blank(gl, glow::RGBA32F, UVec2::new(Self::WIDTH as u32, rows as u32))?;
        Ok(Self { texture, format: [glow::RGBA32F, glow::RGBA, glow::FLOAT] })
    }

    /// `bytes` are whole rows.
    pub fn write_rows(&self, first: usize, bytes: &[u8]) {
        self.unpack_rows(first..first + bytes.len() / size_of::<glam::Vec4>() / Self::WIDTH, upload_data(bytes));
    }

    pub(super) fn unpack_rows(&self, rows: std::ops::Range<usize>, data: PixelUnpackData) {
        self.unpack(rows, Self::WIDTH, data);
    }

    /// Fills the first `width` texels of some rows.
    fn unpack(&self, rows: std::ops::Range<usize>, width: usize, data: PixelUnpackData) {
        let [_, format, kind] = self.format;
        let [first, width, height] = [rows.start, width, rows.len()].map(|count| count as i32);
        self.bind(SCRATCH_UNIT);
        unsafe { self.texture.0.context().tex_sub_image_2d(TEXTURE_2D, 0, 0, first, width, height, format, kind, data) }
    }

    fn check_rows(gl: &Gl, rows: usize) -> Result<()> {
        // What outgrows a table first is a mesh's vertices.
        const VERTEX_TEXELS: usize = 6;
        let max_rows = gl.cache.max_texture_size;
        if rows > max_rows {
            return Err(Error::TableTooLarge(max_rows * Self::WIDTH / VERTEX_TEXELS / 1000 * 1000));
        }
        Ok(())
    }

    fn new(gl: &Gl, format: [u32; 3], texels: &[impl Pod]) -> Result<Self> {
        let texture = Self { texture: Texture::new(gl)?, format };
        texture.replace(texels);
        Ok(texture)
    }

    /// Replaces the contents. `texels` must be of the type that the texture was made with.
    pub fn replace<T: Pod>(&self, texels: &[T]) {
        let gl = &self.texture.0.gl;
        let width = texels.len().clamp(1, Self::WIDTH);
        let height = texels.len().div_ceil(width).max(1);
        if gl.ok(Self::check_rows(gl, height)).is_none() {
            return;
        }
        let [internal, format, kind] = self.format;
        let allocate = |data| unsafe {
            gl.context.tex_image_2d(TEXTURE_2D, 0, internal as i32, width as i32, height as i32, 0, format, kind, data)
        };
        self.bind(SCRATCH_UNIT);
        if texels.len() == width * height {
            return allocate(upload_data(texels));
        }
        allocate(PixelUnpackData::Slice(None));
        if height > 1 {
            let (whole_rows, last_row) = texels.split_at((height - 1) * width);
            self.unpack(0..height - 1, width, upload_data(whole_rows));
            self.unpack(height - 1..height, last_row.len(), upload_data(last_row));
        }
    }

    pub fn bind(&self, unit: u32) {
        self.texture.bind(unit);
    }
}

/// How each axis wraps, and whether texels are magnified as squares.
type Sampling = ([Wrap; 2], bool);

/// A sampler for every way that a material can read an image.
pub struct Samplers(Vec<(Sampling, Owned<glow::Sampler>)>);

impl Samplers {
    pub fn new(gl: &Gl) -> Result<Self> {
        let wraps =
            [(Wrap::Repeat, glow::REPEAT), (Wrap::Mirror, glow::MIRRORED_REPEAT), (Wrap::Clamp, glow::CLAMP_TO_EDGE)];
        let mut samplers = Vec::new();
        for ((u, wrap_s), (v, wrap_t)) in wraps.into_iter().flat_map(|u| wraps.map(|v| (u, v))) {
            for (nearest, magnify) in [(false, glow::LINEAR), (true, glow::NEAREST)] {
                let sampler = gl.own(unsafe { gl.context.create_sampler() }, HasContext::delete_sampler)?;
                let set = |parameter, value: u32| unsafe {
                    gl.context.sampler_parameter_i32(sampler.name, parameter, value as i32)
                };
                set(glow::TEXTURE_WRAP_S, wrap_s);
                set(glow::TEXTURE_WRAP_T, wrap_t);
                set(glow::TEXTURE_MAG_FILTER, magnify);
                set(glow::TEXTURE_MIN_FILTER, glow::LINEAR_MIPMAP_LINEAR);
                if !nearest && gl.supports("EXT_texture_filter_anisotropic") {
                    unsafe {
                        gl.context.sampler_parameter_f32(sampler.name, glow::TEXTURE_MAX_ANISOTROPY_EXT, ANISOTROPY)
                    };
                }
                samplers.push((([u, v], nearest), sampler));
            }
        }
        Ok(Self(samplers))
    }

    pub fn bind(&self, unit: u32, wrap: [Wrap; 2], nearest: bool) {
        if let Some((_, sampler)) = self.0.iter().find(|(key, _)| *key == (wrap, nearest))
            && update_cached(&sampler.gl.cache.samplers[unit as usize], sampler.name)
        {
            unsafe { sampler.context().bind_sampler(unit, Some(sampler.name)) }
        }
    }
}
