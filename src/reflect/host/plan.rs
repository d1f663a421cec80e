//! Works out the host structs for a block.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::HostStructError;
use super::names::{Scope, comment};
use super::shape::{Element, Field, HostStruct, Shape};
use crate::binary::TypeId;
use crate::limits;
use crate::module::Type;
use crate::reflect::{Block, BlockMember, Reflector, Target};

/// The structs `roots` and those that they hold or point to. Each comes after those that it holds.
pub(super) fn host_structs(
    reflector: &Reflector,
    roots: &[TypeId],
) -> Result<Vec<HostStruct>, HostStructError> {
    let blocks = reachable_blocks(reflector, roots);
    let sizes: HashMap<_, _> = blocks.iter().map(|block| (block.type_id, block.size)).collect();
    for &root in roots {
        match sizes.get(&root) {
            _ if reflector.budget.is_spent() => return Err(HostStructError::TooLarge(root)),
            None => return Err(HostStructError::NoLayout(root)),
            Some(&size) if size > limits::HOST_STRUCT_BYTES => return Err(HostStructError::TooLarge(root)),
            Some(_) => {}
        }
    }
    let mut planner = Planner {
        reflector,
        structs: Vec::new(),
        type_names: Scope::default(),
        nested: HashMap::new(),
        padded: HashMap::new(),
    };
    for block in blocks.iter().filter(|block| block.size <= limits::HOST_STRUCT_BYTES) {
        planner.add_block(block);
    }
    Ok(planner.structs)
}

/// In file order, in which a struct comes after its members.
fn reachable_blocks(reflector: &Reflector, roots: &[TypeId]) -> Vec<Block> {
    let (mut blocks, mut seen, mut pending) = (BTreeMap::new(), HashSet::new(), roots.to_vec());
    while let Some(next) = pending.pop() {
        let Some((id, members)) = reflector.layouts.innermost_struct(next) else { continue };
        // Some producers leave the offset off a lone member.
        let has_offsets =
            members.iter().len() <= 1 || reflector.layouts.member_offset(Target::Member(id, 0)).is_some();
        let Some(block) = (has_offsets && seen.insert(id)).then(|| reflector.block(id)).flatten() else {
            continue;
        };
        pending.extend(block.members.iter().filter_map(|member| member.struct_id.or(member.pointee_id)));
        blocks.insert(reflector.module.definition(id).map(|definition| definition.index()), block);
    }
    blocks.into_values().collect()
}

/// An array, or a matrix as the array of its vectors. A runtime array's length is 0.
#[derive(Clone, Copy)]
struct Dimension {
    length: u64,
    stride: u64,
}

struct Planner<'a> {
    reflector: &'a Reflector<'a>,
    structs: Vec<HostStruct>,
    type_names: Scope,
    nested: HashMap<TypeId, Shape>,
    /// The structs that pad an element to a stride.
    padded: HashMap<(Shape, u64), Shape>,
}

