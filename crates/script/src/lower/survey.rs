//! What can be seen in the tree before it is lowered: which names are set, and which lists change.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    error::{Result, Span, refuse},
    syntax::{Expr, ExprKind, Function, Stmt, StmtKind},
};

/// Visits the statements of a body, and those in its blocks. It leaves out those of functions.
fn each_statement<'a>(body: &'a [Stmt], visit: &mut dyn FnMut(&'a Stmt)) {
    for statement in body {
        visit(statement);
        match &statement.kind {
            StmtKind::If(arms, otherwise) => {
                arms.iter()
                    .for_each(|(_, body)| each_statement(body, visit));
                each_statement(otherwise, visit);
            }
            StmtKind::While(_, body) | StmtKind::For(_, _, body) => each_statement(body, visit),
            _ => {}
        }
    }
}

/// What a statement sets, and then all its other expressions, without those in its blocks.
fn parts(statement: &Stmt) -> (Vec<&Expr>, Vec<&Expr>) {
    match &statement.kind {
        StmtKind::Assign(all, value) => (all.iter().flat_map(targets).collect(), vec![value]),
        StmtKind::Update(target, _, value) | StmtKind::For(target, value, _) => {
            (targets(target), vec![value])
        }
        StmtKind::Expr(value) | StmtKind::While(value, _) | StmtKind::Return(Some(value)) => {
            (Vec::new(), vec![value])
        }
        StmtKind::If(arms, _) => (Vec::new(), arms.iter().map(|(test, _)| test).collect()),
        StmtKind::Def(function) => {
            let defaults = function
                .parameters
                .iter()
                .filter_map(|(_, value)| value.as_ref());
            (Vec::new(), defaults.collect())
        }
        _ => (Vec::new(), Vec::new()),
    }
}

/// The names and items that a target such as `a, (b, xs[0])` sets.
pub(super) fn targets(target: &Expr) -> Vec<&Expr> {
    match &target.kind {
        ExprKind::List(parts) => parts.iter().flat_map(targets).collect(),
        _ => vec![target],
    }
}

/// The names that a body sets, once for each time.
pub(super) fn assigned(body: &[Stmt]) -> Vec<(&str, Span)> {
    let mut names = Vec::new();
    each_statement(body, &mut |statement| {
        let targets = parts(statement).0.into_iter();
        names.extend(targets.filter_map(|target| Some((target.name()?, target.span))));
    });
    names
}

/// The names in capitals that a file sets only once.
pub(super) fn settable(file: &[Stmt]) -> FxHashSet<&str> {
    let mut times = FxHashMap::<&str, usize>::default();
    for (name, _) in assigned(file) {
        *times.entry(name).or_default() += 1;
    }
    let is_capitals =
        |name: &str| name.contains(char::is_uppercase) && !name.contains(char::is_lowercase);
    let once = times
        .into_iter()
        .filter(|&(name, times)| times == 1 && is_capitals(name));
    once.map(|(name, _)| name).collect()
}

pub(super) fn functions(file: &[Stmt]) -> impl Iterator<Item = &Function> {
    file.iter().filter_map(|statement| match &statement.kind {
        StmtKind::Def(function) => Some(function),
        _ => None,
    })
}

/// One appearance of a name.
struct Use<'a> {
    name: &'a str,
    /// For a change, the whole call or statement that makes it.
    span: Span,
    reads: bool,
    changes: bool,
}

/// Every use of a name in a body, and the loops in it. `draw` changes a list only if it `draws`.
fn uses(body: &[Stmt], draws: bool) -> (Vec<Use<'_>>, Vec<Span>) {
    let (mut uses, mut loops) = (Vec::new(), Vec::new());
    each_statement(body, &mut |statement| {
        if matches!(statement.kind, StmtKind::While(..) | StmtKind::For(..)) {
            loops.push(statement.span);
        }
        let (targets, mut open) = parts(statement);
        // Each list that is changed, with where, and whether that also takes something from it.
        let items = targets.into_iter().filter(|target| target.name().is_none());
        let mut changes: Vec<_> = items.map(|item| (item, statement.span, false)).collect();
        loop {
            if let Some((place, span, reads)) = changes.pop() {
                match place.root().and_then(Expr::name) {
                    Some(name) => uses.push(Use {
                        name,
                        span,
                        reads,
                        changes: true,
                    }),
                    None => open.push(place),
                }
                let mut path = place.root().map(|_| place);
                while let Some(&[list, index]) = path.map(|part| part.kind.children()).as_deref() {
                    open.push(index);
                    path = Some(list);
                }
                continue;
            }
            let Some(expr) = open.pop() else { break };
            let (span, mut children) = (expr.span, expr.kind.children());
            match &expr.kind {
                ExprKind::Name(name) => uses.push(Use {
                    name,
                    span,
                    reads: true,
                    changes: false,
                }),
                ExprKind::Comprehension(_) => loops.push(span),
                ExprKind::Method(_, call) if super::calls::changes_list(&call.name) => {
                    changes.push((children.remove(0), span, call.name == "pop"));
                }
                ExprKind::Call(call) if draws && call.name == "draw" => {
                    let named = call.keywords.iter().position(|(name, _)| name == "cards");
                    let place = named.map_or(0, |place| place + call.arguments.len());
                    changes.extend(
                        (place < children.len()).then(|| (children.remove(place), span, true)),
                    );
                }
                _ => {}
            }
            open.append(&mut children);
        }
    });
    (uses, loops)
}

