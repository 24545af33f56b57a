//! Every limit on the optimiser's work and on the growth of code. Running out costs speed, never correctness.
//!
//! A size is a count of instructions, as `graph::size` weighs them.

/// Rounds of simplification, each of which can expose work for the next.
pub const SIMPLIFY_ROUNDS: usize = 8;
/// Passes over a function in which the types of loop variables must settle.
pub const INFERENCE_PASSES: usize = 14;
/// How many of the nearest tests are searched for what a type cannot hold, such as the order of two values.
pub const FACTS_SEARCHED: usize = 24;
/// How many writes a remembered load can outlive.
pub const WRITES_SEARCHED: usize = 200;
/// Largest block that is copied to spare an edge its test.
pub const THREADED_SIZE: usize = 8;
/// Fewest tests in a row that become a switch.
pub const SWITCH_CASES: usize = 3;

/// Rounds of inlining into one function.
pub const INLINE_ROUNDS: usize = 3;
/// A callee of this size is no bigger than a call to it.
pub const INLINE_TRIVIAL: usize = 3;
/// Inlined at every call that is expected to run.
pub const INLINE_TINY: usize = 10;
/// Inlined where the call is repeated.
pub const INLINE_HOT: usize = 60;
/// Inlined in a loop, or where the call is repeated and an allocation may go.
pub const INLINE_PROFITABLE: usize = 200;
/// Inlined at its only call.
pub const INLINE_ONLY_CALL: usize = 500;
/// Past this size a function takes in only tiny callees.
pub const CALLER_SIZE: usize = 2500;
/// The size up to which a recursive function is inlined into itself.
pub const RECURSIVE_SIZE: usize = 150;
pub const RECURSION_ROUNDS: usize = 2;
/// How much of the start of a recursive function is inlined for the sake of its base cases.
pub const SHORTCUT_SIZE: usize = 14;
/// Most calls in one function at which that is done.
pub const SHORTCUT_CALLS: usize = 20;
/// Largest recursive function that gets a twin for integers.
pub const TWIN_SIZE: usize = 200;
/// How much the whole program may grow by inlining shared callees: this much, and its own size again.
pub const PROGRAM_GROWTH: usize = 6000;

/// Rounds of scalar replacement, each of which can free the objects that the last one's held.
pub const SCALAR_ROUNDS: usize = 5;
/// Most fields or elements of an object that is replaced.
pub const SCALAR_SLOTS: usize = 24;
/// Most places to which one allocation is moved.
pub const MATERIALISATIONS: usize = 4;
/// Most blocks across which one allocation is followed.
pub const SCALAR_BLOCKS: usize = 600;

/// Most turns of a loop that is unrolled, and the size of them all.
pub const UNROLLED_TURNS: usize = 8;
pub const UNROLLED_SIZE: usize = 100;
/// Levels of a nest of loops that are unrolled.
pub const UNROLL_ROUNDS: usize = 3;

/// Largest loop whose test is worth copying.
pub const ROTATED_SIZE: usize = 40;

/// Largest region that gets a guarded version.
pub const VERSION_SIZE: usize = 2000;
/// The size of code that one check or conversion saved in a turn is worth.
pub const SIZE_PER_GAIN: usize = 40;
/// A product with a larger constant is expected to outgrow exact integers, as those of hashes do.
pub const LARGEST_MULTIPLIER: i64 = 1 << 22;
/// A version that saves less would lose it again at its entry.
pub const LEAST_GAIN: usize = 5;
/// How many times more a saving counts for each loop around it.
pub const LOOP_WEIGHT: usize = 4;

/// The size of all the turns of a loop without effects that is unrolled in a guarded version.
pub const GUARDED_UNROLLED_SIZE: usize = 900;

/// How many runs of an inner loop are overlapped, and the most steps that each may have in a turn.
pub const LANES: usize = 4;
pub const LANE_SIZE: usize = 30;
/// How many variables all lanes together can keep in registers.
pub const LANE_VARIABLES: usize = 6;

/// How deep a module variable's literal is remembered, and the most parts at each level.
pub const LITERAL_DEPTH: usize = 3;
pub const LITERAL_PARTS: usize = 32;

/// How many terms of a sum may wait in registers.
pub const WAITING_TERMS: usize = 3;
