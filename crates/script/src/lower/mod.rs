//! The tree into instructions. Functions are written out at each call, and constants worked out.

mod builder;
mod calls;
mod expressions;
mod functions;
mod loops;
mod statements;
mod survey;
mod table;

use rustc_hash::{FxHashMap, FxHashSet};

use self::builder::{Builder, Label, Operand};
pub(crate) use self::table::{CHOICES, RESULT};
use crate::{
    Limits, Setting, Setup,
    code::{Instr, Op, Reg},
    error::{Problem, Result, Span, refuse},
    syntax::{Function, Stmt},
    values::{Heap, Val},
};

/// The ending of a game that runs off the end of its file, or whose result is no word.
pub(crate) const FINISHED: &str = "finished";

/// What a register holds.
#[derive(Clone, Debug)]
pub(crate) enum Role {
    Constant(Val),
    Variable(String),
    /// What a loop has still to go through.
    Loop,
    /// The number that a counted loop has reached.
    Counter,
    /// A value on its way from one part of an expression to another.
    Passing,
    /// A value with no name, that is read more than once.
    Held,
    Tally(String),
    /// A running total that is counted as a tally is.
    Carried,
}

#[derive(Clone, Debug)]
pub(crate) struct Register {
    pub role: Role,
    /// Where it is first set.
    pub span: Span,
}

impl Register {
    pub fn constant(&self) -> Option<Val> {
        match self.role {
            Role::Constant(value) => Some(value),
            _ => None,
        }
    }
}

/// A file as instructions, with nothing left out.
#[derive(Debug)]
pub(crate) struct Lowered {
    pub code: Vec<Instr>,
    pub registers: Vec<Register>,
    pub heap: Heap,
    /// The register that the one `End` reads.
    pub result: Reg,
    pub notes: Notes,
}

/// What a file declares, or is seen to do.
#[derive(Debug, Default)]
pub(crate) struct Notes {
    pub settings: Vec<Setting>,
    /// The name given to `maximise` or `minimise`, and whether it was the second.
    pub objective: Option<(String, bool, Span)>,
    /// The words that stand after `return` and in `end`, each with whether it is in a function.
    pub endings: Vec<(bool, Span, String)>,
    pub given: Option<Span>,
    pub warnings: Vec<(Span, String)>,
}

/// The file itself, or one call of a function.
struct Frame<'a> {
    function: Option<&'a Function>,
    /// Its own names, and then those of each comprehension that is open.
    scopes: Vec<FxHashMap<String, Reg>>,
    /// Where `continue` and `break` go, for each loop that is open.
    loops: Vec<(Label, Label)>,
    result: Reg,
    exit: Label,
}

/// A function whose `def` has been passed.
#[derive(Clone)]
struct Defined<'a> {
    function: &'a Function,
    defaults: Vec<Option<Operand>>,
    is_called: bool,
}

struct Lowering<'a> {
    setup: &'a Setup,
    file: &'a [Stmt],
    out: Builder,
    frames: Vec<Frame<'a>>,
    functions: FxHashMap<&'a str, Defined<'a>>,
    /// The names of the lists that are changed in place, anywhere.
    changed: FxHashSet<&'a str>,
    /// The names that are settings if they are set to a constant.
    settable: FxHashSet<&'a str>,
    /// The statement being lowered, if it is in no block.
    outermost: Option<Span>,
    /// How many loops through `faces` are open.
    scattered: usize,
    depth: usize,
    notes: Notes,
}

pub(crate) fn lower(file: &[Stmt], setup: &Setup, limits: Limits) -> Result<Lowered> {
    let end = Span::new(setup.text.len(), setup.text.len());
    let mut lowering = Lowering {
        setup,
        file,
        out: Builder::new(limits),
        frames: Vec::new(),
        functions: FxHashMap::default(),
        changed: survey::changed(file),
        settable: survey::settable(file),
        outermost: None,
        scattered: 0,
        depth: 0,
        notes: Notes::default(),
    };
    lowering.enter(None, file, end)?;
    for statement in file {
        lowering.outermost = Some(statement.span);
        lowering.statement(statement)?;
    }
    lowering.end(None, end)?;
    lowering.finish(end)
}

