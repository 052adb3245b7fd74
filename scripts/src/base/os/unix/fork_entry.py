"""Loads a script once, and runs it as the main program in each child of the fork server.

A fork costs ten times as much as a short run, so a script that is seen to change nothing but its own
variables runs many times in one child.

It is called as: fork_entry.py LIBRARY SCRIPT ARGUMENTS...
"""

from __future__ import annotations

import _thread
import atexit
import builtins
import dis
import gc
import io
import os
import resource
import signal
import struct
import sys
import time
from collections.abc import Iterator, Mapping
from types import CodeType, ModuleType

# These keep nothing from their import that should differ between runs. random reseeds itself.
SHAREABLE: str = """array bisect collections copy dataclasses decimal fractions functools heapq io
    itertools math operator random re statistics string threading time typing"""
# A script that uses any other part of sys, or one of these names, gets a child for each run.
PLAIN_PARTS_OF_SYS: str = """exit float_info maxsize set_int_max_str_digits setrecursionlimit stderr
    stdin stdout"""
WAYS_OUT: str = """BasicContext DefaultContext ExtendedContext __builtins__ __dict__ __import__ eval exec
    getattr getcontext globals reconfigure register seed setattr setcontext setstate vars"""
# In seconds.
LONGEST_REPEATED_RUN: float = 0.008
LONGEST_LIFE: float = 0.1


def load(script: str, source: bytes) -> CodeType:
    sys.path[0] = os.path.dirname(script)
    code = compile(source, script, "exec", dont_inherit=True)
    for name in SHAREABLE.split():
        if name in code.co_names:
            __import__(name)
    return code


def become_main(script: str) -> dict[str, object]:
    module = sys.modules["__main__"] = ModuleType("__main__")
    vars(module).update(__file__=script, __builtins__=builtins, __annotations__={})
    return vars(module)


def fork(library: str, count: int) -> list[str]:
    """Returns only in each child, with that run's arguments."""
    ctypes = sys.modules["ctypes"]
    arguments = (ctypes.c_char_p * count)()
    serve = ctypes.PyDLL(library).judge_serve
    after_fork = ctypes.pythonapi.PyOS_AfterFork_Child
    ctypes.pythonapi.PyOS_BeforeFork()
    serve(count, arguments)
    after_fork()
    return [os.fsdecode(word or b"") for word in arguments]


def fork_pypy(library: str, count: int) -> list[str]:
    """The same. PyPy is slow to import ctypes, and has nothing to do after a fork but reseed."""
    native = __import__("_cffi_backend")
    integer, character = native.new_primitive_type("int"), native.new_primitive_type("char")
    words = native.new_pointer_type(native.new_pointer_type(character))
    signature = native.new_function_type((integer, words), native.new_void_type())
    arguments = native.newp(native.new_array_type(words, count + 1))
    native.load_library(library).load_function(signature, "judge_serve")(count, arguments)
    if "random" in sys.modules:
        sys.modules["random"].seed()
    return [os.fsdecode(native.string(arguments[place])) for place in range(count)]


def unfinished_business() -> tuple[object, ...]:
    return sys.stdout, len(sys.modules), atexit._ncallbacks(), _thread._count()


def may_run_code_at_exit(source: bytes) -> bool:
    """Such code must see the script's variables as the interpreter leaves them."""
    guards = any(word in source for word in (b"try", b"with"))
    suspends = any(word in source for word in (b"yield", b"await"))
    others = (b"__del__", b"weakref", b"exec(")
    return (guards and suspends) or any(word in source for word in others)


def release(variables: dict[str, object]) -> None:
    """This closes the files that the script left open."""
    sys.stdout.flush()
    variables.clear()
    gc.collect()
    sys.stdout.flush()
    sys.stderr.flush()


def instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from instructions(constant)


def shared_state(code: CodeType) -> list[Mapping[str, object]] | None:
    """All that the script could change outside its own variables. None, if there may be more."""
    modules: set[str] = {"builtins", "sys"}
    attributes: set[str] = set()
    names: set[str] = set()
    has_star = False
    for step in instructions(code):
        if step.opname == "IMPORT_NAME":
            modules.add(step.argval)
        elif step.argval == ("*",):
            has_star = True
        elif step.opname.endswith(("_ATTR", "_METHOD", "IMPORT_FROM")):
            attributes.add(step.argval)
        elif step.opname.endswith(("_NAME", "_GLOBAL")):
            names.add(step.argval)
    names |= attributes
    other_parts_of_sys = vars(sys).keys() - set(PLAIN_PARTS_OF_SYS.split())
    risky = (names if has_star else attributes) & other_parts_of_sys
    risky |= names & set(WAYS_OUT.split())
    if risky or not modules <= {"builtins", "sys", *SHAREABLE.split()} - {"io", "threading"}:
        return None
    tables: list[Mapping[str, object]] = [vars(__import__(name)) for name in modules]
    classes = [table[name] for table in tables for name in names & table.keys()]
    return tables + [vars(it) for it in classes if isinstance(it, type)]


