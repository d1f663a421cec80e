//! A compute kernel, whether clspv describes it or an OpenCL module declares it.

use serde::Serialize;

use super::ClspvProperty;
use crate::binary::{FunctionId, Id, TypeId};

/// A kernel and how it takes its arguments.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Kernel {
    /// The name by which the host creates it.
    pub name: String,
    /// The function that runs.
    pub function: FunctionId,
    /// Its arguments by rising ordinal. clspv may leave out those that are never used.
    pub arguments: Vec<KernelArgument>,
    /// How many arguments it has in the source.
    pub argument_count: Option<u32>,
    /// Its `reqd_work_group_size`.
    pub required_workgroup_size: Option<[u32; 3]>,
    /// clspv: its attributes as the source spells them.
    pub attributes: Option<String>,
    /// clspv: whether it may call `printf`.
    pub uses_printf: Option<bool>,
    /// clspv: what the host must pass about its images and samplers.
    pub properties: Vec<ClspvProperty>,
}

/// An argument of a [`Kernel`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct KernelArgument {
    /// Its index for `clSetKernelArg`.
    pub ordinal: u32,
    /// Its name in the source.
    pub name: Option<String>,
    /// The `OpFunctionParameter`, or the instruction with which clspv describes it.
    pub id: Option<Id>,
    /// OpenCL: the parameter's type.
    pub type_id: Option<TypeId>,
    /// Its type as the source spells it.
    pub type_name: Option<String>,
    /// `global`, `local`, `constant`, `private` or `generic`.
    pub address_space: Option<&'static str>,
    /// For an image or a pipe: `read_only`, `write_only` or `read_write`.
    pub access_qualifier: Option<&'static str>,
    /// Qualifiers such as `const`, and decorations such as `NoCapture` or `Alignment 4`.
    pub attributes: Vec<String>,
    /// clspv: how the host passes it.
    pub passed_as: Option<ClspvProperty>,
}

impl Kernel {
    pub(super) fn new(name: String, function: FunctionId) -> Self {
        Self {
            name,
            function,
            arguments: Vec::new(),
            argument_count: None,
            required_workgroup_size: None,
            attributes: None,
            uses_printf: None,
            properties: Vec::new(),
        }
    }
}

/// In the order of both SPIR-V's `AccessQualifier` and `cl_kernel_arg_access_qualifier`.
pub(super) const ACCESS_QUALIFIERS: [&str; 3] = ["read_only", "write_only", "read_write"];
