package deliberate.internal.agent.packaging;

import deliberate.internal.agent.quiet.QuietLogger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Pattern;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.jar.asm.commons.ClassRemapper;
import net.bytebuddy.jar.asm.commons.Remapper;
import org.jspecify.annotations.Nullable;

/**
 * Parts a library from what belongs to the host. Its uses of the JDK's logger go to {@link
 * QuietLogger}, and Byte Buddy's system properties get other names.
 */
final class LibraryPatcher extends Remapper {
  private static final String LOGGER = "java/util/logging/Logger";
  private static final String QUIET = Type.getInternalName(QuietLogger.class);

  private static final Pattern PROPERTY = Pattern.compile("net\\.bytebuddy\\.[a-z]+");

  private LibraryPatcher() {
    super(Opcodes.ASM9);
  }

  /** Null if the class needs no change. */
  static byte @Nullable [] patch(byte[] classFile) {
    String text = new String(classFile, StandardCharsets.ISO_8859_1);
    if (!text.contains(LOGGER) && !PROPERTY.matcher(text).find()) {
      return null;
    }
    ClassWriter writer = new ClassWriter(0);
    new ClassReader(classFile).accept(new ClassRemapper(writer, new LibraryPatcher()), 0);
    return writer.toByteArray();
  }

  @Override
  public String map(String internalName) {
    return internalName.equals(LOGGER) ? QUIET : internalName;
  }

  @Override
  public Object mapValue(Object value) {
    return value instanceof String text && PROPERTY.matcher(text).matches()
        ? "deliberate.internal." + text
        : super.mapValue(value);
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
