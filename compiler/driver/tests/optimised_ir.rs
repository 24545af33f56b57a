//! What the optimiser makes of typical code. That it still means the same is for the parity cases to check.

use std::io;
use std::path::Path;
use std::sync::Arc;

use medlar_driver::{FileKind, Files, Options, STACK_BYTES, compile};

const ENTRY: &str = "/main.mts";

struct OneFile(String);

impl Files for OneFile {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path == Path::new(ENTRY) { Ok(self.0.clone().into()) } else { Err(io::ErrorKind::NotFound.into()) }
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        if path == Path::new(ENTRY) {
            Some(FileKind::File)
        } else {
            path.parent().is_none().then_some(FileKind::Directory)
        }
    }
}

/// The IR of a program in which `n` is a number that the compiler knows nothing about.
fn optimised(source: &str) -> String {
    let files = Arc::new(OneFile(format!("const n = Number(process.argv[2]);\n{source}")));
    let job =
        move || compile(Path::new(ENTRY), files, Options { verify: true, ..Options::default() }).map(|it| it.ir());
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(job).expect("a thread can start");
    thread.join().expect("the compiler does not panic").expect("the program is valid")
}

/// How many more times some text occurs in a program's IR than in that of one which only prints a number.
fn count(source: &str, text: &str) -> usize {
    optimised(source).matches(text).count() - optimised("console.log(n);").matches(text).count()
}

#[test]
fn modular_arithmetic_gets_a_version_on_integers() {
    let source = "let p = 1; for (let i = 1; i <= n; i++) p = (p * i) % 94906249; console.log(p);";
    assert_eq!(count(source, "Num(IntMul)"), 1);
    assert_eq!(count(source, "Num(IntRem)"), 1);
    assert_eq!(count(source, "Num(Rem)"), 1);
}

#[test]
fn a_product_that_outgrows_exact_integers_stays_a_double() {
    let source = "let s = n; for (let i = 0; i < n; i++) s = (s * 1103515245 + 12345) % 2147483648; console.log(s);";
    assert_eq!(count(source, "Num(IntMul)"), 0);
}

#[test]
fn objects_that_meet_in_a_loop_are_not_allocated() {
    let source = "
        class Pair {
          a: number; b: number;
          constructor(a: number, b: number) { this.a = a; this.b = b; }
          next(): Pair { return new Pair(this.b, this.a + this.b / 2); }
        }
        let pair = new Pair(0, 1);
        for (let i = 0; i < n; i++) pair = pair.next();
        console.log(pair.a);";
    assert_eq!(count(source, "Allocate("), 0);
}

#[test]
fn a_callback_and_its_variable_are_not_allocated() {
    let source = "
        function total(values: number[]): number { let sum = 0; values.forEach((x) => { sum += x; }); return sum; }
        console.log(total([n, 2, 3]));";
    assert_eq!(count(source, "Allocate("), 0);
    assert_eq!(count(source, "CallStacked"), 0);
}

#[test]
fn an_index_below_the_length_is_not_checked() {
    let source = "
        const values: number[] = [];
        while (values.length < n) values.push(n / 3);
        let sum = 0;
        for (let i = 0; i < values.length; i++) sum += values[i];
        console.log(sum);";
    assert!(count(source, "LoadElement") > 0);
    assert_eq!(count(source, "GetElement") + count(source, "InBounds"), 0);
}

#[test]
fn endless_recursion_stays_a_call() {
    let ir = optimised("function down(): number { return down(); } down();");
    let down = ir.split("function ").find(|function| function.contains("\"down\"")).expect("the function is kept");
    assert!(down.contains("Call("));
}
