package deliberate.internal.config;

import org.jspecify.annotations.Nullable;

/** The {@code store:} section. With no URL, state lives in files under {@code dir}. */
public record StoreConfig(@Nullable String url, @Nullable String key) {
  /** Leaves both out: a URL may hold a password. */
  @Override
  public String toString() {
    return url == null ? "StoreConfig[files]" : "StoreConfig[database]";
  }
}
