//! From a stack machine's instructions to statements and folded expressions.
//!
//! The stack holds expressions that have not been evaluated yet. Before a statement changes
//! something that one of them reads, that one is saved in its slot's temporary.

use std::collections::BTreeMap;

use super::Untranslatable;
use super::decode::{Function, Instruction, Module};
use super::ir::{Body, Callee, Expression, Label, Node, Statement};
use super::operators::{Operator, Type};

/// Visual C++ allows only so many levels of parentheses.
const MAX_DEPTH: usize = 12;
const MALFORMED: &str = "a function is malformed";

struct Frame {
    /// Where a branch to this frame goes.
    label: Label,
    is_loop: bool,
    /// For an `if`, where its false branch starts.
    otherwise: Option<Label>,
    result: Option<usize>,
    height: usize,
}

#[derive(Default)]
struct Lifter {
    body: Body,
    stack: Vec<Expression>,
    frames: Vec<Frame>,
    temporaries: BTreeMap<(usize, Type), usize>,
    labels: usize,
    /// While in code that cannot be reached: how many blocks have opened within it.
    dead: Option<usize>,
}

pub fn function(module: &Module, function: &Function) -> Result<Body, Untranslatable> {
    let mut lifter = Lifter::default();
    if !function.imported {
        lifter.body.locals = function.locals.clone();
        lifter.open(function.signature.result, false);
    }
    for instruction in &function.code {
        if lifter.is_live(instruction) {
            lifter.step(module, instruction, function.signature.result)?;
        }
    }
    if lifter.frames.is_empty() { Ok(lifter.body) } else { Err(MALFORMED.into()) }
}

impl Lifter {
    fn is_live(&mut self, instruction: &Instruction) -> bool {
        use Instruction::*;
        match (&mut self.dead, instruction) {
            (None, _) | (Some(0), Else | End) => return true,
            (Some(depth), Block(_) | Loop(_) | If(_)) => *depth += 1,
            (Some(depth), End) => *depth -= 1,
            _ => {}
        }
        false
    }

    fn step(
        &mut self,
        module: &Module,
        instruction: &Instruction,
        returns: Option<Type>,
    ) -> Result<(), Untranslatable> {
        use Instruction::*;
        let global = |index: usize| {
            let leaf = Expression::leaf(Type::I64, Node::Global(index));
            module.globals.get(index).map(|_| leaf).ok_or(MALFORMED)
        };
        match *instruction {
            Nop => {}
            Unreachable => self.emit(Statement::Trap),
            Block(result) => self.open(result, false),
            Loop(result) => self.open(result, true),
            If(result) => {
                self.fold(Type::I32, Node::Numeric(Operator::NOT), 1)?;
                let is_false = self.pop()?;
                let otherwise = self.new_label();
                self.open(result, false);
                self.frames.last_mut().ok_or(MALFORMED)?.otherwise = Some(otherwise);
                self.emit(Statement::GotoIf(is_false, otherwise));
            }
            Else => {
                if self.dead.is_none() {
                    let end = self.branch(0)?;
                    self.emit(Statement::Goto(end));
                }
                let frame = self.frames.last_mut().ok_or(MALFORMED)?;
                self.stack.truncate(frame.height);
                let otherwise = frame.otherwise.take().ok_or(MALFORMED)?;
                self.emit(Statement::Label(otherwise));
            }
            End => self.close()?,
            Branch(depth) => self.branch(depth).map(|label| self.emit(Statement::Goto(label)))?,
            BranchIf(depth) => {
                let statement = Statement::GotoIf(self.pop()?, self.branch(depth)?);
                self.emit(statement);
            }
            BranchTable(ref depths) => {
                let index = self.pop()?;
                let labels =
                    depths.iter().map(|&depth| self.branch(depth)).collect::<Result<_, _>>()?;
                self.emit(Statement::Switch(index, labels));
            }
            Return => {
                let value = returns.map(|_| self.pop()).transpose()?;
                self.emit(Statement::Return(value));
            }
            Call(index) => {
                let signature = &module.functions.get(index).ok_or(MALFORMED)?.signature;
                self.call(Callee::Function(index), signature.parameters.len(), signature.result)?;
            }
            CallIndirect(ref signature) => {
                let arity = signature.parameters.len() + 1;
                self.call(Callee::Indirect(signature.clone()), arity, signature.result)?;
            }
            Runtime(name, arity, result) => self.call(Callee::Runtime(name), arity, result)?,
            Drop => {
                let value = self.pop()?;
                self.redirect_call(&value, None);
            }
            Select => {
                let kind = self.stack.iter().nth_back(1).ok_or(MALFORMED)?.kind;
                self.fold(kind, Node::Select, 3)?;
            }
            GetLocal(index) => self.stack.push(self.local(index)?),
            SetLocal(index) | TeeLocal(index) => {
                let place = self.local(index)?;
                let value = self.pop()?;
                self.save_readers(|node| *node == Node::Local(index));
                if !self.redirect_call(&value, Some(index)) {
                    self.emit(Statement::Assign(place.clone(), value));
                }
                self.stack.extend(matches!(instruction, TeeLocal(_)).then_some(place));
            }
            GetGlobal(index) => self.stack.push(global(index)?),
            SetGlobal(index) => {
                let value = self.pop()?;
                self.store(global(index)?, value);
            }
            Load(ref access) => self.fold(access.kind, Node::Load(access.clone()), 1)?,
            Store(ref access) => {
                let value = self.pop()?;
                let operands = vec![self.pop()?];
                let node = Node::Load(access.clone());
                self.store(Expression { kind: access.kind, node, operands }, value);
            }
            Constant(kind, bits, ref symbol) => {
                self.stack.push(Expression::leaf(kind, Node::Constant(bits, symbol.clone())));
            }
            Numeric(operator) => {
                self.fold(operator.result, Node::Numeric(operator), operator.arity)?
            }
        }
        Ok(())
    }

