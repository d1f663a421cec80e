use super::*;
use crate::limits;

const SHAPES: &str = include_str!("../../../tests/fixtures/flow/shapes.spvasm");
const EVERYTHING: Extent = Extent { nodes: usize::MAX, expanded: &[] };

fn open(assembly: &str) -> Module {
    Module::from_bytes(bytemuck::cast_slice(&crate::assemble(assembly).unwrap())).unwrap()
}

fn index_of(module: &Module, id: u32) -> u32 {
    module.definition(Id(id)).unwrap().index()
}

fn around(module: &Module, kind: GraphKind, id: u32, extent: Extent) -> Graph {
    graph(module, kind, index_of(module, id), extent).unwrap()
}

/// A node's result id. A store has none, and goes by its pointer and by its value if that is numbered.
fn name(module: &Module, node: u32) -> String {
    let instruction = module.instruction(node).unwrap();
    match (instruction.result_id(), instruction.operand_words()) {
        (Some(id), _) => id.0.to_string(),
        (None, &[pointer, value]) if module.constant(Id(value)).is_none() => format!("{pointer}={value}"),
        (None, words) => format!("{}=constant", words[0]),
    }
}

fn edges(kind: GraphKind, id: u32) -> Vec<String> {
    let module = open(SHAPES);
    let text = |edge: &GraphEdge| {
        let (from, to) = (name(&module, edge.from), name(&module, edge.to));
        let arrow = if edge.is_back { "back to" } else { "to" };
        format!("{from} {arrow} {to} {:?} {}", edge.kind, edge.label).trim_end().to_string()
    };
    around(&module, kind, id, EVERYTHING).edges.iter().map(text).collect()
}

fn tags(kind: GraphKind, id: u32) -> Vec<String> {
    let mut found = Vec::new();
    for node in around(&open(SHAPES), kind, id, EVERYTHING).nodes {
        for NodeTag { role, header } in node.tags {
            let header = header.map_or(String::new(), |header| format!(" of {}", header.0));
            found.push(format!("{} {role:?}{header}", node.id.unwrap().0));
        }
    }
    found
}

#[test]
fn control_flow_has_branches_cases_and_declared_structure() {
    let expected = [
        "11 to 15 Branch",
        "15 to 18 True true",
        "15 to 24 Continue",
        "15 to 26 False false",
        "18 to 20 Case -1, 4294967296",
        "18 to 21 Case 3",
        "18 to 23 Case default",
        "20 to 23 Branch",
        "23 to 24 Branch",
        "24 back to 15 Branch",
    ];
    assert_eq!(edges(GraphKind::Control, 25), expected);
    let expected = [
        "11 Entry",
        "15 LoopHeader",
        "18 SwitchHeader",
        "21 Exit",
        "23 Merge of 18",
        "24 Continue of 15",
        "26 Exit",
        "26 Merge of 15",
    ];
    assert_eq!(tags(GraphKind::Control, 10), expected);
}

#[test]
fn an_unreachable_continue_target_still_has_a_back_edge() {
    assert!(edges(GraphKind::Control, 60).contains(&"64 back to 63 Branch".into()));
    assert!(tags(GraphKind::Control, 60).contains(&"64 Unreachable".into()));
}

#[test]
fn a_loop_that_is_not_declared_is_found() {
    assert_eq!(tags(GraphKind::Control, 70), ["71 Entry", "72 LoopHeader", "75 Exit"]);
    assert_eq!(edges(GraphKind::Data, 74), ["73 to 74 Value", "74 back to 73 Value"]);
}

#[test]
fn the_call_graph_counts_calls_and_marks_recursion_and_dead_functions() {
    assert_eq!(edges(GraphKind::Calls, 41), ["10 to 40 Call ×2", "60 back to 60 Call"]);
    assert_eq!(tags(GraphKind::Calls, 41), ["10 Entry", "60 Unreachable", "70 Unreachable"]);
}

