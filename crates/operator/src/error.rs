//! Why a request, or a reconcile, came to nothing.

use kube::core::Status;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the API server answered {}: {}", .0.code, .0.message)]
    Answer(Box<Status>),
    #[error("the API server didn't answer in time")]
    Timeout,
    #[error("the watch has stalled: it was accepted, and neither spoke nor ended in time")]
    Stalled,
    #[error("the API server can't be reached: {0}")]
    Transport(Box<kube::Error>),
    #[error("the API server didn't keep {0}")]
    NotKept(&'static str),
    #[error("this operator is no longer the leader")]
    NotLeader,
    #[error("the operator panicked, which is a bug in Muster")]
    Panic,
}

impl Error {
    pub fn code(&self) -> Option<u16> {
        match self {
            Self::Answer(status) => Some(status.code),
            _ => None,
        }
    }

    pub fn is_throttle(&self) -> bool {
        self.code() == Some(429)
    }

    /// Whether only a person can cure it.
    pub fn is_refusal(&self) -> bool {
        matches!(self.code(), Some(400 | 401 | 403 | 422))
            || matches!(self, Self::NotKept(_) | Self::Panic)
    }
}

impl From<kube::Error> for Error {
    fn from(error: kube::Error) -> Self {
        match error {
            kube::Error::Api(status) => Self::Answer(status),
            // One of our own, from a layer of the client.
            kube::Error::Service(cause) => match cause.downcast() {
                Ok(own) => *own,
                Err(cause) => Self::Transport(kube::Error::Service(cause).into()),
            },
            other => Self::Transport(other.into()),
        }
    }
}
