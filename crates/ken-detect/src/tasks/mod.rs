//! Everything that can be run by name, how it is addressed, and how it is listed.

mod address;
mod explain;
mod group;
mod listing;
mod task;

pub use self::address::{Runnable, Unresolved};
pub use self::explain::{Explanation, Finding};
pub use self::group::Group;
pub use self::listing::{Entry, Listing};
pub(crate) use self::task::{Lack, Origin, Script};
pub use self::task::{Settings, Task};

#[cfg(test)]
mod tests;
