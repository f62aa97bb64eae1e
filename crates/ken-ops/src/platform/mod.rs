//! All that differs between Unix and Windows. Both files offer the same items.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub(crate) use self::system::*;

/// What a file or folder takes of a disk.
pub(crate) struct Footprint {
    pub bytes: u64,
    pub device: u64,
    /// Its number on the device, if it is a file with more than one name.
    pub shared: Option<u64>,
}
