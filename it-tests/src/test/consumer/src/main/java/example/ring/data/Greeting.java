package example.ring.data;

/** Not a record, so that it has to be made without a constructor. */
public final class Greeting {
    private final String text;

    public Greeting(String text) {
        this.text = text;
    }

    @Override
    public String toString() {
        return text;
    }
}
