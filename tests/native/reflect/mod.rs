//! Tests of the reflect layer.

mod agreement;
mod cases;
mod clspv;
mod host_structs;
mod layouts;
mod opencl;
mod resources;
mod spirv_cross;
mod spirv_reflect;
mod stages;
mod usage;

use std::fs;

use spirv_inspector::reflect::{Block, Descriptor};
use spirv_inspector::{Module, Report, assemble};

use crate::support::{has_programs, run};

fn assembled(text: &str) -> Module {
    let words = assemble(text).unwrap_or_else(|error| panic!("{error}"));
    Module::from_bytes(bytemuck::cast_slice(&words)).unwrap()
}

/// Compiles GLSL 4.60 for Vulkan 1.2. `None` if the test is skipped.
fn compiled(stage: &str, source: &str) -> Option<Module> {
    has_programs(&["glslang"]).then(|| {
        let binary = tempfile::NamedTempFile::new().unwrap();
        let path = binary.path().to_str().unwrap();
        let arguments = ["--stdin", "-S", stage, "-V", "--target-env", "vulkan1.2", "-o", path];
        let output = run("glslang", &arguments, format!("#version 460\n{source}").as_bytes());
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
        Module::from_bytes(&fs::read(path).unwrap()).unwrap()
    })
}

fn blocks(report: &Report) -> impl Iterator<Item = &Block> {
    let views = report.heaps.iter().flat_map(|heap| &heap.views);
    (report.descriptors.iter().filter_map(|descriptor| descriptor.block.as_ref()))
        .chain(report.push_constants.iter().map(|constant| &constant.block))
        .chain(views.filter_map(|view| view.block.as_ref()))
        .chain(&report.layouts)
}

fn block<'r>(report: &'r Report, name: &str) -> &'r Block {
    blocks(report).find(|block| block.name.as_deref() == Some(name)).unwrap_or_else(|| panic!("no {name}"))
}

fn descriptor<'r>(report: &'r Report, name: &str) -> &'r Descriptor {
    let found = report.descriptors.iter().find(|descriptor| descriptor.name.as_deref() == Some(name));
    found.unwrap_or_else(|| panic!("no {name}"))
}

/// Some fields of each item, as the JSON report spells them: one item after another, as `a 1, b 2`.
/// A field is a path such as `block/size`.
fn columns<T: serde::Serialize>(items: impl IntoIterator<Item = T>, fields: &str) -> String {
    let row = |item: T| {
        let item = serde_json::to_value(item).unwrap();
        let cell = |field| item.pointer(&format!("/{field}")).map_or("-".into(), plain);
        fields.split(' ').map(cell).collect::<Vec<_>>().join(" ")
    };
    items.into_iter().map(row).collect::<Vec<_>>().join(", ")
}

/// JSON without its quotes.
fn plain(value: &serde_json::Value) -> String {
    value.as_str().map_or_else(|| value.to_string().replace('"', ""), String::from)
}
