//! Cooperative matrices and vectors: the shapes that a device must list, and what training takes.

use super::{Condition, Surveyor};
use crate::binary::{Id, Instruction, TypeId, views};
use crate::grammar::{
    ComponentType, CooperativeMatrixOperands, CooperativeVectorMatrixLayout as Layout, FPEncoding, Op, Scope,
    StorageClass, Version,
};
use crate::module::Type;
use crate::requirements::vulkan::limit_table as max;
use crate::requirements::vulkan::registry::Member;

const STRIDE_ALIGNMENT: u32 = 16;

/// The part that a matrix plays in A × B + C.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::requirements) enum Role {
    A,
    B,
    C,
    Result,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::requirements) struct Matrix {
    /// It plays any one of these.
    pub roles: &'static [Role],
    /// As in `VK_COMPONENT_TYPE_FLOAT16_KHR`. `INT8` stands for either sign.
    pub component: String,
    pub rows: u32,
    pub columns: u32,
    pub scope: Scope,
}

/// A type, or the operands of a product. One row of the device's list must fit all its matrices.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::requirements) struct MatrixUse {
    pub matrices: Vec<Matrix>,
    pub is_nv: bool,
    /// Whether a product saturates.
    pub saturates: Option<bool>,
    /// Those of the workgroup, if all entry points have the same.
    pub invocations: Option<u64>,
}

crate::binary::views! {
    MulAdd = CooperativeMatrixMulAddKHR | CooperativeMatrixMulAddNV { a: Id, b: Id, c: Id, operands: Option<u32> }
}

