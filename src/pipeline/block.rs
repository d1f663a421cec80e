//! Whether two stages see the same bytes of a block in the same way.
//!
//! Compilers wrap, trim and rename blocks freely, and a stage may declare only the members that it
//! needs. So blocks are compared by the numbers that lie in them, not by their declarations.

use super::checker::{Checker, Finding};
use super::fields::{Field, fields};
use super::shape::{Numeric, ScalarKind};
use super::stage::Stage;
use crate::binary::TypeId;
use crate::binary::VariableId;
use crate::collections::sort_by_key;
use crate::diagnostic::rules::pipeline as rules;
use crate::module::Type;

/// A block as one stage declares it.
#[derive(Clone, Copy)]
pub(super) struct BlockIn<'a> {
    pub stage: &'a Stage<'a>,
    pub variable: VariableId,
    pub type_id: TypeId,
}

impl BlockIn<'_> {
    /// Whether it is just an array of words, as a `ByteAddressBuffer` is. Those can stand for anything.
    fn is_raw(self) -> bool {
        let module = self.stage.module();
        let Some(Type::RuntimeArray { element }) =
            module.get_type(self.stage.type_in(self.type_id).unwrapped().id)
        else {
            return false;
        };
        Numeric::of(module, element).is_some_and(|it| it.rows == 1 && it.scalar.kind == ScalarKind::Unsigned)
    }
}

/// Where two blocks disagree.
struct Difference<'f> {
    fields: [&'f Field<'f>; 2],
    /// The bytes cannot hold the right value for both. Otherwise they are only grouped or signed differently.
    is_contradiction: bool,
}

impl Difference<'_> {
    fn is_used_by_both(&self) -> bool {
        self.fields.iter().all(|field| field.position.is_used)
    }
}

impl Checker<'_> {
    /// The worst difference. `subject` begins the sentence. `is_one_buffer` is false where the two
    /// stages may read different buffers, as elements of an array of descriptors.
    pub(super) fn compare_blocks(
        &mut self,
        subject: &str,
        blocks: [BlockIn; 2],
        is_one_buffer: bool,
    ) -> Option<Finding> {
        let [one, other] = blocks;
        let is_one_struct =
            one.stage.source.index == other.stage.source.index && one.type_id == other.type_id;
        if is_one_struct || blocks.iter().any(|block| block.is_raw()) {
            return None;
        }
        let [ours, theirs] = blocks.map(|it| fields(it.stage, it.variable, it.type_id, &mut self.budget));
        let differences = moved_fields(&ours, &theirs).into_iter().chain(overlapping_fields(&ours, &theirs));
        let worst = differences.min_by_key(|it| (!it.is_used_by_both(), !it.is_contradiction))?;
        let is_error = is_one_buffer && worst.is_contradiction && worst.is_used_by_both();
        let [our_field, their_field] = worst.fields.map(Field::describe);
        let excuse = if worst.is_used_by_both() { "" } else { " At least one of the two is never used." };
        let message = format!(
            "{subject}, the {} has {our_field}, but the {} has {their_field}.{excuse}",
            one.stage, other.stage
        );
        Some(Finding::graded(
            is_error,
            &rules::BLOCK_LAYOUT_MISMATCH,
            message,
            blocks.map(|it| it.stage.site(it.variable)),
        ))
    }
}

/// Fields of one name at two offsets.
fn moved_fields<'f>(ours: &'f [Field<'f>], theirs: &'f [Field<'f>]) -> Vec<Difference<'f>> {
    let mut by_path: Vec<_> = theirs.iter().filter_map(|field| Some((field.position.path?, field))).collect();
    sort_by_key(&mut by_path, |&(path, _)| path);
    let moved = |our: &'f Field<'f>| {
        let (_, their) =
            by_path[by_path.binary_search_by_key(&our.position.path?, |&(path, _)| path).ok()?];
        (our.position.byte_offset != their.position.byte_offset)
            .then_some(Difference { fields: [our, their], is_contradiction: true })
    };
    ours.iter().filter_map(moved).collect()
}

/// Fields that share bytes and are not the same.
fn overlapping_fields<'f>(mut ours: &'f [Field<'f>], mut theirs: &'f [Field<'f>]) -> Vec<Difference<'f>> {
    let mut found = Vec::new();
    while let ([our, our_rest @ ..], [their, their_rest @ ..]) = (ours, theirs) {
        let overlaps = our.position.byte_offset < their.end() && their.position.byte_offset < our.end();
        if overlaps && !our.is_same(their) {
            found.push(Difference { fields: [our, their], is_contradiction: our.contradicts(their) });
        }
        if our.end() <= their.end() {
            ours = our_rest;
        } else {
            theirs = their_rest;
        }
    }
    found
}
