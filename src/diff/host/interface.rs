//! The reflection of a shader as items.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::item::{Contents, Item, join};
use super::{HostArea, kernels};
use crate::binary::{TypeId, VariableId};
use crate::grammar::{ExecutionMode, ExecutionModel, ImageFormat};
use crate::module::{Module, Type};
use crate::reflect::{
    Access, Block, BlockMember, Descriptor, EntryPoint, HeapView, Payload, PushConstant, Reflection,
    SpecConstant, StageVariable,
};

/// What the entry points together do with a variable.
#[derive(Default)]
struct Usage {
    stages: BTreeSet<ExecutionModel>,
    access: Access,
}

pub(super) struct Interface<'r> {
    module: &'r Module,
    reflection: &'r Reflection,
    blocks: FxHashMap<TypeId, &'r Block>,
    usages: FxHashMap<VariableId, Usage>,
}

impl<'r> Interface<'r> {
    pub fn new(module: &'r Module, reflection: &'r Reflection) -> Self {
        let views = reflection.heaps.iter().flat_map(|heap| &heap.views);
        let blocks = (reflection.descriptors.iter().filter_map(|descriptor| descriptor.block.as_ref()))
            .chain(reflection.push_constants.iter().map(|constant| &constant.block))
            .chain(views.filter_map(|view| view.block.as_ref()))
            .chain(&reflection.layouts);
        let mut usages = FxHashMap::<_, Usage>::default();
        for entry in &reflection.entry_points {
            for used in &entry.uses {
                let usage = usages.entry(used.id).or_default();
                usage.stages.insert(entry.execution_model);
                usage.access = usage.access | used.access;
            }
        }
        Self { module, reflection, blocks: blocks.map(|block| (block.type_id, block)).collect(), usages }
    }

    pub fn items(&self, contents: Contents) -> Vec<Item> {
        let reflection = self.reflection;
        match contents {
            Contents::Module => self.top_items(),
            Contents::EntryPoint(index) => self.entry_point_items(&reflection.entry_points[index]),
            Contents::Kernel(index) => kernels::kernel_items(self.module, &reflection.kernels[index]),
            Contents::Heap(index) => {
                reflection.heaps[index].views.iter().map(|view| self.heap_view(view)).collect()
            }
            Contents::Struct(id) => self.members(id),
        }
    }

    fn top_items(&self) -> Vec<Item> {
        let Reflection { entry_points, descriptors, push_constants, heaps, spec_constants, .. } =
            self.reflection;
        let heaps = heaps.iter().enumerate().map(|(index, heap)| {
            let item = Item::new(HostArea::Binding, "heap", heap.built_in).defined_by(self.module, heap.id);
            self.with_usage(item, heap.id).holding(Some(Contents::Heap(index)))
        });
        (entry_points.iter().enumerate().map(|(index, entry)| entry_point(entry, index)))
            .chain(descriptors.iter().map(|descriptor| self.descriptor(descriptor)))
            .chain(push_constants.iter().map(|constant| self.push_constant(constant)))
            .chain(heaps)
            .chain(spec_constants.iter().map(|constant| self.spec_constant(constant)))
            .chain(kernels::top_items(self.module, self.reflection))
            .collect()
    }

    fn with_usage(&self, item: Item, variable: VariableId) -> Item {
        let usage = self.usages.get(&variable);
        item.with("use in", usage.map(|usage| &usage.stages)).with("access", usage.map(|usage| usage.access))
    }

    fn descriptor(&self, descriptor: &Descriptor) -> Item {
        let Descriptor { set, binding, block, .. } = descriptor;
        let format =
            descriptor.image.map(|image| image.format).filter(|&format| format != ImageFormat::Unknown);
        let item = Item::new(HostArea::Binding, "", format_args!("set {set}, binding {binding}"))
            .named(descriptor.name.as_ref().or_else(|| block.as_ref()?.name.as_ref()))
            .defined_by(self.module, descriptor.id)
            .with("set", set)
            .with("binding", binding)
            .with("", descriptor.descriptor_type)
            .typed(self.module, descriptor.type_id)
            .with("size", block.as_ref().map(|block| block.size))
            .with("format", format)
            .with("input attachment", descriptor.input_attachment_index)
            .with("qualifier", &descriptor.qualifiers);
        self.with_usage(item, descriptor.id)
    }

    fn push_constant(&self, PushConstant { id, name, block }: &PushConstant) -> Item {
        let item = Item::new(HostArea::Binding, "push constants", "")
            .named(name.as_ref().or(block.name.as_ref()))
            .defined_by(self.module, *id)
            .with("size", block.size);
        self.with_usage(item, *id).holding(Some(Contents::Struct(block.type_id)))
    }

    fn heap_view(&self, view: &HeapView) -> Item {
        let slot = view.index.map_or("at a computed index".into(), |index| index.to_string());
        Item::new(HostArea::Binding, "element", slot)
            .at(Some(view.instruction))
            .with("", view.descriptor_type)
            .typed(self.module, Some(view.type_id))
            .with("stride", view.stride)
            .holding(view.block.as_ref().map(|block| Contents::Struct(block.type_id)))
    }

