//! Reading data files, and writing their values as Rust.

use std::fs;
use std::path::{Path, PathBuf};

use toml::{Table, Value};

/// One top-level entry of a data file.
pub(crate) struct Row {
    pub key: String,
    /// The ecosystem whose folder holds the file; empty for a shared file.
    pub ecosystem: String,
    pub fields: Table,
}

/// The rows of the file called `name` in each ecosystem's folder.
pub(crate) fn of_ecosystems(name: &str) -> Vec<Row> {
    let files = children("src/ecosystems").into_iter().map(|folder| folder.join(name));
    let rows = files.filter(|file| file.is_file()).flat_map(|file| {
        let folder = file.parent().and_then(Path::file_name).expect("the file is in a folder");
        read(&file, &folder.to_string_lossy())
    });
    rows.collect()
}

pub(crate) fn read(file: &Path, ecosystem: &str) -> Vec<Row> {
    println!("cargo::rerun-if-changed={}", file.display());
    let text = fs::read_to_string(file).expect("a data file is readable");
    let table: Table = text.parse().unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    let rows = table.into_iter().map(|(key, fields)| match fields {
        Value::Table(fields) => Row { key, ecosystem: ecosystem.to_owned(), fields },
        _ => panic!("{}: {key} is not a table", file.display()),
    });
    rows.collect()
}

/// A folder's entries, sorted.
pub(crate) fn children(folder: &str) -> Vec<PathBuf> {
    println!("cargo::rerun-if-changed={folder}");
    let entries = fs::read_dir(folder).expect("a source folder is readable");
    let mut paths: Vec<_> = entries.map(|entry| entry.expect("a readable entry").path()).collect();
    paths.sort();
    paths
}

/// A value as a Rust literal. `string` writes each string in it; a table becomes pairs.
pub(crate) fn literal(value: &Value, string: &dyn Fn(&str) -> String) -> String {
    let slice = |items: Vec<String>| format!("&[{}]", items.join(", "));
    match value {
        Value::String(text) => string(text),
        Value::Integer(number) => number.to_string(),
        Value::Boolean(boolean) => boolean.to_string(),
        Value::Array(items) => slice(items.iter().map(|item| literal(item, string)).collect()),
        Value::Table(pairs) => slice(
            pairs.iter().map(|(key, it)| format!("({key:?}, {})", literal(it, string))).collect(),
        ),
        Value::Float(_) | Value::Datetime(_) => panic!("no field holds a {}", value.type_str()),
    }
}

/// The variant of `kind` that a word such as `format-check` names.
pub(crate) fn variant(kind: &str, word: &str) -> String {
    let capitalised = word.split(['-', '_']).map(|part| part[..1].to_uppercase() + &part[1..]);
    format!("{kind}::{}", capitalised.collect::<String>())
}
