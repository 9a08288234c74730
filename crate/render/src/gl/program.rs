use std::cell::RefCell;

use bytemuck::cast_slice;
use glam::Vec4;
use glow::HasContext;

use super::{Error, Gl, Owned, Result};

/// A linked pair of shaders. Setting a uniform that it does not use does nothing.
pub struct Program {
    object: Owned<glow::Program>,
    uniforms: Vec<Uniform>,
}

struct Uniform {
    name: String,
    location: glow::UniformLocation,
    /// The bits that it was last set to.
    value: RefCell<Vec<u32>>,
}

impl Program {
    /// Compiles `source` twice, with `VERTEX` and then `FRAGMENT` defined. Each of `samplers` reads
    /// the texture unit of its index in that list, and the blocks `Frame` and `Outdoors` are uniform blocks 0 and 1.
    /// Transform feedback records the `outputs`.
    pub fn new(gl: &Gl, source: &str, samplers: &[&str], outputs: &[&str]) -> Result<Self> {
        let context = &*gl.0;
        let object = gl.own(unsafe { context.create_program() }, HasContext::delete_program)?;
        let program = object.name;
        let stages = [(glow::VERTEX_SHADER, "VERTEX"), (glow::FRAGMENT_SHADER, "FRAGMENT")];
        let mut shaders = Vec::new();
        unsafe {
            for (kind, stage) in stages {
                let shader = gl.own(context.create_shader(kind), HasContext::delete_shader)?;
                context.shader_source(shader.name, &format!("#version 300 es\n#define {stage}\n{source}"));
                context.compile_shader(shader.name);
                context.attach_shader(program, shader.name);
                shaders.push(shader);
            }
            if !outputs.is_empty() {
                context.transform_feedback_varyings(program, outputs, glow::INTERLEAVED_ATTRIBS);
            }
            context.link_program(program);
            if !context.get_program_link_status(program) {
                let logs = shaders.iter().map(|shader| context.get_shader_info_log(shader.name));
                return Err(Error::Refused(logs.chain([context.get_program_info_log(program)]).collect()));
            }

            if let Some(block) = context.get_uniform_block_index(program, "Outdoors") {
                context.uniform_block_binding(program, block, 1);
            }
            let active =
                (0..context.get_active_uniforms(program)).filter_map(|i| context.get_active_uniform(program, i));
            let located = active.filter_map(|uniform| {
                let location = context.get_uniform_location(program, &uniform.name)?;
                Some(Uniform { name: uniform.name.trim_end_matches("[0]").into(), location, value: RefCell::default() })
            });
            let linked = Self { uniforms: located.collect(), object };
            linked.bind();
            for (name, unit) in samplers.iter().zip(0..) {
                linked.set_int(name, unit);
            }
            Ok(linked)
        }
    }

    pub fn bind(&self) -> &Self {
        unsafe { self.object.context().use_program(Some(self.object.name)) };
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

    /// A program keeps its uniforms, so `send` is called only for a change.
    fn set(&self, name: &str, bits: &[u32], send: impl FnOnce(&glow::Context, Option<&glow::UniformLocation>)) {
        if let Some(Uniform { location, value, .. }) = self.uniforms.iter().find(|uniform| uniform.name == name)
            && !value.borrow().iter().eq(bits)
        {
            bits.clone_into(&mut value.borrow_mut());
            send(self.object.context(), Some(location));
        }
    }
}
