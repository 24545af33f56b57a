//! Guesses the callee of a method call that the analysis has lost track of, by the method's name. A guess is tested
//! when the call is made, and is worth its code only if it can then be inlined.

use medlar_ir::{Const, Kinds, PropertyFlags};

use super::Step;
use crate::budget;
use crate::heap::{Key, ObjectId, ObjectState, template_fields};
use crate::prepare::as_property_read;
use crate::solver::Analysis;
use crate::types::Type;

/// The prototypes whose methods are guessed for an untracked receiver that may be of their kind.
const LIKELY_PROTOTYPES: [(Kinds, &str); 3] =
    [(Kinds::STRING, "StringPrototype"), (Kinds::ARRAY, "ArrayPrototype"), (Kinds::FUNCTION, "FunctionPrototype")];

impl Analysis<'_> {
    /// Remembers the program's own functions by the names that they are stored under.
    pub fn note_methods(&mut self, key: Key, value: Type) {
        if let (Key::Name(_), Some(function)) = (key, self.sole_object(value))
            && self.objects[function].function.is_some_and(|it| !self.program.functions[it].in_prelude)
        {
            let methods = self.methods.entry(key).or_default();
            if methods.len() < 2 && !methods.contains(&function) {
                methods.push(function);
            }
        }
    }

    pub(super) fn guess_callees(&mut self, step: &Step) -> Vec<ObjectId> {
        let read = as_property_read(step.frame.function(), step.args[0]);
        let key = read.and_then(|(_, key)| Key::of_const(key, &self.program.tables.atoms));
        let Some(key) = key.filter(|_| self.optimize && !self.is_in_prelude(step.frame.instance)) else {
            return Vec::new();
        };
        let receiver = step.operands[1];
        let mut guesses = match self.sole_object(receiver) {
            Some(object) => Vec::from_iter(self.original_method(object, key)),
            None => Vec::new(),
        };
        if guesses.is_empty() {
            let prototypes = LIKELY_PROTOTYPES.iter().filter(|it| receiver.may_be(it.0));
            guesses.extend(prototypes.filter_map(|it| self.original_method(self.builtin(it.1), key)));
            guesses.extend(self.methods.get(&key).into_iter().flatten());
        }
        let is_worthwhile = |&guess: &ObjectId| {
            let def = &self.program.functions[self.objects[guess].function.expect("only functions are guessed")];
            let is_small = def.body.get().values.len() <= budget::GUESSED_SIZE;
            is_small && !def.is_shared && self.objects[guess].state.contains(ObjectState::ESCAPED)
        };
        if guesses.len() == 1 && guesses.iter().all(is_worthwhile) { guesses } else { Vec::new() }
    }

    /// The function that a static object has or inherits, as the program starts.
    fn original_method(&self, object: ObjectId, key: Key) -> Option<ObjectId> {
        let chain = std::iter::successors(Some(object), |&it| self.sole_object(self.objects[it].first_prototype));
        let holder = chain.take(budget::ANCESTORS).find(|&it| self.objects[it].fixed_keys().any(|it| it == key))?;
        let source = &self.program.statics[self.static_id(holder)?];
        let mut fields = template_fields(&self.program.templates[source.template], &self.program.tables.atoms);
        let (_, flags, operand) = fields.find(|it| it.0 == key)?;
        let Const::Object(method, Kinds::FUNCTION) = source.operands[operand] else { return None };
        (!flags.contains(PropertyFlags::ACCESSOR)).then(|| ObjectId::of_static(method))
    }
}
