//! Health checks and workflows, as data: what to run, what it needs, and how to read a failure.

mod check;
mod kind;
mod plan;
mod rules;
mod site;
mod version;
mod workflow;

pub use self::check::{Check, Need, Proof, Reading, Run, Work};
pub use self::kind::Kind;
pub use self::plan::{Extent, Plan};
pub(crate) use self::rules::{Drift, Rules};
pub(crate) use self::site::Site;
pub use self::version::Release;
pub use self::workflow::{UnknownWorkflow, Workflow};

#[cfg(test)]
mod tests;
