//! OpenCL modules.

use spirv_inspector::Report;

use super::{assembled, columns};
use crate::support::{open, shared, shared_modules};

fn report(name: &str) -> Option<Report> {
    Some(open(&shared(&format!("corpus/opencl/{name}.spv"))?).report())
}

#[test]
fn every_build_of_a_kernel_has_the_same_arguments() {
    for build in ["O2", "g", "g.O2", "spir32.O0"] {
        let Some(report) = report(&format!("vecadd.{build}")) else { return };
        assert_eq!(columns(&report.kernels, "name requiredWorkgroupSize"), "vecadd [64,1,1], saxpy null");
        let arguments = &report.kernels[1].arguments;
        assert_eq!(columns(arguments, "ordinal addressSpace"), "0 private, 1 constant, 2 global");
        assert_eq!(columns(arguments, "name"), if build == "O2" { "null, null, null" } else { "k, x, y" });
    }
}

#[test]
fn arguments_have_attributes_and_access_qualifiers() {
    let [Some(vecadd), Some(images), Some(pipes)] = ["vecadd.O2", "images.O2", "pipes.O2"].map(report) else {
        return;
    };
    assert_eq!(
        vecadd.kernels[0].arguments[0].attributes,
        ["NoAlias", "NoCapture", "NoWrite", "Alignment 16"]
    );
    assert_eq!(
        columns(&images.kernels[1].arguments[3..6], "accessQualifier"),
        "read_only, write_only, read_write"
    );
    assert_eq!(columns(&pipes.kernels[0].arguments, "accessQualifier"), "read_only, write_only, null");
}

#[test]
fn imports_and_exports_are_listed() {
    let Some(report) = report("linkage.O2") else { return };
    assert_eq!(
        columns(&report.linkage, "name linkageType"),
        "counter Export, where Export, table Import, imported Import, exported Export, k Export"
    );
}

#[test]
fn every_entry_point_of_the_corpus_is_a_kernel_with_all_its_parameters() {
    for path in shared_modules("corpus/opencl") {
        let report = open(&path).report();
        assert_eq!(columns(&report.kernels, "name"), columns(&report.entry_points, "name"));
        for kernel in &report.kernels {
            let function = report.functions.iter().find(|function| function.id == kernel.function).unwrap();
            let signature = report.types.iter().find(|found| Some(found.id) == function.type_id).unwrap();
            let types: Vec<_> = kernel.arguments.iter().filter_map(|argument| argument.type_id).collect();
            assert_eq!(types, signature.parts[1..], "{path:?}");
        }
    }
}

#[test]
fn local_memory_is_laid_out_as_in_c_unless_the_host_sizes_it() {
    let module = assembled(
        r#"OpMemoryModel Physical64 OpenCL
        OpEntryPoint Kernel %fixed "fixed"
        OpEntryPoint Kernel %sized_by_host "sized_by_host"
        OpDecorate %packed CPacked
        %void = OpTypeVoid
        %char = OpTypeInt 8 0
        %float = OpTypeFloat 32
        %float3 = OpTypeVector %float 3
        %packed = OpTypeStruct %char %float
        %whole = OpTypeStruct %float3 %packed %packed %packed %char
        %pointer = OpTypePointer Workgroup %whole
        %procedure = OpTypeFunction %void
        %taking_pointer = OpTypeFunction %void %pointer
        %tile = OpVariable %pointer Workgroup
        %fixed = OpFunction %void None %procedure
        %start = OpLabel
        %value = OpLoad %whole %tile
        OpReturn
        OpFunctionEnd
        %sized_by_host = OpFunction %void None %taking_pointer
        %scratch = OpFunctionParameter %pointer
        %other_start = OpLabel
        OpReturn
        OpFunctionEnd"#,
    );
    assert_eq!(
        columns(&module.report().entry_points, "name workgroupMemorySize"),
        "fixed 32, sized_by_host null"
    );
}
