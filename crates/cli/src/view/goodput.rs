//! Where a job's time went, as a bar and its key.

use muster_api::Goodput;

use super::{Canvas, Tone, words};

const MAX_CELLS: usize = 50;

/// In the order of [`Goodput::parts`]. The marks tell the parts apart where there is no colour.
const MARKS: [(&str, Tone); 7] = [
    ("█", Tone::Good),
    ("░", Tone::Faint),
    ("▓", Tone::Plain),
    ("!", Tone::Bad),
    ("▒", Tone::Warning),
    ("×", Tone::Warning),
    ("·", Tone::Faint),
];

/// The share, a bar, and each part that took any time, all standing under the end of `label`.
pub fn draw(label: &str, goodput: &Goodput, canvas: Canvas) -> Vec<String> {
    let (indent, all) = (" ".repeat(label.len()), goodput.seconds().max(1));
    let parts = goodput.parts().into_iter().zip(MARKS).filter(|&((_, seconds), _)| seconds > 0);
    let room = canvas.width.map_or(MAX_CELLS, |it| it.saturating_sub(label.len()).min(MAX_CELLS));
    let (mut bar, mut key, mut before) = (indent.clone(), Vec::new(), 0);
    for ((name, seconds), (mark, tone)) in parts {
        let cells = |seconds: u64| ((seconds * room as u64 + all / 2) / all) as usize;
        let after = before + u64::from(seconds);
        bar += &canvas.paint(&mark.repeat(cells(after) - cells(before)), tone);
        // No line may break inside a part.
        key.push(
            format!("{mark} {name} {}", words::duration(seconds.into())).replace(' ', "\u{a0}"),
        );
        before = after;
    }
    let key = canvas.wrap(&indent, &key.join(", ")).into_iter().map(|it| it.replace('\u{a0}', " "));
    canvas.wrap(label, &summary(goodput)).into_iter().chain([bar]).chain(key).collect()
}

/// `82% of 2h10m, 17.3 GPU-hours, 412 steps done twice`.
fn summary(goodput: &Goodput) -> String {
    let share = format!("{}% of {}", goodput.percent, words::duration(goodput.seconds()));
    let gpus = match goodput.gpu_seconds {
        ..=0 => None,
        seconds @ ..3600 => Some(words::count(seconds, "GPU-second")),
        seconds => Some(format!("{:.1} GPU-hours", seconds as f64 / 3600.0)),
    };
    let steps = Some(goodput.repeated_steps).filter(|&it| it > 0);
    let steps = steps.map(|it| words::count(it, "step") + " done twice");
    [Some(share), gpus, steps].into_iter().flatten().collect::<Vec<_>>().join(", ")
}
