//! Types and constants as short text, in the words of GLSL where it has some.

use std::fmt::Write;

use super::{ConstantValue, ImageType, Module, Type};
use crate::binary::{ConstantId, Id, OperandValue, TypeId};
use crate::grammar::{Dim, FPEncoding, Op};
use crate::limits;

impl Module {
    /// A type as one writes it in a declaration: `vec4`, `Light`, `texture2D[4]`, `ptr<Uniform, mat4>`.
    /// A very long text is cut off.
    pub fn type_name(&self, id: TypeId) -> String {
        let mut writer = Writer { module: self, text: String::new() };
        writer.type_name(id);
        writer.finish()
    }

    /// Like [`Self::type_name`], but a struct comes with all its members:
    /// `struct Light { vec4 position; float radius; }`.
    pub fn type_definition(&self, id: TypeId) -> String {
        let Some(Type::Struct { members }) = self.get_type(id) else { return self.type_name(id) };
        let mut text = format!("struct {} {{ ", self.type_name(id));
        for (member, index) in members.iter().zip(0..) {
            let name = self.member_name(id, index).unwrap_or_else(|| format!("_m{index}").into());
            text += &format!("{} {name}; ", self.type_name(member));
        }
        text + "}"
    }

    /// The name of a Boolean, integer or float type. It needs no constant, so evaluation may call it.
    pub(super) fn scalar_name(&self, id: TypeId) -> Option<String> {
        Some(match self.get_type(id)? {
            Type::Bool => "bool".into(),
            Type::Int { width: 32, signed } => if signed { "int" } else { "uint" }.into(),
            Type::Int { width, signed } => format!("{}int{width}_t", if signed { "" } else { "u" }),
            Type::Float { width: 32, encoding: None } => "float".into(),
            Type::Float { width: 64, encoding: None } => "double".into(),
            Type::Float { encoding: Some(FPEncoding::BFloat16KHR), .. } => "bfloat16_t".into(),
            Type::Float { encoding: Some(FPEncoding::Float8E4M3EXT), .. } => "floate4m3_t".into(),
            Type::Float { encoding: Some(FPEncoding::Float8E5M2EXT), .. } => "floate5m2_t".into(),
            Type::Float { width, .. } => format!("float{width}_t"),
            _ => return None,
        })
    }

    /// A constant's value: `true`, `-1.5`, `(0, 1, 0)`, `null`. A very long text is cut off.
    pub(crate) fn value_text(&self, value: &ConstantValue) -> String {
        let mut writer = Writer { module: self, text: String::new() };
        writer.value(value);
        writer.finish()
    }
}

/// Writes until the text is full. Every step of a walk writes, so that also ends cycles.
struct Writer<'m> {
    module: &'m Module,
    text: String,
}

