//! `setup.cfg`, and what `setup.py` states in plain literals.

use super::ini::Ini;
use super::requirement::List;
use crate::files::Files;
use crate::package::Package;

pub(super) fn read_cfg(files: &Files, package: &mut Package) {
    let file = package.file("setup.cfg");
    let ini = Ini::parse(files.text(&file));
    let extras = ini.section("options.extras_require").into_iter().flat_map(|it| &it.keys);
    let extras = extras.map(|(name, lines)| (List::Extra(name), lines.as_slice()));
    for (list, lines) in
        [(List::Main, ini.value("options", "install_requires"))].into_iter().chain(extras)
    {
        package
            .dependencies
            .extend(lines.iter().filter_map(|&(text, line)| list.requirement(text, &file, line)));
    }
    let plain =
        |key| ini.value("metadata", key).first().map(|&(it, _)| it).filter(|it| !it.contains(':'));
    describe(package, plain("name"), plain("version"));
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    Name(&'a str),
    Text(&'a str),
    Mark(char),
}

pub(super) fn read_py(files: &Files, package: &mut Package) {
    let file = package.file("setup.py");
    let tokens = tokens(files.text(&file).unwrap_or_default());
    // The tokens after `key =`. A name there is followed to where it is assigned.
    let assigned = |key: &str| {
        let after = |key: &str| {
            let mut starts = tokens.windows(3).enumerate().filter(|(_, it)| {
                it[0].0 == Token::Name(key)
                    && it[1].0 == Token::Mark('=')
                    && it[2].0 != Token::Name(key)
            });
            starts.next_back().map_or(&[][..], |(index, _)| &tokens[index + 2..])
        };
        match after(key) {
            [(Token::Name(variable), _), ..] => after(variable),
            literal => literal,
        }
    };
    for (key, list) in [("install_requires", List::Main), ("tests_require", List::Tox)] {
        let lines = bracketed(assigned(key))
            .filter_map(|(_, text, line)| list.requirement(text, &file, line));
        package.dependencies.extend(lines);
    }
    let mut extra = "";
    for (depth, text, line) in bracketed(assigned("extras_require")) {
        if depth == 1 {
            extra = text;
        } else {
            package.dependencies.extend(List::Extra(extra).requirement(text, &file, line));
        }
    }
    let text = |key| {
        if let Some(&(Token::Text(text), _)) = assigned(key).first() { Some(text) } else { None }
    };
    describe(package, text("name"), text("version"));
}

fn describe(package: &mut Package, name: Option<&str>, version: Option<&str>) {
    if let Some(name) = name.filter(|_| package.name == crate::path::name(&package.dir)) {
        name.clone_into(&mut package.name);
    }
    package.version = package.version.take().or(version.map(str::to_owned));
}

/// The strings inside the list or dict that `tokens` start with, each with its depth and line.
pub(super) fn bracketed<'a>(
    tokens: &[(Token<'a>, u32)],
) -> impl Iterator<Item = (usize, &'a str, u32)> {
    let mut depth = 0_usize;
    let inside = tokens.iter().map_while(move |&(token, line)| {
        match token {
            Token::Mark('[' | '{' | '(') => depth += 1,
            Token::Mark(']' | '}' | ')') => depth = depth.saturating_sub(1),
            _ => {}
        }
        (depth > 0).then_some((depth, token, line))
    });
    inside.filter_map(
        |(depth, token, line)| {
            if let Token::Text(text) = token { Some((depth, text, line)) } else { None }
        },
    )
}

/// Python's tokens, as far as finding literals needs, without comments.
pub(super) fn tokens(mut text: &str) -> Vec<(Token<'_>, u32)> {
    let mut tokens = Vec::new();
    let mut line = 1;
    while let Some(first) = text.chars().next() {
        let is_name = |it: char| it.is_alphanumeric() || it == '_';
        let (token, length) = match first {
            '#' => (None, text.find('\n').unwrap_or(text.len())),
            '"' | '\'' => {
                let quote = &text
                    [..if text.starts_with("\"\"\"") || text.starts_with("'''") { 3 } else { 1 }];
                let body = &text[quote.len()..];
                let mut ends = body.match_indices(quote).map(|(end, _)| end);
                let end = ends.find(|&end| !body[..end].ends_with('\\')).unwrap_or(body.len());
                (Some(Token::Text(&body[..end])), text.len().min(end + 2 * quote.len()))
            }
            _ if is_name(first) => {
                let end = text.find(|it| !is_name(it)).unwrap_or(text.len());
                (Some(Token::Name(&text[..end])), end)
            }
            _ => (Some(Token::Mark(first)).filter(|_| !first.is_whitespace()), first.len_utf8()),
        };
        tokens.extend(token.map(|token| (token, line)));
        line += text[..length].matches('\n').count() as u32;
        text = &text[length..];
    }
    tokens
}
