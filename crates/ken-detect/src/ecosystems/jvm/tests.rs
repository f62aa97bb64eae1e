use crate::role::Role;
use crate::testing::{dependencies, lines, members, report, warnings};

const MAVEN: &str = "-- pom.xml --
<project><groupId>g</groupId><artifactId>top</artifactId><version>1.0</version>
  <parent><groupId>org.springframework.boot</groupId><artifactId>parent</artifactId><version>3.4.0</version></parent>
  <properties><junit>5.11.0</junit><unit>${junit}</unit><loop>${loop}</loop></properties>
  <modules><module>app</module></modules>
  <profiles>
    <profile><id>on</id><activation><activeByDefault>true</activeByDefault></activation>
      <modules><module>lib/pom.xml</module></modules></profile>
    <profile><id>off</id><modules><module>extra</module></modules></profile>
  </profiles>
  <dependencyManagement><dependencies>
    <dependency><groupId>j</groupId><artifactId>unit</artifactId><version>${unit}</version></dependency>
    <dependency><groupId>not</groupId><artifactId>used</artifactId></dependency>
  </dependencies></dependencyManagement>
</project>
-- app/pom.xml --
<project><parent><groupId>g</groupId><artifactId>top</artifactId><version>1.0</version></parent>
  <artifactId>app</artifactId>
  <dependencies>
    <dependency><groupId>${project.groupId}</groupId><artifactId>lib</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>org.springframework.boot</groupId><artifactId>web</artifactId></dependency>
    <dependency><groupId>j</groupId><artifactId>unit</artifactId><scope>test</scope></dependency>
    <dependency><groupId>s</groupId><artifactId>api</artifactId><version>${loop}</version><scope>provided</scope></dependency>
  </dependencies>
  <build><plugins><plugin><groupId>b</groupId><artifactId>spring-boot-maven-plugin</artifactId></plugin></plugins></build>
</project>
-- app/src/main/java/A.java --
-- lib/pom.xml --
<project><groupId>g</groupId><artifactId>lib</artifactId></project>
-- extra/pom.xml --
<project/>
";

fn in_ci(line: &str) -> String {
    format!(
        "-- .github/workflows/ci.yml --\non: push\njobs: {{a: {{steps: [{{run: '{line}'}}]}}}}\n"
    )
}

#[test]
fn a_module_takes_properties_and_versions_from_its_parents() {
    let all = dependencies(MAVEN);
    for expected in [
        "Production g:lib 1.0",
        "Production org.springframework.boot:web 3.4.0",
        "Development j:unit 5.11.0",
        "Peer s:api",
    ] {
        assert!(all.iter().any(|it| it == expected), "{expected} is not in {all:?}");
    }
    assert!(!all.iter().any(|it| it.contains("not:used")));
    assert_eq!(report(MAVEN).packages[1].depends_on, ["lib"]);
}

#[test]
fn only_the_modules_of_active_profiles_are_members() {
    assert_eq!(members(MAVEN), ["app", "lib"]);
    assert_eq!(lines(MAVEN, Role::Test), ["mvn test"]);
}

#[test]
fn a_module_is_run_from_the_root() {
    assert_eq!(report(MAVEN).packages[1].commands[&Role::Test][0].run, "mvn test -pl app -am");
    assert_eq!(lines(MAVEN, Role::Dev), ["mvn spring-boot:run -pl app"]);
}

#[test]
fn the_phase_by_which_ci_tests_everything_holds() {
    let test = |line| lines(&format!("{MAVEN}{}", in_ci(line)), Role::Test);
    assert_eq!(test("./mvnw -B clean install"), ["mvn verify"]);
    assert_eq!(test("mvn package"), ["mvn package"]);
    assert_eq!(test("mvn verify -DskipTests"), ["mvn test"]);
    assert_eq!(test("mvn verify -pl lib"), ["mvn test"]);
}

#[test]
fn a_wrapper_is_used_only_where_it_can_work() {
    let test = |files| lines(&format!("-- pom.xml --\n<project/>\n{files}"), Role::Test);
    assert_eq!(
        test("-- mvnw --\n#!/bin/sh\n-- .mvn/wrapper/maven-wrapper.properties --"),
        ["./mvnw test"]
    );
    assert_eq!(test("-- mvnw --\n-- .mvn/wrapper/maven-wrapper.properties --"), ["sh ./mvnw test"]);
    assert_eq!(test("-- mvnw --\n#!/bin/sh"), ["mvn test"]);
}

