//! Lets what only keeps records give way to the writes that start pods and free GPUs.

use std::time::Duration;

use tokio::{
    sync::watch,
    time::{Instant, timeout_at},
};

/// So that a rush that never ends, as behind a webhook that hangs, keeps nothing from being said.
const MAX_DELAY: Duration = Duration::from_secs(5);

/// Counts a namespace's urgent plans that are being carried out.
#[derive(Default)]
pub struct Rush(watch::Sender<usize>);

impl Rush {
    /// It lasts until the guard is dropped.
    pub fn join(&self) -> impl Drop {
        self.add(1);
        scopeguard::guard(self, |rush| rush.add(-1))
    }

    /// Those that give way are woken only at the end.
    fn add(&self, plans: isize) {
        self.0.send_if_modified(|count| {
            *count = count.saturating_add_signed(plans);
            *count == 0
        });
    }

    /// Whether something that has been waiting since then is to go on waiting.
    pub fn delays(&self, since: Instant) -> bool {
        *self.0.borrow() > 0 && since.elapsed() < MAX_DELAY
    }

    pub async fn give_way(&self, since: Instant) {
        let _ = timeout_at(since + MAX_DELAY, self.0.subscribe().wait_for(|&it| it == 0)).await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_record_waits_until_the_rush_is_over_or_for_five_seconds() {
        let (rush, since) = (Rush::default(), Instant::now());
        let plan = rush.join();
        let finish = async {
            tokio::time::sleep(Duration::from_secs(1)).await;
            drop(plan);
        };
        tokio::join!(rush.give_way(since), finish);
        assert_eq!((since.elapsed().as_secs(), rush.delays(since)), (1, false));

        let _endless = rush.join();
        assert!(rush.delays(since));
        rush.give_way(since).await;
        assert_eq!((since.elapsed().as_secs(), rush.delays(since)), (5, false));
    }
}
