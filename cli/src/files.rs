//! Finds and opens the modules that paths lead to.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use spirv_inspector::{Module, OpenError, Problem};
use walkdir::WalkDir;

/// A file to read, or a part of a folder that could not be listed.
pub struct Input {
    path: PathBuf,
    /// Whether it is a failure if the file holds no module. A folder holds other files too.
    is_meant: bool,
    listing_error: Option<String>,
}

/// Where a module is.
#[derive(Clone, Serialize)]
pub struct Origin {
    pub path: String,
    /// Which of the file's modules, if it has several.
    pub part: Option<String>,
}

impl std::fmt::Display for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.path)?;
        self.part.iter().try_for_each(|part| write!(f, ": {part}"))
    }
}

/// A file that could not be read or opened.
#[derive(Debug, Serialize)]
pub struct Failure {
    pub path: String,
    pub message: String,
}

impl Failure {
    pub fn new(path: &Path, cause: impl ToString) -> Self {
        Self { path: path.display().to_string(), message: cause.to_string() }
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.path, self.message)
    }
}

impl std::error::Error for Failure {}

/// The paths in the order given, and what is in each folder in the order of names.
pub fn list(paths: &[PathBuf]) -> Vec<Input> {
    let mut inputs = Vec::new();
    for path in paths {
        if !path.is_dir() {
            inputs.push(Input { path: path.clone(), is_meant: true, listing_error: None });
            continue;
        }
        let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| entry.depth() == 0 || entry.file_name() != ".git") {
            let (path, listing_error) = match entry {
                Ok(entry) if entry.file_type().is_file() => (entry.into_path(), None),
                Err(error) if error.loop_ancestor().is_none() => {
                    (error.path().unwrap_or(path).to_owned(), error.io_error().map(ToString::to_string))
                }
                _ => continue,
            };
            let is_named = path
                .extension()
                .is_some_and(|end| end.eq_ignore_ascii_case("spv") || end.eq_ignore_ascii_case("spvasm"));
            inputs.push(Input {
                is_meant: is_named || listing_error.is_some() && path.is_dir(),
                path,
                listing_error,
            });
        }
    }
    inputs
}

impl Input {
    /// Empty for a file that is passed over.
    pub fn open(&self) -> Result<Vec<(Origin, Module)>, Failure> {
        let bytes = match &self.listing_error {
            Some(error) => Err(io::Error::other(error.clone())),
            None => read(&self.path),
        };
        let found = match bytes.map(Module::open_all) {
            Ok(Ok(found)) => found,
            Err(_) | Ok(Err(OpenError::NotSpirv(_))) if !self.is_meant => Vec::new(),
            Ok(Err(error)) => return Err(Failure::new(&self.path, error)),
            Err(error) => return Err(Failure::new(&self.path, error)),
        };
        let has_several = found.len() > 1;
        let origin =
            |name| Origin { path: self.path.display().to_string(), part: has_several.then_some(name) };
        Ok(found.into_iter().map(|found| (origin(found.name), found.module)).collect())
    }
}

pub fn open_one(path: &Path) -> Result<Module, Failure> {
    let bytes = read(path).map_err(|error| Failure::new(path, error))?;
    Module::open(bytes).map_err(|error| Failure::new(path, error))
}

/// `what` names the kind of file in an error.
pub fn read_json<T: DeserializeOwned>(path: &Path, what: &str) -> Result<T, Failure> {
    let bytes = read(path).map_err(|error| Failure::new(path, error))?;
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    serde_json::from_slice(text)
        .map_err(|error| Failure::new(path, format!("This is not {what} in UTF-8 JSON: {error}")))
}

/// A file that is over the limit is refused unread. A pipe is read only that far.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let (limit, mut bytes) = (Module::MAX_INPUT_BYTES as u64, Vec::new());
    if path.as_os_str() == "-" {
        io::stdin().take(limit + 1).read_to_end(&mut bytes)?;
        return Ok(bytes);
    }
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > limit {
        return Err(io::Error::other(Problem::TooLarge));
    }
    bytes.reserve(size as usize + 1);
    file.take(limit + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
