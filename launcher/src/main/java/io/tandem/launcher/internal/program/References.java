package io.tandem.launcher.internal.program;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * What a class file's constant pool names. Every job starts with this, so it does without the JDK's class-file API and the
 * hundreds of classes that this would load.
 *
 * @param classes internal names, and strings that may be a class's name
 * @param members fields and methods
 */
record References(List<String> classes, List<Member> members) {
    record Member(String owner, String name) {}

    private static final int MAGIC = 0xCAFEBABE;
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int STRING = 8;
    private static final int FIELD = 9;
    private static final int INTERFACE_METHOD = 11;
    private static final int METHOD_HANDLE = 15;
    private static final int METHOD_TYPE = 16;
    private static final int MODULE = 19;
    private static final int PACKAGE = 20;

    /** Returns nothing of a damaged file. The rank that loads it says what is wrong. */
    static References in(byte[] classFile) {
        References found = new References(new ArrayList<>(), new ArrayList<>());
        try {
            found.read(new DataInputStream(new ByteArrayInputStream(classFile)));
            return found;
        } catch (IOException | IndexOutOfBoundsException _) {
            return new References(List.of(), List.of());
        }
    }

    private void read(DataInputStream in) throws IOException {
        if (in.readInt() != MAGIC) {
            return;
        }
        in.skipNBytes(Integer.BYTES);
        int count = in.readUnsignedShort();
        int[] tags = new int[count];
        int[] first = new int[count];
        int[] second = new int[count];
        String[] texts = new String[count];
        for (int i = 1; i < count; i++) {
            tags[i] = in.readUnsignedByte();
            switch (tags[i]) {
                case UTF8 -> texts[i] = in.readUTF();
                case LONG, DOUBLE -> {
                    in.skipNBytes(Long.BYTES);
                    i++;
                }
                case CLASS, STRING, METHOD_TYPE, MODULE, PACKAGE -> first[i] = in.readUnsignedShort();
                case METHOD_HANDLE -> in.skipNBytes(3);
                default -> {
                    first[i] = in.readUnsignedShort();
                    second[i] = in.readUnsignedShort();
                }
            }
        }
        for (int i = 1; i < count; i++) {
            if (tags[i] == CLASS || tags[i] == STRING) {
                classes.add(String.valueOf(texts[first[i]]).replace('.', '/'));
            } else if (tags[i] >= FIELD && tags[i] <= INTERFACE_METHOD) {
                members.add(
                        new Member(String.valueOf(texts[first[first[i]]]), String.valueOf(texts[first[second[i]]])));
            }
        }
    }
}
