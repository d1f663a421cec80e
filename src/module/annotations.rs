//! Names and decorations, by the id or member that they are about.

use std::borrow::Cow;

use super::{IdMap, Module};
use crate::binary::views;
use crate::binary::{Error, Id, Instruction, Problem, TypeId, split_string};
use crate::collections::sort_by_key;
use crate::grammar::{Decoration, Op};
use crate::limits;

/// A decoration on an id or on a member of a struct.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AppliedDecoration<'m> {
    /// The decorated id.
    pub target: Id,
    /// The decorated member, if the target is a struct.
    pub member: Option<u32>,
    /// Which decoration it is.
    pub decoration: Decoration,
    /// The words after the decoration: literals, ids or strings, as the grammar says.
    pub parameters: &'m [u32],
    /// The instruction that holds the decoration.
    pub instruction: Instruction<'m>,
    /// The decoration group through which it reaches the target.
    pub group: Option<Id>,
}

impl<'m> AppliedDecoration<'m> {
    /// The first parameter, such as the number of a `Binding`.
    pub fn value(&self) -> Option<u32> {
        self.parameters.first().copied()
    }

    /// The first parameter as a string, such as the text of a `UserSemantic`.
    pub fn string(&self) -> Cow<'m, str> {
        String::from_utf8_lossy(split_string(self.parameters).0)
    }
}

#[derive(Clone, Copy, Debug)]
struct Row {
    key: u64,
    /// It counts only if the key has a member.
    member: u32,
    instruction: u32,
}

impl Row {
    fn new(target: Id, member: Option<u32>, decoration: u32, instruction: u32) -> Self {
        Self { key: key(target, member, decoration), member: member.unwrap_or(0), instruction }
    }
}

/// Orders rows by target, then member, then decoration. Members and decorations that no valid
/// module can have share the last value of their part.
fn key(target: Id, member: Option<u32>, decoration: u32) -> u64 {
    let member = member.map_or(0, |member| member.saturating_add(1));
    u64::from(target.0) << 32 | u64::from(member.min(0xffff) << 16 | decoration.min(0xffff))
}

/// Rows in the order of their keys.
#[derive(Debug, Default)]
struct Table {
    rows: Vec<Row>,
    /// The first row about each id.
    starts: IdMap,
    /// The [`kind_bit`] of every row. Most questions are about decorations that the module has none of.
    kinds: u64,
}

impl Table {
    fn new(module: &Module, mut rows: Vec<Row>) -> Self {
        sort_by_key(&mut rows, |row| row.key);
        rows.shrink_to_fit();
        let mut starts = module.id_map_for(rows.len());
        let mut kinds = 0;
        for (index, row) in rows.iter().enumerate().rev() {
            starts.insert(target_of(row.key), index as u32);
            kinds |= kind_bit(row.key);
        }
        Self { rows, starts, kinds }
    }

    /// The rows from this key on, if its target has any.
    #[inline]
    fn starting_at(&self, key: u64) -> &[Row] {
        let Some(start) = self.starts.get(target_of(key)) else { return &[] };
        let rest = &self.rows[start as usize..];
        &rest[count_below(rest, key)..]
    }

    fn first(&self, key: u64) -> Option<&Row> {
        (self.kinds & kind_bit(key) != 0).then_some(())?;
        self.starting_at(key).first().filter(|row| row.key == key)
    }

    fn of(&self, target: Id, member: Option<u32>) -> &[Row] {
        let rest = self.starting_at(key(target, member, 0));
        &rest[..count_below(rest, key(target, member, u32::MAX).saturating_add(1))]
    }
}

/// Most ids have a few rows, and a large struct has thousands.
#[inline]
fn count_below(rows: &[Row], key: u64) -> usize {
    let near = rows.iter().take(8).position(|row| row.key >= key);
    near.unwrap_or_else(|| rows.partition_point(|row| row.key < key))
}

