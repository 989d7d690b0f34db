use super::Run;

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn an_eviction_loses_no_step_of_a_sharded_asynchronous_save() {
    let mut run = Run::orbax(2, "");
    let progress = run.save_at("step 3\n").progress.unwrap();
    assert_eq!((progress.step, progress.is_global), (run.step.get(), true));
    assert_eq!(run.listing(""), [run.step.get().to_string()]);
    run.assert_ends_as_if_undisturbed();
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn on_demand_a_script_that_asks_first_saves_too_and_keeps_its_best() {
    let mut run = Run::orbax(1, "ask best");
    run.save_at("step 3\n");
    assert_eq!(run.listing(""), ["1".to_owned(), run.step.get().to_string()]);
    run.finish();
}
