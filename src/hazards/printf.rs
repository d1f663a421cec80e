//! Whether the format of a `DebugPrintf`, or of OpenCL's `printf`, fits its arguments.

use crate::binary::{Id, Instruction, views};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::rules::hazards::PRINTF_ARGUMENTS;
use crate::grammar::{DebugPrintf, Kind, Op, OpenClStd};
use crate::limits;
use crate::module::{ConstantValue, Module, Type};

/// The operands before the first argument: result type, result, set, number and format.
const LEADING_OPERANDS: usize = 5;

pub(super) fn check(module: &Module, findings: &mut Vec<Diagnostic>) {
    let mut imports = module
        .instructions()
        .take_while(|found| found.opcode() != Op::MemoryModel)
        .filter_map(Instruction::view);
    if !imports.any(|views::ExtInstImport { name }| {
        matches!(Kind::imported_as(&name.decode()), Some(Kind::DebugPrintf | Kind::OpenClStd))
    }) {
        return;
    }
    module.instructions().scan_each(|instruction| {
        if findings.len() <= limits::LISTED_FAULTS {
            findings.extend(check_call(module, instruction).map(|finding| finding.at(instruction)));
        }
    });
}

fn check_call(module: &Module, instruction: Instruction) -> Option<Diagnostic> {
    let (set, number) = module.extended_instruction(instruction)?;
    let (&format_id, arguments) = instruction.view::<views::ExtInst>()?.operands.split_first()?;
    let (format, definition) = match set {
        Kind::DebugPrintf if DebugPrintf(number) == DebugPrintf::DebugPrintf => {
            let definition = module.definition(format_id)?;
            let is_short = definition.word_count() * 4 <= limits::FORMAT_BYTES;
            (Some(definition).filter(|_| is_short)?.view::<views::String>()?.text.0.to_vec(), definition)
        }
        Kind::OpenClStd if OpenClStd(number) == OpenClStd::printf => constant_string(module, format_id)?,
        _ => return None,
    };
    let (argument, message) = first_mismatch(module, &format, arguments, set == Kind::OpenClStd)?;
    let operand = argument.map_or(LEADING_OPERANDS - 1, |index| LEADING_OPERANDS + index);
    Some(
        Diagnostic::new(&PRINTF_ARGUMENTS, message)
            .on_operand(operand as u32)
            .related(definition, "This is the format"),
    )
}

/// The text that a pointer to the start of a constant array leads to, and that array's variable.
fn constant_string(module: &Module, pointer: Id) -> Option<(Vec<u8>, Instruction<'_>)> {
    let variable = module.variable(module.pointer_root(pointer))?;
    let ConstantValue::Composite(array) = &module.constant(variable.initializer?)?.value else { return None };
    let elements = Some(array.elements()).filter(|elements| elements.len() <= limits::FORMAT_BYTES)?;
    let bytes = elements.iter().map_while(|element| match element {
        ConstantValue::Number(number) if number.unsigned() != 0 => Some(number.unsigned() as u8),
        _ => None,
    });
    Some((bytes.collect(), module.definition(variable.id)?))
}

