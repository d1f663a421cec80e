//! `NonSemantic.ClspvReflection`: how clspv maps OpenCL kernels to Vulkan.
//!
//! Later versions of the set only add instructions and optional operands, so one reader serves all.
//! Operands are matched by the grammar's names, which mean the same in every instruction.

use serde::Serialize;

use super::kernel::ACCESS_QUALIFIERS;
use super::{Kernel, KernelArgument, Reflector};
use crate::binary::views;
use crate::binary::{FunctionId, Id, Instruction};
use crate::collections::sort_by_key;
use crate::grammar::{ClspvReflection as Clspv, Kind, Op, SamplerAddressingMode, SamplerFilterMode};
use crate::module::IdMap;

/// What clspv says about the module as a whole. The rest is in each [`Kernel`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct ClspvReflection {
    /// The version of the instruction set.
    pub version: Option<u32>,
    /// The instructions that belong to no kernel, in file order.
    pub properties: Vec<ClspvProperty>,
}

/// One reflection instruction. It has only the fields that its kind has operands for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ClspvProperty {
    /// The instruction's name, such as `PushConstantGlobalOffset`.
    pub kind: &'static str,
    /// The instruction's index.
    pub instruction: u32,
    /// The argument that it is about.
    pub ordinal: Option<u32>,
    /// The descriptor set.
    pub set: Option<u32>,
    /// The binding.
    pub binding: Option<u32>,
    /// Where it starts in its buffer or in the push constants. For a relocation, where the pointer does.
    pub offset: Option<u32>,
    /// The bytes of the value, pointer or variable, or of one element of a `local` array.
    pub size: Option<u32>,
    /// The specialization constants that the host sets: one, or one for each dimension.
    pub spec_ids: Vec<u32>,
    /// The bytes that the host fills a buffer with, in hex.
    pub data: Option<String>,
    /// For a relocation, where the object that is pointed to starts.
    pub object_offset: Option<u32>,
    /// The bytes of the `printf` buffer.
    pub buffer_size: Option<u32>,
    /// The number that a call of `printf` writes to that buffer.
    pub printf_id: Option<u32>,
    /// The format string of that call.
    pub format: Option<String>,
    /// The bytes that each of its arguments takes.
    pub argument_sizes: Vec<u32>,
    /// The sampler that the host creates.
    pub sampler: Option<LiteralSampler>,
    /// The workgroup variable that it is about.
    pub variable: Option<Id>,
}

/// A `sampler_t` constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LiteralSampler {
    /// Whether coordinates run from 0 to 1.
    pub normalized: bool,
    /// What happens outside the image.
    #[cfg_attr(target_family = "wasm", tsify(type = "string"))]
    pub addressing_mode: SamplerAddressingMode,
    /// How texels are mixed.
    #[cfg_attr(target_family = "wasm", tsify(type = "string"))]
    pub filter_mode: SamplerFilterMode,
}

impl LiteralSampler {
    fn from_mask(mask: u32) -> Self {
        const NORMALIZED_COORDS: u32 = 0x01;
        const ADDRESS_MODE: u32 = 0x0e;
        const FILTER_LINEAR: u32 = 0x20;
        Self {
            normalized: mask & NORMALIZED_COORDS != 0,
            // OpenCL C numbers the modes in SPIR-V's order.
            addressing_mode: SamplerAddressingMode((mask & ADDRESS_MODE) >> 1),
            filter_mode: if mask & FILTER_LINEAR != 0 {
                SamplerFilterMode::Linear
            } else {
                SamplerFilterMode::Nearest
            },
        }
    }
}

const MAY_USE_PRINTF: u32 = 1;
const CL_KERNEL_ARG_ADDRESS_GLOBAL: u32 = 0x119b;
const ADDRESS_SPACES: [&str; 4] = ["global", "local", "constant", "private"];
const CL_KERNEL_ARG_ACCESS_READ_ONLY: u32 = 0x11a0;
/// The bits of `cl_kernel_arg_type_qualifier`, from the lowest.
const TYPE_QUALIFIERS: [&str; 4] = ["const", "restrict", "volatile", "pipe"];

/// A reflection instruction, whose operands all are ids of constants, strings or other such instructions.
#[derive(Clone, Copy)]
struct Record<'a> {
    reflector: &'a Reflector<'a>,
    instruction: Instruction<'a>,
    kind: Clspv,
}

impl<'a> Record<'a> {
    fn new(reflector: &'a Reflector, instruction: Instruction<'a>) -> Option<Self> {
        let (set, number) = reflector.module.extended_instruction(instruction)?;
        (set == Kind::ClspvReflection).then_some(Self { reflector, instruction, kind: Clspv(number) })
    }

    fn id(self, operand: usize) -> Option<Id> {
        self.instruction.view::<views::ExtInst>()?.operands.get(operand).copied()
    }

    fn number(self, operand: usize) -> Option<u32> {
        self.reflector.module.constant_u32(self.id(operand)?)
    }

    fn string(self, operand: usize) -> Option<String> {
        let Reflector { module, budget, .. } = self.reflector;
        budget.text(module.string(self.id(operand).filter(|_| budget.take(0))?))
    }

    fn operand_named(self, name: &str) -> Option<usize> {
        self.kind.entry()?.operands().iter().position(|operand| operand.name() == name)
    }

    fn named_number(self, name: &str) -> Option<u32> {
        self.number(self.operand_named(name)?)
    }

    fn named_string(self, name: &str) -> Option<String> {
        self.string(self.operand_named(name)?)
    }

