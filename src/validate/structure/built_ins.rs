//! Built-in variables and members: their types, storage classes and stages.

use rustc_hash::FxHashMap;

use super::built_in_shapes::Shape;
use super::built_in_table::{ADVISED, ENFORCED, PER_PRIMITIVE, Row};
use super::decorations::{beside, target_name};
use super::entry_points::Interface;
use super::summaries::{Summaries, array_element, member_name, members};
use super::{error_if, per_view, rules, volatility};
use crate::binary::{Id, TypeId, views};
use crate::diagnostic::{Diagnostic, Rule};
use crate::grammar::{
    BuiltIn as B, Capability, Decoration as D, ExecutionMode as X, ExecutionModel as M, Op, StorageClass as S,
};
use crate::module::{AppliedDecoration, IdMap, Type, Variable};
use crate::validate::checker::{Checker, Site, list};

/// The `BuiltIn` decorations of an entry point's inputs and outputs, each with the variable that it is on or in.
pub type Declared<'c> = [(Variable, AppliedDecoration<'c>)];

/// A `BuiltIn` decoration, and the variable that it is on or in. A constant has none.
#[derive(Clone, Copy)]
struct Subject<'a, 'c> {
    check: &'a Checker<'c>,
    applied: AppliedDecoration<'c>,
    variable: Option<Variable>,
    row: &'static Row,
    is_enforced: bool,
}

pub struct BuiltIns<'a, 'c> {
    check: &'a Checker<'c>,
    summaries: &'a Summaries,
    /// The decorations on each variable or constant, and on the members of each struct.
    by_target: FxHashMap<Id, Vec<AppliedDecoration<'c>>>,
    /// The few variables and constants that are built-ins or hold any.
    holders: IdMap,
}

impl<'a, 'c> BuiltIns<'a, 'c> {
    /// Checks what does not depend on a stage.
    pub fn new(check: &'a Checker<'c>, summaries: &'a Summaries) -> Self {
        let module = check.module;
        let mut built_ins =
            Self { check, summaries, by_target: FxHashMap::default(), holders: IdMap::default() };
        let all = module.decorations_with(D::BuiltIn).filter(|it| !check.is_faulty(it.instruction));
        for applied in
            all.filter(|it| check.sound(it.target).is_some_and(|found| found.opcode() != Op::DecorationGroup))
        {
            let siblings = built_ins.by_target.entry(applied.target).or_default();
            if siblings.is_empty() && applied.member.is_some() {
                check_block(check, applied);
            }
            siblings.push(applied);
            built_ins.holders.insert(applied.target, 0);
            if check.is_vulkan() {
                check_declaration(check, summaries, applied);
            }
        }
        if check.is_vulkan() {
            built_ins.check_classes();
        }
        built_ins
    }

    #[inline(never)]
    fn check_classes(&mut self) {
        for Variable { id, data_type, .. } in self.check.module.variables() {
            let block = data_type.and_then(|it| self.summaries.get(it));
            if self.has_any(id.0) || block.is_some_and(|it| self.has_any(it.innermost.0)) {
                self.holders.insert(id.0, 0);
                self.subjects(id.0).for_each(|subject| _ = subject.check_class(None));
            }
        }
    }

    fn has_any(&self, id: Id) -> bool {
        self.holders.get(id).is_some()
    }

    fn decorations(&self, id: Id) -> impl Iterator<Item = AppliedDecoration<'c>> {
        let data_type =
            self.check.module.variable(id).and_then(|variable| self.summaries.get(variable.data_type?));
        let targets = [Some(id), data_type.map(|summary| summary.innermost.0)].into_iter().flatten();
        let all = targets.filter_map(|target| self.by_target.get(&target)).flatten().copied();
        all.take_while(|_| self.check.take_steps(1))
            .filter(|applied| !self.check.is_faulty(applied.instruction))
    }

    fn subjects(&self, id: Id) -> impl Iterator<Item = Subject<'a, 'c>> {
        self.decorations(id)
            .filter_map(move |applied| Subject::new(self.check, applied, self.check.module.variable(id)))
    }

    pub fn check_interface(&self, interface: &Interface) {
        let check = self.check;
        let ids = interface.used.iter().map(|used| used.0).chain(interface.listed.iter().map(|it| it.id.0));
        let mut ids: Vec<Id> = ids.filter(|&id| self.has_any(id)).collect();
        crate::collections::sort_by_key(&mut ids, |id| id.0.into());
        ids.dedup();
        for id in ids {
            self.subjects(id).for_each(|subject| _ = subject.check_in_stage(interface, id));
        }
        let listed = interface.entry.declaration.interface().filter(|id| self.has_any(id.0));
        let declared: Vec<_> = listed
            .filter_map(|id| check.module.variable(id))
            .filter(|it| matches!(it.storage_class, S::Input | S::Output))
            .flat_map(|variable| self.decorations(variable.id.0).map(move |applied| (variable, applied)))
            .collect();
        check_repeats(check, interface, &declared);
        per_view::check_interface(check, interface, &declared);
        volatility::check_interface(check, interface, &declared);
    }
}

