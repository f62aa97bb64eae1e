//! The secret scan as a check. The scanner's own output could hold a secret, and is never shown.

use std::path::Path;

use ken_detect::query::Outcome as Found;
use ken_detect::security::SecretScan;

use super::{Outcome, Verdict};
use crate::ask;

pub(super) fn scan(root: &Path, scan: &SecretScan) -> Verdict {
    match ask::one(root, &scan.query()).outcome {
        Found::Clean => Verdict::default(),
        Found::Findings { findings, .. } => Verdict {
            outcome: Outcome::Findings,
            output: findings.iter().map(|secret| format!("{secret}\n")).collect(),
            ..Verdict::default()
        },
        Found::Gap(gap) => {
            Verdict { output: gap.remedy.unwrap_or_default(), ..Verdict::could_not_run(gap.cause) }
        }
    }
}
