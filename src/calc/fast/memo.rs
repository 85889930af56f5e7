//! Costly work that a function hands in to be kept: a compiled pattern, or a fitted line.

use std::any::{Any, TypeId};
use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::SpeedUp;
use super::identity::Identity;
use crate::calc::{Cx, Grid};
use crate::value::Res;

/// A table that has more entries than this starts again.
const MOST_ENTRIES: usize = 256;

/// One value of each type that is asked for, which gives each kind of key a table of its own.
#[derive(Default)]
pub struct ByType(FxHashMap<TypeId, Box<dyn Any + Send>>);

impl ByType {
    pub fn get<T: Default + Send + 'static>(&mut self) -> &mut T {
        let entry = self.0.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        entry.downcast_mut().expect("an entry is filed under its own type")
    }
}

impl Cx<'_> {
    /// What `make` makes of `key`. It is a plain function, so it can capture no other input.
    pub fn remembered<K, T>(&self, key: K, make: fn(&Cx, &K) -> T) -> Arc<T>
    where
        K: Eq + Hash + Send + 'static,
        T: Send + Sync + 'static,
    {
        if !self.takes_short_cuts {
            return Arc::new(make(self, &key));
        }
        self.recall(&key).unwrap_or_else(|| {
            let made = Arc::new(make(self, &key));
            self.memorise(key, made.clone());
            made
        })
    }

    /// What `make` makes of `key` and some grids, which is kept if they are long.
    pub fn remembered_for_grids<K, T>(
        &self,
        key: K,
        grids: &[Grid],
        make: fn(&Cx, &K, &[Grid]) -> Res<T>,
    ) -> Res<T>
    where
        K: Eq + Hash + Send + 'static,
        T: Clone + Send + 'static,
    {
        let long = |grid: &Grid| {
            if self.caches(grid.rows() * grid.cols()) { self.identity_of_grid(*grid) } else { None }
        };
        let Some(ranges) = grids.iter().map(long).collect::<Option<Vec<Identity>>>() else {
            return make(self, &key, grids);
        };
        let key = (key, ranges);
        if let Some(known) = self.recall(&key) {
            return Ok(known);
        }
        let made = make(self, &key.0, grids)?;
        if !self.work.is_spoiled() {
            self.memorise(key, made.clone());
        }
        Ok(made)
    }

    fn recall<K: Eq + Hash + Send + 'static, T: Clone + Send + 'static>(
        &self,
        key: &K,
    ) -> Option<T> {
        let memo = &mut self.work.caches.memo.borrow_mut();
        memo.get::<FxHashMap<K, T>>().get(key).cloned().inspect(|_| SpeedUp::RememberedWork.used())
    }

    fn memorise<K: Eq + Hash + Send + 'static, T: Send + 'static>(&self, key: K, value: T) {
        let memo = &mut self.work.caches.memo.borrow_mut();
        let table = memo.get::<FxHashMap<K, T>>();
        if table.len() >= MOST_ENTRIES {
            table.clear();
        }
        table.insert(key, value);
    }
}
