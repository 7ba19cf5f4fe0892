package deliberate.internal.console.http;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A group of pages. {@code Console} lists them all. */
public interface PageGroup {
  /** A link in the header. */
  record Tab(String label, String path) {}

  default @Nullable Tab tab() {
    return null;
  }

  List<Route> routes();
}
