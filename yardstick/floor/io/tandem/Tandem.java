package io.tandem;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;

public final class Tandem {
    public static Session open() {
        int rank = Integer.getInteger("rank"), size = Integer.getInteger("size");
        try (RandomAccessFile file = new RandomAccessFile(System.getProperty("rings"), "rw")) {
            var rings =
                    file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, (long) size * size * Communicator.RING);
            return new Session(new Communicator(rings, rank, size, Boolean.getBoolean("crowded")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
