//! Samplers with their images, resources with no binding, and what a layout must get right.

use spirv_inspector::pipeline::Pipeline;
use spirv_inspector::reflect::DescriptorType;
use spirv_inspector::{Module, Report};

use crate::support::{open, shared};

fn shared_module(path: &str) -> Option<Module> {
    Some(open(&shared(&format!("{path}.spv"))?))
}

fn device_case(path: &str) -> Option<Report> {
    Some(shared_module(&format!("device-cases/{path}"))?.report())
}

fn pipeline(path: &str) -> Option<Pipeline> {
    Some(Pipeline::new(&[shared_module(&format!("device-cases/{path}"))?], &[]).unwrap())
}

fn pairs(module: &Module) -> Vec<String> {
    let pairs = module.samplings().pairs.into_iter().map(|it| {
        let [image, sampler] = [it.image, it.sampler].map(|id| module.name(id).unwrap());
        format!("{image} {} {sampler}", if it.compares { "<" } else { "+" })
    });
    let mut pairs: Vec<_> = pairs.collect();
    pairs.sort();
    pairs
}

#[test]
fn each_call_pairs_its_own_image_and_sampler() {
    let Some(module) = shared_module("reports/sampler-image-pairs/input") else { return };
    assert_eq!(
        pairs(&module),
        ["clouds + wrapped", "decals + clamped", "ground + clamped", "ground + wrapped"]
    );
}

#[test]
fn use_tells_a_depth_image_and_a_comparison_sampler() {
    let Some(module) = shared_module("reports/comparison-sampler/input") else { return };
    assert_eq!(pairs(&module), ["albedo + linear", "shadow < compare"]);
}

#[test]
fn every_sampler_that_the_corpus_reads_has_an_image() {
    for path in crate::support::shared_modules("corpus") {
        let module = open(&path);
        let (report, samplings) = (module.report(), module.samplings());
        let samples = module.instructions().any(|it| it.opcode().to_string().starts_with("OpImageSample"));
        let samplers = report.descriptors.iter().filter(|it| it.descriptor_type == DescriptorType::Sampler);
        for sampler in
            samplers.filter(|it| report.entry_points.iter().any(|entry| entry.descriptors.contains(&it.id)))
        {
            let is_paired = samplings.pairs.iter().any(|pair| pair.sampler == sampler.id);
            assert!(is_paired || !samples, "{}: {:?}", path.display(), sampler.name);
        }
    }
}

#[test]
fn uniforms_of_opengl_have_their_locations() {
    let Some(report) = shared_module("reports/opengl-uniforms/input").map(|it| it.report()) else { return };
    let mut found: Vec<_> = report
        .loose_resources
        .iter()
        .map(|it| {
            (
                it.location.unwrap(),
                it.location_count,
                it.name.as_deref().unwrap(),
                it.initial_value.as_deref(),
            )
        })
        .collect();
    found.sort();
    let expected = [
        (0, 1, "grade", None),
        (1, 3, "weights", None),
        (4, 2, "lamp", None),
        (6, 1, "exposure", Some("1.5")),
        (7, 1, "scene", None),
    ];
    assert_eq!(found, expected);
    assert!(report.requirements.vulkan.is_none());
}

#[test]
fn a_resource_with_no_binding_is_listed_and_is_not_at_0() {
    let Some(report) = shared_module("reports/resource-without-binding/input").map(|it| it.report()) else {
        return;
    };
    let found: Vec<_> =
        report.loose_resources.iter().map(|it| (it.name.as_deref().unwrap(), it.set, it.binding)).collect();
    assert_eq!(found, [("limits", Some(0), None), ("result", None, None)]);
    assert_eq!(report.descriptors.len(), 1);
}

#[test]
fn a_push_constant_range_is_a_multiple_of_4() {
    let Some(report) = device_case("push-range-ends-in-16-bits/input") else { return };
    let range = report.entry_points[0].push_constant_range.unwrap();
    assert_eq!((range.offset, range.size, report.push_constants[0].block.size), (0, 8, 6));
}

