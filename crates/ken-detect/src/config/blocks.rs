//! What each block of the file means.

use super::reader::{Reader, unknown};
use super::{Config, FILES, Harm, Override, Rule, SCHEMA_VERSION, Word, Workflow};
use crate::checks::Kind;
use crate::role::Role;
use crate::tasks::Settings;
use crate::tree::Node;
use crate::{ecosystems, profile};

const KEYS: [&str; 9] = [
    "schema_version",
    "detection",
    "verification",
    "profile",
    "ignore",
    "tasks",
    "clean",
    "workflows",
    "skip",
];
const DISABLE_BUILTIN: &str = "disable_builtin";
/// Above every priority in the catalogue.
const USER_PRIORITY: i64 = 100;

impl Reader<'_> {
    pub(super) fn document(mut self, tree: &Node) -> Config {
        if !self.understands(&tree["schema_version"]) {
            return self.config;
        }
        for (key, node) in self.keyed(FILES[0], tree, "key", &KEYS) {
            let only_describes = matches!(key, "detection" | "profile");
            self.harm = if only_describes { Harm::Description } else { Harm::Commands };
            match key {
                "detection" => self.detection(node),
                "verification" => self.verification(node),
                "profile" => self.profile(node),
                "ignore" => self.config.ignore = texts(self.words(key, node)),
                "tasks" => self.tasks(node),
                "clean" => self.config.clean = self.words(key, node),
                "workflows" => self.workflows(node),
                "skip" => self.skip(node),
                _ => {}
            }
        }
        self.config
    }

    fn understands(&mut self, node: &Node) -> bool {
        let current = i64::from(SCHEMA_VERSION);
        let version = node.present().and_then(|node| self.number("schema_version", node));
        match version.unwrap_or(current) {
            newer if newer > current => {
                self.harm = Harm::Everything;
                let reason = format!("schema_version {newer} needs a newer ken");
                self.mistake(node, format!("{reason}; this one reads version {current}"));
                return false;
            }
            older if older < current => {
                self.mistake(node, format!("`schema_version` must be {current}"));
            }
            _ => {}
        }
        true
    }

    fn detection(&mut self, node: &Node) {
        for (key, node) in self.keyed("detection", node, "key", &["rules", DISABLE_BUILTIN]) {
            if key == DISABLE_BUILTIN {
                self.disable_builtin(node);
                continue;
            }
            let valid = [languages(), vec![DISABLE_BUILTIN]].concat();
            for (language, node) in self.keyed(key, node, "language", &valid) {
                if language == DISABLE_BUILTIN {
                    self.disable_builtin(node);
                    continue;
                }
                for (name, node) in self.map(language, node) {
                    self.rule(language, name, node);
                }
            }
        }
    }

    fn disable_builtin(&mut self, node: &Node) {
        self.config.disable_builtin |= self.flag(DISABLE_BUILTIN, node) == Some(true);
    }

    fn rule(&mut self, language: &str, name: &str, node: &Node) {
        let mistakes = self.config.mistakes.len();
        let mut rule = Rule {
            language: language.to_owned(),
            name: Word { text: name.to_owned(), evidence: self.evidence(node, "defines it") },
            signals: Vec::new(),
            priority: USER_PRIORITY,
        };
        for (key, node) in self.keyed(name, node, "key", &["signals", "priority"]) {
            match key {
                "signals" => rule.signals = texts(self.words(key, node)),
                _ => rule.priority = self.number(key, node).unwrap_or(USER_PRIORITY),
            }
        }
        if !rule.signals.is_empty() {
            self.config.rules.push(rule);
        } else if self.config.mistakes.len() == mistakes {
            self.mistake(node, format!("`{name}` needs `signals`, a list of dependencies"));
        }
    }

    fn verification(&mut self, node: &Node) {
        let roles = [&Role::ALL.map(Role::name)[..], &["type"]].concat();
        for (language, block) in self.keyed("verification", node, "language", &languages()) {
            for (key, node) in self.keyed(language, block, "role", &roles) {
                if key == "type" && block["typecheck"].exists() {
                    self.mistake(node, "`type` means `typecheck`, which is set as well");
                } else if let Some(line) = self.word(key, node) {
                    let role = Role::named(key).unwrap_or(Role::Typecheck);
                    self.config.overrides.push(Override {
                        language: language.to_owned(),
                        role,
                        line: line.text,
                        evidence: line.evidence.because(format!("overrides {role} for {language}")),
                    });
                }
            }
        }
    }

    fn profile(&mut self, node: &Node) {
        let names: Vec<_> =
            ecosystems::ALL.iter().flat_map(|it| profile::names(it.info())).collect();
        let valid: Vec<&str> = names.iter().map(String::as_str).collect();
        match self.word("profile", node) {
            Some(word) if !valid.contains(&&*word.text) => {
                self.mistake(node, unknown("profile", &word.text, &valid));
            }
            word => self.config.profile = word,
        }
    }

    fn tasks(&mut self, node: &Node) {
        let keys = ["description", "group", "favorite", "confirm"];
        for (name, node) in self.map("tasks", node) {
            let mut settings = Settings::default();
            for (key, node) in self.keyed(name, node, "key", &keys) {
                self.harm = if key == "confirm" { Harm::Commands } else { Harm::Description };
                match key {
                    "description" => settings.description = self.word(key, node).map(|it| it.text),
                    "group" => settings.group = self.word(key, node).map(|it| it.text),
                    "favorite" => settings.favorite = self.flag(key, node),
                    _ => settings.confirm = self.flag(key, node),
                }
            }
            // An unknown key of the next task may be a misspelt `confirm`.
            self.harm = Harm::Commands;
            self.config.tasks.push((name.to_owned(), settings));
        }
    }

    fn skip(&mut self, node: &Node) {
        for item in node.items() {
            match self.word("skip", item) {
                Some(word) if Kind::named(&word.text).is_none() => {
                    self.mistake(item, unknown("check", &word.text, &Kind::names()));
                }
                word => self.config.skip.extend(word),
            }
        }
    }

    fn workflows(&mut self, node: &Node) {
        for (name, node) in self.map("workflows", node) {
            if node.items().is_empty() {
                self.mistake(node, format!("the workflow `{name}` has no steps"));
                continue;
            }
            let steps = self.words(name, node);
            let name = Word { text: name.to_owned(), evidence: self.evidence(node, "defines it") };
            self.config.workflows.push(Workflow { name, steps });
        }
    }
}

fn languages() -> Vec<&'static str> {
    ecosystems::ALL.iter().flat_map(|it| it.info().languages).map(|it| it.name).collect()
}

fn texts(words: Vec<Word>) -> Vec<String> {
    words.into_iter().map(|word| word.text).collect()
}
