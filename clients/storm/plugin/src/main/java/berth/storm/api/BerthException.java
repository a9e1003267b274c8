package berth.storm.api;

/** Berth could not be reached, refused a request or gave an answer that makes no sense. */
public final class BerthException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;

    public BerthException(String message) {
        this(message, 0);
    }

    /** `status` is that of the HTTP answer. */
    public BerthException(String message, int status) {
        super(message);
        this.status = status;
    }

    boolean isNotFound() {
        return status == 404;
    }

    /** Berth works, and found fault with what the request held. */
    public boolean isRefusal() {
        return status == 422;
    }
}
