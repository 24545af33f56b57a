//! `require`, and the modules that it loads. The top level of a CommonJS module is lowered as that of an ES module is.

use medlar_ir::{Const, GlobalId, Kinds, Op, Program, Value};
use swc_ecma_ast as ast;

use super::Lowerer;
use crate::modules::{Format, ModuleId};
use crate::syntax::{literal_text, peel};

/// What the prelude has for one of Node's modules: `util/types` is its `utilTypesModule`.
fn builtin_object(program: &Program, name: &str) -> Option<Const> {
    let mut words = name.split(['/', '_']).filter(|word| !word.is_empty());
    let first = words.next()?;
    let capitalized = words.chain(["module"]).map(|word| word[..1].to_uppercase() + &word[1..]);
    program.helpers.get(&capitalized.fold(first.to_owned(), |name, word| name + &word)).copied()
}

/// The names that can be imported from one of Node's modules.
pub fn builtin_exports(program: &Program, name: &str) -> Vec<String> {
    let Some(Const::Object(id, _)) = builtin_object(program, name) else { return Vec::new() };
    let properties = &program.templates[program.statics[id].template].properties;
    let text =
        |&(key, _): &(Const, _)| if let Const::String(key) = key { Some(program.tables.atoms.text(key)) } else { None };
    properties.iter().filter_map(text).filter(|name| !matches!(&**name, "length" | "name" | "prototype")).collect()
}

