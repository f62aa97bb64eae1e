//! Paths that detection never opens.

use crate::path;

pub(super) fn is_secret_folder(name: &str) -> bool {
    matches!(name, ".aws" | ".ssh" | ".env")
}

pub(crate) fn is_secret(file: &str) -> bool {
    let name = path::name(file).to_ascii_lowercase();
    matches!(name.as_str(), ".env" | "credentials.json")
        || name.starts_with(".env.")
        || matches!(path::extension(&name), Some("pem" | "key" | "p12" | "pfx"))
}
