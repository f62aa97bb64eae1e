use crate::Project;
use crate::role::Role;
use crate::testing::{dependencies, lines, report, tasks};

const RAILS: &str = r#"
-- Gemfile --
gem "rails", "~> 8.0", ">= 8.0.1" # gem "sinatra"
# gem "redis"
=begin
gem "resque"
=end
gem("pg",
    require: false) if ENV["DB"] == "1"
gem name
group :development, :test do
  if RUBY_VERSION > "3"
    gem 'debug', platforms: %i[ mri windows ]
  end
  gem "rubocop-rails-omakase"
end
gem "puma", ENV.fetch("PUMA", "~> 6"), :group => [:production, :test]
gem "capybara", groups: %w[test]
group :search, optional: true do
  gem "searchkick"
end
eval_gemfile "Gemfile.extra"
-- Gemfile.extra --
gem "kaminari"
eval_gemfile "Gemfile"
-- Rakefile --
Rails.application.load_tasks
-- bin/rails --
#!/usr/bin/env ruby
-- config.ru --
-- app/models/user.rb --
-- test/models/user_test.rb --
"#;

const GEM: &str = r##"
-- Gemfile --
gemspec
gem "rake"
-- demo.gemspec --
Gem::Specification.new do |spec|
  spec.name = "demo-gem"
  spec.version = Demo::VERSION
  spec.description = <<~TEXT
    Start with
    spec.add_dependency "nothing"
  TEXT
  spec.add_dependency "rack", ">= 2", "< 4"
  spec.add_runtime_dependency(%q<json>.freeze, ["~> 2.0"])
  spec.add_development_dependency "minitest", "#{VERSION}"
end
-- lib/demo.rb --
-- test/test_demo.rb --
"##;

#[test]
fn groups_give_the_class_and_comments_no_gem() {
    assert_eq!(
        dependencies(RAILS),
        [
            "Production rails ~> 8.0, >= 8.0.1",
            "Production pg",
            "Production puma ~> 6",
            "Production kaminari",
            "Development debug",
            "Development rubocop-rails-omakase",
            "Development capybara",
            "Optional searchkick"
        ]
    );
    assert!(report(RAILS).warnings.is_empty());
}

#[test]
fn a_gems_gemfile_is_for_development() {
    assert_eq!(
        dependencies(GEM),
        [
            "Production rack >= 2, < 4",
            "Production json ~> 2.0",
            "Development minitest",
            "Development rake"
        ]
    );
    assert_eq!(report(GEM).packages[0].name, "demo-gem");
}

#[test]
fn an_unclosed_block_names_its_line_and_keeps_the_gems() {
    let fixture = "-- Gemfile --\ngem 'a'\ngroup :test do\n  gem 'b'";
    let warning = report(fixture).warnings[0].to_string();
    assert_eq!(warning, "Gemfile:2: invalid Ruby: this block has no `end`");
    assert_eq!(dependencies(fixture), ["Production a", "Development b"]);
}

#[test]
fn rails_runs_through_its_binstub() {
    assert_eq!(lines(RAILS, Role::Test), ["bin/rails test"]);
    assert_eq!(lines(RAILS, Role::Dev), ["bin/rails server"]);
    assert_eq!(lines(RAILS, Role::Lint), ["bundle exec rubocop"]);
    assert_eq!(lines(RAILS, Role::Format), ["bundle exec rubocop -a"]);
    let with_specs = format!("{RAILS}-- spec/user_spec.rb --");
    assert_eq!(lines(&with_specs, Role::Test), ["bundle exec rspec", "bin/rails test"]);
}

#[test]
fn a_namespaced_task_does_not_displace_the_convention() {
    let task = "namespace :host do\n  task :server do\n    sh 'bin/rails server'\n  end\nend";
    let fixture = format!("{RAILS}-- lib/tasks/host.rake --\n{task}");
    assert!(tasks(&fixture).contains(&"rake:host:server".to_owned()));
    assert_eq!(lines(&fixture, Role::Dev), ["bin/rails server"]);
}

