package deliberate.internal.config;

import deliberate.internal.yaml.YamlNode;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The {@code store:} section. With no URL, state lives in files under {@code dir}. */
public record StoreConfig(
    @Nullable String url, @Nullable String key, @Nullable Duration keepLocal) {
  /** Leaves both out: a URL may hold a password. */
  @Override
  public String toString() {
    return url == null ? "StoreConfig[files]" : "StoreConfig[database]";
  }

  static StoreConfig read(YamlNode section) {
    YamlNode store = section.withKeys("url", "key", "keep_local");
    YamlNode address = store.get("url");
    String url = address.text();
    if (url != null && !url.startsWith("jdbc:postgresql:")) {
      address.problem("\"url\" is not a PostgreSQL address; write jdbc:postgresql://HOST/DATABASE");
    }
    YamlNode keep = store.get("keep_local");
    return new StoreConfig(
        url, store.get("key").text(), keep.text() == null ? null : keep.duration(Duration.ZERO));
  }
}
