//! Execution modes, as layout qualifiers.

use super::{Printer, Role};
use crate::binary::{InstructionIndex, OperandValue, views};
use crate::code::plan::EntryPoint;
use crate::grammar::{Decoration, ExecutionMode as Mode, ExecutionModel as Model};

const AXES: [&str; 3] = ["x", "y", "z"];

/// The qualifier of a mode, and what it qualifies. A mode's one parameter is the qualifier's value.
fn qualifier(model: Model, mode: Mode) -> Option<(&'static str, &'static str)> {
    let is_control = model == Model::TessellationControl;
    Some(match mode {
        Mode::OutputVertices if is_control => ("vertices", "out"),
        // SPIR-V lets either tessellation stage have these modes, and GLSL only one.
        _ if is_control => return None,
        Mode::OutputVertices if model == Model::TessellationEvaluation => return None,
        Mode::OutputVertices => ("max_vertices", "out"),
        Mode::OutputPrimitivesEXT => ("max_primitives", "out"),
        Mode::Invocations => ("invocations", "in"),
        Mode::SpacingEqual => ("equal_spacing", "in"),
        Mode::SpacingFractionalEven => ("fractional_even_spacing", "in"),
        Mode::SpacingFractionalOdd => ("fractional_odd_spacing", "in"),
        Mode::VertexOrderCw => ("cw", "in"),
        Mode::VertexOrderCcw => ("ccw", "in"),
        Mode::PointMode => ("point_mode", "in"),
        Mode::InputPoints => ("points", "in"),
        Mode::InputLines => ("lines", "in"),
        Mode::InputLinesAdjacency => ("lines_adjacency", "in"),
        Mode::Triangles => ("triangles", "in"),
        Mode::InputTrianglesAdjacency => ("triangles_adjacency", "in"),
        Mode::Quads => ("quads", "in"),
        Mode::Isolines => ("isolines", "in"),
        Mode::OutputPoints => ("points", "out"),
        Mode::OutputLineStrip => ("line_strip", "out"),
        Mode::OutputTriangleStrip => ("triangle_strip", "out"),
        Mode::OutputLinesEXT => ("lines", "out"),
        Mode::OutputTrianglesEXT => ("triangles", "out"),
        Mode::EarlyFragmentTests => ("early_fragment_tests", "in"),
        Mode::PostDepthCoverage => ("post_depth_coverage", "in"),
        Mode::DepthGreater => ("depth_greater", "out float gl_FragDepth"),
        Mode::DepthLess => ("depth_less", "out float gl_FragDepth"),
        Mode::DepthUnchanged => ("depth_unchanged", "out float gl_FragDepth"),
        Mode::DerivativeGroupQuadsKHR => ("derivative_group_quadsNV", "in"),
        Mode::DerivativeGroupLinearKHR => ("derivative_group_linearNV", "in"),
        Mode::PixelInterlockOrderedEXT => ("pixel_interlock_ordered", "in"),
        Mode::PixelInterlockUnorderedEXT => ("pixel_interlock_unordered", "in"),
        Mode::SampleInterlockOrderedEXT => ("sample_interlock_ordered", "in"),
        Mode::SampleInterlockUnorderedEXT => ("sample_interlock_unordered", "in"),
        _ => return None,
    })
}

impl Printer<'_> {
    pub(super) fn modes(&mut self, main: &EntryPoint) {
        let (module, size_constants) = (self.context.module, self.context.plan.workgroup_size);
        for &index in &main.modes {
            self.origin = Some(index);
            let Some(views::ExecutionMode { mode, parameters, .. }) = module.at(index).view() else {
                continue;
            };
            match (mode, qualifier(main.model, mode)) {
                // GLSL implies these.
                (
                    Mode::OriginUpperLeft | Mode::DepthReplacing | Mode::StencilRefReplacingEXT | Mode::Xfb,
                    _,
                ) => {}
                (Mode::LocalSize | Mode::LocalSizeId, _) if size_constants.is_some() => {}
                (Mode::LocalSize, _) => {
                    let sizes = parameters.iter().zip(AXES).filter(|&(&size, axis)| size != 1 || axis == "x");
                    self.mode_line(
                        sizes.map(|(size, axis)| format!("local_size_{axis} = {size}")).collect(),
                        "in",
                    );
                }
                (_, Some((name, subject))) => {
                    self.mode_line(
                        vec![parameters.first().map_or(name.into(), |value| format!("{name} = {value}"))],
                        subject,
                    );
                }
                _ => self.mode_comment(index),
            }
        }
        if let Some(constants) = size_constants {
            let mut qualifiers = Vec::new();
            for (id, axis) in constants.into_iter().zip(AXES) {
                let size = module.constant_u32(id).filter(|&size| size != 1 || axis == "x");
                qualifiers.extend(size.map(|size| format!("local_size_{axis} = {size}")));
                let spec_id = module.decoration(id, Decoration::SpecId).and_then(|found| found.value());
                qualifiers.extend(spec_id.map(|spec_id| format!("local_size_{axis}_id = {spec_id}")));
            }
            self.mode_line(qualifiers, "in");
        }
    }

    fn mode_line(&mut self, qualifiers: Vec<String>, subject: &str) {
        self.layout(&qualifiers.into_iter().map(|text| (text, None)).collect::<Vec<_>>());
        self.write(Role::Keyword, subject);
        self.end_with(";");
    }

    /// A mode that GLSL cannot say here.
    pub(super) fn mode_comment(&mut self, index: InstructionIndex) {
        let module = self.context.module;
        let words = module.operands(module.at(index)).skip(1).take(8).map(|operand| match operand.value {
            OperandValue::Enumerant(kind, value) => kind.value_name(value).into(),
            OperandValue::Id(id) => {
                module.constant_u32(id).map_or_else(|| id.to_string(), |value| value.to_string())
            }
            _ => operand.words.first().map(u32::to_string).unwrap_or_default(),
        });
        let text = words.collect::<Vec<String>>().join(" ");
        self.at(Some(index), |printer| printer.comment(&text));
    }
}
