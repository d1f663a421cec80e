//! Whether the users of one binding agree on what it holds (Vulkan, "Descriptor Set Interface").

use super::block::BlockIn;
use super::checker::{Checker, Finding};
use super::descriptors::{User, common_type, type_name};
use super::shape::Numeric;
use super::topology::sharing_pairs;
use crate::diagnostic::Rule;
use crate::diagnostic::rules::pipeline as rules;
use crate::module::ImageType;
use crate::module::Type;

impl User<'_> {
    fn describe(&self) -> String {
        let type_text = self.descriptor.type_id.map(|id| format!(" ({})", self.stage.module().type_name(id)));
        format!("`{}`{}", self.site().name, type_text.unwrap_or_default())
    }

    fn describe_as_descriptor(&self) -> String {
        format!("`{}` ({})", self.site().name, type_name(self.descriptor.descriptor_type))
    }

    /// Its image, which for a single descriptor is its type or the image in that.
    fn image(&self) -> Option<ImageType> {
        let module = self.stage.module();
        let mut found = module.get_type(self.descriptor.type_id?)?;
        if let Type::SampledImage { image } = found {
            found = module.get_type(image)?;
        }
        if let Type::Image(image) = found { Some(image) } else { None }
    }
}

fn subject(user: &User) -> String {
    format!("At set {}, binding {}", user.descriptor.set, user.descriptor.binding)
}

fn disagreement(
    is_error: bool,
    rule: &'static Rule,
    users: [&User; 2],
    texts: [String; 2],
    why: &str,
) -> Finding {
    let ([one, other], [ours, theirs]) = (users, texts);
    let sides = match one.stage.index == other.stage.index {
        true => format!("the {} uses both {ours} and {theirs}", one.stage),
        false => format!("the {} uses {ours}, but the {} uses {theirs}", one.stage, other.stage),
    };
    Finding::graded(is_error, rule, format!("{}, {sides}: {why}.", subject(one)), users.map(User::site))
}

/// Aliases of several types within a stage are how mutable descriptors are used, so those only warn.
fn type_mismatch(users: [&User; 2]) -> Option<Finding> {
    let [one, other] = users;
    let why = "a binding has one type, unless it is a mutable descriptor";
    common_type(one.descriptor.descriptor_type, other.descriptor.descriptor_type).is_none().then(|| {
        let is_error = one.stage.index != other.stage.index;
        disagreement(
            is_error,
            &rules::DESCRIPTOR_TYPE_MISMATCH,
            users,
            users.map(User::describe_as_descriptor),
            why,
        )
    })
}

fn image_mismatch(users: [&User; 2]) -> Option<Finding> {
    let shape = |user: &User| {
        let ImageType { dim, arrayed, multisampled, sampled_type, .. } = user.image()?;
        Some(((dim, arrayed, multisampled), Numeric::of(user.stage.module(), sampled_type)?.scalar))
    };
    let ((ours, our_texel), (theirs, their_texel)) = (shape(users[0])?, shape(users[1])?);
    let why = "no image view suits both";
    (ours != theirs || !our_texel.is_like(their_texel))
        .then(|| disagreement(true, &rules::IMAGE_TYPE_MISMATCH, users, users.map(User::describe), why))
}

fn count_mismatch(users: [&User; 2]) -> Option<Finding> {
    let [ours, theirs] = users.map(|user| user.descriptor.count);
    let why = "the layout takes the larger count";
    (ours? != theirs?).then(|| {
        disagreement(false, &rules::DESCRIPTOR_COUNT_MISMATCH, users, users.map(User::describe), why)
    })
}

impl Checker<'_> {
    /// Reports the worst disagreement. `users` are in the order of their stages.
    pub(super) fn check_binding(&mut self, users: &[User]) {
        let aliases = || users.windows(2).filter(|pair| pair[0].stage.index == pair[1].stage.index);
        // A stage that reads a binding in several ways reinterprets it on purpose.
        let is_aliased = aliases().next().is_some();
        let worst = aliases().find_map(|pair| type_mismatch([&pair[0], &pair[1]])).or_else(|| {
            sharing_pairs(users, |user| user.stage.kind)
                .filter_map(|pair| type_mismatch(pair).or_else(|| self.content_mismatch(pair, is_aliased)))
                .min_by_key(|finding| !finding.is_error())
        });
        if let Some(finding) = worst {
            self.add(finding);
        }
    }

    fn content_mismatch(&mut self, users: [&User; 2], is_aliased: bool) -> Option<Finding> {
        // The elements of an unbounded array are usually of many kinds.
        if is_aliased || users.iter().any(|user| user.descriptor.count.is_none()) {
            return None;
        }
        let is_single = users.iter().all(|user| user.descriptor.count == Some(1));
        let blocks = users.map(|&User { stage, descriptor }| {
            Some(BlockIn { stage, variable: descriptor.id, type_id: descriptor.block.as_ref()?.type_id })
        });
        let in_content = match blocks {
            [Some(ours), Some(theirs)] => self.compare_blocks(&subject(users[0]), [ours, theirs], is_single),
            _ => image_mismatch(users),
        };
        in_content.or_else(|| count_mismatch(users))
    }
}
