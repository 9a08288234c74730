use std::cell::{OnceCell, RefCell};

use bytemuck::cast_slice;
use glam::Vec4;
use glow::HasContext;

use super::{Error, Fence, Gl, Owned, Result};

/// What a program is made from.
pub struct Source {
    /// They are joined, and compiled twice, with `VERTEX` and then `FRAGMENT` defined. The blocks `Frame` and
    /// `Outdoors` are uniform blocks 0 and 1.
    pub files: &'static [&'static str],
    /// For each texture unit, the samplers that read it.
    pub samplers: &'static [&'static [&'static str]],
    /// What transform feedback records.
    pub outputs: &'static [&'static str],
}

/// A pair of shaders, compiled when it is first asked for. Setting a uniform that it does not use does nothing.
pub struct Program {
    gl: Gl,
    source: Source,
    /// Holds None after a failure, which the context has been told of.
    build: OnceCell<Option<Build>>,
    /// Holds None if the program did not link.
    uniforms: OnceCell<Option<Vec<Uniform>>>,
}

/// A program that the driver has been told to compile and link.
struct Build {
    program: Owned<glow::Program>,
    shaders: [Owned<glow::Shader>; 2],
    /// Where the driver cannot be asked whether it has finished, it has once it gets to this.
    fence: Option<Fence>,
}

struct Uniform {
    name: String,
    location: glow::UniformLocation,
    /// The bits that it was last set to.
    value: RefCell<Vec<u32>>,
}

impl Program {
    pub fn new(gl: &Gl, source: Source) -> Self {
        Self { gl: gl.clone(), source, build: OnceCell::new(), uniforms: OnceCell::new() }
    }

    /// Starts to compile each of `programs` that has not been started, and returns whether all can be bound without a
    /// wait. It never blocks.
    pub fn poll_all<'a>(programs: impl IntoIterator<Item = &'a Self>) -> bool {
        let is_pending = |program: &&Self| {
            program.uniforms.get().is_none() && program.build().is_some_and(|build| !build.is_complete())
        };
        programs.into_iter().filter(is_pending).count() == 0
    }

    /// Blocks until it is compiled.
    pub fn bind(&self) -> &Self {
        let Some(build) = self.build() else { return self };
        if self.uniforms.get_or_init(|| self.gl.ok(build.finish(&self.source))).is_some() {
            unsafe { self.gl.context.use_program(Some(build.program.name)) };
        }
        self
    }

    pub fn set_int(&self, name: &str, value: i32) {
        self.set(name, &[value as u32], |context, location| unsafe { context.uniform_1_i32(location, value) });
    }

    pub fn set_float(&self, name: &str, value: f32) {
        self.set(name, &[value.to_bits()], |context, location| unsafe { context.uniform_1_f32(location, value) });
    }

    pub fn set_vec4(&self, name: &str, value: Vec4) {
        self.set_vec4s(name, &[value]);
    }

    pub fn set_vec4s(&self, name: &str, values: &[Vec4]) {
        self.set(name, cast_slice(values), |context, location| unsafe {
            context.uniform_4_f32_slice(location, cast_slice(values))
        });
    }

    fn build(&self) -> Option<&Build> {
        self.build.get_or_init(|| self.gl.ok(Build::start(&self.gl, &self.source))).as_ref()
    }

    /// A program keeps its uniforms, so `send` is called only for a change.
    fn set(&self, name: &str, bits: &[u32], send: impl FnOnce(&glow::Context, Option<&glow::UniformLocation>)) {
        if let Some(Some(uniforms)) = self.uniforms.get()
            && let Some(Uniform { location, value, .. }) = uniforms.iter().find(|uniform| uniform.name == name)
            && !value.borrow().iter().eq(bits)
        {
            bits.clone_into(&mut value.borrow_mut());
            send(&self.gl.context, Some(location));
        }
    }
}

impl Build {
    /// Asks the driver nothing, since any answer would wait for the compiler.
    fn start(gl: &Gl, source: &Source) -> Result<Self> {
        let context = &*gl.context;
        let program = gl.own(unsafe { context.create_program() }, HasContext::delete_program)?;
        let text = source.files.concat();
        let attach = |kind: u32, stage: &str| unsafe {
            let shader = gl.own(context.create_shader(kind), HasContext::delete_shader)?;
            context.shader_source(shader.name, &format!("#version 300 es\n#define {stage}\n{text}"));
            context.compile_shader(shader.name);
            context.attach_shader(program.name, shader.name);
            Ok(shader)
        };
        let shaders = [attach(glow::VERTEX_SHADER, "VERTEX")?, attach(glow::FRAGMENT_SHADER, "FRAGMENT")?];
        unsafe {
            if !source.outputs.is_empty() {
                context.transform_feedback_varyings(program.name, source.outputs, glow::INTERLEAVED_ATTRIBS);
            }
            context.link_program(program.name);
        }
        let fence = if gl.supports("KHR_parallel_shader_compile") { None } else { Some(Fence::new(gl)?) };
        Ok(Self { program, shaders, fence })
    }

    fn is_complete(&self) -> bool {
        match &self.fence {
            Some(fence) => fence.has_passed(),
            None => unsafe { self.program.context().get_program_completion_status(self.program.name) },
        }
    }

    /// Ties its blocks and samplers to their units, and returns its other uniforms.
    fn finish(&self, source: &Source) -> Result<Vec<Uniform>> {
        let context = self.program.context();
        let program = self.program.name;
        let mut uniforms = Vec::new();
        unsafe {
            if !context.get_program_link_status(program) {
                let logs = self.shaders.iter().map(|shader| context.get_shader_info_log(shader.name));
                return Err(Error::Refused(logs.chain([context.get_program_info_log(program)]).collect()));
            }
            if let Some(block) = context.get_uniform_block_index(program, "Outdoors") {
                context.uniform_block_binding(program, block, 1);
            }
            context.use_program(Some(program));
            for index in 0..context.get_active_uniforms(program) {
                let Some(active) = context.get_active_uniform(program, index) else { continue };
                let Some(location) = context.get_uniform_location(program, &active.name) else { continue };
                let name = active.name.trim_end_matches("[0]");
                match source.samplers.iter().position(|samplers| samplers.contains(&name)) {
                    Some(unit) => context.uniform_1_i32(Some(&location), unit as i32),
                    None => uniforms.push(Uniform { name: name.into(), location, value: RefCell::default() }),
                }
            }
        }
        Ok(uniforms)
    }
}
