//! Maven's phases, and the goals of the plugins that the project has.

mod pom;

use super::{BuildTool, Goals, PluginGoals, has_source, tests_by};
use crate::package::{Dependency, Package};
use crate::path;
use crate::role::Role;
use crate::scope::Scope;

pub(super) const TOOL: BuildTool = BuildTool {
    manager: "maven",
    program: "mvn",
    manifests: &["pom.xml"],
    wrapper: ("mvnw", ".mvn/wrapper/maven-wrapper.properties"),
    root: pom::package,
    members: pom::modules,
    goals,
};

/// By artifact, since several of these have changed their group.
#[rustfmt::skip]
const PLUGINS: &[PluginGoals] = &[
    ("spring-boot-maven-plugin", Role::Dev, "spring-boot:run"),
    ("quarkus-maven-plugin", Role::Dev, "quarkus:dev"),
    ("micronaut-maven-plugin", Role::Dev, "mn:run"),
    ("javafx-maven-plugin", Role::Dev, "javafx:run"),
    ("jetty-maven-plugin", Role::Dev, "jetty:run"),
    ("maven-checkstyle-plugin", Role::Lint, "checkstyle:check"),
    ("maven-pmd-plugin", Role::Lint, "pmd:check"),
    // It reads class files, and passes where there are none.
    ("spotbugs-maven-plugin", Role::Lint, "compile spotbugs:check"),
    ("detekt-maven-plugin", Role::Lint, "detekt:check"),
    ("ktlint-maven-plugin", Role::Lint, "ktlint:check"),
    ("ktlint-maven-plugin", Role::Format, "ktlint:format"),
    ("ktlint-maven-plugin", Role::FormatCheck, "ktlint:check"),
    ("spotless-maven-plugin", Role::Format, "spotless:apply"),
    ("spotless-maven-plugin", Role::FormatCheck, "spotless:check"),
    ("spring-javaformat-maven-plugin", Role::Format, "spring-javaformat:apply"),
    ("spring-javaformat-maven-plugin", Role::FormatCheck, "spring-javaformat:validate"),
    ("fmt-maven-plugin", Role::Format, "fmt:format"),
    ("fmt-maven-plugin", Role::FormatCheck, "fmt:check"),
    ("formatter-maven-plugin", Role::Format, "formatter:format"),
    ("formatter-maven-plugin", Role::FormatCheck, "formatter:validate"),
];

fn goals(scope: Scope<'_>, role: Role) -> Option<Goals> {
    let phase = |line| Goals::new(line, scope.manifest("is a Maven project"));
    let has_modules = !scope.workspace.members.is_empty();
    let mut goals = match role {
        // Modules find each other only once they are compiled in the same run.
        Role::Install if has_modules => phase("test-compile"),
        Role::Install => phase("dependency:resolve"),
        Role::Build => phase("package -DskipTests"),
        Role::Test => test(scope).unwrap_or_else(|| phase("test")),
        Role::Typecheck => phase("test-compile"),
        Role::Dev if !has_source(scope) => return None,
        // Maven knows a plugin's short name only where the project that it starts in has it.
        _ => Goals::of_plugins(PLUGINS, role, |artifact| plugin(scope.package, artifact))?,
    };
    if !scope.is_root() {
        let module = path::relative(&scope.workspace.root.dir, scope.dir());
        goals.words.extend(["-pl".to_owned(), path::as_argument(&module)]);
        let is_phase = matches!(role, Role::Install | Role::Build | Role::Test | Role::Typecheck);
        goals.words.extend(is_phase.then(|| "-am".to_owned()));
    }
    Some(goals)
}

fn plugin<'a>(package: &'a Package, artifact: &str) -> Option<&'a Dependency> {
    let mut active = package.dependencies.iter().filter(|it| it.group.is_none());
    active.find(|it| it.name.rsplit(':').next() == Some(artifact))
}

/// A later phase than `test`, where the project relies on one.
fn test(scope: Scope<'_>) -> Option<Goals> {
    // `install` would also write to the local repository, and tests nothing more than `verify`.
    if let Some(evidence) = tests_by(scope, "mvn verify").or_else(|| tests_by(scope, "mvn install"))
    {
        return Some(Goals::new("verify", evidence));
    }
    // One module's tests may need another's jar.
    let needs_jars = !scope.workspace.members.is_empty() && tests_by(scope, "mvn test").is_none();
    tests_by(scope, "mvn package").filter(|_| needs_jars).map(|it| Goals::new("package", it))
}
