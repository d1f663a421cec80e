//! Settles demands against declarations. Capabilities and extensions each have a ledger.

use std::borrow::Cow;

use serde::Serialize;

use super::Instructions;
use super::demand::{Demand, Strength};
use crate::grammar::Version;

const LISTED_REASONS: usize = 4;

/// A capability or an extension that a module declares, implies or lacks.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Declaration {
    /// The grammar's name, or the number of a capability that the grammar lacks.
    pub name: Cow<'static, str>,
    /// Whether the module needs it.
    #[cfg_attr(target_family = "wasm", tsify(type = "DeclarationStatus"))]
    pub status: Status,
    /// The index of the instruction that declares it, if one does.
    pub declared_at: Option<u32>,
    /// The first few things that need it, or that may need it if it is undetermined.
    pub reasons: Vec<&'static str>,
    /// The instructions that do those things.
    #[cfg_attr(target_family = "wasm", tsify(type = "NeedingInstructions"))]
    pub instructions: Instructions,
    /// The capabilities that it implies, directly or not.
    pub implies: Vec<&'static str>,
    /// The declared capabilities that imply it.
    pub implied_by: Vec<&'static str>,
    /// If it is missing: the others of which any one would do as well.
    pub alternatives: Vec<&'static str>,
    /// If it is an extension that the module's version has taken over: the first such version.
    #[cfg_attr(target_family = "wasm", tsify(type = "string | null"))]
    pub core_since: Option<Version>,
}

/// Whether a module needs a capability or an extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_family = "wasm", tsify(type_prefix = "Declaration"))]
pub enum Status {
    /// Declared, and needed.
    Required,
    /// Brought in by another capability or by the module's version, so it needs no declaration.
    Implied,
    /// Needed, and neither declared nor implied.
    Missing,
    /// Declared, and known to be needed by nothing.
    Unused,
    /// Declared, and not found to be needed, by rules that may be incomplete.
    Undetermined,
}

/// A demand, with the names of which any one meets it. The first is the one to suggest.
pub(super) struct Claim<'d> {
    pub demand: &'d Demand,
    pub options: Vec<&'static str>,
    /// Whether an option that is declared beside the one that serves can be called unused.
    pub is_exact: bool,
}

pub(super) struct Row<'d> {
    pub declaration: Declaration,
    needed_for: Vec<&'d Demand>,
    maybe_for: Vec<&'d Demand>,
}

#[derive(Default)]
pub(super) struct Ledger<'d> {
    pub rows: Vec<Row<'d>>,
    /// What the specification asks for and the module does not declare, though it is valid.
    pub undeclared: Vec<(&'static str, &'d Demand)>,
}

impl<'d> Row<'d> {
    pub fn is_needed(&self) -> bool {
        !self.needed_for.is_empty()
    }

    pub fn is_declared(&self) -> bool {
        self.declaration.declared_at.is_some()
    }

    pub fn is_missing(&self) -> bool {
        !self.is_declared() && self.declaration.implied_by.is_empty()
    }

    /// What needs it, or else what may.
    pub fn demands(&self) -> &[&'d Demand] {
        if self.is_needed() { &self.needed_for } else { &self.maybe_for }
    }

    pub fn instructions(&self) -> Vec<u32> {
        self.demands().iter().flat_map(|demand| &demand.instructions).copied().collect()
    }

    fn status(&self, is_rule_complete: &dyn Fn(&str) -> bool) -> Status {
        let Declaration { name, implied_by, core_since, .. } = &self.declaration;
        match (self.is_declared(), self.is_needed()) {
            _ if self.is_missing() => Status::Missing,
            (true, true) => Status::Required,
            _ if !implied_by.is_empty() || core_since.is_some() => Status::Implied,
            _ if self.maybe_for.is_empty() && is_rule_complete(name) => Status::Unused,
            _ => Status::Undetermined,
        }
    }
}

