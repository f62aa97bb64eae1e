//! The server, spoken to line by line. A live test uses the official client.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::support::{Fixture, KEN};

struct Session {
    server: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Session {
    fn start(project: &Fixture, dir: &str) -> Self {
        let mut ken = project.command(KEN);
        ken.args(["-C", dir, "--mcp"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = ken.spawn().unwrap();
        let answers = BufReader::new(server.stdout.take().unwrap()).lines();
        let mut session = Self { server, answers };
        let client = json!({"name": "test", "version": "0"});
        let hello =
            json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client});
        session.ask("initialize", &hello);
        session.send(&json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        session
    }

    fn send(&mut self, message: &Value) {
        writeln!(self.server.stdin.as_mut().unwrap(), "{message}").unwrap();
    }

    fn ask(&mut self, method: &str, params: &Value) -> Value {
        self.send(&json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}));
        serde_json::from_str(&self.answers.next().unwrap().unwrap()).unwrap()
    }

    fn call(&mut self, name: &str, arguments: &Value) -> Value {
        self.ask("tools/call", &json!({"name": name, "arguments": arguments}))["result"].take()
    }

    fn end(mut self) {
        assert!(self.server.wait().unwrap().success());
    }
}

const PROJECT: &str = r#"
-- package.json --
{"name": "outer", "packageManager": "pnpm@10.0.0"}
-- pnpm-workspace.yaml --
packages: [web]
-- web/package.json --
{"name": "web", "scripts": {"test": "jest"}}
-- web/a.test.js --
"#;

#[test]
fn each_call_reads_the_project_anew() {
    let project = Fixture::new(PROJECT);
    let mut session = Session::start(&project, ".");
    let mut commands =
        || session.call("detect", &json!({}))["structuredContent"]["commands"].take();
    assert_eq!(commands()["lint"], Value::Null);
    project.write("web/package.json", r#"{"scripts": {"lint": "eslint ."}}"#);
    assert_eq!(commands()["lint"], json!(["cd web && pnpm run lint"]));
    session.end();
}

#[test]
fn nothing_outside_the_starting_folder_is_read() {
    let project = Fixture::new(PROJECT);
    project.write("Cargo.toml", "[package]\nname = 'outer'");
    std::os::unix::fs::symlink("..", project.root.join("web/up")).unwrap();
    std::os::unix::fs::symlink("../Cargo.toml", project.root.join("web/Cargo.toml")).unwrap();
    let mut session = Session::start(&project, "web");

    let report = session.call("detect", &json!({"full": true}))["structuredContent"].take();
    let packages = report["packages"].as_array().unwrap();
    assert!(packages.iter().any(|it| it["manager"] == "npm"), "{report}");
    assert!(packages.iter().all(|it| it["name"] != "outer"), "{report}");
    let absolute = |path: &str| project.root.join(path).to_str().unwrap().to_owned();
    for path in [
        "../package.json",
        "up/package.json",
        &absolute("package.json"),
        &absolute("web/../Cargo.toml"),
    ] {
        assert_eq!(
            session.call("commands_for_path", &json!({"path": path}))["isError"],
            true,
            "{path}"
        );
    }
    let inside = session.call("commands_for_path", &json!({"path": absolute("web/a.test.js")}));
    assert_eq!(inside["structuredContent"]["path"], "a.test.js");
    session.end();
}

#[test]
fn a_wrong_call_is_answered_and_the_session_goes_on() {
    let project = Fixture::new(PROJECT);
    let mut session = Session::start(&project, ".");
    assert_eq!(session.ask("tools/call", &json!({"name": "run"}))["error"]["code"], -32602);
    assert_eq!(session.call("why", &json!({}))["isError"], true);
    let typo = session.call("why", &json!({"name": "tset"}));
    assert!(
        typo["content"][0]["text"].as_str().unwrap().contains("did you mean `ken test`"),
        "{typo}"
    );
    assert_eq!(session.call("why", &json!({"name": "test"}))["structuredContent"]["kind"], "role");
    session.end();
}