    /// The function of a kernel, or the kernel that a property is about.
    fn subject(self) -> Option<Id> {
        Some(*self.instruction.view::<views::ExtInst>()?.operands.first()?)
    }

    fn kernel(self) -> Option<Kernel> {
        Some(Kernel {
            argument_count: self.named_number("NumArguments"),
            uses_printf: self.named_number("Flags").map(|flags| flags & MAY_USE_PRINTF != 0),
            attributes: self.named_string("Attributes"),
            ..Kernel::new(self.named_string("Name").unwrap_or_default(), FunctionId(self.subject()?))
        })
    }

    fn property(self) -> Option<ClspvProperty> {
        let entry = self.kind.entry()?;
        let mut property =
            ClspvProperty { kind: entry.name(), instruction: self.instruction.index(), ..Default::default() };
        for (index, operand) in entry.operands().iter().enumerate() {
            let number = self.number(index);
            match operand.name() {
                name if name == "SpecId" || entry.name().starts_with("SpecConstant") => {
                    property.spec_ids.extend(number)
                }
                "Ordinal" => property.ordinal = number,
                "DescriptorSet" => property.set = number,
                "Binding" => property.binding = number,
                "Offset" | "PointerOffset" => property.offset = number,
                "Size" | "ElemSize" | "PointerSize" => property.size = number,
                "Data" => property.data = self.string(index),
                "ObjectOffset" => property.object_offset = number,
                "BufferSize" => property.buffer_size = number,
                "PrintfID" => property.printf_id = number,
                "FormatString" => property.format = self.string(index),
                "ArgumentSizes" => {
                    property.argument_sizes.extend((index..).map_while(|index| self.number(index)))
                }
                "Mask" => property.sampler = number.map(LiteralSampler::from_mask),
                "Variable" => property.variable = self.id(index),
                _ => {}
            }
        }
        Some(property)
    }

    /// The argument that this describes, with the `ArgumentInfo` at `info_operand`.
    fn argument(self, passed_as: ClspvProperty, info_operand: usize) -> KernelArgument {
        let info = self
            .id(info_operand)
            .and_then(|id| Self::new(self.reflector, self.reflector.module.definition(id)?));
        let info = info.filter(|info| info.kind == Clspv::ArgumentInfo);
        let named = |operand, first: u32, names: &[&'static str]| {
            names.get(info?.named_number(operand)?.checked_sub(first)? as usize).copied()
        };
        let qualifier_bits = info.and_then(|info| info.named_number("Type Qualifier")).unwrap_or(0);
        let qualifiers = TYPE_QUALIFIERS.iter().zip(0..).filter(|(_, bit)| qualifier_bits >> bit & 1 != 0);
        KernelArgument {
            ordinal: passed_as.ordinal.unwrap_or(0),
            name: info.and_then(|info| info.named_string("Name")),
            id: self.instruction.result_id(),
            type_id: None,
            type_name: info.and_then(|info| info.named_string("Type Name")),
            address_space: named("Address Qualifier", CL_KERNEL_ARG_ADDRESS_GLOBAL, &ADDRESS_SPACES),
            access_qualifier: named("Access Qualifier", CL_KERNEL_ARG_ACCESS_READ_ONLY, &ACCESS_QUALIFIERS),
            attributes: qualifiers.map(|(&name, _)| name.into()).collect(),
            passed_as: Some(passed_as),
        }
    }

    fn add_to_kernel(self, kernel: &mut Kernel) -> Option<()> {
        if self.kind == Clspv::PropertyRequiredWorkgroupSize {
            kernel.required_workgroup_size =
                Some([self.named_number("X")?, self.named_number("Y")?, self.named_number("Z")?]);
            return Some(());
        }
        match self.operand_named("ArgInfo") {
            Some(info_operand) => kernel.arguments.push(self.argument(self.property()?, info_operand)),
            None => kernel.properties.push(self.property()?),
        }
        Some(())
    }
}

impl Reflector<'_> {
    pub(super) fn clspv(&self) -> (Vec<Kernel>, Option<ClspvReflection>) {
        let (mut kernels, mut kernel_indexes) = (Vec::new(), IdMap::default());
        let before_memory_model =
            self.module.instructions().take_while(|found| found.opcode() != Op::MemoryModel);
        let mut import_names =
            before_memory_model.filter_map(|found| Some(found.view::<views::ExtInstImport>()?.name.decode()));
        let Some(set_name) = import_names.find(|name| Kind::imported_as(name) == Some(Kind::ClspvReflection))
        else {
            return (kernels, None);
        };
        let mut properties = Vec::new();
        for record in self.module.instructions().filter_map(|instruction| Record::new(self, instruction)) {
            let owner = record.subject().and_then(|id| kernel_indexes.get(id));
            match (record.kind, owner, record.instruction.result_id()) {
                (Clspv::ArgumentInfo, ..) => {}
                (Clspv::Kernel, _, Some(id)) => {
                    let Some(kernel) = record.kernel() else { continue };
                    kernel_indexes.insert(id, kernels.len() as u32);
                    kernels.push(kernel);
                }
                (_, Some(owner), _) => _ = record.add_to_kernel(&mut kernels[owner as usize]),
                _ => properties.extend(record.property()),
            }
        }
        for kernel in &mut kernels {
            sort_by_key(&mut kernel.arguments, |argument| argument.ordinal.into());
        }
        let version =
            set_name.get(Kind::ClspvReflection.name().len() + 1..).and_then(|number| number.parse().ok());
        (kernels, Some(ClspvReflection { version, properties }))
    }
}
