//! The catalogue of technologies. `catalogue::table` documents the fields.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use toml::Value;

use crate::rows::{self, Row};

const OWN_FIELDS: [&str; 3] = ["category", "leads", "priority"];
/// The version of these is the server's or the service's, which a client's does not tell.
const REMOTE: [&str; 6] = ["datastore", "queue", "cloud", "service", "container", "infrastructure"];
const TABLES: [&str; 17] = [
    "DEPS",
    "DEP_PREFIXES",
    "FEATURES",
    "FILES",
    "FILE_PREFIXES",
    "FILE_SUFFIXES",
    "FOLDERS",
    "SECTIONS",
    "IMAGES",
    "ACTIONS",
    "ACTION_PREFIXES",
    "TERRAFORM",
    "PROVIDERS",
    "PROVIDER_FILES",
    "PROVIDER_AFTER",
    "IMPLIES",
    "IMPORTS",
];

/// All strings in one, each stored once.
#[derive(Default)]
struct Text {
    all: String,
    starts: HashMap<String, usize>,
}

impl Text {
    fn span(&mut self, text: &str) -> String {
        let start = *self.starts.entry(text.to_owned()).or_insert_with(|| {
            self.all.push_str(text);
            self.all.len() - text.len()
        });
        format!("Span({start}, {})", text.len())
    }
}

/// Sorts as the lookups expect: by scope, then by key.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Signal {
    scope: String,
    key: String,
    technology: String,
    ecosystem: String,
    is_main: bool,
}

pub(crate) fn tables() -> String {
    let mut all = rows::of_ecosystems("technologies.toml");
    all.extend(rows::children("src/catalogue/shared").iter().flat_map(|it| rows::read(it, "")));
    let mut defining = BTreeMap::new();
    for row in all.iter().filter(|row| row.fields.contains_key("category")) {
        assert!(defining.insert(row.key.as_str(), row).is_none(), "{} is defined twice", row.key);
    }
    let mut signals: HashMap<&str, Vec<Signal>> = HashMap::new();
    for row in &all {
        let own = defining.get(&*row.key).unwrap_or_else(|| panic!("{} has no category", row.key));
        for (table, signal) in signals_of(row, own) {
            signals.entry(table).or_default().push(signal);
        }
    }

    let mut text = Text::default();
    let entries = defining.values().map(|row| entry(row, &mut text)).collect::<Vec<_>>();
    let mut code = format!("pub(super) static ENTRIES: &[Entry] = &[{}];\n", entries.join(",\n"));
    let names: Vec<&str> = defining.into_keys().collect();
    for table in TABLES {
        let signals = signals.remove(table).unwrap_or_default();
        let rows = signal_rows(signals, &names, &mut text);
        writeln!(code, "pub(super) static {table}: Table = Table(&[{rows}]);").expect("it is text");
    }
    code + &format!("static TEXT: &str = {:?};\n", text.all)
}

fn entry(row: &Row, text: &mut Text) -> String {
    let word = |field| row.fields.get(field).and_then(Value::as_str);
    let leads =
        word("leads").map_or("None".into(), |it| format!("Some({})", rows::variant("Slot", it)));
    format!(
        "Entry {{ name: {}, category: {}, leads: {leads}, priority: {} }}",
        text.span(&row.key),
        text.span(word("category").expect("a category is text")),
        row.fields.get("priority").and_then(Value::as_integer).unwrap_or(0),
    )
}

fn signal_rows(mut signals: Vec<Signal>, names: &[&str], text: &mut Text) -> String {
    signals.sort();
    let rows = signals.iter().map(|Signal { scope, key, technology, ecosystem, is_main }| {
        let entry = names.binary_search(&technology.as_str());
        let entry = entry.unwrap_or_else(|_| panic!("{scope} implies the unknown {technology}"));
        let [scope, key, ecosystem] = [scope, key, ecosystem].map(|it| text.span(it));
        format!("Signal::new({scope}, {key}, {ecosystem}, {entry}, {is_main})")
    });
    rows.collect::<Vec<_>>().join(",\n")
}

/// The signals of `row`, each with its table. `own` is the row that defines the technology.
fn signals_of(row: &Row, own: &Row) -> Vec<(&'static str, Signal)> {
    let defines = std::ptr::eq(row, own);
    let is_remote = REMOTE.iter().any(|it| own.fields["category"].as_str() == Some(it));
    let mut signals = Vec::new();
    for (field, value) in row.fields.iter().filter(|it| !defines || !OWN_FIELDS.contains(&&**it.0))
    {
        let list = value.as_array().unwrap_or_else(|| panic!("{}: misplaced {field}", row.key));
        for (index, word) in list.iter().map(|it| it.as_str().expect("text")).enumerate() {
            let (table, scope, key) = place(row, field, word);
            let is_namesake = word.split(['/', ':', '@']).any(|part| part == row.key);
            let is_main = index == 0 && (defines || is_namesake && !is_remote);
            let technology = if field == "implies" { word } else { &row.key };
            let signal = |scope: &str, key: &str| Signal {
                scope: scope.to_owned(),
                key: key.to_owned(),
                technology: technology.to_owned(),
                ecosystem: row.ecosystem.clone(),
                is_main,
            };
            if field == "files" && !scope.is_empty() {
                let top = scope.split('/').next().unwrap_or(scope);
                signals.push(("FOLDERS", signal(top, scope)));
            }
            signals.push((table, signal(scope, &key)));
        }
    }
    signals
}

/// The table, scope and key under which one word of a field is looked up.
fn place<'a>(row: &'a Row, field: &str, word: &'a str) -> (&'static str, &'a str, String) {
    let (ecosystem, name) = (row.ecosystem.as_str(), row.key.as_str());
    let lower = word.trim_end_matches('*').to_ascii_lowercase();
    let by_star = |exact, prefix| if word.ends_with('*') { prefix } else { exact };
    match field {
        "deps" => (by_star("DEPS", "DEP_PREFIXES"), ecosystem, lower),
        "features" => ("FEATURES", ecosystem, lower),
        "files" => {
            let (folder, file) = word.rsplit_once('/').unwrap_or(("", word));
            let table = by_star("FILES", "FILE_PREFIXES");
            let table = if file.starts_with("*.") { "FILE_SUFFIXES" } else { table };
            (table, folder, file.trim_matches('*').to_owned())
        }
        "sections" => ("SECTIONS", ecosystem, word.to_owned()),
        "images" => ("IMAGES", "", lower),
        "actions" => (by_star("ACTIONS", "ACTION_PREFIXES"), "", lower),
        "terraform" => ("TERRAFORM", "", lower),
        "providers" => ("PROVIDERS", "", lower),
        "provider_files" => ("PROVIDER_FILES", name, word.to_owned()),
        "provider_after" => ("PROVIDER_AFTER", name, word.to_owned()),
        "implies" => ("IMPLIES", name, word.to_owned()),
        "imports" => ("IMPORTS", name, word.to_owned()),
        _ => panic!("{name}: unknown field {field}"),
    }
}
