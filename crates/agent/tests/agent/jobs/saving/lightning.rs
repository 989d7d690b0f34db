use muster_protocol::{Save, Unsaved};

use super::{Run, evict};

const SCRIPT: &str = "python $E/lightning_fit.py $OUT";

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn a_stop_in_an_epoch_or_a_validation_loses_no_step_and_progress_is_the_trainers_own() {
    let mut run = Run::pytorch(2, SCRIPT);
    let chief = run.evict_at("step 3\n");
    // It has died of the signal, and not of a later kill.
    assert_eq!(chief.code, 143);
    assert_eq!(run.assert_saved(chief).step, Some(run.step.get()));

    run.set("STEP_SECONDS", "0").set("EVALUATION_SECONDS", "1");
    let progress = run.save_at("evaluating").progress.unwrap();
    assert_eq!((progress.step, progress.total, progress.is_global), (40, Some(120), true));
    assert!(progress.metrics["loss"] > 0.0, "{progress:?}");
    run.assert_ends_as_if_undisturbed();
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn a_scripts_own_handler_still_saves_on_every_rank_at_one_step() {
    let run = Run::pytorch(2, &format!("{SCRIPT} handler old-name"));
    let pods = run.job.start_all();
    pods[0].until_logged("step 3\n");
    let ended = evict(pods);
    let saves: Vec<_> = ended.iter().flat_map(|it| it.after("saved on the signal")).collect();
    assert!(saves.len() == 2 && saves[0] == saves[1], "{ended:#?}");
    assert_eq!(run.listing(""), ["last.ckpt", "on-signal.ckpt"]);
    ended[0].assert_never_left_its_loop();
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn on_demand_a_script_that_keeps_only_its_best_is_given_no_checkpoint_and_goes_at_once() {
    let run = Run::pytorch(2, &format!("{SCRIPT} never-save"));
    let chief = run.evict_at("step 3\n");
    assert_eq!(chief.outcome(), (Save::Impossible, Some(Unsaved::NoSaver)));
    chief.assert_never_left_its_loop();
}
