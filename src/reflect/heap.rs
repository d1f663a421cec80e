//! Descriptor heaps (`SPV_EXT_descriptor_heap`). A heap has no type: each access brings its own.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Block, DescriptorImage, DescriptorType, Reflector, Target};
use crate::analysis::AccessChain;
use crate::binary::{Id, Instruction, TypeId, VariableId};
use crate::grammar::{BuiltIn, Decoration, Op};
use crate::module::{IdMap, Type};

/// The resource heap or the sampler heap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Heap {
    /// The variable.
    pub id: VariableId,
    /// The variable's name.
    pub name: Option<String>,
    /// `ResourceHeapEXT` or `SamplerHeapEXT`.
    #[cfg_attr(target_family = "wasm", tsify(type = "string"))]
    pub built_in: BuiltIn,
    /// The ways in which the module reads it. In an entry point's uses they count as its members.
    pub views: Vec<HeapView>,
}

/// A type as which the module reads an element of a heap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct HeapView {
    /// The element's type.
    pub type_id: TypeId,
    /// What the host must have put there. `Unknown` for plain data.
    pub descriptor_type: DescriptorType,
    /// The element's index, if it is a constant.
    pub index: Option<u32>,
    /// The bytes from one element to the next. `None` if the device decides.
    pub stride: Option<u32>,
    /// The layout of a buffer.
    pub block: Option<Block>,
    /// The shape of an image or a texel buffer.
    pub image: Option<DescriptorImage>,
    /// The index of the first instruction that reads the heap in this way.
    pub instruction: u32,
}

/// A pointer to an element of a heap.
#[derive(Clone, Copy)]
struct HeapPointer {
    /// The index in the list of heaps.
    heap: usize,
    /// The array or struct as which the heap is read.
    heap_type: TypeId,
    element: TypeId,
    index: Option<u32>,
    stride: Option<u32>,
    /// The struct of the buffer that the element describes.
    block: Option<TypeId>,
    chain: Id,
    instruction: u32,
}

impl Reflector<'_> {
    /// The heaps, and for each access chain into one the index of its view.
    pub(super) fn heaps(&self) -> (Vec<Heap>, IdMap) {
        let (mut heaps, mut heap_indexes, mut view_indexes) =
            (Vec::new(), IdMap::default(), IdMap::default());
        for variable in &self.variables {
            let built_in = Target::from(variable.id).number(self.module, Decoration::BuiltIn).map(BuiltIn);
            if let Some(built_in @ (BuiltIn::ResourceHeapEXT | BuiltIn::SamplerHeapEXT)) = built_in {
                heap_indexes.insert(variable.id.into(), heaps.len() as u32);
                heaps.push(Heap {
                    id: variable.id,
                    name: self.name(variable.id),
                    built_in,
                    views: Vec::new(),
                });
            }
        }
        if heaps.is_empty() {
            return (heaps, view_indexes);
        }
        let mut numbers = PairNumbers::default();
        let mut known_views = IdMap::default();
        for pointer in self.heap_pointers(&heap_indexes) {
            let parts = [pointer.heap_type.0.0, pointer.element.0.0, pointer.block.map_or(0, |id| id.0.0)];
            let parts = parts.into_iter().chain([pointer.index.unwrap_or(u32::MAX)]);
            let key = Id(parts.fold(pointer.heap as u32, |key, part| numbers.number(key, part)));
            let views = &mut heaps[pointer.heap].views;
            let index = known_views.get(key).unwrap_or(views.len() as u32);
            if known_views.insert(key, index).is_none() {
                views.push(self.heap_view(pointer));
            }
            view_indexes.insert(pointer.chain, index);
        }
        (heaps, view_indexes)
    }

    fn heap_pointers(&self, heap_indexes: &IdMap) -> Vec<HeapPointer> {
        let mut pointers: Vec<HeapPointer> = Vec::new();
        // The chains into a heap, and the pointers to the buffers that those describe.
        let mut indexes = IdMap::default();
        for instruction in self.module.instructions() {
            let (source, block) = match (instruction.opcode(), instruction.operand_words()) {
                (Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR, _) => {
                    let Some(AccessChain { base, declared_type, .. }) = instruction.view() else { continue };
                    if let Some(pointer) =
                        heap_indexes.get(base).and_then(|heap| self.heap_pointer(heap, instruction))
                    {
                        indexes.insert(pointer.chain, pointers.len() as u32);
                        pointers.push(pointer);
                    }
                    (indexes.get(base), declared_type)
                }
                (Op::BufferPointerEXT | Op::CopyObject, &[result_type, id, source]) => {
                    let Some(index) = indexes.get(Id(source)) else { continue };
                    indexes.insert(Id(id), index);
                    let Some(Type::Pointer { pointee, .. }) = self.module.get_type(Id(result_type)) else {
                        continue;
                    };
                    (Some(index), pointee)
                }
                _ => continue,
            };
            if let Some(pointer) = source.and_then(|index| pointers.get_mut(index as usize)) {
                pointer.block = pointer.block.or(block);
            }
        }
        pointers
    }

    fn heap_pointer(&self, heap: u32, instruction: Instruction) -> Option<HeapPointer> {
        let chain: AccessChain = instruction.view()?;
        let heap_type = chain.declared_type?;
        let last = match chain.indexes.len() {
            0 => None,
            count => Some(chain.steps(self.module).nth(count - 1)?),
        };
        Some(HeapPointer {
            heap: heap as usize,
            heap_type,
            element: last.map_or(heap_type, |step| step.element),
            index: last.map_or(Some(0), |step| self.module.constant_u32(step.index)),
            stride: last.and_then(|step| self.layouts.array_stride(step.composite)),
            block: None,
            chain: instruction.result_id()?,
            instruction: instruction.index(),
        })
    }

    fn heap_view(
        &self,
        HeapPointer { element, index, stride, block, instruction, .. }: HeapPointer,
    ) -> HeapView {
        HeapView {
            type_id: element,
            descriptor_type: self.descriptor_type(element),
            index,
            stride,
            block: block.and_then(|block| self.block(block)),
            image: self.descriptor_image(element),
            instruction,
        }
    }
}

/// Numbers pairs, and so lists, with the map type that the wasm already holds.
#[derive(Default)]
struct PairNumbers(FxHashMap<(u32, u32), u32>);

impl PairNumbers {
    fn number(&mut self, first: u32, second: u32) -> u32 {
        let number = self.0.get(&(first, second)).copied().unwrap_or(self.0.len() as u32);
        self.0.insert((first, second), number);
        number
    }
}
