//! Host structs, in the terms that C and Rust have in common.

use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Element {
    Signed,
    Unsigned,
    Float,
    Struct(Rc<str>),
}

/// The type of a field: an element, in any number of arrays with no gaps.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub element: Element,
    pub element_size: u64,
    pub alignment: u64,
    /// The innermost first. A runtime array has 0.
    pub lengths: Vec<u64>,
}

impl Shape {
    pub fn scalar(element: Element, size: u64) -> Self {
        Self { element, element_size: size, alignment: size, lengths: Vec::new() }
    }

    pub fn bytes(count: u64) -> Self {
        Self::scalar(Element::Unsigned, 1).array(count)
    }

    pub fn array(mut self, length: u64) -> Self {
        self.lengths.push(length);
        self
    }

    pub fn size(&self) -> u64 {
        self.lengths.iter().fold(self.element_size, |size, &length| size.saturating_mul(length))
    }

    /// For a runtime array, what it holds.
    pub fn runtime_element(&self) -> Option<Self> {
        let (&length, inner) = self.lengths.split_last()?;
        (length == 0).then(|| Self { lengths: inner.to_vec(), ..self.clone() })
    }

    /// The element as Rust spells it.
    pub fn element_name(&self) -> String {
        let bits = self.element_size * 8;
        match &self.element {
            Element::Signed => format!("i{bits}"),
            Element::Unsigned => format!("u{bits}"),
            Element::Float => format!("f{bits}"),
            Element::Struct(name) => name.to_string(),
        }
    }
}

pub(super) struct Field {
    pub name: String,
    pub offset: u64,
    pub shape: Shape,
    /// What it is in the shader. Padding has none.
    pub comment: Option<String>,
}

pub(super) struct HostStruct {
    pub name: Rc<str>,
    pub size: u64,
    /// By rising offset. They cover every byte.
    pub fields: Vec<Field>,
    /// Members that no field stands for, each with the reason.
    pub omissions: Vec<String>,
}

impl HostStruct {
    /// Fills the gaps between `members`, which come by rising offset and do not overlap.
    pub fn padded(name: Rc<str>, size: u64, members: Vec<Field>) -> Self {
        let (mut fields, mut end, mut gaps) = (Vec::new(), 0, 0..);
        let mut padding = |from: u64, to: u64| {
            // No other name starts with an underscore.
            let name = format!("_pad{}", (from < to).then(|| gaps.next())??);
            Some(Field { name, offset: from, shape: Shape::bytes(to - from), comment: None })
        };
        for member in members {
            fields.extend(padding(end, member.offset));
            end = member.offset + member.shape.size();
            fields.push(member);
        }
        fields.extend(padding(end, size));
        Self { name, size, fields, omissions: Vec::new() }
    }

    pub fn members(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.comment.is_some())
    }

    /// The alignment to which it must be packed, if a compiler would add padding of its own.
    pub fn packing(&self) -> Option<u64> {
        let natural = self.natural_alignment();
        let adds_no_padding = |&packing: &u64| {
            let is_aligned = |field: &Field| field.offset.is_multiple_of(field.shape.alignment.min(packing));
            self.size.is_multiple_of(packing) && self.fields.iter().all(is_aligned)
        };
        let packing = [8, 4, 2, 1].into_iter().filter(|&packing| packing <= natural).find(adds_no_padding);
        packing.filter(|&packing| packing < natural)
    }

    fn natural_alignment(&self) -> u64 {
        self.fields.iter().map(|field| field.shape.alignment).max().unwrap_or(1)
    }

    /// `None` if C cannot nest it: it is empty, or ends in a runtime array.
    pub fn as_element(&self) -> Option<Shape> {
        self.fields.last().filter(|last| last.shape.size() != 0)?;
        Some(Shape {
            element: Element::Struct(self.name.clone()),
            element_size: self.size,
            alignment: self.packing().unwrap_or_else(|| self.natural_alignment()),
            lengths: Vec::new(),
        })
    }
}
