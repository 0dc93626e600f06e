//! From the user's WGSL to a whole module, and a list of what it asks for. This needs no device.

use std::cell::RefCell;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use tilepane_core::Lru;
use tilepane_core::style::{Effect, EffectError, Program, UniformSlot, UniformType};
use wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};
use wgpu::naga::{self, AddressSpace, ImageClass, Module, Scalar, ScalarKind, TypeInner, VectorSize};

use super::{BLOCK_BYTES, FIRST_BINDING, errors};

const LIBRARY: &str = include_str!("library.wgsl");
const PLAIN_FRAGMENT: &str = "fn fragment(uv: vec2f) -> vec4f { return sample(uv); }";
/// Of `var<uniform>`s, and of textures. With the library's, every device has room for them.
const MOST_OF_A_KIND: usize = 8;
const CACHE_BYTES: usize = 2 << 20;

/// An effect from WGSL that has a `fn fragment(uv: vec2f) -> vec4f`, a
/// `fn vertex(uv: vec2f, mvp: mat4x4f) -> vec4f`, or both. A view can call it at every run, since the shaders
/// that were used lately are remembered. [`Effect::error`] tells of any mistake.
///
/// ```
/// # use tilepane_core::{Element, Painted};
/// # use tilepane_render::gpu::wgsl;
/// const FADE: &str = "
///     var<uniform> amount: f32;
///     fn fragment(uv: vec2f) -> vec4f { return sample(uv) * (1.0 - amount * uv.x); }";
/// let fade = wgsl(FADE).uniform("amount", 0.8);
/// assert_eq!(fade.error(), None);
/// let faded = Element::new().effect(fade);
/// ```
pub fn wgsl(source: &str) -> Effect {
    thread_local!(static PROGRAMS: RefCell<Lru<u64, Arc<Program>>> = RefCell::new(Lru::new(CACHE_BYTES)));
    let id = BuildHasherDefault::<DefaultHasher>::default().hash_one(source);
    PROGRAMS.with_borrow_mut(|programs| {
        programs.trim();
        let program = programs.get_or_insert_with(id, || {
            let program =
                compile(source).unwrap_or_else(|error| Program { error: Some(error), ..Program::default() });
            (Arc::new(Program { id, ..program }), source.len() + LIBRARY.len())
        });
        program.clone().into()
    })
}

fn compile(source: &str) -> Result<Program, EffectError> {
    let parse =
        |text: &str| naga::front::wgsl::parse_str(text).map_err(|error| errors::of_parsing(source, &error));
    let mut text = format!("{source}\n{LIBRARY}");
    let module = parse(&text)?;
    let vector = |size| TypeInner::Vector { size, scalar: Scalar::F32 };
    let (uv, size) = (vector(VectorSize::Bi), VectorSize::Quad);
    let mvp = TypeInner::Matrix { columns: size, rows: size, scalar: Scalar::F32 };
    let has_function = |name: &str, parameters: &str, types: &[&TypeInner]| {
        let found = module.functions.iter().find(|(_, function)| function.name.as_deref() == Some(name));
        let Some((handle, function)) = found else { return Ok(false) };
        let fits = function
            .arguments
            .iter()
            .map(|argument| &module.types[argument.ty].inner)
            .eq(types.iter().copied())
            && function.result.as_ref().is_some_and(|result| module.types[result.ty].inner == vector(size));
        let message = format_args!("this must be `fn {name}({parameters}) -> vec4f`");
        if fits { Ok(true) } else { Err(errors::at(source, [module.functions.get_span(handle)], message)) }
    };
    let has_vertex = has_function("vertex", "uv: vec2f, mvp: mat4x4f", &[&uv, &mvp])?;
    match has_function("fragment", "uv: vec2f", &[&uv])? {
        true => {}
        false if has_vertex => text.push_str(PLAIN_FRAGMENT),
        false => {
            return Err(EffectError::new(
                "the shader needs a `fn fragment(uv: vec2f) -> vec4f`, without attributes",
            ));
        }
    }
    text.push_str(if has_vertex { include_str!("grid.wgsl") } else { include_str!("flat.wgsl") });

    let mut module = parse(&text)?;
    let mut program = Program { has_vertex, ..Program::default() };
    let mut places = Vec::new();
    for (binding, handle) in (FIRST_BINDING..).zip(list_inputs(source, &module, &mut program)?) {
        module.global_variables[handle].binding = Some(naga::ResourceBinding { group: 0, binding });
        places
            .extend(module.global_variables.get_span(handle).to_range().map(|range| (range.start, binding)));
    }
    // The attributes go into the text only after this, since they would move the user's columns.
    let validated = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module);
    validated.map_err(|error| errors::of_validation(source, &error))?;
    places.sort_unstable();
    for (start, binding) in places.into_iter().rev() {
        text.insert_str(start, &format!("@group(0) @binding({binding}) "));
    }
    Ok(Program { wgsl: text, ..program })
}

