package io.tandem;

public record Status(int source, int tag, int bytes) {
    public long count(ElementType type) {
        return bytes / 8;
    }
}
