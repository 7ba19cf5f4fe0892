package deliberate.internal.agent.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.journal.format.Sha256;
import deliberate.internal.json.Json;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The third-party libraries in the jar, as notices for people and as a CycloneDX SBOM. */
final class BundledLibraries {
  private static final String APACHE = "Apache-2.0";
  private static final String BSD_3 = "BSD-3-Clause";

  /** {@code copyright} is for a licence that asks for it, where the library's jar has no copy. */
  private record Terms(String group, String licence, String copyright) {
    Terms(String group, String licence) {
      this(group, licence, "");
    }
  }

  private static final List<Terms> TERMS =
      List.of(
          new Terms("at.yawk.lz4", APACHE),
          new Terms("com.fasterxml.jackson.core", APACHE),
          new Terms("com.github.stephenc.jcip", APACHE),
          new Terms("com.google.auto.value", APACHE),
          new Terms("com.google.errorprone", APACHE),
          new Terms("com.google.guava", APACHE),
          new Terms("com.google.j2objc", APACHE),
          new Terms("com.google.protobuf", BSD_3, "Copyright 2008 Google Inc."),
          new Terms("com.google.re2j", BSD_3, "Copyright (c) 2009 The Go Authors."),
          new Terms("com.nimbusds", APACHE),
          new Terms("com.zaxxer", APACHE),
          new Terms("dev.cel", APACHE),
          new Terms("gg.jte", APACHE),
          new Terms("info.picocli", APACHE),
          new Terms("net.bytebuddy", APACHE),
          new Terms("net.minidev", APACHE),
          new Terms("org.antlr", BSD_3, "Copyright (c) 2012-2022 The ANTLR Project."),
          new Terms("org.bouncycastle", "MIT"),
          new Terms("org.checkerframework", "MIT"),
          new Terms("org.ow2.asm", BSD_3, "Copyright (c) 2000-2011 INRIA, France Telecom."),
          new Terms("org.postgresql", "BSD-2-Clause"),
          new Terms("org.slf4j", "MIT"),
          new Terms("org.threeten", BSD_3),
          new Terms("org.xerial", APACHE),
          new Terms("org.yaml", APACHE));

  private record Library(Terms terms, String name, String version, String sha256) {}

  private final Map<String, Library> libraries = new TreeMap<>();

  /** Takes a jar where a Maven repository keeps it, which gives its coordinates. */
  void add(Path jar) throws IOException {
    String name = jar.getName(jar.getNameCount() - 3).toString();
    String version = jar.getName(jar.getNameCount() - 2).toString();
    Path folder = jar.subpath(0, jar.getNameCount() - 3);
    String unknown = jar + ": its licence is not known; add it to BundledLibraries.TERMS";
    Terms terms =
        TERMS.stream()
            .filter(known -> folder.endsWith(known.group().replace('.', File.separatorChar)))
            .findFirst()
            .orElseThrow(() -> new IOException(unknown));
    libraries.put(
        terms.group() + ":" + name + ":" + version,
        new Library(terms, name, version, Sha256.hex(Files.readAllBytes(jar))));
  }

  String notices() throws IOException {
    StringBuilder list = new StringBuilder();
    libraries.forEach(
        (coordinates, library) -> {
          list.append(coordinates).append("  ").append(library.terms().licence()).append('\n');
          if (!library.terms().copyright().isEmpty()) {
            list.append("  ").append(library.terms().copyright()).append(" All rights reserved.\n");
          }
        });
    try (InputStream form = BundledLibraries.class.getResourceAsStream("THIRD-PARTY.txt")) {
      return new String(Objects.requireNonNull(form).readAllBytes(), UTF_8).formatted(list);
    }
  }

  /** It has no timestamp or serial number, which would differ between builds. */
  String sbom(String version) {
    Map<String, Object> product = component("application", "deliberate", "agent", version, APACHE);
    Map<String, Object> bom = new LinkedHashMap<>();
    bom.put("bomFormat", "CycloneDX");
    bom.put("specVersion", "1.6");
    bom.put("version", 1);
    bom.put("metadata", Map.of("component", product));
    bom.put("components", libraries.values().stream().map(BundledLibraries::component).toList());
    return Json.write(bom) + "\n";
  }

  private static Map<String, Object> component(Library library) {
    Terms terms = library.terms();
    Map<String, Object> component =
        component("library", terms.group(), library.name(), library.version(), terms.licence());
    component.put("hashes", List.of(Json.object("alg", "SHA-256", "content", library.sha256())));
    return component;
  }

  private static Map<String, Object> component(
      String type, String group, String name, String version, String licence) {
    return Json.object(
        "type", type,
        "group", group,
        "name", name,
        "version", version,
        "purl", "pkg:maven/" + group + "/" + name + "@" + version,
        "licenses", List.of(Map.of("license", Map.of("id", licence))));
  }
}
