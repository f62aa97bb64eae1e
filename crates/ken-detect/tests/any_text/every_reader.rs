//! Gives one text to every reader that this project wrote itself. The fuzzer shares this file.

use ken_detect::Project;

/// Each line is one project: the files that get the text, then those that it needs beside them.
const PROJECTS: &[(&[&str], &[&str])] = &[
    (
        &["Makefile", "justfile", "scripts/test.sh", "CONTRIBUTING.md", "Dockerfile", "main.tf"],
        &["a.c"],
    ),
    (&["go/go.mod", "go/go.work"], &["go/a.go"]),
    (
        &["py/requirements.txt", "py/setup.py", "py/setup.cfg", "py/tox.ini", "py/noxfile.py"],
        &["py/a.py"],
    ),
    (&["rb/Gemfile", "rb/a.gemspec", "rb/Rakefile"], &["rb/a.rb"]),
    (&["ex/mix.exs", "r/DESCRIPTION", "st/master.do", "st/stata.toc"], &["ex/a.ex", "r/a.R"]),
    (&["gr/build.gradle", "gr/settings.gradle", "gr/gradle.properties"], &["gr/A.java"]),
    (&["kt/build.gradle.kts", "sbt/build.sbt", "net/a.sln"], &["kt/A.kt", "sbt/A.scala"]),
    (&["cm/CMakeLists.txt", "cm/conanfile.txt", "cm/conanfile.py"], &["cm/a.c"]),
    (&["me/meson.build", "at/configure.ac", "at/Makefile.am"], &["me/a.c", "at/a.c"]),
    (&["bz/MODULE.bazel", "bz/WORKSPACE", "sw/Package.swift", "sw/Podfile"], &["sw/a.swift"]),
    (&["zg/build.zig", "zg/build.zig.zon", "hs/a.cabal", "hs/cabal.project"], &["hs/A.hs"]),
    (&["js/prisma/schema.prisma", "js/index.js"], &[]),
];

/// Panics if a reader does, or if a name in the list does not resolve.
pub(crate) fn read(text: &str) {
    // A header line inside the text would make files that no disk could hold.
    let text = text.replace("-- ", "--\t");
    let mut fixture = String::new();
    for (given, beside) in PROJECTS {
        fixture.extend(given.iter().map(|name| format!("-- {name} --\n{text}\n")));
        fixture.extend(beside.iter().map(|name| format!("-- {name} --\n")));
    }
    // Shell lines, globs and versions arrive inside structured files.
    let quoted = serde_json::to_string(&text).unwrap();
    fixture += &format!(
        "-- js/package.json --\n{{\"scripts\": {{\"test\": {quoted}}}, \"workspaces\": [{quoted}], \
         \"dependencies\": {{\"prisma\": {quoted}}}}}\n"
    );
    let project = Project::in_memory(&fixture);
    project.report();
    if let Some(entry) = project.listing().entries.last() {
        assert!(project.resolve(&entry.name).is_ok(), "{:?} is listed", entry.name);
    }
}
