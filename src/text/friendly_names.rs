//! The names that spirv-dis gives to ids.

use std::borrow::Cow;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::output::{PooledText, TextPool};
use crate::binary::{Id, Instruction, split_string};
use crate::grammar::{AccessQualifier, BuiltIn, Class, Decoration, FPEncoding, Op, StorageClass};
use crate::limits;
use crate::module::{Globals, IdMap, Module};

/// A unique name for each id that has a better one than its number. The default names none.
#[derive(Debug, Default)]
pub(crate) struct FriendlyNames {
    names: TextPool,
    /// An index into `names`, or `OWN_NUMBER`.
    indexes: IdMap,
}

/// Marks an id whose name is too long, and which so goes by its number.
const OWN_NUMBER: u32 = u32::MAX - 1;

impl Module {
    /// The names that views and messages use. They are spirv-dis's, but a name that a person gave or wrote
    /// in assembly comes first, and an entry point's name or debug information stands in for `OpName`.
    pub(crate) fn friendly_names(&self) -> &FriendlyNames {
        self.cached(|module| FriendlyNames::assign(module, true, module.instruction_count()))
    }

    /// An id as messages write it: `%outColor`. The names that are given before the first type are final,
    /// so a message about such an id does not wait for every constant to be spelled.
    pub(crate) fn spell_id(&self, id: Id) -> String {
        struct EarlyNames(FriendlyNames);
        let end = self.globals(Globals::Types).next().map_or(0, Instruction::index);
        let early = || self.cached(|module| EarlyNames(FriendlyNames::assign(module, true, end))).0.get(id);
        let name = self.name(id).and_then(|_| early()).or_else(|| self.friendly_names().get(id));
        name.map_or_else(|| id.to_string(), |name| format!("%{name}"))
    }
}

impl FriendlyNames {
    /// Exactly the names of spirv-dis.
    pub fn new(module: &Module) -> Self {
        Self::assign(module, false, module.instruction_count())
    }

    /// One pass in file order, up to the instruction `end`, in which an id keeps the first name that it gets.
    fn assign(module: &Module, is_for_reading: bool, end: u32) -> Self {
        let declarations = module.globals(Globals::Types).len() + module.globals(Globals::Constants).len();
        let count = (module.name_count() + declarations).min(end as usize);
        let mut namer = Namer {
            module,
            result: Self { names: TextPool::with_capacity(count), indexes: module.id_map() },
            taken: HashTable::with_capacity(count),
            name: String::new(),
            has_numeric_names: false,
            position: 0,
            uses_debug_names: is_for_reading && module.imports_debug_set(),
        };
        if is_for_reading {
            let written = module.written.names.iter().map(|(id, name)| (*id, name.as_str()));
            module.renames().chain(written).for_each(|(id, name)| namer.suggest(id, name.as_bytes()));
            for entry_point in module.entry_points().filter(|it| module.name(it.function).is_none()) {
                namer.suggest(entry_point.function.into(), entry_point.name.as_bytes());
            }
        }
        module.instructions_in(0..end).scan_each(|instruction| namer.visit(instruction));
        namer.result
    }

    /// The name without its `%`, made of ASCII letters, digits and `_`.
    pub fn get(&self, id: Id) -> Option<&str> {
        self.pooled(id).map(PooledText::as_str)
    }

    /// Whether the names alone, written at each of their uses, take over `limit` bytes.
    pub(super) fn uses_exceed(&self, module: &Module, limit: usize) -> bool {
        if self.names.longest().saturating_mul(module.words().len()) <= limit {
            return false;
        }
        let mut total = 0_usize;
        let mut count = |id| total = total.saturating_add(self.pooled(id).map_or(0, |name| name.length));
        module.instructions().for_each(|instruction| module.for_each_used_id(instruction, &mut count));
        total > limit
    }

    #[inline(always)]
    pub(super) fn pooled(&self, id: Id) -> Option<PooledText<'_>> {
        self.names.get(self.indexes.get(id)?)
    }
}

struct Namer<'m> {
    module: &'m Module,
    result: FriendlyNames,
    /// The index of each name that is taken, with the suffix to try next, so that repeats take linear time.
    taken: HashTable<(u32, u32)>,
    /// The name in hand.
    name: String,
    has_numeric_names: bool,
    /// The index of the instruction in hand.
    position: u32,
    uses_debug_names: bool,
}

