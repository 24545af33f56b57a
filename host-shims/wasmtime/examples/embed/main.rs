//! Calls a medlar library from Rust, with wasmtime and the constants of `medlar-imports`.
//!
//! ```sh
//! ./x exec medlar build host-shims/wasmtime/examples/embed/library.ts --lib -o /tmp/library.wasm
//! cargo run --release --example embed /tmp/library.wasm
//! ```

mod values;

use medlar_imports::exports::MEMORY;
use medlar_imports::library::{HOST_MODULE, outcome, services};
use wasmtime::{Caller, Engine, Instance, Linker, Memory, Module, Result, Store, bail};

use crate::values::{Message, Value, read_u32};

/// Where the module leaves what it hands over.
#[derive(Clone, Copy)]
struct Outcome {
    memory: Memory,
    address: u32,
}

struct Library {
    store: Store<Option<Outcome>>,
    instance: Instance,
    outcome: Outcome,
}

fn main() -> Result<()> {
    let Some(path) = std::env::args_os().nth(1) else { bail!("usage: embed LIBRARY.wasm") };
    let mut library = Library::load(&std::fs::read(path)?)?;

    // A function of numbers needs nothing but the engine.
    let hypotenuse = library.instance.get_typed_func::<(f64, f64), f64>(&mut library.store, "hypotenuse")?;
    println!("hypotenuse: {}", hypotenuse.call(&mut library.store, (3.0, 4.0))?);

    for (item, count) in [("medlar", 3.0), ("quince", 0.0), ("café", 2.0)] {
        // An `Order` is its properties, in the order of their declaration.
        match library.call("quote", Message::default().string(item).number(count))? {
            Ok(quote) => println!("quote: {quote}"),
            Err(thrown) => println!("thrown: {thrown}"),
        }
    }
    Ok(())
}

impl Library {
    fn load(wasm: &[u8]) -> Result<Self> {
        medlar_imports::check(wasm)?;
        let engine = Engine::default();
        let mut linker = Linker::new(&engine);
        // A string is no Wasm parameter, so it comes in an array in the outcome.
        linker.func_wrap(HOST_MODULE, "priceOf", |caller: Caller<'_, Option<Outcome>>| {
            let Some(Outcome { memory, address }) = *caller.data() else { bail!("the library is not loaded") };
            match Value::read(memory.data(&caller), address + outcome::VALUE)? {
                Value::Array(arguments) if arguments == [Value::String("medlar".into())] => Ok(2.5),
                _ => Ok(4.0),
            }
        })?;
        let mut store = Store::new(&engine, None);
        let instance = linker.instantiate(&mut store, &Module::from_binary(&engine, wasm)?)?;
        let Some(memory) = instance.get_memory(&mut store, MEMORY) else { bail!("the module has no memory") };
        let address = instance.get_typed_func(&mut store, services::OUTCOME)?.call(&mut store, ())?;
        let outcome = Outcome { memory, address };
        *store.data_mut() = Some(outcome);
        Ok(Self { store, instance, outcome })
    }

    /// Calls a function whose arguments are all in the message. The inner error is what it threw.
    fn call(&mut self, name: &str, message: Message) -> Result<Result<Value, Value>> {
        let (Outcome { memory, address }, store) = (self.outcome, &mut self.store);
        let begin = self.instance.get_typed_func::<f64, f64>(&mut *store, services::MESSAGE)?;
        let target = begin.call(&mut *store, message.words() as f64)?;
        memory.write(&mut *store, target as usize, message.bytes())?;

        let returned = self.instance.get_typed_func::<(), f64>(&mut *store, name)?.call(&mut *store, ());
        let status = read_u32(memory.data(&*store), address + outcome::STATUS)?;
        memory.write(&mut *store, (address + outcome::STATUS) as usize, &[0; 4])?;
        let value = || Value::read(memory.data(&*store), address + outcome::VALUE);
        match returned {
            Ok(number) if !number.is_nan() => Ok(Ok(Value::Number(number))),
            Ok(_) => value().map(Ok),
            Err(_) if status == outcome::THREW => value().map(Err),
            Err(trap) => Err(trap),
        }
    }
}
