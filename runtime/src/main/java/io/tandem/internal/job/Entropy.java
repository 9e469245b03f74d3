package io.tandem.internal.job;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Unpredictable bytes, straight from the kernel where possible: a first {@link SecureRandom} costs about 30 ms. */
final class Entropy {
    private Entropy() {}

    static byte[] bytes(int count) {
        try (InputStream kernel = new FileInputStream("/dev/urandom")) {
            return kernel.readNBytes(count);
        } catch (IOException noSuchDevice) {
            byte[] bytes = new byte[count];
            new SecureRandom().nextBytes(bytes);
            return bytes;
        }
    }

    static String hex(int bytes) {
        return HexFormat.of().formatHex(bytes(bytes));
    }
}
