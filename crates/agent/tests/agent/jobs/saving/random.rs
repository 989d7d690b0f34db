//! Thirty stops at random moments, of a script that spends much of its time saving and evaluating.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::thread;
use std::time::Duration;

use muster_protocol::Save;

use super::{Run, evict};
use crate::pod::Ended;

/// `has_best` says whether the best checkpoint is still there, once the script has one.
fn stop_at_random(run: Run, has_best: impl Fn(&Run, &Ended) -> Option<bool>) {
    let run = run.env("STEPS", "100000").env("SAVE_EVERY", "20").env("STEP_SECONDS", "0.005");
    let run = run.env("SAVE_SECONDS", "0.4").env("EVALUATION_SECONDS", "0.02");
    let (mut moments, mut had_best) = (Vec::new(), false);
    for stop in 0..30 {
        let mut hasher = DefaultHasher::new();
        stop.hash(&mut hasher);
        let pods = run.job.start_all();
        pods[0].until_logged("step ");
        // The moment is the point, so this waits for no condition.
        thread::sleep(Duration::from_millis(100 + hasher.finish() % 2000));
        let log = run.job.pods[0].0.read("stdout");
        moments.extend(log.lines().last().and_then(|it| it.split(' ').next()).map(String::from));
        let chief = evict(pods).swap_remove(0);
        assert_eq!(chief.outcome().0, Save::Done, "{chief:#?}");
        let best = has_best(&run, &chief);
        assert!(best != Some(false) && (best.is_some() || !had_best), "{chief:#?}");
        had_best = best.is_some();
        run.assert_saved(chief);
    }
    run.save_at("step ");
    let count = |word| moments.iter().filter(|it| *it == word).count();
    let (saving, evaluating) = (count("saving"), count("evaluating"));
    println!("of 30 stops, {saving} came in a save and {evaluating} in an evaluation");
    assert!(saving > 0 && evaluating > 0 && had_best, "{moments:?}");
}

fn has_a_best_file(run: &Run, _: &Ended) -> Option<bool> {
    (!run.listing("best").is_empty()).then_some(true)
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn on_demand_hugging_face_is_stopped_at_random() {
    stop_at_random(Run::pytorch(1, "python $E/hugging_face.py $OUT evaluate"), |_, chief| {
        let best = chief.after("best is ").last()?;
        Some(Path::new(best).join("trainer_state.json").exists())
    });
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn on_demand_lightning_is_stopped_at_random() {
    stop_at_random(Run::pytorch(1, "python $E/lightning_fit.py $OUT"), has_a_best_file);
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn on_demand_keras_is_stopped_at_random() {
    stop_at_random(Run::keras_3("evaluate"), has_a_best_file);
}
