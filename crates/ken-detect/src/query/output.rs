//! What a tool printed, and the ways of reading it that parsers share.

use serde::de::DeserializeOwned;
use serde_json::{Deserializer, Value};

use super::{Gap, Parsed};
use crate::limits;

/// A command that ran to its end.
#[derive(Clone, Debug, Default)]
pub struct Output {
    /// Its exit status.
    pub status: i32,
    /// Its standard output, without styles.
    pub stdout: String,
    /// Its standard error, without styles.
    pub stderr: String,
}

impl Output {
    /// The one JSON document on standard output, which a launcher's chatter may surround.
    pub(crate) fn json<T: DeserializeOwned>(&self) -> Result<T, Gap> {
        let is_chatter = |line: &&str| {
            let opens_list = |rest: &str| !rest.starts_with(char::is_alphabetic);
            !line.starts_with('{') && !line.strip_prefix('[').is_some_and(opens_list)
        };
        let start: usize =
            self.stdout.split_inclusive('\n').take_while(is_chatter).map(str::len).sum();
        let document = Deserializer::from_str(&self.stdout[start..]).into_iter().next();
        document.and_then(Result::ok).ok_or_else(|| self.failure())
    }

    /// Standard output as JSON documents that follow one another.
    pub(crate) fn json_stream<T: DeserializeOwned>(&self) -> Parsed<T> {
        let documents = Deserializer::from_str(&self.stdout).into_iter();
        documents.collect::<Result<_, _>>().map_err(|_| self.failure())
    }

    pub(crate) fn succeeded(&self) -> Result<&Self, Gap> {
        if self.status == 0 { Ok(self) } else { Err(self.failure()) }
    }

    /// Tools exit with 1 for findings and for errors alike, so 1 without findings is an error.
    pub(crate) fn explained_by<T>(&self, findings: impl IntoIterator<Item = T>) -> Parsed<T> {
        let findings: Vec<T> = findings.into_iter().collect();
        let is_explained = self.status == 0 || self.status == 1 && !findings.is_empty();
        if is_explained { Ok(findings) } else { Err(self.failure()) }
    }

    /// A failure in the tool's own words, where it has any.
    pub(crate) fn failure(&self) -> Gap {
        let lines = || self.stderr.lines().chain(self.stdout.lines()).map(str::trim);
        let is_error = |line: &&str| {
            let line = line.to_ascii_lowercase();
            ["error", "err_", "could not", "failed", "response code"]
                .iter()
                .any(|it| line.contains(it))
        };
        let said = (json_error(&self.stdout).or_else(|| json_error(&self.stderr)))
            .or_else(|| lines().find(is_error).map(str::to_owned))
            .or_else(|| self.stderr.lines().rfind(|it| !it.trim().is_empty()).map(str::to_owned));
        match (self.status, said) {
            (0, None) => Gap::failed("the tool's output cannot be read"),
            (0, Some(said)) => Gap::quoting("the tool's output cannot be read", &said),
            (status, None) => Gap::failed(format!("the tool exited with status {status}")),
            (status, Some(said)) => {
                Gap::quoting(&format!("the tool exited with status {status}"), &said)
            }
        }
    }
}

impl Gap {
    /// A failure with the start of what a tool said, less any credentials in its addresses.
    pub(crate) fn quoting(cause: &str, said: &str) -> Self {
        let words: Vec<&str> = said.lines().take(1).flat_map(str::split_whitespace).collect();
        let said = without_credentials(&words.join(" "));
        Self::failed(format!("{cause}: {}", &said[..said.floor_char_boundary(limits::QUOTE_BYTES)]))
    }
}

/// A line of a tool's, without the user, the password and the query of any address in it.
pub fn without_credentials(line: &str) -> String {
    let bare = |word: &str| {
        let (scheme, rest) = word.split_once("://")?;
        let host = rest.split('/').next()?.rfind('@').map_or(0, |at| at + 1);
        Some(format!("{scheme}://{}", rest[host..].split('?').next()?))
    };
    let words = line.split(' ').map(|word| bare(word).unwrap_or_else(|| word.to_owned()));
    words.collect::<Vec<_>>().join(" ")
}

fn json_error(text: &str) -> Option<String> {
    let mut documents = Deserializer::from_str(text).into_iter::<Value>().map_while(Result::ok);
    documents.find_map(|it| {
        let logged = if it["type"] == "error" { &it["data"] } else { &it["message"] };
        let places = [&it["error"]["summary"], &it["error"]["message"], logged];
        places.into_iter().filter_map(Value::as_str).find(|it| !it.is_empty()).map(str::to_owned)
    })
}

#[cfg(test)]
mod tests {
    use super::Output;

    fn cause(status: i32, stdout: &str, stderr: &str) -> String {
        let output = Output { status, stdout: stdout.into(), stderr: stderr.into() };
        output.json::<Vec<u8>>().and_then(|it| output.explained_by(it)).unwrap_err().cause
    }

    #[test]
    fn a_failure_is_told_in_the_tools_words() {
        assert_eq!(cause(0, "<html>", ""), "the tool's output cannot be read");
        assert_eq!(cause(1, "[]", ""), "the tool exited with status 1");
        assert_eq!(
            cause(2, "[1]", "warning: a\nerror: b\nc"),
            "the tool exited with status 2: error: b"
        );
        let refused = r#"{"message": "403", "error": {"summary": ""}}"#;
        assert_eq!(cause(1, refused, "npm error"), "the tool exited with status 1: 403");
    }

    #[test]
    fn a_quotation_is_short_and_holds_no_password() {
        let said = format!("GET https://me:p@ss@example.com/@a/b?token=t {}", "é".repeat(500));
        let cause = cause(1, "", &said);
        assert!(cause.contains("GET https://example.com/@a/b é") && cause.len() < 400, "{cause}");
    }

    #[test]
    fn a_launchers_chatter_is_passed_over() {
        let stdout = "yarn run v1\n[WARN] old\n[1]\nDone in 1s.".into();
        assert_eq!(Output { stdout, ..Output::default() }.json(), Ok([1]));
    }
}