#[test]
fn standard_is_told_not_to_fix() {
    let fixture = "-- Gemfile --\ngem 'standard'\n-- .standard.yml --\nfix: true";
    assert_eq!(lines(fixture, Role::Lint), ["bundle exec standardrb --no-fix"]);
}

#[test]
fn rake_tasks_have_namespaces_descriptions_and_prerequisites() {
    let fixture = format!(
        r#"{GEM}-- Rakefile --
require "bundler/gem_tasks"
Rake::TestTask.new do |t|
  t.libs << "test"
end
# task :gone
namespace :docs do
  task(:clean) {{ sh "rm -rf doc" }}
  desc <<~TEXT
    Build the site
    task :not_one
  TEXT
  task :site, [:port] => %w[clean test] do |_, args|
    serve(args) unless args.empty?
  end
end
%w[a b].each do |name|
  task name do
  end
end
task default: :test"#
    );
    let names = ["build", "install", "release", "test", "docs:clean", "docs:site", "default"];
    assert_eq!(tasks(&fixture), names.map(|name| format!("rake:{name}")));
    let project = Project::in_memory(&fixture);
    let site = project.tasks_in(".").iter().find(|task| task.name == "docs:site").unwrap();
    assert_eq!(site.settings.description.as_deref(), Some("Build the site"));
    assert_eq!(site.needs, ["docs:clean", "test"]);
    assert_eq!(site.evidence.line, Some(12));
    assert_eq!(lines(&fixture, Role::Test), ["bundle exec rake test"]);
    assert_eq!(lines(&fixture, Role::Install), ["bundle install"]);
}

#[test]
fn a_task_that_rewrites_or_ignores_failure_is_no_check() {
    let lint = |body| {
        let rakefile = format!("-- Rakefile --\ntask :lint do\n  {body}\nend");
        lines(&format!("{GEM}{rakefile}"), Role::Lint)
    };
    assert_eq!(lint("sh 'rubocop', '--parallel'"), ["bundle exec rake lint"]);
    assert_eq!(lint("system('rubocop') || abort"), ["bundle exec rake lint"]);
    assert!(lint("sh 'rubocop -A'").is_empty());
    assert!(lint("system 'rubocop'").is_empty());
}

#[test]
fn a_block_parameter_is_no_task_name() {
    let fixture = format!("{GEM}-- Rakefile --\nRake::TestTask.new {{ |t| t.verbose = true }}");
    assert_eq!(lines(&fixture, Role::Test), ["bundle exec rake test"]);
}

#[test]
fn without_a_task_the_tests_are_loaded() {
    assert!(lines(GEM, Role::Test)[0].starts_with("bundle exec ruby -Ilib -Itest -e"));
}

#[test]
fn ruby_as_tooling_is_never_primary() {
    let go = "-- go.mod --\nmodule a\n-- main.go --\n";
    let with_gems = format!("{go}-- Gemfile --\ngem 'fastlane'\ngem 'rubocop'");
    assert_eq!(report(&with_gems).primary.as_deref(), Some("go"));
    assert_eq!(lines(&with_gems, Role::Lint), ["go vet ./..."]);

    let with_rake = format!("{go}-- Rakefile --\ntask(:test) {{ sh 'go test -race ./...' }}");
    assert_eq!(report(&with_rake).ecosystems, ["go"]);
    assert_eq!(lines(&with_rake, Role::Test), ["rake test"]);
}

#[test]
fn the_options_of_a_generated_task_count() {
    let fixture = "-- Gemfile --\ngem 'rake'\ngem 'rubocop'\n\
        -- Rakefile --\nRuboCop::RakeTask.new(:lint) do |t|\n  t.options = ['-A']\nend";
    assert_eq!(lines(fixture, Role::Lint), ["bundle exec rubocop"]);
}

#[test]
fn a_line_that_is_kept_in_a_variable_is_followed() {
    let fixture = "-- Gemfile --\ngem 'rake'\ngem 'rubocop'\n\
        -- Rakefile --\ntask :lint do\n  sh 'rubocop'\n  cmd = 'eslint --fix'\n  sh cmd\nend";
    assert_eq!(lines(fixture, Role::Lint), ["bundle exec rubocop"]);
}
