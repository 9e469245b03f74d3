package io.tandem.internal.drive;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.function.LongConsumer;

/**
 * Has a thread's stack overflow before the thread enters the engine, and not inside it, where that would leave the state
 * of all threads half changed. The test is a call of a method with thousands of local variables, which takes a few stores
 * once it is compiled. Java source cannot declare so many in a line, so the method is generated.
 *
 * <p>Pass a number that is never negative but that the JIT cannot know. For the branch that it then has to keep, it
 * checks that the stack has room for the interpreter's frame.
 */
final class Headroom {
    static final LongConsumer TO_WAIT = probeOf(16 * 1024);

    /** More, so that a call which has started its operation can also wait for it. */
    static final LongConsumer TO_START = probeOf(20 * 1024);

    private Headroom() {}

    private static LongConsumer probeOf(int stackBytes) {
        byte[] probe = ClassFile.of()
                .build(
                        ClassDesc.of(Headroom.class.getName() + "Probe"),
                        type -> type.withInterfaceSymbols(ClassDesc.of(LongConsumer.class.getName()))
                                .withMethodBody(
                                        INIT_NAME,
                                        MTD_void,
                                        ClassFile.ACC_PUBLIC,
                                        code -> code.aload(0)
                                                .invokespecial(CD_Object, INIT_NAME, MTD_void)
                                                .return_())
                                .withMethodBody(
                                        "accept",
                                        MethodTypeDesc.of(CD_void, CD_long),
                                        ClassFile.ACC_PUBLIC,
                                        code -> body(code, stackBytes / Long.BYTES)));
        try {
            return (LongConsumer) MethodHandles.lookup()
                    .defineHiddenClass(probe, true)
                    .lookupClass()
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the stack probe cannot be made", e);
        }
    }

    /** {@code if (number < 0) { int last = 0; throw null; }} */
    private static void body(CodeBuilder code, int lastLocal) {
        code.lload(1).lconst_0().lcmp();
        code.ifThen(
                Opcode.IFLT,
                then -> then.iconst_0().istore(lastLocal).aconst_null().athrow());
        code.return_();
    }
}
