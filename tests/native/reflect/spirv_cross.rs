//! The corpus beside `spirv-cross --reflect`.

use std::process::Command;

use serde_json::Value;
use spirv_inspector::grammar::ExecutionMode;
use spirv_inspector::reflect::{Block, StageVariable};
use spirv_inspector::{Id, Module, Report, Type};

use super::agreement::{Agreement, NV_RAYS, WEIGHT_IMAGE, sorted};
use super::{blocks, columns};
use crate::support::{has_programs, open, shared_modules};

const REFUSED: &str = "it cannot read the module: OpenCL, or newer than it is";
const NO_LOCAL_SIZE_ID: &str = "it gives 0 for the operands of LocalSizeId, which are ids of constants";
const NO_WIDE_DEFAULT: &str = "it leaves out the default of a 64-bit constant";

/// The lists of descriptors, each with the type for most of its entries and that for texel buffers.
const DESCRIPTOR_LISTS: [(&str, &str, &str); 8] = [
    ("ubos", "UNIFORM_BUFFER", ""),
    ("ssbos", "STORAGE_BUFFER", ""),
    ("textures", "COMBINED_IMAGE_SAMPLER", "UNIFORM_TEXEL_BUFFER"),
    ("separate_images", "SAMPLED_IMAGE", "UNIFORM_TEXEL_BUFFER"),
    ("images", "STORAGE_IMAGE", "STORAGE_TEXEL_BUFFER"),
    ("separate_samplers", "SAMPLER", ""),
    ("subpass_inputs", "INPUT_ATTACHMENT", ""),
    ("acceleration_structures", "ACCELERATION_STRUCTURE_KHR", ""),
];

#[test]
fn the_corpus_agrees() {
    let paths = shared_modules("corpus");
    if paths.is_empty() || !has_programs(&["spirv-cross"]) {
        return;
    }
    let mut agreement = Agreement::default();
    for path in paths {
        agreement.start(&path);
        let output = Command::new("spirv-cross").arg(&path).arg("--reflect").output().unwrap();
        let Ok(theirs) = serde_json::from_slice(&output.stdout) else {
            agreement.explain(REFUSED);
            continue;
        };
        let module = open(&path);
        let mut comparison = Comparison {
            agreement: &mut agreement,
            module: &module,
            ours: &module.report(),
            theirs: &theirs,
        };
        comparison.entry_points();
        comparison.descriptors();
        comparison.layouts();
        comparison.spec_constants();
    }
    agreement.finish(10_000);
}

struct Comparison<'a> {
    agreement: &'a mut Agreement,
    module: &'a Module,
    ours: &'a Report,
    theirs: &'a Value,
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

