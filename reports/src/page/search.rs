//! What a run's chapter begins with, if the run confirms a search.

use snakelab_bench::RunGroup;

use super::{Chapter, Section};
use crate::{
    ReportError, Reported,
    chart::{self, Palette},
    format::{self, counted},
    search,
};

impl Chapter {
    pub(super) fn with_search<C: Reported>(
        mut self,
        group: &RunGroup<'_, C>,
        palette: &Palette,
    ) -> Result<Self, ReportError> {
        let [run] = &group.runs[..] else { return Ok(self) };
        let best = group.name_of(run.id, 0).filter(|_| group.name_of(run.id, 1).is_some());
        let findings = group.lab.search(run.id)?.and_then(|it| it.findings);
        let Some((best, findings)) = best.zip(findings) else { return Ok(self) };
        let confirmation = C::confirmation(&group.summary, best);
        let method = format!(
            "The search played {} on {}, and the charts of this section are its estimates. \
             The later sections are about the fresh seeds.",
            counted(findings.games, "game"),
            format::seeds(&findings.seeds, None)
        );
        let section = Section {
            question: "Which setting is best, and which parameters matter?",
            answers: Vec::from_iter(search::ends(&findings)),
            table: Some(search::table(&findings)),
            remarks: vec![method],
            charts: chart::search::charts(&findings, &confirmation.score_unit, palette),
            ..Section::default()
        };
        self.heading = confirmation.headline().to_owned();
        self.brief.verdict = confirmation.evidence(&findings);
        self.brief.steps.splice(..0, confirmation.advice(&findings).map(|it| (it, String::new())));
        self.sections.insert(0, section);
        Ok(self)
    }
}
