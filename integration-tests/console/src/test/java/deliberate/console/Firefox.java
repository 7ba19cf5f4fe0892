package deliberate.console;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import java.util.Map;

/** The system's own Firefox, which Playwright drives over WebDriver BiDi. */
final class Firefox {
  /** The console is at 127.0.0.1, so with no DNS and no proxy Firefox can reach nothing else. */
  private static final Map<String, Object> NO_BACKGROUND_TRAFFIC =
      Map.of(
          "network.dns.disabled",
          true,
          "network.trr.mode",
          5,
          "network.proxy.type",
          0,
          "network.captive-portal-service.enabled",
          false,
          "dom.push.connection.enabled",
          false,
          "browser.region.network.url",
          "");

  private Firefox() {}

  static Browser start() {
    var options =
        new BrowserType.LaunchOptions()
            .setChannel("moz-firefox")
            .setExecutablePath(Browsers.onPath("firefox-esr"))
            .setFirefoxUserPrefs(NO_BACKGROUND_TRAFFIC);
    return Browsers.playwright().firefox().launch(options);
  }
}
