//! The container images and actions that Dockerfiles, Compose files and CI files name.

use std::collections::HashSet;

use super::table::{ACTION_PREFIXES, ACTIONS, IMAGES, PROVIDERS};
use super::{Sighting, Source};
use crate::evidence::Evidence;
use crate::files::Files;
use crate::tree::Node;

pub(super) fn in_dockerfile<'a>(files: &'a Files, file: &str) -> Vec<Sighting<'a>> {
    let mut stages = HashSet::new();
    let mut sightings = Vec::new();
    for (text, line) in files.text(file).unwrap_or_default().lines().zip(1..) {
        let mut words = text.split_whitespace().filter(|word| !word.starts_with("--"));
        if words.next().is_some_and(|verb| verb.eq_ignore_ascii_case("FROM")) {
            let base = words.next().filter(|base| !stages.contains(base));
            sightings.extend(base.and_then(|base| image(base, file, line)));
            stages.extend(words.nth(1));
        }
    }
    sightings
}

/// Compose and the CI systems nest their jobs in many ways, but agree on the few keys that matter.
pub(super) fn in_yaml<'a>(files: &'a Files, file: &str) -> Vec<Sighting<'a>> {
    let mut sightings = Vec::new();
    visit(files.yaml(file), file, &mut sightings);
    sightings
}

fn visit<'a>(node: &'a Node, file: &str, sightings: &mut Vec<Sighting<'a>>) {
    for (key, value) in node.items().iter().flat_map(Node::entries) {
        let names = value
            .items()
            .iter()
            .filter_map(|it| Some((it.text().or_else(|| it["name"].text())?, it.line)));
        match key {
            "image" | "container" => {
                sightings.extend(names.filter_map(|(name, line)| image(name, file, line)));
            }
            "services" => {
                sightings.extend(names.filter_map(|(name, line)| service(name, file, line)));
            }
            "uses" => sightings.extend(names.filter_map(|(name, line)| action(name, file, line))),
            // These hold the user's own keys, which only look like the ones above.
            "with" | "env" | "environment" | "labels" => continue,
            _ => {}
        }
        visit(value, file, sightings);
    }
}

fn image<'a>(written: &'a str, file: &str, line: u32) -> Option<Sighting<'a>> {
    let reference = default_of(written).split('@').next()?;
    let name = match reference.split_once('/') {
        Some((host, rest)) if host.contains(['.', ':', '$']) || host == "localhost" => rest,
        _ => reference,
    };
    let (name, tag) = name.split_once(':').unwrap_or((name, ""));
    let name = name.rsplit_once("library/").map_or(name, |(_, official)| official);
    let signal = IMAGES.get(name)?;
    let evidence = Evidence::at(file, line, format!("runs the image {name}"));
    Some(Sighting::of(signal, Source::Mention, evidence).versioned(signal, version_in(tag)))
}

/// `b` for `${a:-b}`, and any other text as it is.
fn default_of(text: &str) -> &str {
    let inside = text.strip_prefix("${").and_then(|it| it.strip_suffix('}'));
    let default = inside.filter(|it| !it.contains('}')).and_then(|it| it.split_once('-'));
    default.map_or(text, |(_, default)| default)
}

/// `16.2` for `16.2-alpine`. A tag with two versions, such as `16-3.4`, does not say which is whose.
fn version_in(tag: &str) -> Option<&str> {
    let tag = default_of(tag).trim_start_matches('v');
    let (version, variant) = tag.split_once('-').unwrap_or((tag, ""));
    let is_number = |text: &str| text.starts_with(|it: char| it.is_ascii_digit());
    (is_number(version) && !is_number(variant)).then_some(version)
}

/// GitLab names a service by its image, and Travis by the database's own name.
fn service<'a>(written: &'a str, file: &str, line: u32) -> Option<Sighting<'a>> {
    image(written, file, line).or_else(|| {
        let signal = PROVIDERS.get(written)?;
        let evidence = Evidence::at(file, line, format!("starts the service {written}"));
        Some(Sighting::of(signal, Source::Mention, evidence))
    })
}

fn action<'a>(written: &'a str, file: &str, line: u32) -> Option<Sighting<'a>> {
    if let Some(reference) = written.strip_prefix("docker://") {
        return image(reference, file, line);
    }
    let mut parts = written.split(['/', '@']);
    let name = format!("{}/{}", parts.next()?, parts.next()?).to_ascii_lowercase();
    let signal = ACTIONS.get(&name).or_else(|| ACTION_PREFIXES.prefixes_of(&name).next())?;
    let evidence = Evidence::at(file, line, format!("uses the action {name}"));
    Some(Sighting::of(signal, Source::Mention, evidence))
}
