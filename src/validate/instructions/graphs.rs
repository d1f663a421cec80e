//! Graphs of operations on tensors.

use super::expect::*;
use super::facts::KnownType;
use super::subject::{Operand, Subject, Typed};
use super::tensors::TENSOR;
use super::types::check_unique;
use crate::binary::{Id, split_string};
use crate::diagnostic::rules::instructions as rules;
use crate::grammar::{Op, StorageClass};

const INTERFACE: Expect = pointer_in(&[StorageClass::UniformConstant]).variable();

signatures! { Op:
    TypeGraphARM (LITERAL, TYPE.repeated()), then(check_type);
    GraphConstantARM () -> TENSOR, then(|subject| check_once(subject, vec![subject.operand(0)?.word], "id"));
    GraphARM () -> declared_by(Op::TypeGraphARM);
    GraphEntryPointARM (), then(check_entry_point);
    GraphInputARM (INT32.repeated()), then(|subject| check_port(subject.result()?, subject.operand(0)?));
    GraphSetOutputARM (ANY, INT32.repeated()), then(|subject| check_port(subject.operand(0)?.value()?, subject.operand(1)?));
}

fn check_once(subject: &Subject, key: Vec<u32>, what: &str) -> Option<()> {
    let Some(first) = subject.earlier(key) else { return Some(()) };
    let message = format!("{subject} has the same {what} as an earlier one");
    let finding = subject.check.finding(&rules::GRAPH_DUPLICATE, subject.instruction, message);
    subject.check.report(finding.related(first, "The earlier one"));
    None
}

fn check_type(subject: &Subject) -> Option<()> {
    let ([input_count], ports) = (subject.operands()?, subject.all_operands().skip(1));
    let expected = format_args!("below {}, which leaves an output", ports.len());
    input_count.literal_is(&rules::TYPE_PARAMETER, (input_count.word as usize) < ports.len(), expected)?;
    for port in ports {
        let port = port.as_type()?;
        let tensor = if port.ty.is_array() { port.ty.element()? } else { port.ty };
        port.is(tensor.opcode == Op::TypeTensorARM, "a tensor or an array of tensors")?;
    }
    check_unique(subject)
}

/// The types of a graph's inputs and of its outputs.
fn ports(graph_type: KnownType<'_>) -> Option<(&[u32], &[u32])> {
    let (&input_count, types) =
        graph_type.parameters().split_first().filter(|_| graph_type.opcode == Op::TypeGraphARM)?;
    types.split_at_checked(input_count as usize)
}

fn check_entry_point(subject: &Subject) -> Option<()> {
    let ([graph], check) = (subject.operands()?, subject.check);
    let (inputs, outputs) = ports(check.known_type(graph.made_by(Op::GraphARM)?.result_type()?)?)?;
    let [_, name_and_interface @ ..] = subject.instruction.operand_words() else { return None };
    let given = split_string(name_and_interface).1.len();
    let wanted = inputs.len() + outputs.len();
    let complaint = format_args!("lists {given} variables, but {graph} has {wanted} inputs and outputs");
    graph.ensure(&rules::ARGUMENT_COUNT, given == wanted, complaint)?;
    let variables = subject.all_operands().skip(subject.all_operands().len() - given);
    for (variable, &port) in variables.zip(inputs.iter().chain(outputs)) {
        let (variable, port) = (variable.expect(INTERFACE)?, check.known_type(Id(port))?);
        variable.is(
            variable.ty.element()? == port,
            format_args!("a pointer to {port}, as the type of {graph} says"),
        )?;
    }
    Some(())
}

/// `data` is the input or output that `index`, and any element index after it, select.
fn check_port(data: Typed, index: Operand) -> Option<()> {
    let (subject, is_input) = (data.subject, data.subject.opcode == Op::GraphInputARM);
    let graph = subject.function()?;
    let (inputs, outputs) = ports(subject.check.known_type(graph.result_type()?)?)?;
    let (types, rule) =
        if is_input { (inputs, &rules::GRAPH_INPUT_INDEX) } else { (outputs, &rules::GRAPH_OUTPUT_INDEX) };
    [Some(index), index.next()]
        .into_iter()
        .flatten()
        .try_for_each(|index| index.advisory().constant(rule))?;
    index.value_is(
        &rules::INDEX_RANGE,
        |index| index < types.len() as u64,
        format_args!("below {}", types.len()),
    )?;
    let mut key = vec![graph.index(), index.integer()? as u32];
    let mut port = subject.check.known_type(Id(*types.get(index.integer()? as usize)?))?;
    if let Some(element) = index.next() {
        element.ensure(
            &rules::INDEX_RANGE,
            port.is_array(),
            format_args!("indexes into {port}, which is not an array"),
        )?;
        let is_inside = |index| port.count.is_none_or(|count| index < count.into());
        element.value_is(&rules::INDEX_RANGE, is_inside, format_args!("an index into {port}"))?;
        key.push(element.integer()? as u32);
        port = port.element()?;
    }
    data.has_type(port, "as the type of the graph says")?;
    check_once(subject, key, "indexes")
}
