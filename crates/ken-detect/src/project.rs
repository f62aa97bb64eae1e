//! One project, read only as far as each question needs.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use elsa::sync::FrozenMap;

use crate::analysis::{self, Behaviour, Usage};
use crate::config::Config;
use crate::evidence::{Evidence, Warning};
use crate::files::{self, Files};
use crate::layout::{self, Census, Purpose, Standing, Standings};
use crate::options::Options;
use crate::package::{Package, Workspace};
use crate::scope::Scope;
use crate::tasks::{Script, Task};
use crate::threads::Threads;
use crate::{ci, limits, path, runners};

/// A project on disk. Opening one reads next to nothing; each answer is worked out once, on demand.
pub struct Project {
    root: PathBuf,
    here: String,
    options: Options,
    files: Files,
    config: Config,
    /// The root folder's packages, which are all that running one of its tasks needs.
    at_root: OnceLock<Vec<Workspace>>,
    workspaces: OnceLock<Vec<Workspace>>,
    by_dir: OnceLock<HashMap<String, Vec<usize>>>,
    census: OnceLock<Census>,
    standings: OnceLock<Standings>,
    tasks: FrozenMap<String, Vec<Task>>,
    scripts: FrozenMap<String, Box<Option<Script>>>,
    calls_followed: AtomicUsize,
    steps_taken: AtomicUsize,
    usage: OnceLock<Usage>,
}

impl Project {
    /// The project whose root is `root`. A folder that cannot be read gives an empty project.
    pub fn open(root: &Path, options: &Options) -> Self {
        Self::at(&files::canonical(root).unwrap_or_else(|_| root.to_owned()), options)
    }

    /// The project that the folder `start` belongs to, standing in the package that holds `start`.
    pub fn discover(start: &Path, options: &Options) -> Self {
        let Ok(start) = files::canonical(start) else { return Self::at(start, options) };
        let home = std::env::home_dir().and_then(|home| files::canonical(&home).ok());
        layout::find_root(&start, home.as_deref(), options)
    }

    /// A project that exists only as text, for tests. Each file starts with a line `-- path --`.
    ///
    /// ```
    /// let project = ken_detect::Project::in_memory("-- Cargo.toml --\n[package]\nname = 'a'");
    /// assert_eq!(project.report().primary.as_deref(), Some("rust"));
    /// ```
    pub fn in_memory(fixture: &str) -> Self {
        Self::in_memory_with(fixture, &Options::default())
    }

    pub(crate) fn in_memory_with(fixture: &str, options: &Options) -> Self {
        Self::new(Path::new("project"), Files::in_memory(fixture), options)
    }

    pub(crate) fn at(root: &Path, options: &Options) -> Self {
        Self::new(root, Files::on_disk(root), options)
    }

    fn new(root: &Path, mut files: Files, options: &Options) -> Self {
        let config = Config::load(&files, root, options.config.as_deref());
        files.exclude(&config.ignore);
        Self {
            root: root.to_owned(),
            here: path::ROOT.to_owned(),
            options: options.clone(),
            files,
            config,
            at_root: OnceLock::new(),
            workspaces: OnceLock::new(),
            by_dir: OnceLock::new(),
            census: OnceLock::new(),
            standings: OnceLock::new(),
            tasks: FrozenMap::new(),
            scripts: FrozenMap::new(),
            calls_followed: AtomicUsize::new(0),
            steps_taken: AtomicUsize::new(0),
            usage: OnceLock::new(),
        }
    }

    /// The same project, with tasks and roles meaning those of the package in `dir`.
    pub fn standing_in(self, dir: impl Into<String>) -> Self {
        Self { here: dir.into(), ..self }
    }

    /// The root folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The folder of the package that tasks and roles refer to, relative to the root.
    pub fn here(&self) -> &str {
        &self.here
    }

    /// What could not be read, among the files that have been needed so far.
    pub fn warnings(&self) -> Vec<Warning> {
        self.files.warnings()
    }

    /// Every workspace and every package that stands alone, shallowest first.
    pub fn workspaces(&self) -> &[Workspace] {
        let discover =
            || layout::discover(&self.files, self.at_root().to_vec(), self.options.depth);
        self.workspaces.get_or_init(discover)
    }

    /// The root package's name, or else the root folder's.
    pub fn name(&self) -> String {
        let leading = match self.at_root() {
            [_, _, ..] => self.standings().map(|(it, _)| it).find(|it| it.root.dir == path::ROOT),
            at_most_one => at_most_one.first(),
        };
        leading.map_or_else(|| self.folder_name(), |workspace| workspace.root.name.clone())
    }

