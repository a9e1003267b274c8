package berth.lab;

import java.util.HashMap;
import java.util.Map;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/**
 * Joins each order to its product's latest price, and totals the revenue by region. Three events in four are orders,
 * which take real work to verify, and one product has three in ten of all events.
 */
final class OrderJoin {
    private static final Fields PRODUCT = new Fields("product");

    private OrderJoin() {}

    static void declare(TopologyBuilder builder) {
        builder.setSpout("spout", new Events(), 4);
        builder.setBolt("verify", new Verify(), 6).shuffleGrouping("spout", "orders");
        builder.setBolt("join", new Join(), 6)
                .fieldsGrouping("verify", PRODUCT)
                .fieldsGrouping("spout", "prices", PRODUCT);
        builder.setBolt("total", new Total(), 3).fieldsGrouping("join", new Fields("region"));
    }

    private static final class Events extends PacedSpout {
        private static final String ORDER = "item=0123456789;".repeat(16);
        private static final double HOT_SHARE = 0.3;

        Events() {
            super(1);
        }

        @Override
        protected void emit(Object messageId) {
            int product = random.nextDouble() < HOT_SHARE ? 0 : 1 + random.nextInt(5000);
            if (random.nextInt(4) == 0) {
                collector.emit("prices", new Values(product, random.nextDouble(100)), messageId);
            } else {
                collector.emit("orders", new Values(product, random.nextInt(12), ORDER), messageId);
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declareStream("prices", new Fields("product", "price"));
            declarer.declareStream("orders", new Fields("product", "region", "order"));
        }
    }

    /** Hashes the order many times over, as checking a signature would. */
    private static final class Verify extends BaseBasicBolt {
        private static final int PASSES = 40;

        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {
            String order = input.getString(2);
            long hash = input.getInteger(0);
            for (int at = 0; at < PASSES * order.length(); at++) {
                hash = (hash ^ order.charAt(at % order.length())) * 0x100000001b3L;
            }
            collector.emit(new Values(input.getValue(0), input.getValue(1), hash));
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("product", "region", "signature"));
        }
    }

    private static final class Join extends BaseBasicBolt {
        private final Map<Integer, Double> prices = new HashMap<>();

        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {
            if ("prices".equals(input.getSourceStreamId())) {
                prices.put(input.getInteger(0), input.getDouble(1));
            } else {
                collector.emit(new Values(input.getValue(1), prices.getOrDefault(input.getInteger(0), 0.0)));
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("region", "price"));
        }
    }

    private static final class Total extends BaseBasicBolt {
        private final Map<Integer, Double> revenue = new HashMap<>();

        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {
            revenue.merge(input.getInteger(0), input.getDouble(1), Double::sum);
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }
}
