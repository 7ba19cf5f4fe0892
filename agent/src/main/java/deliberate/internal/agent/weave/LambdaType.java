package deliberate.internal.agent.weave;

import deliberate.internal.agent.bridge.Bridge;
import java.util.HashSet;
import java.util.Set;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** A kind of lambda or method reference: the interface that it implements, and its method. */
public record LambdaType(String type, String method) {
  private static final int INVOKE_DYNAMIC_TAG = 18;

  /** Read from the constant pool, so that no code is parsed. It may list other dynamic calls. */
  public static Set<LambdaType> madeBy(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    char[] buffer = new char[reader.getMaxStringLength()];
    Set<LambdaType> lambdas = new HashSet<>();
    for (int item = 1; item < reader.getItemCount(); item++) {
      int at = reader.getItem(item);
      if (at > 0 && reader.readByte(at - 1) == INVOKE_DYNAMIC_TAG) {
        int nameAndType = reader.getItem(reader.readUnsignedShort(at + 2));
        lambdas.add(
            of(reader.readUTF8(nameAndType, buffer), reader.readUTF8(nameAndType + 2, buffer)));
      }
    }
    return lambdas;
  }

  /** Passes each such lambda through the bridge as it is made. */
  static MethodVisitor replacing(Set<LambdaType> lambdas, MethodVisitor next) {
    return new MethodVisitor(Opcodes.ASM9, next) {
      @Override
      public void visitInvokeDynamicInsn(
          String name, String descriptor, Handle factory, Object... constants) {
        super.visitInvokeDynamicInsn(name, descriptor, factory, constants);
        LambdaType made = of(name, descriptor);
        if (factory.getOwner().equals("java/lang/invoke/LambdaMetafactory")
            && lambdas.contains(made)) {
          visitMethodInsn(
              Opcodes.INVOKESTATIC,
              Type.getInternalName(Bridge.class),
              "guardable",
              "(Ljava/lang/Object;)Ljava/lang/Object;",
              false);
          visitTypeInsn(Opcodes.CHECKCAST, made.type);
        }
      }
    };
  }

  private static LambdaType of(String name, String descriptor) {
    return new LambdaType(Type.getReturnType(descriptor).getInternalName(), name);
  }

  // Written out: the generated ones link a call site, which is unsafe while a class is loading.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LambdaType lambda
        && type.equals(lambda.type)
        && method.equals(lambda.method);
  }

  @Override
  public int hashCode() {
    return 31 * type.hashCode() + method.hashCode();
  }
}