#[test]
fn ci_decides_between_two_builds() {
    let both = "-- pom.xml --\n<project/>\n-- build.gradle --\n";
    assert_eq!(lines(both, Role::Test), ["mvn test"]);
    assert_eq!(lines(&format!("{both}{}", in_ci("./gradlew check")), Role::Test), ["gradle check"]);
}

#[test]
fn a_make_target_that_skips_or_misses_tests_loses() {
    let test = |line| lines(&format!("{MAVEN}-- Makefile --\ntest:\n\t{line}\n"), Role::Test);
    assert_eq!(test("./mvnw verify"), ["make test"]);
    assert_eq!(test("mvn package -DskipTests"), ["mvn test"]);
    assert_eq!(test("mvn test -pl lib"), ["mvn test"]);
}

#[test]
fn groovy_scripts_give_their_plain_dependencies() {
    let fixture = r#"-- gradle.properties --
guava = 33.0
-- build.gradle --
plugins { id 'java'; id 'org.springframework.boot' version '3.4.0' }
ext { lombok = '1.18' }
dependencyManagement { dependencies { dependency 'only:managed:1' } }
dependencies {
    implementation "g:guava:$guava", 'a:b:1',
        "c:d:${find("https://x")}"
    compileOnly group: 'p', name: 'lombok', version: "${lombok}"
    /* api 'in:comment:1' */
    testImplementation('j:unit:5') { exclude group: 'no', module: 'pe' }
    constraints { implementation 'only:constrained:1' }
    if (extra) { runtimeOnly 'e:f' }
}"#;
    assert_eq!(
        dependencies(fixture),
        [
            "Production g:guava 33.0",
            "Production a:b 1",
            "Production c:d",
            "Production e:f",
            "Development plugin:java",
            "Development plugin:org.springframework.boot 3.4.0",
            "Development j:unit 5",
            "Peer p:lombok 1.18",
        ]
    );
    assert_eq!(warnings(fixture), [""; 0]);
}

#[test]
fn kotlin_scripts_resolve_their_catalog() {
    let fixture = r#"-- gradle/libs.versions.toml --
[versions]
k = { strictly = "3.0" }
[libraries]
ktor-core = { module = "io.ktor:core", version.ref = "k" }
short = "a:b:1"
unused = "not:used:1"
[bundles]
all = ["short"]
[plugins]
spot = "com.diffplug.spotless:7"
-- build.gradle.kts --
plugins {
    `java-library`
    kotlin("multiplatform") version "2.1"
    alias(libs.plugins.spot)
}
kotlin { sourceSets {
    commonMain.dependencies { api(libs.ktor.core); implementation(libs.bundles.all) }
    val commonTest by getting {
        dependencies { implementation(kotlin("test")) }
    }
} }"#;
    assert_eq!(
        dependencies(fixture),
        [
            "Production io.ktor:core 3.0",
            "Production a:b 1",
            "Development plugin:java-library",
            "Development plugin:org.jetbrains.kotlin.multiplatform 2.1",
            "Development plugin:com.diffplug.spotless 7",
            "Development org.jetbrains.kotlin:kotlin-test",
        ]
    );
    assert_eq!(lines(fixture, Role::Test), ["gradle check"]);
    assert_eq!(lines(fixture, Role::FormatCheck), ["gradle spotlessCheck"]);
}

const GRADLE: &str = r#"-- settings.gradle --
include ':app', // ':gone'
    'core:my-data'
// include ':old'
include("moved")
project(':moved').projectDir = new File(rootDir, 'libs/there')
-- build.gradle --
plugins { id 'io.gitlab.arturbosch.detekt' apply false }
-- app/build.gradle --
apply plugin: 'application'
dependencies { implementation projects.core.myData; api project(':moved') }
-- app/src/main/kotlin/A.kt --
-- core/my-data/build.gradle --
-- libs/there/src/main/kotlin/B.kt --
-- old/build.gradle --
"#;

