//! Blocks as statements, with their phis as assignments on the branches that lead to them.

use rustc_hash::{FxHashMap, FxHashSet};
use typed_index_collections::TiVec;

use crate::analysis::ControlFlow;
use crate::binary::{BlockIndex, Id, Instruction, views};
use crate::code::lift::Lifter;
use crate::code::tree::{Expression, Local, Origin, Statement, StatementKind, ValueType};
use crate::grammar::Op;
use crate::module::Module;

#[derive(Default)]
pub(super) struct Block {
    pub statements: Vec<Statement>,
    pub exit: Exit,
    /// The terminator.
    pub origin: Origin,
}

#[derive(Default)]
pub(super) enum Exit {
    #[default]
    None,
    Jump(Edge),
    /// A condition, and the edges for true and false.
    Fork(Expression, [Edge; 2]),
    /// A selector, and one edge for each target.
    Switch(Expression, Vec<Edge>),
}

pub(super) struct Edge {
    /// `None` if the label is no block of the function.
    pub target: Option<BlockIndex>,
    pub label: Id,
    /// What gives the target's phis their values.
    pub copies: Vec<Statement>,
    /// The cases of a switch that take it. `None` is the default.
    pub cases: Vec<Option<Expression>>,
}

impl Exit {
    pub fn parts(&self) -> (Option<&Expression>, &[Edge]) {
        match self {
            Self::None => (None, &[]),
            Self::Jump(edge) => (None, std::slice::from_ref(edge)),
            Self::Fork(condition, edges) => (Some(condition), edges),
            Self::Switch(selector, edges) => (Some(selector), edges),
        }
    }

    pub fn parts_mut(&mut self) -> (Option<&mut Expression>, &mut [Edge]) {
        match self {
            Self::None => (None, &mut []),
            Self::Jump(edge) => (None, std::slice::from_mut(edge)),
            Self::Fork(condition, edges) => (Some(condition), edges),
            Self::Switch(selector, edges) => (Some(selector), edges),
        }
    }
}

/// The phis and values of each edge, by the labels that it leaves and enters.
type Incoming<'m> = FxHashMap<(Id, Id), Vec<(Instruction<'m>, Id)>>;

pub(super) fn lift<'m>(
    module: &'m Module,
    flow: &ControlFlow,
    lifter: &mut Lifter<'m>,
) -> TiVec<BlockIndex, Block> {
    let mut blocks: TiVec<BlockIndex, Block> = TiVec::with_capacity(flow.blocks.len());
    let mut incoming = Incoming::default();
    for block in &flow.blocks {
        let instructions = module.instructions_in(block.instructions.clone());
        for phi in instructions.clone() {
            for &[value, from] in phi.view::<views::Phi>().map_or(&[][..], |view| view.incoming) {
                incoming.entry((from, block.label)).or_default().push((phi, value));
            }
        }
        blocks.push(Block {
            statements: lifter.block(instructions),
            exit: Exit::None,
            origin: block.terminator,
        });
    }
    let mut linker = Linker { module, flow, lifter, incoming };
    for (index, block) in blocks.iter_mut_enumerated() {
        let exit = block.origin.map(|terminator| linker.exit(index, module.at(terminator)));
        match exit {
            Some(Some(exit)) => block.exit = exit,
            Some(None) => block.statements.push(comment("This branch is malformed.", block.origin)),
            None => block.statements.push(comment("This block has no terminator.", None)),
        }
    }
    blocks
}

fn comment(text: &str, origin: Origin) -> Statement {
    StatementKind::Comment(text.into()).at(origin)
}

struct Linker<'a, 'm> {
    module: &'m Module,
    flow: &'a ControlFlow,
    lifter: &'a mut Lifter<'m>,
    incoming: Incoming<'m>,
}

impl Linker<'_, '_> {
    fn exit(&mut self, from: BlockIndex, terminator: Instruction) -> Option<Exit> {
        Some(match terminator.opcode() {
            Op::Branch => Exit::Jump(self.edge(from, terminator.view::<views::Branch>()?.target)),
            Op::BranchConditional => {
                let views::BranchConditional { condition, if_true, if_false } = terminator.view()?;
                if if_true == if_false {
                    return Some(Exit::Jump(self.edge(from, if_true)));
                }
                Exit::Fork(
                    self.lifter.value(condition.0),
                    [if_true, if_false].map(|label| self.edge(from, label)),
                )
            }
            Op::Switch => {
                let views::Switch { selector, default } = terminator.view()?;
                let mut selector = self.lifter.value(selector.0);
                let own_type = selector.value_type;
                // GLSL switches on nothing narrower.
                if own_type.format().is_some_and(|format| format.width() < 32) {
                    selector = selector.converted(ValueType::INT.with_sign(own_type.sign()?));
                }
                let literals = self.module.switch_cases(terminator).map(|(number, label)| {
                    (Some(Expression::literal(number.bits, own_type).converted(selector.value_type)), label)
                });
                let (mut edges, mut positions) = (Vec::new(), FxHashMap::default());
                for (case, label) in literals.chain([(None, default)]) {
                    let position = *positions.entry(label).or_insert(edges.len());
                    if position == edges.len() {
                        edges.push(self.edge(from, label));
                    }
                    edges[position].cases.push(case);
                }
                Exit::Switch(selector, edges)
            }
            _ => Exit::None,
        })
    }

    fn edge(&mut self, from: BlockIndex, label: Id) -> Edge {
        let target = self.flow.block_labelled(self.module, label);
        let phis = self.incoming.remove(&(self.flow.blocks[from].label, label)).unwrap_or_default();
        // Only a branch to an earlier block can close a loop.
        let may_repeat = target.is_some_and(|target| target <= from);
        Edge { target, label, copies: self.copies(phis, may_repeat), cases: Vec::new() }
    }

    /// Phis take their values all at once. So a value that reads a phi which is assigned before it is put
    /// aside first. The order in which the values were computed lets most of them be computed in place.
    fn copies(&mut self, mut phis: Vec<(Instruction, Id)>, may_repeat: bool) -> Vec<Statement> {
        let module = self.module;
        phis.sort_by_key(|&(_, value)| module.definition(value).map(Instruction::index));
        let (mut saved, mut copies, mut assigned) = (Vec::new(), Vec::new(), FxHashSet::default());
        for (phi, source) in phis {
            let Some(id) = phi.result_id() else { continue };
            let local = self.lifter.local_for(id);
            self.lifter.locals[local].outlives_iteration |= may_repeat;
            if source == id || module.definition(source).is_some_and(|found| found.opcode() == Op::Undef) {
                continue;
            }
            let (mut value, value_type) = (self.lifter.value(source.0), self.lifter.locals[local].value_type);
            if value.any(&|node| node.as_local().is_some_and(|read| assigned.contains(&read))) {
                let held = Local { value_type, purpose: Some("previous"), ..Local::default() };
                let held = Expression::local(self.lifter.locals.push_and_get_key(held), value_type);
                saved.push(Statement::assign(held.clone(), std::mem::replace(&mut value, held), None));
            }
            assigned.insert(local);
            copies.push(Statement::assign(Expression::local(local, value_type), value, Some(phi.key())));
        }
        saved.append(&mut copies);
        saved
    }
}
