//! SPIRV-Reflect's test modules beside the output that it expects for them.

use std::fs;

use spirv_inspector::grammar::ExecutionModel;
use spirv_inspector::reflect::{Block, BlockMember, Descriptor, DescriptorType, StageVariable};
use spirv_inspector::{Report, VariableId};
use yaml_rust2::{Yaml, YamlLoader};

use super::agreement::{Agreement, WEIGHT_IMAGE, sorted};
use super::blocks;
use crate::support::{open, shared_modules};

const PADDED: &str = "it pads the size of a struct; ours ends with the farthest member";

const REPEATED_POINTER: &str = "it writes `recursive` in place of a pointer to a struct that it has listed";
const POINTER_ARRAY: &str =
    "it gives an array of pointers the size 0; an array is its stride times its length";
const RUNTIME_ARRAY: &str = "it gives a runtime array of structs the size of one; a runtime array adds 0";

/// Members that it takes for unused, with the instructions that use them.
const MISSED_USES: [(&str, &str); 3] = [
    ("access_chains_array_length_from_access_chain", "it misses a member that OpArrayLength names"),
    ("variable_access_copy_memory", "it misses the members that OpCopyMemory reads and writes"),
    ("variable_access_descriptor_indexing_1", "it misses a store through a chain of five access chains"),
];

#[test]
fn its_expected_output_agrees() {
    let paths = shared_modules("corpus/spirv-reflect");
    let mut agreement = Agreement::default();
    for path in &paths {
        agreement.start(path);
        let text = fs::read_to_string(path.with_extension("spv.yaml")).unwrap();
        let documents = YamlLoader::load_from_str(&text).unwrap_or_else(|error| panic!("{path:?}: {error}"));
        let missed_use =
            MISSED_USES.iter().find(|(name, _)| path.file_stem().unwrap() == *name).map(|found| found.1);
        let mut comparison = Comparison { agreement: &mut agreement, missed_use, ours: &open(path).report() };
        comparison.module(&documents[0]["module"]);
        comparison.heaps(&documents[0]["entry_point_heap_accesses"]);
    }
    agreement.finish(if paths.is_empty() { 0 } else { 3000 });
}

struct Comparison<'a> {
    agreement: &'a mut Agreement,
    ours: &'a Report,
    missed_use: Option<&'static str>,
}

fn list(value: &Yaml) -> &[Yaml] {
    value.as_vec().map_or(&[], Vec::as_slice)
}

/// It writes a missing number as -1, signed or not.
fn number(value: &Yaml) -> Option<u64> {
    value.as_i64()?.try_into().ok().filter(|&number| number != u64::from(u32::MAX))
}

fn descriptor_type(value: &Yaml) -> Option<DescriptorType> {
    use DescriptorType as D;
    Some(match number(value)? {
        0 => D::Sampler,
        1 => D::CombinedImageSampler,
        2 => D::SampledImage,
        3 => D::StorageImage,
        4 => D::UniformTexelBuffer,
        5 => D::StorageTexelBuffer,
        6 => D::UniformBuffer,
        7 => D::StorageBuffer,
        10 => D::InputAttachment,
        1_000_150_000 => D::AccelerationStructureKhr,
        _ => return None,
    })
}

/// `VkFormat` numbers the 16-bit and the 32-bit formats in runs.
fn format_name(value: &Yaml) -> Option<String> {
    let (width, channels, kind) = match number(value)? as usize {
        format @ 74..=97 => (16, (format - 74) / 7 + 1, (format - 74) % 7),
        format @ 98..=109 => (32, (format - 98) / 3 + 1, (format - 98) % 3),
        _ => return None,
    };
    let channels: String = "RGBA".chars().take(channels).map(|channel| format!("{channel}{width}")).collect();
    Some(format!("{channels}_{}", ["UINT", "SINT", "SFLOAT"][kind]))
}

