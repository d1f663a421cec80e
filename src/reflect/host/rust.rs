//! Writes host structs in Rust.

use std::fmt::{Display, Formatter, Result};

use super::shape::{Field, HostStruct, Shape};

pub(super) struct Source<'a>(pub &'a [HostStruct]);

impl Display for Source<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        for (index, host_struct) in self.0.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "\n" })?;
            write_struct(f, host_struct)?;
            write_assertions(f, host_struct)?;
        }
        Ok(())
    }
}

fn write_struct(f: &mut Formatter, host_struct: &HostStruct) -> Result {
    for omission in &host_struct.omissions {
        writeln!(f, "// {omission}")?;
    }
    match host_struct.packing() {
        Some(packing) => writeln!(f, "#[repr(C, packed({packing}))]")?,
        None => writeln!(f, "#[repr(C)]")?,
    }
    writeln!(f, "#[derive(Clone, Copy, Debug)]\n#[allow(nonstandard_style)]")?;
    writeln!(f, "pub struct {} {{", host_struct.name)?;
    for Field { name, shape, comment, .. } in &host_struct.fields {
        let comment = comment.as_ref().map(|comment| format!(" // {comment}")).unwrap_or_default();
        writeln!(f, "    pub {name}: {},{comment}", type_text(shape))?;
    }
    writeln!(f, "}}")
}

fn write_assertions(f: &mut Formatter, host_struct: &HostStruct) -> Result {
    let HostStruct { name, size, .. } = host_struct;
    writeln!(f, "const _: () = {{")?;
    for Field { name: field, offset, shape, .. } in host_struct.members() {
        writeln!(f, "    assert!(::core::mem::offset_of!({name}, {field}) == {offset});")?;
        if let Some(element) = shape.runtime_element() {
            writeln!(
                f,
                "    assert!(::core::mem::size_of::<{}>() == {});",
                type_text(&element),
                element.size()
            )?;
        }
    }
    writeln!(f, "    assert!(::core::mem::size_of::<{name}>() == {size});\n}};")
}

fn type_text(shape: &Shape) -> String {
    shape.lengths.iter().fold(shape.element_name(), |inner, length| format!("[{inner}; {length}]"))
}
