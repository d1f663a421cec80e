//! Image instructions, as GLSL's texture and image functions (GLSL 4.60, 8.9 and 8.12).

use super::{Lifter, Operation};
use crate::binary::Id;
use crate::code::tree::Sign::Signed;
use crate::code::tree::{Effect, Expression, Form, Operator, ValueType};
use crate::grammar::{Dim, ImageOperands, Op};
use crate::module::ImageType;

/// The optional operands of an image instruction.
#[derive(Default)]
struct Options {
    bias: Option<Expression>,
    lod: Option<Expression>,
    gradients: Option<[Expression; 2]>,
    offset: Option<Expression>,
    offsets: Option<Expression>,
    sample: Option<Expression>,
    min_lod: Option<Expression>,
}

/// The name of a function and its arguments, which grow together.
struct Call {
    name: String,
    arguments: Vec<Expression>,
    /// The argument that comes after a sparse function's texel.
    last: Option<Expression>,
}

impl Call {
    fn new(name: &str, arguments: Vec<Expression>) -> Self {
        Self { name: name.into(), arguments, last: None }
    }

    fn add(&mut self, suffix: &str, arguments: Option<impl IntoIterator<Item = Expression>>) {
        if let Some(arguments) = arguments {
            self.name += suffix;
            self.arguments.extend(arguments);
        }
    }
}

fn dimensions(image: ImageType) -> u32 {
    match image.dim {
        Dim::Dim1D | Dim::Buffer => 1,
        Dim::Dim3D | Dim::Cube => 3,
        _ => 2,
    }
}

/// SPIR-V allows a vector to be longer than needed, and GLSL does not.
fn first_components(vector: Expression, count: u32) -> Expression {
    let value_type = vector.value_type;
    if value_type.count() <= count {
        return vector;
    }
    vector.inside(Form::Swizzle((0..count as u8).collect()), value_type.with_count(count))
}