impl Writer<'_> {
    fn is_full(&self) -> bool {
        self.text.len() > limits::DESCRIPTION_BYTES
    }

    fn finish(mut self) -> String {
        if self.is_full() {
            while self.text.len() > limits::DESCRIPTION_BYTES {
                self.text.pop();
            }
            self.text.push('…');
        }
        self.text
    }

    fn write(&mut self, piece: &str) {
        self.text.push_str(piece);
    }

    fn number(&mut self, number: u32) {
        self.write(itoa::Buffer::new().format(number));
    }

    fn type_name(&mut self, id: TypeId) {
        let module = self.module;
        match module.get_type(id) {
            _ if self.is_full() => {}
            None | Some(Type::Broken) => self.write(&id.to_string()),
            Some(Type::Void) => self.write("void"),
            Some(Type::Bool | Type::Int { .. } | Type::Float { .. }) => {
                self.write(&module.scalar_name(id).unwrap_or_default());
            }
            Some(Type::Vector { component, count }) => {
                self.prefixed(component, "vec");
                self.number(count);
            }
            Some(Type::Matrix { column, count }) => self.matrix(id, column, count),
            Some(Type::Image(image)) => self.image(image, false),
            Some(Type::SampledImage { image }) => match module.get_type(image) {
                Some(Type::Image(image)) => self.image(image, true),
                _ => self.generic(id),
            },
            Some(Type::Sampler) => self.write("sampler"),
            Some(Type::Array { .. } | Type::RuntimeArray { .. }) => self.array(id),
            Some(Type::Struct { .. }) => match module.name(id) {
                Some(name) => self.write(&name),
                None => self.write(&format!("_struct_{}", id.0.0)),
            },
            Some(Type::Pointer { storage_class, pointee }) => {
                self.write(&format!("ptr<{storage_class}"));
                if let Some(pointee) = pointee {
                    self.write(", ");
                    self.type_name(pointee);
                }
                self.write(">");
            }
            Some(Type::Function { return_type, parameters }) => {
                self.write("fn(");
                self.list(&mut parameters.iter(), Self::type_name);
                self.write(") -> ");
                self.type_name(return_type);
            }
            Some(Type::VectorId { .. } | Type::Other(_)) => self.generic(id),
        }
    }

    fn list<T>(&mut self, items: &mut dyn Iterator<Item = T>, write: fn(&mut Self, T)) {
        for (index, item) in items.enumerate() {
            if self.is_full() {
                return;
            }
            self.write(if index == 0 { "" } else { ", " });
            write(self, item);
        }
    }

    /// Writes `stem` after the letters that tell its component type: `uvec`, `f16mat`, `isampler`.
    fn prefixed(&mut self, component: TypeId, stem: &str) {
        let prefix = match self.module.get_type(component) {
            Some(Type::Bool) => "b".into(),
            Some(Type::Int { width: 32, signed }) => if signed { "i" } else { "u" }.into(),
            Some(Type::Int { width, signed }) => format!("{}{width}", if signed { "i" } else { "u" }),
            Some(Type::Float { width: 32, encoding: None } | Type::Void) => String::new(),
            Some(Type::Float { width: 64, encoding: None }) => "d".into(),
            Some(Type::Float { encoding: Some(FPEncoding::BFloat16KHR), .. }) => "bf16".into(),
            Some(Type::Float { encoding: Some(FPEncoding::Float8E4M3EXT), .. }) => "fe4m3".into(),
            Some(Type::Float { encoding: Some(FPEncoding::Float8E5M2EXT), .. }) => "fe5m2".into(),
            Some(Type::Float { width, .. }) => format!("f{width}"),
            _ => format!("{component} "),
        };
        self.write(&prefix);
        self.write(stem);
    }

    fn matrix(&mut self, id: TypeId, column: TypeId, columns: u32) {
        let Some(Type::Vector { component, count: rows }) = self.module.get_type(column) else {
            return self.generic(id);
        };
        self.prefixed(component, "mat");
        self.number(columns);
        if rows != columns {
            self.write("x");
            self.number(rows);
        }
    }

    fn image(&mut self, image: ImageType, has_sampler: bool) {
        let stem = match (image.dim, image.sampled) {
            (Dim::SubpassData, _) => "subpassInput",
            (Dim::TileImageDataEXT, _) => "attachmentEXT",
            _ if has_sampler => "sampler",
            (_, 1) => "texture",
            _ => "image",
        };
        self.prefixed(image.sampled_type, stem);
        match image.dim {
            Dim::SubpassData | Dim::TileImageDataEXT => {}
            Dim::Rect => self.write("2DRect"),
            dim => self.write(&dim.to_string()),
        }
        for (applies, suffix) in
            [(image.multisampled, "MS"), (image.arrayed, "Array"), (image.depth == 1, "Shadow")]
        {
            self.write(if applies { suffix } else { "" });
        }
    }

    /// As in C, the outermost length comes first.
    fn array(&mut self, id: TypeId) {
        let mut lengths = Vec::new();
        let mut innermost = id;
        while lengths.len() < limits::DESCRIPTION_BYTES / "[]".len() {
            let (element, length) = match self.module.get_type(innermost) {
                Some(Type::Array { element, length }) => (element, Some(length)),
                Some(Type::RuntimeArray { element }) => (element, None),
                _ => break,
            };
            innermost = element;
            lengths.push(length);
        }
        self.type_name(innermost);
        for length in lengths {
            if self.is_full() {
                return;
            }
            self.write("[");
            if let Some(ConstantId(length)) = length {
                self.type_or_constant(length);
            }
            self.write("]");
        }
    }

    /// Any type as its instruction reads: `cooperativeMatrixKHR<float16_t, 3, 16, 16, 0>`.
    fn generic(&mut self, id: TypeId) {
        let module = self.module;
        let Some(definition) = module.definition(id) else { return };
        let name = match definition.opcode() {
            Op::TypeVectorIdEXT => "Vector".into(),
            opcode => opcode.to_string(),
        };
        let name = name.strip_prefix("OpType").unwrap_or(&name);
        let (initial, rest) = name.split_at_checked(1).unwrap_or_default();
        self.write(&initial.to_ascii_lowercase());
        self.write(rest);
        if definition.operand_words().len() > 1 {
            self.write("<");
            self.list(&mut module.operands(definition).skip(1), |writer, operand| match operand.value {
                OperandValue::Id(id) => writer.type_or_constant(id),
                OperandValue::String(bytes) => writer.write(&String::from_utf8_lossy(bytes)),
                OperandValue::Enumerant(kind, value) => writer.write(&kind.value_name(value)),
                _ => writer.number(operand.words.first().copied().unwrap_or(0)),
            });
            self.write(">");
        }
    }

    fn type_or_constant(&mut self, id: Id) {
        match self.module.constant(id).map(|constant| &constant.value) {
            None | Some(ConstantValue::Unknown) => self.type_name(TypeId(id)),
            Some(value) => self.value(value),
        }
    }

    fn value(&mut self, value: &ConstantValue) {
        match value {
            ConstantValue::Bool(value) => self.write(if *value { "true" } else { "false" }),
            ConstantValue::Number(number) => _ = write!(self.text, "{number}"),
            ConstantValue::Composite(composite) => {
                self.write("(");
                self.list(&mut composite.elements().iter(), Self::value);
                self.write(if composite.is_replicated() { ", …)" } else { ")" });
            }
            ConstantValue::Null => self.write("null"),
            ConstantValue::Sampler { addressing_mode, normalized, filter_mode } => {
                let coordinates = if *normalized { "normalized" } else { "unnormalized" };
                self.write(&format!("sampler({addressing_mode}, {coordinates}, {filter_mode})"));
            }
            ConstantValue::Unknown => self.write("unknown"),
        }
    }
}