/// Decorations that are 64 apart share a bit.
fn kind_bit(key: u64) -> u64 {
    1 << (key % 64)
}

fn target_of(key: u64) -> Id {
    Id((key >> 32) as u32)
}

#[derive(Debug, Default)]
pub(super) struct Annotations {
    names: Table,
    decorations: Table,
    pub fault: Option<Error>,
}

impl Annotations {
    pub fn new(module: &Module) -> Self {
        let (mut names, mut decorations, mut group_instructions) = (Vec::new(), Vec::new(), Vec::new());
        for instruction in module.global_instructions() {
            let row =
                |target, member, decoration| Row::new(Id(target), member, decoration, instruction.index());
            match (instruction.opcode(), instruction.operand_words()) {
                (Op::Name, &[target, ..]) => names.push(row(target, None, 0)),
                (Op::MemberName, &[target, member, ..]) => names.push(row(target, Some(member), 0)),
                (Op::GroupDecorate | Op::GroupMemberDecorate, _) => group_instructions.push(instruction),
                _ => {
                    let rows = direct_decoration(instruction)
                        .map(|applied| row(applied.target.0, applied.member, applied.decoration.0));
                    decorations.extend(rows);
                }
            }
        }
        let [names, decorations] = [names, decorations].map(|rows| Table::new(module, rows));
        let mut annotations = Self { names, decorations, fault: None };
        if !group_instructions.is_empty() {
            annotations.apply_groups(module, &group_instructions);
        }
        annotations
    }

    fn apply_groups(&mut self, module: &Module, group_instructions: &[Instruction]) {
        let mut applied = Vec::new();
        let mut words_left = limits::GROUP_DECORATION_WORDS + module.words.len();
        'groups: for &instruction in group_instructions {
            let Some(views::GroupDecorate { group, targets }) = instruction.view() else { continue };
            let decorations = self.decorations.of(group, None);
            let words_per_target = if instruction.opcode() == Op::GroupMemberDecorate { 2 } else { 1 };
            for target in targets.chunks_exact(words_per_target) {
                let sources = decorations.iter().filter_map(|row| module.instruction(row.instruction));
                let Some(rest) = words_left.checked_sub(sources.map(Instruction::word_count).sum()) else {
                    self.fault = Some(Problem::TooManyGroupDecorations.at(instruction.position()));
                    break 'groups;
                };
                words_left = rest;
                let (target, member) = (Id(target[0]), target.get(1).copied());
                let retarget = |row: &Row| Row::new(target, member, row.key as u32, row.instruction);
                applied.extend(decorations.iter().map(retarget));
            }
        }
        self.decorations.rows.append(&mut applied);
        self.decorations = Table::new(module, std::mem::take(&mut self.decorations.rows));
    }
}

