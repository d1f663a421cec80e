//! Instructions with named operands: `instruction.view::<FunctionCall>()?.function`.
//!
//! The names are the specification's. [`Instruction`](super::Instruction) has the result and its type.

use super::{ConstantId, FunctionId, Id, Text, TypeId};
use crate::grammar::{self, AddressingModel, ExecutionModel, GroupOperation, Op, StorageClass};

super::views! {
    Source<'m> = Source { language: u32, version: u32, file: Option<Id>, text: &'m [u32] }
    Name<'m> = Name { target: Id, name: Text<'m> }
    MemberName<'m> = MemberName { target: TypeId, member: u32, name: Text<'m> }
    String<'m> = String { text: Text<'m> }
    Line = Line { file: Id, line: u32, column: u32 }

    Decorate<'m> = Decorate | DecorateId | DecorateString {
        target: Id, decoration: grammar::Decoration, parameters: &'m [u32]
    }
    MemberDecorate<'m> = MemberDecorate | MemberDecorateString | MemberDecorateIdEXT {
        target: TypeId, member: u32, decoration: grammar::Decoration, parameters: &'m [u32]
    }
    /// For members, each target is followed by the member's index.
    GroupDecorate<'m> = GroupDecorate | GroupMemberDecorate { group: Id, targets: &'m [u32] }

    Extension<'m> = Extension { name: Text<'m> }
    ConditionalExtension<'m> = ConditionalExtensionINTEL { condition: Id, name: Text<'m> }
    ExtInstImport<'m> = ExtInstImport { name: Text<'m> }
    ExtInst<'m> = ExtInst | ExtInstWithForwardRefsKHR { set: Id, number: u32, operands: &'m [Id] }
    MemoryModel = MemoryModel { addressing: AddressingModel, memory: grammar::MemoryModel }
    EntryPoint<'m> = EntryPoint {
        model: ExecutionModel, function: FunctionId, name: Text<'m>, interface: &'m [Id]
    }
    ConditionalEntryPoint<'m> = ConditionalEntryPointINTEL {
        condition: Id, model: ExecutionModel, function: FunctionId, name: Text<'m>, interface: &'m [Id]
    }
    ExecutionMode<'m> = ExecutionMode | ExecutionModeId {
        function: FunctionId, mode: grammar::ExecutionMode, parameters: &'m [u32]
    }

    TypePipe = TypePipe { access: u32 }
    TypeBuffer = TypeBufferEXT { storage_class: StorageClass }
    TypeCooperativeMatrix = TypeCooperativeMatrixKHR | TypeCooperativeMatrixNV {
        component: TypeId, scope: ConstantId, rows: ConstantId, columns: ConstantId, usage: Option<ConstantId>
    }

    Constant<'m> = Constant | SpecConstant { value: &'m [u32] }
    Composite<'m> = ConstantComposite | SpecConstantComposite | CompositeConstruct
        | ConstantCompositeReplicateEXT | SpecConstantCompositeReplicateEXT | CompositeConstructReplicateEXT {
        constituents: &'m [Id]
    }
    SpecConstantOp<'m> = SpecConstantOp { opcode: Op, operands: &'m [u32] }

    Variable = Variable { storage_class: StorageClass, initializer: Option<Id> }
    UntypedVariable = UntypedVariableKHR {
        storage_class: StorageClass, data_type: Option<TypeId>, initializer: Option<Id>
    }
    Load<'m> = Load { pointer: Id, memory_operands: &'m [u32] }
    Store<'m> = Store { pointer: Id, object: Id, memory_operands: &'m [u32] }
    CopyMemory = CopyMemory | CopyMemorySized { target: Id, source: Id }
    ArrayLength = ArrayLength { structure: Id, member: u32 }
    UntypedArrayLength = UntypedArrayLengthKHR { structure: TypeId, pointer: Id, member: u32 }
    PointerComparison = PtrEqual | PtrNotEqual | PtrDiff { left: Id, right: Id }
    CooperativeMatrixLoad = CooperativeMatrixLoadKHR { pointer: Id, layout: Id }
    CooperativeMatrixStore = CooperativeMatrixStoreKHR { pointer: Id, object: Id, layout: Id }

    Function = Function { control: u32, function_type: TypeId }
    FunctionCall<'m> = FunctionCall { function: FunctionId, arguments: &'m [Id] }

    CompositeExtract<'m> = CompositeExtract { composite: Id, indexes: &'m [u32] }
    CompositeInsert<'m> = CompositeInsert { object: Id, composite: Id, indexes: &'m [u32] }
    VectorShuffle<'m> = VectorShuffle { first: Id, second: Id, components: &'m [u32] }
    Select = Select { condition: Id, if_true: Id, if_false: Id }

    /// Each pair is a value and the block that it comes from.
    Phi<'m> = Phi { incoming: &'m [[Id; 2]] }
    LoopMerge = LoopMerge { merge_block: Id, continue_target: Id, control: u32 }
    SelectionMerge = SelectionMerge { merge_block: Id, control: u32 }
    Branch = Branch { target: Id }
    BranchConditional = BranchConditional { condition: Id, if_true: Id, if_false: Id }
    /// [`Module::switch_cases`](crate::Module::switch_cases) decodes the rest.
    Switch = Switch { selector: Id, default: Id }
    ReturnValue = ReturnValue { value: Id }

    AtomicStore = AtomicStore { pointer: Id, memory: Id, semantics: Id, value: Id }
    ControlBarrier = ControlBarrier { execution: Id, memory: Id, semantics: Id }
    MemoryBarrier = MemoryBarrier { memory: Id, semantics: Id }
    ReadClock = ReadClockKHR { scope: Id }
    GroupAllEqual = GroupNonUniformAllEqual { execution: Id, value: Id }
    GroupBroadcast = GroupNonUniformBroadcast | GroupNonUniformQuadBroadcast {
        execution: Id, value: Id, invocation: Id
    }
    GroupRotate = GroupNonUniformRotateKHR { execution: Id, value: Id, delta: Id, cluster_size: Option<Id> }
    GroupArithmetic = GroupNonUniformIAdd | GroupNonUniformFAdd | GroupNonUniformIMul | GroupNonUniformFMul
        | GroupNonUniformSMin | GroupNonUniformUMin | GroupNonUniformFMin
        | GroupNonUniformSMax | GroupNonUniformUMax | GroupNonUniformFMax
        | GroupNonUniformBitwiseAnd | GroupNonUniformBitwiseOr | GroupNonUniformBitwiseXor
        | GroupNonUniformLogicalAnd | GroupNonUniformLogicalOr | GroupNonUniformLogicalXor {
        execution: Id, operation: GroupOperation, value: Id, cluster_size: Option<Id>
    }
}

/// The first operand of any instruction that starts with an id, such as a conversion or a copy.
#[derive(Clone, Copy)]
pub(crate) struct Unary {
    pub operand: Id,
}

impl<'m> super::View<'m> for Unary {
    #[inline(always)]
    fn of(instruction: super::Instruction<'m>) -> Option<Self> {
        Some(Self { operand: super::Field::read(&mut super::Fields::new(instruction)?)? })
    }
}
