//! Behaves as the first word of its input, or its first argument, says. It needs no shell.

use std::hint::black_box;
use std::io::{self, Write};
use std::process::{self, Command};
use std::time::Duration;
use std::{env, fs, thread};

fn depth(steps: u64) -> u64 {
    let room = black_box([steps; 8]);
    if steps == 0 { 0 } else { depth(steps - 1) + u64::from(black_box(room)[0] > 0) }
}

fn main() {
    let mut line = env::args().skip(1).collect::<Vec<String>>().join(" ");
    if line.is_empty() {
        io::stdin().read_line(&mut line).unwrap();
    }
    let (mode, file) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
    match mode {
        "right" => println!("3"),
        "wrong" => println!("4"),
        "indented" => println!(" 3"),
        "deep" => println!("{}", depth(200_000) - 199_997),
        "exit" => process::exit(7),
        "panic" => panic!("on purpose"),
        "abort" => process::abort(),
        "sleep" => thread::sleep(Duration::from_secs(100)),
        "spin" => loop {
            black_box(());
        },
        "spin-aside" => thread::spawn(|| while black_box(true) {}).join().unwrap(),
        "hog" => {
            let _held = black_box(vec![1u8; 100 << 20]);
            thread::sleep(Duration::from_millis(300));
        }
        "untouched" => {
            let zeros = black_box(vec![0u8; 100 << 20]);
            thread::sleep(Duration::from_millis(100));
            println!("{}", zeros[0] + 3);
        }
        "flood" => while io::stdout().write_all(&[b'\n'; 1 << 16]).is_ok() {},
        // Until the file exists, it ends as if Windows could not start it.
        "unstarted" if fs::exists(file).unwrap() => println!("3"),
        "unstarted" | "never-started" => {
            if mode != "never-started" {
                fs::write(file, "").unwrap();
            }
            process::exit(0xC000_0142_u32 as i32);
        }
        // Its child counts in the file, for as long as it lives.
        "parent" => _ = Command::new(env::current_exe().unwrap()).args(["child", file]).status(),
        "child" => {
            for count in 0..10_000 {
                fs::write(file, format!("{count}\n")).unwrap();
                thread::sleep(Duration::from_millis(10));
            }
        }
        _ => unreachable!("{mode}"),
    }
}
