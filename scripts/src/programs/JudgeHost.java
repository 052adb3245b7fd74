import java.io.*;
import java.lang.reflect.*;
import java.nio.ByteBuffer;
import java.nio.charset.*;
import java.util.*;

/**
 * Runs one program many times in one virtual machine, with new classes and streams each time.
 *
 * <p>It is called as: JudgeHost FOLDER CLASS. A request is a count of strings, each after its length:
 * the CPU limit in microseconds, the paths of stdin, stdout and stderr, and the arguments. A reply is
 * a line: "#ready" once, and then "#ran CODE CPU_MICROSECONDS STAYS" for each run. It ends without a
 * word if the program could tell the difference from a new process.
 */
public final class JudgeHost {
    /** What the program gets in place of FileDescriptor's. */
    public static FileDescriptor in, out, err;

    private static final String[] REDIRECTED = {
        "java/lang/System.exit", "java/io/FileDescriptor.in", "java/io/FileDescriptor.out",
        "java/io/FileDescriptor.err",
    };
    /** These reach state that outlives a run, or the real process. */
    private static final String[] REFUSED = {
        "java/lang/Runtime.exit", "java/lang/Runtime.halt", "java/lang/Runtime.exec",
        "java/lang/Runtime.addShutdownHook", "java/lang/System.setProp", "java/lang/System.clearProp",
        "java/lang/System.getProperties", "java/lang/System.console", "java/lang/System.load",
        "java/lang/System.inheritedChannel", "java/lang/System.setSecurity", "java/lang/Process",
        "java/lang/Thread.setDefault", "java/lang/Thread.getAll", "java/lang/ThreadGroup",
        "java/lang/reflect/Field", "java/lang/reflect/Method", "java/lang/invoke/MethodHandles.",
        "java/lang/management/", "java/lang/IO.", "java/util/TimeZone.setDefault", "sun/", "jdk/",
    };
    private static final int OUT_OF_TIME = -1;
    /** A shorter run is charged its wall-clock time, since asking for the CPU time is slow. */
    private static final long SHORT_RUN_MILLIS = 4;

    private static final Map<String, byte[]> classes = new HashMap<>();
    private static volatile Run current;

    private static final class Exit extends Error {
        private static final long serialVersionUID = 1;
    }

    /** What the program gets in place of System.exit. Nothing that it prints afterwards is seen. */
    public static void exit(int code) {
        current.end(code & 0xff);
        throw new Exit();
    }