fn check_repeats(check: &Checker, interface: &Interface, declared: &Declared) {
    let mut firsts = FxHashMap::default();
    for &(variable, applied) in declared {
        let (class, built_in) = (variable.storage_class, B(applied.value().unwrap_or_default()));
        let Some(first) = firsts.insert((class, built_in), applied) else { continue };
        let is_enforced =
            applied.member.is_none() || first.target != applied.target || first.member == applied.member;
        let rule = if class == S::Input {
            &rules::REPEATED_INPUT_BUILT_IN
        } else {
            &rules::REPEATED_OUTPUT_BUILT_IN
        };
        let message = format!("The {} has {built_in} twice as an {class}", interface.entry);
        let note = format!("{} has it too", target_name(check, &first));
        let finding = check.finding(rule, applied.instruction, message).related(first.instruction, note);
        check.report(error_if(is_enforced, finding));
    }
}

fn check_block(check: &Checker, first: AppliedDecoration) -> Option<()> {
    let (module, id) = (check.module, TypeId(first.target));
    let (plain, _) = members(module, id)
        .find(|&(member, _)| module.member_decoration(id, member, D::BuiltIn).is_none())?;
    let message = format!(
        "A struct has built-ins for all its members or for none, but {} is none",
        member_name(check, id, plain)
    );
    let finding = check.finding(&rules::MIXED_BUILT_INS, check.sound(id.0)?, message);
    check.report(finding.related(first.instruction, format!("Member {} is one", first.member?)));
    None
}

fn check_declaration(check: &Checker, summaries: &Summaries, applied: AppliedDecoration) -> Option<()> {
    let (module, built_in) = (check.module, B(applied.value()?));
    let has = |decoration| beside(module, applied, decoration).is_some();
    let fail = |rule, complaint: &str| {
        check.fail(
            rule,
            applied.instruction,
            format!("{built_in} on {} {complaint}", target_name(check, &applied)),
        );
        None
    };
    let is_subgroup = (B::SubgroupEqMask.0..=B::SubgroupLtMask.0).contains(&built_in.0)
        || matches!(
            built_in,
            B::SubgroupSize | B::SubgroupLocalInvocationId | B::SubgroupId | B::NumSubgroups
        );
    match built_in {
        B::VertexId => return fail(&rules::FOREIGN_BUILT_IN, "is for OpenGL: Vulkan has VertexIndex"),
        _ if applied.member.is_none() && (has(D::Location) || has(D::Component)) => {
            return fail(&rules::BUILT_IN_LOCATION, "cannot have a Location or Component");
        }
        B::TessLevelInner | B::TessLevelOuter if !has(D::Patch) => {
            return fail(&rules::MISSING_PATCH, "must also be decorated Patch");
        }
        _ if is_subgroup && applied.member.is_some() => {
            return fail(&rules::BUILT_IN_USE, "must be a variable, and not a member");
        }
        _ => {}
    }
    let subject = Subject::new(check, applied, module.variable(applied.target))?;
    summaries.get(subject.type_id()?)?;
    (!subject.may_be_arrayed()).then(|| subject.check_type(false))?
}