#[test]
fn data_flows_round_a_loop_and_out_to_a_global_variable() {
    let expected = [
        "12=constant to 16 Memory",
        "12=constant to 27 Memory",
        "16 to 25 Value",
        "25 to 12=25 Value",
        "12=25 back to 16 Memory",
        "12=25 to 27 Memory",
        "27 to 7=27 Value",
        "7=27 to 7 Memory",
    ];
    assert_eq!(edges(GraphKind::Data, 27), expected);
}

#[test]
fn a_load_gets_only_the_last_store_to_each_member_that_it_reads() {
    let stores = |id: u32| {
        let into_load = |edge: String| Some(edge.strip_suffix(&format!(" to {id} Memory"))?.to_string());
        edges(GraphKind::Data, id).into_iter().filter_map(into_load).collect::<Vec<_>>()
    };
    assert_eq!(stores(48), ["44=46"]);
    assert_eq!(stores(49), ["44=46", "45=47"]);
}

#[test]
fn a_call_that_changes_a_global_variable_is_in_its_data_flow() {
    let module = open(
        "%void = OpTypeVoid %fn = OpTypeFunction %void %float = OpTypeFloat 32 %zero = OpConstant %float 0
        %private = OpTypePointer Private %float %input = OpTypePointer Input %float
        %1 = OpVariable %private Private %2 = OpVariable %input Input
        %main = OpFunction %void None %fn %a = OpLabel
        OpStore %1 %zero %3 = OpFunctionCall %void %add %4 = OpLoad %float %1 OpReturn OpFunctionEnd
        %add = OpFunction %void None %fn %b = OpLabel
        %total = OpLoad %float %1 %n = OpLoad %float %2 %sum = OpFAdd %float %total %n OpStore %1 %sum
        OpReturn OpFunctionEnd",
    );
    let text = |edge: &GraphEdge| format!("{} to {}", name(&module, edge.from), name(&module, edge.to));
    let edges: Vec<_> = around(&module, GraphKind::Data, 4, EVERYTHING).edges.iter().map(text).collect();
    assert_eq!(edges, ["2 to 3", "1=constant to 3", "1=constant to 4", "3 to 4"]);
}

#[test]
fn a_first_value_that_can_survive_is_an_input() {
    assert_eq!(edges(GraphKind::Data, 52), ["43 to 52 Value", "43=constant to 52 Memory"]);
}

#[test]
fn data_flows_from_a_specialization_constant_into_functions() {
    assert_eq!(edges(GraphKind::Data, 5)[..2], ["5 to 6 Value", "6 to 17 Value"]);
}

#[test]
fn what_is_outside_functions_has_no_block_and_a_mode_no_data_flow() {
    let module = open(SHAPES);
    assert_eq!(node_of(&module, GraphKind::Control, index_of(&module, 7)), None);
    assert_eq!(node_of(&module, GraphKind::Data, 0), None);
    assert_eq!(node_of(&module, GraphKind::Calls, u32::MAX), None);
}

/// Blocks %100 to %1099, each branching to the next.
fn chain() -> Module {
    let blocks = String::from_iter((100..1099).map(|id| format!("%{id} = OpLabel OpBranch %{} ", id + 1)));
    open(&format!("%1 = OpFunction %2 None %3 {blocks} %1099 = OpLabel OpReturn OpFunctionEnd"))
}

#[test]
fn a_large_graph_shows_a_neighbourhood_that_can_be_expanded() {
    let module = chain();
    let shown = |expanded: &[u32]| {
        let graph = around(&module, GraphKind::Control, 500, Extent { nodes: 3, expanded });
        assert_eq!((graph.node_count, graph.is_full), (Some(1000), false));
        graph.nodes.iter().map(|node| (node.id.unwrap().0, node.hidden_edges)).collect::<Vec<_>>()
    };
    assert_eq!(shown(&[]), [(499, 1), (500, 0), (501, 1)]);
    let expanded = shown(&[index_of(&module, 501)]);
    assert_eq!((expanded[0], expanded[2], expanded[14]), ((499, 1), (501, 0), (513, 1)));
}

#[test]
fn no_graph_outgrows_the_limit() {
    let graph = around(&chain(), GraphKind::Control, 500, EVERYTHING);
    assert_eq!((graph.nodes.len(), graph.is_full), (limits::GRAPH_NODES, true));
}
