//! Making one operation of a Rust program wrap around, while every other stays checked.
//!
//! `a * b` becomes `a * W * b`, where `a * W` is a type whose product wraps. The operators keep their
//! precedence, so the operands need not be parsed.

use crate::judging::verdict::cause::Place;
use crate::syntax::Code;

/// It goes at the end of the main file, where it moves no line.
pub const SUPPORT: &str = "
#[allow(warnings)]
pub mod judge_wrap {
    use std::ops::*;
    pub struct W;
    pub struct Of<T>(pub T);
    macro_rules! operation {
        ($t:ty, $op:ident $f:ident $assign:ident $g:ident $wrap:ident) => {
            impl $op<W> for $t { type Output = Of<$t>; fn $f(self, _: W) -> Of<$t> { Of(self) } }
            impl<'a> $op<W> for &'a $t { type Output = Of<$t>; fn $f(self, _: W) -> Of<$t> { Of(*self) } }
            impl $op<$t> for Of<$t> { type Output = $t; fn $f(self, b: $t) -> $t { self.0.$wrap(b) } }
            impl<'a> $op<&'a $t> for Of<$t> { type Output = $t; fn $f(self, b: &$t) -> $t { self.0.$wrap(*b) } }
            impl $assign<Of<$t>> for $t { fn $g(&mut self, b: Of<$t>) { *self = self.$wrap(b.0) } }
            impl<'a> $assign<Of<&'a $t>> for $t { fn $g(&mut self, b: Of<&$t>) { *self = self.$wrap(*b.0) } }
        };
    }
    macro_rules! integers {
        ($($t:ty)*) => { $(
            operation!($t, Add add AddAssign add_assign wrapping_add);
            operation!($t, Sub sub SubAssign sub_assign wrapping_sub);
            operation!($t, Mul mul MulAssign mul_assign wrapping_mul);
        )* };
    }
    integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
}
";
const MARK: &str = "crate::judge_wrap::W";
const WRAPPER: &str = "crate::judge_wrap::Of";

/// With `operator` wrapping in the expression that starts at `place`. Nothing, if it has none.
pub fn rewritten(text: &str, place: &Place, operator: char) -> Option<String> {
    let line: usize =
        text.split_inclusive('\n').take(place.line.checked_sub(1)?).map(str::len).sum();
    let offset = line + text[line..].char_indices().nth(place.column.checked_sub(1)?)?.0;
    let code = Code::of(text);
    let mut start = code.all().find(|&token| code.start(token) == offset)?;
    let mut insertions: Vec<(usize, String)> = Vec::new();
    loop {
        let tokens = expression(&code, start);
        for &token in &tokens[1.min(tokens.len())..] {
            let at = code.start(token);
            if !text[at..].starts_with(operator) || !ends_an_operand(code.before(token)) {
                continue;
            } else if text[at + 1..].starts_with('=') {
                let end = code.end_before(code.after(*tokens.last()?));
                let [before, target] = [&text[..code.start(start)], &text[code.start(start)..at]];
                let [value, after] = [&text[at + 2..end], &text[end..]];
                let statement = format!(
                    "let judge_value = {value}; {target} {operator}= {WRAPPER}(judge_value)"
                );
                return Some(format!("{before}{{ {statement} }}{after}"));
            } else if token == start + 1 && code.at(start).starts_with(|c: char| c.is_ascii_digit())
            {
                // A literal gets its type from the other operand.
                insertions.push((code.start(start), format!("{WRAPPER}(")));
                insertions.push((at, ")".into()));
            } else if code.before(token) != "W" && code.at(token + 3) != "judge_wrap" {
                insertions.push((at, format!("{operator} {MARK} ")));
            }
        }
        // The place of `(a + b)` is that of its bracket.
        if code.at(start) != "(" {
            break;
        }
        start += 1;
    }
    insertions.sort();
    let mut changed = text.to_owned();
    for (at, insertion) in insertions.iter().rev() {
        changed.insert_str(*at, insertion);
    }
    (!insertions.is_empty()).then_some(changed)
}

/// The tokens from `start` to the end of its expression, without those inside brackets.
fn expression(code: &Code, start: usize) -> Vec<usize> {
    let mut tokens = Vec::new();
    let mut token = start;
    let mut blocks_due = 0;
    loop {
        match code.at(token) {
            "" | ";" | "," | ")" | "]" | "}" => return tokens,
            "{" if blocks_due == 0 => return tokens,
            "{" => blocks_due -= 1,
            "if" | "match" => blocks_due += 1,
            "else" if code.at(token + 1) == "{" => blocks_due += 1,
            _ => {}
        }
        tokens.push(token);
        token = code.after(token);
    }
}

/// If not, a `*` or a `-` after it has only one operand.
fn ends_an_operand(token: &str) -> bool {
    !["if", "match", "in", "return"].contains(&token)
        && token.ends_with(|c: char| c.is_alphanumeric() || "_)]?'".contains(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_operator_that_overflowed_is_changed() {
        let rows = [
            ("h = ^h * 31 + c;", '*', "h = h * W * 31 + c;"),
            ("h = ^31 * h + -c;", '*', "h = Of(31 )* h + -c;"),
            ("f(^*a - *b, c - d)", '-', "f(*a - W - *b, c - d)"),
            ("^(a + b[i + 1]) * é;", '+', "(a + W + b[i + 1]) * é;"),
            (
                "é; ^a[i] += a[j] + 1; b += 1;",
                '+',
                "é; { let judge_value =  a[j] + 1; a[i]  += Of(judge_value) }; b += 1;",
            ),
            ("if ^i - 1 < n { j - 1 }", '-', "if i - W - 1 < n { j - 1 }"),
        ];
        for (marked, operator, expected) in rows {
            let column = 1 + marked.chars().position(|c| c == '^').unwrap();
            let place = Place { file: String::new(), line: 2, column };
            let text = format!("\n{}", marked.replace('^', ""));
            let changed = rewritten(&text, &place, operator).unwrap();
            assert_eq!(changed.replace("crate::judge_wrap::", "").trim(), expected);
        }
    }

    #[test]
    fn no_text_and_no_place_is_a_panic() {
        for seed in 0..3000 {
            let mut rng = testkit::Rng::from_seed(seed);
            let text = rng.string("a1é+*-=(){} ;\n", 12);
            let place =
                Place { file: String::new(), line: rng.range(0..3), column: rng.range(0..9) };
            let changed = rewritten(&text, &place, rng.pick(&['+', '-', '*']));
            assert!(changed.is_none_or(|it| it.contains("judge_wrap")), "{text}");
        }
    }
}
