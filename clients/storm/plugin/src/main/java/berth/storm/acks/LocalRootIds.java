package berth.storm.acks;

import java.util.Random;

/**
 * Draws ids that Storm's fields grouping sends to chosen ackers. It takes the acker at
 * {@code floorMod(31 + Long.hashCode(id), ackers)}, so the low half of an id is set to give that hash. An id keeps
 * {@code 63 - log2(ackers)} random bits or more.
 */
final class LocalRootIds extends Random {
    private static final long serialVersionUID = 1;
    /** What {@code Arrays.deepHashCode} adds to the hash of a single element. */
    private static final int HASH_OFFSET = 31;

    private final int ackers;
    private final int[] chosen;

    /** {@code chosen} holds positions among the ackers in task order. */
    LocalRootIds(long seed, int ackers, int[] chosen) {
        super(seed);
        this.ackers = ackers;
        this.chosen = chosen.clone();
    }

    @Override
    public long nextLong() {
        long bits = super.nextLong();
        int high = (int) (bits >>> Integer.SIZE);
        int multiple = ((int) bits >>> 1) % (Integer.MAX_VALUE / ackers);
        int hash = multiple * ackers + chosen[Math.floorMod(high, chosen.length)];
        return (long) high << Integer.SIZE | Integer.toUnsignedLong((hash - HASH_OFFSET) ^ high);
    }
}
