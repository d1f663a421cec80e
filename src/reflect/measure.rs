//! The size of a type, its locations, and the layout rules that it fits.

use super::layout_rule::{Fit, LayoutRule};
use crate::binary::TypeId;

/// A location holds four 32-bit components.
const LOCATION_BYTES: u64 = 16;

/// The measures of one type.
#[derive(Clone, Copy)]
pub(super) struct Measure {
    /// By its decorations, or by std430 where it has none.
    pub size: u64,
    /// Like `size`, but without the padding after the last element of an array or matrix.
    pub extent: u64,
    /// For a struct, the lowest offset of any member.
    pub first_offset: u64,
    /// How many locations it takes as a stage variable.
    pub locations: u64,
    /// How many locations it takes as a uniform of OpenGL, where a matrix takes one.
    pub uniform_locations: u64,
    /// Whether every part of it has a size that the module tells.
    pub is_known: bool,
    /// What is left of it when all arrays are taken off.
    pub innermost: TypeId,
    pub fits: [Fit; LayoutRule::ALL.len()],
}

impl Measure {
    pub fn fit(&self, rule: LayoutRule) -> Fit {
        self.fits[rule as usize]
    }

    pub fn scalar(id: TypeId, size: u64) -> Self {
        let fits = [Fit::scalar(size); LayoutRule::ALL.len()];
        Self {
            size,
            extent: size,
            first_offset: 0,
            locations: 1,
            uniform_locations: 1,
            is_known: size != 0,
            innermost: id,
            fits,
        }
    }

    pub fn vector(id: TypeId, component_size: u64, count: u64) -> Self {
        let mut vector = Self::scalar(id, component_size * count);
        vector.locations = (component_size.max(4) * count).div_ceil(LOCATION_BYTES);
        for rule in LayoutRule::ALL {
            vector.fits[rule as usize] = Fit::vector(rule, component_size, count);
        }
        vector
    }

    pub fn repeated(&self, length: u64, stride: Option<u32>) -> Self {
        let (mut array, stride) = (*self, stride.map(u64::from));
        for rule in LayoutRule::ALL {
            array.fits[rule as usize] = Fit::array(rule, self.fit(rule), self.extent, length, stride);
        }
        let packed_size = array.fit(LayoutRule::Std430).packed_size;
        array.size = stride.map_or(packed_size, |stride| stride.saturating_mul(length));
        array.extent = array.size.saturating_sub(stride.unwrap_or(0).saturating_sub(self.extent));
        array.locations = self.locations.saturating_mul(length);
        array.uniform_locations = self.uniform_locations.saturating_mul(length);
        array
    }
}
