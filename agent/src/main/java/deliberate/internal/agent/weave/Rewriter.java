package deliberate.internal.agent.weave;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.Method;

/** Carries out a plan. */
final class Rewriter extends ClassVisitor {
  private final WeavingPlan plan;
  private final WovenMethods sites;
  private final @Nullable WovenMethod everywhere;
  private boolean hasFrames;

  private Rewriter(
      ClassWriter writer, WeavingPlan plan, WovenMethods sites, @Nullable WovenMethod everywhere) {
    super(Opcodes.ASM9, writer);
    this.plan = plan;
    this.sites = sites;
    this.everywhere = everywhere;
  }

  /** With {@code everywhere}, that site goes on each method in place of the planned ones. */
  static byte[] rewrite(WeavingPlan plan, WovenMethods sites, @Nullable WovenMethod everywhere) {
    ClassReader reader = new ClassReader(plan.bytes());
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    reader.accept(new Rewriter(writer, plan, sites, everywhere), ClassReader.EXPAND_FRAMES);
    return writer.toByteArray();
  }

  @Override
  public void visit(
      int version, int access, String name, String signature, String parent, String[] interfaces) {
    int major = version & 0xFFFF;
    hasFrames = major >= Opcodes.V1_6;
    // A class constant needs version 49, which asks nothing else of older code.
    super.visit(
        major < Opcodes.V1_5 ? Opcodes.V1_5 : version, access, name, signature, parent, interfaces);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] thrown) {
    MethodVisitor visitor = super.visitMethod(access, name, descriptor, signature, thrown);
    List<WovenMethod> around =
        everywhere == null
            ? plan.sites.getOrDefault(name + descriptor, List.of())
            : name.charAt(0) == '<' ? List.of() : List.of(everywhere);
    for (WovenMethod site : around) {
      visitor =
          new Around(
              visitor,
              access,
              new Method(name, descriptor),
              Type.getObjectType(plan.className()),
              hasFrames,
              sites.number(site));
    }
    return plan.lambdas.isEmpty() ? visitor : LambdaType.replacing(plan.lambdas, visitor);
  }
}