/// What is wrong, and with which argument.
fn first_mismatch(
    module: &Module,
    format: &[u8],
    arguments: &[Id],
    is_opencl: bool,
) -> Option<(Option<usize>, String)> {
    let specifiers = specifiers(format, is_opencl);
    if let Some(unknown) = specifiers.iter().find(|specifier| specifier.expected.is_none()) {
        let text = String::from_utf8_lossy(unknown.text);
        return Some((
            None,
            format!("The format has \"{text}\", which is not a specifier. Write %% for a percent sign"),
        ));
    }
    if specifiers.len() != arguments.len() {
        let count = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let (wanted, given) = (count(specifiers.len(), "specifier"), count(arguments.len(), "argument"));
        let extra = Some(specifiers.len()).filter(|&first| first < arguments.len());
        return Some((
            extra,
            format!("The format has {wanted}, but is given {given}. Give one argument for each specifier"),
        ));
    }
    specifiers.iter().zip(arguments).enumerate().find_map(|(index, (specifier, &argument))| {
        let type_id = module.type_of(argument)?;
        let (scalar, count) = match module.get_type(type_id)? {
            Type::Vector { component, count } => (module.get_type(component)?, count),
            other => (other, 1),
        };
        let (expected, right) = match scalar {
            Type::Float { .. } => (Expected::Float, "f"),
            Type::Int { width: 64, signed } => {
                (Expected::Long, if signed && is_opencl { "ld" } else { "lu" })
            }
            Type::Int { signed, .. } => (Expected::Integer, if signed { "d" } else { "u" }),
            Type::Bool => (Expected::Integer, "u"),
            Type::Pointer { .. } => (Expected::Pointer, "p"),
            _ => {
                return Some((
                    Some(index),
                    format!(
                        "Argument {} is a {}, which cannot be printed",
                        index + 1,
                        module.type_name(type_id)
                    ),
                ));
            }
        };
        // An address may be held as an integer, and printed as one.
        let is_address = matches!(
            (specifier.expected?, expected),
            (Expected::Pointer, Expected::Long) | (Expected::Long, Expected::Pointer)
        );
        let is_ambiguous = specifier.may_be_long && expected == Expected::Long;
        if (specifier.expected == Some(expected) || is_address || is_ambiguous)
            && specifier.components == count
        {
            return None;
        }
        let vector = if count > 1 { format!("v{count}") } else { String::new() };
        let (text, given) = (String::from_utf8_lossy(specifier.text), module.type_name(type_id));
        Some((
            Some(index),
            format!(
                "{text} does not fit argument {}, whose type is {given}. Use %{vector}{right}",
                index + 1
            ),
        ))
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Expected {
    Integer,
    Long,
    Float,
    Pointer,
}

struct Specifier<'f> {
    text: &'f [u8],
    /// `None` if the conversion is not known.
    expected: Option<Expected>,
    components: u32,
    /// `DebugPrintf` also takes `%ul`, which may as well be `%u` before a letter.
    may_be_long: bool,
}

/// Each is `%`, flags, width and precision, `v` and a number of components, a length, and a conversion.
fn specifiers(mut format: &[u8], is_opencl: bool) -> Vec<Specifier<'_>> {
    fn take<'f>(text: &mut &'f [u8], set: &[u8]) -> &'f [u8] {
        let (taken, rest) = text.split_at(text.iter().take_while(|byte| set.contains(byte)).count());
        *text = rest;
        taken
    }
    let mut found = Vec::new();
    while let Some(percent) = memchr::memchr(b'%', format) {
        let start = &format[percent..];
        format = &start[1..];
        if let [b'%', rest @ ..] = format {
            format = rest;
            continue;
        }
        take(&mut format, b"-+ #0123456789.");
        let mut components = 1;
        if let [b'v', rest @ ..] = format {
            format = rest;
            components = String::from_utf8_lossy(take(&mut format, b"0123456789")).parse().unwrap_or(0);
            take(&mut format, b"0123456789.");
        }
        let is_long = matches!(take(&mut format, b"hl"), b"l" | b"ll");
        let conversion = format.split_off_first();
        let expected = match conversion {
            _ if components == 0 => None,
            Some(b'd' | b'i' | b'o' | b'u' | b'x' | b'X') => {
                Some(if is_long { Expected::Long } else { Expected::Integer })
            }
            Some(b'a' | b'A' | b'e' | b'E' | b'f' | b'F' | b'g' | b'G') => Some(Expected::Float),
            Some(b'c') if is_opencl => Some(Expected::Integer),
            Some(b'p' | b's') => Some(Expected::Pointer),
            _ => None,
        };
        let may_be_long = !is_opencl && conversion == Some(&b'u') && format.starts_with(b"l");
        found.push(Specifier {
            text: &start[..start.len() - format.len()],
            expected,
            components,
            may_be_long,
        });
    }
    found
}
