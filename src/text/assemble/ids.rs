//! Numbers for ids.

use super::literals;
use super::names::NameTable;
use super::tokens::Tokens;
use crate::binary::Id;
use crate::grammar::Kind;
use crate::module::IdMap;

/// Numeric ids keep their numbers. Named ones get the lowest that are free, in order of appearance.
pub(super) struct Ids<'t> {
    text: &'t [u8],
    named: NameTable<'t>,
    last_named: u32,
    /// The numeric ids of the whole text. Finding them takes a pass, which only a named id calls for.
    reserved: Option<IdMap>,
    highest: u32,
}

impl<'t> Ids<'t> {
    pub fn new(text: &'t [u8]) -> Self {
        Self { text, named: NameTable::default(), last_named: 0, reserved: None, highest: 0 }
    }

    pub fn bound(&self) -> u32 {
        self.highest.saturating_add(1)
    }

    /// Each id that is written as a name, with that name.
    /// By rising id.
    pub fn into_names(self) -> Vec<(Id, String)> {
        let entry = |((_, name), number)| (Id(number), String::from_utf8_lossy(name).into_owned());
        let mut names: Vec<_> = self.named.into_iter().map(entry).collect();
        crate::collections::sort_by_key(&mut names, |(id, _): &(Id, String)| id.0.into());
        names
    }

    /// The id that is written `%name`. `None` if an id cannot have this name.
    pub fn get(&mut self, name: &'t [u8]) -> Option<Id> {
        let number = literals::word(name).or_else(|| self.number_for(name))?;
        self.highest = self.highest.max(number);
        Some(Id(number))
    }

    fn number_for(&mut self, name: &'t [u8]) -> Option<u32> {
        if let Some(&number) = self.named.get(&(Kind::IdRef, name)) {
            return Some(number);
        }
        if name.is_empty() || !name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            return None;
        }
        let reserved = self.reserved.get_or_insert_with(|| numeric_ids(self.text));
        self.last_named = (self.last_named + 1..).find(|&number| reserved.get(Id(number)).is_none())?;
        self.named.insert((Kind::IdRef, name), self.last_named);
        Some(self.last_named)
    }
}

/// An empty side table that suits the ids of a text.
pub(super) fn id_map(text: &[u8]) -> IdMap {
    const TEXT_BYTES_PER_WORD: usize = 8;
    IdMap::new(u32::MAX, text.len() / TEXT_BYTES_PER_WORD)
}

fn numeric_ids(text: &[u8]) -> IdMap {
    let mut ids = id_map(text);
    for number in Tokens::new(text).filter_map(|token| literals::word(token.id_name()?)) {
        ids.insert(Id(number), 0);
    }
    ids
}
