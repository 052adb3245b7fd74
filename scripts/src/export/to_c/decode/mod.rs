//! Reading a WebAssembly module's sections.

mod instruction;
mod linking;
mod reader;

pub use instruction::{Access, Instruction};

use std::collections::BTreeMap;
use std::ops::Range;

use self::reader::Reader;
use super::Untranslatable;
use super::operators::Type;

const MAX_LOCALS: usize = 50_000;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Signature {
    pub parameters: Vec<Type>,
    pub result: Option<Type>,
}

/// Something whose address a constant holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Function(usize),
    /// Bytes of the module file, within one data segment.
    Data(Range<usize>),
}

pub struct Function {
    /// An import's name, or else the mangled one.
    pub name: String,
    pub signature: Signature,
    pub imported: bool,
    /// The parameters come first.
    pub locals: Vec<Type>,
    pub code: Vec<Instruction>,
}

pub struct Segment {
    pub address: u32,
    /// Where its bytes are in the module file.
    pub place: Range<usize>,
}

#[derive(Default)]
pub struct Module<'a> {
    pub file: &'a [u8],
    pub functions: Vec<Function>,
    pub entry: usize,
    /// The function at each index that a pointer can hold.
    pub table: BTreeMap<u32, usize>,
    /// Each one's first value. Global 0 is the stack pointer.
    pub globals: Vec<u32>,
    pub pages: usize,
    pub segments: Vec<Segment>,
    /// What each relocated position of the file refers to. Without these, all must be kept.
    pub references: Option<BTreeMap<usize, Symbol>>,
}

/// `entry` names the export that a run starts in.
pub fn module<'a>(file: &'a [u8], entry: &str) -> Result<Module<'a>, Untranslatable> {
    let mut reader = Reader::new(file);
    if reader.bytes(8)? != b"\0asm\x01\0\0\0" {
        return Err("it is not a WebAssembly module".to_owned());
    }
    let sections = reader.sections()?;
    let mut module = Module { file, entry: usize::MAX, ..Module::default() };
    let mut signatures: Vec<Signature> = Vec::new();
    let mut bodies: Vec<Reader> = Vec::new();
    for (id, mut section) in sections.iter().cloned() {
        let declare = |it: &mut Reader,
                       name: String,
                       imported: bool|
         -> Result<Function, Untranslatable> {
            let signature: &Signature = signatures.get(it.number()?).ok_or("a type is missing")?;
            let locals = signature.parameters.clone();
            Ok(Function { name, signature: signature.clone(), imported, locals, code: Vec::new() })
        };
        match id {
            // Custom sections are read below. The table's size and the data count add nothing.
            0 | 4 | 12 => {}
            1 => signatures = section.list(signature)?,
            2 => module.functions.extend(section.list(|it| {
                let name = format!("{}.{}", it.name()?, it.name()?);
                it.only(0, &format!("the import {name}"))?;
                declare(it, name, true)
            })?),
            3 => module.functions.extend(section.list(|it| declare(it, String::new(), false))?),
            5 => module.pages = section.list(memory)?.pop().unwrap_or_default(),
            6 => module.globals = section.list(global)?,
            7 => {
                let exports = section.list(|it| Ok((it.name()?, it.byte()?, it.number()?)))?;
                let main = exports.iter().find(|(name, kind, _)| name == entry && *kind == 0);
                module.entry = main.map_or(usize::MAX, |export| export.2);
            }
            9 => module.table = section.list(elements)?.into_iter().flatten().collect(),
            10 => bodies = section.list(Reader::part)?,
            11 => module.segments = section.list(segment)?,
            _ => return Err(format!("section {id} is not supported")),
        }
    }
    linking::read(&sections, &mut module)?;
    if module.table.values().chain([&module.entry]).any(|&index| index >= module.functions.len()) {
        return Err("main or another function is missing".to_owned());
    }
    let mut bodies = bodies.into_iter();
    for function in module.functions.iter_mut().filter(|function| !function.imported) {
        let mut body = bodies.next().ok_or("a function has no body")?;
        for (count, kind) in body.list(|it| Ok((it.number()?, it.value_type()?)))? {
            if function.locals.len() + count > MAX_LOCALS {
                return Err(format!("a function has over {MAX_LOCALS} locals"));
            }
            function.locals.extend(std::iter::repeat_n(kind, count));
        }
        while !body.rest().is_empty() {
            let references = module.references.as_ref();
            function.code.push(instruction::read(&mut body, &signatures, references)?);
        }
    }
    Ok(module)
}

fn signature(reader: &mut Reader) -> Result<Signature, Untranslatable> {
    reader.only(0x60, "a type")?;
    let parameters = reader.list(Reader::value_type)?;
    let results = reader.list(Reader::value_type)?;
    match results[..] {
        [] | [_] => Ok(Signature { parameters, result: results.first().copied() }),
        _ => Err("a function with several results is not supported".to_owned()),
    }
}

/// Its first count of pages.
fn memory(reader: &mut Reader) -> Result<usize, Untranslatable> {
    const WITH_64_BIT_ADDRESSES: u8 = 4;
    reader.only(WITH_64_BIT_ADDRESSES, "a memory")?;
    Ok(reader.address()? as usize)
}

fn global(reader: &mut Reader) -> Result<u32, Untranslatable> {
    reader.value_type()?;
    let _mutable = reader.byte()?;
    constant(reader)
}

fn elements(reader: &mut Reader) -> Result<Vec<(u32, usize)>, Untranslatable> {
    reader.only(0, "an element segment")?;
    Ok((constant(reader)?..=u32::MAX).zip(reader.list(Reader::number)?).collect())
}

fn segment(reader: &mut Reader) -> Result<Segment, Untranslatable> {
    reader.only(0, "a data segment")?;
    let address = constant(reader)?;
    let bytes = reader.part()?;
    Ok(Segment { address, place: bytes.offset..reader.offset })
}

/// It is an address, or a place in the table.
fn constant(reader: &mut Reader) -> Result<u32, Untranslatable> {
    if !matches!(reader.byte()?, 0x41 | 0x42) {
        return Err("an initialiser is not an integer".to_owned());
    }
    let value = reader.signed()? as u32;
    reader.only(0x0b, "an initialiser").map(|()| value)
}
