package deliberate.internal.agent.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.agent.launch.IsolatedLoader;
import deliberate.internal.agent.launch.JarEngineSource;
import deliberate.internal.agent.launch.Launcher;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;

/**
 * Rewrites the agent's jar so that the host sees only the launcher and the API. All else is stored
 * under other names, for {@link IsolatedLoader}. The same input gives the same bytes.
 */
public final class JarPacker {
  private static final String LAUNCH = "deliberate/internal/agent/launch/";
  private static final List<String> API = List.of("deliberate/api/", "deliberate/internal/link/");

  /** These are stored as they are, so that loading them needs no inflating. */
  private static final List<String> ON_EVERY_START =
      List.of("deliberate/", "net/bytebuddy/jar/asm/", "com/fasterxml/jackson/core/");

  private static final String SERVICES = "META-INF/services/";
  private static final Pattern LEGAL =
      Pattern.compile("(?i)(META-INF/)?(.*-)?(LICENSE|NOTICE)[^/]*(?<!\\.class)");
  private static final Pattern LEFT_OUT =
      Pattern.compile(
          "deliberate/internal/agent/packaging/.*|(.*/)?(module|package)-info\\.class|.*\\.proto"
              + "|net/bytebuddy/(agent/|asm/Member|build/|dynamic/scaffold/[a-z]+/|implementation/bind/).*"
              + "|net/jpountz/(xxhash|util/[a-z]+)/.*"
              + "|org/sqlite/native/(FreeBSD|[^/]*/(x86|arm|armv6|armv7|riscv64))/.*"
              + "|META-INF/(services/java\\.(sql\\.Driver|security\\.Provider)|native-image/.*)"
              + "|META-INF/(MANIFEST\\.MF|[^/]*\\.(SF|RSA|DSA|EC)|(versions|maven|proguard)/.*)");

  private final ZipArchiveOutputStream out;
  private final BouncyCastleClasses bouncyCastle;
  private final BundledLibraries libraries = new BundledLibraries();
  private final Set<String> written = new HashSet<>();
  private final Map<String, ByteArrayOutputStream> services = new TreeMap<>();

  private JarPacker(ZipArchiveOutputStream out, List<Path> jars) throws IOException {
    this.out = out;
    bouncyCastle = new BouncyCastleClasses(jars);
  }

  /**
   * Takes the jar to rewrite, the version, our licence, and files that hold the libraries' class
   * paths.
   */
  public static void main(String[] args) throws IOException {
    Path jar = Path.of(args[0]);
    Path packed = jar.resolveSibling(jar.getFileName() + ".packing");
    List<Path> jars = new ArrayList<>(List.of(jar));
    for (String list : List.of(args).subList(3, args.length)) {
      for (String library : Files.readString(Path.of(list)).split(File.pathSeparator, -1)) {
        jars.add(Path.of(library));
      }
    }
    try (ZipArchiveOutputStream out = new ZipArchiveOutputStream(packed)) {
      JarPacker packer = new JarPacker(out, jars);
      packer.store("META-INF/MANIFEST.MF", manifest(args[1]).getBytes(UTF_8));
      packer.store(
          SERVICES + "deliberate.internal.link.EngineSource",
          (JarEngineSource.class.getName() + "\n").getBytes(UTF_8));
      for (Path library : jars) {
        packer.add(library);
      }
      packer.store("META-INF/LICENSE", Files.readAllBytes(Path.of(args[2])));
      packer.store("META-INF/THIRD-PARTY.txt", packer.libraries.notices().getBytes(UTF_8));
      packer.store(
          "META-INF/sbom/deliberate.cdx.json", packer.libraries.sbom(args[1]).getBytes(UTF_8));
      for (var service : packer.services.entrySet()) {
        packer.store(IsolatedLoader.entryName(service.getKey()), service.getValue().toByteArray());
      }
    }
    Files.move(packed, jar, StandardCopyOption.REPLACE_EXISTING);
  }

  private static String manifest(String version) {
    return """
    Manifest-Version: 1.0
    Main-Class: %1$s
    Premain-Class: %1$s
    Add-Opens: jdk.httpserver/sun.net.httpserver
    Agent-Class: %1$s
    Can-Retransform-Classes: true
    Enable-Native-Access: ALL-UNNAMED
    Implementation-Title: Deliberate
    Implementation-Version: %2$s
    """
        .formatted(Launcher.class.getName(), version);
  }

  private void add(Path library) throws IOException {
    try (ZipFile zip = ZipFile.builder().setPath(library).get()) {
      if (zip.getEntry("deliberate/") == null) {
        libraries.add(library);
      }
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        String name = entry.getName();
        if (entry.isDirectory()
            || LEFT_OUT.matcher(name).matches()
            || bouncyCastle.leavesOut(name)) {
          continue;
        }
        if (name.startsWith(SERVICES)) {
          var providers = services.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
          zip.getInputStream(entry).transferTo(providers);
          providers.write('\n');
        } else if (name.startsWith("META-INF/licenses/")) {
          copy(zip, entry, name);
        } else if (LEGAL.matcher(name).matches()) {
          String file = name.substring(name.lastIndexOf('/') + 1);
          copy(zip, entry, "META-INF/licenses/" + library.getFileName() + "/" + file);
        } else {
          if (name.startsWith(LAUNCH) || API.stream().anyMatch(name::startsWith)) {
            copy(zip, entry, name);
          }
          if (!name.startsWith(LAUNCH)) {
            copy(zip, entry, IsolatedLoader.entryName(name));
          }
        }
      }
    }
  }

  /** Copies an entry without compressing it again. As on a class path, the first of a name wins. */
  private void copy(ZipFile zip, ZipArchiveEntry source, String name) throws IOException {
    if (!written.add(name)) {
      return;
    }
    byte[] patched =
        source.getName().endsWith(".class")
            ? LibraryPatcher.patch(zip.getInputStream(source).readAllBytes())
            : null;
    if (patched != null) {
      store(name, patched);
    } else if (ON_EVERY_START.stream().anyMatch(source.getName()::startsWith)) {
      store(name, zip.getInputStream(source).readAllBytes());
    } else {
      ZipArchiveEntry entry = entry(name, source.getMethod());
      entry.setCrc(source.getCrc());
      entry.setSize(source.getSize());
      entry.setCompressedSize(source.getCompressedSize());
      out.addRawArchiveEntry(entry, zip.getRawInputStream(source));
    }
  }

  private void store(String name, byte[] content) throws IOException {
    out.putArchiveEntry(entry(name, ZipEntry.STORED));
    out.write(content);
    out.closeArchiveEntry();
  }

  private static ZipArchiveEntry entry(String name, int method) {
    ZipArchiveEntry entry = new ZipArchiveEntry(name);
    entry.setMethod(method);
    // A zip holds local time, so this gives the same bytes in every zone.
    LocalDateTime noon = LocalDateTime.of(2026, 1, 1, 12, 0);
    entry.setTime(noon.atZone(ZoneId.systemDefault()).toInstant().toEpochMilli());
    return entry;
  }
}
