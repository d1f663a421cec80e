//! A block as the numbers that lie in it, whatever structs and arrays are around them.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use super::block_use::BlockUse;
use super::checker::shortened;
use super::shape::{Budget, Numeric};
use super::stage::Stage;
use crate::binary::TypeId;
use crate::binary::VariableId;
use crate::collections::sort_by_key;
use crate::grammar::Decoration;
use crate::limits;
use crate::module::Module;
use crate::module::Type;
use crate::reflect::MemberUse;

/// A scalar, vector or matrix at its position in a block.
pub(super) struct Field<'m> {
    module: &'m Module,
    type_id: TypeId,
    numeric: Numeric,
    pub position: Position,
}

/// What a walk knows on its way down to a field.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub byte_offset: u64,
    /// A hash of the names and indexes that lead to it, if every member on the way has a name.
    pub path: Option<u64>,
    /// Whether the stage's code reaches it.
    pub is_used: bool,
    /// Whether it is loaded as part of something around it.
    is_loaded: bool,
    /// Whether it is an element of an array.
    is_element: bool,
    /// The member that people know it by. Slang wraps matrices and arrays in a struct of one member.
    known_as: (TypeId, u32),
    /// The innermost struct around it, and which member of that it is in.
    parent: TypeId,
    member: u32,
}

impl Field<'_> {
    fn matrix_decoration(&self, decoration: Decoration) -> Option<u32> {
        let Position { parent, member, .. } = self.position;
        let found = self.module.member_decoration(parent, member, decoration)?;
        self.numeric.is_matrix().then(|| found.value().unwrap_or(0))
    }

    fn is_row_major(&self) -> bool {
        self.matrix_decoration(Decoration::RowMajor).is_some()
    }

    pub fn end(&self) -> u64 {
        let Numeric { scalar, rows, columns } = self.numeric;
        let (vectors, components) = if self.is_row_major() { (rows, columns) } else { (columns, rows) };
        let stride = self.matrix_decoration(Decoration::MatrixStride).unwrap_or(0);
        let last_vector = u64::from(stride) * u64::from(vectors.saturating_sub(1));
        let vector_bytes = u64::from(components) * u64::from(scalar.bits / 8);
        self.position.byte_offset.saturating_add(last_vector).saturating_add(vector_bytes)
    }

    /// HLSL compilers transpose every matrix and flip its order, so between compilers only the bytes count.
    pub fn is_same(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.numeric, other.numeric);
        let is_one_compiler = self.module.header().generator == other.module.header().generator;
        let is_alike = match ours.is_matrix() && theirs.is_matrix() && !is_one_compiler {
            true => ours.scalar == theirs.scalar,
            false => ours == theirs && self.is_row_major() == other.is_row_major(),
        };
        is_alike && self.position.byte_offset == other.position.byte_offset && self.end() == other.end()
    }

    /// Whether the same bytes cannot be right for both, which are not the same. Vectors may be
    /// grouped in another way, and an array of them may stand for a matrix.
    pub fn contradicts(&self, other: &Self) -> bool {
        let misreads = |matrix: &Self, other: &Self| {
            matrix.numeric.is_matrix() && (other.numeric.is_matrix() || !other.position.is_element)
        };
        !self.numeric.scalar.is_like(other.numeric.scalar) || misreads(self, other) || misreads(other, self)
    }

    /// Such as "`model` (row-major mat4) at byte 64".
    pub fn describe(&self) -> String {
        let Position { known_as: (parent, member), byte_offset, .. } = self.position;
        let name = match self.module.member_name(parent, member) {
            Some(name) => format!("`{}`", shortened(&name)),
            None => format!("member {member}"),
        };
        let order = if self.is_row_major() { "row-major " } else { "" };
        format!("{name} ({order}{}) at byte {byte_offset}", self.module.type_name(self.type_id))
    }
}

