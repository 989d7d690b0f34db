//! Bars of the times to launch and to release, with whiskers from the least to the most.

use crate::{
    contender::Contender,
    figures::{Figures, LAUNCH, RELEASE, Summary},
    trials::{SIDE_BY_SIDE, Scenario, Trial},
};

const LABELS: usize = 150;
const PANEL: (usize, usize) = (320, 120);
const MAX_BAR_LEN: f64 = 250.0;
const ROW: usize = 20;

pub fn draw(figures: &Figures) -> String {
    let (width, height) = (LABELS + 2 * PANEL.0, SIDE_BY_SIDE.len() * PANEL.1);
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="white"/>
"#
    );
    for (row, work) in SIDE_BY_SIDE.into_iter().enumerate() {
        let top = row * PANEL.1 + ROW;
        for (line, contender) in (1..).zip(Contender::ALL) {
            let (x, y) = (LABELS - 8, top + line * ROW);
            svg += &format!("<text x=\"{x}\" y=\"{y}\" text-anchor=\"end\">{contender}</text>\n");
        }
        for (column, measure) in [LAUNCH, RELEASE].into_iter().enumerate() {
            let scenario = Scenario::Life(work);
            let bars = Contender::ALL
                .map(|contender| figures.get(&Trial { scenario, contender }, measure));
            svg += &format!(
                "<g transform=\"translate({} {top})\"><text font-weight=\"bold\">{measure}, {work} pods</text>\n{}</g>\n",
                LABELS + column * PANEL.0,
                panel(&bars)
            );
        }
    }
    svg + "</svg>\n"
}

/// Each panel has a scale of its own, from zero.
fn panel(bars: &[Option<Summary>]) -> String {
    let scale = MAX_BAR_LEN / bars.iter().flatten().map(|it| it.most).fold(0.0, f64::max);
    let draw = |((line, contender), bar): ((usize, _), &Option<Summary>)| {
        let Summary { least, median, most } = bar.as_ref()?;
        let colour = match contender {
            Contender::Floor => "#b8b8b8",
            Contender::Muster => "#3b8fd4",
            Contender::IndexedJob => "#e69f00",
            Contender::FurnishedJob => "#f0c566",
        };
        let ([from, length, to], y) = ([least, median, most].map(|it| it * scale), line * ROW);
        Some(format!(
            "<g transform=\"translate(0 {y})\"><rect y=\"-11\" width=\"{length:.0}\" height=\"14\" fill=\"{colour}\"/>\
             <path d=\"M{from:.0} -4H{to:.0}\" stroke=\"black\"/><text x=\"{to:.0}\" dx=\"5\">{median:.2}</text></g>\n"
        ))
    };
    (1..).zip(Contender::ALL).zip(bars).filter_map(draw).collect()
}
