use crate::role::Role;
use crate::testing::{dependencies, lines, report};

const PACKAGE: &str = r#"-- Package.swift --
let package = Package(
    name: "App",
    dependencies: [
        .package(url: "https://example.org/vapor/Vapor.git", from: "4.1.0"),
        // .package(url: "https://example.org/gone", from: "1.0.0"),
        .package(name: "N", url: "https://example.org/Nimble", .upToNextMajor(from: "13.0.0")),
    ],
    targets: [
        .executableTarget(name: "App", dependencies: [.product(name: "Vapor", package: "vapor")]),
        .testTarget(name: "AppTests", dependencies: [.target(name: "App"), "Nimble"]),
    ]
)
-- Sources/App/main.swift --
"#;

const XCODE: &str = r#"-- App.xcodeproj/project.pbxproj --
{ SWIFT_VERSION = 5.0; SDKROOT = iphoneos;
A = { isa = XCRemoteSwiftPackageReference; repositoryURL = "https://example.org/Kingfisher.git";
  requirement = { minimumVersion = 8.0.0; }; }; }
-- App/App.swift --
"#;

#[test]
fn what_only_the_tests_use_is_for_development() {
    assert_eq!(dependencies(PACKAGE), ["Production vapor 4.1.0", "Development nimble 13.0.0"]);
    assert_eq!(lines(PACKAGE, Role::Test), ["swift test"]);
    assert_eq!(lines(PACKAGE, Role::Dev), ["swift run"]);
}

#[test]
fn checkers_need_their_configuration() {
    assert_eq!(lines(PACKAGE, Role::Lint), [""; 0]);
    assert_eq!(lines(&[PACKAGE, "-- .swiftlint.yml --"].concat(), Role::Lint), ["swiftlint"]);
    assert_eq!(
        lines(&[PACKAGE, "-- .swiftformat --"].concat(), Role::FormatCheck),
        ["swiftformat --lint ."]
    );
}

#[test]
fn an_xcode_project_builds_through_its_pods_workspace() {
    let fixture = [XCODE, "-- Podfile --\npod 'Firebase/Auth', '~> 11'\n# pod 'Gone'"].concat();
    assert_eq!(
        dependencies(&fixture),
        ["Production kingfisher 8.0.0", "Production firebase ~> 11"]
    );
    assert_eq!(lines(&fixture, Role::Install), ["pod install"]);
    assert_eq!(
        lines(&fixture, Role::Build),
        [
            "xcodebuild -workspace App.xcworkspace -scheme App -destination 'generic/platform=iOS Simulator' build"
        ]
    );
}

#[test]
fn an_xcode_project_inside_a_package_is_not_another_project() {
    assert_eq!(
        report(&[PACKAGE, &XCODE.replace("-- App", "-- Try/App")].concat()).packages.len(),
        1
    );
}
