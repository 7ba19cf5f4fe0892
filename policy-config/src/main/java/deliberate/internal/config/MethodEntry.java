package deliberate.internal.config;

import deliberate.internal.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code methods:}. At least one of {@code className} and {@code annotation} is set,
 * each as a binary name, and {@code method} is set unless {@code annotation} is.
 *
 * @param name the tool's name; null for the method's own
 * @param parameters the arguments' names; empty for the compiled ones
 * @param where the entry's file and line, for messages
 */
public record MethodEntry(
    @Nullable String className,
    @Nullable String annotation,
    @Nullable String method,
    @Nullable String name,
    List<String> parameters,
    String where) {
  private static final String JAVA_NAME =
      "\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*";
  private static final String CLASS_NAME =
      "\\p{javaJavaIdentifierStart}[.\\p{javaJavaIdentifierPart}]*";

  /** The tool's name, or null if each annotated method gives its own. */
  public @Nullable String tool() {
    return name != null ? name : method;
  }

  static List<MethodEntry> readAll(YamlNode section) {
    List<MethodEntry> methods = new ArrayList<>();
    for (YamlNode item : section.items()) {
      YamlNode entry = item.withKeys("class", "annotation", "method", "name", "parameters");
      if (!entry.get("annotation").isPresent()) {
        entry.require("class", "shop.Bank");
        entry.require("method", "transfer");
      }
      List<String> parameters = entry.get("parameters").texts();
      if (Set.copyOf(parameters).size() < parameters.size()) {
        entry.get("parameters").problem("two parameters have one name; rename one");
      }
      String className =
          entry.get("class").matching(CLASS_NAME, "a full class name, such as shop.Bank");
      String annotation =
          entry.get("annotation").matching(CLASS_NAME, "a full class name, such as shop.Guarded");
      var method = entry.get("method").matching(JAVA_NAME, "one method's name, such as transfer");
      String name = entry.get("name").text();
      methods.add(new MethodEntry(className, annotation, method, name, parameters, entry.where()));
    }
    return List.copyOf(methods);
  }
}
