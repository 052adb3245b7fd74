//! Replacing functions that are large in C: by C's own, or by the stand-in's smaller ones.

use super::decode::{Instruction, Module, Symbol};
use super::ir::{Body, Callee, Expression, Node, Statement};
use super::operators::Type;

/// The functions of C89's library that Rust brings its own versions of.
pub const MATHS: [&str; 15] = [
    "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "exp", "log",
    "log10", "pow", "fmod",
];

pub fn apply(module: &Module, bodies: &mut [Body]) {
    for (index, function) in module.functions.iter().enumerate().filter(|(_, it)| !it.imported) {
        let name = function.name.as_str();
        // Those for f32 end with f. C rounds the result as it is stored.
        let maths = MATHS.iter().find(|&&it| it == name || Some(it) == name.strip_suffix('f'));
        let is_real = matches!(function.signature.result, Some(Type::F32 | Type::F64));
        if let Some(name) = maths
            && is_real
        {
            bodies[index] = forwarding(module, index, Callee::Runtime(name));
        }
        let Some(job) = name.strip_prefix("original_") else { continue };
        let twin = module.functions.iter().position(|it| it.name == format!("substitute_{job}"));
        let pair = address_in(module, index).zip(twin.and_then(|twin| address_in(module, twin)));
        if let Some((original, substitute)) = pair
            && module.functions[original].signature == module.functions[substitute].signature
        {
            bodies[original] = forwarding(module, original, Callee::Function(substitute));
        }
    }
}

/// The function whose address this one returns.
fn address_in(module: &Module, index: usize) -> Option<usize> {
    match module.functions[index].code.first()? {
        Instruction::Constant(_, _, Some(Symbol::Function(found))) => {
            Some(*found).filter(|&found| found < module.functions.len())
        }
        _ => None,
    }
}

fn forwarding(module: &Module, index: usize, callee: Callee) -> Body {
    let signature = &module.functions[index].signature;
    let locals: Vec<Type> = signature.parameters.iter().copied().chain(signature.result).collect();
    let local = |index: usize| Expression::leaf(locals[index], Node::Local(index));
    let count = signature.parameters.len();
    let result = signature.result.map(|_| count);
    let call = Statement::Call { callee, arguments: (0..count).map(local).collect(), result };
    Body { statements: vec![call, Statement::Return(result.map(local))], locals }
}
