//! The shared cases, each against its `expected.md`.

use spirv_inspector::Report;

use super::{block, columns, descriptor};
use crate::support::case;

const MEMBERS: &str = "name offset size";

fn check(name: &str, check: impl FnOnce(&Report)) {
    if let Some(report) = case(name).map(|module| module.report()) {
        assert_eq!(report.diagnostics, []);
        check(&report);
    }
}

#[test]
fn aliased_bindings() {
    check("aliased-bindings", |report| {
        let [words, quads, flat, cube] =
            ["words", "quads", "flatTex", "cubeTex"].map(|name| descriptor(report, name));
        assert_eq!(
            columns([words, quads], "set binding descriptorType count block/members/0/arrays/0/stride"),
            "1 4 STORAGE_BUFFER 1 4, 1 4 STORAGE_BUFFER 1 16"
        );
        assert_eq!(
            columns([flat, cube], "set binding descriptorType count image/dim"),
            "1 6 COMBINED_IMAGE_SAMPLER 4 2D, 1 6 COMBINED_IMAGE_SAMPLER 4 Cube"
        );
        assert_eq!(report.descriptors.iter().filter(|found| found.alias_of.is_none()).count(), 2);
        assert_eq!(report.entry_points[0].descriptors.len(), 4);
    });
}

#[test]
fn arrayed_stage_io() {
    check("arrayed-stage-io", |report| {
        let (entry_point, fields) =
            (&report.entry_points[0], "name location locationCount arrayLength patch");
        let (built_in, located): (Vec<_>, Vec<_>) =
            entry_point.inputs.iter().partition(|it| it.built_in.is_some());
        assert_eq!(columns(&entry_point.execution_modes, "mode operands"), "OutputVertices [3]");
        assert_eq!(columns(located, fields), "corner 0 1 32 false, coord 1 1 32 false");
        assert_eq!(
            columns(built_in.iter().filter(|it| it.member.is_some()), "builtIn arrayed"),
            "Position true, PointSize true, ClipDistance true, CullDistance true"
        );
        let outputs = entry_point.outputs.iter().filter(|it| it.built_in.is_none());
        assert_eq!(columns(outputs, fields), "moved 0 1 3 false, bulge 1 2 null true");
    });
}

#[test]
fn buffer_reference_cycle() {
    check("buffer-reference-cycle", |report| {
        let (tree, branch) = (block(report, "Tree"), block(report, "Branch"));
        assert_eq!(
            columns(&report.descriptors, "set binding descriptorType block/size"),
            "0 4 STORAGE_BUFFER 12"
        );
        assert_eq!(columns(&tree.members, MEMBERS), "root 0 8, found 8 4");
        assert_eq!(
            (branch.size, &*columns(&branch.members, MEMBERS)),
            (40, "key 0 4, parent 8 8, kids 16 24")
        );
        for pointer in [&tree.members[0], &branch.members[1], &branch.members[2]] {
            assert_eq!(pointer.pointee_id, Some(branch.type_id));
        }
    });
}

#[test]
fn clspv_kernel_arguments() {
    check("clspv-kernel-arguments", |report| {
        assert_eq!(columns(&report.clspv, "version"), "5");
        assert_eq!(columns(&report.kernels, "name argumentCount usesPrintf attributes"), "main 3 false ");
        let fields = "ordinal name passedAs/kind passedAs/set passedAs/binding";
        assert_eq!(columns(&report.kernels[0].arguments, fields), "2 sums ArgumentStorageBuffer 0 1");
    });
}

#[test]
fn component_packing() {
    check("component-packing", |report| {
        let fields = "name location locationCount component componentCount";
        assert_eq!(
            columns(&report.entry_points[0].inputs, fields),
            "normal 4 1 1 3, fog 3 1 3 1, uv 3 1 0 2"
        );
    });
}

#[test]
fn descriptor_array_counts() {
    check("descriptor-array-counts", |report| {
        let mut descriptors: Vec<_> = report.descriptors.iter().collect();
        descriptors.sort_by_key(|descriptor| (descriptor.set, descriptor.binding));
        assert_eq!(
            columns(descriptors, "set binding descriptorType count"),
            "0 0 SAMPLER 1, 0 1 SAMPLED_IMAGE 6, 0 2 SAMPLED_IMAGE 1, 2 0 SAMPLED_IMAGE null"
        );
    });
}

#[test]
fn descriptor_heap_untyped() {
    check("descriptor-heap-untyped", |report| {
        assert_eq!(report.descriptors, []);
        assert_eq!(columns(&report.heaps, "builtIn"), "ResourceHeapEXT");
        let heap = &report.heaps[0];
        let fields = "index descriptorType stride block/name block/size";
        assert_eq!(columns(&heap.views, fields), "5 STORAGE_BUFFER null Slot 8");
        assert_eq!(columns(&block(report, "Slot").members, MEMBERS), "a 0 4, b 4 4");
        assert_eq!(columns(&report.entry_points[0].uses, "id"), heap.id.0.0.to_string());
    });
}

#[test]
fn hlsl_counter_buffer() {
    check("hlsl-counter-buffer", |report| {
        let (items, tally) = (descriptor(report, "items"), descriptor(report, "tally"));
        assert_eq!(
            columns([items, tally], "set binding descriptorType block/size block/members/0/arrays/0/stride"),
            "0 2 STORAGE_BUFFER 0 4, 0 9 STORAGE_BUFFER 4 -"
        );
        assert_eq!((items.counter_buffer, tally.counter_buffer), (Some(tally.id), None));
    });
}

