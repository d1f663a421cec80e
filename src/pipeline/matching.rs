//! Matches the inputs of each stage with the outputs of the one before (Vulkan, "Interface Matching").

use super::checker::{Checker, Finding};
use super::interface::{Interface, LocationMatch, Port, Ports};
use super::shape::Budget;
use super::stage::Stage;
use super::topology::producers;
use crate::diagnostic::Rule;
use crate::diagnostic::rules::pipeline as rules;

/// What can be wrong between an input and the output at its location.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fault {
    NoOutput,
    ComponentType,
    Sign,
    Patch,
    PerPrimitive,
    Components,
    Shape,
    /// The input's components are all there, in other vectors or scalars. The specification calls
    /// that no match, but its valid-usage rules and the validation layers let it pass.
    Regrouped,
    /// Allowed, with a feature.
    WiderOutput,
    /// Allowed, but the value is undefined.
    NeverStored,
}

impl Fault {
    fn is_error(self) -> bool {
        !matches!(self, Self::Regrouped | Self::WiderOutput | Self::NeverStored)
    }

    fn rule(self) -> &'static Rule {
        match self {
            Self::NoOutput => &rules::INPUT_NOT_WRITTEN,
            Self::ComponentType | Self::Sign | Self::Shape => &rules::INTERFACE_TYPE_MISMATCH,
            Self::Patch | Self::PerPrimitive => &rules::INTERFACE_DECORATION_MISMATCH,
            Self::Components | Self::Regrouped => &rules::INTERFACE_COMPONENT_MISMATCH,
            Self::WiderOutput => &rules::OUTPUT_WIDER_THAN_INPUT,
            Self::NeverStored => &rules::OUTPUT_NEVER_STORED,
        }
    }

    fn explanation(self) -> &'static str {
        match self {
            Self::NoOutput => "every input needs an output, even one that is never read",
            Self::ComponentType => "their components are of different types",
            Self::Sign => "one is signed and the other is not",
            Self::Patch => "only one of them is per patch",
            Self::PerPrimitive => "only one of them is per primitive",
            Self::Components => "the output lacks some of the input's components",
            Self::Shape => "a matrix or an array matches only one of the same type",
            Self::Regrouped => "the components are all there, but the specification wants them grouped alike",
            Self::WiderOutput => "a wider output needs the maintenance4 feature",
            Self::NeverStored => "nothing is ever stored to the output, so the value is undefined",
        }
    }
}

/// What became of one input.
struct Verdict {
    /// An index among the producer's outputs.
    output: Option<usize>,
    fault: Option<Fault>,
}

/// The outputs of one stage, and the stage that reads them.
#[derive(Clone, Copy)]
struct Link<'l> {
    producer: &'l Stage<'l>,
    outputs: &'l Ports<'l>,
    consumer: &'l Stage<'l>,
}

impl Link<'_> {
    fn judge(self, input: &Port, budget: &mut Budget) -> Verdict {
        let output = self.counterpart(input);
        let fault =
            output.map_or(Some(Fault::NoOutput), |at| self.fault(&self.outputs.list[at], input, budget));
        Verdict { output, fault }
    }

    /// The output at the input's first location that comes nearest to it.
    fn counterpart(self, input: &Port) -> Option<usize> {
        let first = input.components_at(input.location).start;
        self.outputs.at(input.location).iter().copied().max_by_key(|&at| {
            let output = &self.outputs.list[at];
            let covers_start = output.components_at(input.location).contains(&first);
            (covers_start, output.variable.patch == input.variable.patch)
        })
    }

    fn fault(self, output: &Port, input: &Port, budget: &mut Budget) -> Option<Fault> {
        let (ours, theirs) = (self.producer.type_in(output.type_id), self.consumer.type_in(input.type_id));
        let (sent, taken) = (output.variable, input.variable);
        let starts_together = output.location == input.location && sent.component == taken.component;
        let first = input.components_at(input.location).start;
        Some(if !output.components_at(input.location).contains(&first) {
            Fault::Components
        } else if !output.numeric.scalar.is_like(input.numeric.scalar) {
            Fault::ComponentType
        } else if output.numeric.scalar != input.numeric.scalar {
            Fault::Sign
        } else if sent.patch != taken.patch {
            Fault::Patch
        } else if sent.per_primitive != taken.per_primitive {
            Fault::PerPrimitive
        } else if starts_together && ours.is_equivalent(theirs, budget) {
            (taken.used && !self.producer.stores(sent)).then_some(Fault::NeverStored)?
        } else if !(output.is_one_vector() && input.is_one_vector()) {
            Fault::Shape
        } else if !self.covers(input) {
            Fault::Components
        } else if starts_together && (2..output.numeric.rows).contains(&input.numeric.rows) {
            Fault::WiderOutput
        } else {
            Fault::Regrouped
        })
    }

    /// Whether each component of the input is in some output with that type of component.
    fn covers(self, input: &Port) -> bool {
        input.locations().all(|location| {
            let outputs = self.outputs.at(location).iter().map(|&at| &self.outputs.list[at]);
            let alike = outputs.filter(|output| output.numeric.scalar == input.numeric.scalar);
            let is_given =
                |component| alike.clone().any(|it| it.components_at(location).contains(&component));
            input.components_at(location).all(is_given)
        })
    }

    fn finding(self, input: &Port, output: Option<&Port>, fault: Fault) -> Finding {
        let Self { producer, consumer, .. } = self;
        let (location, taken, why) = (input.location, input.describe(), fault.explanation());
        let Some(output) = output else {
            let mut message = format!(
                "The {consumer} takes {taken} at location {location}, but the {producer} has no output there"
            );
            message += &if input.variable.used { ".".into() } else { format!(": {why}.") };
            return Finding::new(fault.rule(), message, [producer.own_site(), input.site(consumer)]);
        };
        let sent = output.describe();
        let message = format!(
            "At location {location}, the {producer} gives {sent} and the {consumer} takes {taken}: {why}."
        );
        let may_be_specialized = fault == Fault::Shape && (input.is_specializable || output.is_specializable);
        let sites = [output.site(producer), input.site(consumer)];
        Finding::graded(fault.is_error() && !may_be_specialized, fault.rule(), message, sites)
    }
}

