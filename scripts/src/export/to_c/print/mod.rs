//! Writing a pruned program as one file of C89 that is also C++98.

mod dictionary;
mod expression;
mod function;
mod names;
mod tokens;

use std::collections::{BTreeMap, HashSet};

use self::function::Printer;
use super::Untranslatable;
use super::decode::Module;
use super::prune::Pruned;
use super::substitute::MATHS;
use crate::source::header::terms::Channels;

/// The largest source that HDU takes.
pub const MAX_BYTES: usize = 65_536;
/// How every export begins.
pub const OPENING: &str = "/* Generated from the Rust source";
const EXIT_PANIC: i32 = 101;
pub const EXIT_OUT_OF_MEMORY: i32 = 102;
pub const EXIT_STACK_OVERFLOW: i32 = 103;

const PAGE: u64 = 1 << 16;
const BASE64_DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// Encoded, this stays under the 509 characters that C89 promises for a string.
const BYTES_A_STRING: u32 = 360;

/// Parts of std that are large in C, each with words from its functions' names.
const HEAVY_PARTS: [(&str, &[&str]); 7] = [
    ("printing floats", &["flt2dec", "float_to", "bignum", "7decimal", "decimal::"]),
    ("parsing floats", &["dec2flt", "float_parse"]),
    ("BTreeMap and BTreeSet", &["btree"]),
    ("HashMap and HashSet", &["hashbrown", "4hash", "hash::"]),
    ("sorting (once for each type and key)", &["4sort", "::sort"]),
    ("mathematical functions", &["libm", "compiler_builtins"]),
    ("formatting", &["3fmt", "fmt::", "..fmt.."]),
];

/// What the C is written for.
#[derive(Clone)]
pub struct Host {
    /// The name of the Rust file, for the opening comment.
    origin: String,
    /// The size of the one static array.
    pub memory_bytes: u64,
    interactive: bool,
    pub channels: Channels,
}

impl Host {
    /// A judge may count untouched pages, so the array leaves room for C's own runtime.
    pub fn new(origin: String, memory_limit: u64, interactive: bool, channels: Channels) -> Host {
        let room = memory_limit.saturating_sub((memory_limit / 16).max(2 << 20));
        let memory_bytes = room.clamp(4 * PAGE, 1 << 30) / PAGE * PAGE;
        Host { origin, memory_bytes, interactive, channels }
    }

    /// The C stack that the file asks for: on Windows always, and elsewhere if the source does.
    pub fn stack_bytes(&self) -> u64 {
        self.memory_bytes.min(256 << 20)
    }
}