/// What a decorating instruction says, before any group passes it on.
fn direct_decoration(instruction: Instruction<'_>) -> Option<AppliedDecoration<'_>> {
    let (target, member, decoration, parameters) = match instruction.view() {
        Some(views::Decorate { target, decoration, parameters }) => (target, None, decoration, parameters),
        None => {
            let views::MemberDecorate { target, member, decoration, parameters } = instruction.view()?;
            (target.into(), Some(member), decoration, parameters)
        }
    };
    Some(AppliedDecoration { target, member, decoration, parameters, instruction, group: None })
}

impl Module {
    /// The name that `OpName` gives an id, or else that debug information does. An empty name counts as none.
    pub fn name(&self, id: impl Into<Id>) -> Option<Cow<'_, str>> {
        let id = id.into();
        let given = self
            .renames
            .binary_search_by_key(&id, |(id, _)| *id)
            .ok()
            .map(|index| Cow::from(&self.renames[index].1));
        given.or_else(|| self.find_name(id, None)).or_else(|| self.debug_name(id))
    }

    /// Gives an id a name that [`Self::name`] and every later answer use. An empty one takes that back.
    /// The binary and its disassembly stay as they are.
    pub fn rename(&mut self, id: Id, name: &str) {
        let name: String = name.trim().chars().take(limits::DESCRIPTION_BYTES).collect();
        self.renames.retain(|(other, _)| *other != id);
        if !name.is_empty() {
            self.renames.insert(self.renames.partition_point(|(other, _)| *other < id), (id, name));
        }
        self.cache = Default::default();
    }

    pub(crate) fn renames(&self) -> impl Iterator<Item = (Id, &str)> {
        self.renames.iter().map(|(id, name)| (*id, name.as_str()))
    }

    /// The name that `OpMemberName` gives a member of a struct, or else that debug information does.
    /// An empty name counts as none.
    pub fn member_name(&self, id: TypeId, member: u32) -> Option<Cow<'_, str>> {
        self.find_name(id.into(), Some(member)).or_else(|| self.debug_member_name(id, member))
    }

    fn find_name(&self, id: Id, member: Option<u32>) -> Option<Cow<'_, str>> {
        let row = self.annotations.names.first(key(id, member, 0))?;
        let instruction = self.instruction(row.instruction)?;
        let of_member = || Some(instruction.view::<views::MemberName>()?.name);
        let name = instruction.view::<views::Name>().map(|it| it.name).or_else(of_member)?;
        (!name.0.is_empty()).then(|| name.decode())
    }

    /// The decorations on an id itself, those from groups included.
    pub fn decorations(&self, id: impl Into<Id>) -> impl Iterator<Item = AppliedDecoration<'_>> {
        self.resolve_all(self.annotations.decorations.of(id.into(), None))
    }

    /// The decorations on a member of a struct, those from groups included.
    pub fn member_decorations(&self, id: TypeId, member: u32) -> impl Iterator<Item = AppliedDecoration<'_>> {
        self.resolve_all(self.annotations.decorations.of(id.into(), Some(member)))
    }

    /// The first decoration of this kind on an id.
    pub fn decoration(&self, id: impl Into<Id>, decoration: Decoration) -> Option<AppliedDecoration<'_>> {
        self.find_decoration(key(id.into(), None, decoration.0))
    }

    /// The first decoration of this kind on a member of a struct.
    pub fn member_decoration(
        &self,
        id: TypeId,
        member: u32,
        decoration: Decoration,
    ) -> Option<AppliedDecoration<'_>> {
        self.find_decoration(key(id.into(), Some(member), decoration.0))
    }

    /// Every decoration, by target and then by member.
    pub(crate) fn all_decorations(&self) -> impl Iterator<Item = AppliedDecoration<'_>> {
        self.resolve_all(&self.annotations.decorations.rows)
    }

    /// Those of one kind.
    pub(crate) fn decorations_with(
        &self,
        decoration: Decoration,
    ) -> impl Iterator<Item = AppliedDecoration<'_>> {
        let rows = self.annotations.decorations.rows.iter();
        rows.filter(move |row| u32::from(row.key as u16) == decoration.0).filter_map(|row| self.resolve(row))
    }

    /// The number of `OpName`s and `OpMemberName`s.
    pub(crate) fn name_count(&self) -> usize {
        self.annotations.names.rows.len()
    }

    #[inline(never)]
    fn find_decoration(&self, key: u64) -> Option<AppliedDecoration<'_>> {
        self.resolve(self.annotations.decorations.first(key)?)
    }

    fn resolve_all<'m>(&'m self, rows: &'m [Row]) -> impl Iterator<Item = AppliedDecoration<'m>> {
        rows.iter().filter_map(|row| self.resolve(row))
    }

    fn resolve(&self, row: &Row) -> Option<AppliedDecoration<'_>> {
        let direct = direct_decoration(self.instruction(row.instruction)?)?;
        let target = target_of(row.key);
        let group = (direct.target != target).then_some(direct.target);
        let member = (row.key as u32 >> 16 != 0).then_some(row.member);
        Some(AppliedDecoration { target, member, group, ..direct })
    }
}
