//! Gradle, in its Groovy and Kotlin dialects: the tasks of the plugins that the project applies.

mod build;
mod catalog;
mod script;
mod settings;

use super::{BuildTool, Goals, PluginGoals, has_source, tests_by};
use crate::evidence::Evidence;
use crate::package::{Dependency, Package};
use crate::role::Role;
use crate::scope::Scope;

pub(super) const TOOL: BuildTool = BuildTool {
    manager: "gradle",
    program: "gradle",
    manifests: &["build.gradle.kts", "build.gradle", "settings.gradle.kts", "settings.gradle"],
    wrapper: ("gradlew", "gradle/wrapper/gradle-wrapper.properties"),
    root: build::root,
    members: build::members,
    goals,
};

#[rustfmt::skip]
const PLUGINS: &[PluginGoals] = &[
    ("org.springframework.boot", Role::Dev, "bootRun"),
    ("io.quarkus", Role::Dev, "quarkusDev"),
    ("io.micronaut.application", Role::Dev, "run"),
    ("io.ktor.plugin", Role::Dev, "run"),
    ("application", Role::Dev, "run"),
    ("com.android.application", Role::Lint, "lint"),
    ("com.android.library", Role::Lint, "lint"),
    ("checkstyle", Role::Lint, "checkstyleMain checkstyleTest"),
    ("pmd", Role::Lint, "pmdMain"),
    ("codenarc", Role::Lint, "codenarcMain"),
    ("com.github.spotbugs", Role::Lint, "spotbugsMain"),
    ("io.gitlab.arturbosch.detekt", Role::Lint, "detekt"),
    ("dev.detekt", Role::Lint, "detekt"),
    ("org.jlleitschuh.gradle.ktlint", Role::Lint, "ktlintCheck"),
    ("org.jlleitschuh.gradle.ktlint", Role::Format, "ktlintFormat"),
    ("org.jlleitschuh.gradle.ktlint", Role::FormatCheck, "ktlintCheck"),
    ("org.jmailen.kotlinter", Role::Lint, "lintKotlin"),
    ("org.jmailen.kotlinter", Role::Format, "formatKotlin"),
    ("org.jmailen.kotlinter", Role::FormatCheck, "lintKotlin"),
    ("com.ncorti.ktfmt.gradle", Role::Format, "ktfmtFormat"),
    ("com.ncorti.ktfmt.gradle", Role::FormatCheck, "ktfmtCheck"),
    ("com.diffplug.spotless", Role::Format, "spotlessApply"),
    ("com.diffplug.spotless", Role::FormatCheck, "spotlessCheck"),
    ("io.spring.javaformat", Role::Format, "format"),
    ("io.spring.javaformat", Role::FormatCheck, "checkFormat"),
    ("me.champeau.jmh", Role::Bench, "jmh"),
    ("org.jetbrains.kotlinx.benchmark", Role::Bench, "benchmark"),
];

/// Plugins whose tasks are named for Java's source sets, which Android's builds lack.
const FOR_SOURCE_SETS: [&str; 3] = ["checkstyle", "pmd", "com.github.spotbugs"];

fn goals(scope: Scope<'_>, role: Role) -> Option<Goals> {
    let task = |line| Goals::new(line, scope.manifest("is a Gradle build"));
    let android = || scope.packages().find_map(|it| android(scope, it));
    let multiplatform = || plugin(scope, "org.jetbrains.kotlin.multiplatform");
    let mut goals = match role {
        // Gradle downloads what a task needs as it runs, and has no task that does only that.
        Role::Install | Role::Syntax => return None,
        // `assembleDebug` would leave out a library's other platforms.
        Role::Build
            if multiplatform().is_some() && plugin(scope, "com.android.application").is_none() =>
        {
            task("assemble")
        }
        // A release build needs signing keys.
        Role::Build => {
            android().map_or_else(|| task("assemble"), |it| Goals::new("assembleDebug", it))
        }
        Role::Test => match (tests_by(scope, "gradle check"), multiplatform()) {
            (Some(evidence), _) => Goals::new("check", evidence),
            // Such projects have no `test`, and `allTests` would leave out those that have.
            (None, Some(plugin)) => Goals::new("check", plugin.evidence()),
            (None, None) => task("test"),
        },
        Role::Typecheck if android().is_some() || multiplatform().is_some() => return None,
        Role::Typecheck if !scope.is_root() && !has_source(scope) => return None,
        Role::Typecheck => task("testClasses"),
        // A bare task name would start every project that has it, so each member has its own.
        Role::Dev if scope.with_members => {
            let own = goals(scope.only(scope.package), role)?;
            return Some(Goals {
                words: own.words.iter().map(|it| format!(":{it}")).collect(),
                ..own
            });
        }
        Role::Dev if !has_source(scope) => return None,
        _ => {
            let fits = |id: &str| !FOR_SOURCE_SETS.contains(&id) || android().is_none();
            Goals::of_plugins(PLUGINS, role, |id| plugin(scope, id).filter(|_| fits(id)))
                .or_else(|| formatter_in_ci(scope, role))?
        }
    };
    if !scope.is_root() {
        goals.words.iter_mut().for_each(|it| *it = format!(":{}:{it}", scope.package.name));
    }
    Some(goals)
}

/// Spotless where a plugin of the build's own applies it, which only CI then shows.
fn formatter_in_ci(scope: Scope<'_>, role: Role) -> Option<Goals> {
    let task = match role {
        Role::Format => "spotlessApply",
        Role::FormatCheck => "spotlessCheck",
        _ => return None,
    };
    let run = scope.seen("gradle spotlessCheck").find(|it| !it.has(&["-I", "--init-script"]))?;
    Some(Goals::new(task, run.evidence.because("runs Spotless"))).filter(|_| scope.is_root())
}

/// The plugin with this id, if a package of the scope applies it or is given it by the root.
fn plugin<'a>(scope: Scope<'a>, id: &str) -> Option<&'a Dependency> {
    let is_it = |it: &&Dependency| it.name.strip_prefix("plugin:") == Some(id);
    let has_group = |it: &Dependency, group| it.group.as_deref() == Some(group);
    let own = scope.packages().flat_map(|it| &it.dependencies).filter(is_it);
    let mut from_root = scope.workspace.root.dependencies.iter().filter(is_it);
    let mut own = own.filter(|it| !has_group(it, script::NOT_APPLIED));
    own.next().or_else(|| from_root.find(|it| has_group(it, script::FOR_SUBPROJECTS)))
}

fn android(scope: Scope<'_>, package: &Package) -> Option<Evidence> {
    let by_plugin = ["com.android.application", "com.android.library"]
        .iter()
        .find_map(|id| plugin(scope.only(package), id));
    by_plugin.map(Dependency::evidence).or_else(|| {
        let manifest = scope.files().find(&package.dir, &["src/main/AndroidManifest.xml"])?;
        Some(Evidence::of(manifest, "is an Android manifest"))
    })
}
