package io.tandem.internal.exit;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The place in a method's bytecode at which a stack frame stands, and where control can go from there. */
final class CallSite {
    private final CodeAttribute code;
    private final @Nullable Instruction[] instructions;
    private final int position;

    /** What control reaches from some place if nothing more is thrown. */
    private record Reach(BitSet positions, boolean returns, boolean rethrows) {}

    private CallSite(CodeAttribute code, int position) {
        this.code = code;
        this.position = position;
        instructions = new Instruction[code.codeLength()];
        int next = 0;
        for (CodeElement element : code) {
            if (element instanceof Instruction instruction) {
                instructions[next] = instruction;
                next += instruction.sizeInBytes();
            }
        }
    }

    /** Returns null if the class file is not to be had, or is not the code that runs, as after an agent's changes. */
    static @Nullable CallSite of(StackWalker.StackFrame frame) {
        String file = "/" + frame.getClassName().replace('.', '/') + ".class";
        try (InputStream bytes = frame.getDeclaringClass().getResourceAsStream(file)) {
            List<MethodModel> methods = bytes == null
                    ? List.of()
                    : ClassFile.of().parse(bytes.readAllBytes()).methods();
            for (MethodModel method : methods) {
                if (method.methodName().equalsString(frame.getMethodName())
                        && method.methodType().equalsString(frame.getDescriptor())
                        && method.code().orElse(null) instanceof CodeAttribute code) {
                    CallSite site = new CallSite(code, frame.getByteCodeIndex());
                    return site.isCall() ? site : null;
                }
            }
            return null;
        } catch (IOException | IllegalArgumentException _) {
            return null;
        }
    }

    boolean isInHandler() {
        return !reachFrom(0).positions().get(position);
    }

    /** Returns whether all ways from here end in a throw, without coming back to the method's ordinary code. */
    boolean canOnlyRethrow() {
        Reach reach = reachFrom(position);
        return reach.rethrows()
                && !reach.returns()
                && !reach.positions().intersects(reachFrom(0).positions());
    }

    private boolean isCall() {
        Instruction instruction = position >= 0 && position < instructions.length ? instructions[position] : null;
        return instruction != null && instruction.opcode().kind() == Opcode.Kind.INVOKE;
    }

    private Reach reachFrom(int start) {
        BitSet seen = new BitSet();
        boolean returns = false;
        boolean rethrows = false;
        for (ArrayDeque<Integer> open = new ArrayDeque<>(List.of(start)); !open.isEmpty(); ) {
            int at = open.pop();
            Instruction instruction = instructions[at];
            if (instruction != null && !seen.get(at)) {
                seen.set(at);
                returns |= instruction instanceof ReturnInstruction;
                rethrows |= instruction instanceof ThrowInstruction;
                open.addAll(successors(instruction, at + instruction.sizeInBytes()));
            }
        }
        return new Reach(seen, returns, rethrows);
    }

    @SuppressWarnings("IfChainToSwitch") // A pattern switch would cost every MPI.Finalize a bootstrap.
    private List<Integer> successors(Instruction instruction, int next) {
        if (instruction instanceof BranchInstruction branch) {
            int target = code.labelToBci(branch.target());
            boolean always = branch.opcode() == Opcode.GOTO || branch.opcode() == Opcode.GOTO_W;
            return always ? List.of(target) : List.of(target, next);
        } else if (instruction instanceof TableSwitchInstruction table) {
            return targets(table.cases(), code.labelToBci(table.defaultTarget()));
        } else if (instruction instanceof LookupSwitchInstruction lookup) {
            return targets(lookup.cases(), code.labelToBci(lookup.defaultTarget()));
        }
        return instruction instanceof ReturnInstruction || instruction instanceof ThrowInstruction
                ? List.of()
                : List.of(next);
    }

    private List<Integer> targets(List<SwitchCase> cases, int otherwise) {
        List<Integer> targets = new ArrayList<>(List.of(otherwise));
        for (SwitchCase option : cases) {
            targets.add(code.labelToBci(option.target()));
        }
        return targets;
    }
}
