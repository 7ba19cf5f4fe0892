package deliberate.internal.agent.packaging;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.commons.ClassRemapper;
import net.bytebuddy.jar.asm.commons.Remapper;

/** The small part of Bouncy Castle that our classes name, directly or through others. */
final class BouncyCastleClasses {
  private static final String PACKAGE = "org/bouncycastle/";

  private final Set<String> needed = new HashSet<>();

  BouncyCastleClasses(List<Path> jars) throws IOException {
    Map<String, byte[]> library = new HashMap<>();
    Deque<byte[]> toRead = new ArrayDeque<>();
    for (Path jar : jars) {
      try (ZipFile zip = new ZipFile(jar.toFile())) {
        for (ZipEntry entry : Collections.list(zip.entries())) {
          String name = entry.getName();
          if (name.startsWith(PACKAGE)) {
            library.put(name, zip.getInputStream(entry).readAllBytes());
          } else if (name.startsWith("deliberate/") && name.endsWith(".class")) {
            toRead.add(zip.getInputStream(entry).readAllBytes());
          }
        }
      }
    }
    Remapper collector =
        new Remapper(Opcodes.ASM9) {
          @Override
          public String map(String type) {
            byte[] named = library.get(type + ".class");
            if (named != null && needed.add(type + ".class")) {
              toRead.add(named);
            }
            return type;
          }
        };
    for (byte[] type = toRead.poll(); type != null; type = toRead.poll()) {
      if (new String(type, ISO_8859_1).contains(PACKAGE)) {
        new ClassReader(type).accept(new ClassRemapper(new ClassWriter(0), collector), 0);
      }
    }
  }

  boolean leavesOut(String entryName) {
    return entryName.startsWith(PACKAGE) && !needed.contains(entryName);
  }
}