impl Comparison<'_> {
    fn entry_points(&mut self) {
        let (ours, theirs) = (&self.ours.entry_points, list(&self.theirs["entryPoints"]));
        self.agreement.check(
            "entry point names",
            sorted(ours.iter().map(|entry_point| Some(&*entry_point.name))),
            sorted(theirs.iter().map(|entry_point| entry_point["name"].as_str())),
        );
        for their_entry in theirs.iter().filter(|found| found["workgroup_size"].is_array()) {
            let Some(entry_point) = ours.iter().find(|found| found.name == their_entry["name"]) else {
                continue;
            };
            for axis in 0..3 {
                let value = if their_entry["workgroup_size_is_spec_constant_id"][axis] == true {
                    entry_point.workgroup_size_spec_ids[axis]
                } else {
                    entry_point.workgroup_size.map(|size| size[axis])
                };
                let theirs = their_entry["workgroup_size"][axis].as_u64();
                let by_id =
                    entry_point.execution_modes.iter().any(|it| it.mode == ExecutionMode::LocalSizeId);
                let reason = (by_id && theirs == Some(0)).then_some(NO_LOCAL_SIZE_ID);
                self.agreement.check_or("workgroup size", value.map(u64::from), theirs, reason);
            }
        }
        // It lists the stage variables of the first entry point only.
        if let Some(first) = ours.first() {
            self.locations(&first.inputs, "inputs");
            self.locations(&first.outputs, "outputs");
        }
    }

    fn locations(&mut self, ours: &[StageVariable], direction: &str) {
        let starts = ours.chunk_by(|one, next| one.id == next.id).filter_map(|members| members[0].location);
        let their_start = |variable: &Value| {
            let first_member = &self.theirs["types"][variable["type"].as_str()?]["members"][0];
            first_member["location"].as_u64().or(variable["location"].as_u64())
        };
        let theirs = sorted(list(&self.theirs[direction]).iter().filter_map(their_start));
        self.agreement.check("locations of a stage", sorted(starts.map(u64::from)), theirs);
    }

    fn descriptors(&mut self) {
        let mut theirs = Vec::new();
        for (name, usual_type, texel_type) in DESCRIPTOR_LISTS {
            for entry in list(&self.theirs[name]).iter().filter(|entry| entry["binding"].is_u64()) {
                let is_texel_buffer = entry["type"].as_str().unwrap().ends_with("Buffer");
                let descriptor_type = if is_texel_buffer { texel_type } else { usual_type };
                let count = self.lengths(entry).into_iter().product::<Option<u64>>();
                let (count, size) = (Value::from(count), entry["block_size"].as_u64());
                let size = size.map_or("-".into(), |size| size.to_string());
                theirs
                    .push(format!("{} {} {descriptor_type} {count} {size}", entry["set"], entry["binding"]));
            }
        }
        let fields = "set binding descriptorType count block/size";
        let ours = sorted(self.ours.descriptors.iter().map(|descriptor| columns([descriptor], fields)));
        self.agreement.check("number of descriptors", ours.len(), theirs.len());
        for (ours, theirs) in ours.into_iter().zip(sorted(theirs)) {
            let is_weight_image = ours.replace("SAMPLE_WEIGHT_IMAGE_QCOM", "SAMPLED_IMAGE") == theirs;
            let is_for_nv = ours.replace("STRUCTURE_NV", "STRUCTURE_KHR") == theirs;
            let excuse = is_weight_image.then_some(WEIGHT_IMAGE).or(is_for_nv.then_some(NV_RAYS));
            self.agreement.check_or("descriptor", ours, theirs, excuse);
        }
        self.agreement.check(
            "number of push constant blocks",
            self.ours.push_constants.len(),
            list(&self.theirs["push_constants"]).len(),
        );
    }

    /// The outermost first. spirv-cross gives a specialized length as the id of its constant.
    fn lengths(&self, entry: &Value) -> Vec<Option<u64>> {
        let levels = list(&entry["array"]).iter().zip(list(&entry["array_size_is_literal"]));
        let length = |(number, is_literal): (&Value, &Value)| match number.as_u64()? {
            0 => None,
            length if is_literal == true => Some(length),
            id => self.module.constant(Id(id as u32))?.value.to_u64(),
        };
        levels.rev().map(length).collect()
    }

    fn layouts(&mut self) {
        for (key, layout) in self.theirs["types"].as_object().into_iter().flatten() {
            let (id, members) = (Id(key[1..].parse().unwrap()), list(&layout["members"]));
            // It repeats a struct under the id of each pointer to it and array of it.
            let is_struct = matches!(self.module.get_type(id), Some(Type::Struct { .. }));
            if is_struct && members.first().is_some_and(|member| member["offset"].is_u64()) {
                let block = blocks(self.ours).find(|block| block.type_id.0 == id);
                self.agreement.check(
                    "member count",
                    block.map(|block| block.members.len()),
                    Some(members.len()),
                );
                block.into_iter().for_each(|block| self.members(block, members));
            }
        }
    }

    fn members(&mut self, block: &Block, members: &[Value]) {
        for (ours, theirs) in block.members.iter().zip(members) {
            self.agreement.check("offset", Some(ours.offset), theirs["offset"].as_u64());
            let matrix = theirs["matrix_stride"].as_u64().map(|stride| (stride, theirs["row_major"] == true));
            if matrix.is_some() || ours.matrix.is_some() {
                self.agreement.check("matrix", ours.matrix.map(|it| (it.stride, it.row_major)), matrix);
            }
            if let Some(outermost) = ours.arrays.first() {
                self.agreement.check(
                    "array stride",
                    outermost.stride.map(u64::from),
                    theirs["array_stride"].as_u64(),
                );
                let lengths: Vec<_> = ours.arrays.iter().map(|level| level.length).collect();
                self.agreement.check("array lengths", lengths, self.lengths(theirs));
            }
        }
    }

    fn spec_constants(&mut self) {
        let theirs = list(&self.theirs["specialization_constants"]);
        self.agreement.check(
            "number of specialization constants",
            self.ours.spec_constants.len(),
            theirs.len(),
        );
        for (ours, theirs) in self.ours.spec_constants.iter().zip(theirs) {
            let ids = [ours.id.0.0, ours.spec_id].map(Value::from);
            self.agreement.check("SpecId", ids.each_ref(), [&theirs["variable_id"], &theirs["id"]]);
            let (value, default) =
                (serde_json::from_str::<Value>(&ours.value).unwrap(), &theirs["default_value"]);
            let scalar = |value: &Value| (value.as_bool(), value.as_f64().map(|number| number as f32));
            let reason = (ours.size == 8 && default.is_null()).then_some(NO_WIDE_DEFAULT);
            self.agreement.check_or("default value", scalar(&value), scalar(default), reason);
        }
    }
}
