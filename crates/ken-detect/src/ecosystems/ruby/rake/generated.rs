//! The tasks that well-known libraries add to a Rakefile.

/// A task's name, the line that does what it does, and its description.
pub(super) type Generated = (&'static str, &'static str, &'static str);

/// The task that a call of this constructor declares. Its first argument may give another name.
pub(super) fn by_constructor(constructor: &str) -> Option<Generated> {
    Some(match constructor.trim_start_matches("::") {
        "Rake::TestTask.new" | "Minitest::TestTask.create" | "Rails::TestTask.new" => {
            ("test", "minitest", "Run the tests")
        }
        "RSpec::Core::RakeTask.new" => ("spec", "rspec", "Run the specs"),
        "Cucumber::Rake::Task.new" => ("cucumber", "cucumber", "Run the features"),
        "RuboCop::RakeTask.new" => ("rubocop", "rubocop", "Run RuboCop"),
        "Steep::RakeTask.new" => ("steep", "steep check", "Check the types"),
        "YARD::Rake::YardocTask.new" => ("yard", "yard", "Build the documentation"),
        "RDoc::Task.new" | "Rake::RDocTask.new" => ("rdoc", "rdoc", "Build the documentation"),
        _ => return None,
    })
}

/// The tasks that requiring this file declares.
pub(super) fn by_require(feature: &str) -> &'static [Generated] {
    match feature {
        "bundler/gem_tasks" => &[
            ("build", "gem build", "Build the gem into pkg/"),
            ("install", "gem install", "Build the gem and install it on this machine"),
            ("release", "gem push", "Tag the version and publish the gem"),
        ],
        "standard/rake" => &[
            ("standard", "standardrb", "Run Standard"),
            ("standard:fix", "standardrb --fix", "Run Standard and fix what it can"),
        ],
        _ => &[],
    }
}