/// The names of the lists that are changed in place, in the file or its functions.
pub(super) fn changed(file: &[Stmt]) -> FxHashSet<&str> {
    let bodies = functions(file)
        .map(|function| &function.body[..])
        .chain([file]);
    let uses = bodies.flat_map(|body| uses(body, true).0);
    uses.filter(|used| used.changes)
        .map(|used| used.name)
        .collect()
}

/// Warns of each name that is set and never read, if one with other capitals is read. A word
/// processor puts a capital at the start of a line.
pub(super) fn miscased(file: &[Stmt]) -> Vec<(Span, String)> {
    let bodies = || {
        functions(file)
            .map(|function| &function.body[..])
            .chain([file])
    };
    let uses = bodies().flat_map(|body| uses(body, false).0);
    let read: FxHashSet<&str> = uses.map(|used| used.name).collect();
    let warning = |(name, span): (&str, Span)| {
        let meant = name.to_lowercase();
        let is_slip = !read.contains(name) && read.contains(&*meant);
        is_slip.then(|| {
            (
                span,
                format!("`{name}` is never read; did you mean `{meant}`?"),
            )
        })
    };
    bodies().flat_map(assigned).filter_map(warning).collect()
}

/// Refuses a function that changes a list it was given and then never reads it. In Python that
/// would change the caller's list.
pub(super) fn check_copies(function: &Function, draws: bool) -> Result<()> {
    let (uses, loops) = uses(&function.body, draws);
    for (parameter, _) in &function.parameters {
        let own = || uses.iter().filter(|used| used.name == parameter);
        let Some(change) = own()
            .filter(|used| used.changes)
            .max_by_key(|used| used.span.end)
        else {
            continue;
        };
        let outer_loop = loops.iter().filter(|span| span.contains(change.span)).min();
        let read_from = outer_loop.map_or(change.span.end, |span| span.start);
        if !own().any(|used| used.reads && used.span.start >= read_from) {
            let message = format!(
                "`{parameter}` is a copy of the list that was given, so this change is lost"
            );
            let help = format!(
                "return `{parameter}` and keep the result, or change the file's own list without passing it"
            );
            return refuse(change.span, message, help);
        }
    }
    Ok(())
}

/// Refuses a `for` that changes the list that it goes through, and then takes another turn. Python
/// would skip or repeat items there.
pub(super) fn check_loop(source: &Expr, body: &[Stmt], draws: bool) -> Result<()> {
    let Some(list) = source.name() else {
        return Ok(());
    };
    let last = body.last().map(|statement| &statement.kind);
    if matches!(last, Some(StmtKind::Break | StmtKind::Return(_))) {
        return Ok(());
    }
    for statement in body {
        if let StmtKind::If(arms, otherwise) = &statement.kind {
            let mut blocks = arms.iter().map(|(_, block)| block).chain([otherwise]);
            blocks.try_for_each(|block| check_loop(source, block, draws))?;
            continue;
        }
        let (uses, _) = uses(std::slice::from_ref(statement), draws);
        let grows =
            matches!(&statement.kind, StmtKind::Update(target, ..) if target.name() == Some(list));
        if grows || uses.iter().any(|used| used.changes && used.name == list) {
            return refuse(
                statement.span,
                format!("this changes `{list}` while a loop goes through it"),
                format!("go through a copy, `list({list})`, or use `while` to meet new items too"),
            );
        }
    }
    Ok(())
}

/// Refuses a function that updates a name which it never sets, such as one of the file's.
pub(super) fn check_updates(function: &Function) -> Result<()> {
    let mut set: FxHashSet<&str> = function
        .parameters
        .iter()
        .map(|(name, _)| &**name)
        .collect();
    let mut updated = Vec::new();
    each_statement(&function.body, &mut |statement| match &statement.kind {
        StmtKind::Update(target, ..) => updated.extend(target.name().zip(Some(target.span))),
        _ => set.extend(parts(statement).0.into_iter().filter_map(Expr::name)),
    });
    match updated.into_iter().find(|(name, _)| !set.contains(name)) {
        Some((name, span)) => refuse(
            span,
            format!("a function sets only its own names, and `{name}` is not one of them"),
            format!(
                "return the new value, and write `{name} = {}(…)` at the call",
                function.name
            ),
        ),
        None => Ok(()),
    }
}
