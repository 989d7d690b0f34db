use muster_e2e::python::Environment;

use super::Run;

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn keras_2_keeps_every_update_of_mirrored_workers_and_says_what_it_repeats() {
    let mut run = Run::keras_2(Environment::TfLatest, "");
    let report = run.save_at("step 3\n");
    assert_eq!(report.repeated_batches, Some(run.step.get()));
    run.finish();
    assert!(run.job.pods[0].0.read("stdout").starts_with("epoch 0\n"));
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn keras_3_on_jax_shows_steps_and_never_takes_half_an_epoch_for_a_whole_one() {
    let mut run = Run::keras_3("evaluate");
    let report = run.save_at("step 43\n");
    let (step, progress) = (run.step.get(), report.progress.unwrap());
    assert_eq!(
        (progress.step, progress.total, report.repeated_batches),
        (step, Some(120), Some(step - 40))
    );
    assert!(progress.metrics.contains_key("loss") && progress.metrics.contains_key("val_loss"));

    // Keras itself forgets, on a resume, which epoch it is in.
    let chief = run.evict_at(&format!("step {}\n", step + 3));
    assert!(chief.stdout.starts_with("epoch 1\n"), "{chief:#?}");
    run.assert_saved(chief);

    run.set("STEP_SECONDS", "0").set("EVALUATION_SECONDS", "1");
    let chief = run.evict_at("evaluating");
    assert!(chief.stdout.starts_with("epoch 1\n"), "{chief:#?}");
    assert_eq!(run.assert_saved(chief).repeated_batches, Some(40));
    run.finish();
    assert!(run.job.pods[0].0.read("stdout").starts_with("epoch 1\n"));
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn on_demand_a_model_checkpoint_borrows_the_name_of_the_last_whole_epoch_until_the_next() {
    let mut run = Run::keras_3("checkpoint");
    let first = || std::fs::read(run.out().join("01.keras")).unwrap();
    let pods = run.job.start_all();
    pods[0].until_logged("step 43\n");
    let original = first();
    run.assert_saved(super::evict(pods).swap_remove(0));
    assert!(run.listing("") == ["01.keras"] && first() != original);

    run.finish();
    assert!(std::fs::read(run.out().join("01.keras")).unwrap() == original);
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn on_demand_an_older_keras_2_that_backs_up_by_batch_repeats_nothing() {
    let mut run = Run::keras_2(Environment::Tf215, "by-batch");
    assert_eq!(run.save_at("step 3\n").repeated_batches, None);
    run.assert_ends_as_if_undisturbed();
}
