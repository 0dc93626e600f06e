//! Every shader, in the languages that wgpu writes for DirectX 12, Metal and OpenGL. Drawing tests only Vulkan's.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use naga::back::{glsl, hlsl, msl};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{EntryPoint, Module};
use tilepane::wgsl;

/// Each module that is handed to wgpu, as a folder and the files in it that are joined.
const MODULES: [(&str, &[&str]); 8] = [
    ("render/src/gpu", &["quad", "effects", "instances"]),
    ("render/src/gpu", &["lean"]),
    ("render/src/gpu", &["mesh"]),
    ("render/src/gpu", &["host"]),
    ("examples/embed", &["scene"]),
    ("examples/gallery/app/pages", &["cube"]),
    ("examples/scene3d/app", &["scene", "uniforms"]),
    ("examples/scene3d/app", &["lens", "uniforms"]),
];

/// Each file here is an effect, which `wgsl` makes a module of.
const EFFECTS: &str = "examples/gallery/app/pages/shaders";

/// What the gallery's effects leave out: a vertex function alone, and every kind of input.
const MORE_EFFECTS: [(&str, &str); 2] = [
    ("vertex", "fn vertex(uv: vec2f, mvp: mat4x4f) -> vec4f { return mvp * vec4f(uv, uv.x, 1.0); }"),
    (
        "inputs",
        "struct Inputs { a: f32, b: vec3f, c: i32, d: vec2f, e: u32, f: vec4f }
        var<uniform> inputs: Inputs;
        var<uniform> count: u32;
        var<uniform> tint: vec3f;
        var picture: texture_2d<f32>;
        var pattern: texture_2d<f32>;
        fn fragment(uv: vec2f) -> vec4f {
            let taps = textureSample(picture, clamped, uv) + textureSample(pattern, repeated, inputs.d);
            return taps * inputs.f * vec4f(tint + inputs.b, f32(count + inputs.e) + f32(inputs.c) * inputs.a);
        }",
    ),
];

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.as_ref().display()))
}

fn wgsl_files(folder: &Path) -> BTreeSet<PathBuf> {
    let mut files = BTreeSet::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() && !path.ends_with("target") && !path.ends_with(".git") {
            files.append(&mut wgsl_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "wgsl") {
            files.insert(path);
        }
    }
    files
}

/// The name and the whole text of each module.
fn modules() -> Vec<(String, String)> {
    let joined = MODULES.iter().map(|(folder, names)| {
        let text = names.iter().map(|name| read(format!("{folder}/{name}.wgsl"))).collect();
        (format!("{folder}/{}", names[0]), text)
    });
    let files = wgsl_files(EFFECTS.as_ref()).into_iter().map(|path| (path.display().to_string(), read(path)));
    let effects = files.chain(MORE_EFFECTS.map(|(name, text)| (name.into(), text.into())));
    let wrapped = effects.map(|(name, text)| {
        let program = wgsl(&text).settings().program.clone();
        assert_eq!(program.error, None, "{name}");
        (name, program.wgsl.clone())
    });
    joined.chain(wrapped).collect()
}

type Translation = Result<String, Box<dyn std::error::Error>>;

/// Writes each entry point by itself, as wgpu does for a pipeline.
fn translate_all(translate: impl Fn(&Module, &ModuleInfo, &EntryPoint) -> Translation) {
    for (name, text) in modules() {
        let module = naga::front::wgsl::parse_str(&text)
            .unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(&text)));
        let info = Validator::new(ValidationFlags::all(), Capabilities::empty())
            .validate(&module)
            .unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(&text)));
        assert!(module.entry_points.len() >= 2, "{name} lacks a vertex or a fragment function");
        for entry in &module.entry_points {
            let written = translate(&module, &info, entry)
                .unwrap_or_else(|error| panic!("`{}` of {name}: {error}", entry.name));
            assert!(!written.is_empty(), "`{}` of {name}", entry.name);
        }
    }
}

#[test]
fn no_file_is_left_out() {
    let modules = modules();
    let mut left_out = wgsl_files(".".as_ref());
    assert!(left_out.len() > MODULES.len());
    left_out.retain(|path| {
        let text = read(path);
        // Wrapping an effect adds to its text.
        !path.starts_with(Path::new(".").join(EFFECTS))
            && !modules.iter().any(|(_, module)| module.contains(&text))
    });
    assert!(left_out.is_empty(), "add {left_out:?} to `MODULES`");
}

/// Shader model 5.1 is all that the compiler which comes with Windows takes.
#[test]
fn every_shader_translates_to_hlsl() {
    let options = hlsl::Options { shader_model: hlsl::ShaderModel::V5_1, ..Default::default() };
    translate_all(|module, info, entry| {
        let entry_point = Some((entry.stage, entry.name.clone()));
        let pipeline = hlsl::PipelineOptions { entry_point, ..Default::default() };
        let mut text = String::new();
        let written = hlsl::Writer::new(&mut text, &options, &pipeline).write(module, info, None)?;
        written.entry_point_names.into_iter().try_for_each(|name| name.map(drop))?;
        Ok(text)
    });
}

/// macOS 10.12, the oldest that Rust supports, has version 1.2.
#[test]
fn every_shader_translates_to_msl() {
    let options = msl::Options { lang_version: (1, 2), ..Default::default() };
    translate_all(|module, info, entry| {
        let entry_point = Some((entry.stage, entry.name.clone()));
        let pipeline = msl::PipelineOptions { entry_point, ..Default::default() };
        let (text, written) = msl::write_string(module, info, &options, &pipeline)?;
        written.entry_point_names.into_iter().try_for_each(|name| name.map(drop))?;
        Ok(text)
    });
}

/// These are the oldest versions that wgpu runs on.
#[test]
fn every_shader_translates_to_glsl() {
    for version in [glsl::Version::Desktop(330), glsl::Version::new_gles(300)] {
        let options = glsl::Options { version, ..Default::default() };
        translate_all(|module, info, entry| {
            let (shader_stage, entry_point) = (entry.stage, entry.name.clone());
            let pipeline = glsl::PipelineOptions { shader_stage, entry_point, multiview: None };
            let mut text = String::new();
            glsl::Writer::new(&mut text, module, info, &options, &pipeline, Default::default())?.write()?;
            Ok(text)
        });
    }
}
