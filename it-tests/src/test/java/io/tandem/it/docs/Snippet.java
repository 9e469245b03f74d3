package io.tandem.it.docs;

import java.net.URI;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.SimpleJavaFileObject;

/**
 * A block of Java as a source file, in which each line has the number that it has on its page.
 *
 * <p>A block that begins with an import and has a {@code main} is a program, and is compiled as it stands. Any other is a
 * fragment, of statements or of methods. It gets {@link #IMPORTS} and {@link #SCOPE}, and whatever a comment above the block
 * declares, as in {@code <!-- given int peer; -->}.
 */
final class Snippet extends SimpleJavaFileObject {
    private static final String IMPORTS = """
        import module java.base;
        import io.tandem.*;
        import io.tandem.Range;
        import io.tandem.cannon.*;
        import io.tandem.values.*;
        import static org.junit.jupiter.api.Assertions.*;
        """;

    /** README.md tells readers of these. */
    private static final String SCOPE = """
        Session session;
        Communicator world;
        int source, tag, count, rows, columns;
        Path path;
        void use(Object... results) {}
        void checkpoint(Communicator ranks) {}
        """;

    private static final String GIVEN = "given ";
    private static final Pattern LEADING_IMPORTS = Pattern.compile("(?:\\s*import [^;]+;)*");
    private static final Pattern PUBLIC_CLASS = Pattern.compile("(?m)^public (?:final )?class (\\w+)");
    private static final Pattern METHOD = Pattern.compile("(?m)^(?!else |try )\\w[\\w<>\\[\\], ]* \\w+\\(.*\\).*\\{$");
    private static final Pattern LOCAL_TYPE = Pattern.compile("(?m)^record .*$");

    private final Page.Block block;
    private final String name;

    Snippet(Page.Block block) {
        this(block, block.toString().replaceAll("\\W", "_"));
    }

    private Snippet(Page.Block block, String name) {
        super(URI.create("page:///_" + name + ".java"), Kind.SOURCE);
        this.block = block;
        this.name = "_" + name;
    }

    Page.Block block() {
        return block;
    }

    boolean isProgram() {
        return block.text().startsWith("import ") && block.text().contains("void main(");
    }

    /** Returns whether it is a program with no class of its own, which then has the {@link #name()} of the file. */
    boolean isCompactProgram() {
        return isProgram() && !PUBLIC_CLASS.matcher(block.text()).find();
    }

    String name() {
        return name;
    }

    @Override
    public String getCharContent(boolean ignoreEncodingErrors) {
        String padding = "\n".repeat(block.line() - 1);
        if (isProgram()) {
            // The package keeps apart the classes of one name on two pages.
            return (isCompactProgram() ? "" : "package " + name + "_;") + padding + block.text();
        }
        Matcher imports = LEADING_IMPORTS.matcher(block.text());
        int bodyStart = imports.lookingAt() ? imports.end() : 0;
        String body = block.text().substring(bodyStart);
        String given = block.note().startsWith(GIVEN) ? block.note().substring(GIVEN.length()) : "";
        boolean hasMethods =
                METHOD.matcher(LOCAL_TYPE.matcher(body).replaceAll("")).find();
        String opening = "class %s_ { %s } class %s extends %s_ { %s %s"
                .formatted(name, SCOPE, name, name, given, hasMethods ? "" : "void fragment() throws Exception {");
        return IMPORTS.replace('\n', ' ')
                + padding
                + block.text().substring(0, bodyStart)
                + opening.replace('\n', ' ')
                + body
                + (hasMethods ? "}" : "}}");
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
        return kind == Kind.SOURCE && !simpleName.endsWith("-info");
    }
}
