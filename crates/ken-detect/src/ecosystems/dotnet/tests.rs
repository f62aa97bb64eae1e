use crate::role::Role;
use crate::testing::{dependencies, lines, members, report, warnings};

const SOLUTION: &str = r#"-- Shop.sln --
Microsoft Visual Studio Solution File, Format Version 12.00
Project("{1}") = "src", "src", "{2}"
Project("{1}") = "Web", "src\Web\Web.csproj", "{3}"
Project("{1}") = "Web.Tests", "tests\Web.Tests\Web.Tests.csproj", "{4}"
"#;

const PROJECTS: &str = r#"-- Directory.Packages.props --
<Project><PropertyGroup><Ef>9.0.1</Ef></PropertyGroup><ItemGroup>
  <PackageVersion Include="Npgsql" Version="$(Ef)" /><PackageVersion Include="Unused" Version="1" />
</ItemGroup></Project>
-- src/Web/Web.csproj --
<Project Sdk="Microsoft.NET.Sdk.Web"><ItemGroup>
  <PackageReference Include="npgsql" />
  <PackageReference Include="StyleCop"><Version>1.2</Version><PrivateAssets>All</PrivateAssets></PackageReference>
</ItemGroup></Project>
-- src/Web/Program.cs --
-- tests/Web.Tests/Web.Tests.csproj --
<Project><ItemGroup>
  <PackageReference Include="xunit" Version="2.9" /><ProjectReference Include="..\..\src\Web\Web.csproj" />
</ItemGroup></Project>
"#;

#[test]
fn a_solution_lists_the_members_and_central_versions_apply() {
    let fixture = [SOLUTION, PROJECTS].concat();
    assert_eq!(members(&fixture), ["src/Web", "tests/Web.Tests"]);
    assert_eq!(
        dependencies(&fixture),
        [
            "Production sdk:microsoft.net.sdk.web",
            "Production npgsql 9.0.1",
            "Development stylecop 1.2",
            "Development xunit 2.9",
            "Development Web",
        ]
    );
    assert_eq!(report(&fixture).packages[2].depends_on, ["src/Web"]);
    assert_eq!(lines(&fixture, Role::Test), ["dotnet test Shop.sln"]);
    assert_eq!(lines(&fixture, Role::Dev), ["dotnet run --project src/Web/Web.csproj"]);
}

#[test]
fn an_xml_solution_has_projects_in_folders_too() {
    let solution = r#"-- A.slnx --
<Solution><Folder Name="/src/"><Project Path="src/Web/Web.csproj" /></Folder>
<Project Path="Gone.csproj" /></Solution>
"#;
    let fixture = [solution, PROJECTS].concat();
    assert_eq!(members(&fixture), ["src/Web"]);
    assert_eq!(warnings(&fixture), ["A.slnx:2: `Gone.csproj` is not in the project"]);
}

#[test]
fn tests_are_found_without_a_solution() {
    assert_eq!(
        lines(PROJECTS, Role::Test),
        ["cd src/Web && dotnet test ../../tests/Web.Tests/Web.Tests.csproj"]
    );
    assert_eq!(lines("-- A.csproj --\n<Project/>", Role::Test), [""; 0]);
}

#[test]
fn the_projects_settings_shape_the_commands() {
    let line = |files, role| lines(&[SOLUTION, PROJECTS, files].concat(), role);
    let platform = "-- global.json --\n{\"test\": {\"runner\": \"Microsoft.Testing.Platform\"}}";
    assert_eq!(line(platform, Role::Test), ["dotnet test --solution Shop.sln"]);
    assert_eq!(
        line("-- src/Web/packages.lock.json --", Role::Install),
        ["dotnet restore Shop.sln --locked-mode"]
    );
    assert_eq!(
        line("-- .editorconfig --", Role::FormatCheck),
        ["dotnet format Shop.sln --verify-no-changes"]
    );
    let tools =
        "-- .config/dotnet-tools.json --\n{\"tools\": {\"csharpier\": {\"version\": \"1.0.0\"}}}";
    assert_eq!(line(tools, Role::FormatCheck), ["dotnet csharpier check ."]);
    assert_eq!(line(tools, Role::Install), ["dotnet restore Shop.sln", "dotnet tool restore"]);
}

#[test]
fn a_solution_of_native_projects_is_not_dotnet() {
    let fixture = "-- A.sln --\nMicrosoft Visual Studio Solution File\nProject(\"{1}\") = \"A\", \"A.vcxproj\"";
    assert_eq!(report(fixture).ecosystems, [""; 0]);
}