    fn emit(&mut self, statement: Statement) {
        self.dead = (!statement.falls_through()).then_some(0);
        self.body.statements.push(statement);
    }

    fn pop(&mut self) -> Result<Expression, Untranslatable> {
        Ok(self.stack.pop().ok_or(MALFORMED)?)
    }

    fn pop_many(&mut self, count: usize) -> Result<Vec<Expression>, Untranslatable> {
        Ok(self.stack.split_off(self.stack.len().checked_sub(count).ok_or(MALFORMED)?))
    }

    fn local(&self, index: usize) -> Result<Expression, Untranslatable> {
        Ok(Expression::leaf(*self.body.locals.get(index).ok_or(MALFORMED)?, Node::Local(index)))
    }

    fn new_label(&mut self) -> Label {
        self.labels += 1;
        self.labels
    }

    fn fold(&mut self, kind: Type, node: Node, arity: usize) -> Result<(), Untranslatable> {
        let folded = Expression { kind, node, operands: self.pop_many(arity)? };
        let too_deep = folded.depth() > MAX_DEPTH;
        self.stack.push(folded);
        if too_deep {
            self.save(self.stack.len() - 1);
        }
        Ok(())
    }

    /// The temporary for a slot, made free to be written. Only lower slots can be reading it.
    fn claim_temporary(&mut self, slot: usize, kind: Type) -> usize {
        let index = *self.temporaries.entry((slot, kind)).or_insert_with(|| {
            self.body.locals.push(kind);
            self.body.locals.len() - 1
        });
        for lower in 0..slot {
            if self.stack[lower].nodes().contains(&&Node::Local(index)) {
                self.save(lower);
            }
        }
        index
    }

    fn save(&mut self, slot: usize) {
        let kind = self.stack[slot].kind;
        let saved = Expression::leaf(kind, Node::Local(self.claim_temporary(slot, kind)));
        let value = std::mem::replace(&mut self.stack[slot], saved.clone());
        if value != saved {
            self.emit(Statement::Assign(saved, value));
        }
    }

    fn save_readers(&mut self, changes: impl Fn(&Node) -> bool) {
        for slot in 0..self.stack.len() {
            if self.stack[slot].nodes().into_iter().any(&changes) {
                self.save(slot);
            }
        }
    }

    fn save_memory_readers(&mut self) {
        self.save_readers(|node| matches!(node, Node::Load(_) | Node::Global(_)));
    }

    fn store(&mut self, place: Expression, value: Expression) {
        self.save_memory_readers();
        self.emit(Statement::Assign(place, value));
    }

    fn call(
        &mut self,
        callee: Callee,
        arity: usize,
        returns: Option<Type>,
    ) -> Result<(), Untranslatable> {
        let arguments = self.pop_many(arity)?;
        self.save_memory_readers();
        let result = returns.map(|kind| self.claim_temporary(self.stack.len(), kind));
        self.emit(Statement::Call { callee, arguments, result });
        self.stack.extend(result.map(|index| self.local(index)).transpose()?);
        Ok(())
    }

    /// If `value` is the result of the call just made, sends that to `local` instead.
    fn redirect_call(&mut self, value: &Expression, local: Option<usize>) -> bool {
        let temporary = self.temporaries.get(&(self.stack.len(), value.kind)).copied();
        match self.body.statements.last_mut() {
            Some(Statement::Call { result, .. })
                if *result == temporary
                    && temporary.map(Node::Local).as_ref() == Some(&value.node) =>
            {
                *result = local;
                true
            }
            _ => false,
        }
    }

    fn open(&mut self, result: Option<Type>, is_loop: bool) {
        // A save inside the block would happen on only some of its paths.
        self.save_readers(|node| !matches!(node, Node::Constant(..)));
        self.body.locals.extend(result);
        let result = result.map(|_| self.body.locals.len() - 1);
        let label = self.new_label();
        let height = self.stack.len();
        self.frames.push(Frame { label, is_loop, otherwise: None, result, height });
        if is_loop {
            self.emit(Statement::Label(label));
        }
    }

    /// The label that a branch goes to, once the block's result has been handed over.
    fn branch(&mut self, depth: usize) -> Result<Label, Untranslatable> {
        let &Frame { label, is_loop, result, .. } =
            self.frames.iter().nth_back(depth).ok_or(MALFORMED)?;
        if !is_loop {
            self.hand_over(result)?;
        }
        Ok(label)
    }

    fn hand_over(&mut self, result: Option<usize>) -> Result<(), Untranslatable> {
        if let Some(index) = result {
            let top = self.stack.last().ok_or(MALFORMED)?.clone();
            self.emit(Statement::Assign(self.local(index)?, top));
        }
        Ok(())
    }

    fn close(&mut self) -> Result<(), Untranslatable> {
        let frame = self.frames.pop().ok_or(MALFORMED)?;
        let result = frame.result.map(|index| self.local(index)).transpose()?;
        match (self.dead, self.frames.is_empty() && result.is_some()) {
            (None, true) => self.pop().map(|value| self.emit(Statement::Return(Some(value))))?,
            (None, false) => self.hand_over(frame.result)?,
            (Some(_), _) => {}
        }
        self.stack.truncate(frame.height);
        self.dead = None;
        let labels = frame.otherwise.into_iter().chain((!frame.is_loop).then_some(frame.label));
        self.body.statements.extend(labels.map(Statement::Label));
        match self.frames.is_empty() {
            true => self.emit(Statement::Return(result)),
            false => self.stack.extend(result),
        }
        Ok(())
    }
}