    /// The tasks that can be run in `dir`: its task runners' first, then its packages'.
    pub fn tasks_in(&self, dir: &str) -> &[Task] {
        if let Some(tasks) = self.tasks.get(dir) {
            return tasks;
        }
        let mut tasks = runners::tasks(&self.files, dir);
        let mut add = |workspace: &Workspace| {
            let package = workspace.package_at(dir).into_iter();
            let own = package.flat_map(|it| workspace.ecosystem.tasks(&self.files, it));
            tasks.extend(own.map(|task| Task { ecosystem: Some(workspace.ecosystem()), ..task }));
        };
        if dir == path::ROOT {
            self.at_root().iter().for_each(&mut add);
        } else {
            self.workspaces_at(dir).for_each(&mut add);
        }
        if tasks.len() > limits::TASKS {
            tasks.truncate(limits::TASKS);
            let reason = format!("has over {} tasks, and the rest are left out", limits::TASKS);
            self.files.warn(Evidence::of(dir, reason));
        }
        self.tasks.insert(dir.to_owned(), tasks)
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    pub(crate) fn threads(&self) -> Threads {
        Threads { allowed: self.options.threads }
    }

    /// Runs `work`, while another thread reads the CI files for it and then does `more`.
    pub(crate) fn reading_ahead<T>(
        &self,
        more: impl FnOnce() + Send,
        work: impl FnOnce() -> T,
    ) -> T {
        let is_large =
            ci::has_workflows(&self.files) || self.files.folder(path::ROOT).folders().count() > 6;
        let prepare = || {
            ci::steps(&self.files).iter().for_each(|step| _ = step.script.commands());
            more();
        };
        Threads { allowed: self.options.threads && is_large }.ahead(prepare, work)
    }

    pub(crate) fn files(&self) -> &Files {
        &self.files
    }

    /// What the user has set in `ken.yaml`.
    pub fn config(&self) -> &Config {
        &self.config
    }

    pub(crate) fn census(&self) -> &Census {
        self.census.get_or_init(|| Census::take(&self.files, self.workspaces(), self.threads()))
    }

    /// What CI and the contributor docs run.
    pub(crate) fn usage(&self) -> &Usage {
        self.usage.get_or_init(|| Usage::of(self))
    }

    /// Counts one more call against the limit, since tasks can call each other without end.
    pub(crate) fn may_follow(&self) -> bool {
        let followed = self.calls_followed.fetch_add(1, Ordering::Relaxed);
        if followed == limits::CALLS {
            let reason = format!(
                "its tasks make over {} calls, and the rest were not examined",
                limits::CALLS
            );
            self.files.warn(Evidence::of(path::ROOT, reason));
        }
        followed < limits::CALLS
    }

    /// Counts work against the limit, since many calls can each lead to the same long text.
    pub(crate) fn may_take(&self, steps: usize) -> bool {
        let add = |taken: usize| (taken <= limits::STEPS).then(|| taken.saturating_add(steps));
        let before = self.steps_taken.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add);
        let is_over = before.is_ok_and(|taken| taken.saturating_add(steps) > limits::STEPS);
        if is_over {
            let reason = "its tasks are too long to follow, and the rest were not examined";
            self.files.warn(Evidence::of(path::ROOT, reason));
        }
        before.is_ok() && !is_over
    }

    /// A committed file, if it is a shell script.
    pub(crate) fn shell_script(&self, file: &str) -> Option<&Script> {
        let read = || Box::new(runners::shell_script(&self.files, file));
        self.scripts
            .get(file)
            .unwrap_or_else(|| self.scripts.insert(file.to_owned(), read()))
            .as_ref()
    }

    /// What a task does, followed through its whole chain.
    pub(crate) fn behaviour<'a>(&self, task: &'a Task) -> &'a Behaviour {
        task.behaviour.get_or_init(|| analysis::analyse(self, task))
    }

    /// Each workspace with its standing, the primary one first. This counts the source files.
    pub(crate) fn standings(&self) -> impl Iterator<Item = (&Workspace, &Standing)> {
        self.ranked().all.iter().map(|standing| (&self.workspaces()[standing.index], standing))
    }

    fn ranked(&self) -> &Standings {
        self.standings.get_or_init(|| Standings::of(self))
    }

    /// The workspaces that the project's roles cover, the primary one first.
    pub(crate) fn scopes(&self) -> Vec<(Scope<'_>, Purpose)> {
        // Source files need counting only where several workspaces compete.
        if let [only] = self.workspaces()
            && only.root.dir == path::ROOT
        {
            return vec![(Scope::whole(self, only), Purpose::Product)];
        }
        let active = self.standings().filter(|(_, it)| it.purpose != Purpose::Support);
        active.map(|(workspace, it)| (Scope::whole(self, workspace), it.purpose)).collect()
    }

    /// The main language of a package's own source, or else of its workspace.
    pub(crate) fn language_of(&self, workspace: &Workspace, package: &Package) -> &'static str {
        let is_member = package.dir != workspace.root.dir;
        let own = self.census().get(&package.dir).filter(|_| is_member).and_then(|tally| {
            let counts =
                tally.counts.iter().filter(|(name, _)| workspace.language_rank(name).is_some());
            counts.max_by_key(|&(_, count)| count).map(|(&name, _)| name)
        });
        let of_workspace = || {
            let mut indices = self.workspace_indices_at(&workspace.root.dir).iter();
            let index =
                indices.find(|&&index| std::ptr::eq(&self.workspaces()[index], workspace))?;
            self.ranked().main_language(*index)
        };
        own.or_else(of_workspace).unwrap_or(workspace.ecosystem.info().languages[0].name)
    }

    /// The workspaces that have a package in `dir`.
    pub(crate) fn workspaces_at(&self, dir: &str) -> impl Iterator<Item = &Workspace> + use<'_> {
        self.workspace_indices_at(dir).iter().map(|&index| &self.workspaces()[index])
    }

    pub(crate) fn workspace_indices_at(&self, dir: &str) -> &[usize] {
        let by_dir = self.by_dir.get_or_init(|| {
            let mut by_dir: HashMap<String, Vec<usize>> = HashMap::new();
            for (index, workspace) in self.workspaces().iter().enumerate() {
                for package in workspace.packages() {
                    by_dir.entry(package.dir.clone()).or_default().push(index);
                }
            }
            by_dir
        });
        by_dir.get(dir).map_or(&[], Vec::as_slice)
    }

    fn at_root(&self) -> &[Workspace] {
        self.at_root.get_or_init(|| {
            let mut workspaces = layout::open_folder(&self.files, path::ROOT);
            for unnamed in workspaces.iter_mut().filter(|it| it.root.name == path::ROOT) {
                unnamed.root.name = self.folder_name();
            }
            workspaces
        })
    }

    fn folder_name(&self) -> String {
        self.root.file_name().unwrap_or(self.root.as_os_str()).to_string_lossy().into_owned()
    }
}
