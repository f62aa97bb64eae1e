//! Paths inside a project: relative to its root, with forward slashes, and `.` for the root.

/// The project's root folder.
pub const ROOT: &str = ".";

/// Appends a path that is already in normal form.
pub fn join(dir: &str, name: &str) -> String {
    match (dir, name) {
        (ROOT, _) => name.to_owned(),
        (_, ROOT) => dir.to_owned(),
        _ => [dir, "/", name].concat(),
    }
}

/// Resolves a path as a project's file writes it (`./a/`, `..\b`), from `dir`.
///
/// Returns `None` if it is absolute or leaves the project.
pub fn resolve(dir: &str, written: &str) -> Option<String> {
    if written.starts_with(['/', '\\', '~']) || written.get(1..2) == Some(":") {
        return None;
    }
    let mut parts: Vec<&str> = segments(dir).collect();
    for part in written.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(if parts.is_empty() { ROOT.to_owned() } else { parts.join("/") })
}

/// The names along a path; none for the root.
pub fn segments(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split('/').filter(|part| *part != ROOT)
}

/// The folder that holds `path`. The root is its own parent.
pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or(ROOT, |(parent, _)| parent)
}

/// `path` itself and each folder above it, ending with the root.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |&path| (path != ROOT).then(|| parent(path)))
}

/// The last part of a path.
pub fn name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// Whether a name has one of `words` between its dots, dashes and underscores.
pub(crate) fn has_word(name: &str, words: &[&str]) -> bool {
    name.split(['-', '_', '.']).any(|word| words.contains(&word))
}

/// What follows the last dot of a file's name.
pub fn extension(path: &str) -> Option<&str> {
    name(path).rsplit_once('.').map(|(_, extension)| extension)
}

/// `path` as seen from `dir`, if it is `dir` or lies below it.
pub fn strip<'a>(dir: &str, path: &'a str) -> Option<&'a str> {
    if dir == ROOT {
        return Some(path);
    }
    match path.strip_prefix(dir)? {
        "" => Some(ROOT),
        rest => rest.strip_prefix('/'),
    }
}

/// Whether `path` is `dir` or lies below it.
pub fn contains(dir: &str, path: &str) -> bool {
    strip(dir, path).is_some()
}

/// The way from the folder `from` to `to`, with `..` where it is needed.
pub fn relative(from: &str, to: &str) -> String {
    ancestors(from)
        .enumerate()
        .find_map(|(ups, base)| {
            let below = strip(base, to)?;
            Some((0..ups).fold(below.to_owned(), |path, _| join("..", &path)))
        })
        .unwrap_or_else(|| to.to_owned())
}

/// A path in the form that no program takes for an option.
pub fn as_argument(path: &str) -> String {
    if path.starts_with(['-', '+', '@']) { format!("./{path}") } else { path.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::{as_argument, contains, relative, resolve};

    #[test]
    fn written_paths_resolve_only_inside_the_project() {
        assert_eq!(resolve("a/b", "../c/").as_deref(), Some("a/c"));
        assert_eq!(resolve("a", r"..\.").as_deref(), Some("."));
        for outside in ["../..", "/etc", r"C:\x", "~/x"] {
            assert_eq!(resolve("a", outside), None, "{outside}");
        }
    }

    #[test]
    fn containment_goes_by_whole_names() {
        assert!(contains("a", "a/b") && contains("a", "a") && contains(".", "a"));
        assert!(!contains("a", "ab") && !contains("a", "."));
    }

    #[test]
    fn relative_paths_climb() {
        assert_eq!(relative("a/b", "a/c/d"), "../c/d");
        assert_eq!(relative("a/b", "."), "../..");
        assert_eq!(relative("a", "a"), ".");
    }

    #[test]
    fn a_dashed_folder_is_no_option() {
        assert_eq!(as_argument("-rf"), "./-rf");
    }
}
