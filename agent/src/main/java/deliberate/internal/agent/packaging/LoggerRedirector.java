package deliberate.internal.agent.packaging;

import deliberate.internal.agent.quiet.QuietLogger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.jar.asm.commons.ClassRemapper;
import net.bytebuddy.jar.asm.commons.Remapper;
import org.jspecify.annotations.Nullable;

/** Points a library's uses of the JDK's logger at {@link QuietLogger}. */
final class LoggerRedirector extends Remapper {
  private static final String LOGGER = "java/util/logging/Logger";
  private static final String QUIET = Type.getInternalName(QuietLogger.class);

  private LoggerRedirector() {
    super(Opcodes.ASM9);
  }

  /** Null if the class does not log that way. */
  static byte @Nullable [] silence(byte[] classFile) {
    if (!new String(classFile, StandardCharsets.ISO_8859_1).contains(LOGGER)) {
      return null;
    }
    ClassWriter writer = new ClassWriter(0);
    new ClassReader(classFile).accept(new ClassRemapper(writer, new LoggerRedirector()), 0);
    return writer.toByteArray();
  }

  @Override
  public String map(String internalName) {
    return internalName.equals(LOGGER) ? QUIET : internalName;
  }

  /** Fails the build if a library's new version calls a method that the stand-in lacks. */
  @Override
  public String mapMethodName(String owner, String name, String descriptor) {
    String wanted = name + mapMethodDesc(descriptor);
    if (owner.equals(LOGGER)
        && Arrays.stream(QuietLogger.class.getMethods())
            .noneMatch(
                method -> wanted.equals(method.getName() + Type.getMethodDescriptor(method)))) {
      throw new IllegalStateException("add " + wanted + " to " + QUIET);
    }
    return name;
  }
}
