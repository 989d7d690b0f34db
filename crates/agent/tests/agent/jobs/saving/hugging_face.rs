use muster_protocol::{Save, Unsaved};

use super::{Run, evict};

const SCRIPT: &str = "python $E/hugging_face.py $OUT";

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn an_eviction_loses_no_step_and_progress_is_the_trainers_own() {
    let mut run = Run::pytorch(2, SCRIPT);
    let report = run.save_at("step 3\n");
    assert_eq!((report.step, report.save_risks), (Some(run.step.get()), None));

    let pods = run.job.start_all();
    let first = pods[0].until_heartbeat("a loss", |it| {
        it.progress.as_ref().is_some_and(|it| it.metrics.contains_key("loss"))
    });
    let progress = first.progress.unwrap();
    assert!(progress.is_global && progress.step > run.step.get(), "{progress:?}");
    // An untrained model's loss is near ln 64, however many batches make a step.
    assert!(
        progress.total == Some(120) && (3.0..5.0).contains(&progress.metrics["loss"]),
        "{progress:?}"
    );
    run.assert_saved(evict(pods).swap_remove(0));
    assert_eq!(run.listing(""), [format!("checkpoint-{}", run.step.get())]);
    run.assert_ends_as_if_undisturbed();
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn a_stop_in_a_save_leaves_it_whole_and_a_stop_in_an_evaluation_has_it_finished_later() {
    let mut run = Run::pytorch(1, &format!("{SCRIPT} evaluate"))
        .env("SAVE_EVERY", "10")
        .env("SAVE_SECONDS", "3");
    let chief = run.evict_at("saving 10");
    assert_eq!(chief.after("saving ").collect::<Vec<_>>(), ["10"]);
    run.assert_saved(chief);

    run.set("SAVE_SECONDS", "0").set("EVALUATION_SECONDS", "1");
    assert_eq!(run.save_at("evaluating").step, Some(20));
    assert_eq!(run.listing(""), ["checkpoint-10", "checkpoint-20"]);

    run.set("EVALUATION_SECONDS", "0");
    let chief = run.evict_at("step 21\n");
    assert_eq!(chief.after("evaluated ").next(), Some("20"));
    let best = chief.after("best is ").next().map(String::from);
    run.assert_saved(chief);
    // It keeps one checkpoint beside the best.
    assert!(best.is_some_and(|it| it.ends_with(&run.listing("")[0])), "{:?}", run.listing(""));
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn on_demand_the_trainers_own_sigterm_saver_does_not_save_again() {
    let mut run = Run::pytorch(1, &format!("{SCRIPT} jit"));
    let chief = run.evict_at("step 3\n");
    assert_eq!(chief.after("saving ").count(), 1);
    run.assert_saved(chief);
    run.finish();
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn on_demand_a_trainer_that_never_saves_is_given_no_checkpoint() {
    let run = Run::pytorch(1, &format!("{SCRIPT} never-save"));
    let chief = run.evict_at("step 3\n");
    assert_eq!(chief.outcome(), (Save::Impossible, Some(Unsaved::NoSaver)));
    assert_eq!(run.listing(""), [""; 0]);
}
