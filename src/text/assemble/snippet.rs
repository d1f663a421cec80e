//! Makes a part of a module readable alone. A literal needs its type, and an extended instruction its set.

use rustc_hash::{FxHashMap, FxHashSet};

use super::tokens::{Token, Tokens};
use super::{SyntaxError, assemble_with_names, names};
use crate::grammar::Kind;
use crate::module::Written;

/// Assembles a snippet, after declarations that stand in for those that it leaves out and needs.
pub(crate) fn assemble_snippet(text: &[u8]) -> Result<(Vec<u32>, Written), SyntaxError> {
    let tokens: Vec<_> = Tokens::new(text).collect();
    let definitions = tokens.windows(3).filter(|run| run[0].is_assigned);
    let first_operands: FxHashMap<_, _> = definitions.map(|run| (run[0].text, run[2].text)).collect();
    let mut defined: FxHashSet<_> = tokens.iter().filter(|it| it.is_assigned).map(|it| it.text).collect();
    let (mut preamble, mut count) = (Vec::new(), 0);
    let mut declare = |id, definition: &[&[u8]]| {
        if defined.insert(id) {
            // On the snippet's first line, so that errors keep their line numbers.
            preamble.extend([id, b" = ", &definition.concat(), b" "].concat());
            count += 1;
        }
    };
    for (index, token) in tokens.iter().enumerate() {
        match (token.text, &tokens[index + 1..]) {
            (b"OpConstant" | b"OpSpecConstant", [result_type, literal, ..]) => {
                declare(result_type.text, &[number_type(result_type.text, literal.text)]);
            }
            (b"OpSwitch", [selector, ..]) => {
                let selector_type = first_operands.get(selector.text).copied().unwrap_or(b"%int");
                declare(selector_type, &[number_type(selector_type, b"-1")]);
                declare(selector.text, &[b"OpUndef ", selector_type]);
            }
            (b"OpExtInst", [_, set, name, ..]) => {
                declare(set.text, &[b"OpExtInstImport \"", set_with(*name).as_bytes(), b"\""]);
            }
            _ => {}
        }
    }
    let (words, mut written) = assemble_with_names(&[&preamble[..], text].concat())?;
    // A comment on the first line now follows the last declaration.
    for comment in written.comments.iter_mut().filter(|comment| comment.instruction < count) {
        (comment.instruction, comment.is_above) = (count, true);
    }
    Ok((words, Written { snippet_start: Some(count), ..written }))
}

/// The type that a name such as `%float` stands for, or else that a literal looks like.
fn number_type(name: &[u8], literal: &[u8]) -> &'static [u8] {
    match name {
        b"%half" => b"OpTypeFloat 16",
        b"%float" => b"OpTypeFloat 32",
        b"%double" => b"OpTypeFloat 64",
        b"%int" => b"OpTypeInt 32 1",
        b"%uint" => b"OpTypeInt 32 0",
        b"%ulong" => b"OpTypeInt 64 0",
        _ if literal.contains(&b'.') => b"OpTypeFloat 32",
        _ => b"OpTypeInt 64 1",
    }
}

/// The import name of the likeliest set that has this instruction.
fn set_with(instruction: Token) -> &'static str {
    let has = |set| names::value(set, instruction.text).is_some();
    match () {
        () if has(Kind::OpenClStd) => "OpenCL.std",
        () if has(Kind::ShaderDebugInfo) => "NonSemantic.Shader.DebugInfo.100",
        () if has(Kind::DebugPrintf) => "NonSemantic.DebugPrintf",
        () => "GLSL.std.450",
    }
}
