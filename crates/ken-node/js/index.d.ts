export interface WorkspaceMember {
  /** Its manifest's name for it, or else its folder's. */
  readonly name: string;
  /** Its folder, from the root, with forward slashes. */
  readonly path: string;
}

/** The primary ecosystem's textbook commands, as plain strings. */
export interface DetectionResult {
  /** Every ecosystem found, the primary one first. */
  readonly ecosystems: readonly string[];
  /** The ecosystem that the commands and members are for. */
  readonly primary: string | null;
  /** The test command; empty if there is none. */
  readonly test: string;
  /** The lint command; empty if there is none. */
  readonly lint: string;
  /** The benchmark command; empty if there is none. */
  readonly bench: string;
  /** Whether the primary ecosystem is a workspace with members. */
  readonly isMonorepo: boolean;
  /** Those members, sorted by path. */
  readonly members: readonly WorkspaceMember[];
  /** One line for each decision. */
  readonly notes: readonly string[];
}

/** A short view of the project at `root`. A folder that cannot be read gives an empty result. */
export function detectCapabilities(root: string): Promise<DetectionResult>;

/** The whole report, as `ken --detect ROOT --json` prints it. What cannot be read is a warning. */
export function runDetection(root: string): Promise<Report>;

/** What a project is, and how to work on it. Paths are from its root, with forward slashes. */
export interface Report {
  readonly schema_version: number;
  readonly project_root: string;
  readonly scanned_at: string;
  readonly name: string;
  /** The main one first. */
  readonly languages: readonly string[];
  /** The primary one first. */
  readonly ecosystems: readonly string[];
  readonly primary: string | null;
  readonly package_manager: string | null;
  readonly profile: string | null;
  readonly monorepo: Monorepo | null;
  readonly members: readonly WorkspaceMember[];
  readonly packages: readonly Package[];
  readonly technologies: readonly Technology[];
  /** By language. */
  readonly stack: Readonly<Record<string, Stack>>;
  readonly frameworks: readonly Framework[];
  readonly test_frameworks: readonly Requirement[];
  readonly build_tools: readonly string[];
  readonly databases: readonly string[];
  readonly cloud_providers: readonly string[];
  readonly ci_cd: readonly string[];
  readonly manifests_found: readonly string[];
  /** For each role, the commands that together cover the project. */
  readonly commands: Readonly<Record<Role, readonly RoleCommand[]>>;
  readonly domains: readonly WorkspaceMember[];
  readonly warnings: readonly DetectionWarning[];
  readonly notes: readonly string[];
  readonly fingerprint: string;
}

export type Role =
  | "install"
  | "dev"
  | "build"
  | "test"
  | "lint"
  | "typecheck"
  | "format"
  | "format-check"
  | "bench"
  | "syntax";

export type DependencyClass = "production" | "development" | "peer" | "optional";

export interface Monorepo {
  readonly kind: string;
  /** The kinds inside it, outermost first. */
  readonly nested: readonly string[];
}

export interface Package {
  readonly name: string;
  readonly path: string;
  readonly manifest: string;
  readonly version?: string;
  readonly ecosystem: string;
  readonly language: string;
  readonly manager: string;
  readonly manager_evidence: Evidence;
  readonly dependencies: Readonly<Record<DependencyClass, readonly Requirement[]>>;
  /** The folders of the project's packages that it depends on. */
  readonly depends_on: readonly string[];
  readonly source_dirs: readonly string[];
  readonly test_dirs: readonly string[];
  readonly commands: Readonly<Partial<Record<Role, readonly RoleCommand[]>>>;
}

export interface RoleCommand {
  /** The line to type in a shell at the project root. */
  readonly run: string;
  /** The folder that it ends up running in. */
  readonly cwd: string;
  readonly language: string | null;
  readonly package: string | null;
  readonly evidence: readonly Evidence[];
}

export interface Requirement {
  readonly name: string;
  /** The version or range, as the project writes it. */
  readonly version?: string;
}

export interface Framework extends Requirement {
  readonly category: string;
}

export interface Technology extends Framework {
  readonly evidence: readonly Evidence[];
}

export interface Stack {
  readonly framework: string | null;
  readonly test_framework: string | null;
  readonly orm: string | null;
  readonly router: string | null;
}

export interface Evidence {
  readonly file: string;
  readonly line?: number;
  readonly reason: string;
}

export interface DetectionWarning {
  readonly path: string;
  readonly line?: number;
  readonly reason: string;
}
