//! What variables of each storage class must look like, mostly for Vulkan.

use std::fmt::Display;

use super::summaries::{Holds, Summaries, Summary, array_element};
use super::{Lazy, error_if, rules};
use crate::binary::{Id, Instruction, TypeId};
use crate::diagnostic::Rule;
use crate::grammar::{
    BuiltIn, Capability, Decoration as D, Dim, LinkageType, Op, StorageClass as S, Version,
};
use crate::module::{Globals, IdMap, Type, Variable};
use crate::validate::checker::Checker;

struct Subject<'a, 'c> {
    check: &'a Checker<'c>,
    summaries: &'a Summaries,
    variable: Variable,
    instruction: Instruction<'a>,
}

pub fn check(check: &Checker, summaries: &Summaries) {
    let module = check.module;
    let mut passed = module.id_map();
    let mut visit = |declaration: Instruction| {
        let variable = module.variable(declaration.result_id()?)?;
        summaries.get(variable.pointer_type)?;
        Subject { check, summaries, variable, instruction: check.sound(variable.id)? }.check_all(&mut passed)
    };
    module.globals(Globals::Variables).for_each(|declaration| _ = visit(declaration));
    for function in module.function_table().keys() {
        for found in module.function_instructions(function) {
            match found.opcode() {
                Op::Variable | Op::UntypedVariableKHR => _ = visit(found),
                Op::Function | Op::FunctionParameter | Op::Label => {}
                _ if module.is_debug_information(found) => {}
                _ => break,
            }
        }
    }
}

impl Subject<'_, '_> {
    fn ensure(&self, rule: &'static Rule, holds: bool, complaint: impl Display) -> Option<()> {
        let check = self.check;
        if holds || !check.applies(rule) {
            return Some(());
        }
        let Variable { id, storage_class, .. } = self.variable;
        let message = format!("The {storage_class} variable {} {complaint}", check.name(id.0));
        check.fail(rule, self.instruction, message);
        None
    }

    fn has(&self, decoration: D) -> bool {
        self.check.module.decoration(self.variable.id, decoration).is_some()
    }

    fn is_heap(&self) -> bool {
        let built_in = self.check.module.decoration(self.variable.id, D::BuiltIn).and_then(|it| it.value());
        matches!(built_in.map(BuiltIn), Some(BuiltIn::SamplerHeapEXT | BuiltIn::ResourceHeapEXT))
    }

    /// `passed` has the pointer types that are known to break no rule, each with what it points to.
    fn check_all(&self, passed: &mut IdMap) -> Option<()> {
        let Variable { pointer_type, data_type, storage_class, initializer, .. } = self.variable;
        if let Some(initializer) = initializer {
            self.check_initializer(initializer)?;
        }
        let is_built_in = self.has(D::BuiltIn);
        if is_built_in || data_type.is_none_or(|it| passed.get(pointer_type.0) != Some(it.0.0)) {
            let is_quiet = self.check_type()?;
            if is_quiet && !is_built_in {
                passed.insert(pointer_type.0, data_type?.0.0);
            }
        }
        if !matches!(storage_class, S::Input | S::Output | S::Function) {
            self.check_binding();
        }
        None
    }

    /// Returns whether there is not even a warning. `None` if no other rule is to be tried.
    #[inline(never)]
    fn check_type(&self) -> Option<bool> {
        let Some(data_type) = self.variable.data_type else {
            let is_opaque = self.variable.storage_class == S::UniformConstant;
            self.ensure(&rules::UNTYPED_DATA, is_opaque, "needs a data type")?;
            let complaint = "has no data type, and so must be a descriptor heap";
            return self.ensure(&rules::UNTYPED_HEAP, self.is_heap(), complaint).and(None);
        };
        let summary = self.summaries.get(data_type)?;
        self.check_resource(data_type, summary)?;
        self.check_contents(summary)?;
        if summary.holds.contains(Holds::RUNTIME_ARRAY) {
            self.check_runtime_array(data_type, summary)?;
        }
        self.check_implicit_layout(data_type, summary)?;
        self.check_specialized_parts(data_type, summary);
        Some(!summary.holds.intersects(Holds::SPECIALIZED_ARRAY | Holds::SPECIALIZED_VECTOR))
    }

