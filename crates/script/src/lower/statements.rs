//! Statements, and the places that they set.

use super::{FINISHED, Lowering, Operand, Role, survey};
use crate::{
    Setting,
    code::{Op, Reg},
    error::{Result, Span, refuse},
    syntax::{Expr, ExprKind, Stmt, StmtKind, is_break},
    values::Val,
};

/// A list that is changed in place: a variable, and the indexes that lead from it to the list.
pub(super) struct Place {
    root: Reg,
    path: Vec<Operand>,
    span: Span,
}

impl<'a> Lowering<'a> {
    pub(super) fn block(&mut self, body: &'a [Stmt]) -> Result<()> {
        let outermost = self.outermost.take();
        let lowered = body
            .iter()
            .try_for_each(|statement| self.statement(statement));
        self.outermost = outermost;
        lowered
    }

    pub(super) fn statement(&mut self, statement: &'a Stmt) -> Result<()> {
        let span = statement.span;
        self.nested(span, |this| match &statement.kind {
            StmtKind::Pass => Ok(()),
            StmtKind::Expr(expr) => this.perform(expr),
            StmtKind::Assign(targets, value) => this.assignment(targets, value),
            StmtKind::Update(target, op, value) => this.update(target, *op, value, span),
            StmtKind::If(arms, otherwise) => this.conditional(arms, otherwise),
            StmtKind::While(test, body) => this.while_loop(test, body, statement),
            StmtKind::For(target, source, body) => this.for_loop(target, source, body, statement),
            StmtKind::Break | StmtKind::Continue => {
                let Some(&(next, done)) = this.frame().loops.last() else {
                    return refuse(span, "this is in no loop", "write `return` to leave");
                };
                let is_break = matches!(statement.kind, StmtKind::Break);
                this.out.jump(if is_break { done } else { next }, span)
            }
            StmtKind::Def(function) => this.define(function),
            StmtKind::Return(value) if this.frames.len() == 1 => this.end(value.as_ref(), span),
            StmtKind::Return(value) => this.leave(value.as_ref(), span),
        })
    }

    /// Ends the game.
    pub(super) fn end(&mut self, value: Option<&Expr>, span: Span) -> Result<()> {
        let value = match value {
            Some(value) => {
                self.note_endings(value);
                self.expression(value)?
            }
            None => Operand::Constant(self.out.heap.word(FINISHED)?),
        };
        self.end_with(value, span)
    }

    pub(super) fn end_with(&mut self, value: Operand, span: Span) -> Result<()> {
        self.out.set(self.frames[0].result, value, span)?;
        self.out.jump(self.frames[0].exit, span)
    }

    fn note_endings(&mut self, value: &Expr) {
        match &value.kind {
            ExprKind::Word(word) => {
                let is_in_function = self.frames.len() > 1;
                self.notes
                    .endings
                    .push((is_in_function, value.span, word.clone()));
            }
            ExprKind::Conditional(parts) => {
                parts[1..].iter().for_each(|part| self.note_endings(part))
            }
            _ => {}
        }
    }

    fn conditional(&mut self, arms: &'a [(Expr, Vec<Stmt>)], otherwise: &'a [Stmt]) -> Result<()> {
        let done = self.out.label();
        for (index, (test, body)) in arms.iter().enumerate() {
            let next = self.out.label();
            self.branch(test, false, next)?;
            self.block(body)?;
            if index + 1 < arms.len() || !otherwise.is_empty() {
                self.out.jump(done, test.span)?;
            }
            self.out.place(next);
        }
        self.block(otherwise)?;
        self.out.place(done);
        Ok(())
    }

    fn assignment(&mut self, targets: &[Expr], value: &Expr) -> Result<()> {
        match (targets, &value.kind) {
            (
                [
                    Expr {
                        kind: ExprKind::List(targets),
                        ..
                    },
                ],
                ExprKind::List(values),
            ) if targets.len() == values.len() => {
                let held = |value| {
                    self.expression(value)
                        .and_then(|v| self.out.held(v, value.span))
                };
                let values: Vec<Operand> = values.iter().map(held).collect::<Result<_>>()?;
                targets
                    .iter()
                    .zip(values)
                    .try_for_each(|(target, value)| self.assign(target, value))
            }
            ([target], _) => {
                let value = self.expression(value)?;
                self.assign(target, value)
            }
            _ => {
                let (span, value) = (value.span, self.expression(value)?);
                let shared = self.out.register(Role::Held, span)?;
                self.out.set(shared, value, span)?;
                targets.iter().try_for_each(|target| {
                    let value = self.out.get(shared, span)?;
                    self.assign(target, value)
                })
            }
        }
    }

