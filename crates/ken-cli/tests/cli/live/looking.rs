//! Detection under strace.

use std::os::unix::fs::symlink;

use crate::support::{Fixture, KEN};

const SECRETS: [&str; 6] =
    [".env", ".env.local", "id.pem", "tls.key", ".aws/config", "credentials.json"];

#[test]
#[ignore = "needs scripts/test-live"]
fn detection_starts_nothing_connects_nowhere_writes_nothing_and_opens_no_secret() {
    // Every way in which one file can ask for another points at a secret.
    let project = Fixture::new(
        r#"
        -- package.json --
        {"scripts": {"test": "sh ./.env && ./id.pem"}, "workspaces": [".aws"]}
        -- requirements.txt --
        -r .env.local
        -r .aws/config
        -- Makefile --
        include .env tls.key
        -- justfile --
        import 'credentials.json'
        "#,
    );
    for secret in SECRETS {
        project.write(secret, "#!/bin/sh\n");
    }
    project.write("../beyond.toml", "");
    symlink(".env", project.root.join("pyproject.toml")).unwrap();
    symlink("../beyond.toml", project.root.join("Cargo.toml")).unwrap();

    let trace = ["-f", "-qq", "-o", "../trace", KEN, "--detect", "--json", "--verify-usage"];
    assert_eq!(
        project.run("strace", &trace).ok().json()["ecosystems"].as_array().unwrap().len(),
        3
    );
    let trace = project.read("../trace");
    assert!(trace.contains("package.json"));
    for line in trace.lines().skip(1) {
        let call = line.split_whitespace().nth(1).unwrap().split('(').next().unwrap();
        let is_thread = call.starts_with("clone") && line.contains("CLONE_THREAD");
        let forbidden = [
            "exec", "fork", "vfork", "clone", "socket", "connect", "mkdir", "rename", "unlink",
            "creat", "link", "symlink", "chmod", "fchmod", "truncate", "utime",
        ];
        assert!(is_thread || !forbidden.iter().any(|it| call.starts_with(it)), "{line}");
        assert!(!call.contains("write") || line.contains("(1,") || line.contains("(2,"), "{line}");
        if call.starts_with("open") {
            let refused =
                ["O_WRONLY", "O_RDWR", "O_CREAT", ".aws", "beyond", "pyproject.toml", "Cargo.toml"];
            assert!(!refused.iter().chain(&SECRETS).any(|it| line.contains(it)), "{line}");
        }
    }
}