class Repeater:
    """Lets one child serve many short runs, each with new variables and a new stdin."""

    def __init__(self, tables: list[Mapping[str, object]]) -> None:
        setup = [int(word) for word in os.environ["JUDGE_SERVER"].split()]
        self.requests, self.replies = os.dup(setup[0]), os.dup(setup[1])
        self.tables = tables
        self.copies: list[dict[str, object]] = []
        self.started = 0.0, 0.0
        self.recursion_limit = sys.getrecursionlimit()
        self.digit_limit = getattr(sys, "get_int_max_str_digits", lambda: None)()
        self.text = sys.stdin.encoding, sys.stdin.errors

    def begin(self) -> None:
        self.copies = [dict(table) for table in self.tables]
        self.started = time.perf_counter(), time.process_time()

    def may_go_on(self) -> bool:
        """A long run may have taken much memory, and the server charges a child for all its runs."""
        is_short = time.perf_counter() - self.started[0] < LONGEST_REPEATED_RUN
        is_young = time.process_time() < LONGEST_LIFE
        is_clean = all(table == copy for table, copy in zip(self.tables, self.copies))
        return is_short and is_young and is_clean and all(map(is_open, (1, 2)))

    def report(self, exit_code: int) -> None:
        """It speaks as the server would. Between runs, nothing may end this process."""
        for timer in (signal.ITIMER_PROF, signal.ITIMER_REAL):
            signal.setitimer(timer, 0)
        wall, cpu = time.perf_counter() - self.started[0], time.process_time() - self.started[1]
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
        reply = struct.pack("5q", 0, exit_code << 8, int(cpu * 1e6), int(wall * 1e6), peak)
        os.write(self.replies, reply)

    def await_request(self) -> None:
        # A request is written at once, and is shorter than a pipe takes at once.
        request = os.read(self.requests, 4096)
        if not request:
            os._exit(0)
        cpu_micros, wall_micros, length = struct.unpack_from("3q", request)
        path = request[-length:-1]
        if path:
            descriptor = os.open(path, os.O_RDONLY)
            if descriptor != 0:
                os.dup2(descriptor, 0)
                os.close(descriptor)
        stream = io.TextIOWrapper(open(0, "rb", closefd=False), *self.text, newline="\n")  # noqa: SIM115
        vars(sys).update(stdin=stream, __stdin__=stream)
        sys.setrecursionlimit(self.recursion_limit)
        if self.digit_limit is not None:
            sys.set_int_max_str_digits(self.digit_limit)
        signal.setitimer(signal.ITIMER_PROF, cpu_micros / 1e6)
        signal.setitimer(signal.ITIMER_REAL, wall_micros / 1e6)


def is_open(descriptor: int) -> bool:
    try:
        os.fstat(descriptor)
    except OSError:
        return False
    return True


def run(code: CodeType, variables: dict[str, object]) -> int:
    """Returns the exit code. A failed assertion is how a validator rejects an input."""
    try:
        exec(code, variables)  # noqa: S102
    except SystemExit as ending:
        if ending.code is not None and repr(ending.code) not in ("0", "1"):
            raise
        return int(ending.code or 0)
    except AssertionError as failure:
        sys.excepthook(type(failure), failure, failure.__traceback__)
        return 1
    return 0


def main() -> None:
    library, script, *first_arguments = sys.argv[1:]
    with open(script, "rb") as file:
        source = file.read()
    code = load(script, source)
    is_pypy = sys.implementation.name == "pypy"
    tables = None if first_arguments or is_pypy else shared_state(code)
    repeater = Repeater(tables) if tables else None
    # The server reads this and removes it, behind the back of os.environ.
    os.putenv("JUDGE_SERVER", os.environ.pop("JUDGE_SERVER"))
    if is_pypy:
        sys.argv[:] = [script, *fork_pypy(library, len(first_arguments))]
        sys.exit(run(code, become_main(script)))
    has_destructors = may_run_code_at_exit(source)
    __import__("ctypes")
    before = unfinished_business()
    # The collector would otherwise write to every page that is shared.
    gc.freeze()
    sys.argv[:] = [script, *fork(library, len(first_arguments))]
    while True:
        variables = become_main(script)
        if repeater:
            repeater.begin()
        exit_code = run(code, variables)
        if unfinished_business() != before or has_destructors or sys.stdout.closed:
            # It ends as the interpreter ends it.
            sys.exit(exit_code)
        release(variables)
        if not (repeater and repeater.may_go_on()):
            # Taking the shared modules apart would copy most of their pages, and shows nothing.
            os._exit(exit_code)
        repeater.report(exit_code)
        repeater.await_request()


main()
