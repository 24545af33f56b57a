//! Makes the `Image`: a function for each instance that is still called, and the shapes and data that they name.

mod access;
mod body;
mod calls;
mod dispatch;
mod late;
mod objects;
mod operators;

use cranelift_entity::{PrimaryMap, SecondaryMap};
use indexmap::IndexSet;
use medlar_abi::cell;
use medlar_abi::shape::Builtin;
use medlar_ir::image::{Code, Convention, Global, Property, Shape, StaticRecord};
use medlar_ir::{
    Const, Field, FuncId, GlobalId, Image, Kinds, Op, PropertyFlags, Range, ShapeFlags, ShapeId, StaticId, Storage, Ty,
};
use rustc_hash::FxBuildHasher;

use crate::heap::{ObjectId, template_fields};
use crate::instance::{Arity, InstanceId};
use crate::layout::{Layouts, constant_field, typed_buffer_field, typed_length_field};
use crate::solver::Analysis;
use crate::timing::Timing;

pub struct Lowering<'a> {
    analysis: &'a Analysis<'a>,
    layouts: Layouts,
    timing: Timing,
    /// In the order of their functions.
    instances: PrimaryMap<FuncId, InstanceId>,
    function_of: SecondaryMap<InstanceId, Option<FuncId>>,
    shapes: PrimaryMap<ShapeId, Shape>,
    shape_of: SecondaryMap<ObjectId, Option<ShapeId>>,
    accessors_shape: ShapeId,
    classes: u32,
    globals: PrimaryMap<GlobalId, Global>,
    /// For each variable that is tested, the one that says whether its declaration has run.
    initialized_flags: SecondaryMap<GlobalId, Option<GlobalId>>,
}

/// The image's tables are left for the caller to move in.
pub fn lower(analysis: &mut Analysis, entry: InstanceId) -> Image {
    let timing = Timing::new(analysis, entry);
    let mut lowering = Lowering::new(analysis, timing);
    let entry = lowering.function(entry);
    let mut exports = analysis.program.exports.clone();
    exports.iter_mut().zip(&analysis.exports).for_each(|(export, &it)| export.function = lowering.function(it));
    let statics = lowering.static_records();
    let mut functions = PrimaryMap::<FuncId, Code>::new();
    while let Some(&instance) = lowering.instances.get(functions.next_key()) {
        functions.push(body::lower(&mut lowering, instance));
    }
    let strings = [Builtin::Latin1, Builtin::Utf16, Builtin::IndirectString];
    let primitives =
        strings.into_iter().chain([Builtin::Number, Builtin::False, Builtin::True, Builtin::Symbol, Builtin::BigInt]);
    let prototype_of = |builtin: Builtin| {
        let (_, name) = crate::lookup::PRIMITIVE_PROTOTYPES.into_iter().find(|it| it.0.contains(builtin.kinds()))?;
        Some((builtin, lowering.analysis.program.helper(name)))
    };
    let mut image = Image {
        tables: Default::default(),
        primitive_prototypes: primitives.filter_map(prototype_of).collect(),
        functions,
        shapes: lowering.shapes,
        statics,
        globals: lowering.globals,
        open_aliases: lowering.layouts.open_aliases,
        entry,
        exports,
    };
    merge_equal_shapes(&mut image);
    image
}

fn merge_equal_shapes(image: &mut Image) {
    let mut distinct = IndexSet::<Shape, FxBuildHasher>::default();
    let merged: PrimaryMap<ShapeId, ShapeId> = (std::mem::take(&mut image.shapes).into_iter())
        .map(|(_, shape)| ShapeId::from_u32(distinct.insert_full(shape).0 as u32))
        .collect();
    image.shapes = distinct.into_iter().collect();
    image.statics.values_mut().for_each(|record| record.shape = merged[record.shape]);
    for code in image.functions.values_mut() {
        if let Convention::Stacked { arguments: Some(shape) } = &mut code.convention {
            *shape = merged[*shape];
        }
        for inst in code.body.values.values_mut() {
            if let Op::Allocate(shape) | Op::AllocateArray(shape, _) = &mut inst.op {
                *shape = merged[*shape];
            }
        }
    }
}

/// What a field holds until its first store.
fn placeholder(field: Field) -> Const {
    if field.storage == Storage::Ref { Const::Undefined } else { Const::number(0.0) }
}

/// All that a field with this storage can hold.
fn held_by(storage: Storage) -> Ty {
    match storage {
        Storage::I32 => Ty::int(Range::I32),
        Storage::Ref => Ty::of(!Kinds::NUMBER),
        _ => Ty::of(Kinds::all()),
    }
}

fn accessor_field(offset: u32) -> Field {
    constant_field(offset, Storage::Ref)
}

