//! Shapes that would overflow the stack or take quadratic time, and random control flow.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use spirv_inspector::DecompileOptions;

use super::{Model, module_with};

const COUNT: usize = 5000;

fn repeat(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| text(index) + "\n").collect()
}

/// Each store of the body is in the code once, and each `goto` has one label.
fn assert_whole(model: Model, body: &str) {
    let code = module_with(model, body).decompile(&DecompileOptions::default()).unwrap();
    assert_eq!(code.matches("b = ").count(), body.matches("OpStore %b").count(), "{body}\n{code}");
    let mut labels: Vec<_> = code.lines().filter_map(|line| line.trim().strip_suffix(':')).collect();
    labels.retain(|label| !label.starts_with("case") && *label != "default");
    let mut targets: Vec<_> = code.split("goto ").skip(1).filter_map(|rest| rest.split(';').next()).collect();
    labels.sort_unstable();
    targets.sort_unstable();
    targets.dedup();
    assert_eq!(labels, targets, "{body}\n{code}");
}

#[test]
fn a_long_chain_of_operations_is_cut_into_statements() {
    let chain = repeat(COUNT, |index| format!("%{} = OpNot %uint %{}", index + 1001, index + 1000));
    assert_whole(
        Model::Shader,
        &format!("%1000 = OpLoad %uint %a\n{chain}OpStore %b %{}\nOpReturn", COUNT + 1000),
    );
}

#[test]
fn deep_selections_and_loops_go_on_after_labels() {
    let test = |index| {
        format!("%{} = OpLoad %uint %a\n%{} = OpIEqual %bool %{0} %zero", 1000 + 2 * index, 1001 + 2 * index)
    };
    let closing = |text: &dyn Fn(usize) -> String| repeat(COUNT, |index| text(COUNT - 1 - index));
    let selections = repeat(COUNT, |index| {
        format!(
            "{}\nOpSelectionMerge %m{index} None\nOpBranchConditional %{} %t{index} %m{index}\n%t{index} = OpLabel",
            test(index),
            1001 + 2 * index
        )
    }) + &closing(&|index| {
        format!("OpBranch %m{index}\n%m{index} = OpLabel\nOpStore %b %one")
    });
    let loops = repeat(COUNT, |index| format!("OpBranch %h{index}\n%h{index} = OpLabel\nOpStore %b %one"))
        + &closing(&|index| {
            format!(
                "{}\nOpBranchConditional %{} %h{index} %m{index}\n%m{index} = OpLabel",
                test(index),
                1001 + 2 * index
            )
        });
    assert_whole(Model::Shader, &(selections + "OpReturn"));
    assert_whole(Model::Kernel, &(loops + "OpReturn"));
}

#[test]
fn long_rows_of_exits_and_cases_stay_flat() {
    let exits = repeat(COUNT, |index| {
        format!("OpBranchConditional %true %end %n{index}\n%n{index} = OpLabel\nOpStore %b %one")
    });
    assert_whole(Model::Kernel, &format!("{exits}OpBranch %end\n%end = OpLabel\nOpStore %b %zero\nOpReturn"));
    let targets = repeat(COUNT, |index| format!("{index} %c{index}"));
    let cases =
        repeat(COUNT, |index| format!("%c{index} = OpLabel\nOpStore %b %one\nOpBranch %c{}", index + 1));
    assert_whole(
        Model::Shader,
        &format!(
            "OpSelectionMerge %c{COUNT} None\nOpSwitch %one %c{COUNT} {targets}{cases}%c{COUNT} = OpLabel\nOpReturn"
        ),
    );
}

const BLOCKS: usize = 9;

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// The merge instructions name any blocks, so most of these are invalid.
    #[test]
    fn any_graph_is_shown_whole(blocks in prop::array::uniform9((0..5, 0..8, prop::array::uniform5(0..BLOCKS)))) {
        let text = repeat(BLOCKS, |index| {
            let (exit, header, [first, second, third, merge, step]) = blocks[index];
            let header = match header {
                0 => format!("OpSelectionMerge %b{merge} None"),
                1 => format!("OpLoopMerge %b{merge} %b{step} None"),
                _ => String::new(),
            };
            let exit = match exit {
                0 => "OpReturn".into(),
                1 => format!("OpBranch %b{first}"),
                2 => format!("OpSwitch %one %b{first} 1 %b{second} 2 %b{third}"),
                _ => format!("OpBranchConditional %true %b{first} %b{second}"),
            };
            format!("%b{index} = OpLabel\nOpStore %b %one\n{header}\n{exit}")
        });
        assert_whole(Model::Shader, &format!("OpBranch %b0\n{text}"));
    }
}
