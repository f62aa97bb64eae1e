//! What lies where: the root, the workspaces, and how much source each of them has.

mod census;
mod discovery;
mod names;
mod root;
mod standing;
mod walk;

pub(crate) use self::census::Census;
pub(crate) use self::discovery::{discover, open_folder};
pub(crate) use self::names::{FolderKind, is_incidental_file, is_test_file};
pub(crate) use self::root::find_root;
pub(crate) use self::standing::{Purpose, Standing, Standings};
pub(crate) use self::walk::Walk;
