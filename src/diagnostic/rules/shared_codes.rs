//! What the rules that share a code have in common.

#[rustfmt::skip]
pub(in crate::diagnostic) const SUMMARIES: &[(&str, &str)] = &[
    ("built-in-use", "A built-in has the modes, capabilities, decorations and size that go with it."),
    ("component", "A Component fits its variable's type and location."),
    ("decoration-class", "A decoration is on a variable of a storage class that may have it."),
    ("derivative-group", "A workgroup's size divides into its derivative groups."),
    ("entry-point-function", "An entry point returns void, is never called, and in Vulkan has no parameters."),
    ("foreign-decoration", "A decoration is one that the environment has."),
    ("foreign-mode", "An execution mode is one that the environment has."),
    ("initializer", "A variable's initializer is one that its storage class allows."),
    ("interpolation", "An input or output is interpolated as its type and stage allow."),
    ("location", "An input or output has its locations, and a built-in has none."),
    ("location-overlap", "No two inputs, outputs or tile images take the same location and component."),
    ("mesh-output", "The outputs of a mesh stage are arrays that it does not read."),
    ("missing-binding", "A resource says where it is bound."),
    ("missing-layout", "Memory with an explicit layout has offsets and strides."),
    ("missing-mode", "An entry point has the modes that its stage needs."),
    ("mode-choice", "An entry point has no mode twice, and no two that exclude each other."),
    ("mode-operand", "The operands of an execution mode are as it describes."),
    ("mode-stage", "An execution mode is given to a stage that has it."),
    ("repeated-built-in", "An entry point has a built-in once among its inputs, and once among its outputs."),
    ("resource-type", "A resource has a type that its storage class allows."),
    ("single-variable", "An entry point has one variable at most in some storage classes."),
    ("specialized-length", "In memory with a layout, specialization changes only the outermost length."),
    ("storage-class-stage", "A storage class is used by a stage that has it."),
    ("transform-feedback", "Captured outputs are aligned, agree on their buffer, and do not overlap."),
    ("variable-contents", "A variable holds only the types that its storage class allows."),
    ("volatile-built-in", "A built-in that can change during ray tracing is read as Volatile."),
];

#[test]
fn exactly_the_shared_codes_are_listed() {
    use crate::Rule;
    let is_shared = |code: &&str| Rule::all().filter(|rule| rule.code == *code).count() > 1;
    let shared: Vec<_> = Rule::summaries().into_keys().filter(is_shared).collect();
    assert_eq!(shared, Vec::from_iter(SUMMARIES.iter().map(|&(code, _)| code)));
}