fn size_reason(ours: &BlockMember, their_size: u64) -> Option<&'static str> {
    let is_padded = (ours.size..=(ours.size + ours.padding).next_multiple_of(16)).contains(&their_size);
    match ours.arrays.first().map(|outermost| outermost.length) {
        None if ours.struct_id.is_some() && is_padded => Some(PADDED),
        Some(None) if ours.struct_id.is_some() && their_size == ours.element_size => Some(RUNTIME_ARRAY),
        Some(Some(_)) if ours.pointee_id.is_some() && their_size == 0 => Some(POINTER_ARRAY),
        _ => None,
    }
}

impl Comparison<'_> {
    fn module(&mut self, theirs: &Yaml) {
        let ours = self.ours;
        let bindings = list(&theirs["descriptor_bindings"]);
        self.agreement.check(
            "descriptor ids",
            sorted(ours.descriptors.iter().map(|descriptor| Some(descriptor.id.0.0.into()))),
            sorted(bindings.iter().map(|binding| number(&binding["spirv_id"]))),
        );
        for descriptor in &ours.descriptors {
            let is_it = |binding: &&Yaml| number(&binding["spirv_id"]) == Some(descriptor.id.0.0.into());
            bindings.iter().filter(is_it).for_each(|binding| self.descriptor(descriptor, binding));
        }
        let push_constants = list(&theirs["push_constants"]);
        self.agreement.check(
            "number of push constant blocks",
            ours.push_constants.len(),
            push_constants.len(),
        );
        for (constant, theirs) in ours.push_constants.iter().zip(push_constants) {
            self.block(&constant.block, theirs);
            self.used_members(constant.id, theirs);
        }
        let ids = |theirs: &Yaml| [number(&theirs["spirv_id"]), number(&theirs["constant_id"])];
        self.agreement.check(
            "specialization constants",
            sorted(ours.spec_constants.iter().map(|it| [it.id.0.0, it.spec_id].map(|id| Some(id.into())))),
            sorted(list(&theirs["specialization_constants"]).iter().map(ids)),
        );
        let first = &ours.entry_points[0];
        self.agreement.check(
            "stage",
            Some(first.execution_model.0.into()),
            number(&theirs["spirv_execution_model"]),
        );
        let is_vertex = first.execution_model == ExecutionModel::Vertex;
        self.stage_variables(&first.inputs, list(&theirs["input_variables"]), is_vertex);
        self.stage_variables(&first.outputs, list(&theirs["output_variables"]), false);
    }

    fn descriptor(&mut self, ours: &Descriptor, theirs: &Yaml) {
        let place = [ours.set, ours.binding, ours.input_attachment_index.unwrap_or(0)];
        let their_place = ["set", "binding", "input_attachment_index"].map(|key| number(&theirs[key]));
        self.agreement.check("binding", place.map(|number| Some(number.into())), their_place);
        // Both kinds of acceleration structure have one opcode, and the peer does not look at capabilities.
        let is_nv = ours.descriptor_type == DescriptorType::AccelerationStructureNv;
        let own_type = if is_nv { DescriptorType::AccelerationStructureKhr } else { ours.descriptor_type };
        let types = [Some(own_type), descriptor_type(&theirs["descriptor_type"])];
        let is_weight_image =
            types == [DescriptorType::SampleWeightImageQcom, DescriptorType::SampledImage].map(Some);
        self.agreement.check_or(
            "descriptor type",
            types[0],
            types[1],
            is_weight_image.then_some(WEIGHT_IMAGE),
        );
        let count = list(&theirs["array"]["dims"]).iter().map(|length| number(length).filter(|&it| it != 0));
        self.agreement.check("count", ours.count, count.product());
        let counter = ours.counter_buffer.map(|id| id.0.0.into());
        self.agreement.check("counter buffer", counter, number(&theirs["uav_counter_id"]));
        let is_used = self.ours.entry_points.iter().any(|found| found.descriptors.contains(&ours.id));
        self.agreement.check("static use", is_used, number(&theirs["accessed"]) == Some(1));
        if let Some(image) = ours.image {
            let shape = [image.dim.0, image.arrayed.into(), image.multisampled.into(), image.format.0];
            let their_shape =
                ["dim", "arrayed", "ms", "image_format"].map(|key| number(&theirs["image"][key]));
            self.agreement.check("image", shape.map(|number| Some(number.into())), their_shape);
        }
        if let Some(block) = &ours.block {
            self.block(block, &theirs["block"]);
            self.used_members(ours.id, &theirs["block"]);
        }
    }

    fn block(&mut self, ours: &Block, theirs: &Yaml) {
        let members = list(&theirs["members"]);
        self.agreement.check("member count", ours.members.len(), members.len());
        for (ours, theirs) in ours.members.iter().zip(members) {
            if theirs[0].as_str() == Some("recursive") && ours.pointee_id.is_some() {
                self.agreement.explain(REPEATED_POINTER);
                continue;
            }
            self.agreement.check(
                "member name",
                ours.name.as_deref(),
                theirs["name"].as_str().filter(|it| !it.is_empty()),
            );
            self.agreement.check("offset", Some(ours.offset), number(&theirs["offset"]));
            let size = number(&theirs["size"]).unwrap();
            self.agreement.check_or("member size", ours.size, size, size_reason(ours, size));
            if let Some(matrix) = ours.matrix {
                self.agreement.check(
                    "matrix stride",
                    Some(matrix.stride),
                    number(&theirs["numeric"]["matrix"]["stride"]),
                );
            }
            if let Some(nested) = blocks(self.ours).find(|block| Some(block.type_id) == ours.struct_id) {
                self.block(nested, theirs);
            }
        }
    }

    fn used_members(&mut self, variable: VariableId, theirs: &Yaml) {
        let uses = self.ours.entry_points.iter().flat_map(|entry_point| &entry_point.uses);
        let used: Vec<_> = uses.filter(|used| used.id == variable).flat_map(|used| &used.members).collect();
        for (member, index) in list(&theirs["members"]).iter().zip(0..) {
            let is_used = used.iter().any(|used| used.index == index);
            if let Some(flags) = number(&member["flags"]) {
                self.agreement.check_or(
                    "use of a member",
                    is_used,
                    flags == 0,
                    self.missed_use.filter(|_| is_used),
                );
            }
        }
    }

    fn stage_variables(&mut self, ours: &[StageVariable], theirs: &[Yaml], is_attribute: bool) {
        let variables: Vec<_> = ours.chunk_by(|one, next| one.id == next.id).collect();
        self.agreement.check("number of stage variables", variables.len(), theirs.len());
        for theirs in theirs {
            let is_it =
                |members: &&&[StageVariable]| Some(members[0].id.0.0.into()) == number(&theirs["spirv_id"]);
            let first = &variables.iter().find(is_it).expect("a variable that we lack")[0];
            let their_first = if first.member.is_some() { &theirs["members"][0] } else { theirs };
            match first.built_in {
                Some(built_in) => self.agreement.check(
                    "built-in",
                    Some(built_in.0.into()),
                    number(&their_first["built_in"]),
                ),
                None => {
                    let location = number(&theirs["location"]).or(number(&their_first["location"]));
                    self.agreement.check("location", first.location.map(u64::from), location);
                }
            }
            if is_attribute && first.built_in.is_none() {
                self.agreement.check("format", first.format.clone(), format_name(&their_first["format"]));
            }
        }
    }

    fn heaps(&mut self, entry_points: &Yaml) {
        for (ours, theirs) in self.ours.entry_points.iter().zip(list(entry_points)) {
            let mut types = Vec::new();
            for heap in &self.ours.heaps {
                let used = ours.uses.iter().filter(|used| used.id == heap.id).flat_map(|used| &used.members);
                types.extend(
                    used.map(|view| format!("{:?}", heap.views[view.index as usize].descriptor_type)),
                );
            }
            let resources = list(&theirs["resource_heap_accesses"]).iter();
            let their_types = (resources.filter_map(|access| descriptor_type(&access["descriptor_type"])))
                .chain(list(&theirs["sampler_heap_accesses"]).iter().map(|_| DescriptorType::Sampler));
            let [mut types, mut their_types] =
                [sorted(types), sorted(their_types.map(|it| format!("{it:?}")))];
            types.dedup();
            their_types.dedup();
            self.agreement.check("types read from heaps", types, their_types);
        }
    }
}