    pub(super) fn assign(&mut self, target: &Expr, value: Operand) -> Result<()> {
        let span = target.span;
        match &target.kind {
            ExprKind::Name(name) => {
                let (reg, value) = (self.variable(name, span)?, self.setting(name, value, span)?);
                self.set_variable(name, reg, value, span)
            }
            ExprKind::List(targets) => {
                let count = Operand::Constant(Val::of_count(targets.len()));
                let list = self.out.apply(Op::Unpack, &[value, count], span)?;
                targets.iter().enumerate().try_for_each(|(index, target)| {
                    let index = Operand::Constant(Val::of_count(index));
                    let item = self.out.apply_safely(Op::Index, &[list, index], span)?;
                    self.assign(target, item)
                })
            }
            _ => {
                let (list, index) = self.item(target)?;
                self.change(&list, |this, list| {
                    this.out.update(Op::SetAt, list, &[index, value], span)
                })
            }
        }
    }

    pub(super) fn set_variable(
        &mut self,
        name: &str,
        reg: Reg,
        value: Operand,
        span: Span,
    ) -> Result<()> {
        self.out.set(reg, value, span)?;
        if self.changed.contains(name) {
            self.out.forget(reg);
        }
        Ok(())
    }

    /// The value that a name is given, which for a setting may come from outside the file.
    fn setting(&mut self, name: &str, value: Operand, span: Span) -> Result<Operand> {
        let is_own = self.frame().scopes.len() == 1 && self.settable.contains(name);
        let (Some(statement), Some(value), true) = (self.outermost, value.constant(), is_own)
        else {
            return Ok(value);
        };
        let written = self.out.heap.export(value);
        let value = self
            .setup
            .value_of(name, written)
            .map_err(|problem| problem.at(span))?;
        let rest = self.setup.text[statement.end as usize..]
            .split(is_break)
            .next();
        let comment = rest.and_then(|rest| rest.trim().strip_prefix('#'));
        let constant = self.out.heap.import(&value)?;
        self.notes.settings.push(Setting {
            name: name.into(),
            value,
            about: comment.unwrap_or_default().trim().into(),
        });
        Ok(Operand::Constant(constant))
    }

    fn update(&mut self, target: &Expr, op: Op, value: &Expr, span: Span) -> Result<()> {
        if let Some(name) = target.name() {
            let operands = [self.expression(target)?, self.expression(value)?];
            let (reg, value) = (
                self.variable(name, span)?,
                self.out.apply(op, &operands, span)?,
            );
            return self.set_variable(name, reg, value, span);
        }
        let ((list, index), mut value) = (self.item(target)?, self.expression(value)?);
        if op == Op::Subtract {
            value = self.out.apply(op, &[Operand::ZERO, value], span)?;
        }
        self.change(&list, |this, list| {
            if matches!(op, Op::Add | Op::Subtract) {
                return this.out.update(Op::AddAt, list, &[index, value], span);
            }
            let item = this
                .out
                .apply(Op::Index, &[Operand::Reg(list), index], span)?;
            let item = this.out.apply(op, &[item, value], span)?;
            this.out.update(Op::SetAt, list, &[index, item], span)
        })
    }

    /// The list and the index of a target such as `xs[i][j]`.
    fn item(&mut self, target: &Expr) -> Result<(Place, Operand)> {
        let mut place = self.place(target)?;
        let index = place.path.pop().unwrap_or(Operand::NONE);
        Ok((place, index))
    }

    /// The place that an expression names. Any other value is given one of its own.
    pub(super) fn place(&mut self, expr: &Expr) -> Result<Place> {
        let span = expr.span;
        let root = match &expr.kind {
            ExprKind::Apply(Op::Index, operands) if expr.root().is_some() => {
                let mut place = self.place(&operands[0])?;
                place.path.push(self.expression(&operands[1])?);
                return Ok(Place { span, ..place });
            }
            ExprKind::Name(name) => {
                self.expression(expr)?;
                self.variable(name, span)?
            }
            _ => {
                let value = self.expression(expr)?;
                self.out.copy(Role::Held, value, span)?
            }
        };
        let path = Vec::new();
        Ok(Place { root, path, span })
    }

    /// Takes the list at a place into a register, has it changed there, and puts it back.
    pub(super) fn change<T>(
        &mut self,
        place: &Place,
        change: impl FnOnce(&mut Self, Reg) -> Result<T>,
    ) -> Result<T> {
        let mut lists = vec![place.root];
        for (depth, &index) in place.path.iter().enumerate() {
            let inner = self.out.register(Role::Passing, place.span)?;
            self.out.emit(
                Op::Index,
                inner,
                &[Operand::Reg(lists[depth]), index],
                place.span,
            )?;
            lists.push(inner);
        }
        let value = change(self, lists[place.path.len()])?;
        for (depth, &index) in place.path.iter().enumerate().rev() {
            let inner = Operand::Reg(lists[depth + 1]);
            self.out
                .update(Op::SetAt, lists[depth], &[index, inner], place.span)?;
        }
        Ok(value)
    }

    /// Forgets the values of the names that a loop sets.
    pub(super) fn forget_assigned(&mut self, statement: &Stmt) -> Result<()> {
        for (name, span) in survey::assigned(std::slice::from_ref(statement)) {
            let reg = self.variable(name, span)?;
            self.out.forget(reg);
        }
        Ok(())
    }
}