impl<'a> Lowering<'a> {
    fn frame(&mut self) -> &mut Frame<'a> {
        self.frames
            .last_mut()
            .expect("the file's frame is never left")
    }

    /// Opens a frame, in which every name that the body sets is as yet unset.
    fn enter(&mut self, function: Option<&'a Function>, body: &[Stmt], span: Span) -> Result<()> {
        let (result, exit) = (self.out.register(Role::Passing, span)?, self.out.label());
        self.frames.push(Frame {
            function,
            scopes: vec![FxHashMap::default()],
            loops: Vec::new(),
            result,
            exit,
        });
        for (name, span) in survey::assigned(body) {
            if !self.frame().scopes[0].contains_key(name) {
                let reg = self.declare(name, span)?;
                self.out.emit(Op::Move, reg, &[], span)?;
            }
        }
        Ok(())
    }

    fn declare(&mut self, name: &str, span: Span) -> Result<Reg> {
        let reg = self.out.register(Role::Variable(name.into()), span)?;
        let scope = self
            .frame()
            .scopes
            .last_mut()
            .expect("a frame has its own scope");
        scope.insert(name.into(), reg);
        Ok(reg)
    }

    fn scopes(&self) -> impl Iterator<Item = &FxHashMap<String, Reg>> {
        let own = self.frames[self.frames.len() - 1].scopes.iter().rev();
        own.chain(&self.frames[0].scopes[..1])
    }

    fn variable(&self, name: &str, span: Span) -> Result<Reg> {
        if let Some(&reg) = self.scopes().find_map(|scope| scope.get(name)) {
            return Ok(reg);
        }
        let problem = Problem::new(format!("`{name}` is never set")).at(span);
        let mut known: Vec<&str> = self
            .scopes()
            .flat_map(|scope| scope.keys())
            .map(|name| &**name)
            .collect();
        known.sort_unstable();
        Err(if self.functions.contains_key(name) {
            problem.help(format!("write `{name}()` to call the function"))
        } else if name.parse::<dice::Expr>().is_ok() {
            problem.help(format!("dice go in quotes: `roll(\"{name}\")`"))
        } else {
            let problem = problem.help(format!("set it first, or write \"{name}\" for the word"));
            problem.suggest(name, known.into_iter().chain(["True", "False"]))
        })
    }

    /// Lowers something that can hold more of its own kind, also by calling a function.
    fn nested<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        const DEEPEST: usize = 120;
        if self.depth == DEEPEST {
            let message = format!("calls, blocks and operators are nested over {DEEPEST} deep");
            return refuse(
                span,
                message,
                "work out a part beforehand, and give it a name",
            );
        }
        self.out.spend(span)?;
        self.depth += 1;
        let lowered = lower(self);
        self.depth -= 1;
        lowered.map_err(|problem| problem.at(span))
    }

    fn finish(mut self, end: Span) -> Result<Lowered> {
        let Frame { result, exit, .. } = *self.frame();
        self.out.place(exit);
        self.out.emit(Op::End, 0, &[Operand::Reg(result)], end)?;
        for (name, defined) in self
            .functions
            .iter()
            .filter(|(_, defined)| !defined.is_called)
        {
            let warning = format!("`{name}` is never called");
            self.notes.warnings.push((defined.function.span, warning));
        }
        self.notes.warnings.extend(survey::miscased(self.file));
        let Builder {
            code,
            registers,
            heap,
            ..
        } = self.out;
        if let Some(span) = self.notes.given
            && code.iter().any(|instr| instr.op.is_choice())
        {
            let help = "roll again in a loop until the condition holds";
            return refuse(
                span,
                "`given` cannot be used in a file that has choices",
                help,
            );
        }
        Ok(Lowered {
            code,
            registers,
            heap,
            result,
            notes: self.notes,
        })
    }
}
