//! Instructions that the invocations of a subgroup or workgroup execute together.

use super::expect::*;
use super::subject::{Operand, Subject};
use crate::diagnostic::rules::instructions as rules;
use crate::grammar::{GroupOperation, Op, Version};

const SCOPE: Expect = EXECUTION_SCOPE;
const BALLOT: Expect = UINT32.vector_of(&[4]);

signatures! { Op:
    GroupNonUniformElect (SCOPE) -> BOOL;
    GroupNonUniformAll | GroupNonUniformAny (SCOPE, BOOL) -> BOOL;
    GroupNonUniformAllEqual (SCOPE, SCALARS) -> BOOL;
    GroupNonUniformBroadcastFirst (SCOPE, SAME) -> SCALARS;
    GroupNonUniformBroadcast | GroupNonUniformQuadBroadcast (SCOPE, SAME, UINT) -> SCALARS, then(check_broadcast);
    GroupNonUniformShuffle | GroupNonUniformShuffleXor | GroupNonUniformShuffleUp | GroupNonUniformShuffleDown
        (SCOPE, SAME, UINT) -> SCALARS;
    GroupNonUniformQuadSwap (SCOPE, SAME, UINT.constant()) -> SCALARS, then(|subject| {
        subject.operand(2)?.advisory().value_is(&rules::OPERAND_VALUE, |direction| direction <= 2, "0, 1 or 2")
    });
    GroupNonUniformRotateKHR (SCOPE, SAME, UINT) -> SCALARS,
        then(|subject| subject.operand(3).map_or(Some(()), check_cluster_size));
    GroupNonUniformBallot (SCOPE, BOOL) -> BALLOT;
    GroupNonUniformInverseBallot (SCOPE, BALLOT) -> BOOL;
    GroupNonUniformBallotBitExtract (SCOPE, BALLOT, UINT) -> BOOL;
    GroupNonUniformBallotBitCount (SCOPE, LITERAL, BALLOT) -> UINT, then(check_bit_count);
    GroupNonUniformBallotFindLSB | GroupNonUniformBallotFindMSB (SCOPE, BALLOT) -> UINT;
    GroupNonUniformIAdd | GroupNonUniformIMul | GroupNonUniformSMin | GroupNonUniformSMax | GroupNonUniformBitwiseAnd
        | GroupNonUniformBitwiseOr | GroupNonUniformBitwiseXor (SCOPE, LITERAL, SAME) -> INTS, then(check_reduction);
    GroupNonUniformUMin | GroupNonUniformUMax (SCOPE, LITERAL, SAME) -> UINTS, then(check_reduction);
    GroupNonUniformFAdd | GroupNonUniformFMul | GroupNonUniformFMin | GroupNonUniformFMax (SCOPE, LITERAL, SAME)
        -> FLOATS, then(check_reduction);
    GroupNonUniformLogicalAnd | GroupNonUniformLogicalOr | GroupNonUniformLogicalXor (SCOPE, LITERAL, SAME)
        -> BOOLS, then(check_reduction);
    GroupNonUniformQuadAllKHR | GroupNonUniformQuadAnyKHR (BOOL) -> BOOL, advisory();
    GroupNonUniformPartitionEXT (SCALARS) -> BALLOT, advisory();

    GroupAll | GroupAny (INT32.advisory(), BOOL) -> BOOL;
    GroupBroadcast (INT32.advisory(), SAME, INTS.counted(&[1, 2, 3]).advisory()) -> SCALARS;
    GroupIAdd | GroupUMin | GroupSMin | GroupUMax | GroupSMax (INT32.advisory(), LITERAL, SAME) -> INTS;
    GroupFAdd | GroupFMin | GroupFMax (INT32.advisory(), LITERAL, SAME) -> FLOATS;
    GroupIMulKHR | GroupBitwiseAndKHR | GroupBitwiseOrKHR | GroupBitwiseXorKHR | GroupIAddNonUniformAMD
        | GroupUMinNonUniformAMD | GroupSMinNonUniformAMD | GroupUMaxNonUniformAMD | GroupSMaxNonUniformAMD
        (INT32, LITERAL, SAME) -> INTS, advisory();
    GroupFMulKHR | GroupFAddNonUniformAMD | GroupFMinNonUniformAMD | GroupFMaxNonUniformAMD (INT32, LITERAL, SAME)
        -> FLOATS, advisory();
    GroupLogicalAndKHR | GroupLogicalOrKHR | GroupLogicalXorKHR (INT32, LITERAL, SAME) -> BOOLS, advisory();

    SubgroupBallotKHR (BOOL) -> INT32.vector_of(&[4]), advisory();
    SubgroupAllKHR | SubgroupAnyKHR | SubgroupAllEqualKHR (BOOL) -> BOOL, advisory();
    SubgroupFirstInvocationKHR | SubgroupReadInvocationKHR (SAME, INT) -> SCALARS, advisory();
    SubgroupShuffleINTEL | SubgroupShuffleXorINTEL (SAME, INT32) -> NUMBERS, advisory();
    SubgroupShuffleDownINTEL | SubgroupShuffleUpINTEL (SAME, SAME, INT32) -> NUMBERS, advisory();
    SubgroupBlockReadINTEL (POINTER) -> NUMBERS, advisory();
    SubgroupBlockWriteINTEL (POINTER, NUMBERS), advisory();
}

fn check_broadcast(subject: &Subject) -> Option<()> {
    let [_, _, invocation] = subject.operands()?;
    let may_vary = subject.check.version >= Version::new(1, 5);
    let complaint = format_args!(
        "needs a constant to select the invocation before SPIR-V 1.5, and {invocation} is not one"
    );
    invocation.ensure(&rules::CONSTANT_OPERAND, may_vary || invocation.is_constant(), complaint)
}

fn check_bit_count(subject: &Subject) -> Option<()> {
    let [_, operation] = subject.operands()?;
    let is_plain = operation.word <= GroupOperation::ExclusiveScan.0;
    operation.literal_is(&rules::BIT_COUNT_OPERATION, is_plain, "Reduce, InclusiveScan or ExclusiveScan")
}

fn check_reduction(subject: &Subject) -> Option<()> {
    let [_, operand, value] = subject.operands()?;
    let operation = GroupOperation(operand.word);
    let is_partitioned = operation >= GroupOperation::PartitionedReduceEXT;
    match value.next() {
        Some(ballot) if is_partitioned => ballot.expect(INT32.vector_of(&[4])).map(drop),
        Some(size) => check_cluster_size(size),
        None => {
            let lacking = if is_partitioned { "a ballot" } else { "a cluster size" };
            let complaint = format_args!("with {operation} needs {lacking} as its last operand");
            operand.ensure(&rules::ARGUMENT_COUNT, operation < GroupOperation::ClusteredReduce, complaint)
        }
    }
}

fn check_cluster_size(size: Operand) -> Option<()> {
    size.expect(UINT.constant())?;
    size.advisory_if(size.subject.opcode != Op::GroupNonUniformRotateKHR).value_is(
        &rules::OPERAND_VALUE,
        u64::is_power_of_two,
        "a power of two",
    )
}