#[test]
fn settings_name_the_members() {
    assert_eq!(members(GRADLE), ["app", "core/my-data", "libs/there"]);
    let packages = report(GRADLE).packages;
    assert_eq!(packages[1].depends_on, ["core/my-data", "libs/there"]);
    assert_eq!(packages[2].commands[&Role::Test][0].run, "gradle :core:my-data:test");
    assert_eq!(lines(GRADLE, Role::Dev), ["gradle :app:run"]);
    assert_eq!(lines(GRADLE, Role::Lint), [""; 0], "detekt is not applied");
}

#[test]
fn computed_members_are_the_folders_with_scripts() {
    let fixture = "-- settings.gradle --\n['a'].each { include \"x-$it\" }\n-- x-a/x-a.gradle --
-- buildSrc/build.gradle --\n-- own/settings.gradle --\n-- own/build.gradle --";
    assert_eq!(members(fixture), ["x-a"]);
}

#[test]
fn android_builds_its_debug_variant() {
    let fixture = "-- settings.gradle --\ninclude ':app'\n-- app/build.gradle --
plugins { id 'com.android.application'; id 'checkstyle' }";
    assert_eq!(lines(fixture, Role::Build), ["gradle assembleDebug"]);
    assert_eq!(lines(fixture, Role::Lint), ["gradle lint"]);
}

#[test]
fn sbt_gives_each_project_its_libraries() {
    let fixture = r#"-- build.sbt --
val catsVersion = "2.12"
lazy val root = (project in file(".")).aggregate(core, web)
lazy val core = project
  .settings(libraryDependencies += "org.typelevel" %% "cats" % V.catsVersion)
lazy val web = project.in(file("modules/web")).dependsOn(core % "test->test")
// libraryDependencies += "in" % "comment" % "1"
libraryDependencies += "org.scalameta" %% "munit" % "1.0" % "test"
-- project/plugins.sbt --
addSbtPlugin("org.scalameta" % "sbt-scalafmt" % "2.5")
-- core/A.scala --
-- modules/web/B.scala --"#;
    assert_eq!(members(fixture), ["core", "modules/web"]);
    assert_eq!(
        dependencies(fixture),
        [
            "Development org.scalameta:munit 1.0",
            "Development org.scalameta:sbt-scalafmt 2.5",
            "Production org.typelevel:cats 2.12",
            "Production core",
        ]
    );
    assert_eq!(lines(fixture, Role::FormatCheck), ["sbt scalafmtCheckAll"]);
}

#[test]
fn a_broken_manifest_costs_a_warning_and_keeps_its_commands() {
    let script = "-- build.gradle --\nplugins {}\ndependencies {\n  api 'a:b'\n";
    assert_eq!(warnings(script), ["build.gradle:2: invalid syntax: `{` is never closed"]);
    assert_eq!(lines(script, Role::Test), ["gradle test"]);
    assert!(warnings("-- pom.xml --\n<project>\n</a>")[0].starts_with("pom.xml:2: invalid XML"));
    assert_eq!(warnings("-- build.gradle --\ndef open = ~/[(]/"), [""; 0]);
}

#[test]
fn modules_that_list_each_other_end() {
    let pom = |module| {
        format!(
            "<project><parent><relativePath>{module}</relativePath></parent><modules><module>{module}</module></modules></project>"
        )
    };
    assert_eq!(
        members(&format!("-- pom.xml --\n{}\n-- a/pom.xml --\n{}", pom("a"), pom(".."))),
        ["a"]
    );
}

#[test]
fn a_multiplatform_library_is_assembled_for_every_platform() {
    let fixture = "-- settings.gradle --\ninclude 'core', 'droid', 'bom'\n-- build.gradle --\n\
        -- core/build.gradle --\nplugins { id 'org.jetbrains.kotlin.multiplatform' }\n\
        -- droid/build.gradle --\nplugins { id 'com.android.library' }\n\
        -- bom/build.gradle --\nplugins { id 'java-platform' }";
    assert_eq!(lines(fixture, Role::Build), ["gradle assemble"]);
    assert_eq!(lines(fixture, Role::Typecheck), [""; 0]);
}
