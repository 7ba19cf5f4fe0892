package deliberate.internal.agent.weave;

import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.scaffold.TypeInitializer;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.auxiliary.AuxiliaryType;
import net.bytebuddy.implementation.bytecode.assign.Assigner;
import net.bytebuddy.implementation.bytecode.constant.IntegerConstant;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.pool.TypePool;

/**
 * Carries out a plan, with {@link HookAdvice}. Byte Buddy is told of each type by its name alone.
 * So it asks nothing of the host's loaders, and a signature may name a class that has no file.
 */
final class ClassRewriter extends ClassVisitor {
  private static final Advice ADVICE =
      Advice.withCustomMapping()
          .bind(HookAdvice.MethodNumber.class, new NumberConstant())
          .to(HookAdvice.class);

  private final WeavingPlan plan;
  private final WovenMethods wovenMethods;
  private final TypeDescription owner;
  private final Implementation.Context context;

  private ClassRewriter(ClassWriter writer, WeavingPlan plan, WovenMethods wovenMethods) {
    super(Opcodes.ASM9, writer);
    this.plan = plan;
    this.wovenMethods = wovenMethods;
    owner = describe(Type.getObjectType(plan.className()));
    ClassFileVersion version = ClassFileVersion.ofClassFile(plan.bytes());
    // This context refuses to add a member, which a loaded class could not take.
    context =
        Implementation.Context.Disabled.Factory.INSTANCE.make(
            owner,
            new AuxiliaryType.NamingStrategy.Suffixing("unused"),
            TypeInitializer.None.INSTANCE,
            version,
            version);
  }

  /** One at a time: two threads that initialise Byte Buddy's classes could wait for each other. */
  static synchronized byte[] rewrite(WeavingPlan plan, WovenMethods wovenMethods) {
    ClassReader reader = new ClassReader(plan.bytes());
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(new ClassRewriter(writer, plan, wovenMethods), 0);
    return writer.toByteArray();
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] thrown) {
    MethodVisitor visitor = super.visitMethod(access, name, descriptor, signature, thrown);
    for (WovenMethod woven : plan.wovenInto(name, descriptor)) {
      MethodDescription method =
          new NumberedMethod(owner, token(access, name, descriptor), wovenMethods.number(woven));
      visitor = ADVICE.wrap(owner, method, visitor, context, TypePool.Empty.INSTANCE, 0, 0);
    }
    return plan.lambdas.isEmpty() ? visitor : LambdaType.replacing(plan.lambdas, visitor);
  }

  private static MethodDescription.Token token(int access, String name, String descriptor) {
    List<TypeDescription.Generic> parameters = new ArrayList<>();
    for (Type parameter : Type.getArgumentTypes(descriptor)) {
      parameters.add(describe(parameter).asGenericType());
    }
    return new MethodDescription.Token(
        name, access, describe(Type.getReturnType(descriptor)).asGenericType(), parameters);
  }

  private static TypeDescription describe(Type type) {
    if (type.getSort() < Type.ARRAY) {
      return TypeDescription.ForLoadedType.of(
          MethodType.fromMethodDescriptorString("()" + type, null).returnType());
    }
    return new TypeDescription.Latent(
        type.getInternalName().replace('/', '.'),
        Opcodes.ACC_PUBLIC,
        TypeDescription.ForLoadedType.of(Object.class).asGenericType());
  }

  private static final class NumberedMethod extends MethodDescription.Latent {
    private final int number;

    NumberedMethod(TypeDescription owner, MethodDescription.Token token, int number) {
      super(owner, token);
      this.number = number;
    }
  }

  private static final class NumberConstant implements Advice.OffsetMapping {
    @Override
    public Target resolve(
        TypeDescription owner,
        MethodDescription method,
        Assigner assigner,
        Advice.ArgumentHandler arguments,
        Sort sort) {
      return new Target.ForStackManipulation(
          IntegerConstant.forValue(((NumberedMethod) method).number));
    }
  }
}
