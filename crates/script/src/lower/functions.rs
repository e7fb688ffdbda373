//! The file's own functions, each of which is written out where it is called.

use super::{Defined, Frame, Lowering, Operand, survey};
use crate::{
    code::{Op, Reg},
    error::{Problem, Result, Span, refuse},
    syntax::{Call, Expr, Function},
};

impl<'a> Lowering<'a> {
    pub(super) fn define(&mut self, function: &'a Function) -> Result<()> {
        let Function { name, span, .. } = function;
        if self.outermost.is_none() {
            return refuse(
                *span,
                "a `def` cannot be in a block",
                "move it out, with no indentation",
            );
        } else if self.functions.contains_key(&**name) {
            return refuse(
                *span,
                format!("there is already a function `{name}`"),
                "rename one",
            );
        }
        let has_own_draw = survey::functions(self.file).any(|other| other.name == "draw");
        survey::check_copies(function, !has_own_draw)?;
        survey::check_updates(function)?;
        let mut defaults = Vec::new();
        for (_, default) in &function.parameters {
            let value = default
                .as_ref()
                .map(|value| self.expression(value))
                .transpose()?;
            defaults.push(value.map(|value| self.out.held(value, *span)).transpose()?);
        }
        let defined = Defined {
            function,
            defaults,
            is_called: false,
        };
        self.functions.insert(name, defined);
        Ok(())
    }

    /// Calls a function of the file's, and returns the register that it leaves its value in.
    pub(super) fn call_own(&mut self, call: &Call, defined: Defined<'a>) -> Result<Reg> {
        let Function {
            name,
            parameters,
            body,
            ..
        } = defined.function;
        if self
            .frames
            .iter()
            .any(|frame| frame.function.is_some_and(|open| open.name == *name))
        {
            let help = "write a `while` loop: rules files have no recursion";
            return refuse(call.span, format!("`{name}` calls itself"), help);
        }
        self.functions
            .entry(name)
            .and_modify(|defined| defined.is_called = true);

        let names: Vec<&str> = parameters.iter().map(|(name, _)| &**name).collect();
        let mut given: Vec<_> = match_arguments(call, &names)?
            .into_iter()
            .enumerate()
            .collect();
        given.sort_by_key(|(_, expr)| expr.map(|expr| expr.span));
        let mut values = defined.defaults;
        for (index, expr) in given {
            if let Some(expr) = expr {
                values[index] = Some(self.expression(expr)?);
            }
        }
        self.enter(Some(defined.function), body, call.span)?;
        for (name, value) in names.iter().zip(values) {
            let value = value.ok_or_else(|| missing(call, name, &names))?;
            let reg = self.declare(name, call.span)?;
            // A default is used again at the next call, so it is copied.
            let value = self.out.apply(Op::Move, &[value], call.span)?;
            self.set_variable(name, reg, value, call.span)?;
        }
        self.block(body)?;
        self.leave(None, call.span)?;

        let Frame {
            scopes,
            result,
            exit,
            ..
        } = self.frames.pop().expect("it was just entered");
        self.out.place(exit);
        scopes[0].values().for_each(|&reg| self.out.drop(reg));
        Ok(result)
    }

    /// Returns from a function.
    pub(super) fn leave(&mut self, value: Option<&Expr>, span: Span) -> Result<()> {
        let Frame { result, exit, .. } = *self.frame();
        let operand = self.optional(value, Operand::NONE)?;
        self.out.set(result, operand, span)?;
        if value.is_none() {
            self.out.drop(result);
        }
        self.out.jump(exit, span)
    }
}

/// What a call gives for each of these parameters, by place or by name.
fn match_arguments<'c>(call: &'c Call, names: &[&str]) -> Result<Vec<Option<&'c Expr>>> {
    let usage = || usage(call, names);
    let by_place = names
        .iter()
        .take_while(|name| !name.starts_with('*'))
        .count();
    if let Some(extra) = call.arguments.get(by_place) {
        return refuse(
            extra.span,
            format!("`{}` is given too much", call.name),
            usage(),
        );
    }
    let mut given: Vec<Option<&Expr>> = (0..names.len()).map(|n| call.arguments.get(n)).collect();
    for (keyword, value) in &call.keywords {
        let message = match names
            .iter()
            .position(|name| name.trim_matches(['*', '=']) == keyword)
        {
            Some(index) if given[index].replace(value).is_none() => continue,
            Some(_) => format!("`{keyword}` is given twice"),
            None => format!("`{}` takes no `{keyword}`", call.name),
        };
        return refuse(value.span, message, usage());
    }
    Ok(given)
}

/// What to write for a call that has the wrong arguments.
fn usage(call: &Call, names: &[&str]) -> String {
    // A file may have a function of its own by one of these names, with no such parameter.
    let example = match (&*call.name, names.last()) {
        ("roll" | "pool", Some(&"*why=")) => {
            "`pool(3, \"d6\")` for a list of three dice, or `roll(\"3d6\")` for their total"
        }
        ("draw", Some(&"*why=")) => "`draw(deck)` for one card, or `draw(deck, 3)` for a list",
        ("choose_some", Some(&"*why=")) => {
            "`picked, left = choose_some(items, least=1, most=2)`, where `items` is one list"
        }
        (name, _) => &format!("`{name}({})`", names.join(", ").replace(['*', '/'], "")),
    };
    format!("write {example}")
}

fn missing(call: &Call, name: &str, names: &[&str]) -> Problem {
    let name = name.trim_start_matches('/');
    Problem::new(format!("`{}` is not given its `{name}`", call.name))
        .help(usage(call, names))
        .at(call.span)
}

/// The arguments of a built-in function: those that it needs, and those that may be left out. One
/// that can be given only by name is written `*name=`, and one that has only its place, `/name`.
pub(super) fn arguments<'c, const N: usize, const M: usize>(
    call: &'c Call,
    needed: [&str; N],
    optional: [&str; M],
) -> Result<([&'c Expr; N], [Option<&'c Expr>; M])> {
    let names = [&needed[..], &optional].concat();
    let given = match_arguments(call, &names)?;
    if let Some(index) = given[..N].iter().position(Option::is_none) {
        return Err(missing(call, names[index], &names));
    }
    let needed = std::array::from_fn(|n| given[n].expect("none is missing"));
    Ok((needed, std::array::from_fn(|n| given[N + n])))
}

/// The named arguments of a built-in function that takes any number of others.
pub(super) fn keywords<'c, const M: usize>(
    call: &'c Call,
    names: [&str; M],
) -> Result<[Option<&'c Expr>; M]> {
    let mut given = [None; M];
    for (keyword, value) in &call.keywords {
        let Some(index) = names.iter().position(|name| name == keyword) else {
            let problem = Problem::new(format!("`{}` takes no `{keyword}`", call.name));
            return Err(problem
                .help("leave it out")
                .suggest(keyword, names)
                .at(value.span));
        };
        given[index] = Some(value);
    }
    Ok(given)
}