impl Planner<'_> {
    fn add_block(&mut self, block: &Block) {
        let fallback = format!("Struct{}", block.type_id.0.0);
        let name = self.type_names.claim(block.name.as_deref().unwrap_or_default(), &fallback);
        let (mut field_names, mut fields, mut omissions) = (Scope::default(), Vec::new(), Vec::new());
        let mut by_offset: Vec<_> = block.members.iter().zip(0_u32..).collect();
        by_offset.sort_by_key(|(member, _)| (member.offset, member.size));
        for (position, &(member, index)) in by_offset.iter().enumerate() {
            let name =
                field_names.claim(member.name.as_deref().unwrap_or_default(), &format!("member{index}"));
            let next_offset = by_offset.get(position + 1).map(|(next, _)| next.offset);
            let room = next_offset.unwrap_or(block.size) - member.offset;
            let is_open_ended = next_offset.is_none() && room == 0;
            let (mut offset, what) = (member.offset, self.describe(member));
            let mut parts = self.parts(member, room, is_open_ended).unwrap_or_default();
            if parts.is_empty() && member.size.min(room) != 0 {
                parts.push((Shape::bytes(member.size.min(room)), ", as bytes"));
            } else if parts.is_empty() {
                omissions.push(format!("{name} ({what}) at offset {offset} has no bytes of its own."));
            }
            for (count, (shape, remark)) in parts.into_iter().enumerate() {
                let name =
                    if count == 0 { name.clone() } else { field_names.claim(&format!("{name}_last"), "") };
                let size = shape.size();
                fields.push(Field { name, offset, shape, comment: Some(format!("{what}{remark}")) });
                offset += size;
            }
        }
        let host_struct = HostStruct { omissions, ..HostStruct::padded(name.into(), block.size, fields) };
        self.nested.extend(host_struct.as_element().map(|shape| (block.type_id, shape)));
        self.structs.push(host_struct);
    }

    fn describe(&self, member: &BlockMember) -> String {
        let row_major = if member.matrix.is_some_and(|matrix| matrix.row_major) { "row-major " } else { "" };
        comment(&format!("{row_major}{}", self.reflector.module.type_name(member.type_id)))
    }

    /// The fields that stand for a member in `room` bytes, each with a remark. It takes several where
    /// the next member starts in the padding of an array's last element, as HLSL's packing has it.
    fn parts(
        &mut self,
        member: &BlockMember,
        mut room: u64,
        is_open_ended: bool,
    ) -> Option<Vec<(Shape, &'static str)>> {
        let (element, dimensions) = self.element_and_dimensions(member)?;
        let (mut parts, mut dimensions) = (Vec::new(), &dimensions[..]);
        loop {
            let whole = self.repeated(&element, dimensions)?;
            if whole.size() <= room {
                let remark =
                    if dimensions.is_empty() && !parts.is_empty() { ", its last element" } else { "" };
                let is_placeable = whole.size() != 0 || is_open_ended;
                parts.push((whole, remark));
                return is_placeable.then_some(parts);
            }
            let (&Dimension { length, stride }, inner) = dimensions.split_first()?;
            room = room.checked_sub((length - 1).checked_mul(stride)?)?;
            if length > 1 {
                let mut all_but_last = whole;
                *all_but_last.lengths.last_mut()? -= 1;
                parts.push((all_but_last, ", but for its last element"));
            }
            dimensions = inner;
        }
    }

    /// The dimensions come the outermost first. `None` for what C and Rust cannot declare.
    fn element_and_dimensions(&self, member: &BlockMember) -> Option<(Shape, Vec<Dimension>)> {
        let Reflector { module, layouts, .. } = self.reflector;
        let dimensions = member
            .arrays
            .iter()
            .map(|level| Some(Dimension { length: level.length.unwrap_or(0), stride: level.stride?.into() }));
        let mut dimensions: Vec<_> = dimensions.collect::<Option<_>>()?;
        let id = layouts.innermost(member.type_id);
        let element = match (module.get_type(id)?, layouts.vector_shape(id)) {
            (Type::Struct { .. }, _) => self.nested.get(&id)?.clone(),
            (Type::Matrix { column, .. }, _) => {
                let (matrix, scalar) = (member.matrix?, self.scalar(layouts.vector_shape(column)?.0)?);
                dimensions.push(Dimension { length: matrix.vector_count.into(), stride: matrix.stride });
                let length = matrix.vector_size / scalar.element_size;
                scalar.array(length)
            }
            (_, Some((component, count))) => self.scalar(component)?.array(count.into()),
            _ => self.scalar(id)?,
        };
        let is_declarable = element.size() != 0
            && dimensions.len() <= limits::HOST_ARRAY_DIMENSIONS
            && dimensions.iter().all(|dimension| dimension.stride <= limits::HOST_STRUCT_BYTES)
            && dimensions.iter().skip(1).all(|dimension| dimension.length != 0);
        is_declarable.then_some((element, dimensions))
    }

    /// What the host has no type for, such as a half or an address, is an unsigned integer of its size.
    fn scalar(&self, id: TypeId) -> Option<Shape> {
        let element = match self.reflector.module.get_type(id)? {
            Type::Int { signed: true, .. } => Element::Signed,
            Type::Float { width: 32 | 64, encoding: None } => Element::Float,
            _ => Element::Unsigned,
        };
        let size = self.reflector.layouts.scalar_size(id);
        matches!(size, 1 | 2 | 4 | 8).then(|| Shape::scalar(element, size))
    }

    fn repeated(&mut self, element: &Shape, dimensions: &[Dimension]) -> Option<Shape> {
        dimensions.iter().rev().try_fold(element.clone(), |inner, &Dimension { length, stride }| {
            Some(self.padded_to(inner, stride)?.array(length))
        })
    }

    fn padded_to(&mut self, shape: Shape, stride: u64) -> Option<Shape> {
        if stride.checked_sub(shape.size())? == 0 {
            return Some(shape);
        }
        let key = (shape, stride);
        if let Some(known) = self.padded.get(&key) {
            return Some(known.clone());
        }
        let shape = key.0.clone();
        let lengths: String = shape.lengths.iter().map(|length| format!("x{length}")).collect();
        let name = self.type_names.claim(&format!("{}{lengths}_stride{stride}", shape.element_name()), "");
        let value = Field { name: "value".into(), offset: 0, shape, comment: Some("one element".into()) };
        let wrapper = HostStruct::padded(name.into(), stride, vec![value]);
        let element = wrapper.as_element()?;
        self.structs.push(wrapper);
        self.padded.insert(key, element.clone());
        Some(element)
    }
}
