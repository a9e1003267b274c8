package berth.storm.acks;

import berth.storm.api.Internals;
import java.lang.reflect.Field;
import sun.misc.Unsafe;

/** Finds the executor that the current thread runs. Storm gives a hook no way to it. */
final class RunningExecutor {
    /** From this version a thread keeps its Runnable in a holder. */
    private static final int JAVA_WITH_HOLDER = 19;

    private RunningExecutor() {}

    /** The thread's Runnable is the loop of {@code Utils.asyncLoop}, which has captured the executor. */
    static Object find() throws ReflectiveOperationException {
        Thread thread = Thread.currentThread();
        Object loop;
        if (Runtime.version().feature() < JAVA_WITH_HOLDER) {
            loop = readClosed(thread, Thread.class, "target");
        } else {
            Object holder = readClosed(thread, Thread.class, "holder");
            loop = readClosed(holder, holder.getClass(), "task");
        }
        return Internals.read(loop, "val$afn");
    }

    /** Reflection cannot read a private field of {@code java.lang} unless every worker is started with a flag. */
    private static Object readClosed(Object owner, Class<?> type, String name) throws ReflectiveOperationException {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Unsafe unsafe = (Unsafe) instance.get(null);
        return unsafe.getObject(owner, unsafe.objectFieldOffset(type.getDeclaredField(name)));
    }
}
