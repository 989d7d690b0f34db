//! A bar for each run, of the time to finish and the faults that it went to.

use super::{Run, log::Account, schedule::Kind};

const LABELS: f64 = 170.0;
const MAX_BAR_LEN: f64 = 520.0;
const ROW: usize = 30;
const COLOURS: [&str; 4] = ["#b8b8b8", "#3b8fd4", "#e69f00", "#b0508a"];

pub fn draw(accounts: &[(Run, Account)]) -> String {
    let scale = MAX_BAR_LEN / accounts.iter().map(|(_, it)| it.total).fold(0.0, f64::max);
    let legend = (accounts.len() + 1) * ROW;
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 750 {}" font-family="sans-serif" font-size="13">
<rect width="100%" height="100%" fill="white"/>
"#,
        legend + ROW / 2
    );
    for (row, (run, Account { total, lost })) in (1..).zip(accounts) {
        let (mut x, y) = (LABELS, row * ROW);
        svg += &format!("<text x=\"{}\" y=\"{y}\" text-anchor=\"end\">{run}</text>", x - 8.0);
        let training = total - lost.iter().sum::<f64>();
        for (seconds, colour) in [&training].into_iter().chain(lost).zip(COLOURS) {
            svg += &block(x, y, seconds.max(0.0) * scale, colour);
            x += seconds * scale;
        }
        svg += &format!("<text x=\"{x:.0}\" y=\"{y}\" dx=\"6\">{total:.0} s</text>\n");
    }
    let parts = ["Training".to_owned()].into_iter().chain(Kind::ALL.map(|it| it.to_string()));
    for ((column, part), colour) in (0..).zip(parts).zip(COLOURS) {
        let x = LABELS + f64::from(column) * 130.0;
        svg += &block(x, legend, 18.0, colour);
        svg += &format!("<text x=\"{x}\" y=\"{legend}\" dx=\"24\">{part}</text>\n");
    }
    svg + "</svg>\n"
}

fn block(x: f64, baseline: usize, width: f64, colour: &str) -> String {
    let y = baseline - 14;
    format!("<rect x=\"{x:.1}\" y=\"{y}\" width=\"{width:.1}\" height=\"18\" fill=\"{colour}\"/>")
}
