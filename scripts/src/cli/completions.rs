//! Completion scripts for bash, zsh, fish and PowerShell.

use super::table::{COMMANDS, Command};
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::repo::Repository;

/// The argument with which the scripts ask for problem ids.
pub const IDS_ARGUMENT: &str = "--list-ids";

/// One id a line. Only plain names are listed, since bash expands the words that it is offered.
pub fn ids() -> Result<String> {
    let ids = Repository::nearest()?.ids()?;
    Ok(ids
        .into_iter()
        .filter(|id| id.split('/').all(text::is_plain_name))
        .map(|id| id + "\n")
        .collect())
}

pub fn script(shell: &str) -> Result<String> {
    match shell {
        "bash" => Ok(bash()),
        "zsh" => Ok(zsh()),
        "fish" => Ok(fish()),
        "powershell" => Ok(powershell()),
        _ => Err(Error::new(
            "completions needs a shell's name",
            "Name bash, zsh, fish or powershell.",
        )),
    }
}

fn command_names() -> String {
    COMMANDS.each_ref().map(|command| command.name).join(" ")
}

/// The words that can be operands. `ask_ids` is how this shell runs the harness to list ids.
fn operand_words(command: &Command, ask_ids: &str) -> String {
    match command.operands {
        "[COMMAND]" => command_names(),
        operands if operands.contains("TARGET") => format!("{ask_ids} {IDS_ARGUMENT} 2>/dev/null)"),
        operands => choices(operands),
    }
}

/// "rust|c" lists choices; names in capitals do not.
fn choices(value: &str) -> String {
    if value.contains(char::is_uppercase) { String::new() } else { value.replace('|', " ") }
}

/// Sets `offer` from `$command`, `$previous` and `$current`, in syntax that bash and zsh share.
fn offers(ask_ids: &str) -> String {
    let mut arms = String::new();
    for command in &COMMANDS {
        let name = command.name;
        let operands = operand_words(command, ask_ids);
        for flag in command.flags().filter(|flag| !flag.value.is_empty()) {
            let patterns: Vec<String> =
                flag.names.iter().map(|it| format!("{name},{it},*")).collect();
            arms +=
                &format!("        {}) offer=\"{}\" ;;\n", patterns.join("|"), choices(flag.value));
        }
        let flags: Vec<&str> = command.flags().map(|flag| flag.name()).collect();
        arms += &format!("        {name},*,-*) offer=\"{} --help\" ;;\n", flags.join(" "));
        arms += &format!("        {name},*) offer=\"{operands}\" ;;\n");
    }
    let first = format!("        ,*) offer=\"{} --version\" ;;\n", command_names());
    format!("    case \"$command,$previous,$current\" in\n{first}{arms}    esac\n")
}

fn bash() -> String {
    format!(
        r#"_judge() {{
    local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD-1]}} command='' offer=''
    if [ "$COMP_CWORD" -gt 1 ]; then command=${{COMP_WORDS[1]}}; fi
{}    # shellcheck disable=SC2207 # The words are plain, and macOS's bash has no mapfile.
    COMPREPLY=($(compgen -W "$offer" -- "$current"))
}}
complete -o default -F _judge judge
"#,
        offers(r#"$("${COMP_WORDS[0]}""#)
    )
}

fn zsh() -> String {
    format!(
        r#"#compdef judge
_judge() {{
    local current=${{words[CURRENT]}} previous=${{words[CURRENT-1]}} command='' offer=''
    if (( CURRENT > 2 )); then command=${{words[2]}}; fi
{}    compadd -- ${{=offer}} || _files
}}
if [[ ${{funcstack[1]}} == _judge ]]; then _judge; else compdef _judge judge; fi
"#,
        offers(r#"$("${words[1]}""#)
    )
}

fn fish() -> String {
    let quote = |words: &str| format!("'{}'", words.replace('\'', "\\'"));
    let mut script = String::new();
    for command in &COMMANDS {
        let name = command.name;
        let summary = quote(command.summary);
        script +=
            &format!("complete -c judge -f -n __fish_use_subcommand -a {name} -d {summary}\n");
        let within = format!("complete -c judge -n '__fish_seen_subcommand_from {name}'");
        script += &format!("{within} -a {}\n", quote(&operand_words(command, "(judge")));
        for flag in command.flags() {
            let value = match flag.value {
                "" => String::new(),
                "FILE" | "DIR" => " -r".to_owned(),
                value => format!(" -x -a {}", quote(&choices(value))),
            };
            script +=
                &format!("{within} -l {}{value} -d {}\n", &flag.name()[2..], quote(flag.help));
        }
    }
    script
}

fn powershell() -> String {
    let mut entries = format!("        '' = '{} --version'\n", command_names());
    for command in &COMMANDS {
        let name = command.name;
        let operands = match command.operands.contains("TARGET") {
            true => IDS_ARGUMENT.to_owned(),
            false => operand_words(command, ""),
        };
        let flags: Vec<&str> = command.flags().map(|flag| flag.name()).collect();
        entries += &format!("        '{name}' = '{operands}'\n");
        entries += &format!("        '{name} -' = '{} --help'\n", flags.join(" "));
        for flag in command.flags().filter(|flag| !flag.value.is_empty()) {
            for spelling in flag.names {
                entries += &format!("        '{name} {spelling}' = '{}'\n", choices(flag.value));
            }
        }
    }
    format!(
        r#"Register-ArgumentCompleter -Native -CommandName judge, judge.exe, judge.cmd -ScriptBlock {{
    param($current, $line, $cursor)
    $offers = @{{
{entries}    }}
    $words = @($line.CommandElements | Where-Object {{ $_.Extent.EndOffset -lt $cursor }} | ForEach-Object {{ "$_" }})
    $command = "$($words[1])"
    $offer = $offers["$command $($words[-1])"]
    if ($null -eq $offer -and $command -and $current -like '-*') {{ $offer = $offers["$command -"] }}
    if ($null -eq $offer) {{ $offer = $offers[$command] }}
    if ($offer -eq '{IDS_ARGUMENT}') {{ $offer = & $words[0] {IDS_ARGUMENT} 2>$null }}
    -split "$offer" | Where-Object {{ $_.StartsWith($current) }}
}}
"#
    )
}