impl<'a> Lowering<'a> {
    fn new(analysis: &'a Analysis<'a>, timing: Timing) -> Self {
        let mut shapes = PrimaryMap::new();
        let accessors_shape = shapes.push(Shape {
            kinds: Kinds::CELL,
            flags: ShapeFlags::empty(),
            class: 0,
            prototype: Some(Const::Null),
            code: None,
            geometry: Builtin::Accessors.geometry().expect("accessors are a record"),
            elements: Storage::Boxed,
            fields: [cell::accessors::GETTER, cell::accessors::SETTER].map(accessor_field).into(),
            properties: Vec::new(),
        });
        let variables = analysis.globals.values().zip(analysis.program.globals.values());
        let mut globals: PrimaryMap<_, _> = variables
            .map(|(it, &initial)| Global { ty: it.ty, initial: Some(initial).filter(|&it| it != Const::Hole) })
            .collect();
        let mut initialized_flags = SecondaryMap::new();
        for global in timing.tested.iter() {
            initialized_flags[global] =
                Some(globals.push(Global { ty: Ty::BOOLEAN, initial: Some(Const::Bool(false)) }));
        }
        Self {
            analysis,
            layouts: Layouts::new(analysis),
            timing,
            instances: PrimaryMap::new(),
            function_of: SecondaryMap::new(),
            shapes,
            shape_of: SecondaryMap::new(),
            accessors_shape,
            classes: 0,
            globals,
            initialized_flags,
        }
    }

    fn function(&mut self, instance: InstanceId) -> FuncId {
        *self.function_of[instance].get_or_insert_with(|| self.instances.push(instance))
    }

    fn is_stacked(&self, instance: InstanceId) -> bool {
        let instance = &self.analysis.instances[instance];
        let is_coroutine = self.analysis.program.functions[instance.context.function].is_coroutine;
        instance.context.arity == Arity::Stacked && (instance.in_table || !is_coroutine)
    }

    fn shape(&mut self, id: ObjectId) -> ShapeId {
        if let Some(shape) = self.shape_of[id] {
            return shape;
        }
        let analysis = self.analysis;
        let object = &analysis.objects[id];
        let record = self.layouts.record(analysis, id).clone();
        let listed =
            record.fields.iter().enumerate().filter_map(|(field, (key, &(_, flags)))| {
                Some(Property { key: key.as_const()?, flags: flags?, field })
            });
        let mut shape = Shape {
            kinds: object.kind,
            flags: object.flags,
            class: 0,
            prototype: analysis.as_const(object.first_prototype),
            code: object.code.filter(|&code| analysis.instances[code].in_table).map(|code| self.function(code)),
            geometry: record.geometry,
            elements: object.storage,
            fields: record.fields.values().map(|it| it.0).collect(),
            properties: listed.collect(),
        };
        if object.kind == Kinds::ARRAY {
            shape.elements = self.layouts.elements(analysis, id).storage;
        } else if object.kind == Kinds::TYPED_ARRAY {
            shape.fields = (0..4).map(typed_array_slot).collect();
        }
        *self.shape_of[id].insert(self.shapes.push(shape))
    }

    /// A number that tells this object from all others.
    fn class(&mut self, object: ObjectId) -> i32 {
        let shape = self.shape(object);
        if self.shapes[shape].class == 0 {
            self.classes += 1;
            self.shapes[shape].class = self.classes;
        }
        self.shapes[shape].class as i32
    }

    /// The program's static objects under their own numbers, and then their accessor records.
    fn static_records(&mut self) -> PrimaryMap<StaticId, StaticRecord> {
        let program = self.analysis.program;
        let (mut records, mut accessors) = (Vec::new(), Vec::new());
        for (id, source) in &program.statics {
            let object = ObjectId::of_static(id);
            let mut fields = Vec::new();
            for (key, flags, operand) in template_fields(&program.templates[source.template], &program.tables.atoms) {
                let Some(field) = self.layouts.field(self.analysis, object, key) else { continue };
                fields.push(match source.operands[operand] {
                    _ if flags.contains(PropertyFlags::ACCESSOR) => {
                        let record = StaticId::from_u32((program.statics.len() + accessors.len()) as u32);
                        let fields = source.operands[operand..][..2].to_vec();
                        accessors.push(StaticRecord { shape: self.accessors_shape, fields });
                        Const::Object(record, Kinds::CELL)
                    }
                    Const::Hole if key.as_const().is_some() => placeholder(field),
                    value => value,
                });
            }
            fields.extend(std::iter::repeat_n(Const::Hole, self.layouts.record(self.analysis, object).late));
            records.push(StaticRecord { shape: self.shape(object), fields });
        }
        records.into_iter().chain(accessors).collect()
    }
}

fn typed_array_slot(slot: u32) -> Field {
    match slot {
        0 => constant_field(cell::typed_array::STORE, Storage::Ref),
        1 => typed_buffer_field(),
        2 => typed_length_field(),
        _ => constant_field(cell::typed_array::BYTE_OFFSET, Storage::U32),
    }
}
