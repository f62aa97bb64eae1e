//! `ken --why NAME`.

use ken_detect::Project;
use ken_detect::tasks::Explanation;

use super::run::unresolved;
use crate::args::Args;
use crate::failure::Outcome;
use crate::output::{self, View, style};

pub(super) fn show(args: &Args, project: &Project, name: &str) -> Outcome {
    let explanation = project.explain(name);
    output::warn(&project.warnings());
    output::show(&explanation.map_err(|it| unresolved(project, it))?, args.format())?;
    Ok(0)
}

impl View for Explanation {
    fn text(&self) -> String {
        let mut text =
            format!("{} {}\n", style::bold(&self.name), style::dim(format!("({})", self.kind)));
        if self.winners.is_empty() {
            text += "  has no command\n";
        }
        let verdicts = [(&self.winners, style::good("✓")), (&self.losers, style::bad("✗"))];
        for (finding, mark) in
            verdicts.iter().flat_map(|(all, mark)| all.iter().map(move |it| (it, mark)))
        {
            text += &format!("\n{mark} {}\n", style::plain(&finding.subject));
            for evidence in &finding.evidence {
                text += &format!(
                    "    {}  {}\n",
                    style::name(evidence.place()),
                    style::plain(&evidence.reason)
                );
            }
        }
        text
    }
}