impl<'a> Lowerer<'_, 'a> {
    /// False for a plain script.
    pub(super) fn needs_module_object(&self, id: ModuleId) -> bool {
        let (graph, info) = (self.unit.graph, &self.names.modules[id]);
        let own = info.commonjs.iter().flat_map(|names| [names.this, names.module, names.exports, names.require]);
        graph.modules.len() > 1 || own.into_iter().any(|binding| self.names.bindings[binding].is_used)
    }

    pub(super) fn start_commonjs(&mut self, id: ModuleId) {
        let Some(names) = self.names.modules[id].commonjs else { return };
        let (module, exports) = (self.parameter(), self.parameter());
        let [file, folder] = self.paths_of(id);
        let require =
            if self.names.bindings[names.require].is_used { self.require_function(id) } else { self.undefined() };
        let bindings = [names.this, names.module, names.exports, names.require, names.file, names.folder];
        for (binding, value) in bindings.into_iter().zip([exports, module, exports, require, file, folder]) {
            self.initialize(binding, value);
        }
    }

    /// The file and its folder. The entry's folder stands for the root, since no output may depend on where it is.
    pub(super) fn paths_of(&mut self, id: ModuleId) -> [Value; 2] {
        let file = format!("/{}", self.unit.file_name(self.unit.graph.modules[id].span));
        let folder = &file[..file.rfind('/').unwrap_or(0).max(1)];
        [self.string(&file), self.string(folder)]
    }

    /// Tells `createRequire` what to give for this module's path.
    pub(super) fn offer_require(&mut self, id: ModuleId) {
        let ([file, _], require) = (self.paths_of(id), self.require_function(id));
        self.call_helper("offerRequire", &[file, require]);
    }

    /// For when `require` is passed around, or given other than a literal. It knows the module's literal specifiers.
    fn require_function(&mut self, id: ModuleId) -> Value {
        let graph = self.unit.graph;
        let code = self.unit.synthesize(|lowerer| {
            let (specifier, found) = (lowerer.parameter(), lowerer.join());
            for (text, &required) in &graph.modules[id].required {
                let text = lowerer.string(text);
                let matches = lowerer.emit(Op::StrictEq, &[specifier, text]);
                lowerer.when(matches, true, |lowerer| {
                    let exports = lowerer.require_module(required);
                    lowerer.builder.jump(found.block, &[exports]);
                });
            }
            lowerer.raise("throwModuleNotFound", &[specifier]);
            lowerer.builder.switch_to(found.block);
            found.value
        });
        let main = self.module_object(graph.entry());
        let operands = [self.bare_function(code, None), self.emit(Op::LoadGlobal(main), &[])];
        self.call_helper("createRequire", &operands)
    }

    /// Lowers the call if it is of the module's own `require`, with a literal.
    pub(super) fn direct_require(&mut self, callee: &ast::Expr, args: &[ast::ExprOrSpread]) -> Option<Value> {
        let require = self.names.modules[self.unit.module].commonjs?.require;
        let name = peel(callee).as_ident()?;
        let is_require = self.reference(&name.span)?.binding == require && !self.names.bindings[require].is_reassigned;
        let [ast::ExprOrSpread { spread: None, expr }] = args else { return None };
        let specifier = literal_text(expr).filter(|_| is_require)?;
        Some(match self.at(name.span).unit.graph.modules[self.unit.module].required.get(&specifier) {
            Some(&id) => self.require_module(id),
            None => {
                self.unit.warn(
                    name.span,
                    crate::Code::MissingModule,
                    format!("cannot find module '{specifier}', so requiring it throws"),
                );
                let specifier = self.string(&specifier);
                self.call_helper("throwModuleNotFound", &[specifier])
            }
        })
    }

    /// What `require` gives for a module.
    pub(super) fn require_module(&mut self, id: ModuleId) -> Value {
        let format = &self.unit.graph.modules[id].format;
        if let Format::Builtin(name) = format
            && let Some(object) = builtin_object(&self.unit.program, name)
        {
            return self.constant(object);
        }
        if let Some(record) = self.record(id) {
            self.call_helper("evaluateRequired", &[record]);
            return self.load_binding(self.names.modules[id].namespace);
        }
        // One function loads it for all callers, so that the analysis sees its objects made in one place.
        let loader = self.unit.loaders[id].unwrap_or_else(|| {
            let (code, object) = (self.unit.synthesize(|lowerer| lowerer.load_module(id)), self.unit.reserve_static());
            self.bare_function(code, Some(object));
            object
        });
        self.unit.loaders[id] = Some(loader);
        let (loader, receiver) = (self.constant(Const::Object(loader, Kinds::FUNCTION)), self.undefined());
        self.call(loader, receiver, &[])
    }

    fn load_module(&mut self, id: ModuleId) -> Value {
        let (graph, cache) = (self.unit.graph, self.module_object(id));
        let module = self.once(cache, |lowerer| match &graph.modules[id].format {
            Format::Builtin(name) => {
                lowerer.unit.warn_unsupported(graph.modules[id].span, &format!("node:{name}"));
                let name = lowerer.string(name);
                lowerer.call_helper("unsupportedBuiltin", &[name])
            }
            Format::Json => {
                let text = lowerer.string(&graph.sources.containing(graph.modules[id].span.lo).text);
                lowerer.call_helper("parseJsonFile", &[text])
            }
            _ => {
                let ([file, folder], is_main) = (lowerer.paths_of(id), lowerer.boolean(id == graph.entry()));
                lowerer.call_helper("createModuleObject", &[file, folder, is_main])
            }
        });
        if graph.modules[id].format != Format::CommonJs {
            return module;
        }
        let body = self.module_function(id);
        let runs_once = self.boolean(self.names.scopes[self.names.modules[id].scope].is_top_level);
        self.call_helper("runCommonJs", &[module, body, runs_once])
    }

    /// The variable that holds the `module` of a CommonJS module, or the value of any other, once that is made.
    fn module_object(&mut self, id: ModuleId) -> GlobalId {
        *self.unit.module_objects[id].get_or_insert_with(|| self.unit.program.globals.push(Const::Undefined))
    }

    /// The body of a facade.
    pub(super) fn copy_exports(&mut self, facade: ModuleId, target: ModuleId) {
        let graph = self.unit.graph;
        let exports = self.require_module(target);
        for name in graph.modules[facade].interface.exports.keys() {
            let key = self.string(name);
            let value = match &graph.modules[target].format {
                _ if matches!(&**name, "default" | "module.exports") => exports,
                Format::Builtin(module) => {
                    let module = self.string(module);
                    self.call_helper("builtinExport", &[exports, key, module])
                }
                _ => self.call_helper("commonJsExport", &[exports, key]),
            };
            self.names.top_level(facade, name).into_iter().for_each(|binding| self.initialize(binding, value));
        }
    }
}