#[inline(never)]
fn row_of(table: &'static [Row], built_in: B) -> Option<&'static Row> {
    table.iter().find(|row| row.built_in == built_in)
}

impl<'a, 'c> Subject<'a, 'c> {
    fn new(
        check: &'a Checker<'c>,
        applied: AppliedDecoration<'c>,
        variable: Option<Variable>,
    ) -> Option<Self> {
        let built_in = B(applied.value()?);
        let enforced = row_of(ENFORCED, built_in);
        let row = enforced.or_else(|| row_of(ADVISED, built_in))?;
        Some(Self { check, applied, variable, row, is_enforced: enforced.is_some() })
    }

    fn finding(&self, rule: &'static Rule, number: u32, complaint: &str) -> Diagnostic {
        let (check, built_in) = (self.check, self.row.built_in);
        let message = format!("{built_in} on {} {complaint}", target_name(check, &self.applied));
        let word = 2 + usize::from(self.applied.member.is_some());
        let finding = check.finding(rule, Site::word(self.applied.instruction, word), message);
        let mut finding =
            error_if(self.is_enforced, finding.with_vuid(format!("VUID-{built_in}-{built_in}-{number:05}")));
        if let Some((id, definition)) =
            self.variable.and_then(|it| Some((it.id.0, check.module.definition(it.id)?)))
        {
            finding = finding.related(definition, format!("{} is declared here", check.name(id)));
        }
        finding
    }

    fn type_id(&self) -> Option<TypeId> {
        match (self.applied.member, self.variable) {
            (Some(member), _) => self.check.module.element_type(TypeId(self.applied.target), member),
            (None, Some(variable)) => variable.data_type,
            (None, None) => self.check.module.type_of(self.applied.target),
        }
    }

    /// Whether it is a variable that some stages have once for each vertex or primitive.
    fn may_be_arrayed(&self) -> bool {
        let built_in = self.row.built_in;
        let is_per_vertex =
            matches!(built_in, B::Position | B::PointSize | B::ClipDistance | B::CullDistance)
                || row_of(ADVISED, built_in).is_some_and(|row| row.stages.0.contains(&M::MeshNV));
        self.applied.member.is_none()
            && (is_per_vertex || PER_PRIMITIVE.iter().any(|row| row.built_in == built_in))
    }

    fn check_type(&self, allows_array: bool) -> Option<()> {
        let (module, type_id, (shape, number)) = (self.check.module, self.type_id()?, self.row.shape);
        let element = array_element(module, type_id).filter(|_| allows_array);
        if shape.fits(module, type_id) || element.is_some_and(|element| shape.fits(module, element)) {
            return Some(());
        }
        let complaint = format!("must be {shape}, but is {}", self.check.type_name(type_id));
        self.check.report(self.finding(&rules::BUILT_IN_TYPE, number, &complaint));
        None
    }

    /// Without a stage, any class will do that some stage allows.
    fn check_class(&self, interface: Option<&Interface>) -> Option<()> {
        let Some(class) = self.variable.map(|variable| variable.storage_class) else { return Some(()) };
        let mut rows = self.row.classes.iter().filter(|(_, classes, _)| !classes.is_empty());
        let row = match interface {
            Some(interface) => rows.find(|(stages, ..)| stages.contains(&interface.entry.model)),
            None if rows.clone().any(|(_, classes, _)| classes.contains(&class)) => None,
            None => rows.next_back(),
        };
        let Some((_, classes, number)) = row.filter(|(_, classes, _)| !classes.contains(&class)) else {
            return Some(());
        };
        let stage = interface.map(|interface| format!(" in {}", interface.entry.model)).unwrap_or_default();
        let complaint = format!("must be in {}{stage}, but is in {class}", list(*classes, "or"));
        let is_let_pass = matches!(
            (self.row.built_in, interface.map(|interface| interface.entry.model), class),
            (B::PointSize, Some(M::MeshEXT | M::MeshNV), S::Input)
                | (B::PrimitiveId, Some(M::MeshNV), S::Input)
        );
        self.check.report(error_if(!is_let_pass, self.finding(&rules::BUILT_IN_CLASS, *number, &complaint)));
        None
    }

    fn check_in_stage(mut self, interface: &Interface, id: Id) -> Option<()> {
        let (check, entry, built_in) = (self.check, interface.entry, self.row.built_in);
        let user = interface.user(id);
        let is_index_list = matches!(self.row.shape.0, Shape::Array(..)) && self.row.stages.0 == [M::MeshEXT];
        let mesh_subject =
            Self { is_enforced: self.is_enforced && (user.is_some() || is_index_list), ..self };
        self.is_enforced &= user.is_some();
        let fail = |subject: Self, rule, number, complaint: &str| {
            let finding = interface.note(subject.finding(rule, number, complaint));
            let note = |finding: Diagnostic, user| finding.related(check.module.at(user), "It is used here");
            let finding = user.into_iter().fold(finding, note);
            check.report_caused_by(finding, Some(entry.declaration.function.0));
            None
        };
        let (stages, number) = self.row.stages;
        if !stages.is_empty() && !stages.contains(&entry.model) {
            self.is_enforced &= built_in != B::ViewIndex || entry.model == M::GLCompute;
            let advice = if (built_in, entry.model) == (B::InstanceId, M::Vertex) {
                ", which has InstanceIndex"
            } else {
                ""
            };
            let complaint = format!("is only for {}, and not for the {entry}{advice}", list(stages, "or"));
            return fail(self, &rules::BUILT_IN_STAGE, number, &complaint);
        }
        self.check_class(Some(interface))?;
        if self.may_be_arrayed() {
            self.check_type(match built_in {
                B::PrimitiveShadingRateKHR | B::CullPrimitiveEXT => entry.model == M::MeshEXT,
                B::PrimitiveId | B::Layer | B::ViewportIndex => true,
                _ => !matches!(entry.model, M::Vertex | M::Fragment),
            })?;
        }
        if entry.model == M::MeshEXT {
            mesh_subject.check_mesh(interface)?;
        }
        let is_early = user.is_some() && matches!(entry.model, M::Vertex | M::TessellationEvaluation);
        let lacks = |capability| {
            is_early && !check.has(capability) && !check.has(Capability::ShaderViewportIndexLayerEXT)
        };
        let needs = |capability| {
            format!("needs the {capability} or ShaderViewportIndexLayerEXT capability in {}", entry.model)
        };
        match built_in {
            B::FragDepth if user.is_some() && interface.mode(X::DepthReplacing).is_none() => {
                fail(self, &rules::BUILT_IN_USE, 4216, "needs the DepthReplacing execution mode")
            }
            B::Layer if lacks(Capability::ShaderLayer) => {
                fail(self, &rules::BUILT_IN_USE, 4273, &needs(Capability::ShaderLayer))
            }
            B::ViewportIndex if lacks(Capability::ShaderViewportIndex) => {
                fail(self, &rules::BUILT_IN_USE, 4405, &needs(Capability::ShaderViewportIndex))
            }
            _ => Some(()),
        }
    }

    fn check_mesh(&self, interface: &Interface) -> Option<()> {
        let (module, built_in) = (self.check.module, self.row.built_in);
        let Some(variable) = self.variable else { return Some(()) };
        let ensure = |holds: bool, number, complaint: &str| {
            if !holds {
                let finding = interface.note(self.finding(&rules::BUILT_IN_USE, number, complaint));
                self.check.report_caused_by(finding, Some(interface.entry.declaration.function.0));
            }
            holds.then_some(())
        };
        let indexes = [
            (B::PrimitivePointIndicesEXT, X::OutputPoints),
            (B::PrimitiveLineIndicesEXT, X::OutputLinesEXT),
            (B::PrimitiveTriangleIndicesEXT, X::OutputTrianglesEXT),
        ];
        let length_number = if let Some((_, mode)) = indexes.iter().find(|row| row.0 == built_in) {
            ensure(
                interface.mode(*mode).is_some(),
                self.row.stages.1 + 1,
                &format!("needs the {mode} execution mode"),
            )?;
            self.row.stages.1 + 5
        } else if let Some(row) = PER_PRIMITIVE.iter().find(|row| row.built_in == built_in) {
            let on_member =
                |member| module.member_decoration(TypeId(self.applied.target), member, D::PerPrimitiveEXT);
            // One member speaks for the block, whose array has one length.
            let decoration = members(module, TypeId(self.applied.target))
                .take(PER_PRIMITIVE.len())
                .find_map(|(member, _)| on_member(member));
            let decoration = if self.applied.member.is_some() {
                decoration
            } else {
                module.decoration(variable.id, D::PerPrimitiveEXT)
            };
            ensure(
                decoration.is_some(),
                row.decoration,
                "must also be decorated PerPrimitiveEXT in MeshEXT",
            )?;
            let is_array = array_element(module, variable.data_type?).is_some();
            let is_in_block =
                self.applied.member.is_none() || module.decoration(self.applied.target, D::Block).is_some();
            ensure(
                is_array && is_in_block,
                row.shape,
                "must be an array in MeshEXT, or a member in an array of blocks",
            )?;
            row.length + u32::from(self.applied.member.is_some())
        } else {
            return Some(());
        };
        let views::ExecutionMode { parameters, .. } =
            interface.mode(X::OutputPrimitivesEXT).filter(|&mode| !self.check.is_faulty(mode))?.view()?;
        let Type::Array { length, .. } = module.get_type(variable.data_type?)? else { return Some(()) };
        let (Some(length), &[count]) = (module.fixed_u32(length), parameters) else { return Some(()) };
        ensure(
            length == count,
            length_number,
            &format!("has {length} elements, but OutputPrimitivesEXT is {count}"),
        )
    }
}
