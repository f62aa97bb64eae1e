use super::{Files, decode};

#[test]
fn files_read_the_same_however_they_were_saved() {
    let utf16: Vec<u8> = "\u{feff}a\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [b"a\nb".as_slice(), b"\xef\xbb\xbfa\r\nb", &utf16] {
        assert_eq!(decode(bytes), "a\nb");
    }
}

#[test]
fn secrets_are_never_read() {
    let secrets = [".env", "a/.env.local", "id.PEM", ".ssh/config", "a/credentials.json"];
    let files = Files::in_memory(&secrets.map(|name| format!("-- {name} --\nx\n")).concat());
    for name in secrets {
        assert_eq!((files.text(name), files.head(name, 9)), (None, None), "{name}");
    }
}

#[test]
fn a_broken_file_costs_one_warning() {
    let files = Files::in_memory("-- a.toml --\n\nkey =");
    assert!(!files.toml("a.toml").exists() && !files.toml("a.toml").exists());
    let warnings = files.warnings();
    assert_eq!((warnings.len(), warnings[0].line), (1, Some(2)));
}

#[test]
fn names_are_found_by_prefix_and_suffix() {
    let files = Files::in_memory("-- a/vite.config.d/x --\n-- a/vite.config.ts --\n-- a/b/c.tf --");
    assert_eq!(files.find("a", &["none", "vite.config.*"]).as_deref(), Some("a/vite.config.ts"));
    assert_eq!(files.find("a", &["b/*.tf"]).as_deref(), Some("a/b/c.tf"));
    assert_eq!(files.find("a", &["b"]), None);
}

#[test]
fn nested_ignore_rules_win() {
    let files = Files::in_memory(
        "
        -- .gitignore --
        *.lock
        /out/
        -- a/.gitignore --
        !kept.lock
        -- a/kept.lock --
        -- a/other.lock --
        -- a/out/x --
        -- out/x --
        ",
    );
    let ignored = ["a/kept.lock", "a/other.lock", "a/out/x", "out/x"].map(|p| files.is_ignored(p));
    assert_eq!(ignored, [false, true, false, true]);
}
