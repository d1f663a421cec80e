//! Types as GLSL spells them.

use crate::binary::{Id, TypeId, views};
use crate::code::Context;
use crate::code::tree::{Scalar, ValueType};
use crate::grammar::{Op, Scope, StorageClass};
use crate::limits;
use crate::module::Type;
use crate::number::{FloatFormat, NumberFormat};

/// The name of a scalar, and the letters before `vec`.
fn scalar_names(scalar: Scalar) -> (String, String) {
    let (name, prefix) = match scalar {
        Scalar::Bool => ("bool", "b"),
        Scalar::Number(NumberFormat::Signed(32)) => ("int", "i"),
        Scalar::Number(NumberFormat::Unsigned(32)) => ("uint", "u"),
        Scalar::Number(NumberFormat::Signed(width)) => return (format!("int{width}_t"), format!("i{width}")),
        Scalar::Number(NumberFormat::Unsigned(width)) => {
            return (format!("uint{width}_t"), format!("u{width}"));
        }
        Scalar::Number(NumberFormat::Float(format)) => match format {
            FloatFormat::Half => ("float16_t", "f16"),
            FloatFormat::Single => ("float", ""),
            FloatFormat::Double => ("double", "d"),
            FloatFormat::BFloat16 => ("bfloat16_t", "bf16"),
            FloatFormat::E4M3 => ("floate4m3_t", "fe4m3"),
            FloatFormat::E5M2 => ("floate5m2_t", "fe5m2"),
        },
    };
    (name.into(), prefix.into())
}

/// The address space of a pointer, as OpenCL C says it.
fn address_space(class: StorageClass) -> String {
    match class {
        StorageClass::Function | StorageClass::Generic => String::new(),
        StorageClass::CrossWorkgroup => "global ".into(),
        StorageClass::Workgroup => "local ".into(),
        StorageClass::UniformConstant => "constant ".into(),
        _ => format!("{class} "),
    }
}

impl Context<'_> {
    /// As a constructor has it: `float[4]`.
    pub fn type_name(self, value_type: ValueType) -> String {
        self.nested_type_name(value_type, 0)
    }

    fn nested_type_name(self, value_type: ValueType, depth: usize) -> String {
        self.element_name(self.innermost(value_type), depth) + &self.array_lengths(value_type).concat()
    }

    /// The brackets after a declared name, the outermost first.
    pub fn array_lengths(self, value_type: ValueType) -> Vec<String> {
        let arrays = std::iter::successors(Some(value_type), |&array| self.element_type(array));
        let lengths = arrays.take(limits::SPELLED_OUT_DEPTH).map_while(|array| {
            match array.declaration(self.module)? {
                Type::Array { length, .. } => Some(format!("[{}]", self.size_text(length.0))),
                Type::RuntimeArray { .. } => Some("[]".into()),
                _ => None,
            }
        });
        lengths.collect()
    }

    fn size_text(self, constant: Id) -> String {
        let value = self
            .module
            .constant(constant)
            .filter(|_| !self.plan.has_name(constant))
            .and_then(|found| found.value.to_u64());
        match value {
            Some(value) => value.to_string(),
            None if self.type_of(constant).has_bits_of(ValueType::INT) => self.plan.name(constant).into(),
            None => format!("uint({})", self.plan.name(constant)),
        }
    }

    fn element_name(self, value_type: ValueType, depth: usize) -> String {
        let id = match value_type {
            ValueType::Unknown => return "auto".into(),
            ValueType::Numeric(scalar, 1) => return scalar_names(scalar).0,
            ValueType::Numeric(scalar, count) => return format!("{}vec{count}", scalar_names(scalar).1),
            ValueType::Declared(id) => id,
        };
        match self.module.get_type(id) {
            _ if self.plan.has_name(id.0) => self.plan.name(id.0).into(),
            Some(Type::Pointer { storage_class, pointee })
                if depth < 4 && !self.is_buffer_reference(value_type) =>
            {
                let pointee = pointee.map_or("void".into(), |pointee| {
                    self.nested_type_name(self.value_type(pointee), depth + 1)
                });
                format!("{}{pointee}*", address_space(storage_class))
            }
            Some(Type::Image(_)) => self.opaque_name(id).replace("Shadow", ""),
            Some(Type::Void | Type::Matrix { .. } | Type::Sampler | Type::SampledImage { .. }) => {
                self.opaque_name(id)
            }
            Some(Type::Other(Op::TypeAccelerationStructureKHR)) => "accelerationStructureEXT".into(),
            Some(Type::Other(Op::TypeRayQueryKHR)) => "rayQueryEXT".into(),
            Some(Type::Other(_) | Type::VectorId { .. }) => {
                self.cooperative_matrix_name(id).unwrap_or_else(|| self.opaque_name(id))
            }
            _ => format!("Type_{}", id.0.0),
        }
    }

    /// The viewer's name for a type, without what a name in the module could have put in it.
    fn opaque_name(self, id: TypeId) -> String {
        self.module
            .type_name(id)
            .replace(|letter: char| !letter.is_ascii_alphanumeric() && !"<>, ".contains(letter), "_")
    }

    fn cooperative_matrix_name(self, id: TypeId) -> Option<String> {
        let views::TypeCooperativeMatrix { component, scope, rows, columns, usage } =
            self.module.definition(id)?.view()?;
        let usage = ["A", "B", "Accumulator"].get(self.module.fixed_u32(usage?)? as usize)?;
        let (component, scope) =
            (scalar_names(self.value_type(component).scalar()?).0, Scope(self.module.fixed_u32(scope)?));
        let [rows, columns] = [rows, columns].map(|size| self.size_text(size.0));
        Some(format!("coopmat<{component}, gl_Scope{scope}, {rows}, {columns}, gl_MatrixUse{usage}>"))
    }

    /// The name of a combined image and sampler that compares depths, or does not.
    pub fn sampler_name(self, sampled_image: ValueType, compares: bool) -> String {
        self.type_name(sampled_image).replace("Shadow", "") + if compares { "Shadow" } else { "" }
    }
}
