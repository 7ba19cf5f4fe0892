package deliberate.internal.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Forks JVMs in one working folder: under the built jar, unless told otherwise. */
public final class Jvm {
  public static final Path ROOT = Path.of(System.getProperty("deliberate.root", "."));
  public static final Path JAR =
      ROOT.resolve(System.getProperty("deliberate.jar", "agent/target/deliberate.jar"));

  private static final long TIMEOUT_SECONDS = 600;

  private final Path folder;
  private final List<String> options = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private List<String> agent = List.of("-javaagent:" + JAR);
  private String classPath = System.getProperty("java.class.path");
  private Jdk jdk = Jdk.current();

  /** A process that has ended. */
  public record Result(int exit, String out, String err) {
    /** Throws, with the process's output, unless it exited with 0. */
    public Result ok() {
      if (exit != 0) {
        throw new AssertionError("exit " + exit + "\n" + out + "\n" + err);
      }
      return this;
    }
  }

  /** A process that may still be running. Closing it kills it. */
  public record Running(Process process, Path out, Path err) implements AutoCloseable {
    public Result await() {
      try {
        if (!process.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
          close();
          throw new AssertionError("it did not end:\n" + read(out) + "\n" + read(err));
        }
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
      return new Result(process.exitValue(), read(out), read(err));
    }

    /** Waits until stdout or stderr has this text, and returns both. */
    public String awaitOutput(String text) throws InterruptedException {
      long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(TIMEOUT_SECONDS);
      while (true) {
        boolean alive = process.isAlive();
        String output = read(out) + read(err);
        if (output.contains(text)) {
          return output;
        }
        if (!alive || System.nanoTime() - deadline > 0) {
          throw new AssertionError("it never printed " + text + ":\n" + output);
        }
        process.waitFor(20, TimeUnit.MILLISECONDS);
      }
    }

    @Override
    public void close() {
      process.destroyForcibly().onExit().join();
    }
  }

  private Jvm(Path folder) {
    this.folder = folder;
  }

  public static Jvm in(Path folder) {
    try {
      return new Jvm(Files.createDirectories(folder));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The version of the Maven artifact with this id that is on the test's class path. */
  public static String release(String artifactId) {
    return Pattern.compile("/" + Pattern.quote(artifactId) + "-(\\d[^/]*?)\\.jar")
        .matcher(System.getProperty("java.class.path"))
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }

  public Path folder() {
    return folder;
  }

  /** Writes {@code deliberate.yaml} in the working folder. */
  public Jvm config(String yaml) {
    try {
      Files.writeString(folder.resolve("deliberate.yaml"), yaml);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return this;
  }

  /** Adds the four tools of a {@link Shop}, as methods of this class, to the config. */
  public Jvm guarding(String className) {
    StringBuilder yaml =
        new StringBuilder(read(folder.resolve("deliberate.yaml")) + "\nmethods:\n");
    for (String tool : List.of("refund", "wipe", "ping", "explode")) {
      yaml.append("  - {class: %s, method: %s}\n".formatted(className, tool));
    }
    return config(yaml.toString());
  }

  public Jvm on(Jdk jdk) {
    this.jdk = jdk;
    return this;
  }

  /** Uses these flags in place of the usual {@code -javaagent}; none means no agent. */
  public Jvm agents(String... flags) {
    agent = List.of(flags);
    return this;
  }

  /** Uses a jar whose gate has one more step, which puts every result in capitals. */
  public Jvm withCapitalsStep() {
    return agents("-javaagent:" + RecipeJar.get()).options("-Ddeliberate.jar=" + RecipeJar.get());
  }

  /** The default is the test's own. */
  public Jvm classPath(String classPath) {
    this.classPath = classPath;
    return this;
  }

  public Jvm options(String... flags) {
    options.addAll(List.of(flags));
    return this;
  }

  public Jvm environment(String name, String value) {
    environment.put(name, value);
    return this;
  }

  public Result run(Class<?> main, String... args) {
    return start(main, args).await();
  }

  public Running start(Class<?> main, String... args) {
    return startWith(List.of("-cp", classPath, main.getName()), args);
  }

  /** Starts under the agent with other words for what to run, such as {@code -jar app.jar}. */
  public Running startWith(List<String> target, String... args) {
    List<String> words = new ArrayList<>(agent);
    words.addAll(target);
    return launch(words, args);
  }

  /** Runs {@code java -jar deliberate.jar}. */
  public Result cli(String... args) {
    return startCli(args).await();
  }

  public Running startCli(String... args) {
    return launch(List.of("-jar", JAR.toString()), args);
  }

  /** What has been written under the default {@code dir}. */
  public Records records() {
    return Records.in(folder.resolve(".deliberate"));
  }

  /** Throws unless every run passes {@code validate}. */
  public void validateAll() {
    List<String> args = new ArrayList<>(List.of("validate"));
    records().files().forEach(file -> args.add(file.toString()));
    cli(args.toArray(new String[0])).ok();
  }

  private Running launch(List<String> words, String... args) {
    List<String> command = new ArrayList<>();
    command.add(jdk.home().resolve("bin/java").toString());
    // Short-lived JVMs on few cores: these halve the suite's time.
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8"));
    command.addAll(options);
    command.addAll(words);
    command.addAll(List.of(args));
    try {
      Path out = Files.createTempFile(folder, "out", ".log");
      Path err = Files.createTempFile(folder, "err", ".log");
      ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
      builder
          .environment()
          .keySet()
          .removeAll(List.of("DELIBERATE_CONFIG", "JAVA_TOOL_OPTIONS", "OPENAI_BASE_URL"));
      builder.environment().putAll(environment);
      return new Running(
          builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start(), out, err);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
