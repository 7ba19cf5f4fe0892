package deliberate.console;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** Playwright's driver, and the system's browsers for it. It downloads none. */
final class Browsers {
  private static Playwright playwright;

  private Browsers() {}

  static synchronized Playwright playwright() {
    if (playwright == null) {
      PlaywrightAssertions.setDefaultAssertionTimeout(Chromium.PATIENCE_MILLIS);
      playwright =
          Playwright.create(
              new Playwright.CreateOptions()
                  .setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    }
    return playwright;
  }

  /**
   * Under load, Playwright can report Firefox's navigation as interrupted by one to the address
   * that it was going to anyway. {@code landing} is that address after any redirect.
   */
  static void navigate(Page page, String url, String landing) {
    try {
      page.navigate(url);
    } catch (PlaywrightException e) {
      boolean isToSamePage =
          Stream.of(url, landing)
              .anyMatch(to -> e.getMessage().contains("by another navigation to \"" + to + "\""));
      if (!isToSamePage || !page.context().browser().browserType().name().equals("firefox")) {
        throw e;
      }
      page.waitForLoadState();
    }
  }

  static Path onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(() -> new AssertionError(program + " is not on the PATH; run scripts/test"));
  }
}
