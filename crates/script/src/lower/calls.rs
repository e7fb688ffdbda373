//! Calls, and the functions and methods that come from Python.

use super::{
    Lowering, Operand, Role,
    functions::{arguments, keywords},
    survey,
};
use crate::{
    code::{Comparison, Op, Reg},
    error::{Problem, Result, Span, refuse},
    syntax::{Call, Expr, ExprKind},
    values::Val,
};

/// The functions that are one instruction on one value.
const SIMPLE: [(&str, Op); 6] = [
    ("abs", Op::Abs),
    ("bool", Op::Truth(true)),
    ("int", Op::Whole),
    ("list", Op::Items),
    ("reversed", Op::Reverse),
    ("set", Op::Distinct),
];

const OTHERS: &str = "all any enumerate len max min range sorted subsets sum zip \
    choose choose_some draw end faces given maximise minimise pool roll say tally";

const METHODS: [&str; 8] = [
    "append", "extend", "pop", "remove", "sort", "count", "index", "items",
];

pub(super) fn changes_list(method: &str) -> bool {
    METHODS[..5].contains(&method)
}

/// What to write for a function or method of Python's that rules files lack.
fn stand_in(name: &str) -> Option<&'static str> {
    Some(match name {
        "print" => "write `say(…)` to narrate, or `return` the value",
        "input" => "write `choose(…)`",
        "str" | "format" | "join" => "write an f-string: f\"{value}\"",
        "tuple" | "copy" => "a list is a value: `b = a` copies it",
        "round" | "floor" | "ceil" | "float" | "divmod" => {
            "there are only whole numbers: use `//` and `%`"
        }
        "randint" | "choice" | "random" => "write `roll(\"d6\")`, or `roll(faces)` for a list",
        "shuffle" | "sample" => "write `draw(cards)`, which takes one at random",
        "map" | "filter" => "write a comprehension: `[f(x) for x in xs if test(x)]`",
        "keys" | "values" => "go through the table itself for its keys, or through `items()`",
        "get" => "write `table[key] if key in table else default`",
        "reverse" => "write `xs = xs[::-1]`",
        "insert" => "write `xs = xs[:i] + [item] + xs[i:]`",
        "clear" => "write `xs = []`",
        _ => return None,
    })
}

fn unknown<'k>(kind: &str, call: &Call, known: impl IntoIterator<Item = &'k str>) -> Problem {
    let problem = Problem::new(format!("there is no {kind} `{}`", call.name)).at(call.span);
    match stand_in(&call.name) {
        Some(help) => problem.help(help),
        None => problem.suggest(&call.name, known),
    }
}

fn no_value(call: &Call) -> Problem {
    let problem = Problem::new(format!("`{}` gives no value", call.name));
    problem.help("write it on a line of its own").at(call.span)
}

