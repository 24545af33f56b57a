//! Every cutoff of the analysis. Passing one costs speed, never correctness.

/// Objects in one type, besides those of the library. Past this they all escape.
pub const OBJECTS_IN_TYPE: usize = 256;
/// String constants in one type.
pub const ATOMS_IN_TYPE: usize = 48;
/// Targets of one call that are called directly.
pub const DIRECT_TARGETS: usize = 12;
/// Receivers of one read that are told apart for their constant fields. More share a load.
pub const FOLDED_RECEIVERS: usize = 8;
/// Arguments that a function which counts them takes as parameters.
pub const DIRECT_ARGUMENTS: usize = 32;
/// Copies of a prelude function for one call in the user's code.
pub const INSTANCES_PER_ORIGIN: u32 = 12;
/// Copies of a prelude function that all callers share.
pub const SHARED_INSTANCES: u32 = 64;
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
/// Fixed fields that a constructor can plan.
pub const PLANNED_FIELDS: usize = 256;

/// Copies of one of the user's functions, by its number of values.
pub fn instances_of_user_function(size: usize) -> u32 {
    (4000 / size.max(1)).clamp(2, 16) as u32
}
