//! Expressions, for their values or as conditions.

use super::{Label, Lowering, Operand, Role};
use crate::{
    code::Op,
    error::{Result, Span, refuse},
    syntax::{Expr, ExprKind, Relation},
    values::Val,
};

impl Lowering<'_> {
    pub(super) fn expression(&mut self, expr: &Expr) -> Result<Operand> {
        let span = expr.span;
        self.nested(span, |this| match &expr.kind {
            ExprKind::Number(number) => Ok(Operand::Constant(this.out.heap.number(*number))),
            ExprKind::Truth(truth) => Ok(Operand::Constant(Val::of_truth(*truth))),
            ExprKind::Word(word) => this.word(word),
            ExprKind::Omitted => Ok(Operand::NONE),
            ExprKind::Name(name) => this.out.get(this.variable(name, span)?, span),
            ExprKind::Format(parts) => {
                let parts = this.expressions(parts)?;
                this.concatenate(&parts, span)
            }
            ExprKind::List(items) => this.list(items, span),
            ExprKind::Table(parts) => {
                let parts = this.list(parts, span)?;
                this.out.apply(Op::Table, &[parts], span)
            }
            ExprKind::Apply(op, operands) => {
                let mut operands = this.expressions(operands)?;
                // The letters of a word that never changes are then words of the file.
                if *op == Op::Index && operands[0].constant().is_some_and(Val::is_word) {
                    operands[0] = this.out.apply(Op::Items, &operands[..1], span)?;
                }
                this.out.apply(*op, &operands, span)
            }
            ExprKind::Not(inner) => {
                let inner = this.expression(inner)?;
                this.out.apply(Op::Truth(false), &[inner], span)
            }
            ExprKind::Compare(first, rest) if rest.len() == 1 => {
                let (a, b) = (this.expression(first)?, this.expression(&rest[0].1)?);
                this.relate(a, rest[0].0, b, span)
            }
            ExprKind::Compare(..) => {
                let truth = |truth| move |_: &mut Self| Ok(Operand::Constant(Val::of_truth(truth)));
                this.either(
                    span,
                    |this, no| this.branch(expr, false, no),
                    truth(true),
                    truth(false),
                )
            }
            ExprKind::Conditional(parts) => this.either(
                span,
                |this, no| this.branch(&parts[0], false, no),
                |this| this.expression(&parts[1]),
                |this| this.expression(&parts[2]),
            ),
            ExprKind::Logic(is_or, both) => {
                let first = this.expression(&both[0])?;
                let test = |this: &mut Self, no| this.out.jump_if(first, !is_or, no, span);
                this.either(span, test, |_| Ok(first), |this| this.expression(&both[1]))
            }
            ExprKind::Comprehension(_) => this
                .accumulate(Op::Append, Operand::EMPTY, expr)
                .map(Operand::Reg),
            ExprKind::Call(call) => this.call_for_value(call),
            ExprKind::Method(on, call) => this.method_for_value(on, call),
            ExprKind::Lambda(..) => {
                refuse(span, "a `lambda` can only be a `key=`", "write a `def`")
            }
        })
    }

    pub(super) fn expressions(&mut self, all: &[Expr]) -> Result<Vec<Operand>> {
        all.iter().map(|expr| self.expression(expr)).collect()
    }

    pub(super) fn optional(&mut self, expr: Option<&Expr>, default: Operand) -> Result<Operand> {
        expr.map_or(Ok(default), |expr| self.expression(expr))
    }

    pub(super) fn word(&mut self, text: &str) -> Result<Operand> {
        self.out.heap.word(text).map(Operand::Constant)
    }

    pub(super) fn concatenate(&mut self, words: &[Operand], span: Span) -> Result<Operand> {
        let Some((&first, rest)) = words.split_first() else {
            return self.word("");
        };
        rest.iter().try_fold(first, |text, &word| {
            self.out.apply_safely(Op::Add, &[text, word], span)
        })
    }

    /// A list grows as its items are worked out, so that rolls in it need not keep their order.
    pub(super) fn list(&mut self, items: &[Expr], span: Span) -> Result<Operand> {
        items.iter().try_fold(Operand::EMPTY, |list, item| {
            let item = self.expression(item)?;
            self.out.apply_safely(Op::Append, &[list, item], span)
        })
    }

    pub(super) fn list_of(&mut self, items: &[Operand], span: Span) -> Result<Operand> {
        let append = |list, &item| self.out.apply_safely(Op::Append, &[list, item], span);
        items.iter().try_fold(Operand::EMPTY, append)
    }

    /// The value of `yes`, or of `no` if `test` jumps to the label that it is given.
    pub(super) fn either(
        &mut self,
        span: Span,
        test: impl FnOnce(&mut Self, Label) -> Result<()>,
        yes: impl FnOnce(&mut Self) -> Result<Operand>,
        no: impl FnOnce(&mut Self) -> Result<Operand>,
    ) -> Result<Operand> {
        let merged = self.out.register(Role::Passing, span)?;
        let (otherwise, done) = (self.out.label(), self.out.label());
        test(self, otherwise)?;
        let value = yes(self)?;
        self.out.set(merged, value, span)?;
        self.out.jump(done, span)?;
        self.out.place(otherwise);
        let value = no(self)?;
        self.out.set(merged, value, span)?;
        self.out.place(done);
        self.out.take(merged, span)
    }

    fn relate(
        &mut self,
        a: Operand,
        relation: Relation,
        b: Operand,
        span: Span,
    ) -> Result<Operand> {
        match relation {
            Relation::Order(comparison) => self.out.apply(Op::Compare(comparison), &[a, b], span),
            Relation::In(true) => self.out.apply(Op::Contains, &[b, a], span),
            Relation::In(false) => {
                let is_in = self.out.apply(Op::Contains, &[b, a], span)?;
                self.out.apply(Op::Truth(false), &[is_in], span)
            }
        }
    }

    /// Jumps to `to` if the truth of the expression is `when`.
    pub(super) fn branch(&mut self, expr: &Expr, when: bool, to: Label) -> Result<()> {
        let (span, past) = (expr.span, self.out.label());
        self.nested(span, |this| match &expr.kind {
            ExprKind::Not(inner) => this.branch(inner, !when, to),
            ExprKind::Logic(is_or, both) => {
                if *is_or && matches!(both[1].kind, ExprKind::Number(1..) | ExprKind::Word(_)) {
                    let warning = "this is not compared with anything: write `x in (a, b)`";
                    this.notes.warnings.push((both[1].span, warning.into()));
                }
                this.branch(&both[0], *is_or, if when == *is_or { to } else { past })?;
                this.branch(&both[1], when, to)
            }
            ExprKind::Compare(first, rest) => {
                let mut a = this.expression(first)?;
                for (index, (relation, operand)) in rest.iter().enumerate() {
                    let b = this.expression(operand)?;
                    let is_early = when && index + 1 < rest.len();
                    let (when, to) = if is_early { (false, past) } else { (when, to) };
                    this.branch_on([a, b], *relation, when, to, span)?;
                    a = b;
                }
                Ok(())
            }
            _ => {
                let value = this.expression(expr)?;
                this.out.jump_if(value, when, to, span)
            }
        })?;
        self.out.place(past);
        Ok(())
    }

    fn branch_on(
        &mut self,
        [a, b]: [Operand; 2],
        relation: Relation,
        when: bool,
        to: Label,
        span: Span,
    ) -> Result<()> {
        if let (Relation::Order(comparison), None) = (relation, a.constant().and(b.constant())) {
            let op = Op::Branch(if when {
                comparison
            } else {
                comparison.negated()
            });
            return self.out.jump_with(op, &[a, b], to, span).map(drop);
        }
        let holds = self.relate(a, relation, b, span)?;
        self.out.jump_if(holds, when, to, span)
    }
}
