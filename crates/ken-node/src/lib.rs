//! The native half of the npm package. Detection runs on Node's thread pool, and its answer
//! crosses as JSON, which `index.js` parses.

use std::panic::{self, UnwindSafe};

use ken_detect::Options;
use napi::bindgen_prelude::AsyncTask;
use napi::{Env, Error, Result, Task};
use napi_derive::napi;

/// One question about the project at a root.
pub struct Detection {
    root: String,
    answer: fn(&str) -> serde_json::Result<String>,
}

impl Task for Detection {
    type Output = String;
    type JsValue = String;

    fn compute(&mut self) -> Result<String> {
        let Self { root, answer } = &*self;
        guarded(|| answer(root))
    }

    fn resolve(&mut self, _env: Env, json: String) -> Result<String> {
        Ok(json)
    }
}

/// A panic must reject the promise, not end the caller's process.
fn guarded(answer: impl FnOnce() -> serde_json::Result<String> + UnwindSafe) -> Result<String> {
    let json = panic::catch_unwind(answer).map_err(|_| Error::from_reason("detection crashed"))?;
    json.map_err(|error| Error::from_reason(error.to_string()))
}

/// [`ken_detect::detect_capabilities`], as JSON.
#[napi]
pub fn capabilities(root: String) -> AsyncTask<Detection> {
    let answer = |root: &str| serde_json::to_string(&ken_detect::detect_capabilities(root));
    AsyncTask::new(Detection { root, answer })
}

/// [`ken_detect::detect`], as JSON.
#[napi]
pub fn report(root: String) -> AsyncTask<Detection> {
    let answer = |root: &str| serde_json::to_string(&ken_detect::detect(root, &Options::default()));
    AsyncTask::new(Detection { root, answer })
}
