//! The version, capabilities, extensions and memory model: what the module needs, and its environment takes.

use super::{error_if, rules};
use crate::binary::{Header, Id, Instruction, Position, views};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::rules::instructions;
use crate::grammar::{AddressingModel, Capability, MemoryModel, Op, Version};
use crate::limits;
use crate::module::{Globals, IdMap, part_words};
use crate::requirements::{Lack, Unmet, is_vulkan_capability};
use crate::validate::checker::{Checker, Site, list};

pub fn check(check: &Checker) {
    let (version, environment) = (check.version, &check.environment);
    if version > environment.spirv_version && version <= Version::LATEST {
        let (name, newest) = (environment.name, environment.spirv_version);
        let message = format!("The module is SPIR-V {version}, but {name} takes {newest} at most");
        let finding = Diagnostic::new(&rules::ENVIRONMENT_VERSION, message);
        check.report(finding.at_position(Position::word(Header::VERSION_WORD)));
    }
    let (mut refused, mut has_images) = (Vec::new(), false);
    for instruction in check.module.globals(Globals::Settings).filter(|&found| !check.is_faulty(found)) {
        match (instruction.opcode(), instruction.operand_words()) {
            (Op::Capability, &[value]) if !is_allowed(check, Capability(value), has_images) => {
                refused.push(instruction)
            }
            (Op::Capability, &[value]) => has_images |= Capability(value) == Capability::ImageBasic,
            (Op::MemoryModel, _) => check_models(check, instruction),
            _ => {}
        }
    }
    report_refused(check, &refused);
    check.module.unmet_demands(check.is_vulkan()).iter().for_each(|unmet| _ = report_unmet(check, unmet));
    check_limits(check);
}

/// A module for another API has many capabilities that this one lacks, and that is one mistake.
fn report_refused(check: &Checker, refused: &[Instruction]) -> Option<()> {
    let name = |found: &Instruction| Capability(found.operand_words()[0]);
    let (first, others) = refused.split_first()?;
    let mut message = format!("{} does not have the capability {}", check.environment.name, name(first));
    if let Some(extension) = name(first).entry()?.extensions().next() {
        message += &format!(", unless the module declares the extension {extension}");
    } else if is_allowed(check, name(first), true) {
        message += ", unless ImageBasic is declared before it";
    }
    let finding = check.finding(&rules::ENVIRONMENT_CAPABILITY, Site::word(*first, 0), message);
    let add_note = |finding: Diagnostic, other: &Instruction| {
        finding.related(*other, format!("Nor does it have {}", name(other)))
    };
    // spirv-val has no list of capabilities for this environment.
    let is_enforced = check.environment.name != "vulkan1.1spv1.4";
    check.report(error_if(is_enforced, others.iter().take(limits::DECLARATIONS).fold(finding, add_note)));
    others.iter().filter(|_| is_enforced).for_each(|other| check.mark_faulty(*other));
    None
}

/// `has_images` says whether `ImageBasic` was declared before it.
fn is_allowed(check: &Checker, capability: Capability, has_images: bool) -> bool {
    use Capability as C;
    let Some(entry) = capability.entry() else { return true };
    // An inferred environment stands for its whole API, later versions and extensions included.
    let since =
        |major, minor| check.is_inferred || check.environment.api_version >= Version::new(major, minor);
    if entry.extensions().any(|name| check.has_extension(name)) {
        return true;
    }
    if check.is_vulkan() {
        let newest = [(3, 6), (2, 5), (1, 3)].into_iter().find(|&(vulkan, _)| since(1, vulkan));
        let core = Version::new(1, newest.map_or(0, |(_, spirv)| spirv)).max(check.environment.spirv_version);
        return match capability {
            C::FloatControls2 => since(1, 4),
            // What these lack is their extension, which is another rule.
            C::Float8EXT | C::BFloat16TypeKHR | C::PushConstantBanksNV => true,
            _ => entry.first_version().is_some_and(|first| first <= core) && is_vulkan_capability(capability),
        };
    }
    match capability {
        _ if !check.is_opencl() || check.is_inferred => true,
        C::Addresses | C::Kernel | C::Linkage | C::Vector16 | C::ImageBasic => true,
        C::Int8 | C::Int16 | C::Float16 | C::Float16Buffer | C::Float64 => true,
        C::Int64 => !check.environment.is_embedded,
        C::LiteralSampler | C::Sampled1D | C::Image1D | C::SampledBuffer | C::ImageBuffer => has_images,
        C::ImageReadWrite => has_images && since(2, 0),
        C::DeviceEnqueue | C::GenericPointer | C::Groups | C::Pipes => since(2, 0),
        C::SubgroupDispatch | C::PipeStorage => since(2, 2),
        _ => false,
    }
}

fn check_models(check: &Checker, instruction: Instruction) {
    let Some(views::MemoryModel { addressing, memory }) = instruction.view() else { return };
    let fail = |rule, word, expected: &str| {
        let found = if word == 0 { addressing.to_string() } else { memory.to_string() };
        let message = format!("OpMemoryModel has {found}, but must have {expected}");
        check.fail(rule, Site::word(instruction, word), message);
    };
    if check.has(Capability::VulkanMemoryModel) && memory != MemoryModel::Vulkan {
        fail(&rules::MEMORY_MODEL, 1, "Vulkan when the VulkanMemoryModel capability is declared");
    }
    match matches!(addressing, AddressingModel::Physical32 | AddressingModel::Physical64) {
        true => fail(&rules::VULKAN_ADDRESSING, 0, "Logical or PhysicalStorageBuffer64 in Vulkan"),
        false => fail(&rules::OPENCL_MODELS, 0, "Physical32 or Physical64 in OpenCL"),
    }
    if memory != MemoryModel::OpenCL && !check.is_faulty(instruction) {
        fail(&rules::OPENCL_MODELS, 1, "the OpenCL memory model in OpenCL");
    }
}

