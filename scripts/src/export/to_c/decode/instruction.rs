//! Reading one instruction.

use std::collections::BTreeMap;

use super::reader::Reader;
use super::{Signature, Symbol};
use crate::export::to_c::Untranslatable;
use crate::export::to_c::operators::{self, Operator, Type};

#[derive(Clone, Debug, PartialEq)]
pub struct Access {
    pub kind: Type,
    /// The C type of what is in memory.
    pub cell: &'static str,
    pub offset: u32,
    pub symbol: Option<Symbol>,
}

#[derive(Debug)]
pub enum Instruction {
    Unreachable,
    Nop,
    Block(Option<Type>),
    Loop(Option<Type>),
    If(Option<Type>),
    Else,
    End,
    Branch(usize),
    BranchIf(usize),
    /// The last depth is the default.
    BranchTable(Vec<usize>),
    Return,
    Call(usize),
    CallIndirect(Signature),
    /// A function of the runtime, with its number of arguments and its result.
    Runtime(&'static str, usize, Option<Type>),
    Drop,
    Select,
    GetLocal(usize),
    SetLocal(usize),
    TeeLocal(usize),
    GetGlobal(usize),
    SetGlobal(usize),
    Load(Access),
    Store(Access),
    Constant(Type, u64, Option<Symbol>),
    Numeric(Operator),
}

pub fn read(
    code: &mut Reader,
    signatures: &[Signature],
    references: Option<&BTreeMap<usize, Symbol>>,
) -> Result<Instruction, Untranslatable> {
    use Instruction::*;
    let symbol_at = |code: &Reader| references.and_then(|all| all.get(&code.offset).cloned());
    let numeric = |opcode: u32| {
        operators::numeric(opcode)
            .map(Numeric)
            .ok_or(format!("instruction {opcode:#04x} is not supported"))
    };
    Ok(match code.byte()? {
        0x00 => Unreachable,
        0x01 => Nop,
        0x02 => Block(block_type(code)?),
        0x03 => Loop(block_type(code)?),
        0x04 => If(block_type(code)?),
        0x05 => Else,
        0x0b => End,
        0x0c => Branch(code.number()?),
        0x0d => BranchIf(code.number()?),
        0x0e => BranchTable([code.list(Reader::number)?, vec![code.number()?]].concat()),
        0x0f => Return,
        0x10 => Call(code.number()?),
        0x11 => {
            let signature = signatures.get(code.number()?);
            let _table = code.number()?;
            CallIndirect(signature.ok_or("a type is missing")?.clone())
        }
        0x1a => Drop,
        0x1b => Select,
        0x1c => code.list(Reader::value_type).map(|_| Select)?,
        0x20 => GetLocal(code.number()?),
        0x21 => SetLocal(code.number()?),
        0x22 => TeeLocal(code.number()?),
        0x23 => GetGlobal(code.number()?),
        0x24 => SetGlobal(code.number()?),
        opcode @ 0x28..=0x3e => {
            let (kind, cell) = operators::access(opcode);
            let _alignment = code.number()?;
            let access = Access { kind, cell, symbol: symbol_at(code), offset: code.address()? };
            if opcode < 0x36 { Load(access) } else { Store(access) }
        }
        0x3f => code.number().map(|_| Runtime("size", 0, Some(Type::I64)))?,
        0x40 => code.number().map(|_| Runtime("grow", 1, Some(Type::I64)))?,
        0x41 => {
            let symbol = symbol_at(code);
            Constant(Type::I32, u64::from(code.signed()? as u32), symbol)
        }
        0x42 => {
            let symbol = symbol_at(code);
            Constant(Type::I64, code.signed()? as u64, symbol)
        }
        0x43 => Constant(Type::F32, little_endian(code.bytes(4)?), None),
        0x44 => Constant(Type::F64, little_endian(code.bytes(8)?), None),
        0xfc => match code.number()? {
            10 => code.bytes(2).map(|_| Runtime("copy", 3, None))?,
            11 => code.bytes(1).map(|_| Runtime("fill", 3, None))?,
            other => numeric(0xfc00 + other.min(0xff) as u32)?,
        },
        opcode => numeric(opcode.into())?,
    })
}

fn block_type(code: &mut Reader) -> Result<Option<Type>, Untranslatable> {
    if code.rest().starts_with(&[0x40]) {
        code.byte().map(|_| None)
    } else {
        code.value_type().map(Some)
    }
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rfold(0, |value, &byte| value << 8 | u64::from(byte))
}
