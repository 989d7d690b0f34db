//! Creating a job, and what it needs. Nothing is stopped or changed until all has been checked.

mod drafts;
mod references;
mod replace;
mod requests;

use anyhow::{Context, Result, bail};
use k8s_openapi::api::core::v1::Namespace;
use kube::{Api, ResourceExt, api::DynamicObject};
use muster_api::{CodeSpec, labels};
use serde::Deserialize;
use serde_json::json;

use self::{drafts::Drafts, replace::Aftermath};
use crate::{
    code::Code,
    connection::{Connection, ask, object_name},
    view::reference,
};

pub struct Submission {
    /// The file's other objects, such as the ConfigMap that holds the script.
    pub companions: Vec<DynamicObject>,
    pub job: DynamicObject,
    pub code: Option<Code>,
}

#[derive(Clone, Copy, Default)]
pub struct Manner {
    pub is_dry: bool,
    pub replaces: bool,
}

impl Submission {
    /// The job may be a copy of another, and then shares that one's code.
    pub fn new(mut job: DynamicObject, companions: Vec<DynamicObject>) -> Self {
        let metadata = &mut job.metadata;
        // The API server refuses a new object that has these.
        (metadata.uid, metadata.resource_version, metadata.managed_fields) = (None, None, None);
        job.data.as_object_mut().and_then(|it| it.remove("status"));
        if let Some(annotations) = &mut job.metadata.annotations {
            annotations.retain(|key, _| ![labels::RESTART, labels::UPLOAD].contains(&key.as_str()));
        }
        let code = job.data.pointer("/spec/code").and_then(|it| CodeSpec::deserialize(it).ok());
        Self { companions, job, code: code.map(Code::stored) }
    }

    pub fn send_with(&mut self, code: Code) {
        if let Some(spec) = self.job.data.get_mut("spec").and_then(|it| it.as_object_mut()) {
            spec.insert("code".into(), json!(code.spec));
        }
        self.code = Some(code);
    }

    pub fn objects(&self) -> impl Iterator<Item = &DynamicObject> {
        self.companions.iter().chain([&self.job])
    }

    /// As with kubectl, a file may name the namespace, and may not contradict `-n`.
    pub fn settle_namespace(&mut self, flag: Option<&str>) -> Result<Option<String>> {
        if let Some(flag) = flag {
            for object in self.objects() {
                if let Some(own) = object.namespace().filter(|own| own != flag) {
                    bail!("{} is in namespace {own}, but -n says {flag}", reference(object));
                }
            }
            self.job.metadata.namespace = Some(flag.to_owned());
        }
        self.job.namespace().as_deref().map(object_name).transpose()
    }

    /// Returns the objects as the API server has them, or `None` after Ctrl-C.
    pub async fn submit(&self, manner: Manner, connection: &Connection) -> Result<Option<Self>> {
        let drafts = Drafts::new(connection);
        let outcome = tokio::select! {
            biased;
            Ok(()) = tokio::signal::ctrl_c() => Ok(None),
            made = self.carry_out(manner, &drafts, connection) => made.map(Some),
            never = drafts.keep_alive() => match never {},
        };
        drafts.discard().await;
        outcome
    }

    async fn carry_out(
        &self,
        manner: Manner,
        drafts: &Drafts<'_>,
        connection: &Connection,
    ) -> Result<Self> {
        let old = match manner.replaces {
            true => replace::predecessor(&self.job, connection).await?,
            false => None,
        };
        let is_in_new_namespace = self.makes_namespace(connection).await;
        if !is_in_new_namespace {
            self.rehearse(old.as_ref(), connection).await?;
        }
        if manner.is_dry {
            let companions = self.apply_companions(connection, true).await?;
            let job = requests::create_unless_taken(&self.job, connection, true).await?;
            return Ok(Self {
                companions,
                job: job.unwrap_or_else(|| self.job.clone()),
                code: None,
            });
        }
        let mut aftermath = Aftermath::default();
        if let Some(old) = &old {
            if let Some(code) = &self.code {
                drafts.hold(&self.job, code, old).await?;
            }
            replace::remove(old, &mut aftermath, connection).await?;
        }
        let (companions, job) = match &self.code {
            Some(code) => {
                if is_in_new_namespace {
                    self.apply_companions(connection, false).await?;
                }
                let draft = drafts.create(self.job.clone(), code, None).await?;
                (self.apply_companions(connection, false).await?, drafts.release(&draft).await?)
            }
            None => (
                self.apply_companions(connection, false).await?,
                requests::create(&self.job, connection, false).await?,
            ),
        };
        aftermath.0 = None;
        Ok(Self { companions, job, code: None })
    }

    /// A job that is refused must not have its script replaced, or its predecessor removed.
    async fn rehearse(&self, old: Option<&DynamicObject>, connection: &Connection) -> Result<()> {
        if old.is_some() {
            requests::create_unless_taken(&self.job, connection, true).await?;
            replace::check_pods(&self.job, &self.companions, connection).await?;
            self.apply_companions(connection, true).await?;
        } else {
            requests::create(&self.job, connection, true).await?;
        }
        match &self.code {
            Some(code) => code.check_room(old, connection).await,
            None => Ok(()),
        }
    }

    async fn apply_companions(
        &self,
        connection: &Connection,
        is_dry: bool,
    ) -> Result<Vec<DynamicObject>> {
        let mut companions = Vec::new();
        for companion in &self.companions {
            let applied = requests::apply(companion, connection, is_dry).await;
            companions
                .push(applied.with_context(|| format!("can't apply {}", reference(companion)))?);
        }
        Ok(companions)
    }

    /// Whether the job's namespace is in the file, and not yet in the cluster.
    async fn makes_namespace(&self, connection: &Connection) -> bool {
        let name = &connection.namespace;
        let namespaces = Api::<Namespace>::all(connection.client.clone());
        self.companions.iter().any(|it| reference(it) == format!("namespace/{name}"))
            && matches!(ask(|| namespaces.get_opt(name)).await, Ok(None))
    }
}