#[test]
fn a_format_covers_the_inputs_that_share_its_location() {
    for (file, expected) in [
        ("input", ["R32G32B32A32_SFLOAT", "R32G32B32A32_SFLOAT", "R32G32B32_SFLOAT"]),
        ("control", ["R32G32_SFLOAT", "R32G32_SFLOAT", "R32_SFLOAT"]),
    ] {
        let Some(report) = device_case(&format!("vertex-attribute-shared-location/{file}")) else { return };
        let formats: Vec<_> =
            report.entry_points[0].inputs.iter().filter_map(|it| it.format.as_deref()).collect();
        assert_eq!(formats, expected);
    }
}

#[test]
fn an_unbounded_array_counts_as_many_as_its_sized_alias() {
    let Some(pipeline) = pipeline("unbounded-alias-count/input") else { return };
    assert_eq!((pipeline.descriptors[0].count, pipeline.descriptors[0].least_count), (None, 4096));
    assert!(pipeline.code.contains("4096 > UNBOUNDED_DESCRIPTOR_COUNT ? 4096 :"));
    assert!(
        pipeline.code.contains("descriptorBindingSampledImageUpdateAfterBind")
            && pipeline.code.contains("NULL, LARGE_SET,")
    );
}

#[test]
fn acceleration_structures_of_nv_have_their_own_descriptor_type() {
    for (file, expected) in
        [("input", "ACCELERATION_STRUCTURE_NV"), ("control", "ACCELERATION_STRUCTURE_KHR")]
    {
        let Some(pipeline) = pipeline(&format!("acceleration-structure-nv/{file}")) else { return };
        assert!(pipeline.code.contains(&format!("VK_DESCRIPTOR_TYPE_{expected},")), "{}", pipeline.code);
    }
}

#[test]
fn primitive_indices_are_per_primitive() {
    let Some(report) = device_case("mesh-primitive-indices/input") else { return };
    let shape = |name: &str| {
        let mut outputs = report.entry_points[0].outputs.iter();
        let output = outputs.find(|it| it.built_in.is_some_and(|it| it.to_string() == name)).unwrap();
        (output.per_primitive, output.array_length)
    };
    assert_eq!(
        [shape("PrimitiveTriangleIndicesEXT"), shape("Position")],
        [(true, Some(2)), (false, Some(4))]
    );
}

#[test]
fn a_specialized_size_below_1_is_an_error() {
    for (case, wrong, right) in [
        ("array-length-negative", "1", "3"),
        ("array-length-negative", "-3", "3"),
        ("array-length-zero", "0", "1"),
        ("workgroup-size-zero", "0", "1"),
    ] {
        let Some(mut module) = shared_module(&format!("device-cases/specialized-{case}/input")) else {
            return;
        };
        assert_eq!(module.report().diagnostics, []);
        module.specialize(&[(0, wrong)]).unwrap();
        let report = module.report();
        assert!(
            matches!(&report.diagnostics[..], [fault] if fault.is_error() && fault.code == "specialized-size"),
            "{case}"
        );
        assert!(report.descriptors.iter().all(|it| it.count.is_some()));
        assert!(!module.validate(&Default::default()).valid);
        module.specialize(&[(0, right)]).unwrap();
        assert_eq!(module.report().diagnostics, []);
    }
}

#[test]
fn only_the_last_stage_before_rasterization_is_captured() {
    let Some(captured) = shared("device-cases/xfb-buffer-data-size/control.spv") else { return };
    let geometry = shared("device-cases/geometry-total-output-components/control.spv").unwrap();
    let is_flagged = |modules: &[Module]| {
        let pipeline = serde_json::to_string(&Pipeline::new(modules, &[]).unwrap()).unwrap();
        pipeline.contains("early-transform-feedback")
    };
    assert!(is_flagged(&[open(&captured), open(&geometry)]));
    assert!(!is_flagged(&[open(&captured)]));
}
