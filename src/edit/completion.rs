//! What the grammar allows at a position in assembly.

use serde::Serialize;

use crate::grammar::{Category, Entry, Kind, OperandSpec, Quantifier};
use crate::text::assemble::{SyntaxError, Token, Tokens, instruction_tokens};

/// A word that can be written.
#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct Completion {
    pub label: String,
    /// An id's definition, or the operands that follow a name.
    pub detail: String,
}

/// The words that fit between `before` and `after`. An instruction is taken to fill one line.
pub(crate) fn completions(before: &str, after: &str) -> Vec<Completion> {
    let line = before.rsplit('\n').next().unwrap_or_default();
    let mut tokens: Vec<_> = Tokens::new(line.as_bytes()).collect();
    let rest = &line[tokens.last().map_or(0, |last| last.span().end)..];
    let is_in_string = rest.is_empty() && tokens.last().is_some_and(|last| last.text.starts_with(b"\""));
    if is_in_string || rest.contains(';') {
        return Vec::new();
    }
    // A mask goes on after its `|`.
    tokens.pop_if(|_| rest.is_empty());
    let has_result = tokens.first().is_some_and(|first| first.is_assigned);
    let [opcode, operands @ ..] = &tokens[usize::from(has_result)..] else {
        let fits = |entry: &Entry| entry.operands().iter().any(|it| it.kind == Kind::IdResult) == has_result;
        return Kind::Op.entries().filter(fits).map(|entry| named(entry, "")).collect();
    };
    let text = Text([before, after]);
    let Some((kind, set)) = text.expected(opcode, operands) else { return Vec::new() };
    match kind {
        Kind::LiteralExtInstInteger => {
            set.into_iter().flat_map(Kind::entries).map(|it| named(it, "")).collect()
        }
        Kind::LiteralSpecConstantOpInteger => Kind::Op.entries().map(|it| named(it, "Op")).collect(),
        Kind::IdResultType => text.ids(|opcode| opcode.starts_with(b"OpType")),
        _ if matches!(kind.category(), Category::Id | Category::Composite) => text.ids(|_| true),
        _ => kind.entries().map(|entry| named(entry, "")).collect(),
    }
}

fn named(entry: Entry, prefix: &str) -> Completion {
    let operand = |spec: &OperandSpec| match spec.quantifier {
        Quantifier::One => spec.name().into(),
        Quantifier::Optional => format!("[{}]", spec.name()),
        Quantifier::Any => format!("{}…", spec.name()),
    };
    let operands: Vec<_> = written_operands(entry).map(operand).collect();
    Completion { label: entry.name().trim_start_matches(prefix).into(), detail: operands.join(", ") }
}

/// The result stands before the opcode.
fn written_operands(entry: Entry) -> impl DoubleEndedIterator<Item = &'static OperandSpec> {
    entry.operands().iter().filter(|spec| spec.kind != Kind::IdResult)
}

/// The text before and after the cursor.
struct Text<'t>([&'t str; 2]);

impl<'t> Text<'t> {
    /// The kind of the operand that follows `operands`, and the instruction set that they last named.
    fn expected(&self, opcode: &Token, operands: &[Token]) -> Option<(Kind, Option<Kind>)> {
        let entry_named = |kind: Kind, name: &[u8]| kind.entry_named(str::from_utf8(name).ok()?);
        let mut pending: Vec<_> = written_operands(entry_named(Kind::Op, opcode.text)?).rev().collect();
        let mut set = None;
        for token in operands {
            let spec = pending.pop()?;
            pending.extend(Some(spec).filter(|spec| spec.quantifier == Quantifier::Any));
            if pending.last().is_some_and(|next| next.kind == Kind::LiteralExtInstInteger) {
                set = self.imported_set(token.text);
            }
            let kind = match spec.kind {
                Kind::LiteralExtInstInteger => set,
                Kind::LiteralSpecConstantOpInteger => return Some((Kind::IdRef, None)),
                kind => Some(kind),
            };
            // The parameters of a mask's bits follow in the order of the bits.
            let names = token.text.split(|&byte| byte == b'|');
            let mut entries: Vec<_> = names.filter_map(|name| entry_named(kind?, name)).collect();
            entries.sort();
            pending.extend(entries.into_iter().flat_map(written_operands).rev());
        }
        Some((pending.last()?.kind, set))
    }

    /// The tokens of each instruction that has a result: that result, the opcode, and its operands.
    fn definitions(&self) -> impl Iterator<Item = impl Iterator<Item = Token<'t>>> {
        self.0.into_iter().map(str::as_bytes).flat_map(|text| {
            let results = Tokens::new(text).filter(|token| token.is_assigned);
            results.map(move |result| instruction_tokens(text, result.byte_offset))
        })
    }

    fn imported_set(&self, id: &[u8]) -> Option<Kind> {
        let name = self.definitions().find_map(|mut tokens| {
            tokens.next().filter(|result| result.text == id)?;
            tokens.last()
        })?;
        Kind::imported_as(str::from_utf8(name.text).ok()?.trim_matches('"'))
    }

    fn ids(&self, has_fitting_opcode: fn(&[u8]) -> bool) -> Vec<Completion> {
        const SHOWN_OPERANDS: usize = 3;
        let completion = |mut tokens: std::iter::Take<_>| {
            let result: Token = tokens.next()?;
            let opcode = tokens.next().filter(|opcode: &Token| has_fitting_opcode(opcode.text))?;
            let words: Vec<_> =
                [opcode].into_iter().chain(tokens).map(|it| SyntaxError::excerpt(it.text)).collect();
            Some(Completion { label: String::from_utf8_lossy(result.text).into(), detail: words.join(" ") })
        };
        self.definitions().map(|tokens| tokens.take(2 + SHOWN_OPERANDS)).filter_map(completion).collect()
    }
}