    fn check_initializer(&self, initializer: Id) -> Option<()> {
        let linkage = self.check.module.decoration(self.variable.id, D::LinkageAttributes);
        let is_imported =
            linkage.is_some_and(|linkage| linkage.parameters.last() == Some(&LinkageType::Import.0));
        self.ensure(&rules::LINKAGE, !is_imported, "is imported, and so cannot have an initializer")?;
        match self.variable.storage_class {
            S::Output | S::Private | S::Function => Some(()),
            S::Workgroup => {
                let is_null = self.check.sound(initializer)?.opcode() == Op::ConstantNull;
                self.ensure(
                    &rules::WORKGROUP_INITIALIZER,
                    is_null,
                    "can only be initialized with OpConstantNull",
                )
            }
            _ => self.ensure(&rules::INITIALIZER_CLASS, false, "cannot have an initializer in Vulkan"),
        }
    }

    fn check_resource(&self, data_type: TypeId, summary: Summary) -> Option<()> {
        let module = self.check.module;
        let element = array_element(module, data_type).unwrap_or(data_type);
        let is_struct = |id| matches!(module.get_type(id), Some(Type::Struct { .. }));
        let has = |decoration| module.decoration(element, decoration).is_some();
        let expect = |rule, holds, expected: &str| {
            self.ensure(
                rule,
                holds,
                Lazy(|| format!("must hold {expected}, but holds {}", self.check.type_name(data_type))),
            )
        };
        let class = self.variable.storage_class;
        match class {
            S::UniformConstant if !self.is_heap() => {
                let is_handle = summary.holds.contains(Holds::DESCRIPTOR)
                    && summary.innermost == element
                    && !is_struct(element);
                expect(
                    &rules::HANDLE_TYPE,
                    is_handle,
                    "an image, a sampler, an acceleration structure, a tensor or an array of one",
                )
            }
            S::Uniform | S::StorageBuffer => {
                expect(&rules::BUFFER_TYPE, is_struct(element), "a struct or an array of one")?;
                match class {
                    S::Uniform => expect(
                        &rules::UNIFORM_BLOCK,
                        has(D::Block) || has(D::BufferBlock),
                        "a Block or BufferBlock",
                    ),
                    _ => expect(&rules::STORAGE_BLOCK, has(D::Block), "a struct decorated Block"),
                }
            }
            S::PushConstant => {
                expect(&rules::PUSH_CONSTANT_TYPE, is_struct(data_type), "a struct")?;
                expect(&rules::STORAGE_BLOCK, has(D::Block), "a struct decorated Block")
            }
            S::TileImageEXT => {
                let held = module.get_type(summary.innermost);
                let is_tile = matches!(held, Some(Type::Image(image)) if image.dim == Dim::TileImageDataEXT);
                expect(&rules::TILE_IMAGE_TYPE, is_tile, "a tile image or an array of one").or(Some(()))
            }
            S::TileAttachmentQCOM => {
                let Some(Type::Image(image)) = module.get_type(summary.innermost) else { return Some(()) };
                expect(&rules::TILE_ATTACHMENT_DIM, image.dim == Dim::Dim2D, "a 2D image")?;
                expect(&rules::TILE_ATTACHMENT_SAMPLED, image.sampled != 0, "a sampled or a storage image")
            }
            _ => Some(()),
        }
    }

    fn check_contents(&self, summary: Summary) -> Option<()> {
        let module = self.check.module;
        let forbid = |rule, holds, what: &str| {
            self.ensure(rule, !summary.holds.contains(holds), format_args!("cannot hold {what}"))
        };
        match self.variable.storage_class {
            S::Input | S::Output => {
                let is_built_in = self.has(D::BuiltIn)
                    || module.member_decoration(summary.innermost, 0, D::BuiltIn).is_some();
                if !is_built_in {
                    forbid(&rules::INTERFACE_BOOL, Holds::BOOL, "a bool unless it is a built-in")?;
                }
                forbid(&rules::INTERFACE_BFLOAT16, Holds::BFLOAT16, "bfloat16")?;
                return forbid(&rules::INTERFACE_FLOAT8, Holds::FLOAT8, "8-bit floats");
            }
            S::Uniform
            | S::StorageBuffer
            | S::PushConstant
            | S::CodeSectionINTEL
            | S::DeviceOnlyALTERA
            | S::HostOnlyALTERA
            | S::AtomicCounter
            | S::Image
            | S::ShaderRecordBufferKHR
            | S::TileImageEXT
            | S::TileAttachmentQCOM => {
                forbid(&rules::VISIBLE_BOOL, Holds::BOOL, "a bool, which has no size")?;
            }
            _ => {}
        }
        forbid(
            &rules::INVARIANT_CLASS,
            Holds::INVARIANT,
            "an Invariant member, which is only for Input and Output",
        )
    }