    private static final class Loader extends ClassLoader {
        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] code = classes.get(name);
            if (code == null) {
                throw new ClassNotFoundException(name);
            }
            return defineClass(name, code, 0, code.length);
        }
    }

    private static final class Run extends ThreadGroup implements Runnable {
        String entry;
        String[] arguments;
        Closeable[] files;
        volatile int code;
        volatile boolean hasEnded;
        volatile boolean isSpoilt;

        Run() {
            super("main");
        }

        @Override
        public void run() {
            try {
                Method main = mainOf(Class.forName(entry, true, new Loader()));
                main.invoke(null, (Object) arguments);
            } catch (Throwable thrown) {
                code = hasEnded ? code : 1;
                boolean isWrapped = thrown instanceof InvocationTargetException;
                uncaughtException(Thread.currentThread(), isWrapped ? thrown.getCause() : thrown);
            }
        }

        @Override
        public void uncaughtException(Thread thread, Throwable thrown) {
            isSpoilt |= thrown instanceof VirtualMachineError;
            if (!hasEnded) {
                super.uncaughtException(thread, thrown);
            }
        }

        synchronized void end(int exitCode) {
            if (hasEnded) {
                return;
            }
            code = exitCode;
            for (Closeable file : files) {
                try {
                    file.close();
                } catch (IOException failure) {
                    isSpoilt = true;
                }
            }
            hasEnded = true;
        }

        /** One that keeps a process alive. With `orDaemon`, any. */
        Thread liveThread(boolean orDaemon) {
            // One look may miss a thread that ends and the one that it has just started.
            for (int look = 0; look < 2; look++) {
                Thread[] threads = new Thread[64];
                int count = enumerate(threads);
                for (int index = 0; index < count; index++) {
                    if (orDaemon || !threads[index].isDaemon() || count == threads.length) {
                        return threads[index];
                    }
                }
            }
            return null;
        }

        /** Waits as a process does for its threads. Returns the CPU time in microseconds. */
        long await(long limit) throws InterruptedException {
            long started = System.nanoTime();
            long before = -1;
            long cpu = 0;
            for (Thread thread; !hasEnded && (thread = liveThread(false)) != null; ) {
                thread.join(SHORT_RUN_MILLIS);
                long wall = (System.nanoTime() - started) / 1000;
                if (wall < SHORT_RUN_MILLIS * 1000) {
                    cpu = wall;
                    continue;
                }
                long now = processCpu();
                before = before < 0 ? now : before;
                cpu = Math.min(wall, SHORT_RUN_MILLIS * 1000 + now - before);
                if (cpu > limit) {
                    end(OUT_OF_TIME);
                }
            }
            end(code);
            // After an exit, its thread has yet to unwind.
            Thread last = liveThread(true);
            if (last != null && code != OUT_OF_TIME) {
                last.join(20 * SHORT_RUN_MILLIS);
            }
            return cpu;
        }
    }

    private static long processCpu() {
        return ProcessHandle.current().info().totalCpuDuration().get().toNanos() / 1000;
    }

    private static Method mainOf(Class<?> entry) throws NoSuchMethodException {
        Method main = entry.getMethod("main", String[].class);
        if (!Modifier.isStatic(main.getModifiers())) {
            throw new NoSuchMethodException();
        }
        main.setAccessible(true);
        return main;
    }

    /** The class file, with the REDIRECTED members taken from this class. Null, if it is refused. */
    private static byte[] redirected(byte[] file) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(file);
        int count = bytes.getChar(8);
        int[] starts = new int[count];
        int end = 10;
        for (int index = 1; index < count; index++) {
            starts[index] = end + 1;
            int tag = file[end];
            if (tag == 1) {
                end += 3 + bytes.getChar(end + 1);
            } else if (tag == 5 || tag == 6) {
                end += 9;
                index++;
            } else if (tag == 15) {
                end += 4;
            } else {
                end += tag == 7 || tag == 8 || tag == 16 || tag >= 19 ? 3 : 5;
            }
        }
        for (int start : starts) {
            int tag = start == 0 ? 0 : file[start - 1];
            if (tag == 1 && text(bytes, start).startsWith("/dev/")) {
                return null;
            } else if (tag < 9 || tag > 11) {
                continue;
            }
            String owner = text(bytes, starts[bytes.getChar(starts[bytes.getChar(start)])]);
            String name = text(bytes, starts[bytes.getChar(starts[bytes.getChar(start + 2)])]);
            String member = owner.concat(".").concat(name);
            for (String refused : REFUSED) {
                if (member.startsWith(refused)) {
                    return null;
                }
            }
            if (Arrays.asList(REDIRECTED).contains(member)) {
                bytes.putChar(start, (char) (count + 1));
            }
        }
        bytes.putChar(8, (char) (count + 2));
        ByteArrayOutputStream result = new ByteArrayOutputStream();
        DataOutputStream writer = new DataOutputStream(result);
        writer.write(file, 0, end);
        // Two more constants: the name of this class, and the class.
        writer.write(1);
        writer.writeUTF("JudgeHost");
        writer.write(7);
        writer.writeChar(count);
        writer.write(file, end, file.length - end);
        return result.toByteArray();
    }

    private static String text(ByteBuffer bytes, int start) {
        return new String(bytes.array(), start + 2, bytes.getChar(start), StandardCharsets.UTF_8);
    }

    /** Returns false if a class is refused. */
    private static boolean readClasses(File folder, String prefix) throws IOException {
        for (File file : folder.listFiles()) {
            String name = prefix.concat(file.getName());
            if (file.isDirectory() && !readClasses(file, name.concat("."))) {
                return false;
            } else if (name.endsWith(".class")) {
                try (InputStream stream = new FileInputStream(file)) {
                    classes.put(name.substring(0, name.length() - 6), redirected(stream.readAllBytes()));
                }
            }
        }
        return !classes.containsValue(null);
    }

    private static PrintStream printing(FileOutputStream file, String property) throws IOException {
        String encoding = System.getProperty(property, Charset.defaultCharset().name());
        return new PrintStream(new BufferedOutputStream(file), true, encoding);
    }

    public static void main(String[] words) throws Exception {
        DataInputStream requests = new DataInputStream(System.in);
        PrintStream replies = System.out;
        if (!readClasses(new File(words[0]), "")) {
            return;
        }
        mainOf(Class.forName(words[1], false, new Loader()));
        Locale usual = Locale.getDefault();
        Locale format = Locale.getDefault(Locale.Category.FORMAT);
        Run run = new Run();
        current = run;
        run.entry = words[1];
        replies.println("#ready");
        while (true) {
            String[] request = new String[requests.readInt()];
            for (int index = 0; index < request.length; index++) {
                byte[] word = new byte[requests.readInt()];
                requests.readFully(word);
                request[index] = new String(word, StandardCharsets.UTF_8);
            }
            FileInputStream stdin = new FileInputStream(request[1]);
            FileOutputStream stdout = new FileOutputStream(request[2], true);
            FileOutputStream stderr = new FileOutputStream(request[3], true);
            in = stdin.getFD();
            out = stdout.getFD();
            err = stderr.getFD();
            System.setIn(new BufferedInputStream(stdin));
            System.setOut(printing(stdout, "stdout.encoding"));
            System.setErr(printing(stderr, "stderr.encoding"));
            Locale.setDefault(usual);
            Locale.setDefault(Locale.Category.FORMAT, format);
            run.files = new Closeable[] {stdout, stderr, stdin};
            run.arguments = Arrays.copyOfRange(request, 4, request.length);
            run.code = 0;
            run.hasEnded = false;
            new Thread(run, run, "main").start();
            long cpu = run.await(Long.parseLong(request[0]));
            boolean stays = !run.isSpoilt && run.liveThread(true) == null;
            StringBuilder reply = new StringBuilder("#ran ").append(run.code);
            replies.println(reply.append(' ').append(cpu).append(stays ? " 1" : " 0"));
            if (!stays) {
                Runtime.getRuntime().halt(0);
            }
        }
    }
}
