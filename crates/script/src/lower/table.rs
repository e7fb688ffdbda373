//! The functions of the table: dice, cards, choices, tallies and endings.

use super::{
    Lowering, Operand, Role,
    functions::{arguments, keywords},
    loops::Source,
};
use crate::{
    code::Op,
    error::{Result, Span, refuse},
    syntax::{Call, Expr, ExprKind, is_in_name},
    values::{plain_sides, read_notation},
};

/// The measure that a game's result is added to.
pub(crate) const RESULT: &str = "result";

/// The length of a game that tallies no `rounds` or `turns`.
pub(crate) const CHOICES: &str = "choices";

impl Lowering<'_> {
    pub(super) fn at_the_table(&mut self, call: &Call) -> Result<Option<Operand>> {
        match &*call.name {
            "roll" => return self.roll(call).map(Some),
            "pool" => return self.pool(call).map(Some),
            "draw" => return self.draw(call).map(Some),
            "faces" => return self.faces(call).map(Some),
            "choose" => return self.choose(call).map(Some),
            "choose_some" => return self.choose_some(call).map(Some),
            "tally" => {
                let ([name], [amount]) = arguments(call, ["name"], ["n"])?;
                let amount = self.optional(amount, Operand::ONE)?;
                self.tally(name, amount, call.span)
            }
            "given" => self.given(arguments(call, ["condition"], [])?.0[0], call.span),
            "say" => keywords(call, []).and_then(|[]| self.say(call)),
            "end" => self.end(arguments(call, [], ["value"])?.1[0], call.span),
            "maximise" | "maximize" => self.objective(call, false),
            "minimise" | "minimize" => self.objective(call, true),
            _ => Err(self.no_such_function(call)),
        }
        .map(|()| None)
    }

    /// Lowers what is worked out only in play.
    fn narration<T>(&mut self, lower: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let was_optional = std::mem::replace(&mut self.out.is_optional, true);
        let value = lower(self);
        self.out.is_optional = was_optional;
        value
    }

    fn why(&mut self, why: Option<&Expr>) -> Result<Operand> {
        self.narration(|this| this.optional(why, Operand::NONE))
    }

    fn say(&mut self, call: &Call) -> Result<()> {
        self.narration(|this| {
            let mut words = Vec::new();
            for value in &call.arguments {
                let value = this.expression(value)?;
                words.extend([
                    this.word(" ")?,
                    this.out.apply(Op::Text, &[value], call.span)?,
                ]);
            }
            let text = this.concatenate(words.get(1..).unwrap_or_default(), call.span)?;
            this.out.emit(Op::Say, 0, &[text], call.span).map(drop)
        })
    }

    /// A die, with the value of each `@name` written into it.
    fn die(&mut self, expr: &Expr) -> Result<Operand> {
        let span = expr.span;
        let parts = match &expr.kind {
            ExprKind::Format(parts) => self.expressions(parts)?,
            ExprKind::Conditional(parts) => {
                let test = |this: &mut Self, no| this.branch(&parts[0], false, no);
                return self.either(
                    span,
                    test,
                    |this| this.die(&parts[1]),
                    |this| this.die(&parts[2]),
                );
            }
            _ => vec![self.expression(expr)?],
        };
        let mut words = Vec::new();
        for part in parts {
            let Some(text) = self.constant_word(part) else {
                words.push(part);
                continue;
            };
            let mut pieces = text.split('@');
            words.push(self.word(pieces.next().unwrap_or_default())?);
            for piece in pieces {
                let (name, rest) =
                    piece.split_at(piece.find(|c| !is_in_name(c)).unwrap_or(piece.len()));
                let value = self.out.get(self.variable(name, span)?, span)?;
                words.extend([
                    self.out.apply(Op::Numeral, &[value], span)?,
                    self.word(rest)?,
                ]);
            }
        }
        let die = self.concatenate(&words, span)?;
        if let (Some(text), true) = (self.constant_word(die), self.out.is_reached) {
            let notation = read_notation(&text).map_err(|problem| problem.at(span))?;
            let warnings = notation.warnings().into_iter();
            self.notes
                .warnings
                .extend(warnings.map(|warning| (span, warning.to_string())));
        }
        Ok(die)
    }

    fn constant_word(&self, value: Operand) -> Option<String> {
        self.out.heap.as_word(value.constant()?).map(Into::into)
    }

    fn roll(&mut self, call: &Call) -> Result<Operand> {
        let ([die], [why]) = arguments(call, ["die"], ["*why="])?;
        let (die, why) = (self.die(die)?, self.why(why)?);
        let plain = self.constant_word(die).and_then(|text| plain_sides(&text));
        let to = self.out.register(Role::Passing, call.span)?;
        if let Some(roll) = self.out.emit(
            Op::Roll,
            to,
            &[die, Operand::NONE, Operand::NONE, why],
            call.span,
        )? {
            roll.target = plain.unwrap_or(0);
        }
        Ok(Operand::Reg(to))
    }

    fn pool(&mut self, call: &Call) -> Result<Operand> {
        let ([count, die], [why]) = arguments(call, ["n", "die"], ["*why="])?;
        let (count, die, why) = (self.expression(count)?, self.die(die)?, self.why(why)?);
        self.out
            .apply(Op::Pool, &[die, count, Operand::NONE, why], call.span)
    }

    fn draw(&mut self, call: &Call) -> Result<Operand> {
        let ([cards], [count, why]) = arguments(call, ["cards"], ["n", "*why="])?;
        let (place, count, why) = (
            self.place(cards)?,
            self.optional(count, Operand::NONE)?,
            self.why(why)?,
        );
        self.change(&place, |this, deck| {
            this.out.apply(
                Op::Draw,
                &[Operand::Reg(deck), count, Operand::NONE, why],
                call.span,
            )
        })
    }

    /// Rolls the pools of `faces`, for a loop to go through.
    pub(super) fn scatter(&mut self, call: &Call) -> Result<Source> {
        let (span, [why]) = (call.span, keywords(call, ["why"])?);
        let mut pools = Vec::new();
        let pair = |expr: &Expr| match &expr.kind {
            ExprKind::List(parts) => parts.len() == 2,
            _ => false,
        };
        match &call.arguments[..] {
            all @ [_, ..] if all.iter().all(pair) => {
                for parts in all.iter().map(|pool| pool.kind.children()) {
                    let (count, die) = (self.expression(parts[0])?, self.die(parts[1])?);
                    pools.push((count, self.out.held(die, span)?));
                }
            }
            [die, counts @ ..] if !counts.is_empty() => {
                let die = self.die(die).and_then(|die| self.out.held(die, span))?;
                pools.extend(
                    self.expressions(counts)?
                        .into_iter()
                        .map(|count| (count, die)),
                );
            }
            _ => {
                let help =
                    "write `faces(\"d10\", 20, 15)`, or `faces((20, \"d10\"), (15, \"d8\"))`";
                return refuse(span, "`faces` needs a die and a number of dice", help);
            }
        }
        let why = self.why(why)?;
        let mut scattered = Vec::new();
        for &(count, die) in &pools {
            let dice = self.out.register(Role::Held, span)?;
            self.out
                .emit(Op::Scatter, dice, &[die, count, Operand::NONE, why], span)?;
            scattered.push((dice, die));
        }
        let dice: Vec<Operand> = pools.iter().map(|&(_, die)| die).collect();
        let dice = self.list_of(&dice, span)?;
        let faces = self.out.apply(Op::Faces, &[dice], span)?;
        let mut source = self.source_of(faces, span)?;
        source.pools = scattered;
        Ok(source)
    }

    /// `faces` where no loop goes through it.
    fn faces(&mut self, call: &Call) -> Result<Operand> {
        let rows = self.out.copy(Role::Passing, Operand::EMPTY, call.span)?;
        let source = self.scatter(call)?;
        self.go_through(&source, &mut |this, parts, _| {
            let row = this.list_of(parts, call.span)?;
            this.out.update(Op::Append, rows, &[row], call.span)
        })?;
        Ok(Operand::Reg(rows))
    }

    fn choose(&mut self, call: &Call) -> Result<Operand> {
        let listed = match &call.arguments[..] {
            [only] => self.expression(only)?,
            all => self.list(all, call.span)?,
        };
        let options = self.out.apply(Op::Options, &[listed], call.span)?;
        self.choice(
            Op::Choose,
            options,
            keywords(call, ["by", "thumb", "why"])?,
            call.span,
        )
    }

    fn choose_some(&mut self, call: &Call) -> Result<Operand> {
        let names = ["*least=", "*most=", "*by=", "*thumb=", "*why="];
        let ([items], [least, most, by, thumb, why]) = arguments(call, ["items"], names)?;
        let operands = [
            self.expression(items)?,
            self.optional(least, Operand::ZERO)?,
            self.optional(most, Operand::NONE)?,
        ];
        let menu = self.out.apply(Op::Menu, &operands, items.span)?;
        if let Operand::Reg(reg) = menu {
            let name = items.name().unwrap_or("items").into();
            self.out.registers[usize::from(reg)].role = Role::Variable(name);
        }
        self.choice(Op::ChooseSome, menu, [by, thumb, why], call.span)
    }

    fn choice(
        &mut self,
        op: Op,
        options: Operand,
        [by, thumb, why]: [Option<&Expr>; 3],
        span: Span,
    ) -> Result<Operand> {
        if self.scattered > 0 {
            let help = "choose before or after the loop, or roll with `pool`";
            return refuse(
                span,
                "no choice can be made in a loop through `faces`",
                help,
            );
        }
        let (seat, thumb) = (
            self.optional(by, Operand::ZERO)?,
            self.optional(thumb, Operand::NONE)?,
        );
        let why = self.why(why)?;
        self.out.apply(op, &[options, seat, thumb, why], span)
    }

    fn tally(&mut self, name: &Expr, amount: Operand, span: Span) -> Result<()> {
        if let ExprKind::Conditional(parts) = &name.kind {
            let arm = |arm: usize| {
                move |this: &mut Self| {
                    this.tally(&parts[arm], amount, span)
                        .map(|()| Operand::ZERO)
                }
            };
            let test = |this: &mut Self, no| this.branch(&parts[0], false, no);
            return self.either(span, test, arm(1), arm(2)).map(drop);
        }
        let word = self.fixed_name(name)?;
        if word == RESULT {
            return refuse(
                name.span,
                "`result` is what the file returns",
                "give the tally another name",
            );
        }
        if word == CHOICES {
            let message = "`choices` are counted already";
            return refuse(name.span, message, "give the tally another name");
        }
        let mut roles = self.out.registers.iter().map(|register| &register.role);
        let reg = match roles.position(|role| matches!(role, Role::Tally(own) if *own == word)) {
            Some(reg) => reg as u16,
            None => self.out.register(Role::Tally(word), name.span)?,
        };
        self.out.update(Op::Add, reg, &[amount], span)
    }

    /// The name of a tally or an objective, which must be known before the game begins.
    fn fixed_name(&mut self, expr: &Expr) -> Result<String> {
        let value = self.expression(expr)?;
        let help = "write it in quotes, with an `if` for each name that it can be";
        let word = self.constant_word(value);
        word.map_or_else(
            || {
                refuse(
                    expr.span,
                    "this name must be a word that never changes",
                    help,
                )
            },
            Ok,
        )
    }

    fn given(&mut self, condition: &Expr, span: Span) -> Result<()> {
        if self.out.is_reached {
            self.notes.given.get_or_insert(span);
        }
        let holds = self.out.label();
        self.branch(condition, true, holds)?;
        self.end_with(Operand::NONE, span)?;
        self.out.place(holds);
        Ok(())
    }

    fn objective(&mut self, call: &Call, is_minimised: bool) -> Result<()> {
        let ([name], []) = arguments(call, ["name"], [])?;
        let objective = (self.fixed_name(name)?, is_minimised, name.span);
        if self.out.is_reached && self.notes.objective.replace(objective).is_some() {
            let help = "keep one, and ask about another with `--maximise` or `--minimise`";
            return refuse(call.span, "the file already has an objective", help);
        }
        Ok(())
    }
}
