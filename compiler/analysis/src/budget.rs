//! Every cutoff of the analysis. Passing one costs speed, never correctness.

/// String constants in one type.
pub const ATOMS_IN_TYPE: usize = 48;
/// Functions of the library that one call goes to directly.
pub const DIRECT_LIBRARY_TARGETS: usize = 9;
/// Values in a function that a call is guessed to go to.
pub const GUESSED_SIZE: usize = 64;
/// Arguments that a function which counts them takes as parameters.
pub const DIRECT_ARGUMENTS: usize = 32;
/// Callees that are analysed at once, one inside another, before the rest wait their turn.
pub const NESTED_ANALYSES: u32 = 40;
/// Callers that are searched for the instance that a recursive call returns to.
pub const ANCESTORS: usize = 64;
/// Recent assumptions that are carried to where paths meet.
pub const MERGED_ASSUMPTIONS: usize = 16;
/// Fields set aside for the properties that an object gains later.
pub const SPARE_FIELDS: u32 = 12;
/// The same, where their names are not known.
pub const SPARE_FIELDS_FOR_UNKNOWN_KEYS: u32 = 4;
/// Late fields of one object, other than methods. Every object of its kind has room for them all.
pub const LATE_FIELDS: usize = 24;
/// Objects that a read of a late field looks at.
pub const LATE_HOLDERS: usize = 8;
/// Lists of keys that one spread copies field by field.
pub const COPIED_FORMS: usize = 8;
/// Literals that are told apart within an array literal, and within an object literal.
pub const DISTINCT_ELEMENTS: usize = 6;
pub const DISTINCT_MEMBERS: usize = 32;
/// Fixed fields that a constructor can plan.
pub const PLANNED_FIELDS: usize = 256;

/// The cutoffs that depend on how hard the analysis tries. An attempt that runs out of steps makes way for the next.
#[derive(Clone, Copy)]
pub struct Effort {
    /// Objects in one type. Past this they all escape.
    pub objects_in_type: usize,
    /// Targets of one call that are called directly.
    pub direct_targets: usize,
    /// Whether the library's own objects are free of that count.
    pub spares_library: bool,
    /// Whether a prelude function is copied for a call just because it makes an object.
    pub separates_allocations: bool,
    /// Copies of a prelude function that all callers share.
    pub shared_instances: u32,
    /// Copies of a prelude function for one call in the user's code.
    pub instances_per_origin: u32,
    /// Copies of one of the user's functions, if it is small.
    user_instances: usize,
    /// Steps for each value in the user's functions.
    steps_per_value: Option<u64>,
}

pub const EFFORTS: [Effort; 2] = [
    Effort {
        objects_in_type: 256,
        direct_targets: 24,
        spares_library: true,
        separates_allocations: true,
        shared_instances: 64,
        instances_per_origin: 12,
        user_instances: 16,
        steps_per_value: Some(40),
    },
    Effort {
        objects_in_type: 12,
        direct_targets: 12,
        spares_library: false,
        separates_allocations: false,
        shared_instances: 16,
        instances_per_origin: 3,
        user_instances: 1,
        steps_per_value: None,
    },
];

/// Steps that an attempt has whatever the program's size.
const BASE_STEPS: u64 = 8_000_000;
/// A program of fewer values is likely to finish, and costs little in the later stages, so it has three times as many.
const SMALL_PROGRAM: u64 = 5_000;

impl Effort {
    /// By the function's number of values.
    pub fn instances_of_user_function(self, size: usize) -> u32 {
        (4000 / size.max(1)).max(2).min(self.user_instances) as u32
    }

    pub fn steps(self, program_size: u64) -> u64 {
        let base = if program_size < SMALL_PROGRAM { 3 * BASE_STEPS } else { BASE_STEPS };
        self.steps_per_value.map_or(u64::MAX, |steps| base + steps * program_size)
    }
}
