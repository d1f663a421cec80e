//! Writes host structs in C.

use std::fmt::{Display, Formatter, Result};

use super::shape::{Element, Field, HostStruct, Shape};

pub(super) struct Source<'a>(pub &'a [HostStruct]);

impl Display for Source<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        writeln!(f, "#include <assert.h>\n#include <stddef.h>\n#include <stdint.h>")?;
        for host_struct in self.0 {
            writeln!(f)?;
            for omission in &host_struct.omissions {
                writeln!(f, "// {omission}")?;
            }
            let name = &host_struct.name;
            // C has no struct of size 0.
            match &host_struct.fields[..] {
                [] => writeln!(f, "typedef struct {name} {name}; // Empty")?,
                [only] if host_struct.size == 0 => write_field(f, "typedef ", name, only)?,
                _ => write_struct(f, host_struct)?,
            }
            if let Some(element) = host_struct.fields.last().and_then(|last| last.shape.runtime_element()) {
                let (element, stride) = (declaration(&element, ""), element.size());
                writeln!(f, "static_assert(sizeof({}) == {stride}, \"stride\");", element.trim_end())?;
            }
        }
        Ok(())
    }
}

fn write_struct(f: &mut Formatter, host_struct: &HostStruct) -> Result {
    let HostStruct { name, size, fields, .. } = host_struct;
    let packing = host_struct.packing();
    if let Some(packing) = packing {
        writeln!(f, "#pragma pack(push, {packing})")?;
    }
    writeln!(f, "typedef struct {name} {{")?;
    for field in fields {
        write_field(f, "    ", &field.name, field)?;
    }
    writeln!(f, "}} {name};")?;
    if packing.is_some() {
        writeln!(f, "#pragma pack(pop)")?;
    }
    for Field { name: field, offset, .. } in host_struct.members() {
        writeln!(f, "static_assert(offsetof({name}, {field}) == {offset}, \"offset\");")?;
    }
    writeln!(f, "static_assert(sizeof({name}) == {size}, \"size\");")
}

fn write_field(f: &mut Formatter, start: &str, name: &str, field: &Field) -> Result {
    write!(f, "{start}{};", declaration(&field.shape, name))?;
    match &field.comment {
        Some(comment) => writeln!(f, " // {comment}"),
        None => writeln!(f),
    }
}

fn declaration(shape: &Shape, name: &str) -> String {
    let element = match (&shape.element, shape.element_size * 8) {
        (Element::Signed, bits) => format!("int{bits}_t"),
        (Element::Unsigned, bits) => format!("uint{bits}_t"),
        (Element::Float, 32) => "float".into(),
        (Element::Float, _) => "double".into(),
        // With the keyword, C++ too accepts a field that has the name of its type.
        (Element::Struct(name), _) => format!("struct {name}"),
    };
    let brackets = |&length: &u64| if length == 0 { "[]".into() } else { format!("[{length}]") };
    format!("{element} {name}{}", shape.lengths.iter().rev().map(brackets).collect::<String>())
}