impl Surveyor<'_> {
    /// 06316, 10163 and 10165
    pub(super) fn matrix_type(&mut self, id: TypeId) {
        let Some((matrix, is_nv)) = self.matrix(id, None) else { return };
        // 10770 and 10771
        if !is_nv && self.scan.declared.version < Version::new(1, 6) {
            self.note("Create the stage with full subgroups required: its SPIR-V is older than 1.6.");
        }
        if matrix.scope == Scope::Workgroup {
            let sizes = self.entry_points.iter().filter_map(|entry_point| entry_point.workgroup_memory_size);
            self.add_condition(Condition::BesideMatrices(sizes.max().unwrap_or(0)));
            self.scan.limit(&max::MATRIX_INVOCATIONS, self.invocations().unwrap_or(0));
        }
        self.add_matrices(vec![matrix], is_nv, None);
    }

    /// 10059, 10060 and 10166
    pub(super) fn matrix_product(&mut self, instruction: Instruction) -> Option<()> {
        use CooperativeMatrixOperands as O;
        let MulAdd { a, b, c, operands } = instruction.view()?;
        let has = |operand: O| operands.unwrap_or(0) & operand.0 != 0;
        let parts: [(Id, &[Role], O); 4] = [
            (a, &[Role::A], O::MatrixASignedComponentsKHR),
            (b, &[Role::B], O::MatrixBSignedComponentsKHR),
            (c, &[Role::C], O::MatrixCSignedComponentsKHR),
            (instruction.result_id()?, &[Role::Result], O::MatrixResultSignedComponentsKHR),
        ];
        let matrices = parts.into_iter().map(|(value, roles, sign)| {
            Some(Matrix { roles, ..self.matrix(self.module.type_of(value)?, Some(has(sign)))?.0 })
        });
        let is_nv = instruction.opcode() == Op::CooperativeMatrixMulAddNV;
        let saturates = (!is_nv).then_some(has(O::SaturatingAccumulationKHR));
        self.add_matrices(matrices.collect::<Option<_>>()?, is_nv, saturates);
        Some(())
    }

    fn add_matrices(&mut self, matrices: Vec<Matrix>, is_nv: bool, saturates: Option<bool>) {
        let invocations = self.invocations();
        self.add_condition(Condition::Matrix(MatrixUse { matrices, is_nv, saturates, invocations }));
    }

    fn invocations(&self) -> Option<u64> {
        let [entry_point] = self.entry_points else { return None };
        Some(entry_point.workgroup_size?.into_iter().map(u64::from).fold(1, u64::saturating_mul))
    }

    /// Also tells whether it is NVIDIA's older type, whose integers carry their own sign.
    fn matrix(&self, id: TypeId, is_signed: Option<bool>) -> Option<(Matrix, bool)> {
        let module = self.module;
        let views::TypeCooperativeMatrix { component, scope, rows, columns, usage } =
            module.definition(id)?.view()?;
        let component = match module.get_type(component)? {
            Type::Int { width, signed } => match if usage.is_none() { Some(signed) } else { is_signed } {
                Some(true) => format!("SINT{width}"),
                Some(false) => format!("UINT{width}"),
                None => format!("INT{width}"),
            },
            Type::Float { encoding: Some(FPEncoding::BFloat16KHR), .. } => "BFLOAT16".into(),
            Type::Float { encoding: Some(FPEncoding::Float8E4M3EXT), .. } => "E4M3".into(),
            Type::Float { encoding: Some(FPEncoding::Float8E5M2EXT), .. } => "E5M2".into(),
            Type::Float { width, .. } => format!("FLOAT{width}"),
            _ => return None,
        };
        let roles: &[Role] = match usage.map(|usage| module.constant_u32(usage)) {
            None => &[Role::A, Role::B, Role::C, Role::Result],
            Some(Some(0)) => &[Role::A],
            Some(Some(1)) => &[Role::B],
            Some(_) => &[Role::C, Role::Result],
        };
        let [scope, rows, columns] = [scope, rows, columns].map(|id| module.constant_u32(id));
        Some((
            Matrix { roles, component, rows: rows?, columns: columns?, scope: Scope(scope?) },
            usage.is_none(),
        ))
    }

    pub(super) fn vector_operation(&mut self, instruction: Instruction) {
        for name in ["Offset", "MatrixOffset", "BiasOffset"] {
            self.index_width(self.operand(instruction, &[name]));
        }
        let constant = |name| self.constant_operand(instruction, &[name]);
        let (layout, stride) = (constant("MemoryLayout").map(Layout), constant("MatrixStride"));
        let interpretation = constant("MatrixInterpretation").map(ComponentType);
        let width = |name| match self.module.value_type(self.operand(instruction, &[name])?)? {
            Type::VectorId { component, .. } | Type::Vector { component, .. } => {
                match self.module.get_type(component)? {
                    Type::Float { width, encoding: None } => Some(width),
                    _ => None,
                }
            }
            _ => None,
        };
        match instruction.opcode() {
            Op::CooperativeVectorReduceSumAccumulateNV => {
                self.accumulation(instruction, width("V"), "OpCooperativeVectorReduceSumAccumulateNV-10092");
            }
            Op::CooperativeVectorOuterProductAccumulateNV => {
                let is_allowed =
                    [width("A"), width("B")] == [Some(16); 2] && layout == Some(Layout::TrainingOptimalNV);
                let width = match interpretation.filter(|_| is_allowed) {
                    Some(ComponentType::Float16NV) => Some(16),
                    Some(ComponentType::Float32NV) => Some(32),
                    _ => None,
                };
                self.accumulation(instruction, width, "OpCooperativeVectorOuterProductAccumulateNV-10093");
            }
            _ if matches!(layout, Some(Layout::RowMajorNV | Layout::ColumnMajorNV)) => {
                if matches!(interpretation, Some(ComponentType::FloatE4M3NV | ComponentType::FloatE5M2NV)) {
                    self.refuse(
                        "OpCooperativeVectorMatrixMulNV-10090",
                        "A matrix of 8-bit floats has no optimal layout",
                    );
                }
                if stride.is_some_and(|stride| stride % STRIDE_ALIGNMENT != 0) {
                    self.refuse(
                        "OpCooperativeVectorMatrixMulNV-10096",
                        "A matrix's stride is no multiple of 16 bytes",
                    );
                }
            }
            _ => {}
        }
    }

    /// `width` is that of the floats that are summed, or `None` if the operands allow no sum.
    fn accumulation(&mut self, instruction: Instruction, width: Option<u32>, rule: &str) {
        let memory =
            self.operand(instruction, &["Pointer"]).and_then(|pointer| self.module.storage_class(pointer));
        let is_buffer =
            matches!(memory, Some(StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer));
        let property = match width.filter(|_| is_buffer) {
            Some(16) => Member::cooperativeVectorTrainingFloat16Accumulation,
            Some(32) => Member::cooperativeVectorTrainingFloat32Accumulation,
            _ => {
                return self.refuse(
                    rule,
                    "Cooperative vectors are accumulated with a type, layout or memory that none has",
                );
            }
        };
        self.scan.require_member(property, "accumulating cooperative vectors of this type");
    }
}
