use crate::Project;
use crate::testing::{dependencies, report};

#[test]
fn a_package_is_named_by_its_description_and_has_no_manager() {
    let report = report("-- stata.toc --\n-- demo.pkg --\n-- src/demo.ado --");
    assert_eq!((report.primary.as_deref(), report.package_manager), (Some("stata"), None));
    assert_eq!(report.packages.iter().map(|it| &it.name).collect::<Vec<_>>(), ["demo"]);
}

#[test]
fn commented_installs_are_no_dependencies() {
    let fixture = "
-- 00_master.do --
clear all
capture ssc install reghdfe, replace // ssc install gtools
* ssc install outreg2
/* /* nested */
ssc install coefplot */ ssc install estout
ssc install `name'
";
    assert_eq!(dependencies(fixture), ["Production reghdfe", "Production estout"]);
    let project = Project::in_memory(fixture);
    assert_eq!(project.tasks_in(".")[0].command.to_string(), "stata -b do 00_master.do");
}

#[test]
fn folders_of_do_files_are_no_monorepo() {
    let report = report("-- clean/a.do --\nuse raw\n-- tables/b.do --\nregress y x");
    assert_eq!(report.ecosystems, ["stata"]);
    assert!(report.monorepo.is_none());
}

#[test]
fn other_tools_do_files_are_not_statas() {
    let fixture = "-- all.do --\nredo-ifchange app\n-- sim/wave.do --\nadd wave *\nrun -all";
    assert!(report(fixture).ecosystems.is_empty());
}