impl Namer<'_> {
    #[inline(always)]
    fn visit(&mut self, instruction: Instruction) {
        let may_name = self.has_numeric_names
            || self.uses_debug_names
            || matches!(
                instruction.opcode().class(),
                Class::Debug | Class::Annotation | Class::TypeDeclaration | Class::ConstantCreation
            );
        if may_name {
            self.position = instruction.index();
            self.name_from(instruction);
        }
    }

    #[inline(never)]
    fn name_from(&mut self, instruction: Instruction) {
        match (instruction.opcode(), instruction.operand_words()) {
            (Op::Name, &[target, ref name @ ..]) => self.suggest(Id(target), split_string(name).0),
            (Op::Decorate, &[target, decoration, built_in, ..])
                if Decoration(decoration) == Decoration::BuiltIn =>
            {
                if let Some(name) = built_in_name(BuiltIn(built_in)) {
                    self.suggest(Id(target), name.as_bytes());
                }
            }
            _ => {
                let Some(id) = instruction.result_id().filter(|&id| !self.is_named(id)) else { return };
                if self.uses_debug_names
                    && let Some(name) = self.module.name(id)
                {
                    return self.suggest(id, name.as_bytes());
                }
                match self.definition_name(id, instruction) {
                    Some(name) => self.suggest(id, name.as_bytes()),
                    None => _ = self.avoid_taken_number(id),
                }
            }
        }
    }

    /// An id that has no name once it is defined goes by its number.
    fn is_named(&self, id: Id) -> bool {
        self.result.indexes.get(id).is_some()
            || self.module.definition_index(id).is_some_and(|index| index < self.position)
    }

    /// Gives `id` a name if its number is another's, and says whether it has.
    fn avoid_taken_number(&mut self, id: Id) -> bool {
        if !self.has_numeric_names {
            return false;
        }
        self.name = id.0.to_string();
        let is_taken = self.next_suffix().is_some();
        if is_taken {
            self.claim(id);
        }
        is_taken
    }

    fn suggest(&mut self, id: Id, suggestion: &[u8]) {
        if self.is_named(id) {
            return;
        }
        if suggestion.len() > limits::FRIENDLY_NAME_BYTES {
            if !self.avoid_taken_number(id) {
                self.result.indexes.insert(id, OWN_NUMBER);
            }
            return;
        }
        self.name.clear();
        for &byte in if suggestion.is_empty() { b"_" } else { suggestion } {
            self.name.push(if byte.is_ascii_alphanumeric() { byte.into() } else { '_' });
        }
        self.claim(id);
    }

    /// Gives `id` the name in hand, or if that is taken, the name with the first free suffix.
    fn claim(&mut self, id: Id) {
        let number = self.name.parse::<u32>().ok().filter(|number| number.to_string() == self.name);
        if number.is_some_and(|number| self.is_named(Id(number)) && self.result.get(Id(number)).is_none())
            && self.next_suffix().is_none()
        {
            self.take();
        }
        self.has_numeric_names |= number.is_some();
        let base_length = self.name.len();
        while let Some(next) = self.next_suffix() {
            let suffix = std::mem::replace(next, *next + 1);
            self.name.push('_');
            self.name += itoa::Buffer::new().format(suffix);
            if self.next_suffix().is_none() {
                break;
            }
            self.name.truncate(base_length);
        }
        let index = self.take();
        self.result.indexes.insert(id, index);
    }

    /// `None` if the name in hand is free.
    fn next_suffix(&mut self) -> Option<&mut u32> {
        let (names, name) = (&self.result.names, self.name.as_str());
        let found =
            self.taken.find_mut(FxBuildHasher.hash_one(name), |&(index, _)| names.text(index) == name);
        found.map(|(_, suffix)| suffix)
    }

    fn take(&mut self) -> u32 {
        let index = self.result.names.push(&self.name);
        let hash = |&(index, _): &(u32, u32)| FxBuildHasher.hash_one(self.result.names.text(index));
        self.taken.insert_unique(hash(&(index, 0)), (index, 0), hash);
        index
    }

    fn current_name(&self, id: u32) -> Cow<'_, str> {
        self.result.get(Id(id)).map_or_else(|| id.to_string().into(), Cow::from)
    }

    /// The name that a type or a constant gets from what it is.
    fn definition_name(&self, id: Id, instruction: Instruction) -> Option<String> {
        let name = |id| self.current_name(id);
        Some(match (instruction.opcode(), instruction.operand_words().get(1..)?) {
            (Op::TypeVoid, _) => "void".into(),
            (Op::TypeBool, _) => "bool".into(),
            (Op::TypeInt, &[width, signedness, ..]) => integer_name(width, signedness != 0),
            (Op::TypeFloat, &[width, ref encoding @ ..]) => {
                float_name(width, encoding.first().copied().map(FPEncoding))
            }
            (Op::TypeVector, &[component, count, ..]) => format!("v{count}{}", name(component)),
            (Op::TypeMatrix, &[column, count, ..]) => format!("mat{count}{}", name(column)),
            (Op::TypeArray, &[element, length, ..]) => format!("_arr_{}_{}", name(element), name(length)),
            (Op::TypeRuntimeArray, &[element, ..]) => format!("_runtimearr_{}", name(element)),
            (Op::TypeNodePayloadArrayAMDX, &[element, ..]) => format!("_payloadarr_{}", name(element)),
            (Op::TypePointer, &[class, pointee, ..]) => {
                format!("_ptr_{}_{}", StorageClass(class), name(pointee))
            }
            (Op::TypeUntypedPointerKHR, &[class, ..]) => format!("_ptr_{}", StorageClass(class)),
            (Op::TypePipe, &[access, ..]) => format!("Pipe{}", AccessQualifier(access)),
            (Op::TypeStruct, _) => format!("_struct_{}", id.0),
            (Op::TypeOpaque, [0, ..]) => "Opaque__".into(),
            (Op::TypeOpaque, name) => format!("Opaque_{}", String::from_utf8_lossy(split_string(name).0)),
            (Op::TypeEvent, _) => "Event".into(),
            (Op::TypeDeviceEvent, _) => "DeviceEvent".into(),
            (Op::TypeReserveId, _) => "ReserveId".into(),
            (Op::TypeQueue, _) => "Queue".into(),
            (Op::TypePipeStorage, _) => "PipeStorage".into(),
            (Op::TypeNamedBarrier, _) => "NamedBarrier".into(),
            (Op::ConstantTrue, _) => "true".into(),
            (Op::ConstantFalse, _) => "false".into(),
            (Op::Constant, [_, _, ..]) => {
                let mut text = name(instruction.result_type()?.0.0).into_owned() + "_";
                if let Some(number) = self.module.literal(instruction) {
                    text.extend(number.to_assembly().chars().map(|it| if it == '-' { 'n' } else { it }));
                }
                text
            }
            _ => return None,
        })
    }
}

