package deliberate.internal.agent.weave;

import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * The one shape of advice. It adds no field, method or interface, and catches nothing of its own:
 *
 * <pre>
 * Frame frame = Bridge.enter(Owner.class, site, this, args);
 * if (frame.skipped) return frame.result;
 * try { return frame.returned(body); } catch (Throwable t) { throw frame.threw(t); }
 * </pre>
 */
final class Around extends GeneratorAdapter {
  static final String BRIDGE = "deliberate/internal/agent/bridge/Bridge";
  private static final Type FRAME = Type.getObjectType(BRIDGE + "$Frame");
  private static final Type OBJECT = Type.getType(Object.class);
  private static final Method ENTER =
      new Method(
          "enter",
          "(Ljava/lang/Class;ILjava/lang/Object;[Ljava/lang/Object;)" + FRAME.getDescriptor());
  private static final Method RETURNED =
      new Method("returned", "(Ljava/lang/Object;)Ljava/lang/Object;");
  private static final Method THREW =
      new Method("threw", "(Ljava/lang/Throwable;)Ljava/lang/Throwable;");

  private final Type owner;
  private final boolean hasFrames;
  private final int number;
  private final Label body = new Label();
  private int frame;

  Around(MethodVisitor next, int access, Method method, Type owner, boolean hasFrames, int number) {
    super(Opcodes.ASM9, next, access, method.getName(), method.getDescriptor());
    this.owner = owner;
    this.hasFrames = hasFrames;
    this.number = number;
  }

  @Override
  public void visitCode() {
    super.visitCode();
    frame = newLocal(FRAME);
    loadArgArray();
    dup();
    push(owner);
    swap();
    push(number);
    swap();
    if (isStatic()) {
      push((String) null);
    } else {
      loadThis();
    }
    swap();
    invokeStatic(Type.getObjectType(BRIDGE), ENTER);
    storeLocal(frame);
    reloadArguments();
    pop();
    returnIfSkipped();
    mark(body);
  }

  @Override
  public void visitInsn(int opcode) {
    if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
      reportResult();
    }
    super.visitInsn(opcode);
  }

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    Label handler = mark();
    // Declared last, so that the method's own handlers come first.
    mv.visitTryCatchBlock(body, handler, handler, null);
    declareFrame(new Object[0], "java/lang/Throwable");
    loadLocal(frame);
    swap();
    invokeVirtual(FRAME, THREW);
    throwException();
    super.visitMaxs(maxStack, maxLocals);
  }

  private void reloadArguments() {
    Type[] types = getArgumentTypes();
    for (int i = 0; i < types.length; i++) {
      dup();
      push(i);
      arrayLoad(OBJECT);
      unbox(types[i]);
      storeArg(i);
    }
  }

  private void returnIfSkipped() {
    Label run = new Label();
    loadLocal(frame);
    getField(FRAME, "skipped", Type.BOOLEAN_TYPE);
    ifZCmp(EQ, run);
    if (getReturnType().getSort() != Type.VOID) {
      loadLocal(frame);
      getField(FRAME, "result", OBJECT);
      unbox(getReturnType());
    }
    returnValue();
    mark(run);
    declareFrame(parametersInFrame());
    // The body may begin with a frame of its own, and two cannot share an offset.
    mv.visitInsn(Opcodes.NOP);
  }

  private void reportResult() {
    Type type = getReturnType();
    boolean replace = type.getSort() != Type.VOID;
    valueOf(type);
    loadLocal(frame);
    swap();
    invokeVirtual(FRAME, RETURNED);
    if (replace) {
      unbox(type);
    } else {
      pop();
    }
  }

  /** The JDK's boxing constructors are on their way out. */
  @Override
  public void box(Type type) {
    valueOf(type);
  }

  private void declareFrame(Object[] locals, Object... stack) {
    if (hasFrames) {
      visitFrame(Opcodes.F_NEW, locals.length, locals, stack.length, stack);
    }
  }

  private Object[] parametersInFrame() {
    Type[] types = getArgumentTypes();
    int first = isStatic() ? 0 : 1;
    Object[] locals = new Object[first + types.length];
    if (!isStatic()) {
      locals[0] = owner.getInternalName();
    }
    for (int i = 0; i < types.length; i++) {
      locals[first + i] =
          switch (types[i].getSort()) {
            case Type.OBJECT, Type.ARRAY -> types[i].getInternalName();
            case Type.LONG -> Opcodes.LONG;
            case Type.FLOAT -> Opcodes.FLOAT;
            case Type.DOUBLE -> Opcodes.DOUBLE;
            default -> Opcodes.INTEGER;
          };
    }
    return locals;
  }

  private boolean isStatic() {
    return (getAccess() & Opcodes.ACC_STATIC) != 0;
  }
}
