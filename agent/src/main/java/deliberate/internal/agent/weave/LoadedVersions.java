package deliberate.internal.agent.weave;

import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Which release of a framework each of the host's loaders has. Finding out searches its jars. */
final class LoadedVersions {
  private final Map<ClassLoader, Map<String, String>> byLoader = new WeakHashMap<>();

  String of(Framework framework, @Nullable ClassLoader loader) {
    if (loader == null) {
      return SupportedVersions.UNKNOWN;
    }
    Map<String, String> known = knownTo(loader);
    String version = known.get(framework.name());
    if (version == null) {
      // Under no lock of ours, since the loader may take its own.
      version = framework.versions().foundBy(loader, framework.hookPoints());
      known.put(framework.name(), version);
    }
    return version;
  }

  private synchronized Map<String, String> knownTo(ClassLoader loader) {
    byLoader.putIfAbsent(loader, new ConcurrentHashMap<>());
    return byLoader.getOrDefault(loader, Map.of());
  }
}