pub struct Translation {
    pub text: String,
    /// Roughly how many of its bytes each part takes, largest first.
    pub parts: Vec<(&'static str, usize)>,
    /// The source asks for a thread with a stack of its own size.
    pub wants_stack: bool,
}

impl Translation {
    /// A browser sends each line end as two bytes.
    pub fn fits(&self) -> bool {
        self.text.len() + self.text.lines().count() <= MAX_BYTES
    }
}

pub fn translation(
    module: &Module,
    program: &Pruned,
    host: &Host,
) -> Result<Translation, Untranslatable> {
    if module.pages as u64 >= host.memory_bytes / PAGE {
        let needed = module.pages as u64 * PAGE / 1024;
        let room = host.memory_bytes / 1024;
        return Err(format!("its statics take {needed} KB, and the limit leaves {room} KB"));
    }
    let printer = Printer { module, interactive: host.interactive };
    let mut prototypes = String::new();
    let mut definitions = String::new();
    let mut weights: BTreeMap<&str, usize> = BTreeMap::new();
    for (&index, body) in
        program.functions.iter().filter(|(index, _)| !module.functions[**index].imported)
    {
        let function = &module.functions[index];
        let definition = printer.definition(index, body)?;
        let is_in = |words: &[&str]| words.iter().any(|word| function.name.contains(word));
        let part = HEAVY_PARTS.iter().find(|(_, words)| is_in(words));
        let name = part.map_or("your code, and the rest of std", |part| part.0);
        *weights.entry(name).or_default() += definition.len();
        prototypes += &(function::head(&printer.name(index)?, &function.signature, &[]) + ";");
        definitions += &definition;
    }
    for (signature, entries) in &program.dispatch {
        let (name, with_slot) = function::dispatcher_of(signature);
        prototypes += &(function::head(&name, &with_slot, &[]) + ";");
        definitions += &printer.dispatcher(signature, entries)?;
    }
    let data = data_statements(&program.data);
    let zeros = vec!["0"; module.functions[module.entry].signature.parameters.len()].join(",");
    let mut files = String::new();
    for (channel, how) in
        [(&host.channels.input, "\"r\",stdin"), (&host.channels.output, "\"w\",stdout")]
    {
        files.extend(channel.file().map(|name| format!("if(!freopen(\"{name}\",{how}))return 1;")));
    }
    let entry = printer.name(module.entry)?;
    let main =
        format!("static int run(void){{FPU(0x27f){files}{data}return(int){entry}({zeros});}}");
    let code = prototypes + &definitions;
    let support = support(module, host, &[&code, &main]);
    let mut text = assemble(&opening(module, host), &support, &code, &main);
    let wants_stack =
        program.functions.keys().any(|&it| module.functions[it].name == "judge.wants_stack");
    text += &filled(include_str!("windows_main.c"), module, host);
    if wants_stack {
        text += &filled(include_str!("deep_main.c"), module, host);
    }
    text += "#else\nint main(void){return run();}\n#endif\n";

    let code_bytes = text.len().saturating_sub(data.len());
    let shares =
        weights.iter().map(|(part, weight)| (*part, weight * code_bytes / definitions.len()));
    let mut parts: Vec<(&str, usize)> = shares.chain([("constant data", data.len())]).collect();
    parts.sort_by_key(|part| std::cmp::Reverse(part.1));
    Ok(Translation { text, parts, wants_stack })
}

fn opening(module: &Module, host: &Host) -> String {
    let is_safe = |c: char| c.is_ascii_alphanumeric() || " -_.".contains(c);
    let origin = host.origin.replace(|c: char| !is_safe(c) && c != '/', "_");
    let comment = format!(
        "{OPENING} {origin} by `judge export`, through WebAssembly.\n   \
         It is not meant to be read or edited. Submit it as C or as C++. */\n"
    );
    comment + &filled(include_str!("prelude.c"), module, host)
}

/// The globals, and the blocks of the runtime that `users` need.
fn support(module: &Module, host: &Host, users: &[&str]) -> String {
    let runtime = filled(include_str!("runtime.c"), module, host);
    let mut blocks = Vec::new();
    for (index, &value) in module.globals.iter().enumerate() {
        // The stack starts at the top.
        let value = if index == 0 { host.memory_bytes } else { value.into() };
        blocks.push(format!("static U $global{index}={value}u;"));
    }
    blocks.extend(runtime.split("\n\n").map(str::to_owned));
    for name in MATHS {
        let takes_two = ["atan2", "pow", "fmod"].contains(&name);
        let (parameters, arguments) = if takes_two { ("D x,D y", "x,y") } else { ("D x", "x") };
        // On the x87, the library counts on the full precision.
        blocks.push(format!("static D ${name}({parameters}){{volatile D z;FPU(0x37f)z={name}({arguments});FPU(0x27f)return z;}}"));
    }
    let mut wanted: HashSet<&str> = users.iter().flat_map(|text| tokens::split(text)).collect();
    let mut kept: Vec<&str> = Vec::new();
    for block in blocks.iter().rev() {
        let tokens = tokens::split(block);
        let name = tokens.iter().find(|token| token.starts_with('$'));
        if name.is_some_and(|name| wanted.contains(name)) {
            wanted.extend(tokens);
            kept.insert(0, block);
        }
    }
    kept.concat()
}

fn filled(template: &str, module: &Module, host: &Host) -> String {
    let values = [
        ("MEMORY_BYTES", host.memory_bytes.to_string()),
        ("STACK_BYTES", host.stack_bytes().to_string()),
        ("FIRST_PAGES", module.pages.to_string()),
        ("BASE64_DIGITS", BASE64_DIGITS.to_owned()),
        ("EXIT_PANIC", EXIT_PANIC.to_string()),
        ("EXIT_OUT_OF_MEMORY", EXIT_OUT_OF_MEMORY.to_string()),
        ("EXIT_STACK_OVERFLOW", EXIT_STACK_OVERFLOW.to_string()),
    ];
    values.iter().fold(template.to_owned(), |text, (word, value)| text.replace(word, value))
}

/// Calls that fill memory. A run of zeros starts a new call only where that is shorter.
fn data_statements(data: &BTreeMap<u32, u8>) -> String {
    let mut text = String::new();
    let mut addresses = data.keys().copied().peekable();
    while let Some(first) = addresses.next() {
        let mut last = first;
        while let Some(next) =
            addresses.next_if(|&next| next - last < 12 && next - first < BYTES_A_STRING)
        {
            last = next;
        }
        let bytes: Vec<u8> = (first..=last).map(|at| data.get(&at).copied().unwrap_or(0)).collect();
        let digits = bytes.chunks(3).flat_map(|three| {
            let bits =
                (0..3).fold(0, |bits, at| bits << 8 | usize::from(*three.get(at).unwrap_or(&0)));
            (0..=three.len())
                .map(move |at| char::from(BASE64_DIGITS.as_bytes()[bits >> (18 - 6 * at) & 63]))
        });
        text += &format!("$load({first},\"{}\");", digits.collect::<String>());
    }
    text
}

/// Only `code` goes through the dictionary: the rest calls C's library, which may use macros.
fn assemble(opening: &str, support: &str, code: &str, main: &str) -> String {
    let packed = dictionary::pack(&tokens::split(code));
    let support = tokens::split(support);
    let main = tokens::split(main);
    let in_macros = packed.macros.iter().flat_map(|(name, run)| run.iter().chain([name]));
    let in_code = in_macros.chain(&packed.tokens).map(String::as_str);
    let all = in_code.chain(support.iter().chain(&main).copied());
    let short = names::by_frequency(all.filter(|token| token.starts_with('$')), names::global());
    let spell = |token| short.get(token).map_or(token, String::as_str);

    let mut text = opening.to_owned() + &tokens::wrap(support.iter().copied().map(spell));
    for (name, run) in &packed.macros {
        text +=
            &format!("#define {} {}\n", spell(name), tokens::join(run.iter().map(|it| spell(it))));
    }
    text + &tokens::wrap(packed.tokens.iter().map(|it| spell(it)))
        + &tokens::wrap(main.iter().copied().map(spell))
}
