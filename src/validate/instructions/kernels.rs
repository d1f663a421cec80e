//! OpenCL's asynchronous copies, pipes, events and device-side enqueues.

use super::expect::*;
use super::subject::{Subject, Typed};
use crate::grammar::{AccessQualifier, AddressingModel, Op, StorageClass};

const EVENT: Expect = declared_by(Op::TypeEvent);
const DEVICE_EVENT: Expect = declared_by(Op::TypeDeviceEvent);
const EVENTS: Expect = pointer_to(&DEVICE_EVENT, &[]);
const QUEUE: Expect = declared_by(Op::TypeQueue);
const PIPE: Expect = declared_by(Op::TypePipe);
const RESERVATION: Expect = declared_by(Op::TypeReserveId);
const PACKET: Expect = pointer_in(&[StorageClass::Generic]);
const COPIED: Expect = pointer_to(&SCALARS, &[StorageClass::Workgroup, StorageClass::CrossWorkgroup]);
const SCOPE: Expect = INT32.advisory();
const RANGE: Expect = declared_by(Op::TypeStruct);
const INVOKE: Expect = FUNCTION.advisory();

signatures! { Op:
    GroupAsyncCopy (SCOPE, COPIED, COPIED, INT, INT, EVENT) -> EVENT, then(check_copy);
    UntypedGroupAsyncCopyKHR (SCOPE, POINTER, POINTER, INT, INT, INT, EVENT) -> EVENT, advisory();
    GroupWaitEvents (SCOPE, INT32, pointer_to(&EVENT, &[]));

    ReadPipe | WritePipe (PIPE, PACKET, INT32, INT32) -> INT32, then(check_pipe_access);
    ReservedReadPipe | ReservedWritePipe (PIPE, RESERVATION, INT32, PACKET, INT32, INT32) -> INT32, then(check_pipe_access);
    ReserveReadPipePackets | ReserveWritePipePackets (PIPE, INT32, INT32, INT32) -> RESERVATION, then(check_pipe_access);
    GroupReserveReadPipePackets | GroupReserveWritePipePackets (SCOPE, PIPE, INT32, INT32, INT32) -> RESERVATION,
        then(check_pipe_access);
    CommitReadPipe | CommitWritePipe (PIPE, RESERVATION, INT32, INT32), then(check_pipe_access);
    GroupCommitReadPipe | GroupCommitWritePipe (SCOPE, PIPE, RESERVATION, INT32, INT32), then(check_pipe_access);
    IsValidReserveId (RESERVATION) -> BOOL;
    GetNumPipePackets | GetMaxPipePackets (PIPE, INT32, INT32) -> INT32, then(check_pipe_access);
    ConstantPipeStorage () -> declared_by(Op::TypePipeStorage);
    CreatePipeFromPipeStorage (declared_by(Op::TypePipeStorage).advisory()) -> PIPE;

    EnqueueMarker (QUEUE, INT32, EVENTS, EVENTS) -> INT32, advisory();
    EnqueueKernel (QUEUE, INT, RANGE, INT32, EVENTS, EVENTS, INVOKE, POINTER, INT32, INT32, ANY.repeated()) -> INT32,
        advisory();
    GetKernelNDrangeSubGroupCount | GetKernelNDrangeMaxSubGroupSize (RANGE, INVOKE, POINTER, INT32, INT32) -> INT32,
        advisory();
    GetKernelWorkGroupSize | GetKernelPreferredWorkGroupSizeMultiple | GetKernelMaxNumSubgroups
        (INVOKE, POINTER, INT32, INT32) -> INT32, advisory();
    GetKernelLocalSizeForSubgroupCount (INT32, INVOKE, POINTER, INT32, INT32), advisory();
    RetainEvent | ReleaseEvent (DEVICE_EVENT), advisory();
    CreateUserEvent () -> DEVICE_EVENT, advisory();
    IsValidEvent (DEVICE_EVENT) -> BOOL, advisory();
    SetUserEventStatus (DEVICE_EVENT, INT32), advisory();
    CaptureEventProfilingInfo (DEVICE_EVENT, INT, pointer_in(&[StorageClass::CrossWorkgroup])), advisory();
    GetDefaultQueue () -> QUEUE, advisory();
    BuildNDRange (ANY, same_as(FIRST), same_as(FIRST)) -> RANGE, advisory();
}

/// It must be OpenCL C's `size_t`.
pub fn check_size_type(value: Typed) -> Option<()> {
    match value.subject.check.addressing_model {
        AddressingModel::Physical32 => value.expect(INT32),
        AddressingModel::Physical64 => value.expect(INT.bits(&[64])),
        _ => value
            .is(false, "as wide as an address, which needs the addressing model Physical32 or Physical64"),
    }
}

fn check_copy(subject: &Subject) -> Option<()> {
    let [_, destination, source, count, stride] = subject.values()?;
    let holds = source.ty.storage_class != destination.ty.storage_class
        && source.ty.element() == destination.ty.element();
    source.is(holds, format_args!("like {destination}, but in the other of Workgroup and CrossWorkgroup"))?;
    check_size_type(count)?;
    check_size_type(stride)
}

fn check_pipe_access(subject: &Subject) -> Option<()> {
    let name = subject.opcode.entry()?.name();
    let pipe = subject.operand(name.starts_with("OpGroup").into())?.value()?;
    let access = AccessQualifier(*pipe.ty.parameters().first()?);
    match (name.contains("Read"), name.contains("Write")) {
        (true, _) => pipe.is(access == AccessQualifier::ReadOnly, "a ReadOnly pipe"),
        (_, true) => pipe.is(access == AccessQualifier::WriteOnly, "a WriteOnly pipe"),
        _ => pipe.is(access != AccessQualifier::ReadWrite, "a ReadOnly or WriteOnly pipe"),
    }
}
