package deliberate.internal.agent.weave;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads the host's class files. A class cannot be loaded while another is being transformed. */
public final class ClassFiles {
  private final Map<@Nullable ClassLoader, SoftReference<Map<String, Optional<ClassOutline>>>>
      outlines = new WeakHashMap<>();

  /** A class and all its supertypes but the JDK's own, nearest first. */
  public record Hierarchy(List<ClassOutline> classes, Set<String> names, boolean complete) {}

  public static byte @Nullable [] bytes(String name, @Nullable ClassLoader loader) {
    try (InputStream in = loader == null ? null : loader.getResourceAsStream(name + ".class")) {
      return in == null ? null : in.readAllBytes();
    } catch (IOException unreadable) {
      return null;
    }
  }

  public @Nullable ClassOutline outline(String name, @Nullable ClassLoader loader) {
    Map<String, Optional<ClassOutline>> known = known(loader);
    Optional<ClassOutline> outline = known.get(name);
    if (outline == null) {
      byte[] bytes = bytes(name, loader);
      outline = Optional.ofNullable(bytes == null ? null : ClassOutline.read(bytes));
      known.put(name, outline);
    }
    return outline.orElse(null);
  }

  public Hierarchy hierarchy(ClassOutline start, @Nullable ClassLoader loader) {
    List<ClassOutline> classes = new ArrayList<>(List.of(start));
    Set<String> names = new HashSet<>(List.of(start.name()));
    boolean complete = true;
    for (int next = 0; next < classes.size(); next++) {
      for (String supertype : classes.get(next).supertypes()) {
        if (names.add(supertype) && !supertype.startsWith("java/")) {
          ClassOutline outline = outline(supertype, loader);
          complete &= outline != null;
          if (outline != null) {
            classes.add(outline);
          }
        }
      }
    }
    return new Hierarchy(classes, names, complete);
  }

  private synchronized Map<String, Optional<ClassOutline>> known(@Nullable ClassLoader loader) {
    SoftReference<Map<String, Optional<ClassOutline>>> reference = outlines.get(loader);
    Map<String, Optional<ClassOutline>> known = reference == null ? null : reference.get();
    if (known == null) {
      known = new ConcurrentHashMap<>();
      outlines.put(loader, new SoftReference<>(known));
    }
    return known;
  }
}
