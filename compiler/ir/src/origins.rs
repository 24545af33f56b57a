//! Where the user's functions and values come from in the source. Only explanations need it.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::program::Site;
use crate::{Atom, FuncId, Value};

/// Bytes of the source. Each file has its own range of positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Extent {
    pub start: u32,
    pub end: u32,
}

#[derive(Default)]
pub struct Origins {
    /// With the position at which each starts, in order.
    pub files: Vec<(u32, PathBuf)>,
    pub functions: IndexMap<FuncId, FunctionOrigin, FxBuildHasher>,
    /// By file, line and column.
    pub sites: FxHashMap<(Atom, u32, u32), Extent>,
}

#[derive(Default)]
pub struct FunctionOrigin {
    pub extent: Extent,
    pub is_top_level: bool,
    pub values: FxHashMap<Value, Extent>,
    /// Each value that is given to a variable, with the name as it stands there.
    pub variables: Vec<(Value, Extent)>,
}

impl Origins {
    pub fn of_site(&self, site: &Site) -> Option<Extent> {
        self.sites.get(&(site.file, site.line, site.column)).copied()
    }

    /// The file, and the bytes within it.
    pub fn locate(&self, extent: Extent) -> (&Path, std::ops::Range<usize>) {
        let (start, path) = &self.files[self.files.partition_point(|file| file.0 <= extent.start).saturating_sub(1)];
        let offset = |position: u32| position.saturating_sub(*start) as usize;
        (path, offset(extent.start)..offset(extent.end))
    }
}
