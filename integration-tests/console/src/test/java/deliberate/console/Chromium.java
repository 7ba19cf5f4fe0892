package deliberate.console;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import java.util.List;

/** The system's Chromium, under Playwright: one for all of this JVM's tests. */
final class Chromium {
  static final int PATIENCE_MILLIS = 60_000;

  private static Browser browser;

  private Chromium() {}

  /** Playwright's driver ends the browser when this JVM ends. */
  static synchronized Browser shared() {
    if (browser == null) {
      browser = start();
    }
    return browser;
  }

  private static Browser start() {
    var options =
        new BrowserType.LaunchOptions()
            .setExecutablePath(Browsers.onPath("chromium"))
            .setArgs(
                List.of(
                    "--disable-gpu",
                    "--disable-quic",
                    "--disable-background-networking",
                    "--disable-component-update",
                    "--disable-sync"));
    return Browsers.playwright().chromium().launch(options);
  }
}
