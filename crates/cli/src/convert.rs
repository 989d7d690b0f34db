//! `kubectl muster convert`.

use std::process::ExitCode;

use clap::Args;
use muster_kubeflow::Kind;
use serde_json::Value;

use crate::manifest::{File, Files, Outline, Remark};
use crate::{
    terminal,
    view::{Format, list},
};

const KUBEFLOW: &str = "kubeflow.org/";

/// Convert Kubeflow's TFJobs, PyTorchJobs, JAXJobs and XGBoostJobs to TrainingJobs
///
/// Other kinds pass through. Each field that is not honoured gets a note on stderr. No cluster is
/// needed. The exit code is 0 if everything converted, with or without notes; 1 if anything was
/// refused, and then nothing is printed to stdout; 2 for a wrong command line.
#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    files: Files,
    /// The format to print
    #[arg(short, long, value_name = "FORMAT", default_value = "yaml")]
    output: Format,
}

pub fn run(options: &Options) -> ExitCode {
    let mut documents = Vec::new();
    if !options.files.each(|file, it| documents.push(convert(file, it.value, &it.outline))) {
        return ExitCode::FAILURE;
    }
    terminal::finish_with(&options.output.write_all(documents))
}

fn convert(file: &mut File, mut object: Value, outline: &Outline) -> Value {
    let Some((version, kind)) = file.type_of(&object, outline) else { return object };
    if let (true, Some(Value::Array(items))) = (kind.ends_with("List"), object.get_mut("items")) {
        let outline = outline.find("items");
        let convert = |(index, item)| convert(file, item, outline.item(index));
        return list(items.drain(..).enumerate().map(convert).collect());
    }
    if is_convertible(&object, &version) {
        return training_job(file, &object, outline).unwrap_or(object);
    }
    if Kind::of(&object).is_some() || version.starts_with(KUBEFLOW) {
        let why = "only Kubeflow's TFJob, PyTorchJob, JAXJob and XGBoostJob convert";
        let text = format!("{kind:?} of {version} is left as it is: {why}");
        file.notes.push(Remark::at(outline.find("kind").line, text));
    }
    object
}

pub fn is_convertible(object: &Value, version: &str) -> bool {
    let is_of_another_group = version.contains('/') && !version.starts_with(KUBEFLOW);
    Kind::of(object).is_some() && !is_of_another_group
}

/// `None` if the job is refused. The file's remarks say why, or what is left out.
pub fn training_job(file: &mut File, object: &Value, outline: &Outline) -> Option<Value> {
    let remark = |field: &str, text: String| Remark::at(outline.find(field).line, text);
    let converted = muster_kubeflow::convert(object)
        .map_err(|refusal| file.errors.push(remark(&refusal.field, refusal.to_string())))
        .ok()?;
    file.notes.extend(converted.notes.iter().map(|note| remark(&note.field, note.to_string())));
    Some(converted.job)
}
