//! Fair queueing for threads, by least attained service: the client that has had least goes next.
//!
//! Work cannot be preempted, so a reserve of threads is kept for clients that have had next to none.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use tokio::sync::oneshot;
use tokio::time;

use crate::server::clients::Address;
use crate::sync::lock;

/// The time in which half of a client's past use is forgiven.
const HALF_LIFE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy)]
pub struct Threads {
    pub shared: usize,
    pub reserved: usize,
    /// The most recent use with which a client may draw on the reserve.
    pub modest: Duration,
}

pub struct FairQueue {
    threads: Threads,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    flows: HashMap<Address, Flow>,
    /// The clients that have work waiting, in the order in which they came.
    backlogged: Vec<Address>,
    running: usize,
    running_in_reserve: usize,
}

/// One client's work.
struct Flow {
    /// Each with whether it is urgent. Those that are come first.
    waiting: VecDeque<(bool, oneshot::Sender<Permit>)>,
    running: usize,
    /// In seconds, as of `updated`.
    used: f64,
    updated: Instant,
}

impl Flow {
    fn used_by(&self, now: Instant) -> f64 {
        self.used * (-(now - self.updated).div_duration_f64(HALF_LIFE)).exp2()
    }
}

/// The right to one thread.
pub struct Permit {
    queue: Arc<FairQueue>,
    client: Address,
    used: Duration,
    is_reserved: bool,
    pub is_modest: bool,
}

impl FairQueue {
    pub fn new(threads: Threads) -> Arc<Self> {
        Arc::new(Self { threads, state: Mutex::default() })
    }

    pub fn running(&self) -> usize {
        lock(&self.state).running
    }

    pub fn waiting(&self) -> usize {
        let state = lock(&self.state);
        state.flows.values().flat_map(|flow| &flow.waiting).filter(|it| !it.1.is_closed()).count()
    }

    /// Joins the queue. What `is_urgent` goes before the rest of the same client's work.
    pub fn enqueue(
        self: &Arc<Self>,
        client: Address,
        is_urgent: bool,
    ) -> oneshot::Receiver<Permit> {
        let ((sender, permit), now) = (oneshot::channel(), Instant::now());
        let mut state = lock(&self.state);
        let State { flows, backlogged, .. } = &mut *state;
        if flows.len() == flows.capacity() {
            let modest = self.threads.modest.as_secs_f64();
            flows.retain(|_, it| it.running + it.waiting.len() > 0 || it.used_by(now) > modest);
            flows.reserve(flows.len() + 256);
        }
        let new = || Flow { waiting: VecDeque::new(), running: 0, used: 0.0, updated: now };
        let waiting = &mut flows.entry(client).or_insert_with(new).waiting;
        if waiting.is_empty() {
            backlogged.push(client);
        } else if waiting.len() == waiting.capacity() {
            waiting.retain(|(_, sender)| !sender.is_closed());
        }
        waiting
            .insert(waiting.partition_point(|earlier| earlier.0 >= is_urgent), (is_urgent, sender));
        drop(state);
        self.dispatch();
        permit
    }

    fn dispatch(self: &Arc<Self>) {
        // Outside the lock, since a permit that nobody takes is dropped.
        while let Some((sender, permit)) = self.next_grant() {
            _ = sender.send(permit);
        }
    }

    fn next_grant(self: &Arc<Self>) -> Option<(oneshot::Sender<Permit>, Permit)> {
        let (Threads { shared, reserved, modest }, now) = (self.threads, Instant::now());
        let mut state = lock(&self.state);
        let State { flows, backlogged, running, running_in_reserve } = &mut *state;
        while *running < shared + reserved {
            let service =
                |client| flows.get(client).map(|it| (it.running, it.used_by(now).to_bits()));
            let at = (0..backlogged.len()).min_by_key(|&at| service(&backlogged[at]))?;
            let (client, is_reserved) = (backlogged[at], *running - *running_in_reserve == shared);
            let flow = flows.get_mut(&client)?;
            let is_modest = flow.used_by(now) <= modest.as_secs_f64();
            if is_reserved && !(is_modest && flow.running == 0) {
                return None;
            }
            let sender = flow.waiting.pop_front().map(|(_, sender)| sender);
            if flow.waiting.is_empty() {
                backlogged.remove(at);
            }
            if let Some(sender) = sender.filter(|sender| !sender.is_closed()) {
                flow.running += 1;
                *running += 1;
                *running_in_reserve += usize::from(is_reserved);
                let (queue, used) = (Arc::clone(self), Duration::ZERO);
                return Some((sender, Permit { queue, client, used, is_reserved, is_modest }));
            }
        }
        None
    }
}

impl Permit {
    /// Counts processor time as the client's use: waiting for a core is not its doing.
    pub fn run<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (started, done) = (ThreadTime::now(), work());
        self.used += started.elapsed();
        done
    }

    /// Keeps the thread idle for so many times as long as it has worked.
    pub async fn rest(self, times: u32) {
        time::sleep(self.used * times).await;
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let (mut state, now) = (lock(&self.queue.state), Instant::now());
        state.running -= 1;
        state.running_in_reserve -= usize::from(self.is_reserved);
        if let Some(flow) = state.flows.get_mut(&self.client) {
            flow.used = flow.used_by(now) + self.used.as_secs_f64();
            (flow.updated, flow.running) = (now, flow.running - 1);
        }
        drop(state);
        self.queue.dispatch();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clients() -> [Address; 3] {
        [1, 2, 3].map(|last| Address::of([192, 0, 2, last].into()))
    }

    fn queue(reserved: usize) -> Arc<FairQueue> {
        FairQueue::new(Threads { shared: 1, reserved, modest: Duration::from_secs(10) })
    }

    fn use_for(queue: &Arc<FairQueue>, client: Address, seconds: f64) {
        drop(queue.enqueue(client, false).try_recv().unwrap());
        lock(&queue.state).flows.get_mut(&client).unwrap().used = seconds;
    }

    #[test]
    fn the_client_that_has_had_least_goes_next_and_its_urgent_work_first() {
        let (queue, [heavy, light, _]) = (queue(0), clients());
        use_for(&queue, heavy, 1000.0);
        let mut running = queue.enqueue(heavy, false).try_recv().unwrap();
        let [backlog, urgent, newcomer] =
            [(heavy, false), (heavy, true), (light, false)].map(|it| queue.enqueue(it.0, it.1));
        drop(queue.enqueue(light, true));
        assert_eq!((queue.running(), queue.waiting()), (1, 3));
        for mut next in [newcomer, urgent, backlog] {
            assert!(next.try_recv().is_err());
            drop(running);
            running = next.try_recv().unwrap();
        }
    }

    #[test]
    fn time_without_a_core_is_not_use() {
        let (queue, [client, ..]) = (queue(0), clients());
        let (mut permit, wait) =
            (queue.enqueue(client, false).try_recv().unwrap(), Duration::from_millis(100));
        permit.run(|| std::thread::sleep(wait));
        assert!(Duration::ZERO < permit.used && permit.used < wait);
    }

    #[test]
    fn the_reserve_is_for_a_modest_client_with_nothing_running() {
        let (queue, [heavy, busy, light]) = (queue(1), clients());
        use_for(&queue, heavy, 1000.0);
        let mut permits = [busy, busy, heavy, light].map(|client| queue.enqueue(client, false));
        let granted = permits.each_mut().map(|permit| permit.try_recv().ok());
        assert_eq!(granted.each_ref().map(Option::is_some), [true, false, false, true]);
    }
}