#[test]
fn in_bounds_access_chain() {
    check("in-bounds-access-chain", |report| {
        assert_eq!(
            columns(&report.descriptors, "set binding descriptorType block/size"),
            "2 7 UNIFORM_BUFFER 8"
        );
        assert_eq!(report.entry_points[0].descriptors, [report.descriptors[0].id]);
        assert_eq!(columns(&report.entry_points[0].uses[0].members, "index access"), "1 [read]");
    });
}

#[test]
fn local_size_id() {
    check("local-size-id", |report| {
        assert_eq!(
            columns(&report.entry_points, "workgroupSize workgroupSizeSpecIds"),
            "[32,4,2] [null,9,null]"
        );
        assert_eq!(columns(&report.spec_constants, "specId value"), "9 4, 9 4");
    });
    let Some(mut module) = case("local-size-id") else { return };
    module.specialize(&[(9, "6")]).unwrap();
    let report = module.report();
    assert_eq!(report.entry_points[0].workgroup_size, Some([32, 6, 2]));
    assert_eq!(columns(&report.spec_constants, "value defaultValue"), "6 4, 6 4");
}

#[test]
fn mesh_stage_ray_query() {
    check("mesh-stage-ray-query", |report| {
        assert_eq!(columns(&report.entry_points, "executionModel workgroupSize"), "MeshEXT [16,2,1]");
        assert_eq!(
            columns(&report.entry_points[0].execution_modes[1..], "mode operands"),
            "OutputVertices [30], OutputPrimitivesEXT [10], OutputTrianglesEXT []"
        );
        assert_eq!(
            columns(&report.descriptors, "set binding descriptorType"),
            "1 8 ACCELERATION_STRUCTURE_KHR"
        );
    });
}

#[test]
fn push_constant_offset_range() {
    check("push-constant-offset-range", |report| {
        assert_eq!(columns(&report.entry_points, "pushConstantRange/offset pushConstantRange/size"), "48 20");
        let block = &report.push_constants[0].block;
        assert_eq!((block.size, &*columns(&block.members, MEMBERS)), (68, "rgb 48 12, fade 60 4, mode 64 4"));
    });
}

#[test]
fn read_write_qualifiers() {
    check("read-write-qualifiers", |report| {
        assert_eq!(
            columns(
                &report.descriptors,
                "name binding descriptorType qualifiers block/size image/dim image/format"
            ),
            "src 0 STORAGE_BUFFER [NonWritable] 8 - -, mixed 1 STORAGE_BUFFER [] 8 - -, \
             target 2 STORAGE_IMAGE [NonReadable] - 2D Rgba8"
        );
    });
}

#[test]
fn row_major_non_square() {
    check("row-major-non-square", |report| {
        let block = report.descriptors[0].block.as_ref().unwrap();
        assert_eq!(block.size, 192);
        assert_eq!(
            columns(
                &block.members,
                "name offset size matrix/rowMajor matrix/stride matrix/vectorCount matrix/vectorSize"
            ),
            "byRows 0 64 true 16 4 8, byCols 64 32 false 16 2 16, bones 96 96 true 16 3 16"
        );
    });
}

#[test]
fn runtime_array_block_size() {
    check("runtime-array-block-size", |report| {
        let [pool, spark, stats] = ["Pool", "Spark", "Stats"].map(|name| block(report, name));
        assert_eq!([pool.size, spark.size, stats.size], [16, 24, 48]);
        assert_eq!(
            columns(&pool.members, "name offset size padding arrays/0/length arrays/0/stride"),
            "live 0 4 12 - -, sparks 16 0 0 null 32"
        );
        assert_eq!(columns(&spark.members, "name offset"), "pos 0, age 12, spin 16");
        assert_eq!(columns(&stats.members, "name offset"), "lo 0, hist 16");
    });
}

#[test]
fn spec_constant_array_length() {
    let Some(mut module) = case("spec-constant-array-length") else { return };
    let fields = "binding count countSpecializable block/size block/members/1/arrays/0/specializable";
    let summary = |report: Report| {
        let mut descriptors: Vec<_> = report.descriptors.iter().filter(|found| found.set == 1).collect();
        descriptors.sort_by_key(|descriptor| descriptor.binding);
        [columns(&report.spec_constants, "name specId value"), columns(descriptors, fields)]
    };
    assert_eq!(summary(module.report()), ["TAPS 7 5", "2 1 false 96 true, 3 5 true - -"]);
    module.specialize(&[(7, "8")]).unwrap();
    assert_eq!(summary(module.report()), ["TAPS 7 8", "2 1 false 144 true, 3 8 true - -"]);
}

#[test]
fn spec_constant_defaults() {
    check("spec-constant-defaults", |report| {
        let mut constants: Vec<_> = report.spec_constants.iter().collect();
        constants.sort_by_key(|constant| constant.spec_id);
        assert_eq!(
            columns(constants, "specId name value size"),
            "0 FAST true 4, 4 BIAS -9 4, 5 SCALE 0.25 4, 11 EPS -1.5 8, 12 SEED 18446744073709551557 8"
        );
    });
}

#[test]
fn storage_buffer_class_spv15() {
    check("storage-buffer-class-spv15", |report| {
        assert_eq!(columns(&report.entry_points[0].inputs, "builtIn location"), "GlobalInvocationId null");
        assert_eq!(
            columns(
                &report.entry_points,
                "outputs pushConstantRange/offset pushConstantRange/size workgroupMemorySize"
            ),
            "[] 0 4 4"
        );
        assert_eq!(columns(&report.descriptors, "set binding descriptorType"), "3 5 STORAGE_BUFFER");
    });
}