fn integer_name(width: u32, signed: bool) -> String {
    let name = match width {
        8 => "char",
        16 => "short",
        32 => "int",
        64 => "long",
        _ => return format!("{}{width}", if signed { "i" } else { "u" }),
    };
    [if signed { "" } else { "u" }, name].concat()
}

fn float_name(width: u32, encoding: Option<FPEncoding>) -> String {
    match (width, encoding) {
        (_, Some(FPEncoding::BFloat16KHR)) => "bfloat16".into(),
        (_, Some(FPEncoding::Float8E4M3EXT)) => "fp8e4m3".into(),
        (_, Some(FPEncoding::Float8E5M2EXT)) => "fp8e5m2".into(),
        (16, _) => "half".into(),
        (32, _) => "float".into(),
        (64, _) => "double".into(),
        _ => format!("fp{width}"),
    }
}

/// Only these built-ins name their variable, some in GLSL's spelling and some without a prefix.
fn built_in_name(built_in: BuiltIn) -> Option<String> {
    use BuiltIn as B;
    let name = built_in.entry()?.name();
    Some(match built_in {
        B::Position
        | B::PointSize
        | B::ClipDistance
        | B::CullDistance
        | B::Layer
        | B::ViewportIndex
        | B::TessLevelOuter
        | B::TessLevelInner
        | B::TessCoord
        | B::PatchVertices
        | B::FragCoord
        | B::PointCoord
        | B::FrontFacing
        | B::SamplePosition
        | B::SampleMask
        | B::FragDepth
        | B::HelperInvocation
        | B::LocalInvocationIndex
        | B::VertexIndex
        | B::InstanceIndex
        | B::BaseInstance
        | B::VertexId
        | B::InstanceId
        | B::PrimitiveId
        | B::InvocationId
        | B::SampleId
        | B::LocalInvocationId
        | B::GlobalInvocationId => {
            name.strip_suffix("Id").map_or_else(|| format!("gl_{name}"), |stem| format!("gl_{stem}ID"))
        }
        B::NumWorkgroups => "gl_NumWorkGroups".into(),
        B::WorkgroupSize => "gl_WorkGroupSize".into(),
        B::WorkgroupId => "gl_WorkGroupID".into(),
        B::WorkDim
        | B::GlobalSize
        | B::EnqueuedWorkgroupSize
        | B::GlobalOffset
        | B::GlobalLinearId
        | B::SubgroupSize
        | B::SubgroupMaxSize
        | B::NumSubgroups
        | B::NumEnqueuedSubgroups
        | B::SubgroupId
        | B::SubgroupLocalInvocationId => name.into(),
        B::SubgroupEqMask | B::SubgroupGeMask | B::SubgroupGtMask | B::SubgroupLeMask | B::SubgroupLtMask => {
            format!("{name}KHR")
        }
        _ => return None,
    })
}

#[test]
fn a_message_names_an_id_as_the_listing_does() {
    let text = r#"OpName %1 "float"
        OpName %2 "float"
        OpName %3 "4"
        OpName %1 "later"
        %4 = OpTypeFloat 32
        OpName %5 "float"
        %1 = OpUndef %4
        %2 = OpUndef %4
        %3 = OpUndef %4
        %5 = OpUndef %4
        %6 = OpUndef %4"#;
    let module = Module::from_bytes(bytemuck::cast_slice(&crate::assemble(text).unwrap())).unwrap();
    assert_eq!([1, 2, 3].map(|id| module.spell_id(Id(id))), ["%float", "%float_0", "%4"]);
    assert!(!module.has_cached::<FriendlyNames>());
    assert_eq!([4, 5, 6].map(|id| module.spell_id(Id(id))), ["%float_1", "%float_2", "%6"]);
    assert_eq!(module.friendly_names().get(Id(2)), Some("float_0"));
}
