//! A value that several threads use.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A clone is another handle to the same value.
#[derive(Default)]
pub struct Shared<T>(Arc<Mutex<T>>);

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Shared<T> {
    /// Ignores poisoning: one thread's panic must not end the agent, and the program with it.
    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