impl<'d> Ledger<'d> {
    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.rows.iter().position(|row| row.declaration.name == name)
    }

    /// The declaration of this name, which is added if it is new.
    pub fn entry(&mut self, name: Cow<'static, str>) -> &mut Declaration {
        let index = self.index_of(&name).unwrap_or_else(|| {
            let declaration = Declaration {
                name,
                status: Status::Undetermined,
                declared_at: None,
                reasons: Vec::new(),
                instructions: Instructions::default(),
                implies: Vec::new(),
                implied_by: Vec::new(),
                alternatives: Vec::new(),
                core_since: None,
            };
            self.rows.push(Row { declaration, needed_for: Vec::new(), maybe_for: Vec::new() });
            self.rows.len() - 1
        });
        &mut self.rows[index].declaration
    }

    /// Notes that the module's version meets a demand that these extensions also would.
    pub fn mention(&mut self, claim: &Claim<'d>, core_since: Option<Version>) {
        for index in self.candidates(claim) {
            let row = &mut self.rows[index];
            row.declaration.core_since = row.declaration.core_since.max(core_since);
            row.maybe_for.push(claim.demand);
        }
    }

    pub fn settle(&mut self, claims: &[Claim<'d>]) {
        // Claims that leave no choice go first, so that the others can be met by what those need.
        let (plain, open): (Vec<_>, Vec<_>) =
            claims.iter().partition(|claim| claim.options.len() == 1 || self.candidates(claim).len() == 1);
        for claim in plain.into_iter().chain(open) {
            self.settle_claim(claim);
        }
        self.credit_implying();
    }

    /// The options that are declared, or else those that are implied, or else those already missing.
    fn candidates(&self, claim: &Claim) -> Vec<usize> {
        let rank = |index: &usize| (!self.rows[*index].is_declared(), self.rows[*index].is_missing());
        let mut indexes: Vec<_> = claim.options.iter().filter_map(|name| self.index_of(name)).collect();
        let best = indexes.iter().map(rank).min();
        indexes.retain(|index| Some(rank(index)) == best);
        indexes
    }

    fn settle_claim(&mut self, claim: &Claim<'d>) {
        let Claim { demand, options, is_exact } = claim;
        let candidates = self.candidates(claim);
        let serving = candidates.iter().find(|&&index| self.rows[index].is_needed()).or(candidates.first());
        for index in &candidates {
            let row = &mut self.rows[*index];
            if Some(index) == serving && demand.strength > Strength::Possible {
                row.needed_for.push(demand);
            } else if !is_exact {
                row.maybe_for.push(demand);
            }
        }
        match (serving, options.split_first(), demand.strength) {
            (None, Some((&name, others)), Strength::Firm) => {
                self.entry(name.into()).alternatives = others.to_vec();
                self.settle_claim(claim);
            }
            (None, Some((&name, _)), Strength::Unenforced) => self.undeclared.push((name, demand)),
            _ => {}
        }
    }

    /// What is needed and only implied keeps one of the capabilities that imply it.
    fn credit_implying(&mut self) {
        for implied in 0..self.rows.len() {
            let row = &self.rows[implied];
            let indexes: Vec<_> =
                row.declaration.implied_by.iter().filter_map(|name| self.index_of(name)).collect();
            if row.is_declared() || indexes.iter().any(|&index| self.rows[index].is_needed()) {
                continue;
            }
            let (needed_for, maybe_for) = (row.needed_for.clone(), row.maybe_for.clone());
            if let Some(&first) = indexes.first() {
                self.rows[first].needed_for.extend(needed_for);
                self.rows[first].maybe_for.extend(maybe_for);
            }
        }
    }

    pub fn into_declarations(
        self,
        listed: usize,
        is_rule_complete: &dyn Fn(&str) -> bool,
    ) -> Vec<Declaration> {
        let finish = |row: Row| {
            let mut reasons = Vec::new();
            for demand in row.demands() {
                if reasons.len() < LISTED_REASONS && !reasons.contains(&demand.cause) {
                    reasons.push(demand.cause);
                }
            }
            let (status, instructions) =
                (row.status(is_rule_complete), Instructions::new(&row.instructions(), listed));
            Declaration { status, reasons, instructions, ..row.declaration }
        };
        self.rows.into_iter().map(finish).collect()
    }
}
