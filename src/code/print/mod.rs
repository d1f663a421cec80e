//! Turns declarations and trees into tokens.

mod blocks;
mod declarations;
mod expressions;
mod extensions;
mod functions;
mod literals;
mod modes;
mod qualifiers;
mod statements;
mod text;

pub(super) use declarations::declarations;
pub(super) use functions::{function, signature};
use rustc_hash::FxHashMap;
pub(crate) use text::{Role, Text};
use typed_index_collections::{TiSlice, TiVec};

use super::Context;
use super::plan::Scope;
use super::tree::{Local, LocalIndex, Origin, ValueType};
use crate::binary::Id;
use crate::module::Type;

/// The macro that hides from a compiler what `main` does not use.
const OTHER_ENTRY_POINTS: &str = "OTHER_ENTRY_POINTS";

struct Printer<'a> {
    context: Context<'a>,
    text: Text,
    depth: u32,
    /// Whether the line carries on one that was too long.
    is_continued: bool,
    /// The instruction that a token leads to unless it has one of its own.
    origin: Origin,
    locals: &'a TiSlice<LocalIndex, Local>,
    /// Each is given when its variable is declared.
    local_names: TiVec<LocalIndex, String>,
    /// Finding the shortest digits of a float takes long.
    literals: FxHashMap<(u64, ValueType), String>,
    scope: Scope,
    /// The variables in scope, in the order of their declarations.
    declared: Vec<LocalIndex>,
}

impl<'a> Printer<'a> {
    fn new(context: Context<'a>, locals: &'a [Local]) -> Self {
        Self {
            context,
            text: Text::default(),
            depth: 0,
            is_continued: false,
            origin: None,
            locals: locals.as_ref(),
            local_names: vec![String::new(); locals.len()].into(),
            literals: FxHashMap::default(),
            scope: Scope::default(),
            declared: Vec::new(),
        }
    }

    fn write(&mut self, role: Role, text: &str) {
        self.text.push(role, text, self.origin, None);
    }

    fn plain(&mut self, text: &str) {
        self.write(Role::Plain, text);
    }

    /// A keyword and the space after it.
    fn keyword(&mut self, keyword: &str) {
        self.write(Role::Keyword, keyword);
        self.plain(" ");
    }

    fn name(&mut self, role: Role, text: &str, id: Option<Id>) {
        self.text.push(role, text, self.origin, id);
    }

    fn global_name(&mut self, role: Role, id: Id) {
        self.name(role, &self.context.plan.name(id), Some(id));
    }

    fn end_line(&mut self) {
        self.text.end_line(self.depth + u32::from(std::mem::take(&mut self.is_continued)));
    }

    fn end_with(&mut self, text: &str) {
        self.plain(text);
        self.end_line();
    }

    /// Leaves one empty line between what was written and what comes.
    fn paragraph(&mut self) {
        if self.text.line_count().checked_sub(1).is_none_or(|last| !self.text.line(last).is_empty()) {
            self.text.end_line(0);
        }
    }

    fn comment(&mut self, text: &str) {
        self.write(Role::Comment, &format!("// {text}"));
        self.end_line();
    }

    /// Writes something whose tokens lead to `origin`, if there is one.
    fn at<T>(&mut self, origin: Origin, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.origin;
        self.origin = origin.or(outer);
        let result = write(self);
        self.origin = outer;
        result
    }

    fn definition_of(&self, id: Id) -> Origin {
        self.context.module.definition(id).map(|definition| definition.key())
    }

    /// Only a struct or a buffer reference is declared in the code, so only these name an id.
    fn type_name(&mut self, value_type: ValueType) {
        let declared = self
            .context
            .innermost(value_type)
            .id()
            .map(Id::from)
            .filter(|&id| self.context.plan.has_name(id));
        self.name(Role::Type, &self.context.type_name(value_type), declared);
    }

    /// `float name[4]`.
    fn declarator(&mut self, value_type: ValueType, role: Role, name: &str, id: Option<Id>) {
        let (context, element) = (self.context, self.context.innermost(value_type));
        let is_combined = matches!(element.declaration(context.module), Some(Type::SampledImage { .. }));
        if is_combined && id.is_some_and(|id| context.plan.survey.comparing.contains(&id)) {
            self.write(Role::Type, &context.sampler_name(element, true));
        } else {
            self.type_name(element);
        }
        self.plain(" ");
        self.name(role, name, id);
        self.array_lengths(value_type, id);
    }

    fn array_lengths(&mut self, value_type: ValueType, id: Option<Id>) {
        let is_sized_by_stage =
            id.and_then(|id| self.context.plan.variable(id)).is_some_and(|found| found.is_per_vertex);
        for (level, length) in self.context.array_lengths(value_type).iter().enumerate() {
            self.plain(if level == 0 && is_sized_by_stage { "[]" } else { length });
        }
    }
}
