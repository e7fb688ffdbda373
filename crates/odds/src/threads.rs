//! Running one piece of work on several threads. Without the `threads` feature there is one.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Work for each thread, which is given that thread's number.
type Work<'a> = &'a (dyn Fn(usize) + Sync);

/// Some threads, of which the caller's is one. The others start when they are first needed.
#[derive(Debug, Default)]
#[cfg_attr(not(feature = "threads"), expect(dead_code))]
pub(crate) struct Threads {
    /// How many were asked for, or 0 for as many as the current rayon pool has.
    asked: usize,
    stack_bytes: Option<usize>,
    #[cfg(feature = "threads")]
    pool: std::sync::OnceLock<Option<rayon_core::ThreadPool>>,
}

impl Threads {
    pub fn new(asked: usize, stack_bytes: Option<usize>) -> Self {
        Self {
            asked,
            stack_bytes,
            #[cfg(feature = "threads")]
            pool: Default::default(),
        }
    }

    /// Calls `work` on each thread. If the others cannot be started, it is called only once.
    pub fn run(&self, work: Work<'_>) {
        self.run_beside(&mut || work(0), work);
    }

    /// Does the work on every item, and returns when all are done.
    pub fn for_each<T: Send>(&self, items: &mut [T], work: impl Fn(&mut T) + Sync) {
        let items = Mutex::new(items.iter_mut());
        let next = || lock(&items).next();
        self.run(&|_| std::iter::from_fn(next).for_each(&work));
    }
}

#[cfg(feature = "threads")]
impl Threads {
    /// More threads than this are never started.
    const MOST: usize = 1024;

    pub fn count(&self) -> usize {
        match self.asked {
            0 => rayon_core::current_num_threads(),
            asked => asked.min(Self::MOST),
        }
    }

    /// Calls `own` on the caller's thread, and meanwhile `work` on any others that can be started.
    pub fn run_beside(&self, own: &mut dyn FnMut(), work: Work<'_>) {
        fn spread<'a>(
            scope: &rayon_core::Scope<'a>,
            count: usize,
            own: &mut dyn FnMut(),
            work: Work<'a>,
        ) {
            (1..count).for_each(|thread| scope.spawn(move |_| work(thread)));
            own();
        }
        let count = self.count();
        if count == 1 {
            return own();
        }
        if self.asked == 0 && self.stack_bytes.is_none() {
            return rayon_core::in_place_scope(|scope| spread(scope, count, own, work));
        }
        let pool = self.pool.get_or_init(|| {
            let mut pool = rayon_core::ThreadPoolBuilder::new().num_threads(count - 1);
            if let Some(bytes) = self.stack_bytes {
                pool = pool.stack_size(bytes);
            }
            pool.build().ok()
        });
        match pool {
            Some(pool) => pool.in_place_scope(|scope| spread(scope, count, own, work)),
            None => own(),
        }
    }
}

#[cfg(not(feature = "threads"))]
impl Threads {
    pub fn count(&self) -> usize {
        1
    }

    pub fn run_beside(&self, own: &mut dyn FnMut(), _: Work<'_>) {
        own();
    }
}

/// Locks a mutex. A thread's panic reaches the caller anyway, so poison is ignored.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
