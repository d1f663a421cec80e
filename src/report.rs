//! Gathers every result into the one report.

use serde::Serialize;

use crate::binary::Header;
use crate::diagnostic::Diagnostic;
use crate::inventory::{
    self, ConstantSummary, DecorationSummary, FunctionSummary, TypeSummary, VariableSummary,
};
use crate::module::Module;
use crate::reflect::{
    Block, ClspvReflection, Descriptor, EntryPoint, Heap, Kernel, LinkedSymbol, LooseResource, PushConstant,
    Reflection, SpecConstant,
};
use crate::requirements::Requirements;

/// All that is known about a module, but for its instructions.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Report {
    /// The version of this format. Fields are added without a new one.
    #[cfg_attr(target_family = "wasm", tsify(type = "1"))]
    pub schema_version: u32,
    /// The module's header.
    pub header: Header,
    /// The number of whole instructions.
    pub instruction_count: u32,
    /// What is wrong with the module.
    pub diagnostics: Vec<Diagnostic>,
    /// The types, in file order.
    pub types: Vec<TypeSummary>,
    /// The constants and specialization constants, in file order.
    pub constants: Vec<ConstantSummary>,
    /// The variables outside functions, in file order.
    pub variables: Vec<VariableSummary>,
    /// The decorations, by target and then by member.
    pub decorations: Vec<DecorationSummary>,
    /// The functions, in file order.
    pub functions: Vec<FunctionSummary>,
    /// The entry points, in file order.
    pub entry_points: Vec<EntryPoint>,
    /// One for each variable with a set and a binding, in file order. So all aliases of a binding appear.
    pub descriptors: Vec<Descriptor>,
    /// The uniforms, buffers, images and samplers that lack a set or a binding, or have a uniform location.
    pub loose_resources: Vec<LooseResource>,
    /// The push constant blocks, in file order.
    pub push_constants: Vec<PushConstant>,
    /// The descriptor heaps.
    pub heaps: Vec<Heap>,
    /// Every struct with offsets that is not the block of a descriptor or push constant: nested
    /// structs, what pointers point to, shader records and workgroup blocks.
    pub layouts: Vec<Block>,
    /// The constants that have a `SpecId`, in file order.
    pub spec_constants: Vec<SpecConstant>,
    /// The kernels of a clspv or OpenCL module.
    pub kernels: Vec<Kernel>,
    /// What clspv says about the module as a whole.
    pub clspv: Option<ClspvReflection>,
    /// The variables and then the functions that are imported or exported.
    pub linkage: Vec<LinkedSymbol>,
    /// The capabilities, extensions and Vulkan features that it needs.
    pub requirements: Requirements,
}

impl Module {
    /// Works out the whole report.
    pub fn report(&self) -> Report {
        Report {
            types: inventory::types(self),
            constants: inventory::constants(self),
            variables: inventory::variables(self),
            decorations: inventory::decorations(self),
            ..self.outline()
        }
    }

    /// The report with those four lists left empty.
    pub(crate) fn outline(&self) -> Report {
        let Reflection { entry_points, descriptors, .. } = self.reflection();
        Report { entry_points: entry_points.clone(), descriptors: descriptors.clone(), ..self.frame() }
    }

    /// The outline without its entry points and descriptors, which are most of it.
    pub(crate) fn frame(&self) -> Report {
        let reflection = self.reflection();
        let mut diagnostics: Vec<_> = self.fault_diagnostics().chain(reflection.diagnostic.clone()).collect();
        diagnostics.extend(inventory::diagnostics(self));
        diagnostics.extend(reflection.specialization_faults.clone());
        // The viewer's first download cannot read source lines.
        if crate::IS_WHOLE {
            self.add_source_lines(&mut diagnostics);
        }
        Report {
            schema_version: 1,
            header: *self.header(),
            instruction_count: self.instruction_count(),
            diagnostics,
            types: Vec::new(),
            constants: Vec::new(),
            variables: Vec::new(),
            decorations: Vec::new(),
            functions: inventory::functions(self),
            entry_points: Vec::new(),
            descriptors: Vec::new(),
            loose_resources: reflection.loose_resources.clone(),
            push_constants: reflection.push_constants.clone(),
            heaps: reflection.heaps.clone(),
            layouts: reflection.layouts.clone(),
            spec_constants: reflection.spec_constants.clone(),
            kernels: reflection.kernels.clone(),
            clspv: reflection.clspv.clone(),
            linkage: reflection.linkage.clone(),
            requirements: self.cached_requirements().clone(),
        }
    }
}
