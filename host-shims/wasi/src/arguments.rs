//! WASI gives the arguments all at once, and the import table one by one, so they are kept in between.

use crate::system;

unsafe extern "C" {
    /// The runtime's count of collections. Memory from its allocator lasts at least until that changes.
    safe fn stat_collections() -> u32;
}

#[derive(Clone, Copy)]
struct Fetched {
    text: &'static [u8],
    starts: &'static [usize],
    collections: u32,
}

pub struct Arguments(Option<Fetched>);

impl Arguments {
    pub const fn new() -> Self {
        Self(None)
    }

    pub fn count(&mut self) -> usize {
        self.fetch().starts.len()
    }

    /// Empty if there is none at that index.
    pub fn get(&mut self, index: usize) -> &[u8] {
        let Fetched { text, starts, .. } = self.fetch();
        let rest = starts.get(index).and_then(|&start| text.get(start..)).unwrap_or_default();
        rest.split(|&byte| byte == 0).next().unwrap_or_default()
    }

    #[inline(never)]
    fn fetch(&mut self) -> Fetched {
        let collections = stat_collections();
        self.0.take_if(|fetched| fetched.collections != collections);
        *self.0.get_or_insert_with(|| {
            let (text, starts) = system::arguments().unwrap_or_default();
            Fetched { text: text.leak(), starts: starts.leak(), collections }
        })
    }
}
