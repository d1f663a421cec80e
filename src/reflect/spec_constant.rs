//! The constants that a host can set.

use serde::Serialize;

use super::Reflector;
use crate::binary::{ConstantId, TypeId};
use crate::module::{Constant, IdMap, Type};

/// A constant with a `SpecId`. Several may share one, and are then one setting.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SpecConstant {
    /// The constant.
    pub id: ConstantId,
    /// The `constantID` of its `VkSpecializationMapEntry`.
    pub spec_id: u32,
    /// The name from `OpName`.
    pub name: Option<String>,
    /// Its value, with specialization applied.
    pub value: String,
    /// The value that the module gives it.
    pub default_value: String,
    /// Its type.
    pub type_id: TypeId,
    /// The `size` of its `VkSpecializationMapEntry`. A Boolean takes 4 bytes.
    pub size: u64,
    /// Whether it is itself the length of an array.
    pub is_array_length: bool,
}

impl Reflector<'_> {
    pub(super) fn spec_constants(&self) -> Vec<SpecConstant> {
        let mut lengths = IdMap::default();
        for (_, found) in self.module.types() {
            if let Type::Array { length, .. } = found {
                lengths.insert(length.into(), 0);
            }
        }
        let constants = self.module.constants().iter();
        constants.filter_map(|it| Some(self.spec_constant(it, it.spec_id?, &lengths))).collect()
    }

    fn spec_constant(&self, constant: &Constant, spec_id: u32, lengths: &IdMap) -> SpecConstant {
        let module = self.module;
        SpecConstant {
            id: constant.id,
            spec_id,
            name: self.name(constant.id),
            value: module.value_text(&constant.value),
            default_value: module.value_text(&module.default_value(constant)),
            type_id: constant.type_id,
            is_array_length: lengths.get(constant.id.into()).is_some(),
            size: self.layouts.scalar_size(constant.type_id),
        }
    }
}
