package berth.lab;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Timer;
import java.util.TimerTask;
import org.apache.storm.hooks.BaseTaskHook;
import org.apache.storm.hooks.ITaskHook;
import org.apache.storm.task.TopologyContext;

/**
 * Takes a task's hooks away and gives them back as the panel says, so that their cost is measured within one JVM,
 * free of the differences between starts. It leaves the list itself, and Storm skips all hook work on an empty one.
 */
public final class HookSwitch extends BaseTaskHook {
    private static final Timer TIMER = new Timer("hook-switch", true);

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context) {
        Panel panel = new Panel(conf);
        List<ITaskHook> on = context.getHooks();
        List<ITaskHook> off = new ArrayList<>();
        Field hooks = hooksField();
        try {
            // Storm is about to add this hook to the list, which must stay as the other hooks made it.
            hooks.set(context, new ArrayList<>());
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        TIMER.schedule(new TimerTask() {
            @Override
            public void run() {
                try {
                    hooks.set(context, panel.hooksOff() ? off : on);
                } catch (IllegalAccessException e) {
                    throw new IllegalStateException(e);
                }
            }
        }, 10, 10);
    }

    private static Field hooksField() {
        try {
            Field field = TopologyContext.class.getDeclaredField("hooks");
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new IllegalStateException(e);
        }
    }
}
