//! A compiled file: its code for play, and its code for odds.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::{
    Error, Limits, Setup,
    analysis::{Demands, Kinds, running_total, without_narration},
    code::{Instr, Op, Reg},
    error::{Problem, Result, Span},
    lower::{Register, Role, lower},
    outline::Outline,
    sites::{Site, assemble, assemble_with_sites},
    syntax::parse,
    values::{Heap, Val},
};

#[derive(Debug)]
pub(crate) struct Program {
    /// Tells it from every other, for the machine that a thread keeps.
    pub id: u64,
    pub setup: Setup,
    pub limits: Limits,
    pub registers: Vec<Register>,
    /// What each register holds at first.
    pub initial: Vec<Val>,
    /// The constants.
    pub heap: Heap,
    /// All of the file, for play.
    pub full: Vec<Instr>,
    /// What bears on the odds. It has the same registers and the same choices.
    pub lean: Vec<Instr>,
    /// One for each instruction of `lean` at which the machine can pause.
    sites: Vec<Option<Box<Site>>>,
    /// Where each choice is in `lean`.
    pub choices: Vec<usize>,
    pub result: Reg,
    pub can_carry: bool,
    /// The running total that is counted as it grows, and not held.
    pub carried: Option<Reg>,
    /// Each tally's place among the measures, and its register. The game's length comes first.
    pub tallies: Vec<(usize, Reg)>,
    /// The tallies and that total. Each step counts them from 0.
    pub counted: Vec<Reg>,
    pub outline: Outline,
}

impl Program {
    /// Compiles a file. If it `carries`, a running total is counted and not held.
    pub fn new(setup: Setup, limits: Limits, carries: bool) -> Result<Self, Error> {
        Self::compile(&setup, limits, carries)
            .map_err(|problem| problem.in_file(&setup.file, &setup.text))
    }

    fn compile(setup: &Setup, limits: Limits, carries: bool) -> Result<Self> {
        static COMPILED: AtomicU64 = AtomicU64::new(0);
        let mut file = lower(&parse(&setup.text)?, setup, limits)?;
        setup.check_names(&file.notes.settings)?;
        for (number, choice) in (0..).zip(file.code.iter_mut().filter(|instr| instr.op.is_choice()))
        {
            choice.target = number;
        }
        let kinds = Kinds::of(&file);
        let outline = Outline::of(&mut file, &kinds)?;
        file.heap.fix();

        let mut code = without_narration(&file, &kinds)?;
        let total = running_total(&code, &file, &kinds);
        let carried = if carries { total } else { None };
        if let Some(reg) = carried {
            file.registers[usize::from(reg)].role = Role::Carried;
        }
        let is_length = |&(place, _): &(usize, Reg)| outline.measures[place] == outline.length;
        let mut tallies: Vec<_> = outline.tallies.iter().copied().enumerate().collect();
        tallies.sort_by_key(|tally| !is_length(tally));
        if let [length, _, ..] = &tallies[..]
            && is_length(length)
        {
            code = with_rounds(&code, length.1);
        }
        let demands = Demands::of(&code, &file, &kinds)?;
        let counted: Vec<Reg> = outline.tallies.iter().copied().chain(carried).collect();
        let (lean, sites) = assemble_with_sites(&code, &file, &kinds, &demands, &counted);

        let initial = file.registers.iter().map(|register| match register.role {
            Role::Constant(value) => value,
            Role::Tally(_) | Role::Carried => Val::ZERO,
            _ => Val::UNSET,
        });
        Ok(Self {
            id: COMPILED.fetch_add(1, Ordering::Relaxed),
            setup: setup.clone(),
            limits,
            initial: initial.collect(),
            full: assemble(&file.code, &[]).0,
            choices: (0..lean.len())
                .filter(|&at| lean[at].op.is_choice())
                .collect(),
            registers: file.registers,
            heap: file.heap,
            lean,
            sites,
            result: file.result,
            can_carry: total.is_some(),
            carried,
            tallies,
            counted,
            outline,
        })
    }

    #[inline]
    pub fn has_site(&self, at: usize) -> bool {
        self.sites[at].is_some()
    }

    #[inline]
    pub fn site(&self, at: usize) -> &Site {
        self.sites[at]
            .as_ref()
            .expect("the machine pauses only at a site")
    }

    #[cold]
    pub fn explain(&self, problem: Problem) -> Error {
        problem.in_file(&self.setup.file, &self.setup.text)
    }

    pub fn line(&self, span: Span) -> usize {
        span.line(&self.setup.text)
    }

    /// The start of a part of the file, on one line.
    pub fn quote(&self, span: Span) -> String {
        const SHOWN: usize = 40;
        let words: Vec<&str> = self.setup.text[span.range()]
            .split_whitespace()
            .take(SHOWN)
            .collect();
        let text = words.join(" ");
        match text.char_indices().nth(SHOWN) {
            Some((cut, _)) => format!("{}…", &text[..cut]),
            None => text,
        }
    }

    /// What the file calls a register.
    pub fn name(&self, reg: Reg) -> String {
        let Register { role, span } = &self.registers[usize::from(reg)];
        match role {
            Role::Variable(name) | Role::Tally(name) => name.clone(),
            Role::Loop => match &*self.quote(*span) {
                "_" => "turns left".into(),
                target => format!("turns left ({target})"),
            },
            _ => self.quote(*span),
        }
    }
}

/// The code with a mark before each instruction that adds to the game's length.
fn with_rounds(code: &[Instr], length: Reg) -> Vec<Instr> {
    let marked = |&instr: &Instr| {
        let mark = (instr.to == length).then(|| Instr::new(Op::Round, instr.span));
        mark.into_iter().chain([instr])
    };
    code.iter().flat_map(marked).collect()
}
