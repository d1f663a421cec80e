//! A module's header, damage and requirements as items.

use super::HostArea;
use super::item::Item;
use crate::diff::keys::Key;
use crate::diff::renumbering::unread;
use crate::module::Module;
use crate::requirements::{Declaration, Need, Status};

pub(super) fn items(module: &Module) -> Vec<Item> {
    let requirements = module.cached_requirements();
    let vulkan = requirements.vulkan.as_ref();
    let version = vulkan.map_or("cannot run it".into(), |vulkan| vulkan.minimum_version.to_string());
    [Item::new(HostArea::Requirement, "", "Vulkan").with("", version)]
        .into_iter()
        .chain(requirements.capabilities.iter().filter_map(|found| declaration("capability", found)))
        .chain(requirements.extensions.iter().filter_map(|found| declaration("extension", found)))
        .chain(vulkan.into_iter().flat_map(|vulkan| &vulkan.needs).map(need))
        .chain(file_items(module))
        .collect()
}

/// What is only implied comes and goes with what implies it.
fn declaration(noun: &'static str, declaration: &Declaration) -> Option<Item> {
    let state = match declaration.status {
        Status::Missing => "needed but not declared",
        _ => declaration.declared_at.map(|_| "declared")?,
    };
    let instruction = declaration.declared_at.or(declaration.instructions.first.first().copied());
    Some(Item::new(HostArea::Requirement, noun, &declaration.name).at(instruction).with("", state))
}

fn need(need: &Need) -> Item {
    Item::new(HostArea::Requirement, "", need.alternatives_text())
        .at(need.instructions.first.first().copied())
        .with("", "needed")
}

fn file_items(module: &Module) -> impl Iterator<Item = Item> {
    let header = module.header();
    let item = |subject: &str| Item::new(HostArea::Module, "", subject);
    let (words, bytes) = unread(module);
    let unread_bytes = words.len() * 4 + bytes.len();
    let checksum =
        u64::from(Key::default().and_all(words.iter().copied()).and_all(bytes.iter().copied())) as u32;
    let end = item("Unreadable end").with("size", unread_bytes).with("checksum", format!("{checksum:08x}"));
    [
        item("SPIR-V version").remark().with("", header.version),
        item("Generator").remark().with("", format!("{} {}", header.generator, header.generator_version)),
        item("Byte order").remark().with("", header.byte_order),
        item("Faults").with("", module.faults().len()),
    ]
    .into_iter()
    .chain((unread_bytes > 0).then_some(end))
}
