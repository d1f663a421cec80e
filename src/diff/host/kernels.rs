//! The reflection of clspv and OpenCL modules as items.

use super::HostArea;
use super::item::{Contents, Item, join, type_text};
use crate::module::{Module, Type};
use crate::reflect::{ClspvProperty, Kernel, KernelArgument, LinkedSymbol, Reflection};

/// Any number of functions can share one long list of parameters.
const COMPARED_PARAMETERS: usize = 64;

pub(super) fn top_items(module: &Module, reflection: &Reflection) -> impl Iterator<Item = Item> {
    let kernels = reflection.kernels.iter().enumerate().map(|(index, kernel)| {
        Item::new(HostArea::Kernel, "kernel", &kernel.name)
            .defined_by(module, kernel.function)
            .with("arguments", kernel.arguments.len())
            .with("required workgroup size", kernel.required_workgroup_size)
            .with("attributes", kernel.attributes.as_ref().filter(|text| !text.is_empty()))
            .with("printf", kernel.uses_printf)
            .holding(Some(Contents::Kernel(index)))
    });
    let properties = reflection.clspv.iter().flat_map(|clspv| &clspv.properties).map(property);
    kernels.chain(properties).chain(reflection.linkage.iter().map(|linked| symbol(module, linked)))
}

pub(super) fn kernel_items(module: &Module, kernel: &Kernel) -> Vec<Item> {
    let argument = |argument: &KernelArgument| {
        let passed_as = argument.passed_as.as_ref();
        let item = Item::new(HostArea::Kernel, "argument", argument.ordinal)
            .named(argument.name.as_ref())
            .defined_by(module, argument.id.unwrap_or(kernel.function.into()))
            .with("ordinal", argument.ordinal)
            .with("type name", &argument.type_name)
            .typed(module, argument.type_id)
            .with("address space", argument.address_space)
            .with("access", argument.access_qualifier)
            .with("attributes", &argument.attributes)
            .with("", passed_as.map(|property| property.kind));
        with_operands(item, passed_as.unwrap_or(&ClspvProperty::default()))
    };
    kernel.arguments.iter().map(argument).chain(kernel.properties.iter().map(property)).collect()
}

fn property(property: &ClspvProperty) -> Item {
    let number = property.ordinal.or(property.printf_id).map(|number| number.to_string());
    let slot = join([property.kind].into_iter().chain(number.as_deref()), " ");
    with_operands(Item::new(HostArea::Kernel, "", slot).at(Some(property.instruction)), property)
}

fn with_operands(item: Item, property: &ClspvProperty) -> Item {
    let sampler = property.sampler.as_ref();
    item.with("set", property.set)
        .with("binding", property.binding)
        .with("offset", property.offset)
        .with("size", property.size)
        .with("SpecId", &property.spec_ids)
        .with("data", &property.data)
        .with("object offset", property.object_offset)
        .with("buffer size", property.buffer_size)
        .with("format", &property.format)
        .with("argument sizes", &property.argument_sizes)
        .with("sampler", sampler.map(|sampler| (sampler.addressing_mode, sampler.filter_mode)))
        .with("normalized coordinates", sampler.map(|sampler| sampler.normalized))
}

fn symbol(module: &Module, symbol: &LinkedSymbol) -> Item {
    let text = |id| type_text(module, id, 1).0;
    let signature = symbol.type_id.map(|id| match module.get_type(id) {
        Some(Type::Function { return_type, parameters }) => {
            let parameters = join(parameters.iter().take(COMPARED_PARAMETERS).map(text), ", ");
            format!("fn({parameters}) -> {}", text(return_type))
        }
        _ => text(id),
    });
    Item::new(HostArea::Kernel, "symbol", &symbol.name)
        .defined_by(module, symbol.id)
        .with("", symbol.linkage_type)
        .with("", signature)
}
