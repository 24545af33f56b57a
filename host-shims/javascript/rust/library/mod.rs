//! The loader of a library: a wrapper for each export and each host function, around `library/library.ts`.

mod builders;
mod declarations;
mod writers;

use std::fmt::Write;

use medlar_front::library::{Interface, Signature, Slot, Type};

pub use self::declarations::library_declarations;
use self::writers::Writers;
use crate::{NOTICE, quoted, url_of};

const LIBRARY: &str = include_str!(concat!(env!("OUT_DIR"), "/library.js"));
/// The export that makes an instance.
const INSTANTIATE: &str = "instantiate";

/// An ES module that loads the library in a file of this name beside it, in Node or in a browser.
pub fn library_loader(interface: &Interface, module_name: &str) -> String {
    let mut writers = Writers::new(interface);
    let (mut imports, mut bindings, mut exports) = (String::new(), String::new(), String::new());
    for function in &interface.host_functions {
        imports += &host_function(&mut writers, &function.name, &function.signature);
    }
    for (index, export) in interface.exports.iter().enumerate() {
        let name = quoted(&export.name);
        let method = export.as_function.as_ref().map(|signature| {
            _ = writeln!(bindings, "  const $call{index} = library.exports[{}];", quoted(&export.wasm_name()));
            wrapper(&mut writers, &export.name, signature, index)
        });
        _ = match (method, &export.as_constant) {
            (Some(method), None) => writeln!(exports, "    {method},"),
            (Some(method), Some(_)) => {
                writeln!(exports, "    [{name}]: library.constant({name}, {{ {method} }}[{name}]),")
            }
            (None, _) => writeln!(exports, "    [{name}]: library.constant({name}),"),
        };
    }
    let needed: Vec<_> = interface.host_functions.iter().map(|function| quoted(&function.name)).collect();
    let (needed, url, writers) = (needed.join(", "), url_of(module_name), writers.finish());
    let builders = builders::builders(interface);
    let mut text = format!(
        "{NOTICE}{LIBRARY}{writers}async function {INSTANTIATE}(host) {{
  requireHostFunctions(host, [{needed}]);
  const library = new Library();
  await library.load({url}, {{
{imports}  }}, [
{builders}  ]);
{bindings}  return {{
{exports}  }};
}}
"
    );
    if exports_instantiate(interface) {
        _ = writeln!(text, "export {{ {INSTANTIATE} }};");
    }
    if interface.host_functions.is_empty() {
        _ = writeln!(text, "const $instance = await {INSTANTIATE}();");
        for (index, name) in interface.exports.iter().map(|export| quoted(&export.name)).enumerate() {
            _ = writeln!(text, "const $export{index} = $instance[{name}];\nexport {{ $export{index} as {name} }};");
        }
    }
    text
}

/// The library's own export of that name comes first, where it is an export of the loader.
fn exports_instantiate(interface: &Interface) -> bool {
    !interface.host_functions.is_empty() || interface.exports.iter().all(|export| export.name != INSTANTIATE)
}

fn wrapper(writers: &mut Writers, name: &str, signature: &Signature, index: usize) -> String {
    let interface = writers.interface;
    let (mut params, mut numbers, mut checks) = (Vec::new(), Vec::new(), Vec::new());
    for (position, param) in signature.params.iter().enumerate() {
        let (variable, ty, label) = (format!("a{position}"), param.passed(), format!("{name}: {}", param.name));
        if interface.is_direct(&ty) {
            checks.push(writers.check(&ty, &variable, &quoted(&label)));
            numbers.push(variable.clone());
        } else {
            checks.push(writers.write(&ty, &variable, &label, "0"));
        }
        params.push(variable);
    }
    if let Some(Slot { name: rest, ty, .. }) = &signature.rest {
        checks.push(writers.write(&Type::Array(ty.clone().into()), "rest", &format!("{name}: {rest}"), "0"));
        params.push("...rest".into());
    }
    let has_message = numbers.len() < params.len();
    let mut checks = checks.join("\n      ");
    let result = interface.structure(&signature.result);
    if matches!(result, Type::Promise(_)) && !checks.is_empty() {
        checks = format!("try {{\n      {checks}\n      }} catch (error) {{ return Promise.reject(error); }}");
    }
    let (open, close) = match has_message {
        true => ("const w = library.writer();\n      ", "library.send(w);"),
        false => ("", "library.requireWhole();"),
    };
    let direct = if *result == Type::Boolean { "result === 1" } else { "result" };
    let (name, params, numbers) = (quoted(name), params.join(", "), numbers.join(", "));
    format!(
        "{name}({params}) {{
      {open}{checks}
      {close}
      let result;
      try {{ result = $call{index}({numbers}); }} catch (error) {{ throw library.thrown(error); }}
      return result === result ? {direct} : library.outcome();
    }}"
    )
}

fn host_function(writers: &mut Writers, name: &str, signature: &Signature) -> String {
    let interface = writers.interface;
    let (mut numbers, mut arguments) = (Vec::new(), Vec::new());
    for (position, param) in signature.params.iter().enumerate() {
        let other = format!("others[{}]", position - numbers.len());
        let (ty, variable) = (param.passed(), format!("a{position}"));
        arguments.push(match interface.structure(&ty) {
            Type::Number => variable.clone(),
            Type::Boolean => format!("{variable} !== 0"),
            _ => other,
        });
        numbers.extend(interface.is_direct(&ty).then_some(variable));
    }
    arguments.extend(signature.rest.iter().map(|_| format!("...others[{}]", signature.params.len() - numbers.len())));
    let others = if numbers.len() < arguments.len() { "const others = library.outcome();\n        " } else { "" };
    let (ty, label) = (&signature.result, format!("the result of {name}"));
    let answer = match interface.structure(ty) {
        Type::Undefined => "library.requireWhole();".into(),
        _ if interface.is_direct(ty) => {
            format!("library.requireWhole(); {} return result;", writers.check(ty, "result", &quoted(&label)))
        }
        _ => format!("const w = library.writer(); {} library.send(w);", writers.write_result(ty, "result", &label)),
    };
    let (name, numbers, arguments) = (quoted(name), numbers.join(", "), arguments.join(", "));
    format!(
        "    {name}({numbers}) {{
      try {{
        {others}const result = host[{name}]({arguments});
        {answer}
      }} catch (error) {{ return library.throwInside(error); }}
    }},
"
    )
}
