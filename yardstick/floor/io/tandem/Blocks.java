package io.tandem;

public record Blocks(Span span, int[] ends) {
    public static Blocks of(Span span, int[] counts) {
        int[] ends = new int[counts.length + 1];
        for (int i = 0; i < counts.length; i++) ends[i + 1] = ends[i] + counts[i];
        return new Blocks(span, ends);
    }

    Span block(int peer) {
        return span.slice(ends[peer], ends[peer + 1] - ends[peer]);
    }
}
