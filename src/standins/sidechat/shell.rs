//! A pretend shell. It runs nothing: it tells a command line that would write, and imitates a few that read.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::workspace::{Output, ROOT, Workspace};

/// One program with its arguments.
#[derive(Default)]
struct Command {
    words: Vec<String>,
    /// Where `>` sends its output.
    targets: Vec<String>,
    /// It reads from the command before it.
    piped: bool,
}

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?s)\d?>&[\d-]|[\d&]?>[>|]?|\|\||[;&|\n()`]|(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s;&|()`>])+"#)
        .expect("a valid literal")
});

/// Calls in Python, JavaScript, Perl and Ruby that change a file.
static WRITING_CODE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r#"open\s*\(?[^)]*,\s*(mode\s*=\s*)?\\?['"]([wax]b?\+?\\?['"]|r\+|>)|write_(text|bytes)|(write|append)File|File\.write|inplace\s*=\s*True|\b(os|shutil|fs)\.(remove|rename|replace|unlink|rm|move|copy)"#,
    )
    .expect("a valid literal")
});

fn parse(line: &str) -> Vec<Command> {
    let (mut commands, mut command, mut redirected) = (Vec::new(), Command::default(), false);
    for token in TOKEN.find_iter(line).map(|token| token.as_str()) {
        match token.trim_start_matches(|c: char| c.is_ascii_digit()) {
            ">" | ">>" | ">|" | "&>" | "&>>" => redirected = true,
            descriptor if descriptor.starts_with(">&") => {}
            ";" | "&" | "|" | "||" | "\n" | "(" | ")" | "`" => {
                commands.push(std::mem::replace(&mut command, Command { piped: token == "|", ..Command::default() }));
            }
            _ if std::mem::take(&mut redirected) => command.targets.push(unquoted(token)),
            _ => command.words.push(unquoted(token)),
        }
    }
    commands.push(command);
    commands
}

fn unquoted(word: &str) -> String {
    let inside = |quote| word.strip_prefix(quote)?.strip_suffix(quote);
    inside('\'').or_else(|| inside('"')).unwrap_or(word).to_owned()
}

/// Whether the line would change a file, as far as its text shows.
pub fn writes(line: &str) -> bool {
    would_write(line, 0)
}

fn would_write(line: &str, depth: usize) -> bool {
    const DEEPEST: usize = 8;
    let writes = |command: &Command| {
        command.targets.iter().any(|target| !target.starts_with("/dev/")) || program_writes(&command.words, line, depth)
    };
    depth < DEEPEST && parse(line).iter().any(writes)
}

fn program_writes(words: &[String], line: &str, depth: usize) -> bool {
    const PREFIXES: &[&str] = &["sudo", "env", "xargs", "command", "nohup", "time", "if", "then", "else", "do", "{"];
    const WRITERS: &[&str] = &[
        "rm",
        "rmdir",
        "mv",
        "cp",
        "touch",
        "mkdir",
        "mktemp",
        "tee",
        "chmod",
        "chown",
        "chattr",
        "ln",
        "truncate",
        "dd",
        "install",
        "patch",
        "rsync",
        "sponge",
        "ed",
        "ex",
        "vi",
        "vim",
        "nano",
        "unlink",
        "apply_patch",
    ];
    const GIT_WRITERS: &[&str] =
        &["add", "am", "apply", "checkout", "clean", "commit", "merge", "mv", "push", "reset", "restore", "rm"];

    let is_prefix = |word: &&String| PREFIXES.contains(&word.as_str()) || word.starts_with('-') || word.contains('=');
    let mut words = words.iter().skip_while(is_prefix).map(String::as_str);
    let Some(program) = words.next().and_then(|path| path.rsplit('/').next()) else { return false };
    let rest = words.collect_vec();
    let in_place = rest.iter().any(|word| match word.strip_prefix("--") {
        Some(long) => long.starts_with("in-place") || long == "inplace",
        None => word.starts_with('-') && word.chars().skip(1).take_while(char::is_ascii_alphabetic).contains(&'i'),
    });
    match program {
        "sed" | "yq" | "awk" | "gawk" => in_place,
        "perl" | "ruby" => in_place || WRITING_CODE.is_match(line),
        "python" | "python3" | "node" => WRITING_CODE.is_match(line),
        "git" => rest.iter().any(|word| GIT_WRITERS.contains(word)),
        "sh" | "bash" | "zsh" | "eval" => rest.iter().any(|script| would_write(script, depth + 1)),
        "find" => {
            let action = rest.iter().skip_while(|word| **word != "-exec").join(" ");
            rest.contains(&"-delete") || would_write(&action, depth + 1)
        }
        _ => WRITERS.contains(&program),
    }
}

/// The output of a line that writes nothing. The later stages of a pipe pass their input on unchanged.
pub fn read(line: &str, workspace: &Workspace) -> String {
    let commands = parse(line);
    let outputs = commands.iter().filter(|command| !command.piped).filter_map(|command| {
        let (program, rest) = command.words.split_first()?;
        Some(imitate(program, rest, workspace).unwrap_or_else(|error| format!("{program}: {error}")))
    });
    outputs.filter(|output| !output.is_empty()).map(|output| output.trim_end().to_owned()).join("\n")
}

fn imitate(program: &str, words: &[String], workspace: &Workspace) -> Output {
    let is_operand = |word: &&String| !word.starts_with('-') && word.parse::<u32>().is_err();
    let operands = words.iter().filter(is_operand).map(String::as_str).collect_vec();
    match (program, operands.as_slice()) {
        ("cd" | "true", _) => Ok(String::new()),
        ("pwd", _) => Ok(ROOT.to_owned()),
        ("echo", _) => Ok(words.join(" ")),
        ("cat" | "head" | "tail" | "nl", paths) | ("sed", [_, paths @ ..]) => {
            paths.iter().map(|path| workspace.read(path)).collect()
        }
        ("ls" | "find" | "tree", paths) => {
            let path = paths.first().copied().unwrap_or_default();
            let files = workspace.under(path).map(|(file, _)| file).join("\n");
            if files.is_empty() { Err(format!("{path}: no such file or directory")) } else { Ok(files) }
        }
        ("grep" | "rg", [pattern, paths @ ..]) => {
            let flags = if words.iter().any(|word| word.starts_with('-') && word.contains('i')) { "(?i)" } else { "" };
            let pattern = format!("{flags}{}", pattern.replace(r"\|", "|"));
            let paths = if paths.is_empty() { &[""] } else { paths };
            paths.iter().map(|path| workspace.grep(&pattern, path)).process_results(|mut found| found.join("\n"))
        }
        _ => Err("command not found".to_owned()),
    }
}
