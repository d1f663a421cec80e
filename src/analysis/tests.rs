use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::dominators::Dominators;
use super::{Access, ConstructKind, Graph};
use crate::binary::{BlockIndex, FunctionIndex, Id};
use crate::module::Module;

fn open(assembly: &str) -> Module {
    Module::from_bytes(bytemuck::cast_slice(&crate::assemble(assembly).unwrap())).unwrap()
}

/// Whether a path leads from `from` to `to` that does not touch `avoided`.
fn has_path(edges: &[(u32, u32)], from: u32, to: u32, avoided: Option<u32>) -> bool {
    let mut reached = vec![from];
    for _ in edges {
        let next =
            edges.iter().filter(|(a, b)| reached.contains(a) && Some(*a) != avoided && !reached.contains(b));
        reached.extend(next.map(|edge| edge.1).collect::<Vec<_>>());
    }
    reached.contains(&to) && Some(to) != avoided
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), cases: 300, failure_persistence: None, ..Config::default() })]

    #[test]
    fn graphs_agree_with_the_definitions(edges in prop::collection::vec((0..10_u32, 0..10_u32), 0..22)) {
        let typed: Vec<_> = edges.iter().map(|&(from, to)| (BlockIndex(from), BlockIndex(to))).collect();
        let graph = Graph::new(10, &typed);
        let (forward, backward) = (Dominators::forward(&graph), Dominators::backward(&graph));
        let components = graph.components();
        let exits: Vec<_> = (0..10).filter(|&block| edges.iter().all(|edge| edge.0 != block)).collect();
        let can_exit = |block, avoided| exits.iter().any(|&exit| has_path(&edges, block, exit, avoided));
        let always_exits = (0..10).all(|block| can_exit(block, None));
        for (a, b) in (0..10).flat_map(|a| (0..10).map(move |b| (a, b))) {
            let dominates = a == b || has_path(&edges, 0, b, None) && !has_path(&edges, 0, b, Some(a));
            prop_assert_eq!(forward.dominates(BlockIndex(a), BlockIndex(b)), dominates);
            if always_exits {
                prop_assert_eq!(backward.dominates(BlockIndex(a), BlockIndex(b)), !can_exit(b, Some(a)));
            }
            let is_cycle = has_path(&edges, a, b, None) && has_path(&edges, b, a, None);
            prop_assert_eq!(components[a as usize] == components[b as usize], is_cycle);
        }
    }
}

#[test]
fn constructs_nest() {
    let module = open(
        "%void = OpTypeVoid\n%fn = OpTypeFunction %void\n%bool = OpTypeBool\n%true = OpConstantTrue %bool
        %main = OpFunction %void None %fn
        %entry = OpLabel\nOpBranch %loop
        %loop = OpLabel\nOpLoopMerge %after %next None\nOpBranch %if
        %if = OpLabel\nOpSelectionMerge %join None\nOpBranchConditional %true %break %join
        %break = OpLabel\nOpBranch %after
        %join = OpLabel\nOpBranch %next
        %next = OpLabel\nOpBranch %loop
        %after = OpLabel\nOpReturn\nOpFunctionEnd",
    );
    let flow = module.control_flow(FunctionIndex(0));
    let around = |block| flow.constructs().around(block).map(|it| it.kind).collect::<Vec<_>>();
    use ConstructKind::{Continue, Loop, Selection};
    let expected: [&[_]; 7] =
        [&[], &[Loop], &[Selection, Loop], &[Selection, Loop], &[Loop], &[Continue, Loop], &[]];
    assert_eq!(flow.blocks.keys().map(around).collect::<Vec<_>>(), expected);
}

#[test]
fn effects_follow_calls_and_parameters() {
    let module = open(
        "%void = OpTypeVoid\n%int = OpTypeInt 32 1\n%pointer = OpTypePointer Private %int
        %plain = OpTypeFunction %void\n%taking = OpTypeFunction %void %pointer
        %1 = OpVariable %pointer Private\n%2 = OpVariable %pointer Private\n%3 = OpVariable %pointer Private
        %main = OpFunction %void None %plain\n%a = OpLabel\n%call = OpFunctionCall %void %copy %2\nOpReturn\nOpFunctionEnd
        %copy = OpFunction %void None %taking\n%out = OpFunctionParameter %pointer\n%b = OpLabel
        %value = OpLoad %int %1\nOpStore %out %value\nOpReturn\nOpFunctionEnd",
    );
    let of = |function| {
        [1, 2, 3].map(|id| module.effects().of(FunctionIndex(function)).access_to(&module, Id(id)))
    };
    assert_eq!(of(0), [Access::READ, Access::WRITE, Access::NONE]);
    assert_eq!(of(1), [Access::READ, Access::NONE, Access::NONE]);
    assert_eq!(module.effects().of(FunctionIndex(1)).parameters, [Access::WRITE]);
}
