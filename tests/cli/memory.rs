use std::sync::{Mutex, PoisonError};

use crate::{Outcome, Sandbox, ray_tracer};

/// Runs a program that takes gigabytes, one at a time.
fn run_large(source: &str) -> Outcome {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    Sandbox::with(source).medlar(&["run", "--stats", "main.ts"])
}

fn stat(outcome: &Outcome, name: &str) -> u64 {
    let value = outcome.stderr.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")?.parse().ok());
    value.unwrap_or_else(|| panic!("no {name} in:\n{}", outcome.stderr))
}

#[test]
fn the_ray_tracer_is_right_and_frugal_at_every_width() {
    let sandbox = Sandbox::with(ray_tracer());
    for (width, checksum) in [(96, 2683997039_u32), (320, 513364180), (3840, 1177432759)] {
        let height = width * 9 / 16;
        let outcome = sandbox.medlar(&["run", "--stats", "main.ts", &width.to_string()]);
        assert_eq!(outcome.stdout, format!("image {width}x{height}\nadler32 {checksum}\n"), "{}", outcome.stderr);
        assert!(stat(&outcome, "bytes allocated") < 500 * width * height, "{}", outcome.stderr);
        assert!(width > 320 || stat(&outcome, "peak memory") < 16_000_000, "{}", outcome.stderr);
    }
}

#[test]
fn slow_forty_million_linked_objects_survive_a_full_collection() {
    // The large arrays are garbage that only full collections free, and together they exceed the address space.
    let outcome = run_large(
        "type Link = { value: number; next: Link | null };
        let head: Link | null = null;
        for (let i = 0; i < 40_000_000; i++) head = { value: i, next: head };
        const latest: Uint8Array[] = [];
        for (let i = 0; i < 9; i++) latest[0] = new Uint8Array(500_000_000);
        let sum = 0;
        for (let link = head; link !== null; link = link.next) sum += link.value;
        console.log(sum, latest[0].length);",
    );
    assert_eq!(outcome.stdout, "799999980000000 500000000\n", "{}", outcome.stderr);
    assert!(stat(&outcome, "collections") > 0);
}

#[test]
fn slow_two_and_a_half_gigabytes_of_typed_arrays_stay_alive() {
    let outcome = run_large(
        "const blocks: Float64Array[] = [];
        for (let i = 0; i < 40; i++) blocks.push(new Float64Array(8 << 20).fill(i + 0.5));
        let sum = 0;
        for (const block of blocks) sum += block[0] + block[block.length - 1];
        console.log(sum);",
    );
    assert_eq!(outcome.stdout, "1600\n", "{}", outcome.stderr);
    assert!(stat(&outcome, "peak memory") >= 40 << 26);
}

#[test]
fn one_typed_array_may_pass_two_gigabytes() {
    let outcome = run_large(
        "const bytes = new Uint8Array(2_500_000_000);
        bytes[2_499_999_999] = 7;
        bytes.fill(3, 2_400_000_000, 2_400_000_100);
        console.log(bytes.length, bytes.at(-1), bytes.subarray(2_400_000_099)[0], bytes[2_500_000_000]);",
    );
    assert_eq!(outcome.stdout, "2500000000 7 3 undefined\n", "{}", outcome.stderr);
}

#[test]
fn running_out_of_memory_says_so_after_the_output() {
    let outcome = run_large(
        "console.log('before');
        const kept: Uint8Array[] = [];
        while (kept.length < 100) kept.push(new Uint8Array(200_000_000));
        console.log(kept[process.argv.length][0]);",
    );
    assert_eq!((outcome.code, &*outcome.stdout), (Some(1), "before\n"), "{}", outcome.stderr);
    assert!(outcome.stderr.starts_with("error: out of memory"), "{}", outcome.stderr);
}
