/// How a field or an element is held in memory. It is fixed for the life of an object: the compiler picks one
/// that fits every value that can ever be written there, by generic code too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(u8)]
pub enum Storage {
    /// A boxed value.
    Boxed,
    /// A boxed value that the collector need not see: a number, an oddball or an atom. A number is a plain `f64`.
    Scalar,
    /// A reference.
    Ref,
    /// The address of an oddball, in one byte. For elements only.
    Oddball,
    I32,
    // The rest are for typed arrays only, which also use `I32`.
    I8,
    U8,
    U8Clamped,
    I16,
    U16,
    U32,
    F32,
    F64,
    // The prelude lets arrays of these escape, so only the runtime reads and writes their elements.
    F16,
    I64,
    U64,
}

impl Storage {
    pub const ALL: [Self; 16] = {
        use Storage::*;
        [Boxed, Scalar, Ref, Oddball, I32, I8, U8, U8Clamped, I16, U16, U32, F32, F64, F16, I64, U64]
    };

    pub const fn size_log2(self) -> u32 {
        match self {
            Self::Oddball | Self::I8 | Self::U8 | Self::U8Clamped => 0,
            Self::I16 | Self::U16 | Self::F16 => 1,
            Self::Ref | Self::I32 | Self::U32 | Self::F32 => 2,
            Self::Boxed | Self::Scalar | Self::F64 | Self::I64 | Self::U64 => 3,
        }
    }

    pub const fn size(self) -> u32 {
        1 << self.size_log2()
    }
}