/// One error for all the instructions that lack the same thing.
fn report_unmet(check: &Checker, unmet: &Unmet) -> Option<()> {
    let (module, version) = (check.module, check.version);
    let users = unmet.instructions.iter().filter_map(|&index| module.instruction(index));
    let users: Vec<_> = users.filter(|&user| !check.is_faulty(user)).collect();
    let (&first, others) = users.split_first()?;
    let (rule, lack) = match &unmet.lack {
        Lack::Capability(names) => (
            &rules::MISSING_CAPABILITY,
            format!("needs the {} capability, which is not declared", list(names, "or")),
        ),
        Lack::Extension(names, None) => (
            &rules::MISSING_EXTENSION,
            format!("needs the extension {}, which is not declared", list(names, "or")),
        ),
        Lack::Extension(names, Some(core)) => {
            let lack = format!(
                "needs the extension {} before SPIR-V {core}, and this is {version}",
                list(names, "or")
            );
            (&rules::MISSING_EXTENSION, lack)
        }
        Lack::Since(first) => (&rules::VERSION, format!("needs SPIR-V {first}, but the module is {version}")),
        Lack::Until(last) => {
            (&rules::VERSION, format!("is gone after SPIR-V {last}, and the module is {version}"))
        }
        Lack::Reserved => (&rules::VERSION, "is reserved, and in no version of SPIR-V".into()),
    };
    let (opcode, cause) = (first.opcode(), unmet.cause);
    let subject = if opcode.entry()?.name() == cause { cause.into() } else { format!("{opcode}: {cause}") };
    let rule = match (opcode, &unmet.lack) {
        (Op::PtrAccessChain | Op::UntypedPtrAccessChainKHR, Lack::Capability(names)) if check.is_vulkan() => {
            match names.first().map(ToString::to_string).as_deref() {
                Some("VariablePointers") => &instructions::WORKGROUP_POINTER_CHAIN,
                Some("VariablePointersStorageBuffer") => &instructions::BUFFER_POINTER_CHAIN,
                _ => rule,
            }
        }
        _ => rule,
    };
    let mut finding = check.finding(rule, first, format!("{subject} {lack}"));
    finding.operand = module
        .operands(first)
        .position(|operand| match operand.value {
            crate::binary::OperandValue::Enumerant(kind, value) => {
                kind.value_name(value).split('|').any(|name| name == cause)
            }
            _ => false,
        })
        .map(|index| index as u32);
    if let Some(&second) = others.first() {
        let more = if others.len() > 1 { format!(", and {} more", others.len() - 1) } else { String::new() };
        finding = finding.related(second, format!("So does this {}{more}", second.opcode()));
    }
    check.report(finding);
    users.into_iter().for_each(|user| check.mark_faulty(user));
    None
}

/// The limits on declarations that every consumer must reach, and that no module may pass (2.17).
fn check_limits(check: &Checker) {
    let (module, options) = (check.module, &check.options);
    if let Some(most) = options.max_id_bound.filter(|&most| module.header().bound > most) {
        let message = format!("The id bound is {}, and the limit is {most}", module.header().bound);
        check.report(Diagnostic::new(&rules::UNIVERSAL_LIMIT, message));
    }
    let most_variables = options.max_global_variables.unwrap_or(limits::PORTABLE_GLOBAL_VARIABLES);
    if let Some(first_too_many) = module.globals(Globals::Variables).nth(most_variables as usize) {
        is_within(check, first_too_many, most_variables + 1, most_variables, "global variables");
    }
    let mut depths = module.id_map();
    for declaration in module.globals(Globals::Types) {
        if matches!(declaration.opcode(), Op::TypeStruct | Op::TypeFunction) {
            check_type_limits(check, declaration, &mut depths);
        }
    }
}

#[inline(never)]
fn check_type_limits(check: &Checker, declaration: Instruction, depths: &mut IdMap) -> Option<()> {
    let (options, parts) = (&check.options, part_words(declaration));
    if declaration.opcode() == Op::TypeFunction {
        let most = options.max_function_args.unwrap_or(limits::PORTABLE_PARAMETERS);
        is_within(check, declaration, (parts.len() as u32).saturating_sub(1), most, "parameters");
        return None;
    }
    let id = declaration.result_id()?;
    let most = options.max_struct_members.unwrap_or(limits::PORTABLE_STRUCT_MEMBERS);
    is_within(check, declaration, parts.len() as u32, most, "members");
    let depth = 1 + parts.iter().filter_map(|&part| depths.get(Id(part))).max().unwrap_or(0);
    let most = options.max_struct_depth.unwrap_or(limits::PORTABLE_STRUCT_DEPTH);
    // Past the limit the count starts anew, so that not every outer struct is an error too.
    depths
        .insert(id, if is_within(check, declaration, depth, most, "levels of structs") { depth } else { 0 });
    None
}

fn is_within(check: &Checker, declaration: Instruction, count: u32, limit: u32, what: &str) -> bool {
    if count > limit {
        let message = format!("{} makes {count} {what}, and the limit is {limit}", declaration.opcode());
        check.fail(&rules::UNIVERSAL_LIMIT, declaration, message);
    }
    count <= limit
}