impl Lowering<'_> {
    /// Lowers an expression that is a statement.
    pub(super) fn perform(&mut self, expr: &Expr) -> Result<()> {
        let is_idle = match &expr.kind {
            ExprKind::Call(call) => match self.functions.get(&*call.name).cloned() {
                Some(defined) => self.call_own(call, defined).map(|_| false)?,
                None => self.built_in(call)?.is_some() && call.name != "draw",
            },
            ExprKind::Method(on, call) => self.method(on, call)?.is_some() && call.name != "pop",
            ExprKind::Word(_) => false,
            _ => self.expression(expr).map(|_| true)?,
        };
        if is_idle {
            let warning = "this value is not used: give it a name, or `return` it";
            self.notes.warnings.push((expr.span, warning.into()));
        }
        Ok(())
    }

    pub(super) fn call_for_value(&mut self, call: &Call) -> Result<Operand> {
        let Some(defined) = self.functions.get(&*call.name).cloned() else {
            return self.built_in(call)?.ok_or_else(|| no_value(call));
        };
        let result = self.call_own(call, defined)?;
        self.out.take(result, call.span)
    }

    pub(super) fn method_for_value(&mut self, on: &Expr, call: &Call) -> Result<Operand> {
        self.method(on, call)?.ok_or_else(|| no_value(call))
    }

    fn built_in(&mut self, call: &Call) -> Result<Option<Operand>> {
        let (name, span) = (&*call.name, call.span);
        if let Some(&(_, op)) = SIMPLE.iter().find(|(known, _)| *known == name) {
            let value = self.expression(arguments(call, ["/value"], [])?.0[0])?;
            return self.out.apply(op, &[value], span).map(Some);
        }
        let value = match name {
            "len" => self.len(arguments(call, ["/items"], [])?.0[0], span),
            "sum" => self.sum(call),
            "max" => self.extreme(call, Op::Max, Op::Greater),
            "min" => self.extreme(call, Op::Min, Op::Lesser),
            "any" | "all" => self.any(arguments(call, ["/items"], [])?.0[0], name == "any"),
            "sorted" => {
                let ([items], [key, reverse]) =
                    arguments(call, ["/items"], ["*key=", "*reverse="])?;
                let items = self.expression(items)?;
                self.sorted(items, key, reverse, span)
            }
            "range" => self
                .range_bounds(call)
                .and_then(|all| self.out.apply(Op::Range, &all, span)),
            "zip" => keywords(call, []).and_then(|[]| {
                let columns = self.list(&call.arguments, span)?;
                self.out.apply(Op::Zip, &[columns], span)
            }),
            "enumerate" => self.enumerate(call),
            "subsets" => {
                let ([items], [size]) = arguments(call, ["/items"], ["size="])?;
                let operands = [self.expression(items)?, self.optional(size, Operand::NONE)?];
                self.out.apply(Op::Subsets, &operands, span)
            }
            _ => return self.at_the_table(call),
        };
        value.map(Some)
    }

    pub(super) fn no_such_function(&self, call: &Call) -> Problem {
        let own = || survey::functions(self.file).map(|function| &*function.name);
        if own().any(|name| name == call.name) {
            let problem = Problem::new(format!("`{}` is called before its `def`", call.name));
            return problem.help("move the `def` above this line").at(call.span);
        }
        let built_in = SIMPLE
            .iter()
            .map(|(name, _)| *name)
            .chain(OTHERS.split(' '));
        unknown("function", call, own().chain(built_in))
    }

    fn len(&mut self, items: &Expr, span: Span) -> Result<Operand> {
        if !matches!(items.kind, ExprKind::Comprehension(_)) {
            let items = self.expression(items)?;
            return self.out.apply(Op::Len, &[items], span);
        }
        let count = self.out.copy(Role::Passing, Operand::ZERO, span)?;
        self.each_item(items, &mut |this, _| {
            this.out.update(Op::Add, count, &[Operand::ONE], span)
        })?;
        Ok(Operand::Reg(count))
    }

    fn sum(&mut self, call: &Call) -> Result<Operand> {
        let ([items], [start]) = arguments(call, ["/items"], ["start="])?;
        if start.is_none() && !matches!(items.kind, ExprKind::Comprehension(_)) {
            let items = self.expression(items)?;
            return self.out.apply(Op::Sum, &[items], call.span);
        }
        let start = self.optional(start, Operand::ZERO)?;
        self.accumulate(Op::Add, start, items).map(Operand::Reg)
    }

    /// `max` or `min`, as the instruction for a list and that for a pair.
    fn extreme(&mut self, call: &Call, of_list: Op, of_pair: Op) -> Result<Operand> {
        let (span, [key, default]) = (call.span, keywords(call, ["key", "default"])?);
        let items = match (&call.arguments[..], key) {
            ([], _) => return arguments(call, ["/items"], []).map(|_| Operand::NONE),
            ([first, rest @ ..], None) if !rest.is_empty() => {
                return rest
                    .iter()
                    .try_fold(self.expression(first)?, |so_far, next| {
                        let next = self.expression(next)?;
                        self.out.apply(of_pair, &[so_far, next], span)
                    });
            }
            ([items], None) if matches!(items.kind, ExprKind::Comprehension(_)) => {
                let found = Operand::Reg(self.accumulate(of_pair, Operand::NONE, items)?);
                let default = self.optional(default, Operand::NONE)?;
                let is_empty = Op::Branch(Comparison::EQUAL);
                return self.either(
                    span,
                    |this, no| this.out.jump_with(is_empty, &[found], no, span).map(drop),
                    |_| Ok(found),
                    |this| this.out.apply(of_list, &[Operand::EMPTY, default], span),
                );
            }
            ([items], _) => self.expression(items)?,
            (all, _) => self.list(all, span)?,
        };
        let default = self.optional(default, Operand::NONE)?;
        let Some(key) = key else {
            return self.out.apply(of_list, &[items, default], span);
        };
        let items = self.out.apply(Op::Items, &[items], span)?;
        let best_by_key = |this: &mut Self| {
            let keys = this.keys(items, key)?;
            let best = this.out.apply(of_list, &[keys], span)?;
            let place = this.out.apply(Op::Find, &[keys, best], span)?;
            this.out.apply(Op::Index, &[items, place], span)
        };
        self.either(
            span,
            |this, no| this.out.jump_if(items, false, no, span),
            best_by_key,
            |this| this.out.apply(of_list, &[Operand::EMPTY, default], span),
        )
    }

    /// The list of each item's key, which is a `lambda` or the name of a function.
    fn keys(&mut self, items: Operand, key: &Expr) -> Result<Operand> {
        let span = key.span;
        let call;
        let (parameter, body) = match &key.kind {
            ExprKind::Lambda(parameter, body) => (&**parameter, &**body),
            ExprKind::Name(name) => {
                let expr = |kind| Expr {
                    kind,
                    span,
                    height: 1,
                };
                call = expr(ExprKind::Call(Call {
                    name: name.clone(),
                    arguments: vec![expr(ExprKind::Name("an item".into()))],
                    keywords: Vec::new(),
                    span,
                }));
                ("an item", &call)
            }
            _ => {
                return refuse(
                    span,
                    "a `key` must be a function",
                    "write `key=lambda x: …`",
                );
            }
        };
        let keys = self.out.copy(Role::Passing, Operand::EMPTY, span)?;
        let source = self.source_of(items, span)?;
        self.scoped(&[parameter], span, |this| {
            this.go_through(&source, &mut |this, item, _| {
                this.set_variable(parameter, this.variable(parameter, span)?, item[0], span)?;
                let key = this.expression(body)?;
                this.out.update(Op::Append, keys, &[key], span)
            })
        })?;
        Ok(Operand::Reg(keys))
    }

    /// `any` if the truth that is `sought` is `True`, and else `all`.
    fn any(&mut self, items: &Expr, sought: bool) -> Result<Operand> {
        let truth = |truth| Operand::Constant(Val::of_truth(truth));
        let (span, done) = (items.span, self.out.label());
        let is_eager = matches!(&items.kind, ExprKind::Comprehension(list) if !list.is_lazy);
        let answer = self.out.copy(Role::Passing, truth(!sought), span)?;
        self.each_item(items, &mut |this, item| {
            let next = this.out.label();
            this.out.jump_if(item, !sought, next, span)?;
            this.out.emit(Op::Move, answer, &[truth(sought)], span)?;
            if !is_eager {
                this.out.jump(done, span)?;
            }
            this.out.place(next);
            Ok(())
        })?;
        self.out.place(done);
        Ok(Operand::Reg(answer))
    }

    fn sorted(
        &mut self,
        items: Operand,
        key: Option<&Expr>,
        reverse: Option<&Expr>,
        span: Span,
    ) -> Result<Operand> {
        let keys = key.map(|key| self.keys(items, key)).transpose()?;
        let reverse = self.optional(reverse, Operand::ZERO)?;
        let reversed = |this: &mut Self, list| this.out.apply(Op::Reverse, &[list], span);
        let sort = |this: &mut Self, items, keys| match keys {
            Some(keys) => this.out.apply(Op::SortBy, &[items, keys], span),
            None => this.out.apply(Op::Sort, &[items], span),
        };
        // Items with equal keys keep their order either way.
        let downwards = |this: &mut Self| {
            let sorted = match keys {
                Some(keys) => {
                    let (items, keys) = (reversed(this, items)?, reversed(this, keys)?);
                    sort(this, items, Some(keys))?
                }
                None => sort(this, items, None)?,
            };
            reversed(this, sorted)
        };
        let test = |this: &mut Self, no| this.out.jump_if(reverse, false, no, span);
        self.either(span, test, downwards, |this| sort(this, items, keys))
    }

    pub(super) fn range_bounds(&mut self, call: &Call) -> Result<[Operand; 3]> {
        let ([first], [stop, step]) = arguments(call, ["/start"], ["/stop", "/step"])?;
        let first = self.expression(first)?;
        Ok(match stop {
            Some(stop) => [
                first,
                self.expression(stop)?,
                self.optional(step, Operand::ONE)?,
            ],
            None => [Operand::ZERO, first, Operand::ONE],
        })
    }

    fn enumerate(&mut self, call: &Call) -> Result<Operand> {
        let (span, ([items], [start])) = (call.span, arguments(call, ["/items"], ["start="])?);
        let (items, start) = (
            self.expression(items)?,
            self.optional(start, Operand::ZERO)?,
        );
        let len = self.out.apply(Op::Len, &[items], span)?;
        let stop = self.out.apply(Op::Add, &[start, len], span)?;
        let numbers = self
            .out
            .apply(Op::Range, &[start, stop, Operand::ONE], span)?;
        let columns = self.list_of(&[numbers, items], span)?;
        self.out.apply(Op::Zip, &[columns], span)
    }

    fn method(&mut self, on: &Expr, call: &Call) -> Result<Option<Operand>> {
        let span = call.span;
        let op = match &*call.name {
            "append" => Op::Append,
            "extend" => Op::Add,
            "remove" => Op::Remove,
            "count" => Op::Count,
            "index" => Op::Find,
            "items" => {
                let (_, table) = (arguments(call, [], [])?, self.expression(on)?);
                return self.out.apply(Op::Entries, &[table], span).map(Some);
            }
            "pop" => return self.pop(on, call).map(Some),
            "sort" => {
                let ([], [key, reverse]) = arguments(call, [], ["*key=", "*reverse="])?;
                let place = self.place(on)?;
                let sort = |this: &mut Self, list: Reg| {
                    let sorted = this.sorted(Operand::Reg(list), key, reverse, span)?;
                    this.out.emit(Op::Move, list, &[sorted], span).map(|_| None)
                };
                return self.change(&place, sort);
            }
            _ => return Err(unknown("method", call, METHODS)),
        };
        let ([argument], []) = arguments(call, ["/item"], [])?;
        if !changes_list(&call.name) {
            let operands = [self.expression(on)?, self.expression(argument)?];
            return self.out.apply(op, &operands, span).map(Some);
        }
        let (place, mut value) = (self.place(on)?, self.expression(argument)?);
        if op == Op::Add {
            value = self.out.apply(Op::Items, &[value], span)?;
        }
        self.change(&place, |this, list| {
            this.out.update(op, list, &[value], span)
        })?;
        Ok(None)
    }

    fn pop(&mut self, on: &Expr, call: &Call) -> Result<Operand> {
        let ([], [index]) = arguments(call, [], ["/index"])?;
        let last = Operand::Constant(self.out.heap.number(-1));
        let (place, index) = (self.place(on)?, self.optional(index, last)?);
        self.change(&place, |this, list| {
            let item = this
                .out
                .apply(Op::Index, &[Operand::Reg(list), index], call.span)?;
            this.out
                .update(Op::RemoveAt, list, &[index], call.span)
                .map(|()| item)
        })
    }
}
