package berth.storm.api;

import org.apache.storm.generated.Bolt;
import org.apache.storm.generated.StormTopology;

/**
 * Recognises the parts that TridentTopologyBuilder adds. A batch topology's only Storm spout is a coordinator, which
 * emits a few control tuples a second whatever the data rate. The data enters at a bolt.
 */
public final class Trident {
    private Trident() {}

    public static boolean isCoordinator(String spout) {
        return spout.startsWith("$mastercoord-");
    }

    public static boolean isControlStream(String stream) {
        return stream.startsWith("$coord-");
    }

    public static boolean emitsBatches(StormTopology topology, String component) {
        Bolt bolt = topology.get_bolts().get(component);
        return bolt != null && bolt.get_common().get_inputs().keySet().stream()
                .anyMatch(input -> input.get_componentId().startsWith("$spoutcoord-"));
    }
}