/// The fields of `block`, the struct in `variable`, by offset.
pub(super) fn fields<'m>(
    stage: &Stage<'m>,
    variable: VariableId,
    block: TypeId,
    budget: &mut Budget,
) -> Vec<Field<'m>> {
    let uses = &stage.entry_point.uses;
    if budget.spend(uses.len() as u32).is_none() {
        return Vec::new();
    }
    let mut walk = Walk {
        module: stage.module(),
        block,
        block_members: uses.iter().find(|used| used.id == variable).map_or(&[], |used| &used.members),
        nested_members: stage.source.block_use(),
        budget,
        fields: Vec::new(),
    };
    let start = Position {
        byte_offset: 0,
        path: Some(0),
        is_used: true,
        is_loaded: false,
        is_element: false,
        known_as: (block, 0),
        parent: block,
        member: 0,
    };
    walk.visit(block, start);
    sort_by_key(&mut walk.fields, |field| field.position.byte_offset);
    walk.fields
}

struct Walk<'m, 'b> {
    module: &'m Module,
    block: TypeId,
    block_members: &'m [MemberUse],
    nested_members: &'m BlockUse,
    budget: &'b mut Budget,
    fields: Vec<Field<'m>>,
}

impl Walk<'_, '_> {
    fn visit(&mut self, id: TypeId, mut position: Position) -> Option<()> {
        let module = self.module;
        self.budget.spend(1)?;
        position.is_loaded |= self.nested_members.loads(id);
        match module.get_type(id) {
            Some(Type::Struct { members }) => {
                for (member, member_type) in (0..).zip(members.iter()) {
                    let is_wrapper = id != self.block && members.iter().len() == 1;
                    let known_as = if is_wrapper { position.known_as } else { (id, member) };
                    self.visit_member(
                        member_type,
                        Position { parent: id, member, known_as, is_element: false, ..position },
                    )?;
                }
            }
            Some(Type::Array { element, length }) => {
                self.visit_elements(id, element, module.constant_u32(length).unwrap_or(1), position)?;
            }
            Some(Type::RuntimeArray { element }) => self.visit_elements(id, element, u32::MAX, position)?,
            _ => {
                let field = |numeric| Field { module, type_id: id, numeric, position };
                self.fields.extend(Numeric::of(module, id).map(field));
            }
        }
        Some(())
    }

    fn visit_member(&mut self, id: TypeId, position: Position) -> Option<()> {
        let Position { parent, member, .. } = position;
        let offset = self.module.member_decoration(parent, member, Decoration::Offset);
        let Some(offset) = offset.and_then(|found| found.value()) else { return self.budget.spend(1) };
        let is_reached = match parent == self.block {
            true => self.block_members.binary_search_by_key(&member, |used| used.index).is_ok(),
            false => position.is_loaded || self.nested_members.selects(parent, member),
        };
        let name = self.module.member_name(parent, member).filter(|name| !is_placeholder(name));
        let path = position.path.zip(name).map(|(path, name)| hashed(path, shortened(&name).as_bytes()));
        let byte_offset = position.byte_offset.saturating_add(offset.into());
        self.visit(id, Position { byte_offset, path, is_used: position.is_used && is_reached, ..position })
    }

    fn visit_elements(
        &mut self,
        array: TypeId,
        element: TypeId,
        length: u32,
        position: Position,
    ) -> Option<()> {
        let stride = self.module.decoration(array, Decoration::ArrayStride).and_then(|found| found.value());
        for index in 0..length.min(if stride.is_some() { limits::COMPARED_ELEMENTS } else { 1 }) {
            let byte_offset =
                position.byte_offset.saturating_add(u64::from(index) * u64::from(stride.unwrap_or(0)));
            let path = position.path.map(|path| hashed(path, &index.to_le_bytes()));
            self.visit(element, Position { byte_offset, path, is_element: true, ..position })?;
        }
        Some(())
    }
}

/// Translators call members `_m0`, `m1` or `field2`, which says nothing of what they hold.
fn is_placeholder(name: &str) -> bool {
    let stem = name.trim_end_matches(|it: char| it.is_ascii_digit());
    name.is_empty() || stem != name && matches!(stem.trim_matches('_'), "" | "m" | "field" | "member")
}

fn hashed(path: u64, step: &[u8]) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write_u64(path);
    hasher.write(step);
    hasher.finish()
}
