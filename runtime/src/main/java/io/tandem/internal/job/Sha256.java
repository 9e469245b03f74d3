package io.tandem.internal.job;

import static java.lang.Integer.rotateRight;

import java.nio.ByteBuffer;

/**
 * SHA-256, as FIPS 180-4 defines it. Starting the JDK's security providers costs each rank 25 ms of processor time for
 * a digest and 70 ms for an HMAC, which is more than the rest of joining a job.
 */
final class Sha256 {
    static final int BLOCK_BYTES = 64;
    static final int DIGEST_BYTES = 32;

    private static final int ROUNDS = 64;
    private static final int[] INITIAL_STATE = rootsOfPrimes(8, 2);
    private static final int[] ROUND_CONSTANTS = rootsOfPrimes(ROUNDS, 3);

    private Sha256() {}

    /** Returns the digest of two arrays, one after the other. */
    static byte[] digest(byte[] head, byte[] tail) {
        int length = head.length + tail.length;
        ByteBuffer message = ByteBuffer.allocate(Math.ceilDiv(length + 1 + Long.BYTES, BLOCK_BYTES) * BLOCK_BYTES);
        message.put(head).put(tail).put((byte) 0x80);
        message.putLong(message.capacity() - Long.BYTES, (long) length * Byte.SIZE)
                .rewind();
        int[] state = INITIAL_STATE.clone();
        while (message.hasRemaining()) {
            absorbBlock(message, state);
        }
        ByteBuffer digest = ByteBuffer.allocate(DIGEST_BYTES);
        for (int word : state) {
            digest.putInt(word);
        }
        return digest.array();
    }

    private static void absorbBlock(ByteBuffer message, int[] state) {
        int[] w = new int[ROUNDS];
        int[] v = state.clone();
        for (int t = 0; t < ROUNDS; t++) {
            w[t] = t < 16
                    ? message.getInt()
                    : w[t - 16] + smallSigma(w[t - 15], 7, 18, 3) + w[t - 7] + smallSigma(w[t - 2], 17, 19, 10);
            int choice = (v[4] & v[5]) ^ (~v[4] & v[6]);
            int majority = (v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]);
            int t1 = v[7] + bigSigma(v[4], 6, 11, 25) + choice + ROUND_CONSTANTS[t] + w[t];
            int t2 = bigSigma(v[0], 2, 13, 22) + majority;
            System.arraycopy(v, 0, v, 1, 7);
            v[4] += t1;
            v[0] = t1 + t2;
        }
        for (int i = 0; i < state.length; i++) {
            state[i] += v[i];
        }
    }

    private static int smallSigma(int x, int first, int second, int shift) {
        return rotateRight(x, first) ^ rotateRight(x, second) ^ (x >>> shift);
    }

    private static int bigSigma(int x, int first, int second, int third) {
        return rotateRight(x, first) ^ rotateRight(x, second) ^ rotateRight(x, third);
    }

    /** Returns the first 32 bits after the point of the square or cube roots of the first primes. */
    private static int[] rootsOfPrimes(int count, int degree) {
        int[] words = new int[count];
        for (int candidate = 2, found = 0; found < count; candidate++) {
            int divisor = 2;
            while (divisor * divisor <= candidate && candidate % divisor != 0) {
                divisor++;
            }
            if (divisor * divisor > candidate) {
                double root = degree == 2 ? StrictMath.sqrt(candidate) : StrictMath.cbrt(candidate);
                words[found++] = (int) (long) (root * 0x1p32);
            }
        }
        return words;
    }
}
