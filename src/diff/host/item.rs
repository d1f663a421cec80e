//! A thing that the host deals with, described without any id.

use std::fmt::Display;

use serde::Serialize;
use serde_json::Value;

use super::HostArea;
use crate::binary::{Id, TypeId};
use crate::diff::{Both, shorten};
use crate::module::{Module, Type};

/// How many array dimensions, and how many pointers, the text of a type goes through.
const TYPE_LEVELS: usize = 8;
/// The length of text that counts as much as one item.
const BYTES_PER_ITEM: usize = 64;

/// What holds further items. Numbers are indexes into the lists of the reflection.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Contents {
    Module,
    EntryPoint(usize),
    Kernel(usize),
    Heap(usize),
    Struct(TypeId),
}

pub(super) struct Item {
    pub area: HostArea,
    /// What kind of thing it is, where the area does not say: `input`.
    pub noun: &'static str,
    pub name: Option<String>,
    /// What it goes by without a name: `set 0, binding 2`.
    pub slot: String,
    /// Items of one area and noun have the same labels in the same order.
    properties: Vec<(&'static str, Option<String>)>,
    pub instruction: Option<u32>,
    pub contents: Option<Contents>,
    /// Whether it is only worth knowing, and nothing that a host depends on.
    pub is_remark: bool,
}

impl Item {
    pub fn new(area: HostArea, noun: &'static str, slot: impl Display) -> Self {
        let slot = slot.to_string();
        Self {
            area,
            noun,
            name: None,
            slot,
            properties: Vec::new(),
            instruction: None,
            contents: None,
            is_remark: false,
        }
    }

    pub fn named(self, name: Option<&String>) -> Self {
        Self { name: name.cloned(), ..self }
    }

    pub fn remark(self) -> Self {
        Self { is_remark: true, ..self }
    }

    pub fn at(self, instruction: Option<u32>) -> Self {
        Self { instruction, ..self }
    }

    pub fn defined_by(self, module: &Module, id: impl Into<Id>) -> Self {
        self.at(module.definition(id).map(|definition| definition.index()))
    }

    pub fn holding(self, contents: Option<Contents>) -> Self {
        Self { contents: contents.or(self.contents), ..self }
    }

    /// Adds a property, which reads as it does in the report. An empty label suits a value that needs none.
    pub fn with(self, label: &'static str, value: impl Serialize) -> Self {
        self.with_value(label, &serde_json::to_value(value).unwrap_or_default())
    }

    fn with_value(mut self, label: &'static str, value: &Value) -> Self {
        self.properties.push((label, value_text(value)));
        self
    }

    /// Adds the type, and the struct that it leads to as the contents.
    pub fn typed(self, module: &Module, id: Option<TypeId>) -> Self {
        let (text, structure) = id.map(|id| type_text(module, id, TYPE_LEVELS)).unzip();
        self.with("", text).holding(structure.flatten().map(Contents::Struct))
    }

    pub fn subject(&self, scope: &str) -> String {
        let own = join([self.noun, self.name.as_ref().unwrap_or(&self.slot)], " ");
        let is_member = self.area == HostArea::Layout && self.name.is_some();
        join([scope, &own], if is_member { "." } else { ": " })
    }

    pub fn description(&self) -> String {
        join(self.properties.iter().filter(|(_, value)| value.is_some()).map(property_text), ", ")
    }

    /// The work of comparing it.
    pub fn weight(&self) -> usize {
        1 + self.name.as_ref().map_or(0, String::len) / BYTES_PER_ITEM
    }
}

pub(super) fn must_be_followed(items: Both<Option<&Item>>) -> bool {
    match items {
        [Some(old), None] => old.area != HostArea::Requirement,
        [Some(old), Some(new)] if old.properties == new.properties => {
            matches!(new.area, HostArea::EntryPoint | HostArea::Kernel) && new.noun != "argument"
        }
        [_, new] => new.is_some_and(|new| !new.is_remark),
    }
}

/// The properties in which two items differ. Stripping a name changes nothing for the host.
pub(super) fn differences(items: Both<&Item>) -> Option<Both<String>> {
    let [old, new] = items;
    let is_renamed = old.name.is_some() && new.name.is_some() && old.name != new.name;
    (is_renamed || old.properties != new.properties).then(|| {
        [(old, new), (new, old)].map(|(item, other)| {
            let name = is_renamed.then(|| property_text(&("name", item.name.clone())));
            let differing = item.properties.iter().zip(&other.properties).filter(|(own, other)| own != other);
            join(name.into_iter().chain(differing.map(|(own, _)| property_text(own))), ", ")
        })
    })
}

fn property_text((label, value): &(&str, Option<String>)) -> String {
    match value {
        Some(value) => join([*label, &shorten(value)], " "),
        None if label.is_empty() => "none".into(),
        None => format!("no {label}"),
    }
}

/// `None` for what is absent, false or empty.
fn value_text(value: &Value) -> Option<String> {
    match value {
        Value::Null | Value::Bool(false) => None,
        Value::Bool(true) => Some(String::new()),
        Value::String(text) => Some(text.clone()),
        Value::Array(items) => {
            Some(join(items.iter().filter_map(value_text), " ")).filter(|text| !text.is_empty())
        }
        other => Some(other.to_string()),
    }
}

pub(super) fn join(parts: impl IntoIterator<Item = impl AsRef<str>>, separator: &str) -> String {
    let mut text = String::new();
    for part in parts.into_iter().filter(|part| !part.as_ref().is_empty()) {
        text += if text.is_empty() { "" } else { separator };
        text += part.as_ref();
    }
    text
}

/// Like [`Module::type_name`], but a struct is only `struct`: its name may be stripped, or be its id.
pub(super) fn type_text(module: &Module, mut id: TypeId, pointer_levels: usize) -> (String, Option<TypeId>) {
    let mut lengths = String::new();
    for _ in 0..TYPE_LEVELS {
        let (element, length) = match module.get_type(id) {
            Some(Type::Array { element, length }) => {
                (element, module.constant_u32(length).map_or("?".into(), |length| length.to_string()))
            }
            Some(Type::RuntimeArray { element }) => (element, String::new()),
            _ => break,
        };
        lengths += &format!("[{length}]");
        id = element;
    }
    let (innermost, structure) = match module.get_type(id) {
        Some(Type::Struct { .. }) => ("struct".into(), Some(id)),
        Some(Type::Pointer { storage_class, pointee: Some(pointee) }) if pointer_levels > 0 => {
            let (text, structure) = type_text(module, pointee, pointer_levels - 1);
            (format!("ptr<{storage_class}, {text}>"), structure)
        }
        None | Some(Type::Broken) => ("unknown type".into(), None),
        _ => (module.type_name(id), None),
    };
    (innermost + &lengths, structure)
}
