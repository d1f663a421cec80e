//! The bodies of the targets in tools/fuzz. They are here to reach what the crate does not export.

use crate::assemble;
use crate::binary::{Instruction, Reader};
use crate::code::DecompileOptions;
use crate::diff::DiffOptions;
use crate::input;
use crate::module::Module;
use crate::pipeline::Pipeline;
use crate::reflect::HostLanguage;
use crate::requirements::reference;
use crate::source::SourceMap;
use crate::text::IdStyle;
use crate::validate::{Environment, ValidateOptions};
use crate::view::code::CodeView;
use crate::view::comparison::Comparison;
use crate::view::graphs::{Extent, GraphKind, graph};
use crate::view::listing::{Detail, FoldLevel, IdLabel, Listing, Search, Speller, Style};
use crate::view::statistics;

/// How many instructions of an input are put to the questions that take one.
const SAMPLES: u32 = 6;

/// Both readers frame a binary alike, and it disassembles.
pub fn binary(bytes: &[u8]) {
    let Ok(module) = Module::from_bytes(bytes) else { return };
    let streamed = Reader::new(bytes).into_iter().flatten().flatten().map(|raw| raw.operand_words);
    assert!(streamed.eq(module.instructions().map(|it| it.operand_words().to_vec())));
    module.faults();
    for style in [IdStyle::Friendly, IdStyle::Raw] {
        _ = module.disassemble(style).map(assemble);
    }
}

/// What assembles opens.
pub fn assembly(text: &[u8]) {
    match assemble(text) {
        Ok(words) => _ = Module::from_buffer(words.into()).expect("a whole header").faults(),
        Err(error) => _ = error.to_string(),
    }
}

/// Arrays, dumps, logs, strings, modules inside other files, and the advice on other files.
pub fn dumps(text: &[u8]) {
    _ = Module::open_all(text).map_err(|error| error.to_string());
}

/// Everything that the viewer asks of a module.
pub fn analyses(bytes: &[u8]) {
    let (Ok(mut module), Ok(half)) =
        (Module::from_bytes(bytes), Module::from_bytes(&bytes[..bytes.len() / 2]))
    else {
        return;
    };
    _ = module.specialize(&[(0, "0"), (1, "1"), (2, "127")]);
    report(&module);
    validate(&module);
    module.hazards();
    statistics::statistics(&module);
    code(&module);
    let names = module.friendly_names();
    let style = Style { ids: IdLabel::Both, inlines_constants: true, shows_words: true };
    views(&Speller { module: &module, names, style });
    assert!(module.diff(&module, DiffOptions::default()).identical);
    let both = [module, half];
    _ = Pipeline::new(&both, &[]);
    differences(both);
}

fn report(module: &Module) {
    let report = module.report();
    let blocks = report.descriptors.iter().filter_map(|descriptor| descriptor.block.as_ref());
    for block in blocks.chain(report.push_constants.iter().map(|it| &it.block)) {
        for language in [HostLanguage::C, HostLanguage::Rust] {
            _ = module.host_struct(block.type_id, language);
        }
    }
    if let Some(vulkan) = report.requirements.vulkan {
        vulkan.device_setups();
    }
}

fn validate(module: &Module) {
    // The bound chooses the environment, and any beyond the list leaves it to be inferred.
    let environment = Environment::all().nth(module.header().bound as usize % 32);
    module.validate(&ValidateOptions { environment, ..Default::default() });
}

fn code(module: &Module) {
    _ = module.decompile(&DecompileOptions::default());
    let mut view = CodeView::new(module);
    for instruction in samples(module) {
        let row = view.reveal(module, instruction);
        row.and_then(|row| view.toggle_fold(module, row));
    }
    view.rows(module, 0..view.row_count(module));
    view.text(module, 0..view.row_count(module));
}

fn samples(module: &Module) -> impl Iterator<Item = Instruction<'_>> {
    module.instructions().rev().step_by((module.instruction_count() / SAMPLES + 1) as usize)
}

fn views(speller: &Speller) {
    let module = speller.module;
    let (mut listing, source) = (Listing::new(module), SourceMap::new(module));
    let mut search = Search::new(speller, &listing, "main");
    search.advance(speller);
    listing.rows(speller, &search, 0..listing.row_count());
    listing.fold_all(FoldLevel::Blocks);
    for instruction in samples(module) {
        let index = instruction.index();
        listing.toggle_fold(module, listing.row_near(index));
        listing.reveal(index);
        Detail::new(module, index);
        reference::entries_of(module, instruction);
        source.frames(module, index);
        module.explain_uniformity(instruction);
        module.quote(instruction, Some(index % 4));
        for kind in [GraphKind::Control, GraphKind::Data, GraphKind::Calls] {
            graph(module, kind, index, Extent { nodes: 20, expanded: &[index] });
        }
    }
    for file in 0..source.files().len() as u32 {
        for row in source.matching_rows(file, "", true).into_iter().take(SAMPLES as usize) {
            source.row(file, row);
            source.instructions(module, file, row);
        }
    }
}

fn differences(modules: [Module; 2]) {
    let ignore_debug = modules[0].instruction_count().is_multiple_of(2);
    let mut comparison = Comparison::new(modules, DiffOptions { ignore_debug });
    comparison.rows.lay_out(Default::default());
    comparison.spelled_rows(0..comparison.rows.count());
}
