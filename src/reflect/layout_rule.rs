//! The rules by which data is laid out in memory (Vulkan, "Offset and Stride Assignment").

use serde::Serialize;

/// A set of rules for offsets and strides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum LayoutRule {
    /// Vulkan's extended alignment: arrays, matrices and structs align to 16 bytes.
    Std140,
    /// Vulkan's base alignment.
    Std430,
    /// Everything aligns to its scalars.
    Scalar,
    /// `Std140`, but a vector aligns to its scalars unless it then straddles 16 bytes.
    RelaxedStd140,
    /// `Std430` with the same exception for vectors.
    RelaxedStd430,
}

impl LayoutRule {
    pub(super) const ALL: [Self; 5] =
        [Self::Std140, Self::Std430, Self::Scalar, Self::RelaxedStd140, Self::RelaxedStd430];

    pub(super) fn is_relaxed(self) -> bool {
        matches!(self, Self::RelaxedStd140 | Self::RelaxedStd430)
    }

    fn aggregate_alignment(self, of_parts: u64) -> u64 {
        if matches!(self, Self::Std140 | Self::RelaxedStd140) { of_parts.max(ROW_BYTES) } else { of_parts }
    }
}

/// The size of a `vec4`, which the older rules are built around.
const ROW_BYTES: u64 = 16;
const ANY_START: u16 = u16::MAX;

pub(super) fn round_up(value: u64, alignment: u64) -> u64 {
    value.checked_next_multiple_of(alignment.max(1)).unwrap_or(u64::MAX)
}

/// How one type stands to one rule.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fit {
    /// The alignment that the rule gives the type.
    pub alignment: u64,
    /// The size that the rule would give the type, whatever its decorations say.
    pub packed_size: u64,
    /// Bit n is set if the declared offsets and strides are allowed when the type starts n bytes
    /// into a row. Only straddling vectors make the bits differ.
    starts: u16,
    /// Whether the declared offsets and strides are the very ones that the rule would give.
    pub is_packed: bool,
}

/// A member of a struct, with what the module declares about its layout.
pub(super) struct PlacedMember {
    pub fit: Fit,
    pub offset: Option<u64>,
    /// Where its data ends, counted from its start.
    pub extent: u64,
    pub is_aggregate: bool,
    /// For a vector, the size of its components.
    pub component_size: Option<u64>,
}

impl Fit {
    pub fn is_allowed(self) -> bool {
        self.starts & 1 != 0
    }

    pub fn scalar(size: u64) -> Self {
        Self { alignment: size.max(1), packed_size: size, starts: ANY_START, is_packed: true }
    }

    pub fn vector(rule: LayoutRule, component_size: u64, count: u64) -> Self {
        let aligned_count = if rule == LayoutRule::Scalar { 1 } else { count.next_power_of_two().min(4) };
        Self { packed_size: component_size * count, ..Self::scalar(component_size * aligned_count) }
    }

    /// An array or a matrix. A `length` of 0 stands for any.
    pub fn array(
        rule: LayoutRule,
        element: Self,
        element_extent: u64,
        length: u64,
        stride: Option<u64>,
    ) -> Self {
        let alignment = rule.aggregate_alignment(element.alignment);
        let packed_stride = round_up(element.packed_size, alignment);
        let starts =
            stride.filter(|&stride| stride % alignment == 0 && stride >= element_extent).map(|stride| {
                let distinct_starts = if length == 0 { ROW_BYTES } else { length.min(ROW_BYTES) };
                (0..distinct_starts)
                    .fold(ANY_START, |starts, index| starts & element.starts_before(index * stride))
            });
        // Under the scalar rule, the next member may start in the padding of the last element.
        let spare_bytes = if rule == LayoutRule::Scalar { packed_stride - element.packed_size } else { 0 };
        Self {
            alignment,
            packed_size: packed_stride.saturating_mul(length).saturating_sub(spare_bytes),
            starts: starts.unwrap_or(0),
            is_packed: element.is_packed && stride == Some(packed_stride),
        }
    }

    /// The starts that are allowed for something that holds this type at `offset`.
    fn starts_before(self, offset: u64) -> u16 {
        self.starts.rotate_right((offset % ROW_BYTES) as u32)
    }
}

/// Works out a struct's [`Fit`] from its members, which come by rising offset.
#[derive(Clone, Copy)]
pub(super) struct StructFit {
    rule: LayoutRule,
    fit: Fit,
    /// The lowest offset that the next member may have.
    free_offset: u64,
}

impl StructFit {
    pub fn new(rule: LayoutRule) -> Self {
        Self { rule, fit: Fit { alignment: rule.aggregate_alignment(1), ..Fit::scalar(0) }, free_offset: 0 }
    }

    pub fn add(&mut self, member: &PlacedMember) {
        let mut placed = member.fit;
        if let Some(component_size) = member.component_size.filter(|_| self.rule.is_relaxed()) {
            // It may start anywhere that leaves it room in the row, and a long one at the row's start.
            let spare_bytes = ROW_BYTES.saturating_sub(member.extent);
            placed.starts = ANY_START >> (ROW_BYTES - 1).saturating_sub(spare_bytes);
            placed.alignment = component_size.max(1);
        }
        let offset = member.offset.unwrap_or(0);
        let is_allowed =
            member.offset.is_some() && offset >= self.free_offset && offset.is_multiple_of(placed.alignment);
        self.fit.starts &= if is_allowed { placed.starts_before(offset) } else { 0 };
        self.free_offset = offset.saturating_add(member.extent);
        if member.is_aggregate && self.rule != LayoutRule::Scalar {
            self.free_offset = round_up(self.free_offset, placed.alignment);
        }

        let packed_offset = round_up(self.fit.packed_size, member.fit.alignment);
        self.fit.is_packed &= member.fit.is_packed && member.offset == Some(packed_offset);
        self.fit.packed_size = packed_offset.saturating_add(member.fit.packed_size);
        self.fit.alignment = self.fit.alignment.max(member.fit.alignment);
    }

    pub fn finish(mut self) -> Fit {
        if self.rule != LayoutRule::Scalar {
            self.fit.packed_size = round_up(self.fit.packed_size, self.fit.alignment);
        }
        self.fit
    }
}