impl Checker<'_> {
    pub(super) fn match_interfaces(&mut self, stages: &[Stage], interfaces: &mut [Interface]) {
        for consumer in stages {
            let (earlier, [Interface { inputs, .. }, ..]) = interfaces.split_at_mut(consumer.index) else {
                continue;
            };
            if let Some((producer, verdicts)) = self.best_producer(stages, earlier, consumer, inputs) {
                self.record(producer, &mut earlier[producer.index].outputs, consumer, inputs, verdicts);
                self.match_built_ins(producer, consumer);
            }
        }
    }

    /// Where several stages could feed `consumer`, the first that fits it best is the one meant.
    fn best_producer<'s>(
        &mut self,
        stages: &'s [Stage<'s>],
        interfaces: &[Interface],
        consumer: &Stage,
        inputs: &Ports,
    ) -> Option<(&'s Stage<'s>, Vec<Verdict>)> {
        let mut best: Option<(usize, &Stage, Vec<Verdict>)> = None;
        for producer in producers(stages, consumer.kind) {
            let link = Link { producer, outputs: &interfaces[producer.index].outputs, consumer };
            let cost =
                inputs.list.iter().map(|input| 1 + link.outputs.at(input.location).len()).sum::<usize>();
            if self.budget.spend(1 + cost as u32).is_none() {
                break;
            }
            if !link.outputs.is_complete {
                continue;
            }
            let verdicts: Vec<_> =
                inputs.list.iter().map(|input| link.judge(input, &mut self.budget)).collect();
            let errors = verdicts.iter().filter(|it| it.fault.is_some_and(Fault::is_error)).count();
            if best.as_ref().is_none_or(|(fewest, ..)| errors < *fewest) {
                best = Some((errors, producer, verdicts));
            }
            if errors == 0 {
                break;
            }
        }
        best.map(|(_, producer, verdicts)| (producer, verdicts))
    }

    fn record(
        &mut self,
        producer: &Stage,
        outputs: &mut Ports,
        consumer: &Stage,
        inputs: &mut Ports,
        verdicts: Vec<Verdict>,
    ) {
        for output in &mut outputs.list {
            output.outcome = output.outcome.max(LocationMatch::Unread);
        }
        for (input, Verdict { output, fault }) in inputs.list.iter_mut().zip(verdicts) {
            let link = Link { producer, outputs, consumer };
            let finding = fault.map(|fault| link.finding(input, output.map(|at| &outputs.list[at]), fault));
            input.outcome = match finding.map(|finding| self.add(finding)) {
                None => LocationMatch::Matched,
                Some(false) => LocationMatch::Warning,
                Some(true) => LocationMatch::Error,
            };
            if let Some(at) = output {
                outputs.list[at].outcome = outputs.list[at].outcome.max(input.outcome);
            }
            self.needs_maintenance4 |= fault == Some(Fault::WiderOutput);
        }
    }
}
