package berth.storm.api;

import java.lang.reflect.Field;

/** Reads and writes fields that Storm keeps private. Callers must carry on without them if a version differs. */
public final class Internals {
    private Internals() {}

    public static Object read(Object owner, String name) throws ReflectiveOperationException {
        return fieldOf(owner, name).get(owner);
    }

    public static void write(Object owner, String name, Object value) throws ReflectiveOperationException {
        fieldOf(owner, name).set(owner, value);
    }

    private static Field fieldOf(Object owner, String name) throws NoSuchFieldException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