    fn spec_constant(&self, constant: &SpecConstant) -> Item {
        Item::new(HostArea::Specialization, "", format_args!("SpecId {}", constant.spec_id))
            .named(constant.name.as_ref())
            .defined_by(self.module, constant.id)
            .with("SpecId", constant.spec_id)
            .typed(self.module, Some(constant.type_id))
            .with("default", &constant.default_value)
    }

    /// A struct without offsets, such as a ray payload, has only its members' types.
    fn members(&self, id: TypeId) -> Vec<Item> {
        let of_type = |(index, member)| {
            Item::new(HostArea::Layout, "", format_args!("member {index}")).typed(self.module, Some(member))
        };
        let members: Vec<_> = match (self.blocks.get(&id), self.module.get_type(id)) {
            (Some(block), _) => block.members.iter().map(|member| self.member(member)).collect(),
            (None, Some(Type::Struct { members })) => members.iter().enumerate().map(of_type).collect(),
            _ => Vec::new(),
        };
        members.into_iter().map(|member| member.defined_by(self.module, id)).collect()
    }

    fn member(&self, member: &BlockMember) -> Item {
        let matrix = member.matrix.as_ref();
        Item::new(HostArea::Layout, "", format_args!("member at {}", member.offset))
            .named(member.name.as_ref())
            .typed(self.module, Some(member.type_id))
            .with("offset", member.offset)
            .with("size", member.size)
            .with("array stride", member.arrays.iter().map(|level| level.stride).collect::<Vec<_>>())
            .with("matrix stride", matrix.map(|matrix| matrix.stride))
            .with("", matrix.map(|matrix| if matrix.row_major { "row-major" } else { "column-major" }))
            .with("qualifier", &member.qualifiers)
    }

    fn entry_point_items(&self, entry: &EntryPoint) -> Vec<Item> {
        // The entry point itself has the workgroup size that comes of these two.
        let modes = entry.execution_modes.iter();
        let modes = modes
            .filter(|found| !matches!(found.mode, ExecutionMode::LocalSize | ExecutionMode::LocalSizeId));
        modes
            .map(|found| {
                Item::new(HostArea::EntryPoint, "mode", found.mode)
                    .at(Some(found.instruction))
                    .with("", &found.operands)
            })
            .chain(entry.inputs.iter().map(|input| self.stage_variable("input", input)))
            .chain(entry.outputs.iter().map(|output| self.stage_variable("output", output)))
            .chain(entry.payloads.iter().map(|payload| self.payload(payload)))
            .collect()
    }

    /// A built-in goes by what it is, as each compiler has its own name for it.
    fn stage_variable(&self, noun: &'static str, variable: &StageVariable) -> Item {
        let StageVariable { location, component, index, built_in, .. } = *variable;
        let component = Some(component).filter(|&component| component > 0);
        let position = [("location", location), ("component", component), ("index", index)];
        let position = position.iter().filter_map(|(label, number)| Some(format!("{label} {}", (*number)?)));
        Item::new(
            HostArea::StageVariable,
            noun,
            built_in.map_or_else(|| join(position, ", "), |found| found.to_string()),
        )
        .named(variable.name.as_ref().filter(|_| built_in.is_none()))
        .defined_by(self.module, variable.id)
        .with("location", location)
        .with("component", component)
        .with("index", index)
        .typed(self.module, Some(variable.type_id))
        .with("interpolation", &variable.interpolation)
        .with("vertex count", variable.array_length)
        .with("patch", variable.patch)
        .with("per primitive", variable.per_primitive)
        .with("semantic", &variable.semantic)
    }

    fn payload(&self, payload: &Payload) -> Item {
        let slot = join(
            [payload.storage_class.to_string()].into_iter().chain(payload.location.map(|at| at.to_string())),
            " ",
        );
        Item::new(HostArea::StageVariable, "payload", slot)
            .named(payload.name.as_ref())
            .defined_by(self.module, payload.id)
            .with("", payload.storage_class)
            .with("location", payload.location)
            .typed(self.module, Some(payload.type_id))
            .with("size", payload.size)
    }
}

fn entry_point(entry: &EntryPoint, index: usize) -> Item {
    let range = entry.push_constant_range.as_ref();
    Item::new(HostArea::EntryPoint, "", entry.execution_model)
        .named(Some(&entry.name))
        .at(Some(entry.instruction))
        .with("", entry.execution_model)
        .with("workgroup size", entry.workgroup_size.map(|[x, y, z]| format!("{x} × {y} × {z}")))
        .with("workgroup size from SpecId", entry.workgroup_size_spec_ids)
        .with("workgroup memory", entry.workgroup_memory_size.filter(|&size| size > 0))
        .with("push constant range", range.map(|range| format!("{} bytes at {}", range.size, range.offset)))
        .holding(Some(Contents::EntryPoint(index)))
}
