//! Keeps the score of a comparison with another tool.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::path::{Path, PathBuf};

pub const NV_RAYS: &str = "it does not tell the acceleration structures of NV from those of KHR";
pub const WEIGHT_IMAGE: &str =
    "it calls a WeightTextureQCOM a sampled image; VK_QCOM_image_processing gives that a type of its own";

#[derive(Default)]
pub struct Agreement {
    file: PathBuf,
    agreed: BTreeMap<&'static str, usize>,
    explained: BTreeMap<&'static str, usize>,
    unexplained: Vec<String>,
}

impl Agreement {
    pub fn start(&mut self, file: &Path) {
        self.file = file.into();
    }

    pub fn check<T: PartialEq + Debug>(&mut self, topic: &'static str, ours: T, theirs: T) {
        self.check_or(topic, ours, theirs, None);
    }

    /// `reason` says why the two may differ here. Give it only once the other tool's value is accounted for.
    pub fn check_or<T: PartialEq + Debug>(
        &mut self,
        topic: &'static str,
        ours: T,
        theirs: T,
        reason: Option<&'static str>,
    ) {
        match reason {
            _ if ours == theirs => *self.agreed.entry(topic).or_default() += 1,
            Some(reason) => self.explain(reason),
            None => {
                self.unexplained.push(format!("{}: {topic}: {ours:?}, not {theirs:?}", self.file.display()))
            }
        }
    }

    pub fn explain(&mut self, reason: &'static str) {
        *self.explained.entry(reason).or_default() += 1;
    }

    /// Fails on any difference without a reason, and if fewer facts than this were compared.
    pub fn finish(self, at_least: usize) {
        let agreed: usize = self.agreed.values().sum();
        println!("{agreed} agree: {:#?}\nDiffer: {:#?}", self.agreed, self.explained);
        assert!(self.unexplained.is_empty(), "{}", self.unexplained.join("\n"));
        assert!(agreed >= at_least, "only {agreed} facts were compared");
    }
}

pub fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort();
    items
}