impl Lifter<'_> {
    pub(super) fn image(&mut self, operation: Operation) -> Option<()> {
        let &[image, ref rest @ ..] = operation.operands else { return None };
        let image_type = self.context.image_type(self.context.type_of(Id(image)))?;
        let mut image = self.value(image);
        match (operation.opcode, rest) {
            (Op::SampledImage, &[sampler]) => {
                let parts = vec![image, self.value(sampler)];
                self.forward(operation, Expression::new(Form::Construct, operation.result_type, parts));
                return Some(());
            }
            (Op::Image, []) => {
                let image = if image.form == Form::Construct { image.operands.remove(0) } else { image };
                self.forward(operation, image);
                return Some(());
            }
            (Op::ImageWrite, &[coordinate, texel, ref options @ ..]) => {
                let mut call = self.texel_call("imageStore", image, image_type, coordinate, options)?;
                call.arguments.push(self.four_components(texel, image_type));
                let call = Expression::call(call.name, ValueType::Unknown, call.arguments);
                self.define(operation, call.with_effect(Effect::Writes));
                return Some(());
            }
            _ => {}
        }
        if let Some(query) = self.query(operation, &image, image_type, rest) {
            self.define(operation, query);
            return Some(());
        }
        self.image_read(operation, image, image_type, rest)
    }

    fn query(
        &mut self,
        operation: Operation,
        image: &Expression,
        image_type: ImageType,
        rest: &[u32],
    ) -> Option<Expression> {
        let is_storage = image_type.sampled != 1;
        let (name, effect) = match operation.opcode {
            Op::ImageQuerySize | Op::ImageQuerySizeLod => {
                (if is_storage { "imageSize" } else { "textureSize" }, Effect::None)
            }
            Op::ImageQuerySamples => {
                (if is_storage { "imageSamples" } else { "textureSamples" }, Effect::None)
            }
            Op::ImageQueryLevels => ("textureQueryLevels", Effect::None),
            Op::ImageQueryLod => ("textureQueryLod", Effect::Convergent),
            _ => return None,
        };
        let mut arguments = vec![image.clone()];
        if let Some(&word) = rest.first().filter(|_| name != "imageSize") {
            arguments.push(first_components(self.value(word).with_sign(Signed), dimensions(image_type)));
        }
        Some(
            Expression::call(name, operation.result_type.with_sign(Signed), arguments)
                .with_effect(effect)
                .at(self.origin),
        )
    }

    fn image_read(
        &mut self,
        operation: Operation,
        image: Expression,
        image_type: ImageType,
        rest: &[u32],
    ) -> Option<()> {
        let name = operation.opcode.entry()?.name().strip_prefix("OpImage")?;
        let (is_sparse, name) = name.strip_prefix("Sparse").map_or((false, name), |name| (true, name));
        let &[coordinate, ref rest @ ..] = rest else { return None };
        let (mut call, effect) = match name {
            "Fetch" => (self.texel_call("texelFetch", image, image_type, coordinate, rest)?, Effect::None),
            "Read" => (self.texel_call("imageLoad", image, image_type, coordinate, rest)?, Effect::Reads),
            "Gather" | "DrefGather" => {
                (self.gather(name == "DrefGather", image, image_type, coordinate, rest)?, Effect::None)
            }
            _ if name.starts_with("Sample") && name.ends_with("Lod") => {
                let effect = if name.ends_with("ImplicitLod") { Effect::Convergent } else { Effect::None };
                (self.sample(name, image, image_type, coordinate, rest)?, effect)
            }
            _ => return None,
        };
        if is_sparse {
            let (initial, rest) = call.name.split_at(1);
            let name = format!("sparse{}{}ARB", initial.to_ascii_uppercase(), rest.trim_end_matches("ARB"));
            return self.call_with_output(operation, name, call.arguments, call.last);
        }
        call.arguments.extend(call.last);
        let result_type = operation.result_type;
        let is_comparison = name.starts_with("Sample") && name.contains("Dref");
        let texel_type =
            if is_comparison { result_type } else { self.texel_type(image_type, result_type).with_count(4) };
        let texel =
            Expression::call(call.name, texel_type, call.arguments).with_effect(effect).at(self.origin);
        self.define(operation, first_components(texel, result_type.count().max(1)));
        Some(())
    }

    /// A kernel's images do not tell their texels' type.
    fn texel_type(&self, image_type: ImageType, otherwise: ValueType) -> ValueType {
        Some(self.context.value_type(image_type.sampled_type))
            .filter(|found| found.count() == 1)
            .unwrap_or(otherwise)
    }

    fn four_components(&mut self, texel: u32, image_type: ImageType) -> Expression {
        let texel = self.value(texel);
        let scalar = self.texel_type(image_type, texel.value_type).with_count(1);
        let texel = texel.with_sign_of(scalar);
        let padding = match texel.value_type.count() {
            1 => 0,
            count @ (2 | 3) => 4 - count as usize,
            _ => return texel,
        };
        let parts =
            std::iter::once(texel).chain(std::iter::repeat_n(Expression::literal(0, scalar), padding));
        Expression::new(Form::Construct, scalar.with_count(4), parts.collect())
    }

    fn options(&mut self, words: &[u32]) -> Option<Options> {
        let mut options = Options::default();
        let Some((&mask, ids)) = words.split_first() else { return Some(options) };
        let mut ids = ids.iter();
        for bit in (0..u32::BITS).map(|shift| mask & 1 << shift).filter(|&bit| bit != 0) {
            let mut next = || ids.next().map(|&word| self.value(word).with_sign(Signed));
            match ImageOperands(bit) {
                ImageOperands::Bias => options.bias = Some(next()?),
                ImageOperands::Lod => options.lod = Some(next()?),
                ImageOperands::Grad => options.gradients = Some([next()?, next()?]),
                ImageOperands::ConstOffset | ImageOperands::Offset => options.offset = Some(next()?),
                ImageOperands::ConstOffsets | ImageOperands::Offsets => options.offsets = Some(next()?),
                ImageOperands::Sample => options.sample = Some(next()?),
                ImageOperands::MinLod => options.min_lod = Some(next()?),
                // GLSL says these with qualifiers on the image.
                ImageOperands::MakeTexelAvailable | ImageOperands::MakeTexelVisible => _ = next()?,
                _ => {}
            }
        }
        Some(options)
    }

    /// A function that takes whole coordinates.
    fn texel_call(
        &mut self,
        name: &str,
        image: Expression,
        image_type: ImageType,
        coordinate: u32,
        options: &[u32],
    ) -> Option<Call> {
        let options = self.options(options)?;
        if image_type.dim == Dim::SubpassData {
            return Some(Call::new("subpassLoad", std::iter::once(image).chain(options.sample).collect()));
        }
        // A cube's faces and layers share the third coordinate.
        let count = (dimensions(image_type) + u32::from(image_type.arrayed)).min(3);
        let mut coordinate = first_components(self.value(coordinate), count).with_sign(Signed);
        // `texelFetchOffset` takes neither every kind of image nor an offset that varies.
        if let Some(offset) = options
            .offset
            .filter(|offset| offset.any(&|node| node.operands.is_empty() && node.form != Form::Literal(0)))
        {
            let (value_type, layer) = (coordinate.value_type, image_type.arrayed.then(|| Expression::int(0)));
            let offset = self.construct(value_type, std::iter::once(offset).chain(layer).collect(), false)?;
            coordinate = Expression::binary(Operator::Add, value_type, coordinate, offset);
        }
        let mut call = Call::new(name, vec![image, coordinate]);
        let has_levels = name == "texelFetch" && !matches!(image_type.dim, Dim::Buffer | Dim::Rect);
        call.arguments.extend(options.sample.or(options.lod).or(has_levels.then(|| Expression::int(0))));
        Some(call)
    }

    fn gather(
        &mut self,
        compares: bool,
        image: Expression,
        image_type: ImageType,
        coordinate: u32,
        rest: &[u32],
    ) -> Option<Call> {
        let (&extra, options) = rest.split_first()?;
        let (extra, options) = (self.value(extra).with_sign(Signed), self.options(options)?);
        let coordinate =
            first_components(self.value(coordinate), dimensions(image_type) + u32::from(image_type.arrayed));
        let mut call = Call::new("textureGather", vec![self.sampler(image, compares), coordinate]);
        if compares {
            call.arguments.push(extra);
        } else if extra.form != Form::Literal(0) {
            call.last = Some(extra);
        }
        call.add("Offset", options.offset.map(|offset| [offset]));
        call.add("Offsets", options.offsets.map(|offsets| [offsets]));
        (options.lod.is_none() && options.bias.is_none()).then_some(call)
    }

    fn sample(
        &mut self,
        name: &str,
        image: Expression,
        image_type: ImageType,
        coordinate: u32,
        rest: &[u32],
    ) -> Option<Call> {
        let (projects, compares) = (name.contains("Proj"), name.contains("Dref"));
        let (reference, options) = rest.split_at_checked(compares.into())?;
        let options = self.options(options)?;
        let count = dimensions(image_type) + u32::from(image_type.arrayed);
        let coordinate = first_components(self.value(coordinate), count + u32::from(projects));
        let mut call =
            Call::new(if projects { "textureProj" } else { "texture" }, vec![self.sampler(image, compares)]);
        match reference.first().map(|&word| self.value(word)) {
            Some(reference) if count < 4 => {
                let divisor = projects.then(|| self.member(coordinate.clone(), count)).flatten();
                // The reference is never before the third component.
                let padding = (count == 1).then(|| Expression::literal(0, ValueType::FLOAT));
                let parts = [Some(first_components(coordinate, count)), padding, Some(reference), divisor];
                let value_type = ValueType::FLOAT.with_count(count.max(2) + 1 + u32::from(projects));
                call.arguments.push(self.construct(
                    value_type,
                    parts.into_iter().flatten().collect(),
                    false,
                )?);
            }
            reference => call.arguments.extend(std::iter::once(coordinate).chain(reference)),
        }
        call.add("Lod", options.lod.map(|lod| [lod]));
        call.add("Grad", options.gradients);
        call.add("Offset", options.offset.map(|offset| [offset]));
        call.add("ClampARB", options.min_lod.map(|min_lod| [min_lod]));
        call.last = options.bias;
        Some(call)
    }

    /// In GLSL the sampler's type says whether it compares, and in SPIR-V the instruction.
    fn sampler(&self, mut sampled_image: Expression, compares: bool) -> Expression {
        if sampled_image.form == Form::Construct {
            sampled_image.form =
                Form::Call(self.context.sampler_name(sampled_image.value_type, compares).into());
        }
        sampled_image
    }
}