    fn check_runtime_array(&self, data_type: TypeId, summary: Summary) -> Option<()> {
        let (module, class) = (self.check.module, self.variable.storage_class);
        let is_buffer = matches!(class, S::Uniform | S::StorageBuffer);
        if matches!(module.get_type(data_type), Some(Type::RuntimeArray { .. })) {
            let is_allowed = is_buffer || class == S::UniformConstant;
            return self.ensure(
                &rules::RUNTIME_ARRAY_VARIABLE,
                is_allowed,
                "cannot be a runtime array: only descriptors can",
            );
        }
        let is_allowed = is_buffer || summary.innermost != data_type;
        self.ensure(
            &rules::RUNTIME_ARRAY_VARIABLE,
            is_allowed,
            "cannot end in a runtime array: only a buffer can",
        )
    }

    /// Memory that the host never sees has no explicit layout.
    fn check_implicit_layout(&self, data_type: TypeId, summary: Summary) -> Option<()> {
        let check = self.check;
        let is_implicit = match self.variable.storage_class {
            S::Function | S::Private => check.version > Version::new(1, 4),
            S::Workgroup => !check.has(Capability::WorkgroupMemoryExplicitLayoutKHR),
            S::UniformConstant => !self.is_heap(),
            _ => false,
        };
        let has_layout = || {
            summary.holds.contains(Holds::LAYOUT)
                || check.module.decoration(self.variable.pointer_type, D::ArrayStride).is_some()
        };
        let complaint = Lazy(|| match summary.holds.contains(Holds::LAYOUT) {
            true => {
                format!("cannot hold {}, which has offsets, strides or Block", check.type_name(data_type))
            }
            false => "cannot have a pointer type with an ArrayStride".into(),
        });
        self.ensure(&rules::UNWANTED_LAYOUT, !(is_implicit && has_layout()), complaint)
    }

    /// Offsets and locations are numbers in the module, and do not follow a specialized length.
    fn check_specialized_parts(&self, data_type: TypeId, summary: Summary) -> Option<()> {
        let (check, module, class) = (self.check, self.check.module, self.variable.storage_class);
        let holds = match class {
            _ if !check.is_vulkan() => return None,
            S::Function | S::Private => return None,
            S::Workgroup if module.decoration(summary.innermost, D::Block).is_none() => return None,
            // The outer array may be the one of vertices or primitives.
            S::Input | S::Output => {
                self.summaries.get(array_element(module, data_type).unwrap_or(data_type))?.holds
            }
            _ => summary.holds,
        };
        let (rule, part) = match holds.contains(Holds::SPECIALIZED_VECTOR) {
            true => (&rules::SPECIALIZED_VECTOR, "a vector"),
            false => {
                holds.contains(Holds::SPECIALIZED_ARRAY).then_some((&rules::SPECIALIZED_ARRAY, "an array"))?
            }
        };
        let message = format!(
            "The {class} variable {} has {part} inside it whose length is a specialization constant",
            check.name(self.variable.id.0)
        );
        let is_enforced = matches!(
            class,
            S::Uniform | S::StorageBuffer | S::PushConstant | S::ShaderRecordBufferKHR | S::Workgroup
        );
        check.report(error_if(is_enforced, check.finding(rule, self.instruction, message)));
        None
    }

    fn check_binding(&self) -> Option<()> {
        let rule = match self.variable.storage_class {
            S::UniformConstant | S::Uniform | S::StorageBuffer if !self.is_heap() => &rules::MISSING_BINDING,
            S::TileAttachmentQCOM => &rules::TILE_ATTACHMENT_BINDING,
            _ => return Some(()),
        };
        match (self.has(D::DescriptorSet), self.has(D::Binding)) {
            (true, true) => Some(()),
            (true, false) => self.ensure(rule, false, "needs a Binding decoration"),
            (false, true) => self.ensure(rule, false, "needs a DescriptorSet decoration"),
            (false, false) => self.ensure(rule, false, "needs DescriptorSet and Binding decorations"),
        }
    }
}