/// Lists the user's uniforms and textures in `program`, and returns their variables in the order of binding.
fn list_inputs(
    source: &str,
    module: &Module,
    program: &mut Program,
) -> Result<Vec<naga::Handle<naga::GlobalVariable>>, EffectError> {
    let (mut blocks, mut textures) = (Vec::new(), Vec::new());
    for (handle, variable) in module.global_variables.iter() {
        let span = module.global_variables.get_span(handle);
        if variable.space == AddressSpace::Private
            || span.to_range().is_none_or(|range| range.start >= source.len())
        {
            continue;
        }
        let name = variable.name.clone().unwrap_or_default();
        let refuse = |why: &str| errors::at(source, [span], format_args!("`{name}` {why}"));
        if variable.binding.is_some() {
            return Err(refuse("must have no @group or @binding, since it is bound by its name"));
        }
        let slot = |name: String, ty: naga::Handle<naga::Type>, offset: u32| {
            let ty = uniform_type(&module.types[ty].inner)
                .ok_or_else(|| refuse("must be f32, i32, u32, vec2f, vec3f, vec4f, or a struct of those"))?;
            Ok(UniformSlot { name, ty, block: blocks.len(), offset: offset as usize })
        };
        match (variable.space, &module.types[variable.ty].inner) {
            (AddressSpace::Uniform, TypeInner::Struct { span, .. }) if *span as usize > BLOCK_BYTES => {
                return Err(refuse(&format!("is larger than {BLOCK_BYTES} bytes")));
            }
            (AddressSpace::Uniform, TypeInner::Struct { members, .. }) => {
                for member in members {
                    let path = format!("{name}.{}", member.name.as_deref().unwrap_or_default());
                    program.uniforms.push(slot(path, member.ty, member.offset)?);
                }
                blocks.push(handle);
            }
            (AddressSpace::Uniform, _) => {
                program.uniforms.push(slot(name.clone(), variable.ty, 0)?);
                blocks.push(handle);
            }
            (
                _,
                TypeInner::Image {
                    dim: naga::ImageDimension::D2,
                    arrayed: false,
                    class: ImageClass::Sampled { kind: ScalarKind::Float, multi: false },
                },
            ) => {
                program.textures.push(name.clone());
                textures.push(handle);
            }
            _ => return Err(refuse("must be a `var<uniform>`, a `var<private>` or a `texture_2d<f32>`")),
        }
        if blocks.len().max(textures.len()) > MOST_OF_A_KIND {
            return Err(refuse(&format!(
                "is one too many: a shader has at most {MOST_OF_A_KIND} textures and as many uniforms, which may be structs"
            )));
        }
    }
    Ok([blocks, textures].concat())
}

fn uniform_type(ty: &TypeInner) -> Option<UniformType> {
    match *ty {
        TypeInner::Scalar(Scalar::F32) => Some(UniformType::Floats(1)),
        TypeInner::Scalar(Scalar::I32) => Some(UniformType::Signed),
        TypeInner::Scalar(Scalar::U32) => Some(UniformType::Unsigned),
        TypeInner::Vector { size, scalar: Scalar::F32 } => Some(UniformType::Floats(size as usize)),
        _ => None,
    }
}
